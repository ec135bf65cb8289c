"""The odds of a fight between two heroes."""
