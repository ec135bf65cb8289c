"""`extends`: an entry that starts from another."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from sim.core.documents import field_name
from sim.core.models import Entry

_MOST_SHOWN = 6


def table_of(entry: Entry) -> dict[str, Any]:
    """A checked entry as a file would give it, with every default written out."""
    table: dict[str, Any] = json.loads(
        msgspec.json.encode(entry),
        object_hook=lambda table: {field_name(key): item for key, item in table.items()},
    )
    return table


def extended(original: Entry, own: Mapping[str, Any], new_id: str | None) -> dict[str, Any]:
    """The original's table with an entry's own fields on top. With a new id, it is a copy."""
    table = table_of(original)
    if new_id is not None:
        name = new_id.replace("-", " ").title()[:80]
        table |= {"name": name, "aliases": [], **original.as_copy}
    merged = _merged(table, own)
    return merged | {"name": own["name"]} if "name" in own else merged


def _merged(original: dict[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge field by field, and all else is replaced. `"none"` takes a field away."""
    table = dict(original)
    for key, value in own.items():
        old = table.get(key)
        if isinstance(old, dict) and isinstance(value, dict) and "do" not in value:
            table[key] = _merged(old, value)
        elif key in table and isinstance(value, str) and value.lower() == "none":
            del table[key]
        else:
            table[key] = value
    return table


def originals_first(parents: Sequence[int | None]) -> Iterator[int | list[int]]:
    """Each entry's number after that of the one it extends. A cycle comes as a list of numbers."""
    done: set[int] = set()
    for start in range(len(parents)):
        chain: dict[int, None] = {}
        number: int | None = start
        while number is not None and number not in done and number not in chain:
            chain[number] = None
            number = parents[number]
        numbers = list(chain)
        done.update(numbers)
        if number in chain:
            first = numbers.index(number)
            yield numbers[first:]
            del numbers[first:]
        yield from reversed(numbers)


def cycle_problem(ids: Sequence[str]) -> str:
    shown = [*ids[:_MOST_SHOWN], *["..."] * (len(ids) > _MOST_SHOWN), ids[0]]
    return f"these entries extend each other in a cycle: {' -> '.join(shown)}. Write one in full."
