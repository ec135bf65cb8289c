"""The reports of one Mage Knight fight, and of the enemy table."""
