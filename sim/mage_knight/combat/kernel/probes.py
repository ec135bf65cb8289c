"""Looking for a good play where the search could not finish.

A probe is a short search with its moves shuffled. Each step of the fight has a *taste* that fixes
its shuffle, and a probe keeps the tastes of the best one so far, but for a few.
"""

from sim.core.compiling import compiled
from sim.core.references import copy_record
from sim.mage_knight.combat.kernel.memos import mix
from sim.mage_knight.combat.kernel.terms import Stage
from sim.mage_knight.combat.kernel.workspace import MAX_TASTES, NODE_EFFORT, Frame, Workspace

_TASK_EFFORT = 80 * NODE_EFFORT
_MOST_CHOICES = 8
_FEWEST_STEPS = 6


@compiled
def _roll(word: int, other: int) -> int:
    return mix(mix(word, other), 0) >> 24 & (1 << 30) - 1


@compiled
def vary_tastes(work: Workspace, probe: int, improved: bool) -> None:
    """Change one step's taste, or all from some step on."""
    if improved:
        copy_record(work.best_tastes, work.tastes)
        work.n_best_steps = min(max(work.frames[0].n_steps, _FEWEST_STEPS), MAX_TASTES)
    copy_record(work.tastes, work.best_tastes)
    first = _roll(probe, 1) % work.n_best_steps
    for step in range(first, MAX_TASTES if probe & 1 else first + 1):
        work.tastes.steps[step] = _roll(probe, 2 + step)


@compiled
def shuffle_moves(work: Workspace, frame: Frame) -> None:
    """The last move, which always works, may come anywhere and also stays last."""
    stage, first, count = frame.state.stage, frame.first_move, frame.end_move - frame.first_move
    if count < 2 or stage == Stage.CHANCE or stage == Stage.PAY:
        return
    taste = _roll(work.tastes.steps[min(frame.ledger, MAX_TASTES - 1)], count << 4 | stage)
    moves, last = work.moves, work.moves[frame.end_move]
    copy_record(last, moves[frame.end_move - 1])
    shuffled = min(count, _MOST_CHOICES) if stage != Stage.BUILD else taste & 1
    for place in range(shuffled):
        other = moves[first + place + _roll(taste, place) % (count - place)]
        copy_record(work.spare_move, other)
        copy_record(other, moves[first + place])
        copy_record(moves[first + place], work.spare_move)
    if shuffled:
        frame.end_move = first + (count if stage == Stage.BUILD else shuffled) + 1
        copy_record(moves[frame.end_move - 1], last)
        frame.cut_short |= stage != Stage.BUILD and shuffled < count


@compiled
def share_effort(work: Workspace, frame: Frame, child: Frame) -> None:
    """A task gets a little effort to be met, and the results of a chance get equal parts."""
    child.line_deadline = frame.line_deadline
    if frame.state.stage == Stage.CHANCE:
        results_left = frame.end_move - frame.next_move
        child.line_deadline = work.effort + (frame.line_deadline - work.effort) // results_left
    child.deadline = child.line_deadline
    if child.state.stage == Stage.BUILD or child.state.stage == Stage.PAY:
        in_task = frame.state.stage == Stage.BUILD or frame.state.stage == Stage.PAY
        child.deadline = frame.deadline if in_task else work.effort + _TASK_EFFORT
