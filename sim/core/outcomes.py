"""The records that a kernel fills, one for each game."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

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


class LogPart(NamedTuple):
    """One kind of note in a kernel's log: the most in a game, and the outcome's count of them."""

    record: type
    most: int
    counted_in: str


def play_logged(
    play: Callable[..., None], kit: Records, outcomes: Records, parts: Sequence[LogPart]
) -> Iterator[tuple[Records, ...]]:
    """Play as many games at a time as there is room to log. No games make one empty lot.

    `play` takes the kit, the outcomes and room for each part. A lot is its outcomes, and then the
    notes of each part, one game after another.
    """
    kit = private_copy(kit)
    for start in range(0, max(len(outcomes), 1), _LOGGED_AT_ONCE):
        lot = outcomes[start : start + _LOGGED_AT_ONCE]
        rooms = {part: zeros(part.record, max(len(lot), 1) * part.most) for part in parts}
        play(kit, lot, *rooms.values())
        yield lot, *(room[: lot[part.counted_in].sum()] for part, room in rooms.items())


def private_copy(records: Records) -> Records:
    """Of content that threads share, to write a log in."""
    copy: Records = as_blobs(records).copy().view(records.dtype)
    return copy


def as_blobs(records: Records) -> Records:
    """A view in which each record is one run of bytes, which copies much faster than its fields."""
    return records.view((np.void, records.itemsize))
