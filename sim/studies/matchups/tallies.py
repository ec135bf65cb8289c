"""Counting the games of one set-up, pair by pair, and reading them from either side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.playing import Arm, read_in_parts
from sim.l5r.setups import Deck, Setup
from sim.studies.matchups import pairs
from sim.studies.matchups.answer import ENDINGS, RINGS, VICTORIES, Profile
from sim.studies.matchups.pairs import Series

_PREFIXES = ("", "against_")
_ENDS = {"margin": (-1.0, 1.0), "rounds": (1.0, 10.0)}

_Measures = Iterator[tuple[str, NDArray[Any]]]
"""Names, with a value for each game."""


class Tally:
    """The series of one arm, by seat and measure. Those of the whole game are under seat 0."""

    def __init__(self, arm: Arm, setup: Setup, with_cards: bool) -> None:
        self.arm, self.setup = arm, setup
        self.series: tuple[dict[str, Series], ...] = ({}, {})
        self.lengths = {ending: Counter[int]() for ending in ENDINGS}
        self.first_games: dict[str, int] = {}
        self._with_cards = with_cards
        self._batches_read = 0

    def catch_up(self) -> None:
        """Count what the arm has played since the last call, which must be whole pairs."""
        unread = replace(self.arm, batches=self.arm.batches[self._batches_read :])
        self._batches_read = len(self.arm.batches)
        left_over: list[pl.DataFrame] = []
        for part in read_in_parts(unread):
            games = pl.concat([*left_over, part])
            whole = games.height - games.height % 2
            left_over = [games[whole:]]
            self._count(games[:whole])

    def _count(self, games: pl.DataFrame) -> None:
        ends = games.group_by("ending", "rounds").agg(pl.len(), pl.col("game").min())
        for ending, rounds, count, first in ends.iter_rows():
            self.lengths[ending][rounds] += count
            self.first_games[ending] = min(first, self.first_games.get(ending, first))
        for seat, deck in enumerate((self.setup.deck, self.setup.against)):
            self._add(seat, _of_seat(games, seat))
            if self._with_cards:
                self._add(seat, _of_cards(games, seat, deck))
        self._add(0, _of_game(games))

    def _add(self, seat: int, measures: _Measures) -> None:
        for name, values in measures:
            series = self.series[seat].setdefault(name, Series(_ENDS.get(name, (0.0, 1.0))))
            series.add((values[::2].astype(np.float64) + values[1::2]) / 2)


def _of_game(games: pl.DataFrame) -> _Measures:
    yield "rounds", games["rounds"].to_numpy()
    yield "first player", ((games["won"] == games["first"]) & ~games["unfinished"]).to_numpy()
    for ending in ENDINGS:
        yield ending, (games["ending"] == ending).to_numpy()


def _of_seat(games: pl.DataFrame, seat: int) -> _Measures:
    prefix = _PREFIXES[seat]
    won = ((games["won"] != bool(seat)) & ~games["unfinished"]).to_numpy()
    first = games["first"].to_numpy() != bool(seat)
    yield "won", won
    # A seat begins one game of each pair, so that game stands for both.
    yield "won first", 2 * (won & first)
    yield "won second", 2 * (won & ~first)
    for victory in VICTORIES:
        yield f"won by {victory}", won & (games["ending"] == victory).to_numpy()
    yield "margin", games["margin"].to_numpy() * (-1 if seat else 1)
    yield "bid", games[f"{prefix}mean_bid"].fill_null(0).to_numpy()
    yield "has bid", games[f"{prefix}mean_bid"].is_not_null().to_numpy()
    declared = games.select(f"{prefix}declared_{ring}" for ring in RINGS).to_numpy()
    yield from zip(RINGS, declared.T, strict=True)
    yield "declared", declared.sum(axis=1)


def _of_cards(games: pl.DataFrame, seat: int, deck: Deck) -> _Measures:
    parts = {"dynasty": dict(deck.dynasty), "conflict": dict(deck.conflict), "fixed": deck.fixed}
    for what in ("held", "used"):
        for part, ids in parts.items():
            masks = games[f"{_PREFIXES[seat]}{what}_{part}"].to_numpy().astype(np.int64)
            # An illegal deck can have a province twice.
            for id_ in dict.fromkeys(ids):
                lines = sum(1 << line for line, each in enumerate(ids) if each == id_)
                yield f"{what} {id_}", masks & lines != 0


class View(NamedTuple):
    """A tally from one seat."""

    tally: Tally
    seat: int

    @property
    def opposite(self) -> "View":
        return View(self.tally, 1 - self.seat)

    @property
    def measures(self) -> dict[str, Series]:
        return self.tally.series[self.seat]


def own(views: Sequence[View], measure: str) -> list[Series]:
    return [view.measures[measure] for view in views]


def games_in(views: Sequence[View]) -> int:
    return sum(tally.arm.n_games for tally in {view.tally for view in views})


def profile(views: Sequence[View]) -> Profile:
    whole = [View(view.tally, 0) for view in views]
    rings = {ring: pairs.share(own(views, ring), own(views, "declared")) for ring in RINGS}
    return Profile(
        games=games_in(views),
        win_rate=pairs.rate(own(views, "won")),
        when_first=pairs.rate(own(views, "won first")),
        when_second=pairs.rate(own(views, "won second")),
        first_player=pairs.rate(own(whole, "first player")),
        margin=pairs.mean(own(views, "margin"), -1.0, 1.0),
        rounds=pairs.mean(own(whole, "rounds"), 1.0),
        endings={ending: pairs.rate(own(whole, ending)) for ending in ENDINGS},
        won_by={each: pairs.rate(own(views, f"won by {each}")) for each in VICTORIES},
        bid=pairs.mean_where(own(views, "bid"), own(views, "has bid"), 1.0, 5.0),
        rings={ring: share for ring, share in rings.items() if share},
    )
