"""Distributions of small whole numbers, counted exactly or from a sample."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sim.core.statistics import Interval, count_interval


@dataclass(frozen=True)
class Tally:
    """The weight of each value from 0 up: its chance, or how many games had it."""

    weights: tuple[float, ...]

    @classmethod
    def of(cls, weights: Mapping[int, float]) -> "Tally":
        top = max((value for value, weight in weights.items() if weight > 0), default=0)
        return cls(tuple(float(weights.get(value, 0)) for value in range(top + 1)))

    @property
    def total(self) -> float:
        return sum(self.weights)

    @property
    def chances(self) -> tuple[float, ...]:
        total = self.total
        return tuple(weight / total for weight in self.weights)

    @property
    def mean(self) -> float:
        return sum(value * weight for value, weight in enumerate(self.weights)) / self.total

    def at_least(self, value: int) -> float:
        return sum(self.weights[value:]) / self.total

    def mean_interval(self) -> Interval:
        """For weights that count games."""
        values = np.arange(len(self.weights), dtype=np.float64)
        return count_interval(np.repeat(values, np.array(self.weights, np.int64)))
