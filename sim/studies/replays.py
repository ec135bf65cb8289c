"""Playing chosen games of a run again, each checked against its stored row."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

import numpy as np
import polars as pl

from sim.core.errors import InputError
from sim.core.games import Match
from sim.core.streams import Indices

INDEX = "index"


def with_index(games: pl.LazyFrame) -> pl.LazyFrame:
    """Number a run's games, since `game` starts again for each set-up."""
    return games.with_row_index(INDEX).cast({INDEX: pl.Int64})


class Replays:
    """`matches` and `n_games` are those of the run's set-ups, in the order of `stored`."""

    def __init__(
        self,
        matches: Sequence[Match],
        n_games: Sequence[int],
        seed: int,
        stored: Callable[[], pl.LazyFrame],
    ) -> None:
        self._matches = matches
        self._starts = [0, *accumulate(n_games)]
        self._seed = seed
        self._stored = stored

    def first(self, n_games: int) -> list[int]:
        """The indices of each set-up's first games."""
        spans = map(range, self._starts, self._starts[1:])
        return [index for span in spans for index in span[:n_games]]

    def tell(self, index: int) -> str:
        ((match, _, games),) = self._checked([index])
        return match.tell(self._seed, int(games[0]))

    def turns(self, indices: Sequence[int]) -> pl.DataFrame:
        return self._rebuild(indices, lambda match, games: match.turns(self._seed, games))

    def events(self, indices: Sequence[int]) -> pl.DataFrame:
        return self._rebuild(indices, lambda match, games: match.events(self._seed, games))

    def _rebuild(
        self, indices: Sequence[int], frame_of: Callable[[Match, Indices], pl.DataFrame]
    ) -> pl.DataFrame:
        if not indices:
            return self._rebuild([0], frame_of).clear()
        return pl.concat(
            frame_of(match, games).select((pl.col("game") + start).alias(INDEX), pl.all())
            for match, start, games in self._checked(indices)
        )

    def _checked(self, indices: Sequence[int]) -> Iterator[tuple[Match, int, Indices]]:
        """Each match that has some of the indices, with its first index and their `game`s."""
        total = self._starts[-1]
        for index in indices:
            if not 0 <= index < total:
                raise InputError(f"The run has no game {index}. Pick one from 0 to {total - 1}.")
        wanted = np.unique(np.array(indices, np.int64))
        for match, start, stop in zip(self._matches, self._starts, self._starts[1:], strict=False):
            own = wanted[(start <= wanted) & (wanted < stop)]
            if len(own):
                self._compare(match.play(self._seed, own - start), own)
                yield match, start, own - start

    def _compare(self, replayed: pl.DataFrame, indices: Indices) -> None:
        span = self._stored().slice(int(indices[0]), int(indices[-1] - indices[0]) + 1)
        stored = span.filter(pl.col(INDEX).is_in(indices.tolist())).collect(engine="streaming")
        if stored.height != replayed.height:
            raise InputError("The run's games are incomplete. Make the run again.")
        for column in (name for name in replayed.columns if name in stored.columns):
            for index, then, now in zip(indices, stored[column], replayed[column], strict=True):
                if then != now:
                    raise InputError(
                        f"Game {index} does not replay as it was stored: its {column} was {then} "
                        f"and is now {now}. The rows or the engine have changed, so make the run "
                        "again."
                    )
