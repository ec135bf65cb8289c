"""Planning a turn: where to go, how to pay for it, and what to do there."""

from sim.core.compiling import compiled
from sim.core.references import copy_record, count_bits, lowest_bit
from sim.mage_knight.scenarios.kernel.bots.bearings import (
    altar_worth,
    pull_at,
    rest_worth,
    take_bearings,
)
from sim.mage_knight.scenarios.kernel.bots.brain import Brain
from sim.mage_knight.scenarios.kernel.bots.fighting import check
from sim.mage_knight.scenarios.kernel.bots.means import CARDS, list_means, opens_ways
from sim.mage_knight.scenarios.kernel.bots.mind import MAX_LEGS, Mind, Plan
from sim.mage_knight.scenarios.kernel.bots.outlays import (
    MOVE,
    N_STYLES,
    NEVER,
    Style,
    fill_tariff,
    muster,
    open_till,
    pay,
    play,
    without_units,
)
from sim.mage_knight.scenarios.kernel.bots.routes import EXPLORED, FORCED, N_LAYERS, find_routes
from sim.mage_knight.scenarios.kernel.bots.shopping import list_wares, shop
from sim.mage_knight.scenarios.kernel.bots.threats import (
    add_rampager,
    add_site,
    allies_at,
    begin_threat,
    estimate,
    line_up,
)
from sim.mage_knight.scenarios.kernel.bots.worths import clog_price
from sim.mage_knight.scenarios.kernel.decisions import option
from sim.mage_knight.scenarios.kernel.deeds.terms import Op
from sim.mage_knight.scenarios.kernel.deeds.uses import cost_after
from sim.mage_knight.scenarios.kernel.encounters import has_entrance, is_altar
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.fights.weighing import arm
from sim.mage_knight.scenarios.kernel.heroes import hand_size
from sim.mage_knight.scenarios.kernel.hexes import slot_beyond
from sim.mage_knight.scenarios.kernel.interacting import may_interact
from sim.mage_knight.scenarios.kernel.moving import (
    hero_on,
    rampagers_around,
    starts_assault,
    usual_cost,
)
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import CLOSED, N_SIDES, NONE, Act, Stage


@compiled
def _inland_side(table: Table, game: Game, where: int) -> int:
    """Of the slots that a hex faces, the one nearest the map's middle leaves the most ways on."""
    here = game.hexes[where]
    best, least = NONE, CLOSED
    for side in range(N_SIDES):
        if here.frontier >> side & 1:
            a, b = slot_beyond(here, side, 0), slot_beyond(here, side, 1)
            off_middle = abs(a - b if table.atlas.scenario.is_wedge else b)
            if off_middle < least:
                best, least = side, off_middle
    return best


@compiled
def _trace(table: Table, game: Game, mind: Mind, index: int) -> bool:
    """Write the legs of the way to a stop in the draft, if they fit."""
    draft, stops = mind.draft, mind.routes.stops
    draft.n_legs = 0
    while stops[index].before != NONE:
        if draft.n_legs == MAX_LEGS:
            return False
        where, before, leg = index // N_LAYERS, stops[index].before, draft.legs[draft.n_legs]
        leg.option, leg.cost = option(Act.STEP, where, 0, 0), stops[index].cost - stops[before].cost
        if before // N_LAYERS == where:
            leg.option = option(Act.EXPLORE, where, _inland_side(table, game, where), 0)
        elif mind.routes.leap and stops[before].before == NONE:
            leg.option = option(Act.PICK, where, leg.cost, 0)
        draft.n_legs += 1
        index = before
    return True


@compiled
def _consider(mind: Mind, action: int, worth: float) -> None:
    if worth > mind.best.worth:
        mind.draft.action, mind.draft.worth = action, worth
        copy_record(mind.best, mind.draft)


@compiled
def _take_outlay(mind: Mind, style: int, cost: int) -> bool:
    """Put a style's payment in the draft, unless the thrifty one uses the same."""
    draft, tariff = mind.draft, mind.tariffs[style]
    if cost > tariff.most:
        return False
    outlay, thrifty = tariff.outlays[cost], mind.tariffs[Style.THRIFT].outlays[cost]
    copy_record(draft.outlay, outlay)
    copy_record(draft.basket.outlay, outlay)
    draft.basket.n = 0
    return style == Style.THRIFT or outlay.left != thrifty.left or outlay.price != thrifty.price


@compiled
def _meet(table: Table, game: Game, brain: Brain, mind: Mind, plan: Plan) -> None:
    threat, view, sides = mind.threat, mind.own_view, plan.sides
    begin_threat(game, threat, plan.end)
    if plan.site != NONE:
        allies = allies_at(table, game, view.seat, plan.site)
        add_site(table, game, brain, view, threat, plan.site, 1 + count_bits(allies))
    while sides:
        add_rampager(table, game, view, threat, game.hexes[plan.end].neighbours[lowest_bit(sides)])
        sides &= sides - 1
    line_up(table, brain, view, threat)


@compiled
def _shortlist(brain: Brain, mind: Mind) -> None:
    """The draft takes the place of the worst plan listed."""
    place = mind.n_listed
    if place == brain.effort.checked_fights:
        place = 0
        for other in range(mind.n_listed):
            if mind.shortlist[other].worth < mind.shortlist[place].worth:
                place = other
        if mind.shortlist[place].worth >= mind.draft.worth:
            return
    else:
        mind.n_listed += 1
    copy_record(mind.shortlist[place], mind.draft)


@compiled
def _try_fight(
    table: Table,
    game: Game,
    brain: Brain,
    mind: Mind,
    index: int,
    gains: float,
    action: int,
    site: int,
    sides: int,
) -> None:
    draft, view, outcome = mind.draft, mind.own_view, mind.outcome
    draft.site, draft.sides, draft.action = site, sides, action
    _meet(table, game, brain, mind, draft)
    taken = site if site != NONE else game.hexes[draft.end].neighbours[lowest_bit(sides)]
    pull = pull_at(brain, view, mind.bearings, draft.end, taken, index & EXPLORED)
    draft.pull = pull_at(brain, view, mind.bearings, draft.end, NONE, index & EXPLORED) - pull
    items = mind.till.means.held
    if table.atlas.sites[mind.threat.battle.site].units_barred:
        items = without_units(items)
    mind.till.style = Style.THRIFT
    best_style, most = NONE, -NEVER
    for style in range(Style.FIGHT + 1):
        if _take_outlay(mind, style, mind.routes.stops[index].cost):
            stake = muster(table, brain, view, mind.till, draft.outlay, items, mind.might)
            estimate(brain, view, mind.threat, mind.might, stake, brain.fight.doubt, outcome)
            worth = outcome.worth + (1 - outcome.done) * draft.pull - draft.outlay.price
            if worth > most:
                best_style, most = style, worth
    _take_outlay(mind, best_style, mind.routes.stops[index].cost)
    draft.apart, draft.worth = gains + pull - draft.outlay.price, gains + pull + most
    if not brain.effort.checked_fights:
        _consider(mind, action, draft.worth)
    elif draft.worth + brain.fight.hope > mind.best.worth:
        _shortlist(brain, mind)


@compiled
def _try_dealings(
    table: Table, game: Game, brain: Brain, mind: Mind, index: int, gains: float
) -> None:
    """At an altar, or where a hero can interact."""
    draft, view, till, market = mind.draft, mind.own_view, mind.till, mind.bearings.market
    here, basket = game.hexes[draft.end], mind.draft.basket
    gains += pull_at(brain, view, mind.bearings, draft.end, draft.end, index & EXPLORED)
    till.style = Style.THRIFT
    if here.ruin == NONE:
        list_wares(table, game, brain, view, market, draft.end)
    for style in range(N_STYLES if here.ruin != NONE or market.n_wares else 0):
        if not _take_outlay(mind, style, mind.routes.stops[index].cost):
            continue
        if here.ruin != NONE:
            altar = table.atlas.ruins[here.ruin]
            n_paid = 0
            for _ in range(altar.mana):
                n_paid += pay(table, brain, view, till, basket.outlay, altar.colour)
            if n_paid == altar.mana:
                worth = altar_worth(table, game, brain, view, draft.end)
                _consider(mind, Act.WORSHIP, gains + worth - basket.outlay.price)
        elif style != Style.FIGHT:
            worth = shop(table, game, brain, view, till, market, draft.end, basket)
            if basket.n:
                _consider(mind, Act.INTERACT, gains + worth - basket.outlay.price)


@compiled
def _try_stop(table: Table, game: Game, brain: Brain, mind: Mind, index: int) -> None:
    draft, view, stop = mind.draft, mind.own_view, mind.routes.stops[index]
    where, hero = index // N_LAYERS, game.heroes[mind.own_view.seat]
    here = game.hexes[where]
    if hero.turn.stage == Stage.JOINING and (
        where != game.joint.hex or stop.before != N_LAYERS * hero.hex
    ):
        return
    if hero_on(game, view.seat, where) != NONE or usual_cost(table, game, where) >= CLOSED:
        return
    if not _trace(table, game, mind, index):
        return
    draft.end, draft.site, draft.sides = where, NONE, 0
    gains = rest_worth(table, game, brain, view, where) + view.explore * (index & EXPLORED)
    if index & FORCED:
        site = where if starts_assault(table, game, view.seat, where) else NONE
        _try_fight(table, game, brain, mind, index, gains, Act.PASS, site, stop.provoked)
        return
    _take_outlay(mind, Style.THRIFT, stop.cost)
    worth = gains + pull_at(brain, view, mind.bearings, where, NONE, index & EXPLORED)
    worth -= draft.outlay.price
    if not draft.n_legs and not hero.turn.has_moved and hand_size(hero):
        worth -= view.least_card * hero.turn.owes_card
        _consider(mind, Act.PASS, worth)
        relief = clog_price(brain, view, hero.hand_wounds)
        _consider(mind, Act.REST, worth + relief - view.least_card * (1 - hero.turn.owes_card))
    else:
        _consider(mind, Act.PASS, worth)
    if here.ruin_is_hidden:
        return
    if is_altar(table, here) or may_interact(table, game, view.seat, where):
        _try_dealings(table, game, brain, mind, index, gains)
    if has_entrance(table, here):
        _try_fight(table, game, brain, mind, index, gains, Act.ENTER, where, 0)
    around = rampagers_around(game, where)
    sides = -around & around
    while sides:
        _try_fight(
            table, game, brain, mind, index, gains, option(Act.CHALLENGE, sides, 0, 0), NONE, sides
        )
        sides = sides - around & around


@compiled
def _try_routes(table: Table, game: Game, brain: Brain, mind: Mind, opener: int) -> None:
    """`opener` is a way that changes costs or reach, or leaps, and is played first, or NONE."""
    view, till, routes = mind.own_view, mind.till, mind.routes
    turn = game.heroes[view.seat].turn
    open_till(game, view, till, mind.start)
    move, routes.far_reach, routes.leap = turn.move, turn.far_reach, 0
    for terrain in range(table.atlas.n_terrains):
        routes.costs[terrain] = turn.costs[terrain]
    if opener != NONE:
        way = till.means.ways[opener]
        if not play(table, brain, view, till, mind.start, opener):
            return
        use = table.deeds.uses[way.use]
        if use.leap.spaces and turn.stage != Stage.MOVING:
            return
        routes.leap = way.use if use.leap.spaces else 0
        routes.far_reach |= use.ops >> Op.FAR_REACH & 1
        move += 0 if routes.leap else way.points[MOVE]
        for terrain in range(table.atlas.n_terrains):
            routes.costs[terrain] = cost_after(table, use, terrain, turn.costs[terrain])
    mind.draft.has_opener = mind.start.n_plays
    for style in range(N_STYLES):
        till.style = style
        fill_tariff(table, brain, view, till, mind.start, MOVE, move, mind.tariffs[style])
    find_routes(table, game, view.seat, routes, mind.tariffs[Style.THRIFT].most)
    for place in range(min(1, routes.leap), routes.n_reached):
        _try_stop(table, game, brain, mind, routes.reached[place])


@compiled
def _check_fights(table: Table, game: Game, desk: Desk, brain: Brain, mind: Mind) -> None:
    """From the most promising, while one may yet beat the best plan."""
    view, outcome = mind.own_view, mind.outcome
    for count in range(mind.n_listed):
        top = 0
        for place in range(mind.n_listed):
            if mind.shortlist[place].worth > mind.shortlist[top].worth:
                top = place
        plan = mind.shortlist[top]
        if plan.worth + brain.fight.hope <= mind.best.worth:
            return
        if not count:
            arm(table, game, desk, view.seat, game.heroes[view.seat].hand)
        _meet(table, game, brain, mind, plan)
        check(table, game, desk, brain, view, mind.threat, plan.outlay, mind.scales, outcome)
        plan.worth = plan.apart + outcome.worth + (1 - outcome.done) * plan.pull
        if plan.worth > mind.best.worth:
            copy_record(mind.best, plan)
        plan.worth = -NEVER


@compiled
def plan_turn(table: Table, game: Game, desk: Desk, brain: Brain, mind: Mind) -> None:
    """Leave the best plan for the rest of the turn in `mind.best`. The view must be up to date."""
    view, means = mind.own_view, mind.till.means
    list_means(table, game, brain, view, means)
    take_bearings(table, game, brain, view, mind.bearings)
    view.least_card = NEVER if means.held & CARDS else 0.0
    for place in range(count_bits(means.held & CARDS)):
        view.least_card = min(view.least_card, means.items[place].price)
    mind.best.worth, mind.n_listed = -NEVER, 0
    for opener in range(NONE, means.n_ways):
        if opener == NONE or opens_ways(table.deeds.uses[means.ways[opener].use]):
            _try_routes(table, game, brain, mind, opener)
    _check_fights(table, game, desk, brain, mind)
