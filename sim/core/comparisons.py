"""Differences between samples, and which of many are more than luck."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.core.statistics import Z_95, Estimate, Moments

FAMILY_ERROR = 0.05
FEWEST_RANKED = 5


class Difference(NamedTuple):
    """`centre` is `value` pulled a little towards 0, which keeps small samples honest."""

    value: float
    centre: float
    standard_error: float

    @property
    def estimate(self) -> Estimate:
        half = Z_95 * self.standard_error
        low, high = min(self.value, self.centre - half), max(self.value, self.centre + half)
        return Estimate(self.value, low, high)

    @property
    def p_value(self) -> float:
        return math.erfc(abs(self.centre) / self.standard_error / math.sqrt(2))


def paired_difference(first: NDArray[Any], second: NDArray[Any]) -> Difference:
    """The first mean less the second, of wins or other values from 0 to 1.

    Games at the same place shared their luck; one sample may run on beyond the other. As in Bonett
    and Price's interval, a made-up pair each way keeps it from collapsing where none has differed.
    """
    shared = min(len(first), len(second))
    both = (first[:shared] * second[:shared]).sum()
    mean, variance = _mean_and_variance(Moments.of(first), 0, 1)
    other_mean, other_variance = _mean_and_variance(Moments.of(second), 0, 1)
    shared_means = [(sample[:shared].sum() + 1) / (shared + 2) for sample in (first, second)]
    covariance = both / (shared + 2) - shared_means[0] * shared_means[1]
    longer = max(len(first), len(second)) + 2
    # Where the longer sample's start is untypical of it, the estimates need not add up.
    total = max(variance + other_variance - 2 * covariance / longer, 1 / longer**2)
    return Difference(float(first.mean() - second.mean()), mean - other_mean, math.sqrt(total))


def mean_difference(differences: NDArray[np.float64], step: float = 1.0) -> Difference:
    """The mean of independent differences, with a made-up one of `step` each way.

    For differences of wins this is Bonett and Price's interval.
    """
    centre, variance = _mean_and_variance(Moments.of(differences), -step, step)
    return Difference(float(differences.mean()), centre, math.sqrt(variance))


def gap_between(first: NDArray[np.float64], second: NDArray[np.float64], step: float) -> Difference:
    """One `mean_difference` less another. They share their luck for as long as both run."""
    one, other = mean_difference(first, step), mean_difference(second, step)
    shared, longer = sorted((len(first), len(second)))
    starts = [sample[:shared] - sample[:shared].mean() for sample in (first, second)]
    covariance = float(starts[0] @ starts[1]) / (shared + 2) / (longer + 2)
    variance = one.standard_error**2 + other.standard_error**2 - 2 * covariance
    error = math.sqrt(max(variance, (step / (longer + 2)) ** 2))
    return Difference(one.value - other.value, one.centre - other.centre, error)


def unpaired_difference(first: Moments, second: Moments, least: float = 0) -> Difference:
    """The first mean less the second, of values from `least` to 1 (Agresti and Caffo's way)."""
    mean, variance = _mean_and_variance(first, least, 1)
    other_mean, other_variance = _mean_and_variance(second, least, 1)
    value = first.total / first.games - second.total / second.games
    return Difference(value, mean - other_mean, math.sqrt(variance + other_variance))


def _mean_and_variance(sample: Moments, least: float, most: float) -> tuple[float, float]:
    """The mean and its variance, after one made-up game at each end of the scale."""
    games = sample.games + 2
    mean = (sample.total + least + most) / games
    return mean, ((sample.squares + least**2 + most**2) / games - mean**2) / games


def beyond_luck(differences: Sequence[Difference]) -> list[bool]:
    """Which differences are real, with at most a 5% chance of any false one (Holm's method)."""
    real = [False] * len(differences)
    order = sorted(range(len(differences)), key=lambda place: differences[place].p_value)
    for passed, place in enumerate(order):
        if differences[place].p_value > FAMILY_ERROR / (len(order) - passed):
            break
        real[place] = True
    return real


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> Estimate | None:
    """Spearman's correlation with Bonett and Wright's interval. None if it would mean nothing."""
    n = len(first)
    if n < FEWEST_RANKED or len(set(first)) == 1 or len(set(second)) == 1:
        return None
    rho = float(np.corrcoef(_ranks(first), _ranks(second))[0, 1])
    # Perfect agreement would collapse the interval, so it counts as half a swap short.
    limit = 1 - 6 / (n**3 - n)
    centre = math.atanh(max(-limit, min(limit, rho)))
    half = Z_95 * math.sqrt((1 + rho**2 / 2) / (n - 3))
    return Estimate(rho, min(rho, math.tanh(centre - half)), max(rho, math.tanh(centre + half)))


def _ranks(values: Sequence[float]) -> NDArray[np.float64]:
    """Ties share the mean of their ranks."""
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")) / 2
