"""The bots' weights, and packing them into a corner."""

from typing import Any

from sim.core.packing import fill
from sim.core.weights import WeightFiles, hash_of
from sim.mage_knight.content import GAME

BOTS_VERSION = 1
"""Raised whenever a change to the bots' code would give other choices."""


_FILES = WeightFiles(GAME, "duels")


def weights_hash() -> str:
    return hash_of(_FILES.read("bots"))


def pack_brain(brain: Any, bot: str) -> None:
    weights = _FILES.read("bots")
    search = weights["search"][bot]
    fill(brain, **search, n_leanings=len(search["leanings"]))
    for table in ("price", "judgement", "stakes", "appetite"):
        fill(brain[table], **weights[table])
