"""95% intervals for sampled figures."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Z_95 = 1.959963984540054

Interval = tuple[float, float]


@dataclass(frozen=True)
class Estimate:
    """A sampled figure with its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def within(self, limit: float) -> "Estimate":
        """A difference whose interval stops where the scale does, each way."""
        return Estimate(self.value, max(self.low, -limit), min(self.high, limit))


class Moments(NamedTuple):
    """A sample, as the sums that its mean and variance need."""

    games: int
    total: float
    squares: float

    @classmethod
    def of(cls, values: NDArray[Any]) -> "Moments":
        return cls(len(values), float(values.sum()), float((values * values).sum()))

    def less(self, part: "Moments") -> "Moments":
        return Moments(
            self.games - part.games, self.total - part.total, self.squares - part.squares
        )


def wilson_interval(rate: float, games: int) -> Interval:
    """Wilson's interval. It is on the wide side for a mean of chances rather than of wins."""
    spread = Z_95**2 / games
    centre = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(max(0.0, rate * (1 - rate)) * spread + spread**2 / 4) / (1 + spread)
    return max(0.0, min(rate, centre - half)), min(1.0, max(rate, centre + half))


def rate_estimate(count: float, games: int) -> Estimate:
    return Estimate(count / games, *wilson_interval(count / games, games))


def pooled_rate(rates: NDArray[np.float64], games_in_each: int) -> Estimate:
    """The mean of independent rates, each of some games that need not be independent.

    Wilson's interval is taken for as many independent games as would vary so much.
    """
    rate, count = float(rates.mean()), len(rates)
    # A made-up stray rate stands for the rare, lopsided ones that have not come up yet.
    variance = (count * float(rates.var()) + 1 / games_in_each) / (count + 1)
    worth = min(max(rate * (1 - rate) / variance, 1), games_in_each)
    return Estimate(rate, *wilson_interval(rate, round(count * worth)))


def mean_estimate(sample: Moments, least: float, most: float = math.inf) -> Estimate:
    """The mean of values that lie between two limits.

    It has the normal interval, widened as Wilson's is, so that it does not collapse where no game
    has differed yet.
    """
    games = sample.games
    mean = sample.total / games
    scatter = max(0.0, sample.squares - games * mean**2)
    variance = scatter / (games - 1) if games > 1 else max(1.0, mean) ** 2
    spread = Z_95**2 / games
    half = math.sqrt(variance * spread + spread**2)
    return Estimate(mean, max(least, mean - half), min(most, mean + half))


def count_interval(counts: NDArray[np.float64]) -> Interval:
    """An interval for the mean of counts, such as wounds."""
    estimate = mean_estimate(Moments.of(counts), least=0.0)
    return estimate.low, estimate.high
