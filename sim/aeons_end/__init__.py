"""Aeon's End: its content, set-ups and compiled rules."""
