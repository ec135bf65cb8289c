"""Whole scenarios on the map."""
