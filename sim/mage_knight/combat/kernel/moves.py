"""The moves worth trying between tasks. Where nothing else works, the last one listed does."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.damage import items_at_risk, most_absorbed, possible_shields
from sim.mage_knight.combat.kernel.effects import can_play, has_items
from sim.mage_knight.combat.kernel.field import hoped_fortification
from sim.mage_knight.combat.kernel.flow import order_matters
from sim.mage_knight.combat.kernel.foes import enemies_left, strike_of
from sim.mage_knight.combat.kernel.offers import offer, offer_effects, offer_option
from sim.mage_knight.combat.kernel.outcomes import list_outcomes
from sim.mage_knight.combat.kernel.payments import list_payments
from sim.mage_knight.combat.kernel.rates import foe_cost, strike_rate
from sim.mage_knight.combat.kernel.records import Kit
from sim.mage_knight.combat.kernel.task_moves import list_task_moves, may_hinder
from sim.mage_knight.combat.kernel.terms import N_BASICS, Act, Job, Phase, Stage, Window
from sim.mage_knight.combat.kernel.workspace import Frame, Use, Workspace

_MOST_GROUPED_IN_PROBES = 3
"""With more enemies left than this, a probe attacks them only singly and in pairs."""


@compiled
def list_moves(kit: Kit, work: Workspace, frame: Frame) -> None:
    stage = frame.state.stage
    work.effort += (frame.end_live - frame.first_live) // 2
    if stage == Stage.BUILD:
        list_task_moves(kit, work, frame)
    elif stage == Stage.PAY:
        list_payments(kit, work, frame)
    elif stage == Stage.CHOOSE:
        _list_choices(kit, work, frame)
    elif stage == Stage.ASSIGN:
        _list_shields(kit, work, frame)
    elif stage == Stage.CHANCE:
        list_outcomes(kit, work, frame)
    elif stage == Stage.SALVAGE:
        _list_salvage(kit, work, frame)
    elif stage == Stage.SETTLE:
        _list_settlements(kit, work, frame)
    else:
        for colour in range(N_BASICS):
            offer(work, frame, Act.CRYSTAL, colour, 0)


@compiled
def _list_choices(kit: Kit, work: Workspace, frame: Frame) -> None:
    """This reads the survey that was just taken of the frame."""
    state = frame.state
    if state.phase == Phase.BLOCK and not state.strikes & ~state.deferred:
        offer(work, frame, Act.SUFFER, 0, 0)
        return
    if state.windows:
        offer_effects(kit, work, frame, state.windows)
        if frame.end_move > frame.first_move:
            offer(work, frame, Act.READY, 0, 0)
            return
        state.cursor = 0
    if state.ready & kit.effect_items:
        offer_effects(kit, work, frame, Window.BETWEEN)
    if state.phase == Phase.MOVE:
        offer(work, frame, Act.OPEN, Job.MOVE, kit.reserve)
    elif state.phase == Phase.BLOCK:
        _list_blocks(kit, work, frame)
    elif state.phase == Phase.AFTER:
        offer(work, frame, Act.READY, 0, 0)
    else:
        _list_attacks(kit, work, frame)
        offer(work, frame, Act.NEXT_PHASE, 0, 0)


@compiled
def _list_blocks(kit: Kit, work: Workspace, frame: Frame) -> None:
    state, survey = frame.state, work.survey
    strikes = state.strikes & ~state.deferred
    if not order_matters(kit, state):
        strikes &= -strikes
    chosen = strikes
    while strikes:
        strike = strike_of(kit, state, lowest_bit(strikes))
        may_succeed = strike.amount * strike_rate(strike) <= survey.totals.uses[Use.BLOCK]
        if may_succeed or may_hinder(kit, state, lowest_bit(strikes)):
            offer(work, frame, Act.OPEN, Job.BLOCK, lowest_bit(strikes))
        strikes &= strikes - 1
    offer(work, frame, Act.DEFER, 0, chosen)


@compiled
def _list_attacks(kit: Kit, work: Workspace, frame: Frame) -> None:
    foes = enemies_left(frame.state) & ~frame.state.spared
    while foes:
        first = foes & -foes
        foes ^= first
        others = 0
        while True:
            work.effort += 1
            if _may_fall(kit, work, frame, first | others):
                offer(work, frame, Act.OPEN, Job.ATTACK, first | others)
            if work.rough and count_bits(foes) > _MOST_GROUPED_IN_PROBES:
                frame.cut_short = 1
                later = foes & -(others << 1) if others else foes
                others = later & -later
            else:
                others = others - foes & foes
            if not others:
                break


@compiled
def _may_fall(kit: Kit, work: Workspace, frame: Frame, group: Mask) -> bool:
    state, survey = frame.state, work.survey
    cost = level = 0
    while group:
        cost += foe_cost(kit, state, survey, lowest_bit(group))
        level = max(level, hoped_fortification(state, survey, lowest_bit(group)))
        group &= group - 1
    if state.phase == Phase.ATTACK:
        return cost <= survey.totals.uses[Use.ATTACK]
    return level < 2 and cost <= survey.totals.uses[Use.RANGED + level]


@compiled
def _list_shields(kit: Kit, work: Workspace, frame: Frame) -> None:
    """Units that cannot stop the damage are all wounded, so their order is of no account."""
    state = frame.state
    units = possible_shields(kit, state)
    while units:
        unit = lowest_bit(units)
        units &= units - 1
        if unit >= state.cursor or most_absorbed(kit, state, unit) >= state.task.damage:
            offer(work, frame, Act.SHIELD, unit, 0)
    offer(work, frame, Act.HERO, 0, 0)


@compiled
def _list_salvage(kit: Kit, work: Workspace, frame: Frame) -> None:
    state = frame.state
    at_risk = items_at_risk(kit, state)
    kept = state.ready & ~at_risk | state.draw_pile | state.offer
    wanted = 0
    for place in range(frame.first_live, frame.end_live):
        option = kit.options[work.live[place]]
        wanted |= option.colours if has_items(option, kept) else 0
    if wanted and state.ready & kit.subtle_items:
        wanted = -1
    for place in range(frame.first_live, frame.end_live):
        index = work.live[place]
        option = kit.options[index]
        if index < state.cursor or not option.windows & Window.SALVAGE:
            continue
        helps = wanted if option.extra_dice or option.wild_dice else wanted & option.helps
        if helps and option.needs[0] & at_risk and can_play(kit, state, option):
            offer_option(kit, work, frame, index)
    offer(work, frame, Act.LAND, 0, 0)


@compiled
def _list_settlements(kit: Kit, work: Workspace, frame: Frame) -> None:
    """Name the cards that were spent unnamed. Those with no use left go first."""
    state = frame.state
    useful = 0
    for place in range(frame.first_live, frame.end_live):
        option = kit.options[work.live[place]]
        for need in range(option.n_needs):
            useful |= option.needs[need]
    blanks = state.ready & kit.cards & ~useful
    while count_bits(blanks) > state.owed:
        blanks &= blanks - 1
    useful &= state.ready & kit.cards
    chosen = 0
    while True:
        work.effort += 1
        if count_bits(blanks | chosen) == state.owed and _takes_first_copies(kit, useful, chosen):
            offer(work, frame, Act.SETTLE, 0, blanks | chosen)
        chosen = chosen - useful & useful
        if not chosen:
            break


@compiled
def _takes_first_copies(kit: Kit, cards: Mask, chosen: Mask) -> bool:
    rest = chosen
    while rest:
        if kit.copies[lowest_bit(rest)] & cards & ~chosen & (rest & -rest) - 1:
            return False
        rest &= rest - 1
    return True
