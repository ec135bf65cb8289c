"""A bot's weights. data/mage-knight/duels/bots.toml explains each."""

from typing import Annotated

MAX_LEANINGS = 4
MAX_SAMPLES = 64


class Prices:
    win: float
    loss: float
    wound: float
    knock_out: float
    unit_wound: float
    artifact: float
    fame: float
    trashed: float
    crystal: float
    unit_spent: float
    card: float


class Judgement:
    spite: float
    unblocked: float
    later: float
    doubt: float


class Stakes:
    ground: float
    keep: float


class Appetite:
    doubt: float
    mana: float
    nuisance: float
    turn: float


class Brain:
    """With no `budget`, it plays at random."""

    budget: int
    samples: int
    n_leanings: int
    leanings: Annotated[list[float], MAX_LEANINGS]
    price: Prices
    judgement: Judgement
    stakes: Stakes
    """This and `appetite` serve whole games."""
    appetite: Appetite
