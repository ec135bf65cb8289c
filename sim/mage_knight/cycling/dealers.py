"""Dealing batches of rounds, here or on a cluster's workers."""

import threading
import uuid
from collections.abc import Sequence
from typing import Any

import numpy as np

from sim.core.progress import progress_bar
from sim.core.records import Records
from sim.mage_knight.cycling.dealing import deal_rounds
from sim.mage_knight.cycling.measuring import Gauges
from sim.mage_knight.cycling.round import Round


class Dealer:
    """Its searches remember what they find, so a worker keeps one dealer for all of a sample."""

    def __init__(self, round_: Round, gauges: Gauges, seed: int) -> None:
        self._round, self._gauges, self._seed = round_, gauges, seed
        self._name = uuid.uuid4().hex
        self._searching = threading.Lock()

    def deal(self, games: range) -> Records:
        with self._searching:
            return deal_rounds(self._round, self._gauges, self._seed, np.array(games))

    def deal_within(self, positions: int, spans: Sequence[range]) -> Records:
        """Deal span after span, until so many positions have been searched."""
        dealt = []
        with progress_bar("Dealing rounds", len(spans)) as count_done:
            for span in spans:
                dealt.append(self.deal(span))
                count_done(1)
                if sum(reach.positions for reach in self._gauges.searches) > positions:
                    break
        return np.concatenate(dealt)

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrive, (self._name, self._round, self._seed)


_latest: dict[str, Dealer] = {}


def _arrive(name: str, round_: Round, seed: int) -> Dealer:
    if (dealer := _latest.get(name)) is None:
        _latest.clear()
        dealer = _latest.setdefault(name, Dealer(round_, Gauges(round_), seed))
    return dealer
