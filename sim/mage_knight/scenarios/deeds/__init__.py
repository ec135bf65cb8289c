"""Turning cards, units and skills into the uses that the kernel plays outside combat."""
