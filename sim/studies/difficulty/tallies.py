"""Counting one nemesis's games without holding them in memory.

Every sum is of integers, so the figures do not depend on the order in which Polars adds.
"""

from collections.abc import Mapping

import polars as pl

from sim.core.statistics import Estimate, Moments, mean_estimate, rate_estimate
from sim.studies.contrasts import Tally, Trial, with_against_without
from sim.studies.difficulty.answer import ENDINGS, LOSSES, Closeness, Ending

_MARGIN_STEPS = 100_000
_MARGIN = (pl.col("margin").cast(pl.Float64) * _MARGIN_STEPS).round().cast(pl.Int64)
_GAMES = pl.len().cast(pl.Int64).alias("games")
_SUMS = (
    _GAMES,
    pl.col("won").cast(pl.Int64).sum().alias("wins"),
    _MARGIN.sum().alias("margins"),
    (_MARGIN * _MARGIN).sum().alias("squares"),
)


class Tallies:
    """The figures of one set-up's games, whose first has `first_index` in the run."""

    def __init__(self, games: pl.LazyFrame, first_index: int) -> None:
        self._games = games
        self._first_index = first_index
        self._whole = _tally(_collect(games.select(_SUMS)).row(0, named=True))

    def margin(self) -> Estimate:
        return mean_estimate(self._whole.margins, least=-1, most=1)

    def endings(self) -> dict[str, Ending]:
        groups = self._games.group_by("ending", "player_turns").agg(_GAMES, pl.col("game").min())
        counts = _collect(groups).sort("player_turns")
        by_ending = {ending: counts.filter(pl.col("ending") == ending) for ending in ENDINGS}
        return {
            ending: Ending(
                games=sum(own["games"]),
                by_player_turns=dict(own.select("player_turns", "games").iter_rows()),
                example=self._first_index + min(own["game"]),
            )
            for ending, own in by_ending.items()
            if own.height
        }

    def closeness(self) -> Closeness:
        wins = self._games.filter("won")
        losses = self._games.filter(pl.col("ending").is_in(LOSSES))
        gravehold_life = _histogram(wins, "gravehold_life")
        exhausted = _histogram(wins, "exhausted")
        n_wins = sum(exhausted.values())
        with_exhaustion = rate_estimate(n_wins - exhausted.get(0, 0), n_wins) if n_wins else None
        nemesis_life = _histogram(losses, "nemesis_life")
        return Closeness(
            wins_by_gravehold_life=gravehold_life,
            gravehold_life_in_wins=mean_count(gravehold_life) if gravehold_life else None,
            wins_with_exhaustion=with_exhaustion,
            nemesis_life_in_losses=mean_count(nemesis_life) if nemesis_life else None,
        )

    def mages(self) -> dict[str, Trial]:
        return self._dealt([self._by(seat) for seat in self._columns("mage_")])

    def cards(self) -> dict[str, Trial]:
        piles = zip(self._columns("pile_"), self._columns("bought_"), strict=True)
        return self._dealt(
            [self._by(pile, used=(pl.col(bought) > 0).sum()) for pile, bought in piles]
        )

    def _columns(self, prefix: str) -> list[str]:
        return [name for name in self._games.collect_schema() if name.startswith(prefix)]

    def _by(self, column: str, **more: pl.Expr) -> pl.DataFrame:
        sums = _collect(self._games.group_by(id=column).agg(*_SUMS, **more))
        return sums.with_columns(pl.col("id").cast(pl.String)).drop_nulls("id")

    def _dealt(self, places: list[pl.DataFrame]) -> dict[str, Trial]:
        """What is in every game has nothing to be compared with, and is left out."""
        totals = pl.concat(places).group_by("id").sum().sort("id")
        return {
            sums["id"]: with_against_without(_tally(sums), self._whole, sums.get("used"))
            for sums in totals.filter(pl.col("games") < self._whole.wins.games).to_dicts()
        }


def mean_count(*histograms: Mapping[int, int]) -> Estimate:
    """The mean of a count, from the number of games that had each value."""
    bars = [bar for histogram in histograms for bar in histogram.items()]
    moments = (sum(games * value**power for value, games in bars) for power in range(3))
    return mean_estimate(Moments(*moments), least=0)


def _collect(query: pl.LazyFrame) -> pl.DataFrame:
    return query.collect(engine="streaming")


def _histogram(games: pl.LazyFrame, column: str) -> dict[int, int]:
    counts = games.group_by(pl.col(column).cast(pl.Int64)).agg(_GAMES).sort(column)
    return dict(_collect(counts).iter_rows())


def _tally(sums: Mapping[str, int]) -> Tally:
    games, wins = sums["games"], sums["wins"]
    margins = Moments(games, sums["margins"] / _MARGIN_STEPS, sums["squares"] / _MARGIN_STEPS**2)
    return Tally(Moments(games, wins, wins), margins)
