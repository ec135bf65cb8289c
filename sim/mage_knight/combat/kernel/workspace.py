"""The memory that one thread searches in. Pages that a small fight never touches cost nothing."""

from enum import IntEnum
from typing import Annotated

from sim.core.records import Int8, Int16, Int32, Mask
from sim.mage_knight.combat.kernel.chance import Urn
from sim.mage_knight.combat.kernel.records import Move, State, Value
from sim.mage_knight.combat.kernel.terms import MAX_ITEMS, MAX_OPTIONS, MAX_UNITS, N_FACES

MAX_DEPTH = 2048
MAX_MOVES = 1 << 19
MAX_CELLS = 1 << 22
MAX_MEMOS = 1 << 19
MAX_ACCOUNTS = 60
MAX_LEDGERS = 64
MAX_CHARGED_OPTIONS = 512
MAX_HARMS = 48
MAX_KNOWN_HARMS = 1 << 10
MAX_PRICE_LISTS = 1 << 14
MAX_TASTES = 64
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


class Bonuses:
    """What lasting effects could add."""

    draws: int
    unit_points: int
    unit_armor: int
    move: int
    card: int
    fame: int
    spell_fame: int


class Prospects:
    """The best that the options still open could make of the rules and the bonuses."""

    items: Mask
    rules: Mask
    strips: Mask
    payable: Mask
    demanded: Mask
    gainable: Mask
    bonuses: Bonuses
    """The sum over the items, each at its best option for each bonus."""
    credited: Mask
    banner_points: int
    banner_armor: int
    unit_resistances: Mask
    minds_wounds: int
    """Whether some option gives wounds or needs them."""
    spells: Mask
    """The items that can cast one."""
    unlimited: int
    rerolls: int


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
    weakening: int
    movement: int
    """How far any strike, and besides that a cumbersome one, could be lowered."""
    loose: int
    """The worth of skills, draws and bonuses, which cost nothing."""
    cards: Ranking
    units: Ranking
    gains: Ranking
    bonuses: Annotated[list[Bonuses], MAX_ITEMS]
    plain: Annotated[list[Worth], MAX_ITEMS]
    with_mana: Annotated[list[Worth], MAX_ITEMS]


class Gain:
    """The most half points that an item can add to a task."""

    plain: int
    with_mana: int


class Group:
    """Totals for one subset of the weighed enemies."""

    foes: Mask
    blows: Mask
    cost: int
    fortified_cost: int
    fame: int


class Blow:
    """A weighed strike, with the least damage that it can do unblocked."""

    strike: int
    damage: int
    element: int
    abilities: int


class Shield:
    unit: int
    armor: int
    resists: Mask
    roles: Mask
    """Two bits for each blow: the unit is wounded by it, or resists the last of it."""
    role: Mask


class Field:
    """The enemies, strikes and units that a bound weighs. It `is_whole` if none is left out."""

    can_win: int
    unweighed_fame: int
    is_whole: int
    n_foes: int
    n_blows: int
    blockable: Mask
    n_shields: int
    shields_key: int
    foes: Annotated[list[int], MAX_WEIGHED]
    blows: Annotated[list[Blow], MAX_WEIGHED]
    shields: Annotated[list[Shield], MAX_UNITS]
    groups: Annotated[list[Group], 1 << MAX_WEIGHED]
    block_costs: Annotated[list[int], 1 << MAX_WEIGHED]


class Harm:
    """What some unblocked strikes do: the `units` hurt, and the hero's wounds."""

    units: Int32
    wounds: Int16
    to_hand: Int16
    destroyed: Int8
    wounded: Int8
    paralyzes: Int8


class Harms:
    key: int
    count: int
    entries: Annotated[list[Harm], MAX_HARMS]


class Lane(IntEnum):
    """What has a price. The weighed enemies and then the weighed strikes come first."""

    MANA = 2 * MAX_WEIGHED
    TRASHED = MANA + N_FACES
    CRYSTALS = TRASHED + 1
    UNITS = TRASHED + 2
    CARDS = TRASHED + 3
    OUTLAY = TRASHED + 4
    """Where the goal prices the four costs, their sum. Their own lanes then follow this one."""
    NOTHING = TRASHED + 5


N_LANES = Lane.NOTHING + 1


class Prices:
    lanes: Annotated[list[float], N_LANES]


class Scenario:
    """The first masks are over the weighed enemies and strikes."""

    early: Mask
    late: Mask
    blocked: Mask
    hurt_units: Mask
    loses_hand: int
    bleeds: int
    """Whether the hero may take more wounds than the unblocked strikes must give."""
    is_wounded: int
    """Whether wounds can be in hand by the attack phase."""
    cost: int
    gross: float
    allowance: float
    """Where the goal has prices: its worth before further costs, and the outlay that it allows."""
    priced: Mask
    """The lanes of its tasks, and of the costs that it limits."""
    needs: Annotated[list[Int16], N_LANES]
    """A limit is a need below 0."""
    prices: Prices


class Account:
    """What things are charged to one scenario."""

    scenario: Scenario
    sideways: float
    die: float
    crystal: float
    polarizer: float
    mana: Annotated[list[float], N_FACES]
    charges: Annotated[list[float], MAX_CHARGED_OPTIONS]


class Ledger:
    """The accounts of one decision between tasks."""

    n_foes: int
    n_blows: int
    targets: Annotated[list[int], 2 * MAX_WEIGHED]
    """The foe or strike in each lane."""
    accounts: Annotated[list[Account], MAX_ACCOUNTS]


class PriceList:
    """The prices that came nearest to refuting a scenario."""

    key: int
    is_new: int
    prices: Prices


class Bid:
    """The masks name the lanes in which the option can gain: early, late or by blocking."""

    option: Int16
    early: Int16
    late: Int16
    blocks: Int16
    gains: Annotated[list[float], 2 * MAX_WEIGHED]


class Market:
    is_open: int
    keeps_accounts: int
    n_open: int
    open_scenarios: Annotated[list[Scenario], MAX_ACCOUNTS]
    best_closed: Value
    """The best that any other scenario could give."""
    at_hand: Mask
    demand: Annotated[list[int], N_FACES]
    """The most mana of each face that could be spent."""
    doubles_bonus: int
    """Whether a card's block can count twice against a swift strike."""
    basic_lane: int
    gold_lane: int
    die_lane: int
    polarizer_price: float
    crystal_price: float
    slopes: Prices
    worths: Annotated[list[float], MAX_ITEMS]
    choices: Annotated[list[int], MAX_ITEMS]
    n_bids: int
    bids: Annotated[list[Bid], MAX_OPTIONS + 1]


class Frame:
    """One decision on the path that is being searched."""

    state: State
    value: Value
    """Exact if it beats the `alpha` that the frame began with, and otherwise an upper bound."""
    alpha: Value
    floor: Value
    """The true `alpha` of a frame that aims higher at first."""
    bound: Value
    gross: float
    """Where the goal has prices: the most that a play beating `alpha` has before further costs."""
    key: int
    first_move: int
    next_move: int
    end_move: int
    first_live: int
    end_live: int
    mana: int
    plan: int
    deadline: int
    line_deadline: int
    n_steps: int
    """In a probe: when to stop once the task is met, and the steps of the best play."""
    raised: Int8
    """It has beaten its `alpha`."""
    probing: Int8
    """It is a chance that is still collecting its results' bounds."""
    aspires: Int8
    cut_short: Int8
    interrupted: Int8
    """It stopped at a better play, so that its accounts can be drawn up against that."""
    renewable: Int8
    ledger: int
    solvent: Mask
    """The accounts of the ledger that are not overdrawn. None at all means that none are kept."""
    due: int
    balances: Annotated[list[float], MAX_ACCOUNTS]
    rates: Annotated[list[float], MAX_ACCOUNTS]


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


class Tastes:
    steps: Annotated[list[int], MAX_TASTES]


class Workspace:
    effort: int
    """The work done on this fight. A position counts as `NODE_EFFORT`, a step of a loop as 1."""
    salt: int
    """Tells this search's entries in the tables from older ones. It never picks an entry's place,
    or the effort, and so a search that is cut short, would depend on the fights solved before."""
    n_cells: int
    is_hasty: int
    """Whether the budget is too small for costly bounds and long probes."""
    rough: int
    """Whether the search is a probe."""
    tastes: Tastes
    best_tastes: Tastes
    n_best_steps: int
    spare_move: Move
    survey: Survey
    urn: Urn
    digits: Annotated[list[int], 16]
    best_gains: Annotated[list[Gain], MAX_ITEMS]
    hope: Value
    base: Value
    bound: Value
    gross: float
    ideal: Value
    field: Field
    scenario: Scenario
    harm: Harm
    from_all: Ranking
    from_hand: Ranking
    """The wounds that each unit could save."""
    market: Market
    known_harms: Annotated[list[Harms], MAX_KNOWN_HARMS + 1]
    price_lists: Annotated[list[PriceList], MAX_PRICE_LISTS]
    ledgers: Annotated[list[Ledger], MAX_LEDGERS]
    frames: Annotated[list[Frame], MAX_DEPTH]
    live: Annotated[list[Int16], MAX_OPTIONS * 256]
    moves: Annotated[list[Move], MAX_MOVES]
    hopes: Annotated[list[Value], MAX_MOVES]
    memos: Annotated[list[Memo], MAX_MEMOS]
    cells: Annotated[list[Cell], MAX_CELLS]
