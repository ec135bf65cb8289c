"""How many deals a figure gets. A deal is one game of each side against each opponent."""

import math
from dataclasses import dataclass

from sim.core.sampling import FIRST_CHECK
from sim.studies.lab.question import Question
from sim.studies.lab.readings import Reading

_FEWEST_DEALS = 2
_DEALS_AT_FIRST_CHECK = 100
_MOST_EARLY_DEALS = 250
_EARLY_SHARE = 0.33
_MOST_GROWTH = 8
_OVERSHOOT = 1.07


@dataclass(frozen=True)
class Plan:
    """So many games a side, or a precision within `work`, in batches of a fifth of a second.

    With `each_opponent`, either holds for each opponent, and not only for their mean. Below,
    `width` is the number of opponents, and `cost` the work of one deal.
    """

    games: int | None = None
    precision: float = 0.0
    work: float = math.inf
    each_opponent: bool = False

    def most_deals(self, width: int, cost: float) -> float:
        if self.games is not None:
            return math.ceil(self.games / (1 if self.each_opponent else width))
        return max(_FEWEST_DEALS, self.work // cost) if self.work < math.inf else math.inf

    def first_deals(self, width: int, cost: float) -> int:
        most = self.most_deals(width, cost)
        first = math.ceil(FIRST_CHECK / (1 if self.each_opponent else width))
        # Each look costs a batch for each opponent, so a fine precision starts from more.
        early = (
            min(_MOST_EARLY_DEALS, _EARLY_SHARE / self.precision**2 / width)
            if self.precision
            else 0
        )
        return int(most if self.games else min(max(first, early, _DEALS_AT_FIRST_CHECK), most))

    def next_deals(self, reading: Reading, cost: float) -> int:
        """The size at which to look next, which is the present one once the plan is met.

        Looking often would stop on lucky streaks, so it leaps towards the size that is called for.
        """
        width, deals = reading.table.shape
        first = self.first_deals(width, cost)
        if self.games is not None or deals < first:
            return first
        parts = map(reading.against, range(width)) if self.each_opponent else [reading]
        shortfall = max(part.estimate.half_width for part in parts) / self.precision
        if shortfall <= 1:
            return int(deals)
        growth = min(_OVERSHOOT * shortfall**2, _MOST_GROWTH)
        return int(min(math.ceil(deals * growth), self.most_deals(width, cost)))


def plan_for(question: Question, work: float, each_opponent: bool = False) -> Plan:
    """What the user asked for, or else a hundredth of the metric's range within a budget."""
    sampling, metric = question.sampling, question.metric
    if sampling.games is None and sampling.precision is None:
        return Plan(None, (metric.most - metric.least) / 100, work, each_opponent)
    return Plan(sampling.games, sampling.precision or 0.0, math.inf, each_opponent)
