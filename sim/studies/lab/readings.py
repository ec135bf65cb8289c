"""Estimates from the games of a trial."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from sim.core.comparisons import Difference, gap_between, mean_difference
from sim.core.labs import Metric
from sim.core.statistics import Estimate, Moments, mean_estimate, pooled_rate

Table = NDArray[np.float64]
"""A row for each opponent, and a column for each deal."""


@dataclass(frozen=True)
class Reading:
    """The games of one deal share their luck, so each deal is one observation."""

    table: Table
    metric: Metric
    is_change: bool
    is_exactly_zero: bool = False

    def against(self, opponent: int) -> "Reading":
        return replace(self, table=self.table[opponent : opponent + 1])

    @property
    def by_deal(self) -> NDArray[np.float64]:
        means: NDArray[np.float64] = self.table.mean(axis=0)
        return means

    @property
    def _step(self) -> float:
        """How far a deal would stray if all of its games went from end to end of the scale."""
        return (self.metric.most - self.metric.least) / math.sqrt(len(self.table))

    @property
    def difference(self) -> Difference:
        return mean_difference(self.by_deal, self._step)

    def less(self, other: "Reading") -> Difference:
        return gap_between(self.by_deal, other.by_deal, self._step)

    @property
    def estimate(self) -> Estimate:
        if self.is_exactly_zero:
            return Estimate(0.0, 0.0, 0.0)
        if self.is_change:
            return self.difference.estimate
        if self.metric.is_rate:
            return pooled_rate(self.by_deal, len(self.table))
        return mean_estimate(Moments.of(self.by_deal), self.metric.least)
