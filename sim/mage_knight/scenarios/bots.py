"""The bots' weights, and packing them into a `Brain`."""

import hashlib
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from statistics import fmean
from typing import Any

import numpy as np

from sim.core.content import data_folder
from sim.core.packing import fill
from sim.core.records import Records, zeros
from sim.mage_knight.content import GAME, Content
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

Weights = Mapping[str, Mapping[str, float]]
"""The tables of a bot's file."""

FOLDER = data_folder(GAME) / "bots"
_WEIGHTS_OF = {"random": "novice", "novice": "novice", "steady": "steady", "expert": "steady"}
_DRIVES = {Goal.FIND_CITY: "seek", Goal.CONQUER_CITIES: "conquer"}
_UNSEEN_CARDS = {"spell": "spell", "action": "advanced-action", "artifact": "artifact"}


@cache
def _read(name: str) -> Weights:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def weights_of(bot: str) -> Weights:
    return _read(_WEIGHTS_OF[bot])


def weights_hash() -> str:
    numbers = [_read(path.stem) for path in sorted(FOLDER.glob("*.toml"))]
    return hashlib.sha256(repr(numbers).encode()).hexdigest()[:16]


def pack_brain(record: Any, content: Content, numbering: Numbering, name: str) -> None:
    packed = _packed(content, numbering, name)[0]
    for field in record.dtype.names:
        record[field] = packed[field]


@lru_cache(8)
def _packed(content: Content, numbering: Numbering, name: str) -> Records:
    brains = zeros(Brain)
    _set(brains[0]["effort"], {**_read("effort")[name], "is_random": name == "random"})
    teach(brains[0], content, numbering, weights_of(name))
    return brains


def _set(record: Any, table: Mapping[str, float]) -> None:
    fill(record, **{name: table[name] for name in record.dtype.names})


def teach(brain: Any, content: Content, numbering: Numbering, weights: Weights) -> None:
    """Fill all of a brain but its effort."""
    for name in ("price", "fight", "pull"):
        _set(brain[name], weights[name])
    for goal, name in _DRIVES.items():
        _set(brain["drives"][goal], weights[name])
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
    for name, type_ in _UNSEEN_CARDS.items():
        of_type = [cards[id_].quality for id_, card in content.cards.items() if card.type == type_]
        brain[f"{name}_quality"] = fmean(of_type or [0])
