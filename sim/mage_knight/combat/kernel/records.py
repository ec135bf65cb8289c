"""What the solver is given, and the state of a fight.

An item is one card, unit, skill or earned attack, and one bit of a mask. Units come first, so a
unit's number is also its item's. A foe is an enemy in the fight, or a summoned token. A strike is
one attack of a foe, numbered `foe * MAX_STRIKES + attack`.
"""

from typing import Annotated

from sim.core.records import Int8, Int16, Int32, Mask
from sim.mage_knight.combat.kernel.terms import (
    MAX_BANNERS,
    MAX_COSTS,
    MAX_ENEMIES,
    MAX_EVENTS,
    MAX_FOES,
    MAX_ITEMS,
    MAX_KINDS,
    MAX_NEEDS,
    MAX_OPTIONS,
    MAX_PENDING,
    MAX_RIVALS,
    MAX_STRIKES,
    MAX_TOKENS,
    MAX_UNITS,
    N_BASICS,
    N_FACES,
    N_MEASURES,
    N_PARTS,
)


class Strike:
    amount: Int16
    element: Int8
    abilities: Int8


class Token:
    """An enemy token as it stands at this site."""

    armor: Int16
    elusive_armor: Int16
    fame: Int16
    icons: Int8
    defences: Int8
    arcane: Int8
    summons: Int8
    first_summoned: Int16
    """The token that this one summons when it draws the first kind of the pile."""
    summon_kind: Int8
    """Its kind in the summoned pile, or -1."""
    n_strikes: Int8
    strikes: Annotated[list[Strike], MAX_STRIKES]


class UnitBonus:
    """A unit's own armor and resistances, or what a banner or an effect adds."""

    points: Int8
    armor: Int8
    fame: Int8
    resistances: Int8


class FoeEffect:
    acts: Int8
    stops: Int8
    destroys: Int8
    strips: Int8
    cut: Int16
    cut_if_fortified: Int16
    cut_per_resistance: Int16


class Option:
    """One way to play a card, unit or skill, with every choice made but targets and payments."""

    needs: Annotated[list[Mask], MAX_NEEDS]
    """One item of each mask is used up."""
    n_needs: Int8
    discards: Int8
    wound_discards: Int8
    n_cards: Int8
    phases: Int8
    colours: Int8
    windows: Int16
    traits: Int32
    points: Int8
    element: Int8
    reach: Int8
    per: Int8
    amount: Int16
    extra: Int16
    """More points, in a second element."""
    extra_element: Int8
    bonus: Int16
    counted_limit: Int16
    lesser: Int16
    """The most points that the same items give at no further cost."""
    rivals: Annotated[list[Int16], MAX_RIVALS]
    """Plain options for the same items at no further cost, which may suit a task as well."""
    n_rivals: Int8
    n_costs: Int8
    unit: Int8
    costs: Annotated[list[Int8], MAX_COSTS]
    wounds: Int8
    wound_rolls: Int8
    wounds_per_crystal: Int8
    trashed: Int8
    spell_colour: Int8
    fame: Int8

    helps: Int8
    """The colours that its mana can pay."""
    swaps: Annotated[list[Int8], N_FACES]
    """For each face that it makes, those that a twin option makes instead of one of it."""
    mana_gain: Int8
    tokens: Annotated[list[Int8], N_FACES]
    crystals: Annotated[list[Int8], N_BASICS]
    spell_fame: Annotated[list[Int8], N_BASICS]
    held: Int8
    extra_dice: Int8
    wild_dice: Int8
    unlimited: Int8

    picks: Int8
    cancelled_by: Int8
    on_picked: FoeEffect
    on_all: FoeEffect
    rules: Int32
    barred_by: Int32
    required: Int32
    attack_bonus: Int16
    block_bonus: Int16
    next_move_bonus: Int8
    move_bonus: Int8
    unit_bonus: UnitBonus
    banner: Int8
    needs_banner: Int8
    fame_per_enemy: Int8
    draws: Int8
    crystal_rolls: Int8
    follow_up: Mask
    offered: Mask
    """The copies in the offer, one of which it takes."""


class LogEntry:
    event: int
    first: int
    second: int


class Task:
    """The attack, block, move payment or damage that is being put together."""

    target: Mask
    """The foes attacked, the strike answered, or the move due."""
    prize: Mask
    pool: Annotated[list[Int16], 4]
    move: Int16
    influence: Int16
    weakened: Int16
    damage: Int16
    needed: Int16
    deficit: Int16
    """What is missing, in half points, since inefficient points count half (MK-C35, MK-C43)."""
    plain_weight: Int16
    """The half points that one physical point gives."""
    margin: Int16
    """A surplus this large means that a cheaper play would do."""
    job: Int8
    reach: Int8
    reach_needed: Int8
    resisted: Int8
    barred: Int8
    """Whether some points cannot count as things stand."""
    destroys: Int8
    hinders: Int8
    must_succeed: Int8
    subtle: Int8
    spare_cards: Int8
    """Cards that could have been laid sideways before the hand was lost."""


class Pending:
    """An option whose costs are being paid."""

    target: Mask
    option: Int16
    paid: Int8
    fed: Int8


class State:
    """A fight in progress. The fields before `pending` decide all that can still happen."""

    ready: Mask
    draw_pile: Mask
    offer: Mask
    """Items that can be gained from the offer, or earned by a block."""
    arriving: Mask
    doomed: Mask
    """Units that are assigned a wound. They can still block, since blocks come first at table."""
    strikes: Mask
    deferred: Mask
    """Strikes that will not be blocked."""
    alive: Int32
    spared: Int32
    summoners: Int32
    hidden: Int32
    """Summoners that have summoned."""
    unblocked: Int32
    """Elusive foes that keep their high armor."""
    rules: Int32
    shields: Int32
    """Units that can still be assigned damage."""
    windows: Int16
    cursor: Int16
    """Options are tried in one order; those before this one have had their turn."""
    attack_bonus: Int16
    block_bonus: Int16
    next_move_bonus: Int8
    move_bonus: Int8
    phase: Int8
    stage: Int8
    n_enemies: Int8
    n_foes: Int8
    owed: Int8
    """Cards spent sideways or as a cost; which ones is settled when it matters."""
    fame_per_enemy: Int8
    hand_wounds: Int16
    wounds_taken: Int16
    """The wounds that count towards a knock-out."""
    due_wounds: Int16
    unit_wounds: Int8
    due_unit_wounds: Int8
    wound_rolls: Int8
    draws: Int8
    source_rolls: Int8
    crystal_rolls: Int8
    gold_rolls: Int8
    die_uses: Int8
    wild_die_uses: Int8
    unlimited: Int8
    dice: Annotated[list[Int8], N_FACES]
    tokens: Annotated[list[Int8], N_FACES]
    crystals: Annotated[list[Int8], N_BASICS]
    own_crystals: Annotated[list[Int8], N_BASICS]
    spells_cast: Annotated[list[Int8], N_BASICS]
    spell_fame: Annotated[list[Int8], N_BASICS]
    unit_bonus: UnitBonus
    banners: Annotated[list[Int8], MAX_UNITS]
    foes: Annotated[list[Int16], MAX_FOES]
    armor_cut: Annotated[list[Int8], MAX_FOES]
    defences: Annotated[list[Int8], MAX_FOES]
    task: Task

    pending: Annotated[list[Pending], MAX_PENDING]
    n_pending: Int8
    token_due: Int8
    """The faces of a token that must be spent at once."""
    tally: Annotated[list[Int16], N_MEASURES]


class Aim:
    """A goal: the parts of a value in order of rank, and the prices that make up its worth."""

    goal: int
    n_ranked: int
    ranking: Annotated[list[int], N_PARTS]
    prices: Annotated[list[float], N_MEASURES]


class Kit:
    """All that stays the same across a batch of fights."""

    start: State
    resumes: int
    """Whether `start` is a fight under way, which stands between two tasks."""
    aim: Aim
    clean_aim: Aim
    budget: int
    patience: int
    hero_armor: int
    hand_limit: int
    night: int
    night_on_the_way: int
    reserve: int
    useful_faces: Mask
    possible_rules: Mask

    cards: Mask
    units: Mask
    barred_units: Mask
    polarizers: Mask
    subtle_items: Mask
    """With these it can pay to keep a token and spend something else."""
    spending_items: Mask
    """With these it can pay to spend too much."""
    ranged_items: Mask
    """This and the masks below name the items that keep a step from being skipped or forgotten."""
    effect_items: Mask
    salvage_items: Mask
    rider_items: Mask
    weakening_items: Mask
    chance_items: Mask
    reopening_items: Mask
    reroll_items: Mask
    mana_items: Mask
    dice_items: Mask
    wild_dice_items: Mask
    any_order_items: Mask
    attack_orderers: Mask
    block_orderers: Mask
    wound_items: Mask
    wound_trashers: Mask
    aftermath_items: Mask
    copies: Annotated[list[Mask], MAX_ITEMS]

    unit_bodies: Annotated[list[UnitBonus], MAX_UNITS]
    banners: Annotated[list[UnitBonus], MAX_BANNERS]
    n_summon_kinds: int
    summon_copies: Annotated[list[Int8], MAX_KINDS]
    tokens: Annotated[list[Token], MAX_TOKENS]
    n_mana_options: int
    n_options: int
    options: Annotated[list[Option], MAX_OPTIONS]

    logging: int
    """In a replay, which also keeps in the state all that a search would forget."""
    n_logged: int
    log: Annotated[list[LogEntry], MAX_EVENTS]


class Fight:
    """What differs from one fight of a batch to the next."""

    hand: Mask
    draw_pile: Mask
    hand_wounds: Int16
    n_enemies: Int16
    enemies: Annotated[list[Int16], MAX_ENEMIES]
    dice: Annotated[list[Int8], N_FACES]


class Move:
    act: Int16
    what: Int16
    gain: Int32
    """At most how many half points an option adds to the task."""
    target: Mask
    probability: float


class Value:
    parts: Annotated[list[float], N_PARTS]


class Verdict:
    value: Value
    p_clean: float
    nodes: int
    plan: int
    exact: Int8
    playable: Int8
    """False where the movement before the fight cannot be paid."""
