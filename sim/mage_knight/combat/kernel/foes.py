"""Enemies: their armor and defences now, and what effects do to them."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.log import note
from sim.mage_knight.combat.kernel.records import FoeEffect, Kit, Option, State, Strike
from sim.mage_knight.combat.kernel.terms import (
    MAX_STRIKES,
    Defence,
    Element,
    Event,
    Measure,
    Rule,
    Trait,
)

_MOST_CUT = 120


@compiled
def enter(kit: Kit, state: State, foe: int) -> None:
    """Bring the token in this place into the fight."""
    token = kit.tokens[state.foes[foe]]
    state.alive |= 1 << foe
    state.defences[foe] = token.defences
    state.strikes |= ((1 << token.n_strikes) - 1) << (foe * MAX_STRIKES)
    if token.summons:
        state.summoners |= 1 << foe
        lose_block(kit, state, foe)


@compiled
def enemies_left(state: State) -> Mask:
    return state.alive & ((1 << state.n_enemies) - 1)


@compiled
def strike_of(kit: Kit, state: State, strike: int) -> Strike:
    return kit.tokens[state.foes[strike // MAX_STRIKES]].strikes[strike % MAX_STRIKES]


@compiled
def strikes_of(foe: int) -> Mask:
    return ((1 << MAX_STRIKES) - 1) << (foe * MAX_STRIKES)


@compiled
def resisted_elements(resistances: int) -> Mask:
    """Coldfire takes both fire and ice resistance (MK-C34)."""
    both = Defence.FIRE | Defence.ICE
    return (resistances & Defence.RESISTANCES) | ((resistances & both == both) << Element.COLDFIRE)


@compiled
def armor(kit: Kit, state: State, foe: int, blocked: int) -> int:
    """MK-C41, MK-C68."""
    token = kit.tokens[state.foes[foe]]
    low = blocked and not state.unblocked >> foe & 1
    return max(1, (token.armor if low else token.elusive_armor) - state.armor_cut[foe])


@compiled
def fortification(state: State, foe: int) -> int:
    """MK-C37."""
    walls = 0 if state.rules & Rule.IGNORE_SITE_FORTIFICATION else Defence.WALLED.value
    return count_bits(state.defences[foe] & (Defence.FORTIFIED | walls))


@compiled
def lose_block(kit: Kit, state: State, foe: int) -> None:
    """This foe will not count as blocked, which only an elusive one cares about (MK-C68)."""
    token = kit.tokens[state.foes[foe]]
    if token.elusive_armor > token.armor:
        state.unblocked |= 1 << foe


@compiled
def within_reach(state: State) -> Mask:
    """The foes that effects can reach: no summoner while its token stands in (MK-C47)."""
    return state.alive & ~state.hidden


@compiled
def is_affected(kit: Kit, state: State, option: Option, foe: int) -> bool:
    """MK-C40, MK-C71."""
    if kit.tokens[state.foes[foe]].arcane or state.defences[foe] & option.cancelled_by:
        return False
    return not (option.traits & Trait.UNFORTIFIED_ONLY and fortification(state, foe))


@compiled
def affect(kit: Kit, state: State, option: Option, effect: FoeEffect, foes: Mask) -> None:
    while foes:
        foe = lowest_bit(foes)
        foes &= foes - 1
        if not is_affected(kit, state, option, foe):
            continue
        icons = count_bits(kit.tokens[state.foes[foe]].defences & Defence.RESISTANCES)
        cut = effect.cut_if_fortified if fortification(state, foe) else effect.cut
        cut += state.armor_cut[foe] + effect.cut_per_resistance * icons
        state.armor_cut[foe] = min(cut, _MOST_CUT)
        state.defences[foe] &= ~effect.strips
        if effect.stops:
            if state.strikes & strikes_of(foe):
                lose_block(kit, state, foe)
            state.strikes &= ~strikes_of(foe)
            state.summoners &= ~(1 << foe)
        if effect.destroys and option.traits & Trait.ON_BLOCKED:
            state.task.destroys = 1
        elif effect.destroys:
            defeat(kit, state, 1 << foe)


@compiled
def defeat(kit: Kit, state: State, foes: Mask) -> None:
    """MK-C31. A summoned token gives no fame (MK-C47)."""
    note(kit, Event.DEFEATED, foes, 0)
    state.alive &= ~foes
    state.summoners &= ~foes
    state.unblocked &= ~foes
    while foes:
        foe = lowest_bit(foes)
        foes &= foes - 1
        state.strikes &= ~strikes_of(foe)
        state.armor_cut[foe] = 0
        state.defences[foe] = 0
        if foe < state.n_enemies:
            state.tally[Measure.ENEMY_FAME] += kit.tokens[state.foes[foe]].fame
            state.tally[Measure.CARD_FAME] += state.fame_per_enemy


@compiled
def dismiss_summoned(state: State) -> None:
    state.alive = enemies_left(state)
    state.unblocked &= state.alive
    for foe in range(state.n_enemies, state.n_foes):
        state.foes[foe] = 0
        state.armor_cut[foe] = 0
        state.defences[foe] = 0
    state.n_foes = state.n_enemies
    state.hidden = 0
