"""Playing the set-ups of a study on shared or fresh luck, and reading means off their games."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from typing import Any

import msgspec
import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.labs import MARGIN, WIN_RATE, Arena, Metric
from sim.core.playing import Arm, Run, read_batch, scan
from sim.core.sampling import Sampling
from sim.core.shelves import Shelf
from sim.studies.lab.answers import BotCheck, PlayedArm, Work
from sim.studies.lab.plans import Plan
from sim.studies.lab.question import Question
from sim.studies.lab.readings import Reading, Table
from sim.studies.replays import INDEX, stacked, with_index

MAIN = "main"
"""The stage that plays on the user's own seed. Every other stage has fresh luck."""


@dataclass(eq=False)
class _Station:
    """An arm, with its labels and the columns that have been read from its batches."""

    arm: Arm
    stage: str
    label: str
    opponent: str
    stride: int
    columns: dict[str, NDArray[Any]] = field(default_factory=dict)


Side = tuple[_Station, ...]
"""One set-up, against each opponent."""


@dataclass(eq=False)
class Trial:
    """A figure to measure: the sum of some sides' means, less that of others.

    A deal is one game of each side against each opponent, all on the same luck. Deals come in
    whole strides.
    """

    plus: tuple[Side, ...]
    minus: tuple[Side, ...] = ()
    deals: int = 0

    @property
    def width(self) -> int:
        return len(self.plus[0])

    @property
    def stride(self) -> int:
        return self.plus[0][0].stride

    @property
    def games(self) -> int:
        """Of each side."""
        return self.deals * self.width

    @property
    def cost(self) -> float:
        """Of one deal, in batches."""
        return sum(station.arm.work for station in self.stations)

    @property
    def stations(self) -> list[_Station]:
        return [station for side in self.plus + self.minus for station in side]


def fresh_seed(sampling: Sampling, stage: str) -> int:
    return int(hashlib.sha256(f"{sampling.seed} {stage}".encode()).hexdigest()[:12], 16)


class Bench:
    """Sides that come to the same set-up in one stage share their games."""

    def __init__(self, question: Question, shelf: Shelf) -> None:
        self.question = question
        self._run = Run(question.sampling, shelf)
        self._stations: dict[tuple[str, str], _Station] = {}

    def side(self, stage: str, label: str, content: Any, arenas: Iterable[Arena]) -> Side:
        stations = []
        for arena in arenas:
            arm = Arm.of(self.question.lab.game, content, arena.setup)
            arm.seed = None if stage == MAIN else fresh_seed(self.question.sampling, stage)
            arm.known_work = arena.work
            station = _Station(arm, stage, label, arena.id, arena.stride)
            stations.append(self._stations.setdefault((stage, arm.name), station))
        return tuple(stations)

    def play(self, deals: Mapping[Trial, int], label: str) -> None:
        """Give each trial at least so many deals."""
        wanted: dict[_Station, int] = {}
        for trial, least in deals.items():
            count = least + -least % trial.stride
            trial.deals = max(trial.deals, count)
            for station in trial.stations:
                if count > wanted.get(station, station.arm.n_games):
                    wanted[station] = count
        read_before = {station: len(station.arm.batches) for station in wanted}
        self._run.extend({station.arm: count for station, count in wanted.items()}, label)
        metrics = self.question.metric, MARGIN, *[WIN_RATE] * self.question.metric.is_reward
        names = list(dict.fromkeys([*(metric.column for metric in metrics), "unfinished"]))
        for station, start in read_before.items():
            parts = [read_batch(batch, names) for batch in station.arm.batches[start:]]
            for name in names:
                earlier = [station.columns[name]] if start else []
                station.columns[name] = np.concatenate(
                    [*earlier, *(p[name].to_numpy() for p in parts)]
                )

    def measure(self, trials: Sequence[Trial], plan: Plan, label: str) -> None:
        while more := {t: deals for t in trials if (deals := self.next_deals(t, plan)) > t.deals}:
            self.play(more, label)

    def next_deals(self, trial: Trial, plan: Plan) -> int:
        if not trial.deals:
            return plan.first_deals(trial.width, trial.cost)
        return plan.next_deals(self.read(trial), trial.cost)

    def read(self, trial: Trial, metric: Metric | None = None) -> Reading:
        metric = metric or self.question.metric

        def total(sides: tuple[Side, ...]) -> Table:
            tables = [[each.columns[metric.column][: trial.deals] for each in s] for s in sides]
            summed: Table = np.sum(tables, axis=0, dtype=np.float64)
            return summed

        if not trial.minus:
            return Reading(total(trial.plus), metric, is_change=False, stride=trial.stride)
        is_zero = trial.plus == trial.minus
        return Reading(total(trial.plus) - total(trial.minus), metric, True, is_zero, trial.stride)

    def level(self, side: Side, deals: int, metric: Metric | None = None) -> Reading:
        return self.read(Trial((side,), deals=deals), metric)

    def rows(self, side: Side, deals: int) -> pl.LazyFrame:
        """A side's games, opponent by opponent."""
        return scan(station.arm for station in side).filter(pl.col("game") < deals)

    def work(self, setting: Iterable[str], other_bots: Iterable[BotCheck]) -> Work:
        """The record of all that has been played."""
        question, stations = self.question, self._played()
        return Work(
            game=question.game,
            title=question.lab.title,
            opponent=question.lab.opponent,
            metric=question.metric,
            setting=tuple(setting),
            seed=question.sampling.seed,
            seconds=self._run.seconds,
            resumed_games=self._run.resumed_games,
            unfinished=sum(int(station.columns["unfinished"].sum()) for station in stations),
            arms=tuple(map(self._record, stations)),
            other_bots=tuple(other_bots),
        )

    def _played(self) -> list[_Station]:
        """The main stage comes first, since its games are the ones that most readers want."""
        stations = [station for station in self._stations.values() if station.arm.n_games]
        return sorted(stations, key=lambda station: station.stage != MAIN)

    def _record(self, station: _Station) -> PlayedArm:
        arm = station.arm
        return PlayedArm(
            stage=station.stage,
            label=station.label,
            opponent=station.opponent,
            seed=self.question.sampling.seed if arm.seed is None else arm.seed,
            games=arm.n_games,
            n_files=len(arm.recipe.content.files),
            changes=arm.recipe.content.changes,
            setup=msgspec.json.decode(msgspec.json.encode(arm.recipe.setup)),
        )

    def scan(self) -> pl.LazyFrame:
        """Every game, with its `index`, its `stage` and the label of its `side`."""
        stations = self._played()
        by_content = groupby(stations, lambda station: station.arm.recipe.content.name)
        games = with_index(stacked([scan(each.arm for each in own) for _, own in by_content]))
        stops = np.array(list(accumulate(station.arm.n_games for station in stations)))

        def labelled(name: str, words: list[str]) -> pl.Expr:
            labels = pl.Series(words, dtype=pl.Enum(list(dict.fromkeys(words))))

            def label(index: pl.Series) -> pl.Series:
                return labels.gather(np.searchsorted(stops, index.to_numpy(), side="right"))

            return pl.col(INDEX).map_batches(label, labels.dtype, is_elementwise=True).alias(name)

        return games.select(
            INDEX,
            labelled("stage", [station.stage for station in stations]),
            labelled("side", [station.label for station in stations]),
            pl.exclude(INDEX),
        )
