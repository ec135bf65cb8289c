"""What the balance studies report. Saved runs hold these records, so their fields must last."""

from dataclasses import dataclass
from typing import Any, Literal

from sim.core.labs import Kind, Metric
from sim.core.statistics import Estimate

Verdict = Literal["strong", "weak", "untried", "too close to call"]
Price = Literal["underpriced", "overpriced"]
Outcome = Literal["met", "between", "out of range", "no effect"]


@dataclass(frozen=True, kw_only=True)
class PlayedArm:
    """A set-up that was played, with the run's first `n_files` content files and its changes."""

    stage: str
    label: str
    opponent: str
    seed: int
    games: int
    n_files: int
    changes: tuple[str, ...]
    setup: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class BotCheck:
    """A figure of the study as another bot gives it. For a change, `level` is the baseline."""

    bot: str
    label: str
    games: int
    figure: Estimate
    level: Estimate | None


@dataclass(frozen=True, kw_only=True)
class Work:
    """What every study records of its games."""

    game: str
    title: str
    opponent: tuple[str, str]
    metric: Metric
    setting: tuple[str, ...]
    seed: int
    seconds: float
    resumed_games: int
    unfinished: int
    arms: tuple[PlayedArm, ...]
    other_bots: tuple[BotCheck, ...]

    @property
    def games(self) -> int:
        return sum(arm.games for arm in self.arms)


@dataclass(frozen=True, kw_only=True)
class Answer:
    work: Work


@dataclass(frozen=True, kw_only=True)
class Effect:
    """A paired change against one opponent, or as a mean over all. `games` counts each side's."""

    opponent: str
    name: str
    level: str
    games: int
    before: Estimate
    after: Estimate
    delta: Estimate
    margin_delta: Estimate
    differed: int
    """The pairs of games that gave another metric or margin."""


@dataclass(frozen=True, kw_only=True)
class Strength:
    """`fair` is the change that the entry's cost should buy, and `used` a share of its games."""

    id: str
    name: str
    group: str
    cost: int | None
    overall: Effect
    by_opponent: tuple[Effect, ...]
    used: Estimate | None
    first_rank: int
    last_rank: int
    verdict: Verdict
    fair: float | None = None
    price: Price | None = None
    copies: int | None = None


@dataclass(frozen=True, kw_only=True)
class Synergy:
    """What two entries add together, beyond the sum of what each adds alone."""

    ids: tuple[str, str]
    names: tuple[str, str]
    games: int
    delta: Estimate
    is_confirmed: bool


@dataclass(frozen=True, kw_only=True)
class Ranking(Answer):
    kind: Kind
    rows: tuple[Strength, ...]
    synergies: tuple[Synergy, ...]
    levels_were_chosen: bool


@dataclass(frozen=True, kw_only=True)
class Comparison(Answer):
    """With several opponents, the first row is their mean. `is_real` has a value for each row."""

    change: str
    rows: tuple[Effect, ...]
    is_real: tuple[bool, ...]
    margin_is_real: bool
    is_identical: bool
    wins: Effect | None = None
    """The overall change in win rate, where the metric is a reward."""


@dataclass(frozen=True, kw_only=True)
class Point:
    """One value of a parameter. It has a `strength` where that is the target."""

    value: int
    games: int
    level: Estimate
    strength: Estimate | None

    @property
    def figure(self) -> Estimate:
        return self.strength or self.level


@dataclass(frozen=True, kw_only=True)
class Tuning(Answer):
    """`confirmed` starts with the answer, and shares no game with `curve`."""

    path: str
    entry: str
    now: int | None
    target: float
    baseline: str | None
    """What the entry's strength is measured against, where that is the target."""
    outcome: Outcome
    confirmed: tuple[Point, ...]
    curve: tuple[Point, ...]
    crossings: int


@dataclass(frozen=True, kw_only=True)
class Offer:
    """A market, as ids, names and costs, with its fresh games."""

    ids: tuple[str, ...]
    names: tuple[str, ...]
    types: tuple[str, ...]
    costs: tuple[int, ...]
    games: int
    win_rate: Estimate
    margin: Estimate


@dataclass(frozen=True, kw_only=True)
class MarketSearch(Answer):
    """`offers` are in the order of the race, which the fresh games played no part in."""

    against: str
    goal: Literal["easiest", "hardest"] | float
    offers: tuple[Offer, ...]
    at_random: Estimate
    raced: int
    """How many markets were tried."""
