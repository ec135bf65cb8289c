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
from sim.mage_knight.scenarios.kernel.bots.notes import MAX_LEGS, Notes, Plan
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
from sim.mage_knight.scenarios.kernel.bots.rivalry import attack_worth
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
from sim.mage_knight.scenarios.kernel.bots.view import add_shield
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
    may_attack,
    rampagers_around,
    starts_assault,
    usual_cost,
)
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import CLOSED, N_SIDES, NONE, Act, Role, Stage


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
def _trace(table: Table, game: Game, notes: Notes, index: int) -> bool:
    """Write the legs of the way to a stop in the draft, if they fit."""
    draft, stops = notes.draft, notes.routes.stops
    draft.n_legs = 0
    while stops[index].before != NONE:
        if draft.n_legs == MAX_LEGS:
            return False
        where, before, leg = index // N_LAYERS, stops[index].before, draft.legs[draft.n_legs]
        leg.option, leg.cost = option(Act.STEP, where, 0, 0), stops[index].cost - stops[before].cost
        if before // N_LAYERS == where:
            leg.option = option(Act.EXPLORE, where, _inland_side(table, game, where), 0)
        elif notes.routes.leap and stops[before].before == NONE:
            leg.option = option(Act.PICK, where, leg.cost, 0)
        draft.n_legs += 1
        index = before
    return True


@compiled
def _submit(notes: Notes, plan: Plan) -> None:
    """A finalist gives way to a better plan with its aim, or else the worst one does."""
    if plan.worth > notes.best.worth:
        copy_record(notes.best, plan)
    effort, finalists = notes.own_view.effort, notes.finalists
    if plan.worth + effort.slack < notes.best.worth or not effort.finalists:
        return
    worst, same = 0, NONE
    for place in range(notes.n_finalists):
        if finalists[place].worth < finalists[worst].worth:
            worst = place
        if finalists[place].aim == plan.aim and finalists[place].action == plan.action:
            same = place
    place = worst if same == NONE else same
    if same == NONE and notes.n_finalists < effort.finalists:
        place = notes.n_finalists
        notes.n_finalists += 1
    elif finalists[place].worth >= plan.worth:
        return
    copy_record(finalists[place], plan)


@compiled
def _consider(notes: Notes, action: int, worth: float) -> None:
    notes.draft.action, notes.draft.worth = action, worth
    _submit(notes, notes.draft)


@compiled
def _take_outlay(notes: Notes, style: int, cost: int) -> bool:
    """Put a style's payment in the draft, unless the thrifty one uses the same."""
    draft, tariff = notes.draft, notes.tariffs[style]
    if cost > tariff.most:
        return False
    outlay, thrifty = tariff.outlays[cost], notes.tariffs[Style.THRIFT].outlays[cost]
    copy_record(draft.outlay, outlay)
    copy_record(draft.basket.outlay, outlay)
    draft.basket.n = 0
    return style == Style.THRIFT or outlay.left != thrifty.left or outlay.price != thrifty.price


@compiled
def _meet(table: Table, game: Game, brain: Brain, notes: Notes, plan: Plan) -> None:
    threat, view, sides = notes.threat, notes.own_view, plan.sides
    begin_threat(game, threat, plan.end)
    if plan.site != NONE:
        allies = allies_at(table, game, view.seat, plan.site)
        add_site(table, game, brain, view, threat, plan.site, 1 + count_bits(allies))
    while sides:
        add_rampager(table, game, view, threat, game.hexes[plan.end].neighbours[lowest_bit(sides)])
        sides &= sides - 1
    line_up(table, brain, view, threat)


@compiled
def _estimate(table: Table, game: Game, brain: Brain, notes: Notes, plan: Plan) -> None:
    view, items = notes.own_view, notes.till.means.held
    hero = game.heroes[view.seat]
    bars_units = table.atlas.sites[notes.threat.battle.site].units_barred
    notes.till.style = Style.THRIFT
    usable = without_units(items) if bars_units else items
    stake = muster(table, brain, view, notes.till, plan.outlay, usable, notes.might)
    for place in range(0 if bars_units else hero.n_units):
        if not hero.units[place].wounds:
            add_shield(table, brain, notes.might, hero.units[place].unit)
    estimate(brain, view, notes.threat, notes.might, stake, brain.fight.doubt, notes.outcome)


@compiled
def _shortlist(notes: Notes) -> None:
    """The draft takes the place of the worst plan listed."""
    place = notes.n_listed
    if place == notes.own_view.effort.checked_fights:
        place = 0
        for other in range(notes.n_listed):
            if notes.shortlist[other].worth < notes.shortlist[place].worth:
                place = other
        if notes.shortlist[place].worth >= notes.draft.worth:
            return
    else:
        notes.n_listed += 1
    copy_record(notes.shortlist[place], notes.draft)


@compiled
def _try_fight(
    table: Table,
    game: Game,
    brain: Brain,
    notes: Notes,
    index: int,
    gains: float,
    action: int,
    site: int,
    sides: int,
) -> None:
    draft, view, outcome = notes.draft, notes.own_view, notes.outcome
    draft.site, draft.sides, draft.action = site, sides, action
    _meet(table, game, brain, notes, draft)
    taken = site if site != NONE else game.hexes[draft.end].neighbours[lowest_bit(sides)]
    pull = pull_at(brain, view, notes.bearings, draft.end, taken, index & EXPLORED)
    draft.pull = pull_at(brain, view, notes.bearings, draft.end, NONE, index & EXPLORED) - pull
    best_style, most = NONE, -NEVER
    for style in range(Style.FIGHT + 1):
        if _take_outlay(notes, style, notes.routes.stops[index].cost):
            _estimate(table, game, brain, notes, draft)
            worth = outcome.worth + (1 - outcome.done) * draft.pull - draft.outlay.price
            if worth > most:
                best_style, most = style, worth
    _take_outlay(notes, best_style, notes.routes.stops[index].cost)
    draft.apart, draft.worth = gains + pull - draft.outlay.price, gains + pull + most
    # MK-G48: these defenders turn up on the way, and the plan is then made anew.
    here = game.hexes[draft.end]
    turns_up = index & FORCED and here.hidden and (here.role == Role.CITY or not game.night)
    if not view.effort.checked_fights or (turns_up and site != NONE):
        _consider(notes, action, draft.worth)
    elif draft.worth + brain.fight.hope + view.effort.slack > notes.best.worth:
        _shortlist(notes)


@compiled
def _try_duel(
    table: Table, game: Game, brain: Brain, notes: Notes, index: int, gains: float, other: int
) -> None:
    draft, view, might = notes.draft, notes.own_view, notes.might
    gains += pull_at(brain, view, notes.bearings, draft.end, NONE, index & EXPLORED)
    action = Act.PASS.value if index & FORCED else option(Act.ATTACK_HERO, other, 0, 0)
    notes.till.style = Style.THRIFT
    for style in range(Style.FIGHT + 1):
        if _take_outlay(notes, style, notes.routes.stops[index].cost):
            stake = muster(
                table, brain, view, notes.till, draft.outlay, notes.till.means.held, might
            )
            worth = attack_worth(table, game, brain, view, other, might, stake, notes.rival_might)
            _consider(notes, action, gains + worth - draft.outlay.price)


@compiled
def _try_dealings(
    table: Table, game: Game, brain: Brain, notes: Notes, index: int, gains: float
) -> None:
    """At an altar, or where a hero can interact."""
    draft, view, till, market = notes.draft, notes.own_view, notes.till, notes.bearings.market
    here, basket = game.hexes[draft.end], notes.draft.basket
    gains += pull_at(brain, view, notes.bearings, draft.end, draft.end, index & EXPLORED)
    till.style = Style.THRIFT
    if here.ruin == NONE:
        list_wares(table, game, brain, view, market, draft.end)
    for style in range(N_STYLES if here.ruin != NONE or market.n_wares else 0):
        if not _take_outlay(notes, style, notes.routes.stops[index].cost):
            continue
        if here.ruin != NONE:
            altar = table.atlas.ruins[here.ruin]
            n_paid = 0
            for _ in range(altar.mana):
                n_paid += pay(table, brain, view, till, basket.outlay, altar.colour)
            if n_paid == altar.mana:
                worth = altar_worth(table, game, brain, view, draft.end)
                _consider(notes, Act.WORSHIP, gains + worth - basket.outlay.price)
        elif style != Style.FIGHT:
            worth = shop(table, game, brain, view, till, market, draft.end, basket)
            if basket.n:
                _consider(notes, Act.INTERACT, gains + worth - basket.outlay.price)


@compiled
def _try_stop(table: Table, game: Game, brain: Brain, notes: Notes, index: int) -> None:
    draft, view, stop = notes.draft, notes.own_view, notes.routes.stops[index]
    where, hero = index // N_LAYERS, game.heroes[notes.own_view.seat]
    here = game.hexes[where]
    if hero.turn.stage == Stage.JOINING and (
        where != game.joint.hex or stop.before != N_LAYERS * hero.hex
    ):
        return
    if usual_cost(table, game, where) >= CLOSED or not _trace(table, game, notes, index):
        return
    draft.end, draft.site, draft.sides, draft.aim = where, NONE, 0, index
    gains = rest_worth(table, game, brain, view, where) + view.explore * (index & EXPLORED)
    other = hero_on(game, view.seat, where)
    if other != NONE:
        if may_attack(table, game, view.seat, other):
            _try_duel(table, game, brain, notes, index, gains, other)
        return
    if index & FORCED:
        site = where if starts_assault(table, game, view.seat, where) else NONE
        _try_fight(table, game, brain, notes, index, gains, Act.PASS, site, stop.provoked)
        return
    _take_outlay(notes, Style.THRIFT, stop.cost)
    worth = gains + pull_at(brain, view, notes.bearings, where, NONE, index & EXPLORED)
    worth -= draft.outlay.price
    if not draft.n_legs and not hero.turn.has_moved and hand_size(hero):
        worth -= view.least_card * hero.turn.owes_card
        _consider(notes, Act.PASS, worth)
        relief = clog_price(brain, view, hero.hand_wounds)
        _consider(notes, Act.REST, worth + relief - view.least_card * (1 - hero.turn.owes_card))
    else:
        _consider(notes, Act.PASS, worth)
    if here.ruin_is_hidden:
        return
    if is_altar(table, here) or may_interact(table, game, view.seat, where):
        _try_dealings(table, game, brain, notes, index, gains)
    if has_entrance(table, here):
        _try_fight(table, game, brain, notes, index, gains, Act.ENTER, where, 0)
    around = rampagers_around(game, where)
    sides = -around & around
    while sides:
        _try_fight(
            table, game, brain, notes, index, gains, option(Act.CHALLENGE, sides, 0, 0), NONE, sides
        )
        sides = sides - around & around


@compiled
def _try_routes(table: Table, game: Game, brain: Brain, notes: Notes, opener: int) -> None:
    """`opener` is a way that changes costs or reach, or leaps, and is played first, or NONE."""
    view, till, routes = notes.own_view, notes.till, notes.routes
    turn = game.heroes[view.seat].turn
    open_till(game, view, till, notes.start)
    move, routes.far_reach, routes.leap = turn.move, turn.far_reach, 0
    for terrain in range(table.atlas.n_terrains):
        routes.costs[terrain] = turn.costs[terrain]
    if opener != NONE:
        way = till.means.ways[opener]
        if not play(table, brain, view, till, notes.start, opener):
            return
        use = table.deeds.uses[way.use]
        if use.leap.spaces and turn.stage != Stage.MOVING:
            return
        routes.leap = way.use if use.leap.spaces else 0
        routes.far_reach |= use.ops >> Op.FAR_REACH & 1
        move += 0 if routes.leap else way.points[MOVE]
        for terrain in range(table.atlas.n_terrains):
            routes.costs[terrain] = cost_after(table, use, terrain, turn.costs[terrain])
    notes.draft.has_opener = notes.start.n_plays
    for style in range(N_STYLES):
        till.style = style
        fill_tariff(table, brain, view, till, notes.start, MOVE, move, notes.tariffs[style])
    find_routes(table, game, view.seat, routes, notes.tariffs[Style.THRIFT].most)
    for place in range(min(1, routes.leap), routes.n_reached):
        _try_stop(table, game, brain, notes, routes.reached[place])


@compiled
def _check_fights(table: Table, game: Game, desk: Desk, brain: Brain, notes: Notes) -> None:
    """From the most promising, while one may yet beat the best plan."""
    view, outcome = notes.own_view, notes.outcome
    for count in range(notes.n_listed):
        top = 0
        for place in range(notes.n_listed):
            if notes.shortlist[place].worth > notes.shortlist[top].worth:
                top = place
        plan = notes.shortlist[top]
        if plan.worth + brain.fight.hope + view.effort.slack <= notes.best.worth:
            return
        if not count:
            arm(table, game, desk, view.seat, game.heroes[view.seat].hand)
        _meet(table, game, brain, notes, plan)
        _estimate(table, game, brain, notes, plan)
        check(table, game, desk, brain, view, notes.threat, plan.outlay, notes.scales, outcome)
        plan.worth = plan.apart + outcome.worth + (1 - outcome.done) * plan.pull
        _submit(notes, plan)
        plan.worth = -NEVER


@compiled
def plan_turn(table: Table, game: Game, desk: Desk, brain: Brain, notes: Notes) -> None:
    """Leave the best plan for the rest of the turn in `notes.best`. The view must be up to date."""
    view, means = notes.own_view, notes.till.means
    list_means(table, game, brain, view, means)
    take_bearings(table, game, brain, view, notes.bearings)
    view.least_card = NEVER if means.held & CARDS else 0.0
    for place in range(count_bits(means.held & CARDS)):
        view.least_card = min(view.least_card, means.items[place].price)
    notes.best.worth, notes.n_listed, notes.n_finalists = -NEVER, 0, 0
    for opener in range(NONE, means.n_ways):
        if opener == NONE or opens_ways(table.deeds.uses[means.ways[opener].use]):
            _try_routes(table, game, brain, notes, opener)
    _check_fights(table, game, desk, brain, notes)
