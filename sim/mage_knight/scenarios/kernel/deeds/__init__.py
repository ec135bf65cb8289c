"""Cards, units, skills and mana outside combat."""
