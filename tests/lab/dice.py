"""A game with a lab whose every figure is known: cards add to the chance of one roll."""

from types import SimpleNamespace
from typing import ClassVar

import msgspec
import numpy as np
import polars as pl

from sim.core.content import Entry, load_library
from sim.core.games import Versions
from sim.core.labs import MARGIN, WIN_RATE, Arena, Choice, Kind, Subject
from sim.core.streams import uniform

CONTENT = """
[foe.rat]
name = "Rat"
life = 5
[foe.ogre]
name = "Ogre"
life = 50

[card.sword]
name = "Sword"
boost = 24
cost = 3
[card.twin]
extends = "sword"
[card.pebble]
name = "Pebble"
[card.flint]
name = "Flint"
partner = "tinder"
[card.tinder]
name = "Tinder"
[card.anvil]
name = "Anvil"
boost = 2
cost = 3
"""
LEVELS = {"normal": 0, "hard": 10, "brutal": 45}
"""Points off the chance to win, as is each point of life."""
POINTS_A_COST = 4
POINTS_FOR_PARTNERS = 20


class Foe(Entry, frozen=True, kw_only=True):
    life: int
    legs: int = 4


class Card(Entry, frozen=True, kw_only=True):
    boost: int = 0
    cost: int = 0
    partner: str = ""


class Setup(msgspec.Struct, frozen=True):
    foe: str
    level: str = "normal"
    cards: tuple[str, ...] = ()


class Match:
    def __init__(self, content, setup):
        entries = content.library.entries
        cards = [entries["card"][id_] for id_ in setup.cards]
        points = 100 - entries["foe"][setup.foe].life - LEVELS[setup.level]
        points += sum(card.boost - POINTS_A_COST * card.cost for card in cards)
        points += POINTS_FOR_PARTNERS * sum(card.partner in setup.cards for card in cards)
        self._chance, self._setup = points / 100, setup

    def play(self, seed, games):
        # As in a real game, another card changes the luck of some games.
        is_shaken = uniform(seed, "shake", games) < 0.3
        own = uniform(seed, f"{self._setup.foe} {self._setup.cards}", games)
        roll = np.where(is_shaken, own, uniform(seed, self._setup.foe, games))
        return pl.DataFrame(
            {
                "game": games,
                "unfinished": np.zeros(len(games), bool),
                "ending": pl.Series(["rolled"]).new_from_index(0, len(games)),
                "won": roll < self._chance,
                "margin": np.clip(self._chance - roll, -1, 1),
            }
        )

    def tell(self, seed, index):
        return f"{self._setup} on {seed}: {self.play(seed, np.array([index]))['won'][0]}"


class Dice:
    aliases = ()
    models: ClassVar = {"foe": Foe, "card": Card}
    setup_type = Setup
    choices = (Choice("foe", "names", ""), Choice("level", "name", ""))
    title, opponent = "Dice", ("foe", "foes")
    metrics: ClassVar = {"win": WIN_RATE, "margin": MARGIN}
    kinds: ClassVar = {"card": Kind("card", "cards", "nothing", is_zero_sum=True)}
    match = Match

    @property
    def game(self):
        return self

    def lab(self, choices):
        return self

    def load_content(self, files, changes):
        return SimpleNamespace(library=load_library("dice", self.models, files, changes))

    def versions(self, content):
        return Versions(1, 1, "")

    def batch_size(self, setup):
        return 20_000

    def arenas(self, content, choices):
        level, foes = choices.get("level", "normal"), content.library.entries["foe"]
        ids = choices.get("foe", foes)
        return [Arena(id_, foes[id_].name, Setup(id_, level), level) for id_ in ids]

    def caveats(self, content, arenas, subjects):
        return []

    def other_levels(self, content, arena):
        others = (level for level in LEVELS if level != arena.level)
        return [Arena(arena.id, arena.name, Setup(arena.id, level), level) for level in others]

    def subjects(self, content, kind):
        cards = content.library.entries["card"].items()
        return [Subject(kind, id_, card.name, "card", card.cost) for id_, card in cards]

    def arrange(self, content, setup, present, absent):
        return Setup(setup.foe, setup.level, tuple(sorted(each.id for each in present)))

    def widen(self, content, choices, kind):
        return choices

    def involve(self, content, choices, changed):
        foes = [id_ for kind, id_ in changed if kind == "foe"]
        return {"foe": foes, **choices} if foes else choices

    def setting(self, content, arenas):
        return []

    def other_bots(self, choices):
        return []

    def used(self, subject):
        return None

    def company(self, kind):
        return []
