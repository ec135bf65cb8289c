"""95% intervals for sampled figures."""

import math

import numpy as np
from numpy.typing import NDArray

Z_95 = 1.959963984540054

Interval = tuple[float, float]


def wilson_interval(rate: float, games: int) -> Interval:
    """Wilson's interval. It is on the wide side for a mean of chances rather than of wins."""
    spread = Z_95**2 / games
    centre = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(max(0.0, rate * (1 - rate)) * spread + spread**2 / 4) / (1 + spread)
    return max(0.0, min(rate, centre - half)), min(1.0, max(rate, centre + half))


def count_interval(counts: NDArray[np.float64]) -> Interval:
    """An interval for the mean of counts, such as wounds.

    It is the normal interval, widened as Wilson's is, so that it does not collapse where no game
    has differed yet.
    """
    games = len(counts)
    mean = float(counts.mean())
    variance = float(counts.var(ddof=1)) if games > 1 else max(1.0, mean) ** 2
    spread = Z_95**2 / games
    half = math.sqrt(variance * spread + spread**2)
    return max(0.0, mean - half), mean + half
