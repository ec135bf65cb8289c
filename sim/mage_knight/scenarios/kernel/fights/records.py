"""What fights need beside the game: every item's options, and room to solve."""

from typing import Annotated

from sim.core.records import Int8, Int16, Mask
from sim.mage_knight.combat.kernel.terms import N_BASICS, N_FACES, N_MEASURES
from sim.mage_knight.scenarios.kernel.state import Mana
from sim.mage_knight.scenarios.kernel.terms import MAX_KINDS


class Orders:
    """How the solver is to play. They hold for `weigh` and for a real fight alike."""

    prices: Annotated[list[float], N_MEASURES]
    """What one of each `Measure` is worth. Harms and costs have prices above 0 too."""
    budget: int
    """About how many positions a search may visit. With any budget it ends in a whole play."""
    takes_chances: int
    """Whether it may draw cards, reroll dice or roll for crystals, which takes a large budget."""
    kept_skills: Mask
    """The places of skills that it must leave unused. To the solver a skill costs nothing."""


class Purse:
    """What a hero can still spend. The masks have a bit for each place in the hand or the hero."""

    cards: Mask
    units: Mask
    """Those that can be activated."""
    shields: Mask
    """Those that are not wounded."""
    skills: Mask
    owed: Int16
    """How many of `cards` are spent already, where any of them will do."""
    hand_wounds: Int16
    night: Int8
    dice: Annotated[list[Int8], N_FACES]
    crystals: Annotated[list[Int8], N_BASICS]
    mana: Mana
    """Tokens, uses of dice, and the effects in force."""


class Outlook:
    """What the best play found gives on average. Harms and costs are counted from 0 up."""

    win: float
    fame: float
    """Of the enemies defeated."""
    wounds: float
    units_destroyed: float
    units_wounded: float
    cards_trashed: float
    crystals_spent: float
    units_spent: float
    cards_played: float
    card_fame: float
    worth: float
    """At the orders' prices."""
    is_exact: int
    nodes: int


class Census:
    """Enemy tokens by kind, in the order of their numbers."""

    total: int
    n: int
    kinds: Annotated[list[Int16], MAX_KINDS]
    copies: Annotated[list[Int16], MAX_KINDS]


class Armoury:
    n_options: int


class Desk:
    """One thread's working room. It is no part of a game's state."""

    orders: Orders
