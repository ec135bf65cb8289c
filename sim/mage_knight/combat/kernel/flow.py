"""The course of a fight (MK-C28): `step` applies a move, and runs on to the next decision."""

from sim.core.compiling import compiled
from sim.core.references import copy_record, lowest_bit
from sim.mage_knight.combat.kernel.chance import befall, chance_due
from sim.mage_knight.combat.kernel.damage import (
    hit_hero,
    items_at_risk,
    land,
    possible_shields,
    shield,
    start_damage,
)
from sim.mage_knight.combat.kernel.effects import begin, has_bonus, resolve
from sim.mage_knight.combat.kernel.foes import dismiss_summoned, enemies_left, enter, strike_of
from sim.mage_knight.combat.kernel.log import note
from sim.mage_knight.combat.kernel.mana import gain_crystals, pay, take_die
from sim.mage_knight.combat.kernel.records import Fight, Kit, Move, State
from sim.mage_knight.combat.kernel.tasks import close_task, fill, is_met, open_task
from sim.mage_knight.combat.kernel.terms import (
    N_FACES,
    Act,
    Event,
    Job,
    Phase,
    Rule,
    Stage,
    Window,
)


@compiled
def set_up(kit: Kit, state: State, fight: Fight) -> None:
    copy_record(state, kit.start)
    if kit.resumes:
        return
    state.ready |= fight.hand
    state.draw_pile = fight.draw_pile
    state.hand_wounds = fight.hand_wounds
    state.n_enemies = state.n_foes = fight.n_enemies
    for face in range(N_FACES):
        state.dice[face] = fight.dice[face]
    for foe in range(fight.n_enemies):
        state.foes[foe] = fight.enemies[foe]
        enter(kit, state, foe)
    state.windows = Window.FRESH
    if not kit.reserve:
        _next_phase(kit, state)


@compiled
def step(kit: Kit, state: State, move: Move) -> None:
    _apply(kit, state, move)
    while state.stage != Stage.ILLEGAL and _advance(kit, state):
        pass


@compiled
def _apply(kit: Kit, state: State, move: Move) -> None:
    act = move.act
    if act == Act.PLAY:
        begin(kit, state, move.what, move.target)
    elif act == Act.PAY or act == Act.TAKE_DIE:
        _pay_cost(kit, state, move)
    elif act == Act.OPEN:
        _open(kit, state, move.what, move.target)
    elif act == Act.FILL or act == Act.CLOSE:
        if act == Act.FILL:
            fill(kit, state)
        close_task(kit, state)
    elif act == Act.SUFFER:
        _suffer(kit, state)
    elif act == Act.DEFER:
        state.windows = state.cursor = 0
        state.deferred |= move.target
    elif act == Act.SHIELD:
        shield(kit, state, move.what)
    elif act == Act.HERO:
        hit_hero(kit, state)
    elif act == Act.READY or act == Act.NEXT_PHASE:
        state.windows = state.cursor = 0
        if act == Act.NEXT_PHASE:
            _next_phase(kit, state)
    elif act == Act.LAND:
        state.rules |= Rule.SALVAGED
    elif act == Act.SETTLE:
        note(kit, Event.SETTLED, move.target, 0)
        state.ready ^= move.target
        state.owed = 0
    elif act == Act.CRYSTAL:
        note(kit, Event.CRYSTAL, move.what, 0)
        gain_crystals(state, move.what, 1)
        state.gold_rolls -= 1
    elif act == Act.LUCK:
        befall(kit, state, move.what, move.target)


@compiled
def _suffer(kit: Kit, state: State) -> None:
    strike = lowest_bit(state.strikes)
    state.deferred &= state.strikes & ~(1 << strike)
    start_damage(kit, state, strike, strike_of(kit, state, strike).amount)


@compiled
def _pay_cost(kit: Kit, state: State, move: Move) -> None:
    pending = state.pending[state.n_pending - 1]
    option = kit.options[pending.option]
    if move.act == Act.PAY:
        note(kit, Event.PAID, option.costs[pending.paid], move.what)
        pay(kit, state, move.what)
    else:
        take_die(kit, state, option, move.what)
    pending.paid += 1
    pending.fed = 0


@compiled
def _open(kit: Kit, state: State, job: int, target: int) -> None:
    state.windows = 0
    open_task(kit, state, job, target)
    state.task.subtle = has_bonus(state) or state.ready & kit.spending_items != 0
    if job == Job.ATTACK and not order_matters(kit, state):
        state.spared |= (target & -target) - 1 & state.alive


@compiled
def order_matters(kit: Kit, state: State) -> bool:
    """Where it does not, enemies are attacked and strikes answered from the first to the last."""
    orderers = kit.block_orderers if state.phase == Phase.BLOCK else kit.attack_orderers
    return has_bonus(state) or state.ready & orderers != 0


@compiled
def _advance(kit: Kit, state: State) -> bool:
    """Take one step that needs no choice, or name the decision that is due and return False."""
    job = state.task.job
    if state.n_pending:
        pending = state.pending[state.n_pending - 1]
        if pending.paid < kit.options[pending.option].n_costs:
            return _wait(state, Stage.PAY)
        resolve(kit, state)
    elif job == Job.DAMAGE:
        if possible_shields(kit, state):
            return _wait(state, Stage.ASSIGN)
        hit_hero(kit, state)
    elif job:
        if not is_met(state) or (job == Job.BLOCK and state.ready & kit.rider_items):
            return _wait(state, Stage.BUILD)
        close_task(kit, state)
    elif state.rules & Rule.LANDING:
        if not state.rules & Rule.SALVAGED and items_at_risk(kit, state) & kit.salvage_items:
            note(kit, Event.SALVAGING, 0, 0)
            return _wait(state, Stage.SALVAGE)
        land(kit, state)
        if state.phase == Phase.BLOCK:
            _next_phase(kit, state)
    else:
        return _advance_between_tasks(kit, state)
    return True


@compiled
def _advance_between_tasks(kit: Kit, state: State) -> bool:
    if state.arriving or chance_due(state):
        if state.owed:
            return _wait(state, Stage.SETTLE)
        barred = 0 if state.phase == Phase.MOVE else kit.barred_units
        state.ready |= state.arriving & ~barred
        state.shields |= state.arriving & kit.units & ~kit.barred_units
        state.arriving = 0
        return _wait(state, Stage.CHANCE) if chance_due(state) else True
    if state.gold_rolls:
        return _wait(state, Stage.PICK_CRYSTAL)
    if not state.ready & kit.effect_items:
        state.windows = 0
    if state.phase == Phase.AFTER:
        more = state.windows and state.ready & kit.aftermath_items
        return _wait(state, Stage.CHOOSE if more else Stage.END)
    if not enemies_left(state):
        state.phase = Phase.AFTER
        note(kit, Event.PHASE, Phase.AFTER, 0)
    elif state.phase == Phase.MOVE and state.rules & Rule.RESERVE_PAID:
        state.windows = Window.FRESH
        _next_phase(kit, state)
    elif state.phase == Phase.BLOCK and not state.strikes:
        state.rules |= Rule.LANDING
        state.cursor = state.deferred = 0
    elif state.phase == Phase.BLOCK and not (state.strikes & ~state.deferred or state.shields):
        _suffer(kit, state)
    elif state.phase == Phase.RANGED and not (state.windows or state.ready & kit.ranged_items):
        _next_phase(kit, state)
    else:
        forget(kit, state)
        return _wait(state, Stage.CHOOSE)
    return True


@compiled
def _wait(state: State, stage: int) -> bool:
    state.stage = stage
    return False


@compiled
def _next_phase(kit: Kit, state: State) -> None:
    state.phase += 1
    state.cursor = state.spared = 0
    note(kit, Event.PHASE, state.phase, 0)
    if state.phase == Phase.RANGED:
        state.ready &= ~kit.barred_units
    elif state.phase == Phase.BLOCK:
        state.windows |= Window.BLOCK_OPENING
    elif state.phase == Phase.ATTACK:
        state.windows |= Window.ATTACK_OPENING | (Window.REVISIT if revisits(kit, state) else 0)
        state.rules &= ~(Rule.DAMAGE_ASSIGNED | Rule.ATTACK_MADE)
        state.shields = state.ready & kit.units
        dismiss_summoned(state)


@compiled
def revisits(kit: Kit, state: State) -> bool:
    """Whether an effect on an enemy may be better kept for the attack phase."""
    foes = enemies_left(state)
    while foes:
        token = kit.tokens[state.foes[lowest_bit(foes)]]
        if token.summons or token.elusive_armor > token.armor:
            return True
        foes &= foes - 1
    return False


@compiled
def forget(kit: Kit, state: State) -> None:
    """Clear what can no longer matter, so that the search sees equal positions as one."""
    if kit.logging:
        return
    items = state.ready | state.draw_pile | state.offer
    if not (state.die_uses or state.wild_die_uses or items & kit.dice_items):
        for face in range(N_FACES):
            state.dice[face] = 0
    if not items & kit.wound_items:
        state.hand_wounds = state.unit_wounds = state.due_unit_wounds = 0
        if state.phase == Phase.ATTACK:
            state.wounds_taken = state.shields = 0
