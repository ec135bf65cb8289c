"""A game whose truth is known: one roll against a set chance to win."""

import os
import signal
import time
from typing import NamedTuple

import msgspec
import numpy as np
import polars as pl

from sim.core.content import Library
from sim.core.errors import InputError
from sim.core.playing import Arm, Run
from sim.core.sampling import Sampling
from sim.core.shelves import ScratchShelf
from sim.core.streams import uniform


class Setup(msgspec.Struct, frozen=True):
    chance: float
    seconds: float = 0
    """How long a batch takes."""


class Content(NamedTuple):
    library: Library


class Match:
    """Variables make a process slow to play its first single game, or die at some game."""

    def __init__(self, setup):
        if not 0 <= setup.chance <= 1:
            raise InputError(f"A chance cannot be {setup.chance}.")
        self.chance, self.seconds = setup.chance, setup.seconds

    def play(self, seed, games):
        time.sleep(self.seconds if len(games) > 1 else float(os.environ.get("TOY_COMPILES", 0)))
        if games[0] >= int(os.environ.get("TOY_DIES_AT", 10**9)):
            os.kill(os.getpid(), signal.SIGKILL)
        roll = uniform(seed, "roll", games)
        won = roll < self.chance
        ending = np.where(won, "won", "lost")
        columns = {"won": won, "unfinished": False, "ending": ending, "margin": self.chance - roll}
        return pl.DataFrame({"game": games, "chance": self.chance, **columns})


class Game:
    def __init__(self, batch_size):
        self._batch_size = batch_size

    def load_content(self, files=(), changes=()):
        texts = tuple((file.path, file.text) for file in files)
        return Content(Library({}, {}, texts, tuple(changes), ()))

    def match(self, content, setup):
        return Match(setup)

    def batch_size(self, setup):
        return self._batch_size


def arms_of(*chances, batch_size=100, seconds=0):
    game = Game(batch_size)
    return [Arm.of(game, game.load_content(), Setup(chance, seconds)) for chance in chances]


def played(*chances, batch_size=100, seconds=0, shelf=None, **sampling):
    arms = arms_of(*chances, batch_size=batch_size, seconds=seconds)
    Run(Sampling(**sampling), shelf or ScratchShelf()).sample(arms, 1000, "Playing")
    return arms
