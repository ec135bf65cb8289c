"""The cheapest ways across the map within one turn."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.records import Int8, Int16
from sim.core.references import count_bits
from sim.mage_knight.scenarios.kernel.bots.bearings import QUEUE
from sim.mage_knight.scenarios.kernel.deeds.leaps import mark_leaps
from sim.mage_knight.scenarios.kernel.deeds.uses import leap_cost
from sim.mage_knight.scenarios.kernel.moving import may_enter, provoked_by, starts_assault
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import (
    CLOSED,
    EXPLORING_COST,
    MAX_HEXES,
    MAX_TERRAINS,
    N_SIDES,
    NONE,
)

EXPLORED, FORCED = 1, 2
"""A stop is a hex times `N_LAYERS`, plus these: a tile was laid on the way; a fight must follow."""
N_LAYERS = 4
N_STOPS = N_LAYERS * MAX_HEXES
_PROVOKING_COST = 3
"""The move that an assault would rather pay than bring a rampager along."""


class Stop:
    before: Int16
    cost: Int8
    provoked: Int8
    is_queued: Int8


class Routes:
    costs: Annotated[list[Int8], MAX_TERRAINS]
    far_reach: int
    leap: int
    """The use with which every route starts, or 0."""
    n_reached: int
    reached: Annotated[list[Int16], N_STOPS]
    stops: Annotated[list[Stop], N_STOPS]
    tail: int
    queue: Annotated[list[Int16], QUEUE]


@compiled
def _reach(routes: Routes, index: int, before: int, cost: int, provoked: int) -> None:
    stop = routes.stops[index]
    if stop.cost == CLOSED:
        routes.reached[routes.n_reached] = index
        routes.n_reached += 1
    elif cost - stop.cost >= _PROVOKING_COST * (count_bits(stop.provoked) - count_bits(provoked)):
        return
    stop.before, stop.cost, stop.provoked = before, cost, provoked
    if not stop.is_queued and not index & FORCED:
        stop.is_queued = 1
        routes.queue[routes.tail] = index
        routes.tail = routes.tail + 1 & QUEUE - 1


@compiled
def _reach_by_leap(table: Table, game: Game, seat: int, routes: Routes, most: int) -> None:
    use, start = table.deeds.uses[routes.leap], N_LAYERS * game.heroes[seat].hex
    mark_leaps(table, game, seat, use)
    for where in range(game.n_hexes):
        cost = leap_cost(use, game.ranks[where])
        if game.ranks[where] and cost <= most:
            _reach(routes, N_LAYERS * where + FORCED * use.leap.assaults, start, cost, 0)


@compiled
def find_routes(table: Table, game: Game, seat: int, routes: Routes, most: int) -> None:
    """Every stop within so much move, at `routes.costs`."""
    hero = game.heroes[seat]
    for index in range(N_LAYERS * game.n_hexes):
        routes.stops[index].cost, routes.stops[index].is_queued = CLOSED, 0
    head = routes.tail = routes.n_reached = 0
    _reach(routes, N_LAYERS * hero.hex, NONE, 0, 0)
    if routes.leap:
        head = routes.tail
        _reach_by_leap(table, game, seat, routes, most)
    while head != routes.tail:
        index = routes.queue[head]
        head = head + 1 & QUEUE - 1
        stop, where = routes.stops[index], index // N_LAYERS
        stop.is_queued = 0
        if (
            game.hexes[where].frontier
            and not index & EXPLORED
            and stop.cost + EXPLORING_COST <= most
        ):
            _reach(routes, index | EXPLORED, index, stop.cost + EXPLORING_COST, 0)
        for way in range(N_SIDES * (3 if routes.far_reach else 1)):
            beside = game.hexes[where].neighbours[way % N_SIDES]
            if way >= N_SIDES and beside != NONE:
                beside = game.hexes[beside].neighbours[(way + way // N_SIDES - 1) % N_SIDES]
            if beside == NONE:
                continue
            cost = stop.cost + routes.costs[game.hexes[beside].terrain]
            if cost > most:
                continue
            provoked = 0 if routes.far_reach else provoked_by(game, where, beside)
            if may_enter(table, game, seat, beside, provoked):
                is_forced = provoked != 0 or starts_assault(table, game, seat, beside)
                layer = index & EXPLORED | FORCED * is_forced
                _reach(routes, N_LAYERS * beside + layer, index, cost, provoked)
