"""Which set-ups are really harder than which, among all pairs at once."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.core.comparisons import Difference, beyond_luck, paired_difference


class Standing(NamedTuple):
    """The ranks, from 1 for the most wins, that the games leave open."""

    first_rank: int
    last_rank: int
    too_close_to: tuple[str, ...]


def standings(wins: Mapping[str, NDArray[np.bool_]]) -> dict[str, Standing]:
    """Each name's place, from games that were played on the same luck."""
    pairs = combinations(wins, 2)
    return rank_by(list(wins), {(a, b): paired_difference(wins[a], wins[b]) for a, b in pairs})


def rank_by(
    names: Sequence[str], gaps: Mapping[tuple[str, str], Difference]
) -> dict[str, Standing]:
    """`gaps` holds, for each pair, how far the first is ahead."""
    pairs, differences = list(gaps), list(gaps.values())
    beats = {
        pair if difference.centre > 0 else pair[::-1]
        for pair, difference, real in zip(pairs, differences, beyond_luck(differences), strict=True)
        if real
    }

    def standing(name: str) -> Standing:
        above = {other for other in names if (other, name) in beats}
        below = {other for other in names if (name, other) in beats}
        close = tuple(other for other in names if other not in {name, *above, *below})
        return Standing(1 + len(above), len(names) - len(below), close)

    return {name: standing(name) for name in names}
