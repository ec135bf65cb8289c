"""Reopening saved runs."""

from typing import Any

from sim.aeons_end.cycling.findings import PlanCycle
from sim.api.combat_result import CombatResult
from sim.api.cycle_result import CycleResult
from sim.api.duel_result import DuelResult
from sim.api.lab_results import CardsResult, CompareResult, MarketResult, TuneResult
from sim.api.matchup_result import MatchupResult
from sim.api.nemesis_result import NemesisResult
from sim.api.scenario_result import ScenarioResult
from sim.api.table_result import CombatTable
from sim.core.content import PathLike
from sim.core.runs import read_run
from sim.l5r.cycling.findings import SightCycle
from sim.mage_knight.combat.odds import Odds, Table
from sim.mage_knight.cycling.findings import RoundCycle
from sim.studies.difficulty.answer import Difficulty
from sim.studies.duels.answer import DuelOdds
from sim.studies.lab.answers import Comparison, MarketSearch, Ranking, Tuning
from sim.studies.matchups.answer import Matchups
from sim.studies.scenarios.answer import ScenarioDifficulty

_LabResult = CardsResult | CompareResult | MarketResult | TuneResult
_AnyResult = (
    CombatResult
    | CombatTable
    | CycleResult
    | DuelResult
    | MatchupResult
    | NemesisResult
    | ScenarioResult
    | _LabResult
)
_KINDS: dict[str, tuple[type[Any], type[_AnyResult]]] = {
    "combat": (Odds, CombatResult),
    "combat-table": (Table, CombatTable),
    "aeons-end-cycle": (PlanCycle, CycleResult),
    "mage-knight-cycle": (RoundCycle, CycleResult),
    "l5r-cycle": (SightCycle, CycleResult),
    "nemesis": (Difficulty, NemesisResult),
    "matchup": (Matchups, MatchupResult),
    "duel": (DuelOdds, DuelResult),
    "scenario": (ScenarioDifficulty, ScenarioResult),
    "cards": (Ranking, CardsResult),
    "compare": (Comparison, CompareResult),
    "tune": (Tuning, TuneResult),
    "market": (MarketSearch, MarketResult),
}


def load(path: PathLike) -> _AnyResult:
    """Reopen a folder that `save` or `--out` wrote. Nothing is solved or played again.

    Raises:
        InputError: If the folder is no saved run, is unfinished or damaged, or comes from a later
            version.
    """
    answer_types = {kind: answer_type for kind, (answer_type, _) in _KINDS.items()}
    folder, provenance, answer = read_run(path, answer_types)
    _, result_type = _KINDS[provenance.kind]
    return result_type._reopen(folder, provenance, answer)
