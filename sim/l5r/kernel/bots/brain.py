"""What a bot knows before the game: its weights, and what it has read from the cards.

The first classes are the tables of a bot's TOML file. The novice's file explains each weight.
"""

from typing import Annotated

from sim.core.records import Int8, Int16, Mask
from sim.l5r.kernel.opcodes import N_MARKS
from sim.l5r.kernel.terms import MAX_ABILITIES, MAX_CODE, N_CARDS, N_MOMENTS, N_PACKS

MOST_HONOR = 127


class Price:
    win: float
    fate: float
    card: float
    keep: float
    crowd: float
    draw: float
    search: float
    minor: float
    first: float
    ring: float
    claim: float
    favor: float
    holding: float
    status: float
    rival_honor: float


class Body:
    base: float
    high: float
    low: float
    glory: float
    persist: float
    late: float
    now: float
    gear: float
    rescue: float


class Ready:
    attack: float
    defend: float
    exposed: float
    glory: float
    base: float
    only: float


class Stake:
    province: float
    growth: float
    stronghold: float
    own: float
    ring: float
    point: float
    stick: float
    overshoot: float
    partial: float
    threshold: float
    patience: float


class Plan:
    doubt: float
    doubt_card: float
    edge_card: float
    edge_fate: float
    edge_hand: float
    usual_swing: float
    attack_edge: float
    defence_edge: float
    reply_cost: float
    strength: float
    deterrent: float
    weakness: float
    raze: float
    ring_share: float
    ring_odds: float
    next_ring: float
    next_attack: float
    next_defence: float
    their_attack: float
    their_defence: float
    last_attack: float
    last_defence: float
    tiring: float
    defence_tiring: float
    ability: float
    covert: float
    least: float


class Buy:
    haste: float
    spare: float
    spare_late: float
    reserve: float
    reserve_fade: float
    demand: float
    invest: float
    clear: float
    clear_cost: float
    clear_holding: float
    mulligan: float


class Bid:
    card: float
    late: float
    spread: float
    guess: float
    habit: float
    deck: float
    duel_doubt: float
    duel: float


class Search:
    questions: Mask
    allowance: float
    savings: float
    width: float
    window: float
    least_passes: float
    most_passes: float
    least_lead: float
    caution: float
    hope: float
    scale: float
    honor: float
    fate: float
    hand: float
    board: float
    province: float
    growth: float


class Profile:
    """What a card's effects are typically worth."""

    ability: float
    """In each round in play."""
    fighting: float
    """The part of that for which it must take part in a conflict."""
    nature: float
    """Its keywords and limits, in each round."""
    appeal: float
    """In a hand."""
    walls: Annotated[list[float], 2]
    """The strength that a province gains in each type of conflict."""
    swings: Annotated[list[float], 2]
    """The lead that playing it gives in each type of conflict."""
    is_boon: int
    """Whether it takes nothing from a character that bears it."""
    saves: int
    """Whether it is an attachment that keeps its bearer from leaving play."""
    only_skill: int
    """Whether it is an attachment that gives skill alone, and can be played in a conflict."""


class Aim:
    """What is known of a PICK."""

    lean: Int16
    """1 if it is good for the card's controller, -1 if it is bad, and else 0."""
    after: Int16
    """Where the effects on the card end, if they all follow at once. Else 0."""


class Heeded:
    """For each pack, the cards that are worth a thought at one moment."""

    uses: Annotated[list[Mask], N_PACKS]
    plays: Annotated[list[Mask], N_PACKS]


class Brain:
    price: Price
    body: Body
    ready: Ready
    stake: Stake
    plan: Plan
    buy: Buy
    bid: Bid
    search: Search
    picky_rings: Mask
    """The rings whose effect picks a card, which makes it slow to weigh."""
    marks: Annotated[list[float], N_MARKS]
    honor: Annotated[list[float], MOST_HONOR + 1]
    """The worth of having each amount."""
    cards: Annotated[list[Profile], N_CARDS]
    heeded: Annotated[list[Heeded], N_MOMENTS]
    is_plain: Annotated[list[Int8], MAX_ABILITIES]
    """Whether an ability's target can be picked by the effects on that card alone."""
    aims: Annotated[list[Aim], MAX_CODE]
