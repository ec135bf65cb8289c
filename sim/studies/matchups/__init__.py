"""How the decks of L5R fare against each other, and why."""
