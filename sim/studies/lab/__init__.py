"""The balance studies, for any game that has a `Lab`."""
