"""What a bot works out once a turn, and its room to weigh effects in."""

from typing import Annotated

from sim.aeons_end.kernel.terms import MAX_PLAYERS, MAX_SLOTS
from sim.core.records import Mask

MAX_LEVELS = 12
MAX_WARES = 64


class Prices:
    """What things are worth to one player."""

    turns: float
    """Their own, still to come."""
    aether: float
    draw: float
    charge: float
    ability: float
    breach: float
    plays: float
    """How often a card gained now will be played. The rest are for owning one."""
    income: float
    thinning: float
    life: float
    card: float
    spell: float


class Outlook:
    turn: int
    estimated: int
    """The nemesis's turns that were over when the next two were estimated."""
    race: float
    """The nemesis's turns until it falls, at the team's pace."""
    nemesis_turns: float
    armor: int
    priced: Mask
    weighed: Mask
    """The seats whose prices, and the slots whose threats, have been worked out."""
    declined_cards: Mask
    declined_spots: Mask
    declined_seats: Mask
    declined_slots: Mask
    prices: Annotated[list[Prices], MAX_PLAYERS]
    threats: Annotated[list[float], MAX_SLOTS]


class Level:
    """An instruction whose body is being weighed, once for each of its `ways`."""

    holder: int
    pc: int
    end: int
    seat: int
    ways: Mask
    adds_up: int
    times: float
    total: float
    best: float


class Pick:
    """The best option so far."""

    option: int
    value: float


class Stock:
    """Totals over a player's cards."""

    cards: int
    spells: float
    starters: int
    aether: float
    points: float
    thinning: float


class Ware:
    """Something that aether can buy."""

    move: int
    cost: int
    worth: float
