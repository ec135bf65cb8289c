"""The arithmetic of an attack and its block (MK-G95 to MK-G97)."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.mage_knight.combat.kernel.tasks import INFLUENCE_RULES, efficient_blocks, move_per_attack
from sim.mage_knight.combat.kernel.terms import Element, Rule
from sim.mage_knight.duels.kernel.records import Duel, Pool
from sim.mage_knight.duels.kernel.terms import N_ELEMENTS


@compiled
def _physical_attack(duel: Duel) -> int:
    rate = move_per_attack(duel.fighters[duel.striker].state)
    return duel.exchange.attack.points[0] + (duel.exchange.attack_move // rate if rate else 0)


@compiled
def attack_value(duel: Duel) -> int:
    rules, points = duel.fighters[duel.striker].state.rules, duel.exchange.attack.points
    doubles = rules & Rule.DOUBLE_PHYSICAL_ATTACKS and not rules & Rule.ATTACKS_ARE_COLDFIRE
    physical = _physical_attack(duel) * (2 if doubles and duel.is_melee else 1)
    return physical + points[Element.FIRE] + points[Element.ICE] + points[Element.COLDFIRE]


@compiled
def attack_elements(duel: Duel) -> Mask:
    elements = 1 if _physical_attack(duel) else 0
    for element in range(1, N_ELEMENTS):
        elements |= (duel.exchange.attack.points[element] > 0) << element
    if elements and duel.fighters[duel.striker].state.rules & Rule.ATTACKS_ARE_COLDFIRE:
        return 1 << Element.COLDFIRE
    return elements


@compiled
def efficient_against(elements: Mask) -> Mask:
    """MK-G97."""
    efficient = 0
    for element in range(N_ELEMENTS):
        if elements >> element & 1:
            efficient |= efficient_blocks(element)
    return efficient


@compiled
def _halves(pool: Pool, efficient: Mask) -> int:
    halves = 0
    for element in range(N_ELEMENTS):
        halves += pool.points[element] << (efficient >> element & 1)
    return halves


@compiled
def block_in_quarters(duel: Duel) -> int:
    """The block before any rounding, so that a search can tell every point."""
    plain, swift = _plain_halves(duel), _swift_halves(duel)
    return 2 * swift + (2 * plain if duel.is_melee else plain)


@compiled
def _swift_halves(duel: Duel) -> int:
    return _halves(duel.exchange.swift_block, efficient_against(attack_elements(duel)))


@compiled
def _plain_halves(duel: Duel) -> int:
    efficient = efficient_against(attack_elements(duel))
    rules = duel.fighters[1 - duel.striker].state.rules
    # The three rules for influence stand in the order of the elements.
    influence_elements = (rules & INFLUENCE_RULES) // Rule.INFLUENCE_AS_BLOCK
    influence = duel.exchange.influence * (2 if influence_elements & efficient else 1)
    return influence + _halves(duel.exchange.block, efficient)


@compiled
def block_value(duel: Duel) -> int:
    """What the block takes off the attack."""
    plain, swift = _plain_halves(duel), _swift_halves(duel)
    return (plain + swift) // 2 if duel.is_melee else swift // 2 + plain // 2 // 2
