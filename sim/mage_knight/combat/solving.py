"""Calling the kernel: batches of fights on workers, and single fights with their plans."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue

import numpy as np

from sim.core.batches import Workers, run_batches, warm_up
from sim.core.records import Records, zeros
from sim.mage_knight.combat.kernel.records import Verdict
from sim.mage_knight.combat.kernel.solver import KERNEL, solve
from sim.mage_knight.combat.kernel.terms import Act
from sim.mage_knight.combat.kernel.workspace import Workspace
from sim.mage_knight.combat.kit import PackedSituation

_POSITIONS_PER_BATCH = 400_000
_CHOICES_OF_A_RESERVE = 2
_CHOICES_OF_DRAWS = 4
_idle_workspaces: SimpleQueue[Records] = SimpleQueue()

MoveRow = tuple[int, int, int, int, float]


@dataclass(frozen=True)
class Plan:
    """Moves up to the end or to a chance. There, each result's plan starts with that result."""

    moves: list[MoveRow]
    results: list["Plan"]


@contextmanager
def _workspace() -> Iterator[Records]:
    try:
        workspace = _idle_workspaces.get_nowait()
    except Empty:
        workspace = zeros(Workspace)
    try:
        yield workspace
    finally:
        _idle_workspaces.put(workspace)


def load_solver() -> None:
    KERNEL.load()


def solve_batch(packed: PackedSituation, fights: Records) -> Records:
    """A verdict for each fight, from this thread."""
    return _solve_with_kit(packed.array, fights)


def _solve_with_kit(kit: Records, fights: Records) -> Records:
    verdicts = zeros(Verdict, len(fights))
    with _workspace() as workspace:
        solve(kit, workspace, fights, verdicts)
    return verdicts


def solve_all(
    packed: PackedSituation, fights: Records, jobs: Workers, label: str | None = "Solving fights"
) -> Records:
    """A verdict for each fight. Batches are kept short, since Ctrl-C waits for the kernel."""
    warm_up(load_solver, jobs)
    size = max(1, _POSITIONS_PER_BATCH // _guess_positions(packed, fights))
    batches = [
        partial(_solve_with_kit, packed.array, fights[start : start + size])
        for start in range(0, len(fights), size)
    ]
    return np.concatenate(run_batches(batches, jobs, label) or [zeros(Verdict, 0)])


def _guess_positions(packed: PackedSituation, fights: Records) -> int:
    situation = packed.situation
    cards = situation.level.hand_limit if situation.hand is None else len(situation.hand)
    choices = cards + len(situation.units) + len(situation.skills)
    choices += _CHOICES_OF_A_RESERVE * bool(situation.reserve) + _CHOICES_OF_DRAWS * packed.can_draw
    return int(2 ** (choices + 1) * 3 ** (int(fights["n_enemies"].max(initial=1)) - 1))


def solve_with_plan(packed: PackedSituation, fight: Records) -> tuple[Records, Plan | None]:
    """One fight's verdict, and its plan unless the reserve cannot be paid."""
    verdicts = zeros(Verdict)
    with _workspace() as workspace:
        solve(packed.array, workspace, fight, verdicts)
        if not verdicts["playable"][0]:
            return verdicts, None
        return verdicts, _read_plan(workspace["cells"][0], int(verdicts["plan"][0]))


def _read_plan(cells: Records, place: int) -> Plan:
    move, place, _ = cells[place].item()
    moves, results = [move], []
    while place:
        move, then, sibling = cells[place].item()
        if move[0] == Act.LUCK:
            results.append(_read_plan(cells, place))
            place = sibling
        else:
            moves.append(move)
            place = then
    return Plan(moves, results[::-1])
