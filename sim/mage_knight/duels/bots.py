"""The bots' weights, and packing them into a corner."""

import hashlib
import tomllib
from functools import cache
from typing import Any

from sim.core.content import data_folder
from sim.core.packing import fill
from sim.mage_knight.content import GAME

BOTS_VERSION = 1
"""Raised whenever a change to the bots' code would give other choices."""


@cache
def weights() -> dict[str, Any]:
    return tomllib.loads((data_folder(GAME) / "duels" / "bots.toml").read_text("utf-8"))


def weights_hash() -> str:
    return hashlib.sha256(repr(weights()).encode()).hexdigest()[:16]


def pack_brain(brain: Any, bot: str) -> None:
    search = weights()["search"][bot]
    fill(brain, **search, n_leanings=len(search["leanings"]))
    for table in ("price", "judgement", "stakes", "appetite"):
        fill(brain[table], **weights()[table])
