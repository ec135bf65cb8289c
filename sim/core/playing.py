"""Playing the set-ups of a run in batches, for any game."""

import io
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from joblib import delayed
from numpy.typing import NDArray

from sim.core.batches import in_parallel, warm_up
from sim.core.games import Content, Match, PlayableGame
from sim.core.progress import timed_progress
from sim.core.recipes import MatchRecipe
from sim.core.sampling import Sampling, next_check
from sim.core.shelves import Shelf, Shelved

Wins = NDArray[np.bool_]
_GAMES_IN_A_PART = 250_000


@dataclass(eq=False)
class Arm:
    """One set-up of a run, with the games that it has had: always those from 0 on."""

    recipe: MatchRecipe
    batch_size: int
    won: Wins = field(default_factory=lambda: np.zeros(0, np.bool_))
    batches: list[Shelved] = field(default_factory=list)
    seed: int | None = None
    """In place of the run's, for games on fresh luck. It is never negative."""
    known_work: float | None = None
    """Where the caller knows `work` better than the batch size tells it."""

    @classmethod
    def of(cls, game: PlayableGame[Any, Any], content: Content, setup: object) -> "Arm":
        """Cheap: the match is built, and a bad set-up refused, only where it is first needed."""
        return cls(MatchRecipe.of(game, content, setup), game.batch_size(setup))

    @property
    def name(self) -> str:
        """A hash of the game, the custom content and the set-up."""
        return self.recipe.name

    @property
    def match(self) -> Match:
        return self.recipe.build()

    @property
    def work(self) -> float:
        """Of one game, in batches of a fifth of a second."""
        return self.known_work or 1 / self.batch_size

    @property
    def n_games(self) -> int:
        return len(self.won)


class _Batch(NamedTuple):
    arm: Arm
    start: int
    stop: int

    @property
    def name(self) -> str:
        luck = "" if self.arm.seed is None else f"{self.arm.seed:x}"
        return f"{self.arm.name}{luck}-{self.start}-{self.stop}"

    def seed(self, run_seed: int) -> int:
        return run_seed if self.arm.seed is None else self.arm.seed

    @property
    def work(self) -> float:
        return (self.stop - self.start) * self.arm.work


class Run:
    """Plays arms on one seed, so that their games are paired, and shelves each finished batch."""

    def __init__(self, sampling: Sampling, shelf: Shelf) -> None:
        self.sampling = sampling
        self.seconds = 0.0
        self.resumed_games = 0
        self._shelf = shelf
        self._is_warm = False

    def sample(self, arms: Sequence[Arm], default_games: int, label: str) -> None:
        """Give each arm the games asked for, or enough for its win rate to reach the precision."""
        precision = self.sampling.precision
        if precision is None:
            self.extend(dict.fromkeys(arms, self.sampling.games or default_games), label)
            return
        while True:
            checks = {arm: next_check(int(arm.won.sum()), arm.n_games, precision) for arm in arms}
            if all(games == arm.n_games for arm, games in checks.items()):
                return
            self.extend(checks, label)

    def extend(self, n_games: Mapping[Arm, int], label: str) -> None:
        """Play each arm until it has so many games."""
        batches = [batch for arm, games in n_games.items() for batch in _cut(arm, games)]
        finished = {batch: kept for batch in batches if (kept := self._recall(batch))}
        self.resumed_games += sum(batch.stop - batch.start for batch in finished)
        if missing := [batch for batch in batches if batch not in finished]:
            finished |= self._play(missing, label)
        wins = {arm: [arm.won] for arm in n_games}
        for batch in batches:
            won, shelved = finished[batch]
            wins[batch.arm].append(won)
            batch.arm.batches.append(shelved)
        for arm, parts in wins.items():
            arm.won = np.concatenate(parts)

    def _recall(self, batch: _Batch) -> tuple[Wins, Shelved] | None:
        if (shelved := self._shelf.find(batch.name)) is None:
            return None
        try:
            rows = pl.read_parquet(shelved, glob=False)
            whole = np.array_equal(rows["game"], np.arange(batch.start, batch.stop))
            return (rows["won"].to_numpy(), shelved) if whole else None
        except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
            return None  # A power cut can leave a file short. It is played again.

    def _play(self, batches: list[_Batch], label: str) -> dict[_Batch, tuple[Wins, Shelved]]:
        seed, workers = self.sampling.seed, self.sampling.workers
        is_remote = self.sampling.cluster is not None
        if is_remote or not self._is_warm:
            # One game loads or compiles the kernel before the clock starts.
            first = batches[0].arm.recipe
            warm_up(partial(_play_batch, 0, first, seed, range(1)), workers, key=type(first.game))
            self._is_warm = True
        bundle = max(1, int(1 / max(batch.work for batch in batches)))
        calls = (
            delayed(_play_batch)(
                place,
                batch.arm.recipe,
                batch.seed(seed),
                range(batch.start, batch.stop),
                as_frame=self._shelf.takes_frames and not is_remote,
            )
            for place, batch in enumerate(batches)
        )
        label = f"{label}, {sum(batch.stop - batch.start for batch in batches):,} games"
        finished: dict[_Batch, tuple[Wins, Shelved]] = {}
        started, has_checked_room = time.perf_counter(), False
        with (
            timed_progress(label, sum(batch.work for batch in batches)) as count_done,
            in_parallel(calls, workers, bundle) as results,
        ):
            for place, won, rows in results:
                batch = batches[place]
                if isinstance(rows, bytes) and not (has_checked_room or self._shelf.takes_frames):
                    self._shelf.check_room(len(rows) * (len(batches) - len(finished)))
                    has_checked_room = True
                finished[batch] = won, self._shelf.put(batch.name, rows)
                count_done(batch.work)
        self.seconds += time.perf_counter() - started
        return finished


def _cut(arm: Arm, n_games: int) -> list[_Batch]:
    edges = [*range(arm.n_games, n_games, arm.batch_size), n_games]
    return [_Batch(arm, start, stop) for start, stop in pairwise(edges)]


def _play_batch(
    place: int, recipe: MatchRecipe, seed: int, games: range, as_frame: bool = False
) -> tuple[int, Wins, pl.DataFrame | bytes]:
    """The worker compresses its own rows, so that the thread that shelves them never lags."""
    rows = recipe.build().play(seed, np.arange(games.start, games.stop, dtype=np.int64))
    won = rows["won"].to_numpy()
    if as_frame:
        return place, won, rows
    parquet = io.BytesIO()
    rows.write_parquet(parquet, statistics=False)
    return place, won, parquet.getvalue()


def read_batch(batch: Shelved, columns: list[str]) -> pl.DataFrame:
    """A frame with at least these columns."""
    if isinstance(batch, pl.DataFrame):
        return batch
    return pl.read_parquet(batch, columns=columns, glob=False)


def scan(arms: Iterable[Arm]) -> pl.LazyFrame:
    """The games of some arms, in order, read only as needed."""
    return _scan([batch for arm in arms for batch in arm.batches])


def read_in_parts(arm: Arm) -> Iterator[pl.DataFrame]:
    """An arm's games, in order, as frames that are small enough to hold."""
    step = max(1, _GAMES_IN_A_PART // arm.batch_size)
    for start in range(0, len(arm.batches), step):
        yield _scan(arm.batches[start : start + step]).collect()


def _scan(batches: list[Shelved]) -> pl.LazyFrame:
    # One scan takes only one kind of source.
    sources: list[Any] = batches
    runs = ((kind, list(run)) for kind, run in groupby(sources, type))
    return pl.concat(
        pl.concat(run).lazy() if kind is pl.DataFrame else pl.scan_parquet(run, glob=False)
        for kind, run in runs
    )
