"""Intervals from seat-swapped pairs of games.

The two games of a pair share their shuffles, so a pair is one observation. Pairs of the same number
share their luck across set-ups too, which a figure over several set-ups has to allow for.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from sim.core.comparisons import Difference
from sim.core.sampling import CHECK_STEP, FIRST_CHECK
from sim.core.statistics import Z_95, Estimate, wilson_interval

PAIRS_KEPT = 4000
"""Enough to tell how two series go together, so that memory does not grow with the run."""
_MOST_GROWTH = 8


class Series:
    """One measure of one set-up, with a value for each pair. `ends` are its usual limits."""

    def __init__(self, ends: tuple[float, float] = (0.0, 1.0)) -> None:
        self.ends = ends
        self.pairs = 0
        self.total = 0.0
        self.start = np.zeros(0, np.float32)
        self._squares = 0.0

    def add(self, values: NDArray[np.float64]) -> "Series":
        self.pairs += len(values)
        self.total += float(values.sum())
        self._squares += float((values * values).sum())
        room = PAIRS_KEPT - len(self.start)
        self.start = np.concatenate([self.start, values[:room].astype(np.float32)])
        return self

    @property
    def mean(self) -> float:
        return self.total / self.pairs

    @property
    def variance(self) -> float:
        return max(0.0, self._squares / self.pairs - self.mean**2)

    def padded(self, weight: float = 1.0) -> tuple[float, float]:
        """The mean and variance after a made-up pair at each end, which keeps few pairs honest."""
        (least, most), pairs = self.ends, self.pairs + 2 * weight
        mean = (self.total + weight * (least + most)) / pairs
        return mean, (self._squares + weight * (least**2 + most**2)) / pairs - mean**2


_Terms = Iterable[tuple[Series, float]]


def _evenly(series: Sequence[Series], sign: float = 1.0) -> list[tuple[Series, float]]:
    return [(each, sign / len(series)) for each in series]


def _variance(terms: _Terms, padded: bool) -> float:
    """Of a weighted sum of means. Two series share their luck for as long as both run."""
    merged: defaultdict[Series, float] = defaultdict(float)
    for each, weight in terms:
        merged[each] += weight
    own = [max(each.variance, each.padded()[1] * padded) for each in merged]
    if len(merged) == 1:
        ((each, weight),) = merged.items()
        return weight * (own[0] / each.pairs) * weight
    weights, pairs = np.array(list(merged.values())), np.array([each.pairs for each in merged])
    shared = min(len(each.start) for each in merged)
    starts = np.array([each.start[:shared] for each in merged], np.float64)
    starts -= starts.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(starts, axis=1)
    starts *= (np.sqrt([each.variance for each in merged]) / np.where(lengths, lengths, 1))[:, None]
    covariance = starts @ starts.T
    np.fill_diagonal(covariance, own)
    variance = max(0.0, float(weights @ (covariance / np.maximum.outer(pairs, pairs)) @ weights))
    # Few pairs say little of how series go together. This widens about as Student's t would.
    return variance * (1 + 4 / shared)


def rate(series: Sequence[Series]) -> Estimate:
    """The mean of some rates, with Wilson's interval for as many games as would vary so much."""
    value, centre = _means(series)
    worth = centre * (1 - centre) / _variance(_evenly(series), padded=True)
    return Estimate(value, *wilson_interval(value, max(1, round(worth))))


def mean(series: Sequence[Series], least: float, most: float = math.inf) -> Estimate:
    value, _ = _means(series)
    variance = _variance(_evenly(series), padded=True)
    return _around(value, variance, series, least, most)


def gap(first: Sequence[Series], second: Sequence[Series]) -> Difference:
    """The mean of some series, less that of others."""
    (value, centre), (other_value, other_centre) = _means(first), _means(second)
    variance = _variance(_evenly(first) + _evenly(second, -1), padded=True)
    return Difference(value - other_value, centre - other_centre, math.sqrt(variance))


def paired_gap(longer: Sequence[Series], shorter: Sequence[Series]) -> Difference:
    """A `gap` over only the pairs that both played, which must be at most `PAIRS_KEPT`.

    Where a change leaves most games alone, the others would add more noise than they remove.
    """
    starts = [
        Series(each.ends).add(each.start[: other.pairs].astype(np.float64))
        for each, other in zip(longer, shorter, strict=True)
    ]
    return gap(starts, shorter)


def share(parts: Sequence[Series], wholes: Sequence[Series]) -> Estimate | None:
    """One count as a share of another, such as uses among holdings. None if there is no whole.

    Series hold means of a pair's two games, so a count is twice a total.
    """
    if not (count := 2 * sum(each.total for each in wholes)):
        return None
    value, variance = _ratio(parts, wholes)
    # Where nothing has differed yet, a pair's two games are taken to agree.
    inflation = variance * count / (value * (1 - value)) if 0 < value < 1 else 2
    return Estimate(value, *wilson_interval(value, max(1, round(count / max(1, inflation)))))


def mean_where(
    values: Sequence[Series], known: Sequence[Series], least: float, most: float
) -> Estimate | None:
    """The mean of a measure that only some games have. The others hold 0 in both series."""
    if not any(each.total for each in known):
        return None
    return _around(*_ratio(values, known), known, least, most)


def _means(series: Sequence[Series]) -> tuple[float, float]:
    """Plain, and padded. They share the made-up pairs, whose pull would not average out."""
    plain = (each.mean for each in series)
    padded = (each.padded(1 / len(series))[0] for each in series)
    return math.fsum(plain) / len(series), math.fsum(padded) / len(series)


def _ratio(parts: Sequence[Series], wholes: Sequence[Series]) -> tuple[float, float]:
    """A ratio of totals, and its variance by the delta method."""
    whole = sum(each.total for each in wholes)
    value = sum(each.total for each in parts) / whole
    terms = [(each, each.pairs / whole) for each in parts]
    terms += [(each, -value * each.pairs / whole) for each in wholes]
    return value, _variance(terms, padded=False)


def _around(
    value: float, variance: float, series: Sequence[Series], least: float, most: float
) -> Estimate:
    """The normal interval, widened as Wilson's is."""
    pairs = sum(each.pairs for each in set(series))
    half = math.hypot(Z_95 * math.sqrt(variance), Z_95**2 / pairs)
    return Estimate(value, max(least, value - half), min(most, value + half))


def next_check(wins: Sequence[Series], precision: float) -> int:
    """The games at which to look next, which are those played once each rate is precise enough.

    Looking often would stop on lucky streaks, so it leaps towards the size that is called for.
    """
    games = 2 * wins[0].pairs if wins else 0
    if games < FIRST_CHECK:
        return FIRST_CHECK
    shortfall = max(rate([each]).half_width for each in wins) / precision
    if shortfall <= 1:
        return games
    return CHECK_STEP * math.ceil(games * min(shortfall**2, _MOST_GROWTH) / CHECK_STEP)
