"""A set-up packed for the kernel, and dealing batches of its duels."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from sim.core import streams
from sim.core.packing import fill
from sim.core.records import Records, zeros
from sim.core.streams import Indices
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.packing import counts
from sim.mage_knight.combat.unknowns import Unknowns
from sim.mage_knight.content import WOUND, Content
from sim.mage_knight.duels.bots import pack_brain
from sim.mage_knight.duels.kernel.records import Arena, Duel
from sim.mage_knight.duels.kernel.terms import DEFENDER, NONE
from sim.mage_knight.duels.setups import Setup, artifacts_in

ROLES = ("aggressor", "defender")


@dataclass(frozen=True)
class Dealt:
    """A row for each game: its duel, each hero's hand as items, and its place among the Sources."""

    duels: Records
    hands: tuple[Indices, ...]
    sources: Indices


class Dealer:
    """`cards` gives the ids behind the kernel's numbers of cards, and `packs` all else."""

    def __init__(self, content: Content, setup: Setup) -> None:
        self.content, self.setup = content, setup
        self.packs = [PackedSituation(setup.situation(content, seat)) for seat in range(2)]
        self.cards = sorted(content.cards)
        chances = Unknowns(self.packs[0].situation).sources
        self.sources = list(chances)
        self._source_chances = np.array(list(chances.values()))
        self._showing = np.array([counts(source) for source in self.sources])
        self.arena = zeros(Arena)
        for seat, pack in enumerate(self.packs):
            self.arena["kits"][0, seat] = pack.array[0]
            self._pack_corner(self.arena["corners"][0, seat], seat)

    def _pack_corner(self, corner: Any, seat: int) -> None:
        content, setup, pack = self.content, self.setup, self.packs[seat]
        cost = setup.retreat_cost(content)
        ids = [item.id if item.kind == "card" else WOUND for item in pack.items]
        fill(
            corner,
            retreat_cost=NONE if cost is None else cost,
            is_fortified=bool(seat and setup.site and content.sites[setup.site].fortified),
            artifacts=sum(1 << n for n, id_ in enumerate(ids) if artifacts_in(content, (id_,))),
            cards=[NONE if id_ == WOUND else self.cards.index(id_) for id_ in ids],
            banner_cards=[NONE, *map(self.cards.index, pack.inventory.banners)],
        )
        pack_brain(corner["brain"], setup.sides[seat].bot)

    def deal(self, seed: int, games: Indices) -> Dealt:
        duels = zeros(Duel, len(games))
        for name in ("luck", "bot_luck"):
            duels[name] = streams.uniform(seed, name, games) * 2.0**53
        sources = streams.choose(seed, "source", games, self._source_chances)
        hands = []
        for seat, role in enumerate(ROLES):
            fighters = duels["fighters"][:, seat]
            order = streams.shuffle(seed, f"{role}'s deck", games, self.setup.sides[seat].deck)
            hands.append(self._seat(fighters, seat, order))
            fighters["state"]["dice"] = self._showing[sources]
        defenders = duels["fighters"][:, DEFENDER]
        has_no_card = defenders["state"]["ready"] & self.packs[DEFENDER].array["cards"][0] == 0
        defenders["is_partial"] = has_no_card | (self.setup.attend == "partial")
        return Dealt(duels, tuple(hands), sources)

    def _seat(self, fighters: Records, seat: int, order: Indices) -> Indices:
        """Set one hero's part of each duel, and return the hands."""
        side, pack = self.setup.sides[seat], self.packs[seat]
        known = side.hand or ()
        items = self._items(pack, (*known, *side.deck))
        cards = np.hstack(
            [np.tile(items[: len(known)], (len(order), 1)), items[len(known) + order]]
        )
        n_held = pack.situation.level.hand_limit if side.hand is None else len(known)
        hands, decks = np.sort(cards[:, :n_held]), cards[:, n_held:]
        held, playable = (1 << hands).sum(axis=1), pack.array["cards"][0]
        fighters["state"] = pack.array["start"][0]
        state = fighters["state"]
        state["ready"] |= held & playable
        state["hand_wounds"] = np.bitwise_count(held & ~playable)
        state["draw_pile"] = (1 << decks).sum(axis=1)
        fighters["n_deck"] = decks.shape[1]
        fighters["deck"][:, : decks.shape[1]] = decks
        loose = list(map(self.cards.index, artifacts_in(self.content, side.discard)))
        fighters["n_loose"] = len(loose)
        fighters["loose"][:, : len(loose)] = loose
        return hands

    @staticmethod
    def _items(pack: PackedSituation, ids: tuple[str, ...]) -> Indices:
        items, taken = [], 0
        for id_ in ids:
            bit = pack.mask_of(Counter([id_]), taken)
            taken |= bit
            items.append(bit.bit_length() - 1)
        return np.array(items, np.int64)
