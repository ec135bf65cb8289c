"""Fitting and measuring the bots of Aeon's End."""
