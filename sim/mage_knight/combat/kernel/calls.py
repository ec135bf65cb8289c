"""The solver as other kernels call it. Python gives them `solver.solver_address()`."""

from sim.core.compiling import compiled
from sim.core.linking import call_entry
from sim.mage_knight.combat.kernel.records import Fight, Kit, Move, State, Verdict
from sim.mage_knight.combat.kernel.workspace import Workspace


class Line:
    """A way to the solver, with what goes in and what comes out."""

    address: int
    fight: Fight
    verdict: Verdict
    state: State
    move: Move


@compiled
def solve_at(line: Line, kit: Kit, work: Workspace) -> None:
    """Give the verdict on the fight. Its plan stays in the workspace."""
    records = (kit, line.fight, work, line.verdict, line.state, line.move)
    call_entry(line.address, records, (1, 1, 1, 1, 0, 0))


@compiled
def step_at(line: Line, kit: Kit, work: Workspace) -> None:
    """Make the move from the state, or set the fight up if it is BEGIN."""
    records = (kit, line.fight, work, line.verdict, line.state, line.move)
    call_entry(line.address, records, (1, 1, 1, 0, 1, 1))
