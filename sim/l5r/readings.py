"""All that the bots read from a kit. An entry is read once, since a study packs many kits."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from sim.core.packing import fill
from sim.core.records import zeros
from sim.l5r import models
from sim.l5r.assembling import Assembler
from sim.l5r.kernel import kit as records
from sim.l5r.kernel.bots.brain import Aim
from sim.l5r.kernel.opcodes import Op
from sim.l5r.kernel.terms import MAX_ABILITIES, MAX_CODE, N_CARDS
from sim.l5r.packing import pack_entry, pack_ring
from sim.l5r.profiles import COUNTS, count_effects
from sim.l5r.timing import heeded_cards, is_plain, moments_of, read_picks

TABLES = {
    "code": records.Instruction,
    "abilities": records.Ability,
    "filters": records.Filter,
    "amounts": records.Amount,
    "tests": records.Test,
}
_ENTRIES_KEPT = 2048


class Reading(NamedTuple):
    """The first two have a row for each card, and the others are fields of a `Brain`."""

    counts: Any
    cards: Any
    """The kit's own records."""
    is_plain: Any
    heeded: tuple[Any, Any]
    aims: Any
    picky_rings: int


class _Entry(NamedTuple):
    """An entry by itself, so that its code and its abilities are numbered from 0."""

    counts: Any
    moments: tuple[int, int]
    is_plain: list[bool]
    aims: Any


def read_kit(kit: Any, cards: Mapping[int, models.Card], rings: Sequence[models.Ring]) -> Reading:
    counts, moments = np.zeros(N_CARDS, COUNTS), np.zeros((N_CARDS, 2), np.int64)
    plain, aims = np.zeros(MAX_ABILITIES, np.int8), zeros(Aim, MAX_CODE)
    firsts, starts = kit["cards"]["first_ability"], kit["abilities"]["costs"]
    for number, card in cards.items():
        entry, first = _read_card(card), firsts[number]
        counts[number], moments[number] = entry.counts, entry.moments
        if entry.is_plain:
            plain[first : first + len(entry.is_plain)] = entry.is_plain
            _place(aims, starts[first], entry.aims)
    picky = 0
    for index, ring in enumerate(rings):
        start, end = kit["rings"][index : index + 2]
        _place(aims, start, _read_ring(ring))
        picky |= int(Op.PICK in kit["code"]["op"][start:end]) << index
    return Reading(counts, kit["cards"], plain, heeded_cards(moments), aims, picky)


def _place(aims: Any, start: int, own: Any) -> None:
    placed = aims[start : start + len(own)]
    placed["lean"], placed["after"] = own["lean"], own["after"] + start * (own["after"] > 0)


@lru_cache(_ENTRIES_KEPT)
def _read_card(card: models.Card) -> _Entry:
    code, record = Assembler(), zeros(records.Card)[0]
    fill(record, **pack_entry(code, card))
    kit = _tables_of(code)
    counts = count_effects(kit, record)
    plain = [is_plain(kit, ability) for ability in kit["abilities"]]
    return _Entry(counts, moments_of(kit, record, counts["swings"]), plain, read_picks(kit))


@lru_cache(_ENTRIES_KEPT)
def _read_ring(ring: models.Ring) -> Any:
    code = Assembler()
    pack_ring(code, ring)
    return read_picks(_tables_of(code))


def _tables_of(code: Assembler) -> dict[str, Any]:
    tables = {name: zeros(record, len(getattr(code, name))) for name, record in TABLES.items()}
    for name, table in tables.items():
        for record, row in zip(table, getattr(code, name), strict=True):
            fill(record, **row)
    return tables
