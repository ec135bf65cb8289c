"""The arithmetic of attacks, blocks and move payments."""

from sim.core.compiling import compiled
from sim.core.references import clear_record, count_bits, lowest_bit
from sim.mage_knight.combat.kernel.damage import start_damage
from sim.mage_knight.combat.kernel.foes import (
    armor,
    defeat,
    enemies_left,
    fortification,
    resisted_elements,
    strike_of,
)
from sim.mage_knight.combat.kernel.log import note
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.terms import (
    MAX_STRIKES,
    Ability,
    Element,
    Event,
    Job,
    Measure,
    Per,
    Phase,
    Points,
    Reach,
    Rule,
    Stage,
    Trait,
)

NO_MARGIN = 10_000
INFLUENCE_RULES = (
    Rule.INFLUENCE_AS_BLOCK | Rule.INFLUENCE_AS_FIRE_BLOCK | Rule.INFLUENCE_AS_ICE_BLOCK
)


@compiled
def open_task(kit: Kit, state: State, job: int, target: int) -> None:
    task = state.task
    task.job = job
    task.target = target
    task.reach = Reach.SIEGE
    task.margin = NO_MARGIN
    state.cursor = 0
    note(kit, Event.OPENED, job, target)
    reckon(kit, state)


@compiled
def efficient_blocks(element: int) -> int:
    """The elements that block an attack of this element in full (MK-C43)."""
    if element == Element.PHYSICAL:
        return 0b1111
    if element == Element.COLDFIRE:
        return 1 << Element.COLDFIRE
    return 1 << Element.COLDFIRE | 1 << (Element.FIRE + Element.ICE - element)


@compiled
def reach_needed(state: State, foes: int) -> int:
    """MK-C36, MK-C37, MK-C39."""
    reach = 0
    while foes and state.phase == Phase.RANGED:
        reach = max(reach, Reach.RANGED + fortification(state, lowest_bit(foes)))
        foes &= foes - 1
    return reach


@compiled
def reaches(state: State, reach: int) -> bool:
    """Whether attack points of this reach count in the attack under way."""
    if state.rules & Rule.ATTACKS_ARE_SIEGE:
        reach = Reach.SIEGE.value
    return reach >= state.task.reach_needed


@compiled
def move_per_attack(state: State) -> int:
    """The move points that make one point of the attack under way, or 0 if none do."""
    if state.rules & Rule.MOVE_AS_ATTACK and reaches(state, Reach.MELEE):
        return 1
    return 2 if state.rules & Rule.MOVE_AS_RANGED and reaches(state, Reach.RANGED) else 0


@compiled
def reckon(kit: Kit, state: State) -> None:
    """Work out what the task still lacks."""
    task = state.task
    if task.job == Job.ATTACK:
        _reckon_attack(kit, state)
    elif task.job == Job.BLOCK:
        _reckon_block(kit, state)
    else:
        task.needed = task.target
        task.deficit = 2 * (task.target - task.move)
        task.plain_weight = 2


@compiled
def _reckon_attack(kit: Kit, state: State) -> None:
    """MK-C32 to MK-C35."""
    task = state.task
    needed = 0
    resisted = 0
    foes = task.target
    while foes:
        foe = lowest_bit(foes)
        foes &= foes - 1
        needed += armor(kit, state, foe, state.phase == Phase.ATTACK)
        resisted |= resisted_elements(state.defences[foe])
    doubled = 0
    if state.rules & Rule.ATTACKS_ARE_COLDFIRE:
        resisted = 0b1111 * (resisted >> Element.COLDFIRE)
    elif state.rules & Rule.DOUBLE_PHYSICAL_ATTACKS and state.phase == Phase.ATTACK:
        doubled = 1
    task.reach_needed = reach_needed(state, task.target)
    rate = move_per_attack(state)
    task.barred = not reaches(state, task.reach) or (task.move > 0 and rate == 0)
    task.plain_weight = (2 - (resisted & 1)) << doubled
    halves = task.plain_weight * (task.pool[0] + (task.move // rate if rate else 0))
    for element in range(1, 4):
        halves += task.pool[element] * (2 - (resisted >> element & 1))
    task.resisted = resisted
    task.needed = needed
    task.deficit = 2 * needed - halves


@compiled
def _reckon_block(kit: Kit, state: State) -> None:
    """MK-C43 to MK-C45, MK-C69."""
    task = state.task
    strike = strike_of(kit, state, task.target)
    efficient = efficient_blocks(strike.element)
    task.damage = max(0, strike.amount - task.weakened - task.move)
    task.needed = task.damage * (2 if strike.abilities & Ability.SWIFT else 1)
    # The three rules for influence stand in the order of the elements.
    influence_elements = (state.rules & INFLUENCE_RULES) // Rule.INFLUENCE_AS_BLOCK
    task.barred = task.influence > 0 and influence_elements == 0
    halves = task.influence * (2 if influence_elements & efficient else 1)
    for element in range(4):
        halves += task.pool[element] * (1 + (efficient >> element & 1))
    task.plain_weight = 1 + (efficient & 1)
    task.deficit = 2 * task.needed - halves


@compiled
def is_met(state: State) -> bool:
    return state.task.deficit <= 0 and not state.task.barred


@compiled
def points_of(kit: Kit, state: State, option: Option) -> int:
    """An option's own points, with what it counts."""
    if option.per == Per.NOTHING:
        return option.amount
    count = 0
    if option.per == Per.ENEMY:
        count = count_bits(enemies_left(state))
    elif option.per == Per.WOUND:
        count = state.hand_wounds + state.unit_wounds
    elif option.per == Per.READY_UNIT:
        count = count_bits(state.ready & kit.units)
    elif state.task.job == Job.BLOCK:
        count = kit.tokens[state.foes[state.task.target // MAX_STRIKES]].icons
    return option.amount + min(option.counted_limit, option.bonus * count)


@compiled
def card_bonus(state: State, points: int) -> int:
    """What lasting effects add to a card's points. One-time bonuses are used up."""
    bonus = 0
    if points == Points.MOVE:
        bonus = state.move_bonus + state.next_move_bonus
        state.next_move_bonus = 0
    elif points == Points.ATTACK or points == Points.BLOCK:
        bonus = state.attack_bonus if points == Points.ATTACK else state.block_bonus
        state.attack_bonus = 0
        state.block_bonus = 0
    return bonus


@compiled
def add_points(kit: Kit, state: State, option: Option, amount: int) -> None:
    task = state.task
    points = option.points
    if option.traits & Trait.CARD:
        amount += card_bonus(state, points)
    if points == Points.MOVE:
        task.move += amount
    elif points == Points.INFLUENCE:
        task.influence += amount
    elif points == Points.WEAKEN:
        task.weakened += amount
    else:
        if option.traits & Trait.UNIT:
            banner = kit.banners[state.banners[option.unit]]
            amount += state.unit_bonus.points + banner.points
            state.tally[Measure.CARD_FAME] += state.unit_bonus.fame + banner.fame
        if points == Points.ATTACK:
            task.reach = min(task.reach, option.reach)
        elif option.traits & Trait.ANTISWIFT:
            swift = strike_of(kit, state, task.target).abilities & Ability.SWIFT
            amount *= 2 if swift else 1
        task.pool[option.element] += amount
        task.pool[option.extra_element] += option.extra
    if points == Points.WEAKEN or points == Points.MOVE or option.traits & Trait.ON_BLOCKED:
        task.hinders = 1
    elif not option.traits & Trait.MIXED:
        task.must_succeed = 1


@compiled
def weight(kit: Kit, state: State, element: int) -> int:
    """The half points that one point of this element gives in the task."""
    task = state.task
    if task.job == Job.BLOCK:
        return 1 + (efficient_blocks(strike_of(kit, state, task.target).element) >> element & 1)
    return task.plain_weight if element == Element.PHYSICAL else 2 - (task.resisted >> element & 1)


@compiled
def forbid_waste(kit: Kit, state: State, option: Option, gained: int) -> None:
    """Refuse a task in which this plain option could be dropped, or played a cheaper way."""
    task = state.task
    saving = gained
    if option.lesser:
        saving = (option.amount - option.lesser) * weight(kit, state, option.element)
    if option.traits & Trait.CARD and can_fill(state):
        saving = min(saving, gained - option.n_cards * task.plain_weight)
    task.margin = min(task.margin, saving)


@compiled
def can_fill(state: State) -> bool:
    """Whether sideways cards count in the task as what it asks for (MK-C13, MK-C36)."""
    return state.task.job != Job.ATTACK or reaches(state, Reach.MELEE)


@compiled
def free_cards(kit: Kit, state: State) -> int:
    return count_bits(state.ready & kit.cards) - state.owed + state.task.spare_cards


@compiled
def fill(kit: Kit, state: State) -> None:
    """Lay cards sideways until the task is met."""
    task = state.task
    while task.deficit > 0 and free_cards(kit, state):
        note(kit, Event.FILLED, task.spare_cards > 0, 0)
        if task.spare_cards:
            task.spare_cards -= 1
        else:
            state.owed += 1
        state.tally[Measure.CARDS_PLAYED] += 1
        # A job has the number of the points that it asks for.
        amount = 1 + card_bonus(state, task.job)
        task.deficit -= amount * task.plain_weight
    if task.deficit > 0:
        state.stage = Stage.ILLEGAL


@compiled
def close_task(kit: Kit, state: State) -> None:
    task = state.task
    job, target, met, damage = task.job, task.target, is_met(state), task.damage
    note(kit, Event.NEEDED, task.needed, damage)
    note(kit, Event.CLOSED, met, (2 * task.needed - task.deficit) // 2)
    if job == Job.ATTACK:
        defeat(kit, state, target)
        state.rules |= Rule.ATTACK_MADE
    elif job == Job.BLOCK and met:
        state.strikes &= ~(1 << target)
        state.ready |= task.prize
        state.offer &= ~task.prize
        if task.destroys:
            defeat(kit, state, 1 << target // MAX_STRIKES)
    wasteful = -task.deficit >= task.margin and met
    state.cursor = 0
    clear_record(task)
    if wasteful:
        state.stage = Stage.ILLEGAL
    elif job == Job.BLOCK and not met:
        start_damage(kit, state, target, damage)
    elif job != Job.BLOCK and state.phase != Phase.BLOCK and state.due_wounds + state.wound_rolls:
        state.rules |= Rule.LANDING
    if job == Job.MOVE and state.phase == Phase.MOVE:
        state.rules |= Rule.RESERVE_PAID
