"""Fights between two heroes."""
