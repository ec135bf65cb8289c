"""A hero's units as the other hero sees them: as enemies (MK-G98, MK-G101)."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.damage import unit_armor
from sim.mage_knight.combat.kernel.foes import resisted_elements
from sim.mage_knight.combat.kernel.records import FoeEffect, Option
from sim.mage_knight.combat.kernel.terms import Defence, Measure, Rule, Trait
from sim.mage_knight.duels.kernel.log import note
from sim.mage_knight.duels.kernel.records import Arena, Duel
from sim.mage_knight.duels.kernel.terms import N_ELEMENTS, Event

_MOST_CUT = 120


@compiled
def is_behind_walls(arena: Arena, duel: Duel, seat: int) -> bool:
    ignored = duel.fighters[1 - seat].state.rules & Rule.IGNORE_SITE_FORTIFICATION
    return arena.corners[seat].is_fortified != 0 and not ignored


@compiled
def defences(arena: Arena, duel: Duel, seat: int, unit: int) -> Mask:
    kit, fighter = arena.kits[seat], duel.fighters[seat]
    found = kit.unit_bodies[unit].resistances
    found |= kit.banners[fighter.state.banners[unit]].resistances
    if fighter.state.rules & Rule.UNITS_RESIST_ALL:
        found |= Defence.RESISTANCES
    if is_behind_walls(arena, duel, seat):
        found |= Defence.WALLED
    return found & ~fighter.stripped[unit]


@compiled
def wounding_price(arena: Arena, duel: Duel, seat: int, unit: int, elements: Mask) -> int:
    fighter = duel.fighters[seat]
    armor = max(1, unit_armor(arena.kits[seat], fighter.state, unit) - fighter.armor_cuts[unit])
    return 2 * armor if resisted_elements(defences(arena, duel, seat, unit)) & elements else armor


@compiled
def exposed_units(duel: Duel, seat: int) -> Mask:
    """The units that damage can wound."""
    state = duel.fighters[seat].state
    return 0 if state.rules & Rule.UNITS_TAKE_NO_DAMAGE else state.shields


@compiled
def wound_unit(arena: Arena, duel: Duel, seat: int, unit: int) -> None:
    state = duel.fighters[seat].state
    if state.shields >> unit & 1:
        note(arena, duel, Event.UNIT_WOUNDED, seat, unit, 0)
        state.shields &= ~(1 << unit)
        state.ready &= ~(1 << unit)
        state.unit_wounds += 1
        state.tally[Measure.UNITS_WOUNDED] += 1


@compiled
def affected_units(arena: Arena, duel: Duel, option: Option, units: Mask) -> Mask:
    """Those among the other's units on which the actor's option works."""
    barriers = option.cancelled_by
    if option.traits & Trait.UNFORTIFIED_ONLY:
        barriers |= Defence.WALLED
    affected = 0
    while units:
        unit = lowest_bit(units)
        units &= units - 1
        if not defences(arena, duel, 1 - duel.actor, unit) & barriers:
            affected |= 1 << unit
    return affected


@compiled
def affect(arena: Arena, duel: Duel, option: Option, effect: FoeEffect, units: Mask) -> None:
    seat = 1 - duel.actor
    fighter = duel.fighters[seat]
    units = affected_units(arena, duel, option, units)
    while units:
        unit = lowest_bit(units)
        units &= units - 1
        had = defences(arena, duel, seat, unit)
        cut = effect.cut_if_fortified if had & Defence.WALLED else effect.cut
        cut += effect.cut_per_resistance * count_bits(had & Defence.RESISTANCES)
        fighter.armor_cuts[unit] = min(fighter.armor_cuts[unit] + cut, _MOST_CUT)
        fighter.stripped[unit] |= effect.strips
        if effect.stops or option.traits & Trait.CANCELS:
            lower_share(duel, unit, 1 << 16)
        if effect.destroys and option.traits & Trait.ON_BLOCKED:
            duel.exchange.doomed |= 1 << unit
        elif effect.destroys:
            wound_unit(arena, duel, seat, unit)


@compiled
def lower_share(duel: Duel, unit: int, amount: int) -> None:
    """MK-G102: the blocker takes points out of one unit's part in the attack."""
    exchange = duel.exchange
    share = exchange.shares[unit]
    for element in range(N_ELEMENTS if duel.actor != duel.striker else 0):
        taken = min(amount, share.points[element])
        share.points[element] -= taken
        exchange.attack.points[element] -= taken
        amount -= taken


@compiled
def count_enemies(arena: Arena, duel: Duel) -> int:
    """MK-G103."""
    other = 1 - duel.actor
    units = duel.fighters[other].state.ready & arena.kits[other].units
    if other == duel.striker:
        units |= duel.exchange.attackers
    return 1 + count_bits(units)
