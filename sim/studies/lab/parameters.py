"""Reading `--vary KIND.ID.FIELD=LOW:HIGH`."""

import re
from typing import Any

import msgspec

from sim.core.content import name_index
from sim.core.errors import InputError
from sim.core.names import NameIndex, quoted

_RANGE = re.compile(r"(.+)=\s*([+-]?\d{1,9})\s*(?::|\.\.)\s*([+-]?\d{1,9})\s*")


def read_range(vary: str) -> tuple[str, int, int]:
    match = _RANGE.fullmatch(vary)
    if not match or match[1].count(".") < 2 or int(match[2]) == int(match[3]):
        raise InputError(
            f"--vary {quoted(vary)} is not a path with two different whole numbers. Write it as "
            "KIND.ID.FIELD=LOW:HIGH; `sim list GAME KIND NAME` shows an entry's paths."
        )
    least, most = sorted((int(match[2]), int(match[3])))
    return match[1].strip(), least, most


def locate(content: Any, path: str) -> tuple[str, str, str, int | None]:
    """The kind and id of a path's entry, the path as `sim list` spells it, and its value now."""
    entries = content.library.entries
    first, second, *steps = path.split(".")
    kind = NameIndex.of_words("kind", entries).find(first)
    id_ = name_index(kind, entries[kind]).find(second)
    value, spelled = msgspec.to_builtins(entries[kind][id_]), [kind, id_]
    for step in steps:
        parts = value if isinstance(value, dict) else {}
        if isinstance(value, list | tuple):
            parts = {str(place): item for place, item in enumerate(value)}
        if not parts:
            raise InputError(f"--vary: {'.'.join(spelled)} has no part {quoted(step)}.")
        spelled.append(NameIndex.of_words(f"field of {'.'.join(spelled)}", parts).find(step))
        value = parts[spelled[-1]]
    if value is not None and type(value) is not int:
        raise InputError(
            f"--vary: {'.'.join(spelled)} is not a number. `sim list GAME {kind} {id_}` shows "
            "the entry's paths."
        )
    return kind, id_, ".".join(spelled), value
