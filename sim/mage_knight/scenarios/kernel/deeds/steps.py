"""The steps that leave no choice."""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.mage_knight.combat.kernel.terms import N_FACES
from sim.mage_knight.scenarios.kernel.decisions import push
from sim.mage_knight.scenarios.kernel.deeds.gains import raised, ready_unit
from sim.mage_knight.scenarios.kernel.deeds.records import Step
from sim.mage_knight.scenarios.kernel.deeds.standing import stand
from sim.mage_knight.scenarios.kernel.deeds.terms import MAX_RETURNS, Job, Op
from sim.mage_knight.scenarios.kernel.deeds.uses import stepped_cost
from sim.mage_knight.scenarios.kernel.heroes import (
    are_rivals,
    gain_fame,
    gain_reputation,
    store_crystal,
    take_wounds,
)
from sim.mage_knight.scenarios.kernel.sighting import reveal_around
from sim.mage_knight.scenarios.kernel.source import note_source, roll_into_source
from sim.mage_knight.scenarios.kernel.state import Game, Turn
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, Cause, Task


@compiled
def take_step(table: Table, game: Game, seat: int, use: int, index: int) -> None:
    """One that asks gets a frame of its own."""
    hero, turn, step = game.heroes[seat], game.heroes[seat].turn, table.deeds.steps[index]
    op, effects = step.op, turn.effects
    if op == Op.ROLL_CRYSTALS:
        push(game, Task.RANDOM_CRYSTALS, seat, step.amount, 1)
    elif op >= Op.TOKENS:
        push(game, Job.STEP, seat, use, index)
    elif op <= Op.LOWER_COST_ONCE:
        _change_costs(table, turn, step)
    elif op == Op.FAR_REACH:
        turn.far_reach = 1
    elif op == Op.DAY_SIGHT:
        turn.sees_as_by_day = 1
        reveal_around(table, game, seat)
    elif op == Op.BOON:
        effects.boons[step.detail] = raised(effects.boons[step.detail], step.amount)
    elif op <= Op.RALLY:
        _trade(table, game, seat, step)
    elif op == Op.HAND_LIMIT:
        hero.draw_bonus = raised(hero.draw_bonus, step.amount)
    elif op == Op.RETURN_CARD or op == Op.EXTRA_TURN:
        if effects.n_returns < MAX_RETURNS:
            effects.returns[effects.n_returns].card = table.deeds.uses[use].kind
            effects.returns[effects.n_returns].step = index
            effects.n_returns += 1
    elif op == Op.REROLL_SOURCE:
        _reroll_source(table, game)
    elif op == Op.READY_ALL:
        for place in range(hero.n_units):
            if table.atlas.units[hero.units[place].unit].level <= step.amount:
                ready_unit(table, game, seat, place)
    elif op == Op.WOUND_RIVALS:
        for other in range(game.n_seats):
            wounds = 1 if step.detail == NONE else game.heroes[other].crystals[step.detail]
            take_wounds(table, game, other, wounds * are_rivals(table, seat, other), 0, Cause.RIVAL)
    elif op == Op.TURN_DICE:
        _turn_dice(turn, step.amount)
    elif op > Op.CURSE:
        stand(table, game, seat, index, min(lowest_bit(effects.faces_gained), N_FACES - 1))
    elif effects.taken_face != NONE:
        _use_die_taken(table, game, seat, index)


@compiled
def _change_costs(table: Table, turn: Turn, step: Step) -> None:
    effects = turn.effects
    for terrain in range(table.atlas.n_terrains):
        if step.op != Op.LOWER_COST_ONCE:
            effects.later_costs[terrain] = stepped_cost(step, terrain, effects.later_costs[terrain])
        elif (step.mask & ~effects.lowered_once) >> terrain & 1:
            effects.lowered_once |= 1 << terrain
            effects.later_costs[terrain] = turn.costs[terrain]
        turn.costs[terrain] = stepped_cost(step, terrain, turn.costs[terrain])


@compiled
def _trade(table: Table, game: Game, seat: int, step: Step) -> None:
    turn = game.heroes[seat].turn
    effects = turn.effects
    if step.op == Op.DISCOUNT:
        turn.unit_discount = raised(turn.unit_discount, step.amount)
        effects.discount_reputation += step.detail
    elif step.op == Op.RECRUIT_BONUS:
        effects.recruit_fame = raised(effects.recruit_fame, step.amount)
        effects.recruit_reputation += step.detail
        gain_fame(table, game, seat, step.amount * effects.n_recruited)
        gain_reputation(table, game, seat, step.detail * effects.n_recruited)
    elif step.op == Op.STUDY:
        effects.n_studies = raised(effects.n_studies, 1)
        effects.study_price, effects.study_place = step.amount, step.detail
    else:
        effects.rally_price, effects.rally_level = step.amount, step.detail


@compiled
def _reroll_source(table: Table, game: Game) -> None:
    dice = 0
    for face in range(N_FACES):
        dice += game.source[face]
        game.source[face] = 0
    roll_into_source(game, dice)
    note_source(table, game)


@compiled
def _turn_dice(turn: Turn, dice: int) -> None:
    """To the colours just gained: one each, and the last for any that remain."""
    faces = turn.effects.faces_gained
    for _ in range(min(dice, turn.dice_out) if faces else 0):
        turn.dice_out -= 1
        turn.dice_turned[lowest_bit(faces)] += 1
        faces = faces & faces - 1 or faces


@compiled
def _use_die_taken(table: Table, game: Game, seat: int, index: int) -> None:
    turn, op = game.heroes[seat].turn, table.deeds.steps[index].op
    if op == Op.LEND_CRYSTAL:
        store_crystal(table, game, turn.effects.lender, turn.effects.taken_face)
        return
    if op == Op.HOLD_DIE and turn.dice_out:
        turn.dice_out -= 1
    stand(table, game, seat, index, turn.effects.taken_face)
