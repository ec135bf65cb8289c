"""Damage, wounds and the loss of the hand (MK-C49 to MK-C59)."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import clear_record, count_bits
from sim.mage_knight.combat.kernel.foes import lose_block, resisted_elements, strike_of
from sim.mage_knight.combat.kernel.log import note
from sim.mage_knight.combat.kernel.records import Kit, State
from sim.mage_knight.combat.kernel.terms import (
    MAX_STRIKES,
    Ability,
    Event,
    Job,
    Measure,
    Phase,
    Rule,
    Window,
)


@compiled
def start_damage(kit: Kit, state: State, strike: int, amount: int) -> None:
    task = state.task
    task.job = Job.DAMAGE
    task.target = strike
    task.damage = amount * (2 if strike_of(kit, state, strike).abilities & Ability.BRUTAL else 1)
    state.strikes &= ~(1 << strike)
    state.rules |= Rule.DAMAGE_ASSIGNED
    state.cursor = 0
    lose_block(kit, state, strike // MAX_STRIKES)
    note(kit, Event.STRUCK, strike, task.damage)


@compiled
def possible_shields(kit: Kit, state: State) -> Mask:
    """MK-C51, MK-C70."""
    assassin = strike_of(kit, state, state.task.target).abilities & Ability.ASSASSINATION
    if assassin or state.rules & Rule.UNITS_TAKE_NO_DAMAGE or state.task.damage == 0:
        return 0
    return state.shields


@compiled
def unit_armor(kit: Kit, state: State, unit: int) -> int:
    banner = kit.banners[state.banners[unit]]
    return kit.unit_bodies[unit].armor + banner.armor + state.unit_bonus.armor


@compiled
def unit_resists(kit: Kit, state: State, unit: int) -> Mask:
    """The elements that a unit resists."""
    if state.rules & Rule.UNITS_RESIST_ALL:
        return 0b1111
    banner = kit.banners[state.banners[unit]]
    return resisted_elements(kit.unit_bodies[unit].resistances | banner.resistances)


@compiled
def most_absorbed(kit: Kit, state: State, unit: int) -> int:
    element = strike_of(kit, state, state.task.target).element
    return unit_armor(kit, state, unit) << (unit_resists(kit, state, unit) >> element & 1)


@compiled
def shield(kit: Kit, state: State, unit: int) -> None:
    """MK-C52, MK-C53, MK-C55 to MK-C57."""
    task = state.task
    abilities = strike_of(kit, state, task.target).abilities
    absorbed = most_absorbed(kit, state, unit)
    state.shields &= ~(1 << unit)
    state.cursor = unit
    if task.damage <= absorbed - unit_armor(kit, state, unit):
        note(kit, Event.SHIELDED, unit, 0)
    elif abilities & Ability.PARALYZE:
        note(kit, Event.SHIELDED, unit, 2)
        state.doomed |= state.ready & 1 << unit
        state.tally[Measure.UNITS_DESTROYED] += 1
        state.rules |= Rule.UNIT_LOST
    else:
        note(kit, Event.SHIELDED, unit, 1)
        state.doomed |= state.ready & 1 << unit
        state.tally[Measure.UNITS_WOUNDED] += 1
        state.due_unit_wounds += 2 if abilities & Ability.POISON else 1
    task.damage = max(0, task.damage - absorbed)


@compiled
def hit_hero(kit: Kit, state: State) -> None:
    """MK-C54 to MK-C56."""
    abilities = strike_of(kit, state, state.task.target).abilities
    wounds = (state.task.damage + kit.hero_armor - 1) // kit.hero_armor
    poisoned = wounds if abilities & Ability.POISON else 0
    note(kit, Event.HERO_HIT, wounds, poisoned)
    state.due_wounds += wounds
    count_wounds(state, wounds + poisoned)
    if wounds and abilities & Ability.PARALYZE:
        state.rules |= Rule.PARALYZED
    state.cursor = 0
    clear_record(state.task)


@compiled
def count_wounds(state: State, wounds: int) -> None:
    if not state.rules & Rule.WOUNDS_ARE_TRASHED:
        state.tally[Measure.WOUNDS] += wounds


@compiled
def knocks_out(kit: Kit, state: State, wounds: int) -> bool:
    """MK-C58, MK-C59."""
    if state.phase == Phase.MOVE:
        return False
    return state.wounds_taken < kit.hand_limit <= state.wounds_taken + wounds


@compiled
def take_wounds(kit: Kit, state: State, wounds: int) -> None:
    if knocks_out(kit, state, wounds):
        lose_hand(kit, state, 1)
    state.hand_wounds += wounds
    if state.phase != Phase.MOVE:
        state.wounds_taken += wounds


@compiled
def lose_hand(kit: Kit, state: State, knocked_out: int) -> None:
    note(kit, Event.HAND_LOST, state.ready & kit.cards, knocked_out)
    if state.task.job:
        state.task.spare_cards = count_bits(state.ready & kit.cards) - state.owed
    state.ready &= ~kit.cards
    state.owed = 0
    state.windows |= Window.HAND_LOST


@compiled
def items_at_risk(kit: Kit, state: State) -> Mask:
    """What the wounds that are about to land may take away."""
    wounds = state.due_wounds + state.wound_rolls
    loses_hand = state.rules & Rule.PARALYZED or knocks_out(kit, state, wounds)
    return state.ready & (state.doomed | (kit.cards if loses_hand else 0))


@compiled
def land(kit: Kit, state: State) -> None:
    """The wounds that were due take effect."""
    note(kit, Event.LANDED, 0, 0)
    take_wounds(kit, state, state.due_wounds)
    if state.rules & Rule.PARALYZED:
        lose_hand(kit, state, 0)
    if state.due_wounds or state.rules & Rule.UNIT_LOST:
        state.windows |= Window.LANDED
    state.ready &= ~state.doomed
    state.unit_wounds += state.due_unit_wounds
    state.doomed = 0
    state.due_wounds = 0
    state.due_unit_wounds = 0
    state.cursor = 0
    state.rules &= ~(Rule.LANDING | Rule.SALVAGED | Rule.PARALYZED)
