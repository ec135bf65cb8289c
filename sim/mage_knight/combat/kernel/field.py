"""The enemies and strikes that a bound weighs, with totals for each subset of them."""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.foes import enemies_left, strike_of, strikes_of
from sim.mage_knight.combat.kernel.rates import foe_cost, strike_rate
from sim.mage_knight.combat.kernel.records import Kit, State
from sim.mage_knight.combat.kernel.terms import Ability, Defence, Phase, Rule
from sim.mage_knight.combat.kernel.workspace import MAX_WEIGHED, Survey, Workspace

OUT_OF_REACH = 1 << 24


@compiled
def hoped_fortification(state: State, survey: Survey, foe: int) -> int:
    walls = 0 if survey.prospects.rules & Rule.IGNORE_SITE_FORTIFICATION else Defence.WALLED
    return count_bits(state.defences[foe] & ~survey.prospects.strips & (Defence.FORTIFIED | walls))


@compiled
def weigh(kit: Kit, work: Workspace, state: State) -> None:
    field, survey = work.field, work.survey
    foes = enemies_left(state)
    if state.phase >= Phase.ATTACK:
        foes &= ~state.spared
    field.can_win = foes == enemies_left(state)
    field.n_foes = field.n_blows = field.unweighed_fame = field.blockable = 0
    for foe in range(state.n_foes):
        fame = kit.tokens[state.foes[foe]].fame
        if foes >> foe & 1 and field.n_foes == MAX_WEIGHED:
            field.unweighed_fame += fame
            continue
        first_blow = field.n_blows
        strikes = state.strikes & strikes_of(foe)
        while strikes and field.n_blows < MAX_WEIGHED:
            _weigh_strike(kit, work, state, lowest_bit(strikes))
            strikes &= strikes - 1
        if not foes >> foe & 1:
            continue
        cost = foe_cost(kit, state, survey, foe)
        level = hoped_fortification(state, survey, foe)
        early = state.phase <= Phase.RANGED and level < 2 and not state.spared >> foe & 1
        known = 1 << field.n_foes
        field.foes[field.n_foes] = foe
        field.n_foes += 1
        for others in range(known):
            before, group = field.groups[others], field.groups[known + others]
            group.foes = before.foes | 1 << foe
            group.cost = before.cost + cost
            group.fortified_cost = before.fortified_cost + (cost * level if early else OUT_OF_REACH)
            group.fame = before.fame + fame
            group.blows = before.blows | (1 << field.n_blows) - (1 << first_blow)
    field.is_whole = field.n_foes == count_bits(foes) and field.n_blows == count_bits(state.strikes)


@compiled
def _weigh_strike(kit: Kit, work: Workspace, state: State, index: int) -> None:
    field, survey, strike = work.field, work.survey, strike_of(kit, state, index)
    lowered = survey.weakening + (survey.movement if strike.abilities & Ability.CUMBERSOME else 0)
    blow = field.blows[field.n_blows]
    blow.strike = index
    blow.damage = max(0, strike.amount - lowered) * (2 if strike.abilities & Ability.BRUTAL else 1)
    blow.element = strike.element
    blow.abilities = strike.abilities
    known = 1 << field.n_blows
    field.n_blows += 1
    field.blockable |= 0 if state.deferred >> index & 1 else known
    cost = strike.amount * strike_rate(strike)
    for others in range(known):
        field.block_costs[known + others] = field.block_costs[others] + cost
