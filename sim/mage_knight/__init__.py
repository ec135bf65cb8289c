"""Mage Knight: its content, the combat solver, deck cycling, scenarios and duels."""
