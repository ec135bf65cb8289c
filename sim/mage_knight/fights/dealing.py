"""Dealing whole batches of fights, on the same streams as `sim combat` samples from."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from sim.core import streams
from sim.core.records import Records
from sim.core.streams import Indices
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.merging import (
    Picks,
    blank_cards,
    distinct_fights,
    distinct_rows,
    fights_of,
)
from sim.mage_knight.combat.packing import counts
from sim.mage_knight.combat.situation import Lineup, Opponent
from sim.mage_knight.combat.unknowns import Unknowns
from sim.mage_knight.content import WOUND
from sim.mage_knight.fights.setups import Ids, Setup


@dataclass(frozen=True)
class Dealt:
    """A row for each game, of places in the dealer's `opponents`, `cards` and `sources`."""

    lineups: Indices
    hands: Indices
    draw_piles: Indices
    sources: Indices


class Dealer:
    def __init__(self, packed: PackedSituation, setup: Setup) -> None:
        self._packed, self._setup = packed, setup
        situation = packed.situation
        self._unknowns = Unknowns(situation)
        self._n_dealt = setup.count_dealt(situation.content)
        self._copies = Counter((*(situation.hand or ()), *packed.inventory.deck))
        self.opponents = list(packed.tokens.numbers)
        self.cards = sorted(self._copies)
        self.sources = list(self._unknowns.sources)
        self._source_chances = np.array(list(self._unknowns.sources.values()))
        self._showing = np.array([counts(source) for source in self.sources])
        packed.tokens.check_summons(self._most_summoning())

    def deal(self, seed: int, games: Indices) -> Dealt:
        setup = self._setup
        cards = self._numbers(setup.shuffled)[streams.shuffle(seed, "deck", games, setup.shuffled)]
        for place, id_ in enumerate(setup.swapped_in):
            if id_:
                cards[:, place] = self.cards.index(id_)
        held = np.tile(self._numbers(setup.holding), (len(games), 1))
        hands = np.sort(np.hstack([cards[:, : self._n_dealt], held]))
        if not self._packed.can_draw:
            piles = cards[:, :0]
        elif setup.hand is None:
            piles = cards[:, self._n_dealt :]
        else:
            piles = np.tile(self._numbers(setup.deck), (len(games), 1))
        sources = streams.choose(seed, "source", games, self._source_chances)
        return Dealt(self._lineups(seed, games), hands, piles, sources)

    def distinct_fights(self, dealt: Dealt) -> tuple[Records, Indices]:
        """The fights that differ, and the place among them of each game's."""
        holdings = self._holdings(dealt, alike={*blank_cards(self._packed)})
        return distinct_fights(
            self._packed,
            distinct_rows(dealt.lineups),
            Picks(holdings, np.arange(len(holdings))),
            Picks(self._showing, dealt.sources),
        )

    def exact_fights(self, dealt: Dealt) -> Records:
        """Each game's fight with its very cards and dice."""
        holdings = self._holdings(dealt, alike=set())
        return fights_of(holdings, dealt.lineups, self._showing[dealt.sources])

    def _numbers(self, ids: Ids) -> Indices:
        return np.array([self.cards.index(id_) for id_ in ids], np.int64)

    def _pile(self, pile: str) -> list[str]:
        return list(Counter(self._packed.situation.face_down(pile)).elements())

    def _lineups(self, seed: int, games: Indices) -> Indices:
        numbers = self._packed.tokens.numbers
        columns = [np.full(len(games), numbers[named]) for named in self._unknowns.named]
        for pile, opponents in self._unknowns.face_down.items():
            tokens = self._pile(pile)
            order = streams.shuffle(seed, f"pile {pile}", games, tokens)
            for opponent, drawn in zip(opponents, order.T, strict=False):
                kinds = [numbers[Opponent(opponent.rampaging, id_)] for id_ in tokens]
                columns.append(np.array(kinds)[drawn])
        return np.sort(np.column_stack(columns))

    def _most_summoning(self) -> Lineup:
        enemies = self._packed.situation.content.enemies
        lineup = list(self._unknowns.named)
        for pile, opponents in self._unknowns.face_down.items():
            tokens = sorted(self._pile(pile), key=lambda id_: -enemies[id_].summons)
            lineup += [Opponent(False, id_) for id_ in tokens[: len(opponents)]]
        return tuple(lineup)

    def _holdings(self, dealt: Dealt, alike: set[str]) -> Indices:
        """The masks of each hand and draw pile, and the wounds in hand.

        Of the copies of a card, and of cards that are `alike`, the hand has the first.
        """
        holdings = np.zeros((len(dealt.hands), 3), np.int64)
        groups = [{id_} for id_ in self.cards if id_ not in alike] + [alike]
        in_hands, in_piles = (
            self._count(cards, groups) for cards in (dealt.hands, dealt.draw_piles)
        )
        for group, in_hand, in_pile in zip(groups, in_hands, in_piles, strict=True):
            firsts = _first_bits(self._packed.mask_of({id_: self._copies[id_] for id_ in group}))
            if WOUND in group:
                holdings[:, 2] = in_hand
                holdings[:, 1] |= firsts[in_pile]
            else:
                holdings[:, 0] |= firsts[in_hand]
                holdings[:, 1] |= firsts[in_hand + in_pile] ^ firsts[in_hand]
        return holdings

    def _count(self, cards: Indices, groups: list[set[str]]) -> NDArray[np.intp]:
        """For each group, how many of its cards each row holds."""
        places = {id_: place for place, group in enumerate(groups) for id_ in group}
        group_of = np.array([places[id_] for id_ in self.cards], np.int64)
        cells = group_of[cards] * len(cards) + np.arange(len(cards))[:, None]
        tally = np.bincount(cells.ravel(), minlength=len(groups) * len(cards))
        return tally.reshape(len(groups), len(cards))


def _first_bits(mask: int) -> Indices:
    """The masks of the lowest 0, 1, 2... bits of a mask."""
    bits = (1 << bit for bit in range(mask.bit_length()) if mask >> bit & 1)
    return np.array([*accumulate(bits, initial=0)], np.int64)
