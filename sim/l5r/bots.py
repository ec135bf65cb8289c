"""The bots' weights, and packing them into a kit."""

from typing import Any

import numpy as np

from sim.core.packing import word_of
from sim.core.weights import WeightFiles, Weights
from sim.l5r.kernel.bots.brain import MOST_HONOR
from sim.l5r.kernel.opcodes import Mark
from sim.l5r.kernel.terms import Ask
from sim.l5r.profiles import write_profiles
from sim.l5r.readings import Reading

BOTS_VERSION = 3
"""Raised whenever a change to the bots' code would give other choices."""

WEIGHTS = WeightFiles("l5r")
_KERNEL_TABLES = ("price", "body", "ready", "stake", "plan", "buy", "bid")


def teach(kit: Any, seat: int, reading: Reading, weights: Weights) -> None:
    brain, search = kit["brains"][seat], WEIGHTS.read("expert")["search"]
    questions = sum(1 << kind for kind in Ask if word_of(kind) in search["questions"])
    tables = {name: weights[name] for name in _KERNEL_TABLES}
    for name, table in (tables | {"search": {**search, "questions": questions}}).items():
        brain[name] = tuple(table[key] for key in brain[name].dtype.names)
    brain["picky_rings"] = reading.picky_rings
    brain["is_plain"] = reading.is_plain
    brain["heeded"]["uses"], brain["heeded"]["plays"] = reading.heeded
    brain["aims"] = reading.aims
    brain["marks"] = [weights["mark"].get(mark.name.lower(), 0.0) for mark in Mark]
    brain["honor"] = _honor_worths(weights, int(kit["winning_honor"]))
    write_profiles(brain["cards"], reading.cards, reading.counts, weights)


def _honor_worths(weights: Weights, winning: int) -> Any:
    """Each point counts for more towards either limit, and a limit is the whole game."""
    table, win = weights["honor"], weights["price"]["win"]
    honor = np.arange(MOST_HONOR + 1)
    to_go = np.maximum(winning - honor, 0)
    worths = table["point"] * (honor - winning / 2)
    worths += table["high"] / (to_go + table["high_reach"])
    worths -= table["low"] / (honor + table["low_reach"])
    return np.select([honor == 0, to_go == 0], [-win, win], np.clip(worths, -win, win))
