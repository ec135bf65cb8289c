"""A quick, greedy estimate of the most that some cards, units and skills can attack or block."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.records import Int16, Mask
from sim.core.references import clear_record, lowest_bit
from sim.mage_knight.combat.kernel.mana import faces_showing, plain_faces
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.tasks import efficient_blocks
from sim.mage_knight.combat.kernel.terms import (
    MAX_ITEMS,
    N_BASICS,
    N_FACES,
    TAKE_DIE,
    Face,
    Phase,
    Points,
    Trait,
)
from sim.mage_knight.duels.kernel.terms import N_ELEMENTS

ATTACK = N_ELEMENTS
"""A purpose is the element of an attack to block, or this plus the element of one to make.

An attack that counts as physical takes all points. One of fire or of ice takes only points that
keep a physical block inefficient.
"""
N_ATTACKS = 3
N_PURPOSES = ATTACK + N_ATTACKS
_COUNT_BITS = 8
_COUNT = (1 << _COUNT_BITS) - 1


class Worth:
    """An item's best for one purpose, in half points."""

    free: Int16
    paid: Int16
    colours: Int16
    """The mana that `paid` takes."""


class Profile:
    worths: Annotated[list[Worth], N_PURPOSES]
    makes: Int16
    """The colours of which it can make one mana for nothing."""


class Profiles:
    elemental: Mask
    """The items that can attack with fire, ice or coldfire."""
    items: Annotated[list[Profile], MAX_ITEMS]


class Might:
    """The most points that one hero has for each purpose."""

    points: Annotated[list[float], N_PURPOSES]


@compiled
def _halves(option: Option, purpose: int) -> int:
    """Less a point for each other card that it uses up."""
    points = option.amount + option.extra + min(option.bonus, option.counted_limit)
    if purpose >= ATTACK:
        is_timely = option.points == Points.ATTACK and option.phases >> Phase.ATTACK & 1
        fits = purpose == ATTACK or option.element & purpose - ATTACK
        return 2 * (points - option.discards) if is_timely and fits else 0
    if option.points != Points.BLOCK:
        return 0
    weight = 1 + (efficient_blocks(purpose) >> option.element & 1)
    return weight * points - option.discards * (2 if purpose == 0 else 1)


@compiled
def draw_up_profiles(kit: Kit, profiles: Profiles) -> None:
    clear_record(profiles)
    for item in range(MAX_ITEMS):
        for purpose in range(ATTACK + 1 if kit.cards >> item & 1 else 0):
            profiles.items[item].worths[purpose].free = 2 if purpose % ATTACK == 0 else 1
    for index in range(kit.n_options):
        option = kit.options[index]
        is_simple = option.n_needs == 1 and not option.needs_banner + option.wound_discards
        if not is_simple or (option.n_costs and option.costs[option.n_costs - 1] >= TAKE_DIE):
            continue
        items = option.needs[0]
        profiles.elemental |= items if option.points == Points.ATTACK and option.element else 0
        while items:
            _learn(kit, option, profiles.items[lowest_bit(items)])
            items &= items - 1


@compiled
def _learn(kit: Kit, option: Option, profile: Profile) -> None:
    if option.colours >> Face.BLACK & 1 and not kit.night:
        return
    if option.traits & Trait.MAKES_MANA and not option.n_costs:
        profile.makes |= option.helps
    for purpose in range(N_PURPOSES):
        worth, halves = profile.worths[purpose], _halves(option, purpose)
        if not option.n_costs:
            worth.free = max(worth.free, halves)
        elif halves > worth.paid:
            worth.paid, worth.colours = halves, option.colours


@compiled
def measure(
    kit: Kit, profiles: Profiles, state: State, items: Mask, meets_elements: bool, might: Might
) -> None:
    """Blocks of elements are worked out only where they may be needed."""
    for purpose in range(N_PURPOSES):
        is_needed = items & profiles.elemental != 0 if purpose > ATTACK else meets_elements
        might.points[purpose] = 0.0
        if is_needed or purpose % ATTACK == 0:
            might.points[purpose] = _most_points(kit, profiles, state, items, purpose)


@compiled
def best_surplus(striker: Might, striking: float, blocker: Might, blocking: float) -> float:
    """Of attack over block, where each hero has a share of its might left."""
    best = striking * striker.points[ATTACK] - blocking * blocker.points[0]
    for element in range(1, N_ATTACKS):
        attack = striking * striker.points[ATTACK + element]
        if attack:
            best = max(best, attack - blocking * blocker.points[element])
    return best


@compiled
def _most_points(kit: Kit, profiles: Profiles, state: State, items: Mask, purpose: int) -> float:
    """All that is free, and then the best gains that the mana at hand pays for."""
    halves = wanting = makers = 0
    while items:
        item = lowest_bit(items)
        items &= items - 1
        worth = profiles.items[item].worths[purpose]
        halves += worth.free
        wanting |= (worth.paid > worth.free) << item
        makers |= (profiles.items[item].makes != 0) << item
    stock = 0
    for face in range(N_FACES if wanting else 0):
        count = state.tokens[face] + (state.crystals[face] if face < N_BASICS else 0)
        stock |= (_COUNT if state.unlimited >> face & 1 else count) << face * _COUNT_BITS
    dice = state.die_uses + state.wild_die_uses
    while wanting:
        item = _greatest_gain(profiles, wanting, purpose)
        wanting ^= 1 << item
        worth = profiles.items[item].worths[purpose]
        gain, colours = worth.paid - worth.free, worth.colours
        left, dice_left, makers_left = stock, dice, makers & ~(1 << item)
        while colours and gain > 0:
            colour = lowest_bit(colours)
            colours &= colours - 1
            faces = plain_faces(kit.night != 0, state.rules, colour)
            face = colour if left >> colour * _COUNT_BITS & _COUNT else Face.GOLD.value
            if faces >> face & 1 and left >> face * _COUNT_BITS & _COUNT:
                left -= 1 << face * _COUNT_BITS
            elif dice_left and faces & faces_showing(state):
                dice_left -= 1
            else:
                maker = _maker_of(profiles, makers_left, colour)
                if maker < MAX_ITEMS:
                    makers_left ^= 1 << maker
                    gain -= profiles.items[maker].worths[purpose].free
                else:
                    gain = 0
        if gain > 0:
            halves += gain
            wanting &= ~(makers ^ makers_left)
            stock, dice, makers = left, dice_left, makers_left
    return halves / 2


@compiled
def _greatest_gain(profiles: Profiles, items: Mask, purpose: int) -> int:
    best = most = 0
    while items:
        item = lowest_bit(items)
        items &= items - 1
        worth = profiles.items[item].worths[purpose]
        if worth.paid - worth.free > most:
            best, most = item, worth.paid - worth.free
    return best


@compiled
def _maker_of(profiles: Profiles, makers: Mask, colour: int) -> int:
    while makers and not profiles.items[lowest_bit(makers)].makes >> colour & 1:
        makers &= makers - 1
    return lowest_bit(makers)
