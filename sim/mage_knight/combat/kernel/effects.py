"""Playing an option: its items are used up, its costs are paid one by one, and it resolves."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import clear_record, count_bits, lowest_bit
from sim.mage_knight.combat.kernel.damage import count_wounds, knocks_out, take_wounds
from sim.mage_knight.combat.kernel.foes import affect, enemies_left, lose_block, within_reach
from sim.mage_knight.combat.kernel.log import note
from sim.mage_knight.combat.kernel.mana import faces_held, gain_mana
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.tasks import (
    NO_MARGIN,
    add_points,
    forbid_waste,
    open_task,
    points_of,
    reckon,
)
from sim.mage_knight.combat.kernel.terms import (
    MAX_STRIKES,
    N_BASICS,
    N_FACES,
    Event,
    Fed,
    Job,
    Measure,
    Origin,
    Points,
    Rule,
    Stage,
    Trait,
    Window,
)


@compiled
def has_items(option: Option, items: Mask) -> bool:
    for need in range(option.n_needs):
        copies = items & option.needs[need]
        if not copies:
            return False
        items ^= copies & -copies
    return True


@compiled
def can_play(kit: Kit, state: State, option: Option) -> bool:
    """All but mana and targets (MK-C16, MK-C24)."""
    if not (option.phases >> state.phase & 1 and has_items(option, state.ready)):
        return False
    if option.n_cards > count_bits(state.ready & kit.cards) - state.owed:
        return False
    if state.rules & option.barred_by or option.required & ~state.rules:
        return False
    if option.wound_discards > state.hand_wounds:
        return False
    if option.offered and not option.offered & state.offer:
        return False
    if option.needs_banner and option.needs_banner != state.banners[option.unit]:
        return False
    needs_unharmed_unit = option.banner or option.traits & Trait.WOUNDS_UNIT
    return not needs_unharmed_unit or (state.shields | kit.barred_units) >> option.unit & 1 != 0


@compiled
def has_bonus(state: State) -> bool:
    return (state.attack_bonus | state.block_bonus | state.next_move_bonus) != 0


@compiled
def takes_bonus(state: State, option: Option) -> bool:
    """Whether a one-time bonus would go to this option. Any card may be first to take it."""
    if not option.traits & Trait.CARD:
        return False
    if option.points == Points.MOVE:
        return state.next_move_bonus > 0
    fights = option.points == Points.ATTACK or option.points == Points.BLOCK
    return fights and state.attack_bonus + state.block_bonus > 0


@compiled
def _opens_dice(option: Option) -> bool:
    return (
        option.extra_dice + option.wild_dice + option.rules != 0
        or option.wounds_per_crystal < N_BASICS
    )


@compiled
def begin(kit: Kit, state: State, index: int, target: Mask) -> None:
    option = kit.options[index]
    before = state.ready
    for need in range(option.n_needs):
        copies = state.ready & option.needs[need]
        state.ready ^= copies & -copies
    note(kit, Event.BEGUN, index, before ^ state.ready)
    state.owed += option.discards
    state.hand_wounds -= option.wound_discards
    state.tally[Measure.CARDS_PLAYED] += option.n_cards
    state.tally[Measure.CARDS_TRASHED] += option.trashed
    state.tally[Measure.UNITS_SPENT] += count_bits((before ^ state.ready) & kit.units)
    if state.n_pending:
        state.pending[state.n_pending - 1].fed = Fed.ANYTHING if _opens_dice(option) else Fed.MANA
    elif not takes_bonus(state, option):
        state.cursor = index
    pending = state.pending[state.n_pending]
    clear_record(pending)
    pending.option = index
    pending.target = target
    state.n_pending += 1


@compiled
def resolve(kit: Kit, state: State) -> None:
    """Carry out the option whose costs have just been paid."""
    state.n_pending -= 1
    pending = state.pending[state.n_pending]
    option = kit.options[pending.option]
    amount = points_of(kit, state, option)
    note(kit, Event.PLAYED, pending.target, amount)
    if option.points:
        add_points(kit, state, option, amount)
    if not option.traits & Trait.PLAIN:
        take_harm(kit, state, option)
        if option.traits & Trait.MAKES_MANA:
            if option.held & ~faces_held(state, Origin.CRYSTAL):
                state.stage = Stage.ILLEGAL
            gain_mana(state, option)
        if option.traits & Trait.LASTING:
            change_rules(kit, state, option)
            _change_foes(kit, state, option, pending.target)
            gain_items(kit, state, option)
        if option.traits & (Trait.REOPENS | Trait.ANY_ORDER) and not state.n_pending:
            state.cursor = 0
        if option.traits & Trait.REOPENS:
            state.windows |= Window.FRESH
    state.tally[Measure.CARD_FAME] += option.fame
    if option.spell_colour < N_BASICS:
        state.spells_cast[option.spell_colour] += 1
        state.tally[Measure.CARD_FAME] += state.spell_fame[option.spell_colour]
    if state.task.job:
        _update_task(kit, state, option)
    elif option.traits & Trait.RISING_MOVE and count_bits(pending.target) > 1:
        picked = count_bits(pending.target)
        open_task(kit, state, Job.MOVE, picked * (picked - 1) // 2)


@compiled
def _update_task(kit: Kit, state: State, option: Option) -> None:
    task = state.task
    if task.job == Job.ATTACK and task.target & ~state.alive:
        state.stage = Stage.ILLEGAL
        return
    if task.job == Job.BLOCK and not state.strikes >> task.target & 1:
        state.stage = Stage.ILLEGAL
        return
    before = task.deficit
    reckon(kit, state)
    if option.traits & Trait.PLAIN and not task.subtle:
        forbid_waste(kit, state, option, before - task.deficit)
    elif option.traits & Trait.LASTING:
        task.margin = NO_MARGIN


@compiled
def take_harm(kit: Kit, state: State, option: Option) -> None:
    wounds = option.wounds
    if option.wounds_per_crystal < N_BASICS:
        wounds += state.crystals[option.wounds_per_crystal]
    count_wounds(state, wounds)
    state.wound_rolls += option.wound_rolls
    if option.points:
        state.due_wounds += wounds
    elif wounds:
        # Mana comes before the card that it pays for, which a knock-out would discard.
        for waiting in range(state.n_pending):
            if kit.options[state.pending[waiting].option].n_cards and knocks_out(
                kit, state, wounds
            ):
                state.stage = Stage.ILLEGAL
        take_wounds(kit, state, wounds)
    if option.traits & Trait.WOUNDS_UNIT:
        state.shields &= ~(1 << option.unit)
        state.unit_wounds += 1
        state.tally[Measure.UNITS_WOUNDED] += 1


@compiled
def change_rules(kit: Kit, state: State, option: Option) -> None:
    state.rules |= option.rules
    state.attack_bonus += option.attack_bonus
    state.block_bonus += option.block_bonus
    state.next_move_bonus += option.next_move_bonus
    state.move_bonus += option.move_bonus
    state.unit_bonus.points += option.unit_bonus.points
    state.unit_bonus.armor += option.unit_bonus.armor
    state.unit_bonus.fame += option.unit_bonus.fame
    if option.banner:
        state.banners[option.unit] = option.banner
    state.fame_per_enemy += option.fame_per_enemy
    fallen = state.n_enemies - count_bits(enemies_left(state))
    state.tally[Measure.CARD_FAME] += option.fame_per_enemy * fallen
    if option.rules & Rule.WOUNDS_ARE_TRASHED:
        state.tally[Measure.WOUNDS] = 0
    if option.rules & Rule.CRYSTALS_RETURN:
        state.tally[Measure.CRYSTALS_SPENT] = 0
        for colour in range(N_BASICS):
            state.own_crystals[colour] = 0


@compiled
def _change_foes(kit: Kit, state: State, option: Option, target: Mask) -> None:
    if option.traits & Trait.CANCELS:
        state.strikes &= ~target
        lose_block(kit, state, lowest_bit(target) // MAX_STRIKES)
    elif option.on_picked.acts:
        if option.traits & Trait.ON_BLOCKED:
            target = 1 << state.task.target // MAX_STRIKES
        affect(kit, state, option, option.on_picked, target)
    if option.on_all.acts:
        affect(kit, state, option, option.on_all, within_reach(state))


@compiled
def gain_items(kit: Kit, state: State, option: Option) -> None:
    task = state.task
    earned = state.offer & option.follow_up & ~task.prize
    task.prize |= earned & -earned
    taken = state.offer & option.offered
    state.offer ^= taken & -taken
    state.arriving |= taken & -taken
    state.draws = min(state.draws + option.draws, count_bits(state.draw_pile))
    state.crystal_rolls += option.crystal_rolls
    if option.traits & Trait.REROLLS_SOURCE:
        for face in range(N_FACES):
            state.source_rolls += state.dice[face]
            state.dice[face] = 0
