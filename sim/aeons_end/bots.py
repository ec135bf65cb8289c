"""The bots' weights, and packing them into a kit."""

from collections.abc import Iterable, Sequence
from typing import Any

from sim.core.records import Records
from sim.core.weights import WeightFiles, Weights

BOTS_VERSION = 1
"""Raised whenever a change to the bots' code would give other choices."""

WEIGHTS = WeightFiles("aeons-end")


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
            for name, value in WEIGHTS.read("expert")["search"].items():
                brain["search"][name] = value
            Reader(record, {**weights["yield"], **weights["appeal"]}).fill(len(cards), len(mages))
            read[entries] = brain
        read_nemesis(record)
