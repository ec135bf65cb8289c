"""Odds and balance studies for tabletop games. The names here are the whole public API."""

from sim._version import __version__
from sim.api.combat_result import CombatResult
from sim.api.fights import combat
from sim.core.errors import InputError

__all__ = ["CombatResult", "InputError", "__version__", "combat"]
