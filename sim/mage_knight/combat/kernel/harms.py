"""The least harm that a set of unblocked strikes can do, for each choice of units to be hurt."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import clear_record, copy_record, count_bits, lowest_bit
from sim.mage_knight.combat.kernel.damage import unit_armor
from sim.mage_knight.combat.kernel.foes import resisted_elements
from sim.mage_knight.combat.kernel.memos import FIRST_KEY, mix
from sim.mage_knight.combat.kernel.ranking import rank, sum_of_top
from sim.mage_knight.combat.kernel.records import Kit, State
from sim.mage_knight.combat.kernel.terms import Ability, Measure, Rule
from sim.mage_knight.combat.kernel.workspace import (
    MAX_HARMS,
    MAX_KNOWN_HARMS,
    Harm,
    Harms,
    Shield,
    Workspace,
)

_MOST_ASSIGNMENTS = 50_000
_MOST_IN_HASTE = 30


@compiled
def list_shields(kit: Kit, work: Workspace, state: State) -> None:
    """The units that could take damage, as strong as they could become."""
    field, prospects = work.field, work.survey.prospects
    field.n_shields = 0
    field.shields_key = FIRST_KEY
    if not state.strikes or state.rules & Rule.UNITS_TAKE_NO_DAMAGE:
        return
    units = state.shields | (state.offer & prospects.gainable | state.arriving) & kit.units
    while units:
        unit, shield = lowest_bit(units), field.shields[field.n_shields]
        units &= units - 1
        field.n_shields += 1
        resistances = kit.unit_bodies[unit].resistances | prospects.unit_resistances
        resistances |= kit.banners[state.banners[unit]].resistances
        resists_all = prospects.rules & Rule.UNITS_RESIST_ALL
        shield.unit = unit
        shield.armor = unit_armor(kit, state, unit) + prospects.bonuses.unit_armor
        shield.armor += prospects.banner_armor
        shield.resists = 0b1111 if resists_all else resisted_elements(resistances)
        field.shields_key = mix(field.shields_key, shield.armor << 8 | shield.resists << 4 | unit)


@compiled
def harms_of(kit: Kit, work: Workspace, unblocked: Mask) -> Harms:
    field = work.field
    if not (field.n_shields and unblocked):
        harms = work.known_harms[MAX_KNOWN_HARMS]
        _find_harms(kit, work, unblocked, harms)
        return harms
    key = field.shields_key
    rest = unblocked
    while rest:
        blow = field.blows[lowest_bit(rest)]
        rest &= rest - 1
        key = mix(key, blow.damage << 16 | blow.abilities << 2 | blow.element)
    harms = work.known_harms[key >> 32 & MAX_KNOWN_HARMS - 1]
    if harms.key != key ^ work.salt:
        harms.key = key ^ work.salt
        _find_harms(kit, work, unblocked, harms)
    return harms


@compiled
def _find_harms(kit: Kit, work: Workspace, unblocked: Mask, harms: Harms) -> None:
    """Each unit stays out, is wounded by a strike, or resists the last of one unhurt."""
    field = work.field
    n_shields = field.n_shields if unblocked else 0
    assignments = 1
    for place in range(n_shields):
        shield = field.shields[place]
        shield.role = shield.roles = 0
        rest = unblocked
        while rest:
            strike, blow = lowest_bit(rest), field.blows[lowest_bit(rest)]
            rest &= rest - 1
            if not blow.abilities & Ability.ASSASSINATION:
                shield.roles |= (1 | (shield.resists >> blow.element & 1) << 1) << 2 * strike
        assignments = min(assignments * (1 + count_bits(shield.roles)), _MOST_ASSIGNMENTS)
    harms.count = 0
    if assignments >= (_MOST_IN_HASTE if work.is_hasty else _MOST_ASSIGNMENTS):
        _estimate_harms(kit, work, unblocked, harms)
        return
    work.effort += assignments * n_shields // 2
    for _ in range(assignments):
        if _assess(kit, work, unblocked, n_shields):
            _keep(harms, work.harm)
        for place in range(n_shields):
            shield = field.shields[place]
            later = shield.roles & -(shield.role << 1) if shield.role else shield.roles
            shield.role = later & -later
            if later:
                break


@compiled
def _estimate_harms(kit: Kit, work: Workspace, unblocked: Mask, harms: Harms) -> None:
    """For each number of wounded units, as if each saved all that it could save by itself."""
    field, harm, from_all, from_hand = work.field, work.harm, work.from_all, work.from_hand
    work.effort += field.n_shields * count_bits(unblocked)
    _assess(kit, work, unblocked, 0)
    from_all.count = from_hand.count = 0
    for place in range(field.n_shields):
        shield = field.shields[place]
        unhurt = _saving(kit, work, shield, unblocked, 2, 0)
        harm.wounds -= unhurt
        rank(from_all, _saving(kit, work, shield, unblocked, 2, 1) - unhurt)
        unhurt = _saving(kit, work, shield, unblocked, 1, 0)
        harm.to_hand -= unhurt
        rank(from_hand, _saving(kit, work, shield, unblocked, 1, 1) - unhurt)
    wounds, to_hand, prices = harm.wounds, harm.to_hand, kit.aim.prices
    may_die = harm.paralyzes and prices[Measure.UNITS_DESTROYED] < prices[Measure.UNITS_WOUNDED]
    harm.paralyzes = 0
    for hurt in range(field.n_shields + 1):
        harm.wounds = max(0, wounds - sum_of_top(from_all, hurt))
        harm.to_hand = max(0, to_hand - sum_of_top(from_hand, hurt))
        harm.wounded = 0 if may_die else hurt
        _keep(harms, harm)


@compiled
def _saving(
    kit: Kit, work: Workspace, shield: Shield, unblocked: Mask, poison: int, is_hurt: int
) -> int:
    """The most wounds that a unit spares the hero, if each from poison counts for so many."""
    most = 0
    while unblocked:
        blow = work.field.blows[lowest_bit(unblocked)]
        unblocked &= unblocked - 1
        if not blow.abilities & Ability.ASSASSINATION:
            absorbed = shield.armor * (is_hurt + (shield.resists >> blow.element & 1))
            wounds = (min(absorbed, blow.damage) + kit.hero_armor - 1) // kit.hero_armor
            most = max(most, wounds * (poison if blow.abilities & Ability.POISON else 1))
    return most


@compiled
def _assess(kit: Kit, work: Workspace, unblocked: Mask, n_shields: int) -> bool:
    """Work out the harm under the units' present roles, and return whether they can have them."""
    field, harm = work.field, work.harm
    clear_record(harm)
    while unblocked:
        strike, blow = lowest_bit(unblocked), field.blows[lowest_bit(unblocked)]
        unblocked &= unblocked - 1
        damage, resisted, hurt = blow.damage, 0, 0
        for place in range(n_shields):
            shield = field.shields[place]
            if shield.role == 1 << 2 * strike:
                damage -= shield.armor << (shield.resists >> blow.element & 1)
                hurt |= 1 << shield.unit
            elif shield.role == 2 << 2 * strike:
                resisted = max(resisted, shield.armor)
        if resisted and damage > resisted:
            return False
        wounds = (max(0, damage - resisted) + kit.hero_armor - 1) // kit.hero_armor
        harm.units |= hurt
        harm.to_hand += wounds
        harm.wounds += wounds * (2 if blow.abilities & Ability.POISON else 1)
        if blow.abilities & Ability.PARALYZE:
            harm.destroyed += count_bits(hurt)
            harm.paralyzes |= wounds > 0
        else:
            harm.wounded += count_bits(hurt)
    return True


@compiled
def _is_no_worse(harm: Harm, other: Harm) -> bool:
    return (
        not harm.units & ~other.units
        and harm.wounds <= other.wounds
        and harm.to_hand <= other.to_hand
        and harm.destroyed <= other.destroyed
        and harm.wounded <= other.wounded
        and harm.paralyzes <= other.paralyzes
    )


@compiled
def _keep(harms: Harms, harm: Harm) -> None:
    """Add a harm unless another is no worse. In a full list the last stands for the rest."""
    for place in range(harms.count):
        if _is_no_worse(harms.entries[place], harm):
            return
    kept = 0
    for place in range(harms.count):
        if not _is_no_worse(harm, harms.entries[place]):
            copy_record(harms.entries[kept], harms.entries[place])
            kept += 1
    harms.count = min(kept + 1, MAX_HARMS)
    last = harms.entries[harms.count - 1]
    if kept < MAX_HARMS:
        copy_record(last, harm)
        return
    last.units &= harm.units
    last.wounds = min(last.wounds, harm.wounds)
    last.to_hand = min(last.to_hand, harm.to_hand)
    last.destroyed = min(last.destroyed, harm.destroyed)
    last.wounded = min(last.wounded, harm.wounded)
    last.paralyzes &= harm.paralyzes
