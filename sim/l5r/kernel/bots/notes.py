"""A bot's working for one decision. Only the `Muster` outlives the decision."""

from typing import Annotated

from sim.core.records import Mask
from sim.l5r.kernel.state import Frame
from sim.l5r.kernel.terms import MAX_BID, MAX_OPTIONS, N_PROVINCES, N_RINGS

MAX_SKILL = 47
"""Plans count no higher."""
MAX_PARTY = 6
"""Of this many characters every subset is tried."""
WORST = -1e9


class Tally:
    """What some effects do for the deciding seat."""

    value: float
    swing: float
    """The change in its lead in this conflict."""
    wall: float
    """A change in the province's strength, counted in the seat's favor."""
    gone: Mask
    """Pieces that have left play by now."""


class Stakes:
    """The conflict that is yet to be decided. A gap is the swing that the seat still needs."""

    win: float
    province: float
    win_gap: float
    province_gap: float
    stick: float
    """The share of a stake that is won by just reaching it."""
    reach: float
    """The swing of all the seat's options together."""


class Member:
    """A character that could join a conflict."""

    slot: int
    skill: int
    military: int
    political: int
    """What it would take from those at home."""
    cost: float


class Battle:
    """A conflict that is being planned, as its attacker sees it."""

    win: float
    province: float
    unopposed: float
    strength: float
    edge: float
    doubt: float
    party: Mask
    """The best characters to add."""
    total: int
    """The skill with them."""
    n_replies: int
    replies: Annotated[list[float], MAX_PARTY + 1]
    """The totals that the defender may come up with."""
    reply_cost: float
    members: Annotated[list[Member], MAX_PARTY]
    results: Annotated[list[float], MAX_SKILL + 1]
    later: Annotated[list[float], 2 * (MAX_SKILL + 1)]
    known_results: Mask
    known_later: Annotated[list[Mask], 2]
    at_home: Annotated[list[int], 2]
    """The opponent's ready skill of each type."""
    attacks: Annotated[list[Mask], 2]
    """The types that each seat can declare afterwards."""
    provinces: Annotated[list[float], 2]
    """What each seat's next province is worth."""
    strengths: Annotated[list[float], 2]
    their_attack: float
    their_defence: float
    """The shares of the opponent's ready skill that will be used so."""


class Muster:
    """The parties that a seat has settled on, which it then declares one character at a time."""

    occasion: int
    parties: Annotated[list[Mask], 2]
    """For each type."""


class Offer:
    """A character that could be bought."""

    index: int
    cost: int
    power: float
    persist: float
    next_round: float


class Notes:
    seat: int
    brain: int
    """In a look-ahead, both seats think with the brain of the one that looks."""
    live: int
    """Whether skill still counts in this conflict."""
    persist: float
    """The worth of the next round, as a share of this one's."""
    lateness: float
    glory: float
    uses: Annotated[list[float], 4]
    """For each seat and type, the worth of a point of ready skill in the rest of the round."""
    scarcity: Annotated[list[float], 2]
    rings: Annotated[list[float], N_RINGS]
    """Each ring's effect, to whoever would resolve it."""
    stakes: Stakes
    tally: Tally
    cancelled: Tally
    """The ability that an interrupt could stop."""
    starts: Annotated[list[Tally], 3]
    bests: Annotated[list[Tally], 3]
    """One for each level of `valuing`: picks, branches and targets."""
    frame: Frame
    viewer: Frame
    battle: Battle
    muster: Muster
    offers: Annotated[list[Offer], N_PROVINCES]
    extra_fate: int
    odds: Annotated[list[float], MAX_BID]
    payoffs: Annotated[list[float], MAX_BID * MAX_BID]
    scores: Annotated[list[float], MAX_OPTIONS]
    tallies: Annotated[list[Tally], MAX_OPTIONS]
