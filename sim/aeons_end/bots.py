"""The bots' weights, and packing them into a kit."""

import hashlib
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from sim.core.content import data_folder
from sim.core.records import Records

BOTS_VERSION = 1
"""Raised whenever a change to the bots' code would give other choices."""

Weights = Mapping[str, Mapping[str, float]]
"""The tables of a bot's file."""

FOLDER = data_folder("aeons-end") / "bots"
_WEIGHTS_OF = {"random": "novice", "novice": "novice", "steady": "steady", "expert": "steady"}


@cache
def _read(name: str) -> Weights:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def weights_of(bot: str) -> Weights:
    return _read(_WEIGHTS_OF[bot])


def weights_hash() -> str:
    numbers = [_read(path.stem) for path in sorted(FOLDER.glob("*.toml"))]
    return hashlib.sha256(repr(numbers).encode()).hexdigest()[:16]


def teach(kits: Iterable[tuple[Records, Sequence[str], Sequence[str]]], weights: Weights) -> None:
    """Give these weights to the bots of some kits, each listed with its cards and mages.

    Kits of one content share what is read from the cards.
    """
    from sim.aeons_end.profiles import Reader, read_nemesis

    read: dict[tuple[str, ...], Any] = {}
    for records, cards, mages in kits:
        record, entries = records[0], (*cards, *mages)
        brain = record["brain"]
        if entries in read:
            record["brain"] = read[entries]
        else:
            for name in brain["weights"].dtype.names:
                table, key = name.split("_", 1)
                brain["weights"][name] = weights[table][key]
            for name, value in _read("expert")["search"].items():
                brain["search"][name] = value
            Reader(record, {**weights["yield"], **weights["appeal"]}).fill(len(cards), len(mages))
            read[entries] = brain
        read_nemesis(record)
