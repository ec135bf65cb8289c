"""Planning one go.

Plays are grown a move at a time, from the fewest points to the most. Plays that have come equally
far share a *niche*, which keeps one for each of the bot's leanings: the best by its value plus that
much for each point that it still has in hand. So both the cheapest attack of each size and the
greatest attack of all are found, in about as many nodes as there are sizes times moves.
"""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.references import copy_record
from sim.mage_knight.duels.kernel.exchanges import attack_elements, attack_value, block_in_quarters
from sim.mage_knight.duels.kernel.flow import apply, finish_go
from sim.mage_knight.duels.kernel.hidden import resample_hidden
from sim.mage_knight.duels.kernel.judging import Judge, appraise
from sim.mage_knight.duels.kernel.menus import Menu, is_midway, list_moves
from sim.mage_knight.duels.kernel.records import Arena, Duel, Move
from sim.mage_knight.duels.kernel.strengths import ATTACK
from sim.mage_knight.duels.kernel.terms import MAX_MOVES, NONE, Act, Stage

MAX_NODES = 2 * MAX_MOVES
MAX_PLAN = 128
_TOLERANCE = 1e-9
_NO_PLAY = -1e30


class Node:
    niche: int
    progress: int
    rank: float
    is_open: int
    parent: int
    depth: int
    n_chances: int
    move: Move


class Mind:
    """One thread's room to think. `plan` holds the moves to come, the next one last."""

    verb: int
    number: int
    """What the verb needs."""
    n_visited: int
    n_nodes: int
    n_planned: int
    best_value: float
    best: Node
    child: Node
    trial: Duel
    closed: Duel
    judge: Judge
    menu: Menu
    plan: Annotated[list[Move], MAX_PLAN + 1]
    nodes: Annotated[list[Node], MAX_NODES]
    duels: Annotated[list[Duel], MAX_NODES]


@compiled
def plan_go(arena: Arena, duel: Duel, mind: Mind, luck: int) -> None:
    """Plan up to the end of the go, or to its first draw or roll."""
    copy_record(mind.trial, duel)
    mind.trial.is_logged = 0
    resample_hidden(arena, mind.trial, luck)
    mind.judge.seat, mind.judge.luck, mind.judge.guessed_for = duel.actor, luck, NONE
    mind.n_nodes = mind.n_visited = 0
    mind.best_value = _NO_PLAY
    mind.child.parent, mind.child.depth, mind.child.move.act = NONE, 0, Act.DONE
    _consider(arena, duel, mind)
    budget, reached = arena.corners[duel.actor].brain.budget, -(1 << 30)
    while True:
        is_hurried = mind.n_visited >= budget or mind.n_nodes >= MAX_NODES - MAX_MOVES // 2
        place = _next_open(mind, is_hurried and mind.best_value > _NO_PLAY, reached)
        if place == NONE:
            break
        reached = mind.nodes[place].progress - is_midway(mind.duels[place])
        _expand(arena, duel, mind, place)
    _write_plan(duel, mind)


@compiled
def _next_open(mind: Mind, is_hurried: bool, reached: int) -> int:
    """The least advanced; or past the budget the most, which soon ends in an all-out play."""
    best, sign = NONE, -1 if is_hurried else 1
    for place in range(mind.n_nodes):
        node = mind.nodes[place]
        is_due = node.is_open and (not is_hurried or node.progress > reached)
        if is_due and (best == NONE or sign * node.progress < sign * mind.nodes[best].progress):
            best = place
    return best


@compiled
def _expand(arena: Arena, duel: Duel, mind: Mind, place: int) -> None:
    parent, child = mind.nodes[place], mind.child
    parent.is_open = 0
    list_moves(arena, mind.duels[place], mind.menu)
    for index in range(mind.menu.n_moves if parent.depth < MAX_PLAN else 0):
        move = mind.menu.moves[index]
        if move.act == Act.DONE:
            continue
        copy_record(mind.trial, mind.duels[place])
        apply(arena, mind.trial, move)
        copy_record(child.move, move)
        child.parent, child.depth = place, parent.depth + 1
        _consider(arena, duel, mind)


@compiled
def _progress(duel: Duel) -> int:
    if duel.stage == Stage.STRIKE:
        return 2 * attack_value(duel) + duel.exchange.attack_move % 2
    if duel.stage == Stage.BLOCK:
        return block_in_quarters(duel) - 4 * attack_value(duel)
    return -duel.exchange.damage


@compiled
def _consider(arena: Arena, duel: Duel, mind: Mind) -> None:
    """Judge `trial` as if the go ended there, and keep it if it may be worth growing."""
    trial, child = mind.trial, mind.child
    mind.n_visited += 1
    child.n_chances = trial.n_chances
    goes_on = trial.n_goes == duel.n_goes
    copy_record(mind.closed, trial)
    if goes_on:
        finish_go(arena, mind.closed)
    value = appraise(arena, mind.judge, mind.closed)
    if value > mind.best_value + _TOLERANCE and not is_midway(trial):
        mind.best_value = value
        copy_record(mind.best, child)
    is_blocked = duel.stage == Stage.BLOCK and mind.closed.stage != Stage.SPEND
    if not goes_on or (is_blocked and not is_midway(trial)):
        return
    child.progress, child.is_open = _progress(trial), 1
    niche = child.progress << 8 | attack_elements(trial) << 4 | is_midway(trial)
    is_means = child.parent != NONE and child.progress == mind.nodes[child.parent].progress
    # A move that gives no points shows its worth only with the next, so it is kept apart.
    if (is_means and child.move.act != Act.DISCARD) or is_midway(trial):
        niche = mix(niche, child.move.what << 8 | child.move.act)
    elif duel.stage == Stage.SPEND:
        niche = mix(niche, child.move.act)
    in_hand = mind.judge.own.points[0 if duel.stage == Stage.BLOCK else ATTACK]
    brain = arena.corners[duel.actor].brain
    for leaning in range(brain.n_leanings):
        child.niche, child.rank = mix(niche, leaning), value + brain.leanings[leaning] * in_hand
        if _keep(mind):
            return


@compiled
def _keep(mind: Mind) -> bool:
    """Whether the child is now in its niche, or its like was there already."""
    child, home = mind.child, mind.n_nodes
    for place in range(mind.n_nodes):
        rival = mind.nodes[place]
        if rival.niche == child.niche:
            if rival.rank >= child.rank - _TOLERANCE and place != child.parent:
                return rival.rank <= child.rank + _TOLERANCE
            home = place if rival.is_open else home
    if home < MAX_NODES:
        copy_record(mind.nodes[home], child)
        copy_record(mind.duels[home], mind.trial)
        mind.n_nodes = max(mind.n_nodes, home + 1)
    return True


@compiled
def _write_plan(duel: Duel, mind: Mind) -> None:
    mind.plan[0].act = Act.DONE
    mind.n_planned = 1
    node = mind.best
    while node.parent != NONE:
        if node.n_chances != duel.n_chances or node.move.act == Act.RETREAT:
            mind.n_planned = 0
        copy_record(mind.plan[mind.n_planned], node.move)
        mind.n_planned += 1
        node = mind.nodes[node.parent]
