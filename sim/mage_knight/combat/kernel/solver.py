"""The kernel's entry points."""

from pathlib import Path

from sim.core.compiling import compiled
from sim.core.kernels import Kernel
from sim.core.records import Records, zeros
from sim.core.references import clear_record, copy_record, lowest_bit, record_at
from sim.mage_knight.combat.kernel.flow import set_up, step
from sim.mage_knight.combat.kernel.probes import vary_tastes
from sim.mage_knight.combat.kernel.records import Aim, Fight, Kit, Move, State, Verdict
from sim.mage_knight.combat.kernel.search import search
from sim.mage_knight.combat.kernel.terms import Act, Goal, Measure
from sim.mage_knight.combat.kernel.values import FLOOR, TOLERANCE, is_real, set_level
from sim.mage_knight.combat.kernel.workspace import MAX_CELLS, NODE_EFFORT, Workspace

KERNEL = Kernel("the combat solver", Path(__file__).parent)

_SALT_STEP = 0x1E3779B97F4A7C15
_FIRST_TRY = 2000 * NODE_EFFORT
_PROBING_SHARE = 3
_SHORTEST_PROBE = 3000 * NODE_EFFORT
_MOST_DOUBLINGS = 5
_SMALL_BUDGET = 100_000 * NODE_EFFORT
_HASTY_PROBE = 250 * NODE_EFFORT
_CROWD = 3
_NOTHING_TO_SOLVE = (zeros(Workspace, 0), zeros(Verdict, 0))
_NOTHING_TO_REPLAY = (zeros(State, 0), zeros(Move, 0))


def replay(kits: Records, fights: Records, states: Records, moves: Records) -> None:
    """Make some moves from a state, or from the fight's start, and write them in the kit's log."""
    _run(kits, fights, *_NOTHING_TO_SOLVE, states, moves)


def solve(kits: Records, workspaces: Records, fights: Records, verdicts: Records) -> None:
    """Solve each fight. The last one's plan stays in the workspace."""
    _run(kits, fights, workspaces, verdicts, *_NOTHING_TO_REPLAY)


def solver_address() -> int:
    """For the `Line` of another kernel."""
    return KERNEL.address_of(_run)


@KERNEL.entry(Kit, Fight, Workspace, Verdict, State, Move)
def _run(
    kits: Records,
    fights: Records,
    workspaces: Records,
    verdicts: Records,
    states: Records,
    moves: Records,
) -> None:
    """One entry point serves both, since each would be compiled with its own copy of the rules."""
    kit = record_at(kits, 0)
    for index in range(len(moves)):
        state, move = record_at(states, 0), record_at(moves, index)
        if move.act == Act.BEGIN:
            set_up(kit, state, record_at(fights, 0))
        step(kit, state, move)
    if not len(verdicts):
        return
    work = record_at(workspaces, 0)
    for option in range(kit.n_options):
        work.live[option] = option
    for index in range(len(verdicts)):
        _solve(kit, work, record_at(fights, index), record_at(verdicts, index))


@compiled
def _solve(kit: Kit, work: Workspace, fight: Fight, verdict: Verdict) -> None:
    root = work.frames[0]
    set_up(kit, root.state, fight)
    work.n_cells = 1
    set_level(kit.aim, root.alpha, FLOOR)
    verdict.exact = _search_within_budget(kit, kit.aim, work)
    verdict.playable = is_real(kit.aim, root.alpha)
    verdict.plan = root.plan
    verdict.nodes = work.effort // NODE_EFFORT
    copy_record(verdict.value, root.alpha)
    parts = verdict.value.parts
    harm = parts[Measure.WOUNDS] + parts[Measure.UNITS_DESTROYED] + parts[Measure.UNITS_WOUNDED]
    verdict.p_clean = parts[Measure.WIN] if harm > -TOLERANCE and verdict.playable else 0.0
    if not verdict.playable or not kit.clean_aim.n_ranked:
        return
    certain = not (root.state.summoners or (root.state.ready | root.state.offer) & kit.chance_items)
    hopeless_or_unhurt = parts[Measure.WIN] < TOLERANCE or harm > -TOLERANCE
    if (kit.aim.goal == Goal.WIN and hopeless_or_unhurt) or (kit.aim.goal <= Goal.SAFE and certain):
        return
    set_level(kit.clean_aim, root.alpha, verdict.p_clean)
    verdict.exact &= _search_within_budget(kit, kit.clean_aim, work)
    verdict.p_clean = root.alpha.parts[Measure.WORTH]
    verdict.nodes += work.effort // NODE_EFFORT


@compiled
def _search_within_budget(kit: Kit, aim: Aim, work: Workspace) -> bool:
    """Raise the first frame's `alpha` to the best value found, and return whether it is exact.

    A short try comes first, since it ends with a whole play for the full search to beat.
    """
    root, budget = work.frames[0], kit.budget * NODE_EFFORT
    work.salt += _SALT_STEP
    work.effort = work.rough = 0
    work.is_hasty = budget < _SMALL_BUDGET
    if work.is_hasty:
        return _search_in_haste(kit, aim, work, budget)
    for effort in (_FIRST_TRY, budget):
        root.deadline = work.effort + effort
        search(kit, aim, work)
        if not root.cut_short:
            return True
    _probe(kit, aim, work, work.effort + budget // _PROBING_SHARE)
    return False


@compiled
def _search_in_haste(kit: Kit, aim: Aim, work: Workspace, budget: int) -> bool:
    """A search that is cut short has varied only the fight's end, so probes get part of the budget.

    Against many enemies they come early, and give the rest of the search a play to beat.
    """
    root = work.frames[0]
    is_crowded = root.state.n_enemies >= _CROWD
    root.deadline = budget // 10 * (1 if is_crowded else 7)
    search(kit, aim, work)
    if not root.cut_short:
        return True
    _probe(kit, aim, work, budget // 10 * 6 if is_crowded else budget)
    if work.effort >= budget:
        return False
    work.rough, root.deadline = 0, budget
    search(kit, aim, work)
    return not root.cut_short


@compiled
def _probe(kit: Kit, aim: Aim, work: Workspace, end: int) -> None:
    """Every so often a probe is longer, since a play with chance in it has many lines to finish."""
    root = work.frames[0]
    work.rough = 1
    root.n_steps = probe = 0
    clear_record(work.tastes)
    while work.effort < end and work.n_cells < MAX_CELLS // 2:
        probe += 1
        vary_tastes(work, probe, probe == 1 or root.raised != 0)
        length = _HASTY_PROBE if work.is_hasty else _SHORTEST_PROBE
        length <<= min(lowest_bit(probe + 1 >> 1), _MOST_DOUBLINGS)
        root.deadline = root.line_deadline = work.effort + length
        search(kit, aim, work)
