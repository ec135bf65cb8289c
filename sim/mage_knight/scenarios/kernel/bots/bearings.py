"""What a place is worth for the turns to come: the pull of the best sites around it."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.records import Int8, Int16
from sim.core.references import copy_record
from sim.mage_knight.scenarios.kernel.bots.brain import FAR, Brain, Might
from sim.mage_knight.scenarios.kernel.bots.shopping import Market, list_wares
from sim.mage_knight.scenarios.kernel.bots.threats import (
    Outcome,
    Threat,
    add_rampager,
    add_site,
    begin_threat,
    estimate,
    line_up,
)
from sim.mage_knight.scenarios.kernel.bots.view import View, add_might, ramp
from sim.mage_knight.scenarios.kernel.bots.worths import (
    crystal_worth,
    reward_worth,
)
from sim.mage_knight.scenarios.kernel.conquests import hand_bonus
from sim.mage_knight.scenarios.kernel.encounters import has_entrance, is_altar
from sim.mage_knight.scenarios.kernel.heroes import free_command_tokens
from sim.mage_knight.scenarios.kernel.hexes import distance
from sim.mage_knight.scenarios.kernel.interacting import may_interact, standing
from sim.mage_knight.scenarios.kernel.moving import starts_assault
from sim.mage_knight.scenarios.kernel.scoring import SHIELD_POINTS
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import (
    CLOSED,
    EXPLORING_COST,
    MAX_HEXES,
    N_SIDES,
    NONE,
    Role,
)

FRONTIER = MAX_HEXES
"""In place of a hex: the nearest place to explore from."""
QUEUE = 1024
"""A power of two, above the number of places that can wait in a search."""


class Distances:
    stamp: int
    """Of the map that they were measured on."""
    to_go: Annotated[list[Int8], MAX_HEXES]


class Target:
    hex: int
    worth: float
    is_fight: int


class Bearings:
    stamp: int
    n_targets: int
    targets: Annotated[list[Target], MAX_HEXES + 1]
    best: int
    """The target that pulled the most at the last `pull_at`, or NONE."""
    costs: Annotated[list[Int8], MAX_HEXES]
    detours: Annotated[list[Int8], MAX_HEXES]
    is_queued: Annotated[list[Int8], MAX_HEXES]
    queue: Annotated[list[Int16], QUEUE]
    distances: Annotated[list[Distances], MAX_HEXES + 1]
    might: Might
    outcome: Outcome
    threat: Threat
    market: Market


@compiled
def _survey(table: Table, game: Game, brain: Brain, view: View, bearings: Bearings) -> None:
    """The costs are those of the next turn, which may fall in the next round."""
    night = game.night ^ (view.turns < 1)
    stamp = mix(game.n_hexes, game.tile_deck.n)
    for index in range(game.n_hexes):
        here = game.hexes[index]
        cost = table.atlas.terrains[here.terrain].costs[night]
        is_held = here.role == Role.RAMPAGER or starts_assault(table, game, view.seat, index)
        if here.role == Role.CITY and table.atlas.scenario.cities_closed:
            cost = CLOSED
        bearings.costs[index] = cost
        bearings.detours[index] = int(brain.pull.detour + 0.5) * is_held
        stamp = mix(stamp, cost << 8 | bearings.detours[index])
    bearings.stamp = stamp | 1


@compiled
def _measure(game: Game, bearings: Bearings, target: int) -> None:
    """A rampager is reached from any side, and a site by entering it."""
    distances, queue = bearings.distances[target], bearings.queue
    to_go = distances.to_go
    distances.stamp = bearings.stamp
    head = tail = 0
    for index in range(game.n_hexes):
        is_start = game.hexes[index].frontier != 0 if target == FRONTIER else index == target
        to_go[index] = EXPLORING_COST * (target == FRONTIER) if is_start else FAR
        bearings.is_queued[index] = is_start
        queue[tail] = index
        tail += is_start
    while head != tail:
        index = queue[head]
        head = head + 1 & QUEUE - 1
        bearings.is_queued[index] = 0
        cost = bearings.costs[index]
        if index != target:
            cost += bearings.detours[index] + to_go[index]
        elif game.hexes[index].role == Role.RAMPAGER:
            cost = 0
        # The bots' hottest loop, so it has no branches. No hex is nearer by way of itself.
        for side in range(N_SIDES if cost < CLOSED else 0):
            beside = game.hexes[index].neighbours[side]
            beside = index if beside == NONE else beside
            is_due = int(cost < to_go[beside]) & ~bearings.is_queued[beside]
            to_go[beside] = min(cost, to_go[beside])
            bearings.is_queued[beside] |= is_due
            queue[tail] = beside
            tail = tail + is_due & QUEUE - 1


@compiled
def _aim_at(game: Game, bearings: Bearings, where: int, worth: float, is_fight: bool) -> None:
    if worth > 0.05:
        target = bearings.targets[bearings.n_targets]
        target.hex, target.worth, target.is_fight = where, worth, is_fight
        bearings.n_targets += 1
        if bearings.distances[where].stamp != bearings.stamp:
            _measure(game, bearings, where)


@compiled
def _fight_worth(
    table: Table, game: Game, brain: Brain, view: View, bearings: Bearings, where: int
) -> float:
    """With a usual hand."""
    threat, might = bearings.threat, bearings.might
    begin_threat(game, threat, where)
    if game.hexes[where].role == Role.RAMPAGER:
        add_rampager(table, game, view, threat, where)
    else:
        add_site(table, game, brain, view, threat, where, game.n_seats)
    line_up(table, brain, view, threat)
    copy_record(might, view.usual)
    if not table.atlas.sites[threat.battle.site].units_barred:
        add_might(might, view.army, 1.0)
    stake = brain.pull.stake * view.hand_limit
    estimate(brain, view, threat, might, stake, brain.fight.far_doubt, bearings.outcome)
    if game.hexes[where].role == Role.CITY:
        return max(bearings.outcome.worth, brain.pull.city * view.city)
    return bearings.outcome.worth


@compiled
def _shop_worth(
    table: Table, game: Game, brain: Brain, view: View, market: Market, where: int
) -> float:
    list_wares(table, game, brain, view, market, where)
    influence = view.usual.influence * brain.pull.influence + standing(
        table, game, view.seat, where
    )
    best = healing = 0.0
    if view.turns < 2 and free_command_tokens(table, game.heroes[view.seat]) > 0:
        best = brain.pull.vacancy * brain.price.unit_growth * view.future * brain.unit_quality
    for index in range(market.n_wares):
        ware = market.wares[index]
        worth = ware.worth * ramp(influence - ware.price, brain.fight.far_doubt)
        worth -= brain.pull.stake * ware.price / 3
        if ware.price < 4:
            healing += max(0.0, worth) * (healing < 2 * worth)
        best = max(best, worth)
    return brain.pull.shop * max(best, healing)


@compiled
def altar_worth(table: Table, game: Game, brain: Brain, view: View, where: int) -> float:
    reward = table.atlas.ruins[game.hexes[where].ruin].reward
    return SHIELD_POINTS + reward_worth(table, game, brain, view, reward)


@compiled
def ground_worth(table: Table, game: Game, brain: Brain, view: View, where: int) -> float:
    """Of what a mine or a glade gives to a turn that ends there."""
    hero, here = game.heroes[view.seat], game.hexes[where]
    if here.role == Role.MINE:
        return crystal_worth(brain, view, hero.crystals[table.atlas.sites[here.site].colour])
    if here.role == Role.GLADE:
        healing = view.wound * (hero.hand_wounds + hero.discard_wounds > 0)
        return healing + view.clog * (hero.hand_wounds > 0) + brain.price.glade * view.horizon
    return 0.0


@compiled
def take_bearings(table: Table, game: Game, brain: Brain, view: View, bearings: Bearings) -> None:
    _survey(table, game, brain, view, bearings)
    bearings.n_targets = 0
    has_frontier, own_hex = False, game.heroes[view.seat].hex
    for where in range(game.n_hexes):
        here = game.hexes[where]
        has_frontier |= here.frontier != 0
        worth = fight = 0.0
        if not here.role or (bearings.costs[where] >= CLOSED and here.role != Role.RAMPAGER):
            continue
        if here.ruin_is_hidden:
            worth = brain.pull.ruin * view.fame
        elif is_altar(table, here):
            altar = table.atlas.ruins[here.ruin]
            lacking = altar.mana - game.heroes[view.seat].crystals[altar.colour]
            worth = altar_worth(table, game, brain, view, where) - (altar.mana - 1) * view.crystal
            worth *= ramp(1.7 - lacking, 1.0)
        elif here.role == Role.MINE or here.role == Role.GLADE:
            worth = brain.pull.mine * ground_worth(table, game, brain, view, where)
        else:
            if may_interact(table, game, view.seat, where):
                worth = _shop_worth(table, game, brain, view, bearings.market, where)
            is_held = here.role == Role.RAMPAGER or starts_assault(table, game, view.seat, where)
            if is_held or has_entrance(table, here):
                fight = _fight_worth(table, game, brain, view, bearings, where)
        for other in range(game.n_seats if here.role != Role.CITY else 0):
            lead = distance(game, own_hex, where) - distance(game, game.heroes[other].hex, where)
            fight *= 1 - min(1.0, brain.pull.crowd) * (lead > 0)
        _aim_at(game, bearings, where, max(worth, fight), fight > worth)
    _aim_at(game, bearings, FRONTIER, view.explore * has_frontier, False)


@compiled
def pull_at(
    brain: Brain, view: View, bearings: Bearings, where: int, taken: int, has_explored: int
) -> float:
    """Without the site on the hex `taken`. A new tile is thought to have a frontier of its own."""
    first = second = third = 0.0
    bearings.best = NONE
    for index in range(bearings.n_targets):
        target = bearings.targets[index]
        to_go = bearings.distances[target.hex].to_go[where]
        if has_explored and target.hex == FRONTIER:
            to_go = view.next_tile
        pull = target.worth * brain.nearness[to_go]
        if pull > third and target.hex != taken:
            if pull > first:
                bearings.best = index
            third = min(pull, second)
            second = max(second, min(pull, first))
            first = max(first, pull)
    weights = brain.pull
    return view.horizon * (weights.first * first + weights.second * second + weights.third * third)


@compiled
def rest_worth(table: Table, game: Game, brain: Brain, view: View, where: int) -> float:
    """Of ending the turn on a hex, apart from its pull."""
    bonus = hand_bonus(table, game, view.seat, where) if view.has_stronghold else 0
    return (
        ground_worth(table, game, brain, view, where)
        + bonus * brain.price.hand_bonus * view.horizon
    )
