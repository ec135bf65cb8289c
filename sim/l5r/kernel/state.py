"""The state of one game.

A character or attachment in play is a *piece*, and has a slot. Sets of pieces are masks of slots.
"""

from typing import Annotated

from sim.core.records import Int8, Int16, Int32, Mask
from sim.l5r.kernel.opcodes import N_MARKS
from sim.l5r.kernel.terms import (
    MAX_ANSWERS,
    MAX_DEPTH,
    MAX_HAPPENINGS,
    MAX_LASTING,
    MAX_OPTIONS,
    MAX_PICKS,
    MAX_PIECES,
    MAX_USES,
    N_CARDS,
    N_PACKS,
    N_PROVINCES,
    N_RINGS,
    N_ZONES,
    PACK_SIZE,
)


class Piles:
    """Where the cards of one pack are."""

    zones: Annotated[list[Mask], N_ZONES]
    live: Mask
    """Cards that are where one of their triggered abilities works."""
    known: Annotated[list[Mask], 2]
    """For each seat, the cards whose place it knows."""
    spent: Mask
    """Cards that may be in `Game.uses`."""
    exhausted: Mask
    """Those of `Pack.once` that have been used in this round."""
    held: Mask
    used: Mask
    """For the game's row: the cards that have been in hand or faceup, and those put to use."""
    n_deck: Int8
    n_shuffles: Int16
    deck: Annotated[list[Int8], PACK_SIZE]
    """Numbers within the pack. The top is the last."""


class Piece:
    attached: Mask
    traits: Mask
    card: Int16
    fate: Int16
    borrowed: Int16
    """The ability that it has copied."""
    military: Int16
    political: Int16
    glory: Int16
    """With `traits`, these are current. A dash is 0."""
    base_military: Int16
    base_political: Int16
    doublings: Int8
    seat: Int8
    host: Int8


class Province:
    card: Int16
    holds: Int16
    """The dynasty card here."""
    bonus: Int16


class Player:
    facts: Mask
    rules: Int16
    honor: Int16
    fate: Int16
    total: Int16
    """In the conflict, as things stand."""
    bid: Int16
    shown: Int16
    """The top conflict card, while it can be played."""
    dial: Int8
    claimed: Int8
    forbidden: Int8
    """These two are masks of rings."""
    broken: Int8
    """A mask of places."""
    vacant: Int8
    """The mask of places that are due a refill."""
    stronghold_bowed: Int8
    played_limited: Int8
    opportunities: Int8
    declared: Int8
    """The mask of types that it has declared in this round."""
    losses: Int8
    acted: Int8
    """Whether it has used an action in this conflict."""
    provinces: Annotated[list[Province], N_PROVINCES]
    draw_bid: Int8
    bids_made: Int8
    bids_total: Int16
    rings_declared: Annotated[list[Int8], N_RINGS]


class Conflict:
    covered: Mask
    """Characters that covert keeps from being declared."""
    margin: Int16
    active: Int8
    attacker: Int8
    type: Int8
    ring: Int8
    elements: Int8
    place: Int8
    winner: Int8
    unopposed: Int8
    broke: Int8


class Duel:
    """For bots: the latest duel."""

    challenger: Int16
    challenged: Int16
    skill: Int8


class Frame:
    """A task under way. For an ability, or a test of one, it is also the point of view."""

    facts: Mask
    todo: Mask
    pc: Int16
    card: Int16
    """What the ability calls `self`."""
    source: Int16
    """The card that it is printed on, or that borrowed it."""
    bearer: Int16
    subject: Int16
    ability: Int16
    held: Int16
    count: Int16
    filled: Int16
    """The refs that have been picked for."""
    task: Int8
    step: Int8
    seat: Int8
    happening: Int8
    cursor: Int8
    place: Int8
    failed: Int8
    n_picks: Int8
    picks: Annotated[list[Int16], MAX_PICKS]
    """Each is `ref * 256 + card`."""


class Happening:
    """Something that a window is, or will be, open for."""

    facts: Mask
    card: Int16
    trigger: Int8
    seat: Int8
    detail: Int8
    """A status's direction, an ability's depth in the stack, an element, or a province's place."""
    cancelled: Int8


class Lasting:
    """An effect that outlives its ability: the instruction at `pc`."""

    targets: Mask
    pc: Int16
    card: Int16
    military: Int16
    political: Int16
    glory: Int16
    seat: Int8
    until: Int8


class Use:
    user: Int16
    """A card for a limit, or `N_CARDS + seat` for a max."""
    ability: Int16
    period: Int16


class Decision:
    kind: Int8
    seat: Int8
    n_options: Int16
    options: Annotated[list[Int32], MAX_OPTIONS]


class Game:
    luck: int
    n_steps: Int32
    n_decisions: Int32
    answer: Int32
    ending: Int8
    winner: Int8
    logging: Int8
    round: Int8
    phase: Int8
    first: Int8
    next_attacker: Int8
    hasty: Int8
    """Whether the next opportunity comes with no action window."""
    favor: Int8
    favor_type: Int8
    sealed_bid: Int8
    military_conflicts: Int8
    depth: Int8
    resuming: Int8
    """Whether the top frame is about to read an answer or the result of an interrupt."""
    stale: Int8
    """Whether `constants.refresh` has work to do."""
    shaken: Int8
    """Whether an attachment may have become illegal."""
    prevented: Int8
    victim: Int16
    """What the latest interrupts left of their happening."""
    newest: Int8
    """The slot of the latest attachment, which a third restricted one spares."""
    n_happened: Int8
    n_heard: Int8
    """Happenings before this one belong to open windows."""
    n_answers: Int8
    n_lasting: Int8
    n_uses: Int16
    n_discards: Int16
    ring_fate: Annotated[list[Int16], N_RINGS]
    duel: Duel
    conflict: Conflict

    characters: Mask
    attachments: Mask
    sides: Annotated[list[Mask], 2]
    bowed: Mask
    fighting: Mask
    honored: Mask
    dishonored: Mask
    fated: Mask
    unique: Mask
    fussy: Mask
    """Characters with `only_attachments`."""
    dashed: Annotated[list[Mask], 2]
    radiant: Mask
    early: Mask
    """Pieces that have constants, and those with one that others depend on."""
    strays: Mask
    """Pieces whose abilities someone other than their owner may use."""
    borrowers: Mask
    """Characters that have copied an ability."""
    leaving: Mask
    shielded: Annotated[list[Mask], 2]
    """For each seat, what its events cannot target."""
    marked: Annotated[list[Mask], N_MARKS]

    players: Annotated[list[Player], 2]
    piles: Annotated[list[Piles], N_PACKS]
    zone: Annotated[list[Int8], N_CARDS]
    place: Annotated[list[Int8], N_CARDS]
    """A piece's slot, or a province's place for it and the card that it holds."""
    viewer: Frame
    probe: Frame
    """Room to evaluate constants, and to test abilities."""
    decision: Decision
    pieces: Annotated[list[Piece], MAX_PIECES]
    stack: Annotated[list[Frame], MAX_DEPTH + 1]
    happened: Annotated[list[Happening], MAX_HAPPENINGS]
    answers: Annotated[list[Int32], MAX_ANSWERS]
    """The options taken in the open windows."""
    lasting: Annotated[list[Lasting], MAX_LASTING]
    uses: Annotated[list[Use], MAX_USES]
