"""What is measured of each turn's hand, and the tally of it over rounds."""

from collections import defaultdict
from collections.abc import Iterable

from sim.mage_knight.cycling.reach import Reach
from sim.mage_knight.cycling.round import Round
from sim.mage_knight.cycling.source import Source
from sim.mage_knight.cycling.ways import MEASURES

Weights = defaultdict[tuple[int, str], defaultdict[int, float]]
"""For a turn and a quantity, the weight of each value: a chance, or a number of rounds."""


def no_weights() -> Weights:
    return defaultdict(lambda: defaultdict(float))


class Gauges:
    """The searches for one round. A need is met if its last measure is, after the others."""

    def __init__(self, round_: Round) -> None:
        cards, night = round_.cards, round_.night
        self.source = Source(round_.source, round_.players, night)
        self.reach = {name: Reach(cards, self.source, night, name) for name in MEASURES}
        self.need: Reach | None = None
        self.needed = 0
        if round_.need:
            *first, (last, self.needed) = round_.need.items()
            self.need = self.reach[last]
            if first:
                self.need = Reach(cards, self.source, night, last, dict(first))
        self.searches = {*self.reach.values(), *filter(None, [self.need])}

    def meets_need(self, hand: Iterable[str], crystals: tuple[str, ...], roll: int) -> bool:
        return self.need is not None and bool(self.need.of(hand, crystals)[roll] >= self.needed)
