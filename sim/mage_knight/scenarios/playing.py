"""Playing games of one set-up, and reading them back as frames, text or a map."""

import threading
from collections.abc import Iterator

import polars as pl
from numpy.typing import ArrayLike

from sim.core.outcomes import blank_outcomes, private_copy
from sim.core.records import zeros
from sim.mage_knight.content import Content
from sim.mage_knight.scenarios import histories, telling
from sim.mage_knight.scenarios.armoury import new_desk
from sim.mage_knight.scenarios.charts import Chart, chart_of
from sim.mage_knight.scenarios.frames import Tabulator
from sim.mage_knight.scenarios.kernel import entries
from sim.mage_knight.scenarios.kernel.bots.choosing import Mind
from sim.mage_knight.scenarios.kernel.rows import Outcome
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.logs import Log
from sim.mage_knight.scenarios.numbering import Numbering
from sim.mage_knight.scenarios.setups import Setup
from sim.mage_knight.scenarios.tables import pack_table

_threads = threading.local()


class Room:
    """The records that one thread plays in."""

    def __init__(self) -> None:
        entries.KERNEL.load()  # Before the desk loads the solver, so that both compile at once.
        self.games, self.desks, self.minds = zeros(Game), new_desk(), zeros(Mind)


class Match:
    """The games of one set-up. A seed and an index make a game; threads can share a match."""

    def __init__(self, content: Content, setup: Setup) -> None:
        self.content, self.setup = content, setup
        self.tables = pack_table(content, setup)
        self._numbering = Numbering(content)
        self._tabulator = Tabulator(content, self._numbering, setup)

    def play(self, seed: int, games: ArrayLike) -> pl.DataFrame:
        """One row for each game.

        Columns: `game`, `won` (the goal is met), `unfinished`, `ending`, `margin` (above 0 the
        share of rounds left, below 0 the share of the way still to go), `scenario`, `players`,
        `bot`, `rounds`, `tiles`, `cities` (conquered) and `mission_points`; the focus's `hero`,
        `seat`, `score` and `fame`; and `heroes`, a struct for each seat. A team shares one score.
        """
        outcomes, room = blank_outcomes(Outcome, seed, games), _room()
        entries.play(self.tables, room.games, room.desks, room.minds, outcomes, False)
        return self._tabulator.rows(outcomes)

    def turns(self, seed: int, games: ArrayLike) -> pl.DataFrame:
        """One row for each turn of a hero. `histories.turns` gives the columns."""
        return histories.turns(self._logs(seed, games))

    def events(self, seed: int, games: ArrayLike) -> pl.DataFrame:
        """One row for each event. `histories.events` gives the columns."""
        return histories.events(self._logs(seed, games))

    def tell(self, seed: int, index: int) -> str:
        """One game, turn by turn."""
        (log,) = self._logs(seed, [index])
        return telling.tell(log)

    def chart(self, seed: int, index: int) -> Chart:
        """One game's map, with the heroes' routes."""
        (log,) = self._logs(seed, [index])
        return chart_of(log)

    def _logs(self, seed: int, games: ArrayLike) -> Iterator[Log]:
        outcomes, room = blank_outcomes(Outcome, seed, games), _room()
        tables = private_copy(self.tables)
        for place in range(len(outcomes)):
            outcome = outcomes[place : place + 1]
            entries.play(tables, room.games, room.desks, room.minds, outcome, True)
            records = tables[0], room.games[0], outcome[0]
            yield Log(self.content, self._numbering, self.setup, *records)


def _room() -> Room:
    if not hasattr(_threads, "room"):
        _threads.room = Room()
    room: Room = _threads.room
    return room
