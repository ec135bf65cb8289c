"""Which set-ups are really harder than which, among all pairs at once."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.core.comparisons import beyond_luck, paired_difference


class Standing(NamedTuple):
    """The ranks, from 1 for the most wins, that the games leave open."""

    first_rank: int
    last_rank: int
    too_close_to: tuple[str, ...]


def standings(wins: Mapping[str, NDArray[np.bool_]]) -> dict[str, Standing]:
    """Each name's place, from games that were played on the same luck."""
    pairs = list(combinations(wins, 2))
    differences = [paired_difference(wins[one], wins[other]) for one, other in pairs]
    beats = {
        pair if difference.centre > 0 else pair[::-1]
        for pair, difference, real in zip(pairs, differences, beyond_luck(differences), strict=True)
        if real
    }

    def standing(name: str) -> Standing:
        above = {other for other in wins if (other, name) in beats}
        below = {other for other in wins if (name, other) in beats}
        close = tuple(other for other in wins if other not in {name, *above, *below})
        return Standing(1 + len(above), len(wins) - len(below), close)

    return {name: standing(name) for name in wins}
