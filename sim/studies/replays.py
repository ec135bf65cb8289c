"""Playing chosen games of a run again, each checked against its stored row."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from sim.core.errors import InputError
from sim.core.games import Match
from sim.core.streams import Indices

INDEX = "index"


def with_index(games: pl.LazyFrame) -> pl.LazyFrame:
    """Number a run's games, since `game` starts again for each set-up."""
    return games.with_row_index(INDEX).cast({INDEX: pl.Int64})


def stacked(frames: Sequence[pl.LazyFrame]) -> pl.LazyFrame:
    """Frames of one game, end to end. Where their content differs in ids, those become text."""
    schemas = [frame.collect_schema() for frame in frames]
    as_text: dict[Any, Any] = {
        name: pl.List(pl.String) if isinstance(dtype, pl.List) else pl.String
        for name, dtype in schemas[0].items()
        if any(schema[name] != dtype for schema in schemas)
    }
    return pl.concat(frame.cast(as_text) for frame in frames)


class Played(NamedTuple):
    """One set-up of a run. Its match is built only if one of its games is wanted."""

    match: Callable[[], Match]
    seed: int
    n_games: int


class Replays:
    """`played` is in the order of `stored`."""

    def __init__(self, played: Sequence[Played], stored: Callable[[], pl.LazyFrame]) -> None:
        self._played = played
        self._starts = [0, *accumulate(each.n_games for each in played)]
        self._stored = stored

    def first(self, n_games: int, n_setups: int) -> list[int]:
        """The indices of the first games of the first set-ups."""
        spans = map(range, self._starts[:n_setups], self._starts[1:])
        return [index for span in spans for index in span[:n_games]]

    def tell(self, index: int) -> str:
        ((match, seed, _, games),) = self._checked([index])
        game = int(games[0])
        where = f"Game {index} of the run is game {game} of its set-up.\n\n" * (game != index)
        return where + match.tell(seed, game)

    def find(self, index: int) -> tuple[Match, int, dict[str, Any]]:
        """A game's match, seed and stored row."""
        ((match, seed, _, _),) = self._checked([index])
        return match, seed, self._stored().slice(index, 1).collect().row(0, named=True)

    def turns(self, indices: Sequence[int]) -> pl.DataFrame:
        return self._rebuild(indices, lambda match: match.turns)

    def events(self, indices: Sequence[int]) -> pl.DataFrame:
        return self._rebuild(indices, lambda match: match.events)

    def _rebuild(
        self,
        indices: Sequence[int],
        frame_of: Callable[[Match], Callable[[int, Indices], pl.DataFrame]],
    ) -> pl.DataFrame:
        if not indices:
            return self._rebuild([0], frame_of).clear()
        frames = [
            frame_of(match)(seed, games).select((pl.col("game") + start).alias(INDEX), pl.all())
            for match, seed, start, games in self._checked(indices)
        ]
        return stacked([frame.lazy() for frame in frames]).collect()

    def _checked(self, indices: Sequence[int]) -> Iterator[tuple[Match, int, int, Indices]]:
        """Each match that has some of the indices, with its seed, first index and `game`s."""
        total = self._starts[-1]
        for index in indices:
            if not 0 <= index < total:
                raise InputError(f"The run has no game {index}. Pick one from 0 to {total - 1}.")
        wanted = np.unique(np.array(indices, np.int64))
        for played, start, stop in zip(self._played, self._starts, self._starts[1:], strict=False):
            own = wanted[(start <= wanted) & (wanted < stop)]
            if len(own):
                match = played.match()
                self._compare(match.play(played.seed, own - start), own)
                yield match, played.seed, start, own - start

    def _compare(self, replayed: pl.DataFrame, indices: Indices) -> None:
        span = self._stored().slice(int(indices[0]), int(indices[-1] - indices[0]) + 1)
        stored = span.filter(pl.col(INDEX).is_in(indices.tolist())).collect(engine="streaming")
        if stored.height != replayed.height:
            raise InputError("The run's games are incomplete. Make the run again.")
        for column in (name for name in replayed.columns if name in stored.columns):
            values = stored[column].to_list(), replayed[column].to_list()
            for index, then, now in zip(indices, *values, strict=True):
                if then != now:
                    raise InputError(
                        f"Game {index} does not replay as it was stored: its {column} was {then} "
                        f"and is now {now}. The rows or the engine have changed, so make the run "
                        "again."
                    )
