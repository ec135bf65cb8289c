"""Looking for prices that refute a scenario, starting from those that last did best against it."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import clear_record, copy_record, count_bits
from sim.mage_knight.combat.kernel.bids import list_bids
from sim.mage_knight.combat.kernel.market import finish_slopes, surplus
from sim.mage_knight.combat.kernel.memos import FIRST_KEY, mix
from sim.mage_knight.combat.kernel.rates import armor_rate
from sim.mage_knight.combat.kernel.records import Aim, Kit
from sim.mage_knight.combat.kernel.terms import MAX_STRIKES, N_FACES, Face, Goal, Measure
from sim.mage_knight.combat.kernel.values import DEAD, TOLERANCE, is_real, set_level
from sim.mage_knight.combat.kernel.workspace import (
    MAX_ACCOUNTS,
    MAX_PRICE_LISTS,
    MAX_WEIGHED,
    N_LANES,
    Frame,
    Lane,
    PriceList,
    Workspace,
)

_CERTAINLY_NEGATIVE = -1e-6
_N_COSTS = Measure.CARDS_PLAYED - Measure.CARDS_TRASHED + 1
_NO_LIMIT = 100
_FEW_ITEMS = 4
"""Each item beyond these earns a scenario one more step, since it deepens the search saved."""
_STEPS_FOR_NEW_PRICES = 10
_BEST_PROGRESS = 3.0
"""The surplus that a step can be hoped to remove."""
_OVERSHOOT = 0.5
_LONGEST_STRIDE = 0.3
_STEEPEST = 4.0
_MANA_SCALE = 6.0
"""Mana and costs come in ones where points come in fives, so their prices must move faster."""


@compiled
def refute(kit: Kit, aim: Aim, work: Workspace, frame: Frame) -> bool:
    """Whether `work.hope` can be lowered to `alpha` or below. If not, its scenario is kept open."""
    hope, alpha, market, scenario = work.hope, frame.alpha, work.market, work.scenario
    if not market.n_bids:
        list_bids(kit, work, frame)
    if aim.goal == Goal.PRICES and is_real(aim, alpha):
        return _is_too_dear(kit, work, frame)
    if _is_refuted(kit, work, frame, 0):
        set_level(aim, hope, DEAD)
        return True
    costs_decide = aim.goal <= Goal.SAFE and alpha.parts[Measure.CARDS_TRASHED] > -_NO_LIMIT
    for part in range(Measure.CARDS_TRASHED):
        costs_decide &= abs(hope.parts[part] - alpha.parts[part]) <= TOLERANCE
    if not costs_decide:
        _keep_open(work)
        return False
    # One cost must be lower than in `alpha`, with those that rank above it no higher. The plays
    # that this closes off may still be nearly as good.
    copy_record(market.best_closed, alpha)
    refuted = True
    fame_decides = hope.parts[Measure.CARD_FAME] > alpha.parts[Measure.CARD_FAME] + TOLERANCE
    for cost in range(_N_COSTS):
        part = Measure.CARDS_TRASHED + cost
        room = work.base.parts[part] - alpha.parts[part]
        if room < -TOLERANCE:
            break
        whole = int(room + TOLERANCE)
        is_whole = room - whole <= TOLERANCE
        limit = whole - (is_whole and not (cost == _N_COSTS - 1 and fame_decides))
        scenario.needs[Lane.TRASHED + cost] = -limit
        if limit >= 0 and not _is_refuted(kit, work, frame, (2 << cost) - 1):
            refuted = False
            _keep_open(work)
        scenario.needs[Lane.TRASHED + cost] = -whole
        if not is_whole:
            break
    if refuted:
        copy_record(hope, alpha)
    return refuted


@compiled
def _is_too_dear(kit: Kit, work: Workspace, frame: Frame) -> bool:
    """Whether the scenario cannot be had for the outlay that would leave it above `alpha`."""
    scenario = work.scenario
    scenario.allowance = (scenario.gross - frame.alpha.parts[Measure.WORTH]) / _outlay_unit(kit.aim)
    if _is_refuted(kit, work, frame, 1 << _N_COSTS):
        copy_record(work.hope, frame.alpha)
        return True
    _keep_open(work)
    return False


@compiled
def _outlay_unit(aim: Aim) -> float:
    prices = aim.prices
    return (
        prices[Measure.CARDS_PLAYED] + prices[Measure.CRYSTALS_SPENT] + prices[Measure.UNITS_SPENT]
    ) / 2


@compiled
def _keep_open(work: Workspace) -> None:
    market = work.market
    if market.n_open < MAX_ACCOUNTS:
        copy_record(market.open_scenarios[market.n_open], work.scenario)
    market.n_open += 1


@compiled
def _is_refuted(kit: Kit, work: Workspace, frame: Frame, limits: Mask) -> bool:
    """The relaxation method: each step goes to where the surplus would be negative if linear."""
    scenario, state = work.scenario, frame.state
    tasks = scenario.early | scenario.late | scenario.blocked << MAX_WEIGHED
    scenario.priced = tasks | limits << Lane.TRASHED
    known = _known_prices(work, frame)
    copy_record(scenario.prices, known.prices)
    least = 1e9
    steps = max(1, count_bits(state.ready) - state.owed - _FEW_ITEMS)
    steps += _STEPS_FOR_NEW_PRICES if known.is_new else 0
    known.is_new = 0
    for step in range(steps if tasks else 0):
        found = surplus(kit, work, state)
        if found < least:
            least = found
            copy_record(known.prices, scenario.prices)
        if found < _CERTAINLY_NEGATIVE:
            return True
        if step == steps - 1 or (step and least > _BEST_PROGRESS * (steps - step)):
            break
        finish_slopes(kit, work, state)
        _move_prices(kit, work, found, tasks)
    copy_record(scenario.prices, known.prices)
    return False


@compiled
def _known_prices(work: Workspace, frame: Frame) -> PriceList:
    field, scenario = work.field, work.scenario
    key = mix(FIRST_KEY, field.groups[scenario.late].foes << 32 | field.groups[scenario.early].foes)
    key = mix(key, scenario.hurt_units << 32 | scenario.priced << 1 | scenario.loses_hand)
    key = mix(key, scenario.bleeds << 1 | scenario.is_wounded)
    for place in range(field.n_blows):
        if scenario.blocked >> place & 1:
            strike = field.blows[place].strike
            key = mix(key, frame.state.foes[strike // MAX_STRIKES] << 8 | strike)
    known = work.price_lists[key >> 32 & MAX_PRICE_LISTS - 1]
    if known.key != key ^ work.salt:
        clear_record(known)
        known.key = key ^ work.salt
        known.is_new = 1
        lanes = known.prices.lanes
        for lane in range(field.n_foes):
            if (scenario.early | scenario.late) >> lane & 1:
                lanes[lane] = armor_rate(frame.state, work.survey, field.foes[lane]) / 2
        for place in range(field.n_blows):
            if scenario.blocked >> place & 1:
                lanes[MAX_WEIGHED + place] = 2.0 if field.blows[place].element else 1.0
        for face in range(N_FACES):
            lanes[Lane.MANA + face] = 0.0 if face == Face.GOLD else 1.5
    return known


@compiled
def _move_prices(kit: Kit, work: Workspace, found: float, tasks: Mask) -> None:
    prices, slopes = work.scenario.prices.lanes, work.market.slopes.lanes
    movable = work.scenario.priced | (1 << N_FACES) - 1 << Lane.MANA
    # Prices are only relative, so those of the tasks move at a constant total.
    mean = 0.0
    for lane in range(Lane.MANA):
        mean += slopes[lane] if tasks >> lane & 1 else 0.0
    mean /= count_bits(tasks)
    is_tied = movable >> Lane.OUTLAY & 1
    for cost in range(_N_COSTS if is_tied else 0):
        share = kit.aim.prices[Measure.CARDS_TRASHED + cost] / _outlay_unit(kit.aim)
        slopes[Lane.OUTLAY] += share * slopes[Lane.TRASHED + cost]
    steepness = 1e-9
    for lane in range(N_LANES):
        slope = slopes[lane] - mean
        if lane >= Lane.MANA:
            slope = max(-_STEEPEST, min(_STEEPEST, slopes[lane]))
        if not movable >> lane & 1 or (slope > 0 and prices[lane] <= 0):
            slope = 0.0
        slopes[lane] = slope * (1.0 if lane < Lane.MANA else _MANA_SCALE)
        steepness += slope * slopes[lane]
    stride = min(_LONGEST_STRIDE, (found + _OVERSHOOT) / steepness)
    for lane in range(N_LANES):
        prices[lane] = max(0.0, prices[lane] - stride * slopes[lane])
    for cost in range(_N_COSTS if is_tied else 0):
        share = kit.aim.prices[Measure.CARDS_TRASHED + cost] / _outlay_unit(kit.aim)
        prices[Lane.TRASHED + cost] = share * prices[Lane.OUTLAY]
