"""Counting one nemesis's games in one pass, a part at a time.

Every sum is of integers, so no figure depends on the parts or on the order in which Polars adds.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

import polars as pl

from sim.core.statistics import Estimate, Moments, mean_estimate, rate_estimate
from sim.studies.contrasts import Sums, Trial, with_against_without
from sim.studies.difficulty.answer import ENDINGS, FEWEST_TO_DESCRIBE, LOSSES, Closeness, Ending

_MARGIN_STEPS = 100_000
_SUMMED = ("games", "wins", "margins", "squares")


class Tallies:
    """The figures of one set-up's games, whose first has `first_index` in the run."""

    def __init__(self, parts: Iterable[pl.DataFrame], first_index: int) -> None:
        self._first_index = first_index
        self._whole: Counter[str] = Counter()
        self._first_games: dict[str, int] = {}
        self._player_turns = {ending: Counter[int]() for ending in ENDINGS}
        self._gravehold_life_in_wins: Counter[int] = Counter()
        self._exhausted_in_wins: Counter[int] = Counter()
        self._nemesis_life_in_losses: Counter[int] = Counter()
        self._dealt: dict[str, list[pl.DataFrame]] = {"mage": [], "card": []}
        for part in parts:
            self._count_ends(part)
            self._count_dealt(part)

    def _count_ends(self, games: pl.DataFrame) -> None:
        ends = games.group_by("ending", "player_turns").agg(pl.len(), pl.col("game").min())
        for ending, turns, count, first in ends.iter_rows():
            self._player_turns[ending][turns] += count
            self._first_games[ending] = min(first, self._first_games.get(ending, first))
        won, lost = games["won"], games["ending"].is_in(LOSSES)
        self._gravehold_life_in_wins.update(_histogram(games["gravehold_life"].filter(won)))
        self._exhausted_in_wins.update(_histogram(games["exhausted"].filter(won)))
        self._nemesis_life_in_losses.update(_histogram(games["nemesis_life"].filter(lost)))

    def _count_dealt(self, games: pl.DataFrame) -> None:
        margin = (pl.col("margin").cast(pl.Float64) * _MARGIN_STEPS).round().cast(pl.Int64)
        wins, one = pl.col("won").cast(pl.Int64), pl.lit(1, pl.Int64)
        games = games.with_columns(games=one, wins=wins, margins=margin, squares=margin * margin)
        self._whole.update(games.select(_SUMMED).sum().row(0, named=True))
        sums = pl.col(_SUMMED).sum()
        for column in games.columns:
            by_id = games.group_by(id=column)
            if column.startswith("mage_"):
                self._dealt["mage"].append(by_id.agg(sums))
            elif column.startswith("pile_"):
                bought = pl.col(column.replace("pile_", "bought_")) > 0
                self._dealt["card"].append(by_id.agg(sums, used=bought.cast(pl.Int64).sum()))

    def margin(self) -> Estimate:
        return mean_estimate(_as_sums(self._whole).margins, least=-1.0, most=1.0)

    def player_turns(self) -> Estimate:
        return _mean(sum(self._player_turns.values(), Counter[int]()))

    def endings(self) -> dict[str, Ending]:
        return {
            ending: Ending(
                games=turns.total(),
                by_player_turns=dict(sorted(turns.items())),
                example=self._first_index + self._first_games[ending],
            )
            for ending, turns in self._player_turns.items()
            if turns
        }

    def closeness(self) -> Closeness:
        wins, unscathed = self._whole["wins"], self._exhausted_in_wins[0]
        return Closeness(
            wins_by_gravehold_life=dict(sorted(self._gravehold_life_in_wins.items())),
            gravehold_life_in_wins=_mean_of_enough(self._gravehold_life_in_wins),
            wins_with_exhaustion=rate_estimate(wins - unscathed, wins) if wins else None,
            nemesis_life_in_losses=_mean_of_enough(self._nemesis_life_in_losses),
        )

    def trials(self, kind: str) -> dict[str, Trial]:
        """Each mage or card. What is in every game has nothing to be compared with."""
        totals = pl.concat(self._dealt[kind]).drop_nulls("id").group_by("id").sum().sort("id")
        return {
            sums["id"]: with_against_without(
                _as_sums(sums), _as_sums(self._whole), sums.get("used")
            )
            for sums in totals.to_dicts()
            if sums["games"] < self._whole["games"]
        }


def _histogram(values: pl.Series) -> dict[int, int]:
    return dict(values.value_counts().iter_rows())


def _mean(histogram: Counter[int]) -> Estimate:
    sums = (sum(games * value**power for value, games in histogram.items()) for power in range(3))
    return mean_estimate(Moments(*sums), least=0.0)


def _mean_of_enough(histogram: Counter[int]) -> Estimate | None:
    return _mean(histogram) if histogram.total() >= FEWEST_TO_DESCRIBE else None


def _as_sums(sums: Mapping[str, int]) -> Sums:
    games, wins = sums["games"], sums["wins"]
    margins = Moments(games, sums["margins"] / _MARGIN_STEPS, sums["squares"] / _MARGIN_STEPS**2)
    return Sums(Moments(games, wins, wins), margins)
