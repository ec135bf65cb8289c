"""The bots. Each answers `game.decision` with the index of one of its options."""
