"""Odds and balance studies for tabletop games. The names here are the whole public API."""

from sim._version import __version__
from sim.api.combat_result import CombatResult
from sim.api.cycle_result import CycleResult
from sim.api.cycling import cycle
from sim.api.fights import combat, combat_table
from sim.api.lab import cards, compare, market, tune
from sim.api.lab_results import CardsResult, CompareResult, MarketResult, TuneResult
from sim.api.loading import load
from sim.api.matchup_result import MatchupResult
from sim.api.matchups import matchup
from sim.api.nemeses import nemesis
from sim.api.nemesis_result import NemesisResult
from sim.api.table_result import CombatTable
from sim.core.errors import InputError

__all__ = [
    "CardsResult",
    "CombatResult",
    "CombatTable",
    "CompareResult",
    "CycleResult",
    "InputError",
    "MarketResult",
    "MatchupResult",
    "NemesisResult",
    "TuneResult",
    "__version__",
    "cards",
    "combat",
    "combat_table",
    "compare",
    "cycle",
    "load",
    "market",
    "matchup",
    "nemesis",
    "tune",
]
