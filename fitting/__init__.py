"""Fitting the bots, and measuring them on what the fit never saw."""
