"""Finding the families that a hero's items can play."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.terms import MAX_ITEMS
from sim.mage_knight.scenarios.kernel.fights.arming import add_item
from sim.mage_knight.scenarios.kernel.fights.records import Armoury, Desk, Family
from sim.mage_knight.scenarios.kernel.fights.terms import MAX_FROM_OFFERS, MAX_PAIRINGS, Code
from sim.mage_knight.scenarios.kernel.piles import place_of
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.terms import NONE


@compiled
def pair_up(armoury: Armoury, game: Game, desk: Desk, terrain: int) -> None:
    """Earned attacks join the items on the way."""
    arms, kit = desk.arms, desk.kit
    arms.n_pairings = 0
    arms.terrain = NONE
    _add_pairing(desk, armoury.entries[Code.SIDEWAYS].first_family, 0, 0, 0, 0)
    for item in range(MAX_ITEMS):
        if item == arms.n_items:
            return
        code = arms.codes[item]
        if lowest_bit(kit.copies[item]) != item or code == Code.SIDEWAYS:
            continue
        entry = armoury.entries[code]
        for number in range(entry.first_family, entry.end_family):
            family = armoury.families[number]
            if family.terrain != NONE:
                arms.terrain = terrain
                if family.terrain != terrain:
                    continue
            if _is_open(armoury, game, desk, family):
                _pair_family(desk, family, number, item)


@compiled
def _is_open(armoury: Armoury, game: Game, desk: Desk, family: Family) -> bool:
    arms = desk.arms
    for need in range(family.n_needs):
        if not arms.items[family.needs[need]]:
            return False
    for place in range(MAX_FROM_OFFERS):
        if family.offers[place] != NONE and not _is_offered(game, family.offers[place]):
            return False
    if family.gains != NONE and not arms.items[family.gains] & arms.offer:
        return False
    return family.banner == NONE or arms.banners >> armoury.entries[family.banner].banner & 1 != 0


@compiled
def _is_offered(game: Game, code: int) -> bool:
    if code >= Code.UNIT:
        return place_of(game.unit_offer, code - Code.UNIT) != NONE
    return place_of(game.spell_offer, code) != NONE or place_of(game.action_offer, code) != NONE


@compiled
def _choices(desk: Desk, family: Family, need: int, item: int) -> Mask:
    """The first copies of the items that can fill a need. A unit's need is the unit itself."""
    if need >= family.n_needs:
        return 1 << MAX_ITEMS
    code = family.needs[need]
    if Code.UNIT <= code < Code.SKILL:
        return 1 << item
    items = desk.arms.items[code]
    return items if code >= Code.SUIT else items & -items


@compiled
def _copies(desk: Desk, choices: Mask) -> Mask:
    return 0 if choices >> MAX_ITEMS else desk.kit.copies[lowest_bit(choices)]


@compiled
def _pair_family(desk: Desk, family: Family, number: int, item: int) -> None:
    arms, kit = desk.arms, desk.kit
    if family.earns != NONE and not arms.items[family.earns]:
        first = arms.n_items
        for _ in range(min(count_bits(arms.items[arms.codes[item]]), MAX_ITEMS - first)):
            arms.offer |= add_item(arms, family.earns)
        for earned in range(first, arms.n_items):
            kit.copies[earned] = arms.items[family.earns]
    first_unit = item if item < arms.n_units else 0
    end_unit = arms.n_units if family.for_each_unit else first_unit + 1
    firsts = _choices(desk, family, 0, item)
    while firsts:
        seconds = _choices(desk, family, 1, item)
        while seconds:
            thirds = _choices(desk, family, 2, item)
            while thirds:
                a, b, c = _copies(desk, firsts), _copies(desk, seconds), _copies(desk, thirds)
                if count_bits(a) > (a == b) + (a == c) and (b != c or count_bits(b) != 1):
                    for unit in range(first_unit, end_unit):
                        _add_pairing(desk, number, unit, a, b, c)
                thirds &= thirds - 1
            seconds &= seconds - 1
        firsts &= firsts - 1


@compiled
def _add_pairing(
    desk: Desk, family: int, unit: int, first: Mask, second: Mask, third: Mask
) -> None:
    arms = desk.arms
    if arms.n_pairings < MAX_PAIRINGS:
        pairing = arms.pairings[arms.n_pairings]
        pairing.family, pairing.unit = family, unit
        pairing.needs[0], pairing.needs[1], pairing.needs[2] = first, second, third
        arms.n_pairings += 1
