"""The memory that one thread searches in. Pages that a small fight never touches cost nothing."""

from enum import IntEnum
from typing import Annotated

from sim.core.records import Int8, Int16, Int32, Mask
from sim.mage_knight.combat.kernel.chance import Urn
from sim.mage_knight.combat.kernel.records import Move, State, Value
from sim.mage_knight.combat.kernel.terms import MAX_ITEMS, MAX_OPTIONS

MAX_DEPTH = 2048
MAX_MOVES = 1 << 19
MAX_CELLS = 1 << 22
MAX_MEMOS = 1 << 19
NODE_EFFORT = 16
MAX_WEIGHED = 6
"""The enemies, and the strikes, that a bound takes into account. The rest count as no obstacle."""


class Use(IntEnum):
    """What an item can be worth something for."""

    EITHER = 0
    ATTACK = 1
    BLOCK = 2
    KEPT = 3
    """Attack that outlasts the loss of the hand."""
    RANGED = 4
    SIEGE = 5
    MANA = 6


N_USES = 8


class Worth:
    uses: Annotated[list[Int32], N_USES]


class Ranking:
    """Numbers from high to low."""

    count: int
    entries: Annotated[list[Int32], MAX_ITEMS + 1]


class Prospects:
    """The best that the options still open could make of the rules and the bonuses."""

    items: Mask
    rules: Mask
    strips: Mask
    payable: Mask
    demanded: Mask
    gainable: Mask
    draws: int
    unit_points: int
    unit_armor: int
    unit_resistances: Mask
    move_bonus: int
    card_bonus: int
    fame: int
    unlimited: int


class Rates:
    """What one point is worth against the foe or strike that it suits best.

    The unit is half a physical point. Where physical points count half, everything is doubled.
    """

    attack: Annotated[list[int], 4]
    block: Annotated[list[int], 4]
    antiswift: Annotated[list[int], 4]
    best_attack: int
    best_block: int
    cumbersome: int
    influence: int
    armor: int
    all_armor: int
    dearest_foe: int
    dearest_strikes: int


class Survey:
    """An upper estimate of what the hero has left."""

    prospects: Prospects
    rates: Rates
    option: Worth
    sideways: Worth
    totals: Worth
    free_mana: int
    own_crystals: int
    hindrance: int
    """The damage that lowering attacks could take away."""
    absorbed: int
    """The damage that resistant units could take unhurt."""
    loose: int
    """The worth of skills, draws and bonuses, which cost nothing."""
    cards: Ranking
    units: Ranking
    gains: Ranking
    shields: Ranking
    plain: Annotated[list[Worth], MAX_ITEMS]
    with_mana: Annotated[list[Worth], MAX_ITEMS]


class Gain:
    plain: int
    with_mana: int


class Group:
    """Totals for one subset of the weighed enemies."""

    cost: int
    fortified_cost: int
    fame: int
    strikes: Mask


class Volley:
    """Totals for one subset of the weighed strikes. Wounds are those that no unit can take."""

    cost: int
    damage: int
    wounds: int
    poisoned: int
    paralyzes: int


class Frame:
    """One decision on the path that is being searched."""

    state: State
    value: Value
    """Exact if it beats the `alpha` that the frame began with, and otherwise an upper bound."""
    alpha: Value
    bound: Value
    key: int
    first_move: int
    next_move: int
    end_move: int
    first_live: int
    end_live: int
    mana: int
    plan: int
    deadline: int
    raised: Int8
    probing: Int8
    cut_short: Int8


class Memo:
    """What is known of a position, less what had already happened on the way to it."""

    key: int
    plan: Int32
    exact: Int32
    value: Value


class Cell:
    """One move of a plan. Cell 0 stands for none; `sibling` is the chance's previous result."""

    move: Move
    then: Int32
    sibling: Int32


class Workspace:
    effort: int
    """The work done on this fight. A position counts as `NODE_EFFORT`, a step of a loop as 1."""
    salt: int
    n_cells: int
    rough: int
    survey: Survey
    urn: Urn
    digits: Annotated[list[int], 16]
    best_gains: Annotated[list[Gain], MAX_ITEMS]
    hope: Value
    best_hope: Value
    can_win: int
    unweighed_fame: int
    n_weighed: int
    n_strikes: int
    groups: Annotated[list[Group], 1 << MAX_WEIGHED]
    volleys: Annotated[list[Volley], 1 << MAX_WEIGHED]
    frames: Annotated[list[Frame], MAX_DEPTH]
    live: Annotated[list[Int16], MAX_OPTIONS * 256]
    moves: Annotated[list[Move], MAX_MOVES]
    hopes: Annotated[list[Value], MAX_MOVES]
    memos: Annotated[list[Memo], MAX_MEMOS]
    cells: Annotated[list[Cell], MAX_CELLS]
