"""Intervals that count each deal once.

Games with the same index share their map and decks, and the heroes of one game share its fate. So
all that one deal gives, in any set-up and seat, is a single observation.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.core.comparisons import Difference, mean_difference
from sim.core.statistics import Estimate, Moments, mean_estimate, pooled_rate

SCORE_STRAY = 20.0
"""A large difference of two scores. One is made up each way, which keeps few deals honest."""


class ByDeal(NamedTuple):
    """A measure's mean in each of some deals, which have `width` games each."""

    deals: NDArray[np.int64]
    means: NDArray[np.float64]
    width: int

    @classmethod
    def of(cls, deals: NDArray[np.int64], values: NDArray[np.float64], games: int) -> "ByDeal":
        """From a value for each hero, in `games` games. Every deal must have as many."""
        distinct, places = np.unique(deals, return_inverse=True)
        means = np.bincount(places, values) / np.bincount(places)
        return cls(distinct, means, games // len(distinct))

    def rate(self) -> Estimate:
        return pooled_rate(self.means, self.width)

    def mean(self, least: float = -math.inf, most: float = math.inf) -> Estimate:
        """Widened about as Student's t would, since a slow scenario may have few deals."""
        plain = mean_estimate(Moments.of(self.means), -math.inf)
        half = plain.half_width * _t_over_z(max(1, len(self.means) - 1))
        return Estimate(plain.value, max(least, plain.value - half), min(most, plain.value + half))

    def less(self, other: "ByDeal", stray: float) -> Difference:
        """One mean less another, paired on the deals that both have.

        Each deal stands for the difference, plus its own pull on the two means. Where both have
        the same deals, that is simply its paired difference.
        """
        deals = np.union1d(self.deals, other.deals)
        differences = np.full(len(deals), self.means.mean() - other.means.mean())
        for side, sign in ((self, 1), (other, -1)):
            pulls = (side.means - side.means.mean()) * len(deals) / len(side.deals)
            differences[np.searchsorted(deals, side.deals)] += sign * pulls
        # The stray is that of a deal of the smaller side, which pulls the harder.
        fewest = min(len(self.deals), len(other.deals))
        plain = mean_difference(differences, stray * len(deals) / fewest)
        return plain._replace(standard_error=plain.standard_error * _t_over_z(fewest + 1))


def _t_over_z(degrees: int) -> float:
    """The ratio of Student's 95% quantile to the normal one: a close fit, never too small."""
    return 1 + 1.21 / degrees + 1.44 / degrees**2 + 2.84 / degrees**3
