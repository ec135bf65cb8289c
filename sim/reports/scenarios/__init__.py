"""The report on the scenarios of Mage Knight, and the map of one game."""
