"""The Source through a round: the rolls that it can show, and what each of them can pay."""

from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from sim.mage_knight.combat.unknowns import Bag, fresh_sources
from sim.mage_knight.content import FACES

Demand = tuple[int, ...]
"""The dice that a play takes, in rising order: for each, the faces that will do, a bit a face."""

FACE_BITS = {face: 1 << place for place, face in enumerate(FACES)}
ANY_FACE = sum(FACE_BITS.values())


class Source:
    """Arrays here have one place for each of `rolls`.

    Between two of the hero's turns, each player uses one usable die, picked at random, and rerolls
    it (MK-C6). Depleted dice stay (MK-C8), so the Source wears down as the round goes on.
    """

    def __init__(self, showing: Bag | None, players: int, night: bool) -> None:
        first = fresh_sources(players + 2) if showing is None else {showing: 1.0}
        self.rolls = list(combinations_with_replacement(FACES, len(next(iter(first)))))
        self._places = {roll: place for place, roll in enumerate(self.rolls)}
        self.at_start = np.zeros(len(self.rolls))
        for roll, chance in first.items():
            self.at_start[self._place(roll)] = chance
        one_turn = self._one_turn(depleted="gold" if night else "black")
        self.to_next_turn: NDArray[np.float64] = np.linalg.matrix_power(one_turn, players)
        self._dice = np.array([[FACE_BITS[face] for face in roll] for roll in self.rolls], np.int64)
        self._can_pay: dict[Demand, NDArray[np.bool_]] = {}

    def _place(self, roll: Bag) -> int:
        return self._places[tuple(sorted(roll, key=FACES.index))]

    def _one_turn(self, depleted: str) -> NDArray[np.float64]:
        chances = np.zeros((len(self.rolls), len(self.rolls)))
        for place, roll in enumerate(self.rolls):
            usable = [die for die, face in enumerate(roll) if face != depleted]
            after = [(*roll[:die], face, *roll[die + 1 :]) for die in usable for face in FACES]
            for rerolled in after or [roll]:
                chances[place, self._place(rerolled)] += 1 / max(1, len(after))
        return chances

    def can_pay(self, demand: Demand) -> NDArray[np.bool_]:
        """By Hall's theorem: every group of the dice wanted must find as many dice that suit."""
        if demand not in self._can_pay:
            enough = np.ones(len(self.rolls), np.bool_)
            for size in range(1, len(demand) + 1):
                for group in set(combinations(demand, size)):
                    suit = self._dice & np.bitwise_or.reduce(group)
                    enough &= np.count_nonzero(suit, axis=1) >= size
            self._can_pay[demand] = enough
        return self._can_pay[demand]
