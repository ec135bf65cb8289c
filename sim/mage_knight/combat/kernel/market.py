"""The surplus of a scenario at given prices: what the hero's items earn, less what it takes.

Every enemy's armor, every strike and every colour of mana has a price, and so has each cost that
the scenario limits. Each item takes its best option, whatever the others do. No real play earns
more than that, so a surplus below 0 at any prices refutes the scenario (Lagrangian duality).

A function with a `weight` also adds its quantities, times the weight, to the market's `slopes`.
"""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import clear_record, count_bits, lowest_bit
from sim.mage_knight.combat.kernel.bids import spoils
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.supplies import mana_made, mana_supply, trade
from sim.mage_knight.combat.kernel.terms import TAKE_DIE, Rule, Trait
from sim.mage_knight.combat.kernel.workspace import MAX_WEIGHED, Lane, Market, Workspace

_UNUSED = -1
_RULED_OUT = -1e6


@compiled
def _earnings(kit: Kit, work: Workspace, state: State, place: int, weight: float) -> float:
    market, scenario, bid = work.market, work.scenario, work.market.bids[place]
    option = kit.options[bid.option]
    n_cards = option.n_cards if place else 1
    is_unit = place and option.traits & Trait.UNIT
    lanes = bid.early & scenario.early | bid.blocks & scenario.blocked << MAX_WEIGHED
    if place and option.wound_discards and not (scenario.bleeds or may_hold_wounds(work, state)):
        lanes = 0
    lost = n_cards and scenario.loses_hand and not work.survey.prospects.bonuses.draws + state.draws
    if not (lost or (is_unit and scenario.hurt_units >> option.unit & 1)):
        lanes |= bid.late & scenario.late
    earned, best = 0.0, 0
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        worth = bid.gains[lane] * scenario.prices.lanes[lane]
        best = lane if worth > earned else best
        earned = max(earned, worth)
    if weight and earned:
        market.slopes.lanes[best] += weight * bid.gains[best]
    if not place:
        return earned + trade(work, Lane.CARDS, -1, weight)
    return earned + fixed_earnings(kit, work, state, option, weight)


@compiled
def fixed_earnings(kit: Kit, work: Workspace, state: State, option: Option, weight: float) -> float:
    """What an option earns besides its points."""
    scenario = work.scenario
    if not scenario.bleeds and (
        option.wounds or (option.wound_discards and not scenario.is_wounded)
    ):
        return _RULED_OUT
    earned = trade(work, Lane.CARDS, -option.n_cards, weight)
    for cost in range(option.n_costs):
        if option.costs[cost] < TAKE_DIE:
            earned += trade(work, Lane.MANA + option.costs[cost], -1, weight)
    if option.traits & Trait.UNIT:
        earned += trade(work, Lane.UNITS, -1, weight)
    if option.trashed:
        earned += trade(work, Lane.TRASHED, -option.trashed, weight)
    if option.traits & Trait.MAKES_MANA:
        earned += mana_made(work, option, weight)
    if option.picks or option.on_picked.acts or option.on_all.acts:
        earned += _effect_earnings(kit, work, state, option, weight)
    if option.attack_bonus or option.block_bonus:
        earned += _bonus_earnings(work, option.attack_bonus, option.block_bonus, weight)
    return earned


@compiled
def may_hold_wounds(work: Workspace, state: State) -> bool:
    """Whether wounds can be in hand before any that are still to be taken."""
    draws = work.survey.prospects.bonuses.draws + state.draws
    return state.hand_wounds + state.due_wounds + draws > 0


@compiled
def _bonus_earnings(work: Workspace, attack: int, block: int, weight: float) -> float:
    """A one-time bonus goes to one attack or block, in any element."""
    attack <<= work.survey.prospects.rules & Rule.DOUBLE_PHYSICAL_ATTACKS != 0
    block <<= work.market.doubles_bonus
    prices = work.scenario.prices.lanes
    best = gain = 0
    for lane in range(Lane.MANA):
        points = attack if lane < MAX_WEIGHED else block
        if work.scenario.priced >> lane & 1 and points * prices[lane] > gain * prices[best]:
            best, gain = lane, points
    return trade(work, best, gain, weight)


@compiled
def _effect_earnings(
    kit: Kit, work: Workspace, state: State, option: Option, weight: float
) -> float:
    earned = 0.0
    foes = state.alive if option.on_all.acts else 0
    while foes:
        earned += spoils(kit, work, state, option, option.on_all, lowest_bit(foes), weight)
        foes &= foes - 1
    left = state.alive
    for _ in range(min(max(option.picks, option.on_picked.acts), count_bits(left))):
        most, best, foes = 0.0, lowest_bit(left), left
        while foes:
            worth = spoils(kit, work, state, option, option.on_picked, lowest_bit(foes), 0)
            if worth > most:
                most, best = worth, lowest_bit(foes)
            foes &= foes - 1
        earned += most
        left ^= 1 << best
        if weight:
            spoils(kit, work, state, option, option.on_picked, best, weight)
    return earned


@compiled
def _choose_options(kit: Kit, work: Workspace, state: State) -> None:
    """An option that needs several items earns its first item what it adds to the others."""
    market, items = work.market, work.survey.prospects.items
    sideways = _earnings(kit, work, state, 0, 0)
    rest = items
    while rest:
        item = lowest_bit(rest)
        rest &= rest - 1
        goes_sideways = kit.cards >> item & 1 and sideways > 0
        market.worths[item] = sideways if goes_sideways else 0.0
        market.choices[item] = 0 if goes_sideways else _UNUSED
    for place in range(1, market.n_bids):
        option = kit.options[market.bids[place].option]
        worth = _earnings(kit, work, state, place, 0) - option.discards * max(0.0, sideways)
        for need in range(1, option.n_needs):
            if option.needs[need] != option.needs[0]:
                worth -= market.worths[lowest_bit(items & option.needs[need])]
        copies = items & option.needs[0]
        while copies and worth > market.worths[lowest_bit(copies)]:
            market.worths[lowest_bit(copies)] = worth
            market.choices[lowest_bit(copies)] = place
            copies &= copies - 1


@compiled
def _extreme(market: Market, items: Mask, sign: float) -> int:
    best = lowest_bit(items)
    while items:
        if sign * market.worths[lowest_bit(items)] > sign * market.worths[best]:
            best = lowest_bit(items)
        items &= items - 1
    return best


@compiled
def surplus(kit: Kit, work: Workspace, state: State) -> float:
    market, prospects = work.market, work.survey.prospects
    work.effort += market.n_bids
    clear_record(market.slopes)
    total = mana_supply(kit, work, state)
    _choose_options(kit, work, state)
    items = state.ready | state.arriving | (state.offer & prospects.gainable)
    for _ in range(state.owed):
        items ^= 1 << _extreme(market, items & kit.cards, -1)
    pile = prospects.items & state.draw_pile
    for _ in range(min(prospects.bonuses.draws + state.draws, count_bits(pile))):
        items |= 1 << _extreme(market, pile & ~items, 1)
    market.at_hand = items
    while items:
        total += market.worths[lowest_bit(items)]
        items &= items - 1
    for lane in range(Lane.OUTLAY):
        if work.scenario.priced >> lane & 1:
            total += trade(work, lane, -work.scenario.needs[lane], 1)
    if work.scenario.priced >> Lane.OUTLAY:
        total += trade(work, Lane.OUTLAY, work.scenario.allowance, 1)
    if state.attack_bonus or state.block_bonus:
        total += _bonus_earnings(work, state.attack_bonus, state.block_bonus, 1)
    return total


@compiled
def finish_slopes(kit: Kit, work: Workspace, state: State) -> None:
    """Add the quantities of the options that `surplus` has just chosen."""
    market = work.market
    items = market.at_hand
    work.effort += count_bits(items)
    while items:
        place = market.choices[lowest_bit(items)]
        items &= items - 1
        if place == _UNUSED:
            continue
        _earnings(kit, work, state, place, 1)
        option = kit.options[market.bids[place].option]
        if place and option.discards:
            _earnings(kit, work, state, 0, -option.discards)
        for need in range(1, option.n_needs if place else 0):
            other = market.choices[lowest_bit(work.survey.prospects.items & option.needs[need])]
            if other != _UNUSED and other != place:
                _earnings(kit, work, state, other, -1)
