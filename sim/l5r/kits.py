"""Packing a set-up into the kernel's `Kit`."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sim.core.assembling import Unplayable, member
from sim.core.bots import read_bot
from sim.core.errors import InputError
from sim.core.names import slug
from sim.core.outcomes import as_blobs
from sim.core.packing import fill, key_of
from sim.core.records import Records, zeros
from sim.core.weights import Weights
from sim.l5r import bots
from sim.l5r.content import ELEMENTS, Content
from sim.l5r.kernel.kit import FEW_FATE, Kit
from sim.l5r.kernel.opcodes import N_TRIGGERS, Op
from sim.l5r.kernel.terms import (
    FIRST_PROVINCE,
    N_CARDS,
    N_MOMENTS,
    N_RINGS,
    N_TYPES,
    PACK_SIZE,
    Bot,
)
from sim.l5r.linking import Linked
from sim.l5r.packing import traits_of
from sim.l5r.profiles import price_profiles
from sim.l5r.setups import BID_POLICIES, Deck, Setup, check_deck, read_bid_policy
from sim.l5r.units import KIT_TABLES, unit_of

_DECKS_KEPT = 256


class _Copy(NamedTuple):
    """One card of a deck, with its number for seat 0."""

    number: int
    id: str
    line: int
    key: int
    copies: int


@lru_cache(_DECKS_KEPT)
def _copies_of(deck: Deck) -> list[_Copy]:
    """Drawn cards are numbered by id, so that the order of a list changes no game."""
    places = [(number, id_, number) for number, id_ in enumerate(deck.fixed, FIRST_PROVINCE)]
    for first, counts in ((0, deck.dynasty), (PACK_SIZE, deck.conflict)):
        lines = sorted((id_, line) for line, (id_, n) in enumerate(counts) for _ in range(n))
        places += [(number, *line) for number, line in enumerate(lines, first)]
    alike, keys = Counter[str](), []
    for number, id_, _ in places:
        alike[id_] |= 1 << number % PACK_SIZE
        keys.append(key_of(f"{id_}#{alike[id_].bit_count()}"))
    return [_Copy(*place, key, alike[place[1]]) for place, key in zip(places, keys, strict=True)]


class PackedKit:
    """A set-up as one record. `ids` leads from a card's number back to its entry."""

    def __init__(self, content: Content, setup: Setup) -> None:
        self.content, self.setup = content, setup
        self.records = zeros(Kit)
        self.ids: list[str | None] = [None] * N_CARDS
        decks = (setup.deck, setup.against)
        for deck in decks:
            check_deck(content.cards, deck)
        copies = {
            seat * 2 * PACK_SIZE + copy.number: copy
            for seat, deck in enumerate(decks)
            for copy in _copies_of(deck)
        }
        ids = sorted({copy.id for copy in copies.values()})
        try:
            linked = self._link(ids)
        except Unplayable as error:
            raise InputError(f"These two decks cannot be played together: {error}") from None
        self._cards = np.array(list(copies))
        row_of = {id_: row for row, id_ in enumerate(ids)}
        self._rows = np.array([row_of[copy.id] for copy in copies.values()])
        """For each of `_cards`, its entry's row in the linked tables."""
        self._tables = linked.tables
        self._lay_cards(linked, ids, copies)
        self._index_cards()
        self._seat_players()

    def teach(self, seat: int, weights: Weights) -> None:
        """Give a seat's bot these weights."""
        kit = self.records[0]
        bots.teach(kit["brains"][seat], weights, int(kit["winning_honor"]))
        profiles = price_profiles(self._tables["cards"], self._tables["counts"], weights)
        self._spread(profiles, kit["brains"][seat]["cards"])

    def _link(self, ids: Sequence[str]) -> Linked:
        kit, content = self.records[0], self.content
        entries = [*(content.rings[each] for each in ELEMENTS), *(content.cards[i] for i in ids)]
        units = list(map(unit_of, entries))
        linked = Linked(units)
        for name in KIT_TABLES:
            table, room = linked.tables[name], kit[name]
            if len(table) > len(room):
                raise Unplayable(f"their cards need over {len(room)} {name}; simplify them.")
            as_blobs(room)[: len(table)] = as_blobs(table)
        kit["rings"] = linked.starts["code"][: N_RINGS + 1]
        kit["watchful"] = any(unit.watchful for unit in units)
        kit["fickle"] = any(unit.fickle for unit in units)
        return linked

    def _lay_cards(self, linked: Linked, ids: Sequence[str], copies: dict[int, _Copy]) -> None:
        kit, entries = self.records[0], linked.tables["cards"]
        printed, kinds = [self.content.cards[id_] for id_ in ids], dict[str, int]()
        entries["kind"] = [kinds.setdefault(slug(card.name), len(kinds)) for card in printed]
        entries["traits"] = [linked.traits(traits_of(card)) for card in printed]
        for card, copy in copies.items():
            self.ids[card] = copy.id
        self._spread(entries, kit["cards"])
        kit["cards"]["line"][self._cards] = [copy.line for copy in copies.values()]
        kit["cards"]["copies"][self._cards] = [copy.copies for copy in copies.values()]
        kit["keys"][self._cards] = [copy.key for copy in copies.values()]

    def _spread(self, entries: Records, cards: Records) -> None:
        """Give each card its entry's record."""
        as_blobs(cards)[self._cards] = as_blobs(entries)[self._rows]

    def _masks(self, flags: Records) -> Records:
        """From a flag for each entry, along the last axis, each pack's mask of such cards."""
        bits = np.zeros((*flags.shape[:-1], N_CARDS), bool)
        bits[..., self._cards] = flags[..., self._rows]
        masks: Records = np.packbits(bits, axis=-1, bitorder="little").view("<i8")
        return masks

    def _index_cards(self) -> None:
        """Write the masks that spare the kernel a search."""
        kit, indexes = self.records[0], self._tables["indexes"]
        packs, heeded = kit["packs"], kit["brains"]["heeded"]
        packs["cards"] = self._masks(np.ones(len(indexes)))
        packs["types"] = self._masks(self._tables["cards"]["type"] == _column(N_TYPES)).T
        packs["too_dear"] = self._masks(indexes["least_fate"] > _column(FEW_FATE)).T
        for name in ("radiant", "once", "local"):
            packs[name] = self._masks(indexes[name])
        kit["listeners"]["packs"] = self._masks(indexes["triggers"] >> _column(N_TRIGGERS) & 1)
        kit["forced"] = np.bitwise_or.reduce(indexes["forced"])
        for name in ("uses", "plays"):
            heeded[name] = self._masks(indexes[name] >> _column(N_MOMENTS) & 1)

    def _seat_players(self) -> None:
        kit, setup, rules = self.records[0], self.setup, self.content.rules
        names = [read_bot(setup.bot), read_bot(setup.against_bot)]
        policies = (setup.bid_policy, setup.against_bid_policy)
        numbers = set(rules.__struct_fields__) & set(self.records.dtype.names or ())
        fill(
            kit,
            bots=[member(Bot, name) for name in names],
            heedful=[name != "random" for name in names],
            bid_policies=[BID_POLICIES.index(read_bid_policy(policy)) for policy in policies],
            second_player_fate=setup.second_player_fate,
            **{name: getattr(rules, name) for name in numbers},
        )
        brain, picks = kit["brains"][0], self._tables["code"]["op"] == Op.PICK.value
        for name in ("aims", "is_plain"):
            brain[name][: len(self._tables[name])] = self._tables[name]
        brain["picky_rings"] = sum(
            int(picks[start:end].any()) << ring
            for ring, (start, end) in enumerate(pairwise(kit["rings"]))
        )
        first, second = map(bots.WEIGHTS.of, names)
        self.teach(0, first)
        brains = as_blobs(kit["brains"])
        brains[1] = brains[0]
        if second is not first:
            self.teach(1, second)


def _column(count: int) -> Records:
    return np.arange(count)[:, None]
