"""The report of a fight between two heroes."""
