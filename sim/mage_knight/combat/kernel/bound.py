"""A result that no play from here can beat.

Each way to choose the enemies defeated, those of them that fall before they strike, and the strikes
blocked is tried against the survey's totals. The best that fits is the bound.
"""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import clear_record, copy_record, count_bits, lowest_bit
from sim.mage_knight.combat.kernel.damage import knocks_out, unit_armor
from sim.mage_knight.combat.kernel.foes import (
    enemies_left,
    resisted_elements,
    strike_of,
    strikes_of,
)
from sim.mage_knight.combat.kernel.ranking import count_to_reach, rank, sum_of_top
from sim.mage_knight.combat.kernel.rates import foe_cost, strike_rate
from sim.mage_knight.combat.kernel.records import Aim, Kit, State, Value
from sim.mage_knight.combat.kernel.terms import (
    MAX_ITEMS,
    N_BASICS,
    Ability,
    Defence,
    Goal,
    Measure,
    Phase,
    Rule,
)
from sim.mage_knight.combat.kernel.values import price, tally_value
from sim.mage_knight.combat.kernel.workspace import MAX_WEIGHED, Survey, Use, Volley, Workspace

OUT_OF_REACH = 1 << 24


@compiled
def set_bound(kit: Kit, aim: Aim, work: Workspace, state: State, bound: Value) -> None:
    survey, prospects, hope = work.survey, work.survey.prospects, work.hope
    _rank_shields(kit, state, survey)
    _weigh(kit, work, state)
    best = -1e300
    everyone = (1 << work.n_weighed) - 1
    for fallen in range(everyone, -1, -1):
        group = work.groups[fallen]
        if group.cost > survey.totals.uses[Use.ATTACK]:
            continue
        wins = fallen == everyone and work.can_win
        score = aim.weights[Measure.WIN] * wins + aim.weights[Measure.ENEMY_FAME] * group.fame
        if score > best:
            found = _least_harm(kit, aim, work, state, fallen, best - score)
            if found > best - score:
                best = score + found
                hope.parts[Measure.WIN] = wins
                hope.parts[Measure.ENEMY_FAME] = group.fame + work.unweighed_fame
                copy_record(work.best_hope, hope)
    tally_value(state, bound)
    for part in range(Measure.CARD_FAME):
        bound.parts[part] += work.best_hope.parts[part]
    bound.parts[Measure.CARD_FAME] += prospects.fame + _standing_fame(kit, state)
    if prospects.rules & Rule.WOUNDS_ARE_TRASHED:
        bound.parts[Measure.WOUNDS] = 0
    if prospects.rules & Rule.CRYSTALS_RETURN:
        bound.parts[Measure.CRYSTALS_SPENT] = 0
    price(aim, bound)


@compiled
def _standing_fame(kit: Kit, state: State) -> int:
    """The most fame that effects already in play can still give."""
    each = state.unit_bonus.fame + state.crystal_rolls
    for colour in range(N_BASICS):
        each += state.spell_fame[colour]
    units = state.ready & kit.units
    while units:
        each += kit.banners[state.banners[lowest_bit(units)]].fame
        units &= units - 1
    return each * MAX_ITEMS + state.fame_per_enemy * count_bits(enemies_left(state))


@compiled
def _rank_shields(kit: Kit, state: State, survey: Survey) -> None:
    """A unit absorbs its armor by taking a wound, and a resistant one as much before that."""
    prospects = survey.prospects
    survey.shields.count = survey.absorbed = 0
    if not state.strikes or state.rules & Rule.UNITS_TAKE_NO_DAMAGE:
        return
    units = state.shields | (state.offer & prospects.gainable | state.arriving) & kit.units
    elements = 0
    strikes = state.strikes if units else 0
    while strikes:
        elements |= 1 << strike_of(kit, state, lowest_bit(strikes)).element
        strikes &= strikes - 1
    while units:
        unit = lowest_bit(units)
        units &= units - 1
        absorbed = unit_armor(kit, state, unit) + prospects.unit_armor
        rank(survey.shields, absorbed)
        resistances = kit.unit_bodies[unit].resistances | prospects.unit_resistances
        resistances |= kit.banners[state.banners[unit]].resistances
        if resisted_elements(resistances) & elements or prospects.rules & Rule.UNITS_RESIST_ALL:
            survey.absorbed += absorbed


@compiled
def hoped_fortification(state: State, survey: Survey, foe: int) -> int:
    walls = 0 if survey.prospects.rules & Rule.IGNORE_SITE_FORTIFICATION else Defence.WALLED
    return count_bits(state.defences[foe] & ~survey.prospects.strips & (Defence.FORTIFIED | walls))


@compiled
def _weigh(kit: Kit, work: Workspace, state: State) -> None:
    """Fill in the totals of every subset of the first enemies and strikes."""
    survey = work.survey
    foes = enemies_left(state)
    if state.phase >= Phase.ATTACK:
        foes &= ~state.spared
    work.can_win = foes == enemies_left(state)
    work.n_weighed = work.n_strikes = work.unweighed_fame = 0
    for foe in range(state.n_foes):
        fame = kit.tokens[state.foes[foe]].fame
        if foes >> foe & 1 and work.n_weighed == MAX_WEIGHED:
            work.unweighed_fame += fame
            continue
        first_strike = work.n_strikes
        strikes = state.strikes & strikes_of(foe)
        while strikes and work.n_strikes < MAX_WEIGHED:
            _weigh_strike(kit, work, state, lowest_bit(strikes))
            strikes &= strikes - 1
        if not foes >> foe & 1:
            continue
        cost = foe_cost(kit, state, survey, foe)
        level = hoped_fortification(state, survey, foe)
        early = state.phase <= Phase.RANGED and level < 2 and not state.spared >> foe & 1
        known = 1 << work.n_weighed
        work.n_weighed += 1
        for others in range(known):
            before, group = work.groups[others], work.groups[known + others]
            group.cost = before.cost + cost
            group.fortified_cost = before.fortified_cost + (cost * level if early else OUT_OF_REACH)
            group.fame = before.fame + fame
            group.strikes = before.strikes | (1 << work.n_strikes) - (1 << first_strike)


@compiled
def _weigh_strike(kit: Kit, work: Workspace, state: State, index: int) -> None:
    strike, survey = strike_of(kit, state, index), work.survey
    damage = strike.amount * (2 if strike.abilities & Ability.BRUTAL else 1)
    shielded = survey.shields.count and not strike.abilities & Ability.ASSASSINATION
    certain = not (shielded or survey.hindrance)
    wounds = (damage + kit.hero_armor - 1) // kit.hero_armor if certain else 0
    known = 1 << work.n_strikes
    work.n_strikes += 1
    for others in range(known):
        before, volley = work.volleys[others], work.volleys[known + others]
        volley.cost = before.cost + strike.amount * strike_rate(strike)
        volley.damage = before.damage + (0 if certain else damage)
        volley.wounds = before.wounds + wounds
        volley.poisoned = before.poisoned + (wounds if strike.abilities & Ability.POISON else 0)
        volley.paralyzes = before.paralyzes or (certain and strike.abilities & Ability.PARALYZE)


@compiled
def _least_harm(
    kit: Kit, aim: Aim, work: Workspace, state: State, fallen: Mask, best: float
) -> float:
    """The best score of harms and costs with which these enemies fall, if it is above `best`."""
    totals = work.survey.totals
    cost = work.groups[fallen].cost
    for_blocks = min(totals.uses[Use.BLOCK], totals.uses[Use.EITHER] - cost) if state.strikes else 0
    early = fallen if state.phase <= Phase.RANGED else 0
    while True:
        group = work.groups[early]
        reachable = group.cost <= totals.uses[Use.RANGED]
        if not early or (reachable and group.fortified_cost <= totals.uses[Use.SIEGE]):
            strikes = (1 << work.n_strikes) - 1 & ~group.strikes
            needs_hand = state.phase < Phase.ATTACK and cost - group.cost > totals.uses[Use.KEPT]
            blocked = strikes
            while True:
                work.effort += 1
                spent = work.volleys[blocked].cost
                if spent <= for_blocks:
                    volley = work.volleys[strikes ^ blocked]
                    best = _score(kit, aim, work, state, volley, cost + spent, needs_hand, best)
                if not blocked:
                    break
                blocked = blocked - 1 & strikes
        if not early:
            return best
        early = early - 1 & fallen


@compiled
def _score(
    kit: Kit,
    aim: Aim,
    work: Workspace,
    state: State,
    volley: Volley,
    cost: int,
    needs_hand: bool,
    best: float,
) -> float:
    """Keep in `work.hope` the least that suffering this volley and paying this cost can come to."""
    survey, weights = work.survey, aim.weights
    wounds, wounded = volley.wounds, 0
    damage = volley.damage - survey.hindrance - survey.absorbed
    if damage > 0:
        unshielded = max(0, damage - sum_of_top(survey.shields, MAX_ITEMS))
        more = (unshielded + kit.hero_armor - 1) // kit.hero_armor
        wounds += more
        wounded = count_to_reach(survey.shields, 0, damage - more * kit.hero_armor)
    paralyzed = volley.paralyzes or state.rules & Rule.PARALYZED
    if needs_hand and (paralyzed or knocks_out(kit, state, state.due_wounds + wounds)):
        return best
    wounds += volley.poisoned
    if survey.prospects.rules & Rule.WOUNDS_ARE_TRASHED:
        wounds = wounded = 0
    if aim.goal == Goal.PRICES:
        wounded = 0
    score = -weights[Measure.WOUNDS] * wounds - weights[Measure.UNITS_WOUNDED] * wounded
    if score <= best:
        return best
    crystals = units = cards = 0
    if aim.goal <= Goal.SAFE:
        all_cards = sum_of_top(survey.cards, MAX_ITEMS)
        cost -= survey.loose + sum_of_top(survey.gains, survey.free_mana)
        lacking = cost - all_cards - sum_of_top(survey.units, MAX_ITEMS)
        crystals = count_to_reach(survey.gains, survey.free_mana, lacking)
        cost -= sum_of_top(survey.gains, survey.free_mana + crystals)
        cost += sum_of_top(survey.gains, survey.free_mana)
        units = count_to_reach(survey.units, 0, cost - all_cards)
        cards = count_to_reach(survey.cards, 0, cost - sum_of_top(survey.units, units))
        score -= weights[Measure.CRYSTALS_SPENT] * crystals + weights[Measure.UNITS_SPENT] * units
        score -= weights[Measure.CARDS_PLAYED] * cards
        if score <= best:
            return best
    hope = work.hope
    clear_record(hope)
    hope.parts[Measure.WOUNDS] = -wounds
    hope.parts[Measure.UNITS_WOUNDED] = -wounded
    hope.parts[Measure.CRYSTALS_SPENT] = -crystals
    hope.parts[Measure.UNITS_SPENT] = -units
    hope.parts[Measure.CARDS_PLAYED] = -cards
    return score
