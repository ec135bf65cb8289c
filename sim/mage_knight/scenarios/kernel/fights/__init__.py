"""Handing a fight to the combat solver, and taking its result."""
