"""Mage Knight: its content and its combat solver."""
