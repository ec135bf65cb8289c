"""Fights against enemy tokens, solved for the best play."""
