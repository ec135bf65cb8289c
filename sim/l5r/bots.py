"""The bots' weights, and packing them into a kit."""

from typing import Any

import numpy as np

from sim.core.assembling import mask
from sim.core.weights import WeightFiles, Weights
from sim.l5r.kernel.bots.brain import MOST_HONOR
from sim.l5r.kernel.terms import Ask
from sim.l5r.profiles import mark_prices

BOTS_VERSION = 3
"""Raised whenever a change to the bots' code would give other choices."""

WEIGHTS = WeightFiles("l5r")
_KERNEL_TABLES = ("price", "body", "ready", "stake", "plan", "buy", "bid")


def teach(brain: Any, weights: Weights, winning_honor: int) -> None:
    """Write the weights into a `Brain`."""
    search = WEIGHTS.read("expert")["search"]
    questions = mask(Ask, search["questions"])
    tables = {name: weights[name] for name in _KERNEL_TABLES}
    for name, table in (tables | {"search": {**search, "questions": questions}}).items():
        brain[name] = tuple(table[key] for key in brain[name].dtype.names)
    brain["marks"] = mark_prices(weights)
    brain["honor"] = _honor_worths(weights, winning_honor)


def _honor_worths(weights: Weights, winning: int) -> Any:
    """Each point counts for more towards either limit, and a limit is the whole game."""
    table, win = weights["honor"], weights["price"]["win"]
    honor = np.arange(MOST_HONOR + 1)
    to_go = np.maximum(winning - honor, 0)
    worths = table["point"] * (honor - winning / 2)
    worths += table["high"] / (to_go + table["high_reach"])
    worths -= table["low"] / (honor + table["low_reach"])
    return np.where(honor == 0, -win, np.where(to_go == 0, win, worths.clip(-win, win)))
