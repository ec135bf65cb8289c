"""The records that a kernel fills, one for each game."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from sim.core.packing import key_of
from sim.core.records import Records, zeros

_LOGGED_AT_ONCE = 256


def blank_outcomes(record: type, seed: int, games: ArrayLike) -> Records:
    """With only their `seed` and `index` set."""
    indices = np.asarray(games, np.int64).ravel()
    outcomes = zeros(record, len(indices))
    outcomes["seed"] = key_of(str(seed))
    outcomes["index"] = indices
    return outcomes


def in_lots(outcomes: Records) -> Iterator[Records]:
    """As many at a time as there is room to log. No games make one empty lot."""
    for start in range(0, max(len(outcomes), 1), _LOGGED_AT_ONCE):
        yield outcomes[start : start + _LOGGED_AT_ONCE]


def private_copy(records: Records) -> Records:
    """Of content that threads share, to write a log in. Bytes copy much faster than fields."""
    copy: Records = records.view(np.uint8).copy().view(records.dtype)
    return copy
