"""What a game is played with: the content of one set-up, packed. Games only write to its log.

A threat is a nemesis card. An effect is the place in `Kit.code` of the BLOCK that heads it, and 0
stands for none.
"""

from typing import Annotated

from sim.aeons_end.kernel.bots.brain import Brain
from sim.aeons_end.kernel.terms import (
    MAX_CARDS,
    MAX_CODE,
    MAX_COUNTERS,
    MAX_EVENTS,
    MAX_GOALS,
    MAX_LISTED,
    MAX_MAGES,
    MAX_MARKS,
    MAX_PLAYERS,
    MAX_ROW,
    MAX_STARTERS,
    MAX_THREATS,
    MAX_TIER,
    MAX_TURNS,
    N_BREACHES,
    N_PILES,
    N_TIERS,
    N_TURN_CARDS,
    Hook,
)
from sim.core.records import Int8, Int16, Int32

Effect = Int16


class Instruction:
    """One effect. Its amount is `amount + bonus * (per + per_also) / divisor`, rounded up."""

    op: Int8
    mode: Int8
    to: Int8
    types: Int8
    """With `low`, `high` (costs) and `card` (NONE for any), which cards it applies to."""
    per: Int8
    per_also: Int8
    bonus: Int8
    divisor: Int8
    amount: Int16
    low: Int16
    high: Int16
    card: Int16
    flags: Int16
    extra: Int16
    link: Int16
    end: Int16
    """The next instruction. Those in between are this one's body."""


class Card:
    key: int
    """A hash of its id."""
    type: Int8
    cost: Int8
    copies: Int8
    aether: Int8
    """What it gives, if that is all that it does."""
    damage: Int8
    """What it deals, if that is all that casting it does."""
    wide: Int8
    any_breach: Int8
    ward: Int8
    extra_draw: Int8
    watchful: Int8
    """Whether it does anything while prepped."""
    at_will: Int8
    shares_with: Int16
    effect: Effect
    use: Effect
    on_gain: Effect
    on_destroy: Effect
    hooks: Annotated[list[Effect], len(Hook)]


class Mage:
    key: int
    starters: Annotated[list[Int16], 2 * MAX_STARTERS]
    """The hand, then the deck from its top."""
    n_hand: Int8
    n_starters: Int8
    opened: Int8
    closed: Int8
    steps: Annotated[list[Int8], N_BREACHES]
    capacity: Int8
    timing: Int8
    ability: Effect


class Threat:
    key: int
    rules: Int32
    type: Int8
    tier: Int8
    """0 for a card of the side deck."""
    rank: Int8
    """Its place in its tier's list."""
    life: Int16
    """Or a power's tokens."""
    effect: Effect
    persistent: Effect
    immediately: Effect
    to_discard: Effect
    on_hit: Effect
    on_death: Effect
    always: Effect


class Mark:
    at: Int16
    effect: Effect


class Counter:
    start: Int16
    least: Int16
    most: Int16
    push_cost: Int8
    n_marks: Int8
    marks: Annotated[list[Mark], MAX_MARKS]
    overflow: Effect


class Goal:
    """The players lose when `quantity` reaches `limit`: at once, or when some effect says so."""

    quantity: Int8
    direction: Int8
    at_once: Int8
    limit: Int16


class Nemesis:
    rules: Int32
    life: Int16
    can_be_outlasted: Int8
    n_counters: Int8
    counters: Annotated[list[Counter], MAX_COUNTERS]
    token_counter: Int8
    """The counter whose tokens are minions, or NONE."""
    token_life: Int8
    sweep_price: Int8
    n_goals: Int8
    goals: Annotated[list[Goal], MAX_GOALS]
    n_side: Int8
    side: Annotated[list[Int8], MAX_ROW]
    n_curses: Int8
    curses: Annotated[list[Int16], MAX_ROW]
    setup: Effect
    unleash: Effect
    start_of_turn: Effect
    end_of_turn: Effect
    on_hit: Effect
    on_side_death: Effect
    shortage: Effect
    always: Effect


class Tier:
    """The threats that a tier is dealt from. The first `n_certain` are in every game."""

    size: Int8
    n_certain: Int8
    n_threats: Int8
    threats: Annotated[list[Int8], MAX_TIER]


class Draw:
    """The entries that one pile or seat is drawn from."""

    place: Int8
    spare: Int16
    """Its entry in one draw that is known to work."""
    n_entries: Int16
    entries: Annotated[list[Int16], MAX_CARDS]


class Breach:
    focus_cost: Int8
    open_costs: Annotated[list[Int8], 4]
    bonus: Int8


class Routines:
    """Rules of the game that ask for decisions, written as effects."""

    exhaustion: Effect
    empty_deck: Effect
    destroy_this: Effect
    to_hand: Effect
    to_ally_hand: Effect
    to_ally_discard: Effect
    to_any_discard: Effect
    maybe_to_deck: Effect


class Note:
    """One event of the log."""

    event: Int8
    seat: Int8
    blame: Int8
    turn: Int16
    source: Int16
    """The player card whose effect it is."""
    subject: Int16
    amount: Int16
    after: Int16


class TurnNote:
    """How one turn went, and how things stood after it."""

    turn: Int16
    seat: Int8
    gravehold_life: Int16
    nemesis_life: Int16
    lives: Annotated[list[Int8], MAX_PLAYERS]
    tokens: Int16
    aether: Int16
    damage: Int16
    n_hand: Int8
    n_gained: Int8
    hand: Annotated[list[Int16], MAX_LISTED]
    gained: Annotated[list[Int16], MAX_LISTED]


class Log:
    n_notes: int
    notes: Annotated[list[Note], MAX_EVENTS]
    turns: Annotated[list[TurnNote], MAX_TURNS + 1]


class Kit:
    n_players: Int8
    bot: Int8
    player_life: Int8
    hand_size: Int8
    charge_cost: Int8
    gravehold_life: Int16
    breaches: Annotated[list[Breach], N_BREACHES]
    turn_cards: Annotated[list[Int8], N_TURN_CARDS]
    routines: Routines
    nemesis: Nemesis
    tiers: Annotated[list[Tier], N_TIERS]
    threats: Annotated[list[Threat], MAX_THREATS]
    cards: Annotated[list[Card], MAX_CARDS]
    mages: Annotated[list[Mage], MAX_MAGES]
    seat_draws: Annotated[list[Draw], MAX_PLAYERS]
    pile_draws: Annotated[list[Draw], N_PILES]
    code: Annotated[list[Instruction], MAX_CODE]
    brain: Brain
    log: Log
