"""What the study of a duel finds. Saved runs hold these records, so their fields must last."""

from dataclasses import dataclass

from sim.core.statistics import Estimate

TOLLS = ("fame", "wounds", "units_wounded", "thefts", "cards_played")
"""What is counted for each hero."""


@dataclass(frozen=True, kw_only=True)
class Row:
    """One way to attend, as the aggressor sees it. `tolls` has each hero's means, by name."""

    attend: str
    games: int
    win_rate: Estimate
    loss_rate: Estimate
    stand_off_rate: Estimate
    tolls: tuple[dict[str, Estimate], dict[str, Estimate]]


@dataclass(frozen=True, kw_only=True)
class OtherBot:
    """The first row again, with another bot for the aggressor. `delta` is paired with that row."""

    bot: str
    games: int
    win_rate: Estimate
    delta: Estimate


@dataclass(frozen=True, kw_only=True)
class DuelOdds:
    """`attendance_delta` is the win rate against a partial defence, less the other row's."""

    rows: tuple[Row, ...]
    names: tuple[str, str]
    bots: tuple[str, str]
    attendance_delta: Estimate | None
    other_bots: tuple[OtherBot, ...]
    setting: tuple[str, ...]
    warnings: tuple[str, ...]
    seed: int
    seconds: float
    resumed_games: int

    @property
    def games(self) -> int:
        return sum(row.games for row in self.rows)

    @property
    def precision(self) -> float:
        """The half-width of the widest interval of a win rate."""
        return max(row.win_rate.half_width for row in self.rows)
