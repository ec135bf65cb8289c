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

_Columns = dict[str, NDArray[Any]]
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
        # A side study has hundreds of small arms, and each step in Polars has a fixed cost.
        columns = {each.name: each.to_numpy() for each in games if each.dtype.is_numeric()}
        columns |= {name: games[name].to_numpy() for name in ("won", "first")}
        for ending in ENDINGS:
            ended = columns[f"by {ending}"] = (games["ending"] == ending).to_numpy()
            if ended.any():
                self.lengths[ending].update(columns["rounds"][ended].tolist())
                self.first_games.setdefault(ending, int(columns["game"][ended][0]))
        for seat, deck in enumerate((self.setup.deck, self.setup.against)):
            self._add(seat, _of_seat(columns, seat))
            if self._with_cards:
                self._add(seat, _of_cards(columns, seat, deck))
        self._add(0, _of_game(columns))

    def _add(self, seat: int, measures: _Measures) -> None:
        for name, values in measures:
            if name not in self.series[seat]:
                self.series[seat][name] = Series(_ENDS.get(name, (0.0, 1.0)))
            self.series[seat][name].add((values[::2].astype(np.float64) + values[1::2]) / 2)


def _of_game(games: _Columns) -> _Measures:
    yield "rounds", games["rounds"]
    yield "first player", (games["won"] == games["first"]) & ~games["by unfinished"]
    for ending in ENDINGS:
        yield ending, games[f"by {ending}"]


def _of_seat(games: _Columns, seat: int) -> _Measures:
    prefix = _PREFIXES[seat]
    won = (games["won"] != bool(seat)) & ~games["by unfinished"]
    first = games["first"] != bool(seat)
    yield "won", won
    # A seat begins one game of each pair, so that game stands for both.
    yield "won first", 2 * (won & first)
    yield "won second", 2 * (won & ~first)
    for victory in VICTORIES:
        yield f"won by {victory}", won & games[f"by {victory}"]
    yield "margin", games["margin"] * (-1 if seat else 1)
    has_bid = ~np.isnan(games[f"{prefix}mean_bid"])
    yield "bid", np.where(has_bid, games[f"{prefix}mean_bid"], 0)
    yield "has bid", has_bid
    declared = [games[f"{prefix}declared_{ring}"] for ring in RINGS]
    yield from zip(RINGS, declared, strict=True)
    yield "declared", np.sum(declared, axis=0)


def _of_cards(games: _Columns, seat: int, deck: Deck) -> _Measures:
    parts = {"dynasty": dict(deck.dynasty), "conflict": dict(deck.conflict), "fixed": deck.fixed}
    for what in ("held", "used"):
        for part, ids in parts.items():
            masks = games[f"{_PREFIXES[seat]}{what}_{part}"].astype(np.int64)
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
