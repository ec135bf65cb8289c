"""Fitting and measuring the bots of L5R."""
