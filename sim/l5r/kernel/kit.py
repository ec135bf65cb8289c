"""All that is fixed for a match: both players' cards, their abilities as code, and the log.

A card is a number: `seat * 128 + side * 64 + n`, so each *pack* (a seat's dynasty or conflict side)
has one mask. Seat 0 plays the set-up's `deck`, whoever begins.
"""

from typing import Annotated

from sim.core.records import Int8, Int16, Int32, Mask
from sim.l5r.kernel.bots.brain import Brain
from sim.l5r.kernel.opcodes import N_TRIGGERS
from sim.l5r.kernel.terms import (
    MAX_ABILITIES,
    MAX_CODE,
    MAX_EVENTS,
    MAX_PARTS,
    MAX_ROUNDS,
    N_CARDS,
    N_PACKS,
    N_RINGS,
    N_TYPES,
)

FEW_FATE = 4


class Filter:
    traits: Mask
    not_traits: Mask
    zones: Annotated[list[Int16], 2]
    """For each side, the zones to look in beside the characters and attachments in play."""
    states: Int16
    not_states: Int16
    but: Int16
    bound: Int16
    types: Int8
    in_play: Int8
    whose: Int8
    among: Int8
    on: Int8
    or_attached: Int8
    stat: Int8
    sign: Int8
    gap: Int8
    """A card passes if `sign * (stat - bound) >= gap`."""


class Amount:
    """Entry 0 is the number 0."""

    quantity: Int8
    stat: Int8
    best: Int8
    times: Int8
    plus: Int8
    cap: Int8
    of: Int16
    """A filter, or a `Ref`."""


class Test:
    """Holds if the amount `high` is at least `gap` more than the amount `low`."""

    low: Int16
    high: Int16
    gap: Int16


class Condition:
    facts: Mask
    first: Int16
    end: Int16


class Instruction:
    """One step of an ability, or a constant. A field that its `op` has no use for is 0 or NONE."""

    condition: Condition
    traits: Mask
    marks: Int32
    rules: Int16
    reads: Int16
    """The mask of the targets and paid cards that its amounts, filter or condition depend on."""
    end: Int16
    """The instruction after this one and all that it holds."""
    other: Int16
    """IF: its `otherwise`. MAY: its `then`. OPTION: the end of the choice. A cost: where to go if
    it is not paid. PICK: the other target's pick, or for a sacrifice the first target's."""
    next_use: Int16
    """From a PICK on, a chain of the effects on what it picks."""
    filter: Int16
    budget: Int16
    amount: Int16
    military: Int16
    political: Int16
    glory: Int16
    """These four are amounts."""
    op: Int8
    ref: Int8
    """The cards that it acts on; with NONE, each of `filter`. PICK: where the picks go."""
    is_cost: Int8
    who: Int8
    mode: Int8
    """The effect's own word: `to`, `where`, `change`, `pick`, `when`, `type` or `skill`."""
    until: Int8
    count: Int8
    """`up_to` or `top`."""
    optional: Int8
    flag: Int8
    """`cards_for_honor`, `shown` or `onto_bearer`. MODIFY: its amounts depend on a pick.
    CONSTANT: it is `as_attachment`. LATER: it needs the target."""
    early: Int8
    """CONSTANT and MODIFY: other constants depend on it. SEARCH: the rest go to the bottom."""


class Ability:
    """Its code is: costs, COMMIT, the targets' picks, INITIATE, effects, any repeat, END."""

    condition: Condition
    costs: Int16
    targets: Int16
    effects: Int16
    end: Int16
    zones: Int16
    subject: Int16
    """A filter."""
    fate: Int16
    """What its costs take from the pool, where that is a plain number."""
    subject_ref: Int8
    trigger: Int8
    by: Int8
    forced: Int8
    limit: Int8
    per: Int8
    most: Int8
    most_per: Int8
    """`most` is the content's `max`. For it and `limit`, 0 is none."""
    granted: Int8
    as_attachment: Int8


class Card:
    traits: Mask
    copies: Mask
    """The cards of its pack that have its id."""
    marks: Int32
    live_zones: Int16
    """Where any of its triggered abilities works."""
    kind: Int16
    """The same for all cards of one name."""
    first_ability: Int16
    end_ability: Int16
    first_constant: Int16
    end_constant: Int16
    host: Int16
    type: Int8
    cost: Int8
    military: Int8
    political: Int8
    glory: Int8
    dashes: Int8
    """The mask of the skills that it lacks."""
    strength: Int8
    element: Int8
    unique: Int8
    restricted: Int8
    limited: Int8
    ancestral: Int8
    one_per_host: Int8
    fussy: Int8
    """Whether `only_attachments` holds."""
    also_attachment: Int8
    early: Int8
    """Whether other constants depend on one of its own."""
    discount: Int8
    honor: Int8
    fate: Int8
    line: Int8
    """Its place in the deck's list."""
    only_attachments: Mask
    play_if: Condition
    discount_if: Condition


class Pack:
    cards: Mask
    types: Annotated[list[Mask], N_TYPES]
    radiant: Mask
    """Holdings and table cards that have constants."""
    once: Mask
    """Cards with one ability, which works once a round."""
    local: Mask
    """Cards whose abilities work only in a conflict at their province."""
    too_dear: Annotated[list[Mask], FEW_FATE]
    """For each amount of fate, the events that it cannot pay for without a lasting discount."""


class Listeners:
    packs: Annotated[list[Mask], N_PACKS]


class Note:
    round: Int8
    event: Int8
    seat: Int8
    card: Int16
    other: Int16
    source: Int16
    amount: Int16
    after: Int16


class Standing:
    """One player at the end of a round."""

    honor: Int16
    fate: Int16
    hand: Int8
    characters: Int8
    broken: Int8
    bid: Int8
    conflicts: Int8
    favor: Int8


class RoundNote:
    round: Int8
    first: Int8
    players: Annotated[list[Standing], 2]


class Log:
    n_notes: int
    rounds: Annotated[list[RoundNote], MAX_ROUNDS + 1]
    notes: Annotated[list[Note], MAX_EVENTS]


class Kit:
    bots: Annotated[list[Int8], 2]
    heedful: Annotated[list[Int8], 2]
    """Whether a seat's action windows offer only what its bot heeds."""
    bid_policies: Annotated[list[Int8], 2]
    second_player_fate: Int8
    winning_honor: Int8
    unopposed_honor: Int8
    reshuffle_honor: Int8
    passing_fate: Int8
    opening_hand: Int8
    provinces_to_break: Int8
    watchful: Int8
    """Whether a constant reads something that changes often, such as fate or a hand. If none does,
    such a change leaves the game fresh."""
    fickle: Int8
    """Whether any change may make an attachment illegal, as if its host had to be honored."""
    forced: Mask
    """The triggers that some forced ability answers."""
    rings: Annotated[list[Int16], N_RINGS + 1]
    """Where each ring's code starts, and the last one's ends."""
    packs: Annotated[list[Pack], N_PACKS]
    listeners: Annotated[list[Listeners], N_TRIGGERS]
    keys: Annotated[list[int], N_CARDS]
    """Hashes of id and copy, which rank cards in a shuffle."""
    cards: Annotated[list[Card], N_CARDS]
    abilities: Annotated[list[Ability], MAX_ABILITIES]
    filters: Annotated[list[Filter], MAX_PARTS]
    amounts: Annotated[list[Amount], MAX_PARTS]
    tests: Annotated[list[Test], MAX_PARTS]
    code: Annotated[list[Instruction], MAX_CODE]
    brains: Annotated[list[Brain], 2]
    log: Log
