"""Joining units into one set of tables, with every row and trait numbered anew."""

from collections.abc import Iterable, Sequence

import numpy as np

from sim.core.assembling import Unplayable
from sim.core.names import slug
from sim.core.records import Records
from sim.l5r.kernel.opcodes import Quantity
from sim.l5r.kernel.terms import MAX_TRAITS, NONE
from sim.l5r.units import TABLES, Unit

_REFERENCES = (
    ("code", ("end", "other", "next_use"), "code", NONE),
    ("code", ("filter",), "filters", NONE),
    ("code", ("amount", "military", "political", "glory"), "amounts", 0),
    ("aims", ("after",), "code", 0),
    ("abilities", ("costs", "targets", "effects", "end"), "code", NONE),
    ("abilities", ("subject",), "filters", NONE),
    ("filters", ("bound",), "amounts", 0),
    ("tests", ("low", "high"), "amounts", 0),
    ("cards", ("first_ability", "end_ability"), "abilities", NONE),
    ("cards", ("first_constant", "end_constant"), "code", NONE),
    ("cards", ("host",), "filters", NONE),
)
"""A table, its fields that hold a row of a second table, and the value that stands for none."""
_CONDITIONS = (
    ("code", "condition"),
    ("abilities", "condition"),
    ("cards", "play_if"),
    ("cards", "discount_if"),
)
_TRAITS = (
    ("code", "traits"),
    ("filters", "traits"),
    ("filters", "not_traits"),
    ("cards", "only_attachments"),
)


class Linked:
    """The `tables` of some units. `starts` says where each unit's rows begin in each."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self.tables: dict[str, Records] = {}
        self.starts: dict[str, Records] = {}
        self._owners: dict[str, Records] = {}
        for name, dtype in TABLES.items():
            parts = [unit.tables[name] for unit in units]
            lengths = np.array([len(part) for part in parts]) // dtype.itemsize
            self.tables[name] = np.frombuffer(bytearray().join(parts), dtype)
            self.starts[name] = lengths.cumsum() - lengths
            self._owners[name] = np.arange(len(units)).repeat(lengths)
        tested = dict.fromkeys(trait for unit in units for trait in unit.tested_traits)
        if len(tested) > MAX_TRAITS:
            raise Unplayable(f"over {MAX_TRAITS} different traits are tested; use fewer.")
        self._trait_bits = {trait: 1 << place for place, trait in enumerate(tested)}
        self._renumber_rows()
        self._renumber_traits(units)

    def traits(self, names: Iterable[str]) -> int:
        """Only a trait that something tests has a bit."""
        return sum({self._trait_bits.get(slug(name), 0) for name in names})

    def _shifts(self, name: str, other: str) -> Records:
        """For each row of a table, where its unit starts in another."""
        return self.starts[other][self._owners[name]].astype(np.int16)

    def _renumber_rows(self) -> None:
        for name, fields, other, none in _REFERENCES:
            table, shifts = self.tables[name], self._shifts(name, other)
            for field in fields:
                table[field] += shifts * (table[field] != none)
        for name, field in _CONDITIONS:
            conditions = self.tables[name][field]
            shifts = self._shifts(name, "tests") * (conditions["end"] != 0)
            conditions["first"] += shifts
            conditions["end"] += shifts
        amounts = self.tables["amounts"]
        counts_cards = amounts["quantity"] == Quantity.CARDS.value
        amounts["of"] += self._shifts("amounts", "filters") * counts_cards

    def _renumber_traits(self, units: Sequence[Unit]) -> None:
        for name, field in _TRAITS:
            masks = self.tables[name][field]
            for row in masks.nonzero()[0]:
                own, mask = units[self._owners[name][row]].tested_traits, int(masks[row])
                masks[row] = self.traits(each for bit, each in enumerate(own) if mask >> bit & 1)
