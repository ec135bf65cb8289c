"""Random streams that depend only on the seed, the game's index and their purpose.

A game's luck is therefore the same in any batch and on any worker, and a short run is the start of
a long one.
"""

import hashlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]


def _name_hash(name: str) -> np.uint64:
    return np.uint64(int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest()))


def _mix(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's step."""
    words = words + np.uint64(0x9E3779B97F4A7C15)
    words = (words ^ words >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ words >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return words ^ words >> np.uint64(31)


def _stream(seed: int, purpose: str, games: Indices) -> NDArray[np.uint64]:
    return _mix(_mix(games.astype(np.uint64)) ^ _name_hash(f"{seed}:{purpose}"))


def uniform(seed: int, purpose: str, games: Indices) -> NDArray[np.float64]:
    """One number from 0 up to 1 for each game."""
    return (_stream(seed, purpose, games) >> np.uint64(11)) / float(1 << 53)


def choose(seed: int, purpose: str, games: Indices, weights: NDArray[np.float64]) -> Indices:
    """One place in `weights` for each game, as likely as its weight."""
    limits = np.cumsum(weights)
    rolls = uniform(seed, purpose, games) * limits[-1]
    return np.asarray(np.searchsorted(limits[:-1], rolls, side="right"), np.int64)


def shuffle(seed: int, purpose: str, games: Indices, ids: Sequence[str]) -> Indices:
    """The places in `ids` in a shuffled order, one row for each game.

    Entries are ranked by a hash of their id, so adding one leaves the order of the others alone.
    """
    copies: Counter[str] = Counter()
    hashes = []
    for id_ in ids:
        copies[id_] += 1
        hashes.append(_name_hash(f"{id_}#{copies[id_]}"))
    ranks = _mix(_stream(seed, purpose, games)[:, None] ^ np.array(hashes, np.uint64))
    return np.argsort(ranks, axis=1)
