"""Entries packed one by one, and joined into a kit.

Assembling is slow, and the set-ups of a study differ in few entries. So each entry is packed once,
as if it were alone, and a kit only moves its effects and renumbers the cards that it names.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from sim.aeons_end import models, packing
from sim.aeons_end.assembling import Assembler
from sim.aeons_end.kernel import kit as records
from sim.aeons_end.kernel.opcodes import Op
from sim.aeons_end.kernel.terms import NONE
from sim.aeons_end.scopes import Mechanics
from sim.core.records import Records, zeros

ABSENT = -2
"""A card that is not in the kit, and so matches nothing."""
PIECES_KEPT = 2048

_EFFECT_FIELDS = {
    "cards": ("effect", "use", "on_gain", "on_destroy", "hooks"),
    "mages": ("ability",),
    "threats": (
        "effect",
        "persistent",
        "immediately",
        "to_discard",
        "on_hit",
        "on_death",
        "always",
    ),
}
_CARD_FIELDS = {"cards": "shares_with", "mages": "starters"}


@dataclass(frozen=True, eq=False)
class Piece:
    """One entry's record and code, in which a card's number is its place in `cards`."""

    record: Records
    code: Records
    cards: tuple[str, ...]

    @classmethod
    def of(cls, record: Records, code: Assembler) -> "Piece":
        return cls(record, code.finish(), tuple(code.cards))

    @property
    def size(self) -> int:
        """Its instructions, without the empty block that all code starts with."""
        return len(self.code) - 1


@lru_cache(PIECES_KEPT)
def card_piece(card: models.Card, rules: models.Rules) -> Piece:
    record, code = zeros(records.Card), Assembler()
    packing.pack_card(record[0], code, card, rules)
    return Piece.of(record, code)


@lru_cache(PIECES_KEPT)
def mage_piece(mage: models.Mage) -> Piece:
    record, code = zeros(records.Mage), Assembler()
    packing.pack_mage(record[0], code, mage)
    return Piece.of(record, code)


@lru_cache(PIECES_KEPT)
def threat_piece(card: models.NemesisCard, nemesis: Mechanics | None) -> Piece:
    record, code = zeros(records.Threat), Assembler()
    packing.pack_threat(record[0], code, card, nemesis)
    return Piece.of(record, code)


class Joiner:
    """Fills a kit's code: the nemesis's first, so that it stays where it is, and then pieces'."""

    def __init__(self, kit: Any, nemesis: models.Nemesis, cards: Mapping[str, int]) -> None:
        self._kit, self._cards = kit, cards
        code = Assembler()
        self.routines = packing.pack_nemesis(kit, code, nemesis)
        """Where the nemesis's routines are."""
        own = Piece.of(zeros(records.Nemesis, 0), code)
        kit["code"][0] = own.code[0]
        self.n_instructions = 1
        self._add_code([own])
        curses = kit["nemesis"]["curses"]
        curses[:] = self._renumbered([own], 0, curses)

    def add(self, row: str, pieces: Sequence[Piece]) -> None:
        """Fill the start of the kit's `cards`, `mages` or `threats`. Its code must have room."""
        added = self._kit[row][: len(pieces)]
        added.view(np.uint8)[:] = _bytes_of([piece.record for piece in pieces])
        shifts = self._add_code(pieces)
        for field in _EFFECT_FIELDS[row]:
            effects = added[field].T
            effects[...] = np.where(effects, effects + shifts, 0)
        if row in _CARD_FIELDS:
            cards = added[_CARD_FIELDS[row]].T
            cards[...] = self._renumbered(pieces, np.arange(len(pieces)), cards)

    def _add_code(self, pieces: Sequence[Piece]) -> Any:
        """Returns how far each piece's instructions have moved."""
        sizes = [piece.size for piece in pieces]
        code = self._kit["code"][self.n_instructions :][: sum(sizes)]
        code.view(np.uint8)[:] = _bytes_of([piece.code[1:] for piece in pieces])
        shifts = _starts(sizes) + self.n_instructions - 1
        owners = np.repeat(np.arange(len(sizes)), sizes)
        self.n_instructions += len(code)
        code["end"] += shifts[owners]
        code["card"] = self._renumbered(pieces, owners, code["card"])
        links, is_may, is_run = code["link"], code["op"] == Op.MAY, code["op"] == Op.RUN
        links[is_may] += shifts[owners[is_may]]
        links[is_run] = [self.routines[routine] for routine in links[is_run]]
        return shifts

    def _renumbered(self, pieces: Sequence[Piece], owners: Any, cards: Any) -> Any:
        """The kit's numbers for cards, each of which is named by the piece that `owners` gives."""
        numbers = [self._cards.get(id_, ABSENT) for piece in pieces for id_ in piece.cards]
        places = _starts([len(piece.cards) for piece in pieces])[owners] + cards
        # The unused end of a row is 0, even in a piece that names no card.
        return np.where(cards == NONE, NONE, np.array([*numbers, ABSENT])[places])


def _starts(sizes: Sequence[int]) -> Any:
    return np.cumsum([0, *sizes])[:-1]


def _bytes_of(arrays: Sequence[Records]) -> Any:
    """NumPy joins records field by field, which is much slower."""
    return np.frombuffer(b"".join(array.tobytes() for array in arrays), np.uint8)
