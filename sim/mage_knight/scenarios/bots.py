"""The bots' weights, and packing them into a `Brain`."""

from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean
from typing import Any

import numpy as np

from sim.core.packing import fill
from sim.core.records import Records, zeros
from sim.core.weights import WeightFiles, Weights
from sim.mage_knight.content import GAME, Content
from sim.mage_knight.duels import bots as duel_bots
from sim.mage_knight.scenarios.appraising import (
    Profile,
    card_profile,
    foe_profile,
    skill_profile,
    unit_profile,
)
from sim.mage_knight.scenarios.kernel.bots.brain import FAR, Brain
from sim.mage_knight.scenarios.kernel.terms import Goal, Knack
from sim.mage_knight.scenarios.numbering import Numbering

BOTS_VERSION = 1
"""Raised whenever a change to the bots' code would give other choices."""

WEIGHTS = WeightFiles(GAME)
_DRIVES = {Goal.FIND_CITY: "seek", Goal.CONQUER_CITIES: "conquer"}
_NO_DRIVE = dict.fromkeys(["ending", "defender", "city", "late", "last"], 0.0)
"""The weights that only one of the goals has."""
_UNSEEN_CARDS = {"spell": "spell", "action": "advanced-action", "artifact": "artifact"}


def weights_hash() -> str:
    return WEIGHTS.hash() + duel_bots.weights_hash()


@lru_cache(8)
def packed_brain(content: Content, numbering: Numbering, name: str) -> Records:
    """One `Brain`, to be read only."""
    brains = zeros(Brain)
    brains["is_random"] = name == "random"
    for field, table in {"effort": name, "hasty": "hasty", "search": "search"}.items():
        _set(brains[0][field], WEIGHTS.read("effort")[table])
    teach(brains[0], content, numbering, WEIGHTS.of(name))
    duel_bots.pack_brain(brains[0]["duel"], name)
    return brains


def _set(record: Any, table: Mapping[str, float]) -> None:
    fill(record, **{name: table[name] for name in record.dtype.names})


def teach(brain: Any, content: Content, numbering: Numbering, weights: Weights) -> None:
    """Fill all of a brain but its effort."""
    for name in ("price", "fight", "pull"):
        _set(brain[name], weights[name])
    for goal, name in _DRIVES.items():
        _set(brain["drives"][goal], {**_NO_DRIVE, **weights[name]})
    effect, tactic = weights["effect"], weights["tactic"]
    cards = {id_: card_profile(card, effect) for id_, card in content.cards.items()}
    enemies = (content.enemies[id_] for id_ in numbering.enemies)
    fill(
        brain,
        early=tactic["early"],
        tactics=[tactic.get(knack.name.lower(), 0.0) for knack in Knack],
        nearness=np.append(np.exp(-weights["pull"]["decay"] * np.arange(FAR)), 0),
        n_enemies=len(numbering.enemies),
        cards=[cards.get(id_, Profile()) for id_ in numbering.cards],
        units=[unit_profile(content.units[id_], effect) for id_ in numbering.units],
        skills=[skill_profile(content.skills[id_], effect) for id_ in numbering.skills],
        foes=[foe_profile(content, enemy, weights["fight"]) for enemy in enemies],
    )
    brain["unit_quality"] = fmean(brain["units"]["quality"][: len(content.units)])
    for name, type_ in _UNSEEN_CARDS.items():
        of_type = [cards[id_].quality for id_, card in content.cards.items() if card.type == type_]
        brain[f"{name}_quality"] = fmean(of_type or [0])
