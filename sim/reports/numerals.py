"""Figures and intervals as text."""

import math

from sim.core.statistics import Estimate


def points(difference: float) -> str:
    """A difference of rates, in percentage points."""
    return f"{100 * difference:+z.1f}"


def percent_range(rate: Estimate) -> str:
    return span(100 * rate.low, 100 * rate.high)


def span(low: float, high: float, decimals: int = 1, sign: str = "") -> str:
    """An interval, rounded outwards so that it never looks narrower than it is."""
    scale, form = 10**decimals, f"{sign}z.{decimals}f"
    ends = math.floor(round(low * scale, 6)), math.ceil(round(high * scale, 6))
    return f"{ends[0] / scale:{form}} to {ends[1] / scale:{form}}"
