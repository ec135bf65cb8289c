"""Reopening saved runs."""

from sim.api.combat_result import CombatResult
from sim.api.cycle_result import CYCLES, CycleResult
from sim.api.table_result import CombatTable
from sim.core.content import PathLike
from sim.core.runs import read_run
from sim.mage_knight.combat.odds import Odds, Table


def load(path: PathLike) -> CombatResult | CombatTable | CycleResult:
    """Reopen a folder that `save` or `--out` wrote. Nothing is solved again.

    Raises:
        InputError: If the folder is no saved run, is damaged, or comes from a later version.
    """
    folder, provenance, answer = read_run(path, {"combat": Odds, "combat-table": Table, **CYCLES})
    if provenance.kind in CYCLES:
        return CycleResult._reopen(folder, provenance, answer)
    if isinstance(answer, Odds):
        return CombatResult._reopen(folder, provenance, answer)
    return CombatTable._reopen(folder, provenance, answer)
