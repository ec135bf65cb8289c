"""How hard each scenario of Mage Knight is, for whom, and why."""
