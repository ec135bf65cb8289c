"""What each live option can add to each weighed enemy and strike, in points."""

from sim.core.compiling import compiled
from sim.core.references import clear_record, count_bits
from sim.mage_knight.combat.kernel.field import hoped_fortification
from sim.mage_knight.combat.kernel.foes import armor, resisted_elements, strike_of
from sim.mage_knight.combat.kernel.rates import most_move_bonus, most_points
from sim.mage_knight.combat.kernel.records import FoeEffect, Kit, Option, State
from sim.mage_knight.combat.kernel.supplies import trade
from sim.mage_knight.combat.kernel.tasks import INFLUENCE_RULES, efficient_blocks
from sim.mage_knight.combat.kernel.terms import (
    MAX_STRIKES,
    N_FACES,
    Ability,
    Defence,
    Element,
    Face,
    Phase,
    Points,
    Reach,
    Rule,
    Trait,
)
from sim.mage_knight.combat.kernel.workspace import MAX_WEIGHED, Bid, Frame, Workspace

_WALLS = Defence.FORTIFIED | Defence.WALLED


@compiled
def list_bids(kit: Kit, work: Workspace, frame: Frame) -> None:
    """Bid 0 is a card sideways. Options that need several items come last."""
    state, market, field = frame.state, work.market, work.field
    for lane in range(field.n_foes):
        work.scenario.needs[lane] = armor(kit, state, field.foes[lane], True)
    for place in range(field.n_blows):
        strike = strike_of(kit, state, field.blows[place].strike)
        swift = strike.abilities & Ability.SWIFT != 0
        work.scenario.needs[MAX_WEIGHED + place] = strike.amount << swift
    sideways = market.bids[0]
    clear_record(sideways)
    for points in range(Points.ATTACK, Points.WEAKEN):
        amount = 1 + (most_move_bonus(state, work.survey) if points == Points.MOVE else 0)
        _add_points(work, state, sideways, points, amount, Element.PHYSICAL, Reach.MELEE, False)
    market.n_bids = 1
    market.doubles_bonus = 0
    for several in range(2):
        for place in range(frame.first_live, frame.end_live):
            option = kit.options[work.live[place]]
            if option.n_needs and (option.n_needs > 1) == several:
                bid = market.bids[market.n_bids]
                market.n_bids += 1
                clear_record(bid)
                bid.option = work.live[place]
                _fill_bid(kit, work, state, bid, option)
    work.effort += 2 * market.n_bids
    for face in range(N_FACES if work.survey.prospects.unlimited else 0):
        market.demand[face] = _demand(kit, work, face)


@compiled
def _demand(kit: Kit, work: Workspace, face: int) -> int:
    items = work.survey.prospects.items
    payers = most = 0
    for place in range(1, work.market.n_bids):
        option = kit.options[work.market.bids[place].option]
        due = 0
        for cost in range(option.n_costs):
            due += option.costs[cost] == face or face == Face.GOLD
        payers |= items & option.needs[0] if due else 0
        most = max(most, due)
    return most * count_bits(payers) + count_bits(items & kit.polarizers)


@compiled
def _fill_bid(kit: Kit, work: Workspace, state: State, bid: Bid, option: Option) -> None:
    if option.points:
        amount = most_points(kit, state, work.survey, option) + option.extra
        element = Element.COLDFIRE if option.extra else option.element
        antiswift = option.traits & Trait.ANTISWIFT != 0
        work.market.doubles_bonus |= antiswift and option.traits & Trait.CARD != 0
        _add_points(work, state, bid, option.points, amount, element, option.reach, antiswift)
        if option.extra:
            _add_points(
                work, state, bid, option.points, amount, option.element, option.reach, False
            )
            _add_points(
                work, state, bid, option.points, amount, option.extra_element, option.reach, False
            )
        if not option.phases >> Phase.RANGED & 1:
            bid.early = 0
        if not option.phases >> Phase.ATTACK & 1:
            bid.late = 0


@compiled
def _add_points(
    work: Workspace,
    state: State,
    bid: Bid,
    points: int,
    amount: int,
    element: int,
    reach: int,
    antiswift: bool,
) -> None:
    field, prospects = work.field, work.survey.prospects
    rules = prospects.rules
    agile = points == Points.MOVE and rules & (Rule.MOVE_AS_ATTACK | Rule.MOVE_AS_RANGED)
    if agile and rules & Rule.MOVE_AS_RANGED:
        reach = Reach.RANGED
    if rules & Rule.ATTACKS_ARE_SIEGE:
        reach = Reach.SIEGE
    for lane in range(field.n_foes if points == Points.ATTACK or agile else 0):
        foe = field.foes[lane]
        resisted = resisted_elements(state.defences[foe] & ~prospects.strips)
        if rules & Rule.ATTACKS_ARE_COLDFIRE and not resisted >> Element.COLDFIRE:
            resisted = 0
        gain = amount * (0.5 if resisted >> element & 1 else 1.0)
        if element == Element.PHYSICAL and rules & Rule.DOUBLE_PHYSICAL_ATTACKS:
            gain *= 2
        bid.gains[lane] = max(bid.gains[lane], gain)
        bid.late |= 1 << lane
        bid.early |= (reach > hoped_fortification(state, work.survey, foe)) << lane
    for place in range(field.n_blows if points != Points.ATTACK else 0):
        blow, lane = field.blows[place], MAX_WEIGHED + place
        swift = 2.0 if blow.abilities & Ability.SWIFT else 1.0
        elements = 1 << element
        if points == Points.INFLUENCE:
            elements = (rules & INFLUENCE_RULES) // Rule.INFLUENCE_AS_BLOCK
        if points == Points.WEAKEN or points == Points.MOVE:
            rate = swift if points == Points.WEAKEN or blow.abilities & Ability.CUMBERSOME else 0.0
        else:
            rate = 1.0 if elements & efficient_blocks(blow.element) else 0.5 if elements else 0.0
            rate *= swift if antiswift else 1.0
        if rate:
            bid.gains[lane] = max(bid.gains[lane], min(amount * rate, work.scenario.needs[lane]))
            bid.blocks |= 1 << lane


@compiled
def spoils(
    kit: Kit,
    work: Workspace,
    state: State,
    option: Option,
    effect: FoeEffect,
    foe: int,
    weight: float,
) -> float:
    """What an effect on one foe is worth at the market's prices."""
    field, scenario = work.field, work.scenario
    token = kit.tokens[state.foes[foe]]
    if token.arcane or state.defences[foe] & ~work.survey.prospects.strips & option.cancelled_by:
        return 0.0
    worth = 0.0
    fallen = field.groups[scenario.early | scenario.late].foes
    if fallen >> foe & 1:
        lane = count_bits(field.groups[(1 << field.n_foes) - 1].foes & (1 << foe) - 1)
        cut = max(effect.cut, effect.cut_if_fortified if state.defences[foe] & _WALLS else 0)
        cut += effect.cut_per_resistance * count_bits(token.defences & Defence.RESISTANCES)
        destroys = effect.destroys and scenario.late >> lane & 1
        gain = scenario.needs[lane] if destroys else min(cut, scenario.needs[lane] - 1)
        worth += trade(work, lane, gain, weight)
    ends_strikes = effect.stops or option.traits & Trait.CANCELS
    if ends_strikes or (effect.destroys and option.traits & Trait.ON_BLOCKED):
        for place in range(field.n_blows):
            if scenario.blocked >> place & 1 and field.blows[place].strike // MAX_STRIKES == foe:
                lane = MAX_WEIGHED + place
                worth += trade(work, lane, scenario.needs[lane], weight)
    return worth
