"""Every way to pay all the costs of an option."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import copy_record, lowest_bit
from sim.mage_knight.combat.kernel.mana import (
    ORIGIN_SHIFT,
    POLARIZED,
    faces_held,
    plain_faces,
    polarized_faces,
    wild_faces,
)
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.terms import (
    MAX_COSTS,
    N_FACES,
    TAKE_ANY_DIE,
    TAKE_DIE,
    Origin,
    Rule,
    Trait,
)
from sim.mage_knight.duels.kernel.terms import PAYMENT_BITS
from sim.mage_knight.duels.kernel.uses import pay_cost

MAX_PAYMENTS = 32
_TURNED = (Origin.CRYSTAL + 1) * N_FACES
"""A means is `origin * N_FACES + face`, and this much more if a skill turns it."""


class Purse:
    """The ways found, and room to find them."""

    n_ways: int
    ways: Annotated[list[int], MAX_PAYMENTS]
    untried: Annotated[list[Mask], MAX_COSTS]
    states: Annotated[list[State], MAX_COSTS + 1]


@compiled
def _means(kit: Kit, state: State, option: Option, cost: int) -> Mask:
    if cost >= TAKE_DIE:
        return _dice_to_take(state, option, cost)
    night = kit.night != 0
    plain = plain_faces(night, state.rules, cost)
    if (plain & state.unlimited) >> cost & 1:
        return 1 << Origin.UNLIMITED * N_FACES + cost
    turned = polarized_faces(night, option, cost) if state.ready & kit.polarizers else 0
    means = 0
    for origin in range(Origin.CRYSTAL + 1):
        held = faces_held(state, origin)
        faces = held & (plain | wild_faces(state.rules, origin, cost))
        means |= (faces | (held & turned) << _TURNED) << origin * N_FACES
    return means


@compiled
def _dice_to_take(state: State, option: Option, cost: int) -> Mask:
    if state.rules & Rule.NO_DIE and not option.traits & Trait.REROLLS_TAKEN:
        return 0
    faces = 0
    for face in range(N_FACES):
        wanted = cost == TAKE_ANY_DIE or cost == TAKE_DIE + face
        faces |= (wanted and state.dice[face] > 0) << face
    return faces


@compiled
def _as_payment(means: int) -> int:
    place = means % _TURNED
    return place // N_FACES << ORIGIN_SHIFT | place % N_FACES | POLARIZED * (means >= _TURNED)


@compiled
def find_payments(kit: Kit, state: State, option: Option, purse: Purse) -> None:
    purse.n_ways = 0
    if not option.n_costs:
        _keep(state, option, purse, 0)
        return
    purse.untried[0] = _means(kit, state, option, option.costs[0])
    depth = payments = 0
    while depth >= 0 and purse.n_ways < MAX_PAYMENTS:
        if not purse.untried[depth]:
            depth -= 1
            continue
        means, cost = lowest_bit(purse.untried[depth]), option.costs[depth]
        purse.untried[depth] ^= 1 << means
        shift = depth * PAYMENT_BITS
        payments = payments & (1 << shift) - 1 | _as_payment(means) << shift
        after = purse.states[depth + 1]
        copy_record(after, purse.states[depth] if depth else state)
        pay_cost(kit, after, option, cost, _as_payment(means))
        if depth + 1 == option.n_costs:
            _keep(after, option, purse, payments)
            continue
        depth += 1
        purse.untried[depth] = _means(kit, after, option, option.costs[depth])
        if option.costs[depth] == cost:  # The order of equal costs means nothing.
            purse.untried[depth] &= -(1 << means)


@compiled
def _keep(after: State, option: Option, purse: Purse, payments: int) -> None:
    if not option.held & ~faces_held(after, Origin.CRYSTAL):
        purse.ways[purse.n_ways] = payments
        purse.n_ways += 1
