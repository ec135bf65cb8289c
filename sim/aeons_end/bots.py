"""The bots' weights, and packing them into a kit."""

from collections.abc import Sequence
from typing import Any

from sim.aeons_end.pieces import Piece
from sim.aeons_end.profiles import ability_profile, card_profile
from sim.core.weights import WeightFiles, Weights

BOTS_VERSION = 1
"""Raised whenever a change to the bots' code would give other choices."""

WEIGHTS = WeightFiles("aeons-end")


def teach(kit: Any, cards: Sequence[Piece], mages: Sequence[Piece], weights: Weights) -> None:
    """Fill what depends on the weights in the brain of a kit that holds these cards and mages."""
    brain, search = kit["brain"], WEIGHTS.read("expert")["search"]
    names = (name.split("_", 1) for name in brain["weights"].dtype.names)
    brain["weights"] = tuple(weights[table][key] for table, key in names)
    brain["search"] = tuple(search[name] for name in brain["search"].dtype.names)
    yields = frozenset({**weights["yield"], **weights["appeal"]}.items())
    sharing = (kit["cards"]["shares_with"] >= 0).tolist()
    brain["cards"][: len(cards)] = [
        card_profile(card, shares, yields) for card, shares in zip(cards, sharing, strict=False)
    ]
    brain["abilities"][: len(mages)] = [ability_profile(mage, yields) for mage in mages]
