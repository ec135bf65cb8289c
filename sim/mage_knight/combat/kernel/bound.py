"""A result that no play from here can beat.

A scenario says which enemies fall, which of them before they strike, which strikes are blocked, and
who takes the damage of the rest. The best scenario that is not refuted is the bound. The survey's
totals refute most; in a long search, prices are tried on those that would beat `alpha`.
"""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import copy_record, count_bits, lowest_bit
from sim.mage_knight.combat.kernel.damage import knocks_out
from sim.mage_knight.combat.kernel.field import weigh
from sim.mage_knight.combat.kernel.foes import enemies_left
from sim.mage_knight.combat.kernel.harms import harms_of, list_shields
from sim.mage_knight.combat.kernel.market import may_hold_wounds
from sim.mage_knight.combat.kernel.ranking import count_to_reach, sum_of_top
from sim.mage_knight.combat.kernel.records import Aim, Kit, State, Value
from sim.mage_knight.combat.kernel.refuting import refute
from sim.mage_knight.combat.kernel.terms import MAX_ITEMS, N_BASICS, Goal, Measure, Phase, Rule
from sim.mage_knight.combat.kernel.values import (
    DEAD,
    FLOOR,
    compare,
    is_real,
    price,
    set_level,
    tally_value,
)
from sim.mage_knight.combat.kernel.workspace import (
    MAX_ACCOUNTS,
    Frame,
    Harm,
    Lane,
    Prospects,
    Survey,
    Use,
    Workspace,
)


@compiled
def set_bound(kit: Kit, aim: Aim, work: Workspace, frame: Frame) -> None:
    """Put the bound into `work.bound`."""
    state, field, survey = frame.state, work.field, work.survey
    list_shields(kit, work, state)
    weigh(kit, work, state)
    market = work.market
    market.n_bids = market.n_open = 0
    market.keeps_accounts &= field.is_whole
    set_level(aim, market.best_closed, DEAD)
    base, ideal = work.base, work.ideal
    tally_value(state, base)
    base.parts[Measure.ENEMY_FAME] += field.unweighed_fame
    base.parts[Measure.CARD_FAME] += _fame_ahead(kit, state, survey.prospects)
    if survey.prospects.rules & Rule.WOUNDS_ARE_TRASHED:
        base.parts[Measure.WOUNDS] = 0
    if survey.prospects.rules & Rule.CRYSTALS_RETURN:
        base.parts[Measure.CRYSTALS_SPENT] = 0
    set_level(aim, work.bound, DEAD)
    work.gross = DEAD
    everyone = (1 << field.n_foes) - 1
    for fallen in range(everyone, -1, -1):
        group = field.groups[fallen]
        if group.cost > survey.totals.uses[Use.ATTACK]:
            continue
        copy_record(ideal, base)
        ideal.parts[Measure.WIN] = fallen == everyone and field.can_win
        ideal.parts[Measure.ENEMY_FAME] += group.fame
        price(aim, ideal)
        if _needs_a_look(aim, work, frame, ideal):
            _try_defences(kit, aim, work, frame, fallen)


@compiled
def _needs_a_look(aim: Aim, work: Workspace, frame: Frame, hope: Value) -> bool:
    """A hope that does not beat `alpha` is taken at its word. Accounts need all those that do."""
    if compare(aim, hope, frame.alpha) <= 0:
        _keep_better(aim, work.market.best_closed, hope)
        _keep_better(aim, work.bound, hope)
        return False
    market = work.market
    return (market.keeps_accounts and market.n_open <= MAX_ACCOUNTS) or compare(
        aim, hope, work.bound
    ) > 0


@compiled
def _keep_better(aim: Aim, best: Value, value: Value) -> None:
    if compare(aim, value, best) > 0:
        copy_record(best, value)


@compiled
def _fame_ahead(kit: Kit, state: State, prospects: Prospects) -> int:
    """The most fame that cards can still give."""
    fame = prospects.bonuses.fame + state.crystal_rolls
    per_spell, cast = prospects.bonuses.spell_fame, 0
    for colour in range(N_BASICS):
        per_spell += state.spell_fame[colour]
        cast += state.spells_cast[colour]
    fame += per_spell * count_bits(prospects.spells & prospects.items)
    fame += prospects.bonuses.spell_fame * cast
    units = prospects.items & kit.units
    while units:
        fame += state.unit_bonus.fame + kit.banners[state.banners[lowest_bit(units)]].fame
        units &= units - 1
    return fame + state.fame_per_enemy * count_bits(enemies_left(state))


@compiled
def _try_defences(kit: Kit, aim: Aim, work: Workspace, frame: Frame, fallen: Mask) -> None:
    """Each choice of the enemies that fall early and of the strikes that are blocked."""
    field, totals, scenario = work.field, work.survey.totals, work.scenario
    cost = field.groups[fallen].cost
    for_blocks = totals.uses[Use.EITHER] - cost
    if field.n_blows:
        for_blocks = min(totals.uses[Use.BLOCK], for_blocks)
    early = fallen if frame.state.phase <= Phase.RANGED else 0
    while True:
        group = field.groups[early]
        reachable = group.cost <= totals.uses[Use.RANGED]
        if not early or (reachable and group.fortified_cost <= totals.uses[Use.SIEGE]):
            blows = (1 << field.n_blows) - 1 & ~group.blows
            blocked = blows & field.blockable
            while True:
                work.effort += 1
                if field.block_costs[blocked] <= for_blocks:
                    scenario.early = early
                    scenario.late = fallen ^ early
                    scenario.blocked = blocked
                    scenario.cost = cost + field.block_costs[blocked]
                    harms = harms_of(kit, work, blows ^ blocked)
                    for place in range(harms.count):
                        _try_harm(kit, aim, work, frame, harms.entries[place])
                if not blocked:
                    break
                blocked = blocked - 1 & blows & field.blockable
        if not early:
            return
        early = early - 1 & fallen


@compiled
def _try_harm(kit: Kit, aim: Aim, work: Workspace, frame: Frame, harm: Harm) -> None:
    """Where options give or need wounds, taking one more is a scenario of its own."""
    prospects, scenario, market = work.survey.prospects, work.scenario, work.market
    wounds_count = not prospects.rules & Rule.WOUNDS_ARE_TRASHED
    splits = market.is_open != 0 and prospects.minds_wounds != 0 and wounds_count
    n_before = market.n_open
    scenario.bleeds = scenario.is_wounded = 1
    _try_scenario(kit, aim, work, frame, harm, splits)
    if not (splits and is_real(aim, work.hope)):
        return
    scenario.bleeds = 0
    scenario.is_wounded = harm.wounds > 0 or may_hold_wounds(work, frame.state)
    n_open, keeps_accounts = market.n_open, market.keeps_accounts
    # An open account that limits no cost also covers the plays with fewer wounds.
    is_covered = n_open > n_before and not scenario.priced >> Lane.TRASHED
    market.keeps_accounts &= not is_covered
    _try_scenario(kit, aim, work, frame, harm, 0)
    market.keeps_accounts = keeps_accounts
    market.n_open = n_open if is_covered else market.n_open


@compiled
def _try_scenario(
    kit: Kit, aim: Aim, work: Workspace, frame: Frame, harm: Harm, more_wounds: int
) -> None:
    state, survey, scenario, hope = frame.state, work.survey, work.scenario, work.hope
    work.effort += 1
    paralyzed = harm.paralyzes or state.rules & Rule.PARALYZED
    scenario.loses_hand = paralyzed or knocks_out(kit, state, state.due_wounds + harm.to_hand)
    scenario.loses_hand &= state.phase < Phase.ATTACK
    scenario.hurt_units = harm.units | state.doomed
    if scenario.loses_hand and work.field.groups[scenario.late].cost > survey.totals.uses[Use.KEPT]:
        return
    copy_record(hope, work.ideal)
    if not survey.prospects.rules & Rule.WOUNDS_ARE_TRASHED:
        hope.parts[Measure.WOUNDS] -= harm.wounds + more_wounds
    hope.parts[Measure.UNITS_DESTROYED] -= harm.destroyed
    hope.parts[Measure.UNITS_WOUNDED] -= harm.wounded
    price(aim, hope)
    if not _needs_a_look(aim, work, frame, hope):
        return
    scenario.gross = hope.parts[Measure.WORTH]
    if aim.goal <= Goal.SAFE:
        _charge_costs(survey, hope, scenario.cost)
    elif aim.goal == Goal.PRICES:
        hope.parts[Measure.WORTH] -= _least_outlay(aim, survey, scenario.cost)
    gross_before = work.gross
    if compare(aim, hope, frame.alpha) > 0:
        work.gross = max(work.gross, scenario.gross)
    if not _needs_a_look(aim, work, frame, hope):
        return
    if work.market.is_open and refute(kit, aim, work, frame):
        _keep_better(aim, work.market.best_closed, hope)
        work.gross = gross_before
    _keep_better(aim, work.bound, hope)


@compiled
def _charge_costs(survey: Survey, hope: Value, cost: int) -> None:
    """The fewest crystals that meet the cost; then the fewest units; then the fewest cards."""
    all_cards = sum_of_top(survey.cards, MAX_ITEMS)
    cost -= survey.loose
    lacking = cost - all_cards - sum_of_top(survey.units, MAX_ITEMS)
    lacking -= sum_of_top(survey.gains, survey.free_mana)
    crystals = count_to_reach(survey.gains, survey.free_mana, lacking)
    cost -= sum_of_top(survey.gains, survey.free_mana + crystals)
    units = count_to_reach(survey.units, 0, cost - all_cards)
    cards = count_to_reach(survey.cards, 0, cost - sum_of_top(survey.units, units))
    hope.parts[Measure.CRYSTALS_SPENT] -= crystals
    hope.parts[Measure.UNITS_SPENT] -= units
    hope.parts[Measure.CARDS_PLAYED] -= cards


@compiled
def _least_outlay(aim: Aim, survey: Survey, cost: int) -> float:
    """The price of the cheapest crystals, units and cards that could meet the cost."""
    all_cards, least = sum_of_top(survey.cards, MAX_ITEMS), -FLOOR
    most_crystals = min(survey.own_crystals, max(0, survey.gains.count - survey.free_mana))
    for crystals in range(most_crystals + 1):
        lacking = cost - survey.loose - sum_of_top(survey.gains, survey.free_mana + crystals)
        outlay = crystals * aim.prices[Measure.CRYSTALS_SPENT]
        for units in range(survey.units.count + 1):
            if lacking <= all_cards:
                cards = count_to_reach(survey.cards, 0, lacking)
                least = min(least, outlay + cards * aim.prices[Measure.CARDS_PLAYED])
            lacking -= survey.units.entries[units]
            outlay += aim.prices[Measure.UNITS_SPENT]
    return least if least < -FLOOR else 0.0
