"""What fights need beside the game: every item's options, and room to solve."""


class Armoury:
    n_options: int


class Desk:
    """One thread's working room. It is no part of a game's state."""

    budget: int
