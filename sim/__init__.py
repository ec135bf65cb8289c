"""Odds and balance studies for tabletop games. The names here are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from sim._version import __version__
from sim.core.errors import InputError

if TYPE_CHECKING:
    from sim.api.combat_result import CombatResult
    from sim.api.cycle_result import CycleResult
    from sim.api.cycling import cycle
    from sim.api.duel_result import DuelResult
    from sim.api.duels import duel
    from sim.api.fights import combat, combat_table
    from sim.api.lab import cards, compare, market, tune
    from sim.api.lab_results import CardsResult, CompareResult, MarketResult, TuneResult
    from sim.api.loading import load
    from sim.api.matchup_result import MatchupResult
    from sim.api.matchups import matchup
    from sim.api.nemeses import nemesis
    from sim.api.nemesis_result import NemesisResult
    from sim.api.scenario_result import ScenarioResult
    from sim.api.scenarios import scenario
    from sim.api.table_result import CombatTable

__all__ = [
    "CardsResult",
    "CombatResult",
    "CombatTable",
    "CompareResult",
    "CycleResult",
    "DuelResult",
    "InputError",
    "MarketResult",
    "MatchupResult",
    "NemesisResult",
    "ScenarioResult",
    "TuneResult",
    "__version__",
    "cards",
    "combat",
    "combat_table",
    "compare",
    "cycle",
    "duel",
    "load",
    "market",
    "matchup",
    "nemesis",
    "scenario",
    "tune",
]

_MODULES = {
    "combat_result": ("CombatResult",),
    "cycle_result": ("CycleResult",),
    "cycling": ("cycle",),
    "duel_result": ("DuelResult",),
    "duels": ("duel",),
    "fights": ("combat", "combat_table"),
    "lab": ("cards", "compare", "market", "tune"),
    "lab_results": ("CardsResult", "CompareResult", "MarketResult", "TuneResult"),
    "loading": ("load",),
    "matchup_result": ("MatchupResult",),
    "matchups": ("matchup",),
    "nemeses": ("nemesis",),
    "nemesis_result": ("NemesisResult",),
    "scenario_result": ("ScenarioResult",),
    "scenarios": ("scenario",),
    "table_result": ("CombatTable",),
}
"""Each module of `sim.api` loads when one of its names is first used."""

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"sim.api.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'sim' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
