"""An entry packed and read by itself. A study packs many kits, which then only link such units."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from sim.core.packing import fill
from sim.core.records import Int8, Mask, Records, layout
from sim.l5r import models
from sim.l5r.assembling import Assembler
from sim.l5r.kernel import kit as records
from sim.l5r.kernel.bots.brain import Aim
from sim.l5r.kernel.opcodes import CONFLICT_FACTS, Fact, Trigger
from sim.l5r.kernel.terms import Period, Type
from sim.l5r.packing import pack_entry, pack_ring
from sim.l5r.parts import Row
from sim.l5r.profiles import COUNTS, count_effects
from sim.l5r.timing import is_plain, moments_of, read_picks


class Index:
    """What puts a card in the masks of `Pack`, `Listeners` and `Heeded`."""

    triggers: Mask
    forced: Mask
    """The triggers that it listens to, and those that it must answer."""
    uses: Mask
    plays: Mask
    """The moments at which a bot heeds it."""
    radiant: Int8
    once: Int8
    local: Int8
    least_fate: Int8


KIT_TABLES = {
    "code": layout(records.Instruction),
    "abilities": layout(records.Ability),
    "filters": layout(records.Filter),
    "amounts": layout(records.Amount),
    "tests": layout(records.Test),
}
TABLES = KIT_TABLES | {
    "aims": layout(Aim),
    "is_plain": np.dtype(np.int8),
    "cards": layout(records.Card),
    "indexes": layout(Index),
    "counts": COUNTS,
}
"""`aims` has a row for each instruction and `is_plain` for each ability. A ring has no card."""

_UNITS_KEPT = 2048
_RULES_OUT = {
    Trigger.ACTION: CONFLICT_FACTS,
    Trigger.MILITARY_ACTION: 1 << Fact.POLITICAL | 1 << Fact.NO_CONFLICT,
    Trigger.POLITICAL_ACTION: 1 << Fact.MILITARY | 1 << Fact.NO_CONFLICT,
}
"""For each setting of an action window, the facts that cannot hold there."""


class Unit(NamedTuple):
    """Its rows and its traits are numbered from 0."""

    tables: Mapping[str, bytes]
    """Bytes join many times faster than arrays of records."""
    tested_traits: tuple[str, ...]
    watchful: bool
    fickle: bool


@lru_cache(_UNITS_KEPT)
def unit_of(entry: models.Card | models.Ring) -> Unit:
    code, cards = Assembler(), []
    if isinstance(entry, models.Card):
        cards.append(pack_entry(code, entry))
    else:
        pack_ring(code, entry)
    tables = {name: _table(name, getattr(code, name)) for name in KIT_TABLES}
    tables["cards"] = _table("cards", cards)
    tables["aims"] = read_picks(tables)
    tables["is_plain"] = np.array([is_plain(tables, each) for each in tables["abilities"]], np.int8)
    tables["counts"], tables["indexes"] = np.zeros(len(cards), COUNTS), _table("indexes", [])
    for card in tables["cards"]:
        tables["counts"][0] = counts = count_effects(tables, card)
        uses, plays = moments_of(tables, card, counts["swings"])
        index = _index(card, tables["abilities"]) | {"uses": uses, "plays": plays}
        tables["indexes"] = _table("indexes", [index])
    packed = {name: table.tobytes() for name, table in tables.items()}
    return Unit(packed, tuple(code.trait_bits), code.watchful, code.fickle)


def _table(name: str, rows: Sequence[Row]) -> Records:
    table = np.zeros(len(rows), TABLES[name])
    for record, row in zip(table, rows, strict=True):
        fill(record, **row)
    return table


def _index(card: Any, abilities: Records) -> Row:
    facts, triggers, forced = abilities["condition"]["facts"].tolist(), 0, 0
    for ability, needed in zip(abilities, facts, strict=True):
        rows = [int(ability["trigger"])]
        if rows == [Trigger.ACTION]:
            rows = [row for row, barred in _RULES_OUT.items() if not needed & barred]
        heard = sum(1 << row for row in rows)
        triggers |= heard
        forced |= heard if ability["forced"] else 0
    return {
        "triggers": triggers,
        "forced": forced,
        "radiant": card["type"] >= Type.HOLDING and card["end_constant"] > card["first_constant"],
        "once": [(each["limit"], each["per"]) for each in abilities] == [(1, Period.ROUND)],
        "local": all(needed >> Fact.HERE & 1 for needed in facts),
        "least_fate": card["cost"] if card["type"] == Type.EVENT and not card["discount"] else 0,
    }
