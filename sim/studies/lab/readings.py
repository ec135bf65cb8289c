"""Estimates from the games of a trial."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.core.comparisons import Difference, gap_between, mean_difference
from sim.core.labs import Metric
from sim.core.statistics import Estimate, Moments, mean_estimate, pooled_rate, wilson_interval

Table = NDArray[np.float64]
"""A row for each opponent, and a column for each deal."""


@dataclass(frozen=True)
class Reading:
    """The games of one deal share their luck, so each `stride` of deals is one observation."""

    table: Table
    metric: Metric
    is_change: bool
    is_exactly_zero: bool = False
    stride: int = 1

    def against(self, opponent: int) -> "Reading":
        return replace(self, table=self.table[opponent : opponent + 1])

    @cached_property
    def by_deal(self) -> NDArray[np.float64]:
        """The mean of each observation."""
        return _totals(self.table, self.stride) / self._games_in_each

    @property
    def _games_in_each(self) -> int:
        return len(self.table) * self.stride

    @property
    def _step(self) -> float:
        """How far a deal would stray if all of its games went from end to end of the scale."""
        return (self.metric.most - self.metric.least) / math.sqrt(self._games_in_each)

    @property
    def difference(self) -> Difference:
        return mean_difference(self.by_deal, self._step)

    def less(self, other: "Reading") -> Difference:
        return gap_between(self.by_deal, other.by_deal, self._step)

    @cached_property
    def estimate(self) -> Estimate:
        if self.is_exactly_zero:
            return Estimate(0.0, 0.0, 0.0)
        if self.is_change:
            # Only a synergy, the sum of two changes, can lie beyond the ends of a rate.
            change = self.difference.estimate
            return change.within(1) if self.metric.is_rate and abs(change.value) <= 1 else change
        if self.metric.is_rate:
            return pooled_rate(self.by_deal, self._games_in_each)
        return mean_estimate(Moments.of(self.by_deal), self.metric.floor)


def share_of(table: Table, stride: int) -> Estimate | None:
    """The share of ones among the games that are not NaN, or None if all are."""
    ones, counts = _totals(np.nan_to_num(table), stride), _totals(~np.isnan(table), stride)
    if not (games := counts.sum()):
        return None
    if games == table.size:
        return pooled_rate(ones / counts, len(table) * stride)
    # As in `pooled_rate`: as many independent games as would vary so much, with a made-up stray.
    rate = float(ones.sum() / games)
    variance = (((ones - rate * counts) ** 2).sum() + counts.max()) / games**2
    worth = min(max(rate * (1 - rate) / variance, np.count_nonzero(counts)), games)
    return Estimate(rate, *wilson_interval(rate, round(worth)))


def _totals(table: NDArray[Any], stride: int) -> NDArray[np.float64]:
    totals: NDArray[np.float64] = table.sum(axis=0, dtype=np.float64)
    return totals if stride == 1 else totals.reshape(-1, stride).sum(axis=1)
