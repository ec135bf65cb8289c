"""The answer about seeing cards, as it is printed and saved."""

from dataclasses import dataclass, field
from typing import Literal

from sim.core.statistics import Interval

TOGETHER = "all together"
"""The `card` of the rows about seeing every named card."""


@dataclass(frozen=True, kw_only=True)
class Sighting:
    """A card by the conflict phase of round `turn`. Turn 0 is the set-up, after the mulligan."""

    card: str
    side: str
    turn: int
    p_seen: float
    p_without_mulligan: float
    copies: float | None
    """The mean of the copies seen."""
    by_bid: dict[str, float]
    """`p_seen` if every bid were the same. Empty for a dynasty card."""
    distribution: dict[str, tuple[float, ...]]
    intervals: dict[str, Interval] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class SightCycle:
    title: str
    setting: tuple[str, ...]
    policy: tuple[str, ...]
    omitted_effects: tuple[str, ...]
    names: dict[str, str]
    rows: tuple[Sighting, ...]
    method: Literal["exact"] = "exact"
    games: int = 0
    seed: int
    seconds: float

    def of(self, card: str) -> list[Sighting]:
        return [row for row in self.rows if row.card == card]
