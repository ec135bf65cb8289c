"""Figures and their intervals as text. In a cell, the second line is the 95% interval."""

import math
from dataclasses import dataclass
from typing import Protocol

from sim.core.english import percent
from sim.core.labs import MARGIN, WIN_RATE, Metric
from sim.core.statistics import Estimate

NOTHING = "-"
TOO_CLOSE = "~"


class Ranked(Protocol):
    @property
    def first_rank(self) -> int: ...

    @property
    def last_rank(self) -> int: ...


def rank(place: Ranked) -> str:
    return str(place.first_rank) + f"-{place.last_rank}" * (place.last_rank > place.first_rank)


def marked(cell: str, is_too_close: bool) -> str:
    return f"{TOO_CLOSE} {cell}" if is_too_close else cell


def span(low: float, high: float, decimals: int = 1, sign: str = "") -> str:
    """An interval, rounded outwards so that it never looks narrower than it is."""
    scale, form = 10**decimals, f"{sign}z.{decimals}f"
    ends = math.floor(round(low * scale, 6)), math.ceil(round(high * scale, 6))
    return f"{ends[0] / scale:{form}} to {ends[1] / scale:{form}}"


@dataclass(frozen=True)
class Units:
    """A metric's figures: a rate in percent, and a change of it in points."""

    metric: Metric

    @property
    def scale(self) -> int:
        return 100 if self.metric.is_rate else 1

    @property
    def decimals(self) -> int:
        return 1 if self.metric.is_rate else self.metric.decimals

    @property
    def change_in(self) -> str:
        return f"Change in {self.metric.name}{', in points' * self.metric.is_rate}"

    def level(self, value: float) -> str:
        return percent(value) if self.metric.is_rate else f"{value:z.{self.decimals}f}"

    def change(self, value: float) -> str:
        return f"{self.scale * value:+z.{self.decimals}f}"

    def amount(self, value: float) -> str:
        """The size of a change, for a sentence."""
        return f"{self.scale * abs(value):.{self.decimals}f}{' points' * self.metric.is_rate}"

    def level_range(self, level: Estimate) -> str:
        return span(self.scale * level.low, self.scale * level.high, self.decimals)

    def change_range(self, delta: Estimate) -> str:
        return span(self.scale * delta.low, self.scale * delta.high, self.decimals, "+")

    def level_cell(self, level: Estimate | None) -> str:
        return f"{self.level(level.value)}\n{self.level_range(level)}" if level else ""

    def change_cell(self, delta: Estimate) -> str:
        return f"{self.change(delta.value)}\n{self.change_range(delta)}"

    def level_in_words(self, level: Estimate) -> str:
        return f"{self.level(level.value)} ({self.level_range(level)})"

    def change_in_words(self, delta: Estimate) -> str:
        unit = " points" * self.metric.is_rate
        return f"{self.change(delta.value)}{unit} ({self.change_range(delta)})"


RATES, MARGINS = Units(WIN_RATE), Units(MARGIN)
TENTHS, HUNDREDTHS = (Units(Metric("mean", "mean", is_rate=False, decimals=n)) for n in (1, 2))
