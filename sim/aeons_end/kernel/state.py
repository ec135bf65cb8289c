"""The state of one game.

A card is a kind of player card, numbered within the game: 0 to 8 are the supply piles', and
`Game.kinds` leads to the kit's entry. A spot is a place for a prepped spell, numbered
`seat * 8 + layer * 4 + breach`; the second layer is for a breach that holds two spells. A slot
holds a minion or power in play.
"""

from typing import Annotated

from sim.aeons_end.kernel.terms import (
    MAX_COUNTERS,
    MAX_DEPTH,
    MAX_GOALS,
    MAX_KINDS,
    MAX_OWNED,
    MAX_PILE,
    MAX_PLAYERS,
    MAX_ROW,
    MAX_SLOTS,
    MAX_SPOTS,
    N_BREACHES,
    N_PILES,
    N_PURSES,
    N_STREAMS,
    N_TIERS,
    N_TURN_CARDS,
    CardType,
)
from sim.core.records import Int8, Int16, Int32, Mask


class Bag:
    """Cards in no order."""

    kinds: Mask
    counts: Annotated[list[Int8], MAX_KINDS]
    total: Int16


class Row:
    """A deck or discard pile. Its top is its last."""

    n: Int8
    cards: Annotated[list[Int8], MAX_ROW]


class Player:
    hand: Bag
    mage: Int8
    life: Int8
    charges: Int8
    capacity: Int8
    trophies: Int8
    opened: Int8
    closed: Int8
    """With `opened`, masks of breaches. One that is in neither is missing."""
    steps: Annotated[list[Int8], N_BREACHES]
    bonuses: Annotated[list[Int8], N_BREACHES]
    top: Int16
    n_deck: Int16
    n_discard: Int16
    ring: Annotated[list[Int8], MAX_OWNED]
    """From `top` on: the deck, then the discard pile from its oldest. That is the drawing order."""


class InPlay:
    threat: Int8
    kin: Int8
    """The side card that it counts as."""
    arrival: Int8
    """How many of its kin were in play once it had entered."""
    life: Int16
    """Or a power's tokens."""
    full_life: Int16
    entered: Int16


class Turn:
    """What is forgotten when a turn ends."""

    played: Bag
    uses: Annotated[list[Int8], MAX_KINDS]
    """How often each card has been played or cast."""
    gained: Mask
    fresh: Mask
    """The spots prepped in this turn."""
    used: Mask
    """The spots whose once-a-turn effect is spent."""
    to_act: Int32
    newcomers: Int32
    """The slots filled since the latest nemesis card was drawn."""
    aether: Int16
    restricted: Int16
    purses: Annotated[list[Int16], N_PURSES]
    earned: Int16
    dealt: Int16
    discount: Int16
    token_wounds: Int16
    card: Int8
    focused: Int8
    doubled: Int8
    protected: Int8
    next_gain: Int8
    offered: Int8
    """The seats that have been offered their ability at this moment."""
    acting: Int8
    draws: Int8
    cancelled: Int8
    recycled: Int8


class Results:
    """What earlier steps of an effect did, for later ones to refer to."""

    moved: Int16
    cost: Int8
    kills: Int8
    dealt: Int8
    seat: Int8
    target: Int8
    breaches: Int8


class Frame:
    """A block that is running, and whose it is."""

    pending: Int32
    head: Int16
    pc: Int16
    end: Int16
    again: Int16
    left: Int16
    step: Int8
    held: Int8
    """With `left`, `step` and `pending`, how far the instruction at `pc` has got."""
    nested: Int8
    seat: Int8
    """The player that it applies to."""
    user: Int8
    """The player who set it off."""
    card: Int8
    owner: Int8
    home: Int8
    """With `card` and `owner`, the player card that it belongs to, and the zone where that lies."""
    spot: Int8
    reach: Int8
    """The breaches that the spell was cast from."""
    bonus: Int8
    earlier: Int8
    slot: Int8
    spared: Int8
    results: Results


class Decision:
    options: Mask
    kind: Int8
    seat: Int8
    amount: Int16
    """The damage to aim, or how many cards are still to be picked."""
    pc: Int16
    """The instruction that asks, or 0 if the turn's own rules do."""


class Game:
    decision: Decision
    answer: Int8
    phase: Int8
    ending: Int8
    active: Int8
    """The seat whose turn it is, or NONE for the nemesis."""
    depth: Int8
    logging: Int8
    blame: Int8
    drawn: Int8
    """The threat that has been drawn and is neither in play nor discarded yet."""
    n_steps: Int32
    n_turns: Int16
    n_player_turns: Int16
    pause_at: Int16
    """The number of turns after which `advance` stops, or NONE."""
    gravehold_life: Int16
    nemesis_life: Int16
    exhausted: Int8
    tier: Int8
    turn: Turn
    players: Annotated[list[Player], MAX_PLAYERS]

    prepped: Mask
    wide: Mask
    watchful: Mask
    spells: Annotated[list[Int8], MAX_SPOTS]

    of_type: Annotated[list[Mask], len(CardType)]
    plain: Mask
    """The cards that only give aether."""
    cursed: Mask
    """The cards that came from the curse deck."""
    n_kinds: Int8
    kinds: Annotated[list[Int16], MAX_KINDS]
    costs: Annotated[list[Int8], MAX_KINDS]
    stocked: Int16
    stock: Annotated[list[Int8], N_PILES + 1]
    bought: Annotated[list[Int8], N_PILES]
    devoured: Annotated[list[Int8], N_PILES * MAX_PILE]
    n_destroyed: Int16

    turn_deck: Row
    spent: Annotated[list[Int8], N_TURN_CARDS]
    """The turn-order discard pile, counted by card."""
    last_of_pair: Annotated[list[Int8], 2]

    minions: Int32
    powers: Int32
    side_minions: Int32
    rules: Int32
    """The passives of the nemesis and of its cards in play."""
    n_entered: Int16
    last_slot: Int8
    slots: Annotated[list[InPlay], MAX_SLOTS]
    counters: Annotated[list[Int16], MAX_COUNTERS]
    goal_starts: Annotated[list[Int16], MAX_GOALS]
    full_job: Int32
    seen: Annotated[list[Mask], N_TIERS]
    """The threats that have shown their face, by rank."""
    deck: Row
    discards: Row
    side_deck: Row
    side_discards: Row
    curses: Row

    luck: int
    shuffles: Annotated[list[Int16], N_STREAMS]
    stack: Annotated[list[Frame], MAX_DEPTH]
