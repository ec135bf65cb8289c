"""Played games as a sheet with a line for each hero, and the figures that are read off it."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
import polars as pl

from sim.core.comparisons import Difference
from sim.core.statistics import Estimate
from sim.studies.ranking import rank_by
from sim.studies.scenarios.answer import CATEGORIES, CAUSES, PARTS, Course, Place, Profile
from sim.studies.scenarios.deals import SCORE_STRAY, ByDeal

_OF_THE_GAME = ("game", "won", "unfinished", "margin", "rounds", "mission_points")
_PLACE = "place"


class Sheet:
    """`place` numbers the games of the set-ups end to end, while `game` is the deal."""

    def __init__(self, lines: pl.DataFrame) -> None:
        self.lines = lines

    @classmethod
    def of(cls, games: pl.LazyFrame) -> "Sheet":
        own = games.select(*_OF_THE_GAME, "heroes", focus="seat").with_row_index(_PLACE)
        return cls(own.explode("heroes").unnest("heroes").collect())

    def where(self, condition: pl.Expr) -> "Sheet":
        return Sheet(self.lines.filter(condition))

    def focus(self) -> "Sheet":
        return self.where(pl.col("seat") == pl.col("focus"))

    def of_heroes(self, heroes: Sequence[str]) -> "Sheet":
        return self.where(pl.col("hero").cast(pl.String).is_in(list(heroes)))

    def twins_of(self, other: "Sheet") -> "Sheet":
        """The lines of the same heroes in the same deals."""
        return Sheet(self.lines.join(other.lines, ["game", "hero"], "semi", maintain_order="left"))

    @property
    def games(self) -> int:
        return self.lines[_PLACE].n_unique()

    @property
    def has_rivals(self) -> bool:
        return self.lines["first_place"][0] is not None

    def by_deal(self, measure: str | pl.Expr) -> ByDeal:
        values = self.lines.select(measure).to_series().to_numpy().astype(np.float64)
        return ByDeal.of(self.lines["game"].to_numpy(), values, self.games)

    def score_less(self, other: "Sheet") -> Difference:
        return self.by_deal("score").less(other.by_deal("score"), SCORE_STRAY)

    def wins_less(self, other: "Sheet") -> Difference:
        return self.by_deal("won").less(other.by_deal("won"), 1.0)

    def profile(self) -> Profile:
        lines = self.lines
        return Profile(
            games=self.games,
            unfinished=lines.filter("unfinished")[_PLACE].n_unique(),
            win_rate=self.by_deal("won").rate(),
            first_place=self.by_deal("first_place").rate() if self.has_rivals else None,
            score=self.by_deal("score").mean(),
            fame=self.by_deal("fame").mean(least=0.0),
            rounds=self.by_deal("rounds").mean(least=0.0),
            margin=self.by_deal("margin").mean(-1.0, 1.0),
            scores=_histogram(lines["score"]),
            scores_at_goal=_histogram(lines.filter("won")["score"]),
        )

    def course(self) -> Course:
        fames = pl.col("fame_by_round").list
        rounds = range(self.lines.select(fames.len().min()).item())
        return Course(
            fame_by_round=tuple(self.by_deal(fames.get(each)).mean(0.0) for each in rounds),
            wounds={cause: self.by_deal(f"wounds_from_{cause}").mean(0.0) for cause in CAUSES},
        )

    def parts(self) -> dict[str, Estimate]:
        """What the score is made of. A team counts its lowest fame, and each category's best."""
        sheet = self
        if not self.has_rivals:
            lowest, best = ("fame", "beating"), [each for each in CATEGORIES if each != "beating"]
            counted = pl.col(lowest).min().over(_PLACE), pl.col(best).max().over(_PLACE)
            sheet = Sheet(self.lines.with_columns(counted))
        return {
            part: sheet.by_deal(part).mean() for part in PARTS if (sheet.lines[part] != 0).any()
        }

    def seats(self) -> tuple[Place, ...]:
        """In their order. Only rivals' seats can be ranked."""
        if not self.has_rivals:
            return ()
        seats = sorted(self.lines["seat"].unique())
        sheets = {str(seat): self.where(pl.col("seat") == seat) for seat in seats}
        return tuple(places(sheets, {seat: f"Seat {seat}" for seat in sheets}))

    def took(self, tactic: str) -> Estimate:
        """The share of heroes that took a tactic in some round."""
        has = pl.col("tactics").cast(pl.List(pl.String)).list.contains(tactic)
        return self.by_deal(has).rate()

    def typical(self) -> int:
        """The place of a game with the commoner outcome, and the median score among those."""
        lines = self.focus().lines
        alike = lines.filter(pl.col("won") == (pl.col("won").mean() >= 0.5))
        return int(alike.sort("score", _PLACE)[_PLACE][alike.height // 2])

    def first_unfinished(self) -> int | None:
        first: int | None = self.lines.filter("unfinished").select(pl.col(_PLACE).min()).item()
        return first


def places(sheets: Mapping[str, Sheet], names: Mapping[str, str]) -> list[Place]:
    """Each sheet's rank by score, allowing for the number of comparisons."""
    gaps = {(a, b): sheets[a].score_less(sheets[b]) for a, b in combinations(sheets, 2)}
    return [
        Place(id=id_, name=names[id_], **standing._asdict(), profile=sheets[id_].profile())
        for id_, standing in rank_by(list(sheets), gaps).items()
    ]


def _histogram(values: pl.Series) -> dict[int, int]:
    return dict(sorted(values.value_counts().iter_rows()))
