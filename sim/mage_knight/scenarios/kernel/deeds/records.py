"""The uses of cards, units and skills, and what they leave in force."""


class Deeds:
    n_uses: int


class TurnEffects:
    """Cleared when a turn ends."""

    flags: int


class HeroEffects:
    """What outlasts a turn. Zero means nothing."""

    flags: int
