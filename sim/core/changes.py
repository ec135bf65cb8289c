"""Reading `--set KIND.ID.FIELD=VALUE`, and making such a change in an entry's table."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from sim.core.documents import load_toml
from sim.core.errors import InputError
from sim.core.names import NameIndex, quoted

Changes = str | Iterable[str] | Mapping[str, object]
"""`kind.id.field=value` strings, or a mapping from such paths to values."""

_WORDS = {"true": True, "false": False, "none": None}


def spell_out(changes: Changes | None) -> list[str]:
    """The changes as `--set` takes them."""
    if isinstance(changes, Mapping):
        return [f"{path}={_as_toml(value)}" for path, value in changes.items()]
    several = isinstance(changes, Iterable) and not isinstance(changes, str)
    spelled: list[Any] = list(changes or ()) if several else [changes] if changes else []
    if not all(isinstance(change, str) for change in spelled):
        raise InputError(
            f'`changes` cannot be {changes!r:.60}. Write it as {{"enemy.prowlers.armor": 4}}.'
        )
    return spelled


def _as_toml(value: Any) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        fields = (f"{_as_toml(str(key))} = {_as_toml(item)}" for key, item in value.items())
        return f"{{{', '.join(fields)}}}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return f"[{', '.join(map(_as_toml, value))}]"
    return "none" if value is None else json.dumps(value, ensure_ascii=False, default=repr)


def split_change(change: str) -> tuple[str, str, list[str], str]:
    """A change's kind, its entry's name, the steps to its field, and the text of its value."""
    path, equals, text = change.partition("=")
    steps = path.strip().split(".")
    if not equals or len(steps) < 3:
        raise InputError("it is not of the form KIND.ID.FIELD=VALUE.")
    return steps[0], steps[1], steps[2:], text


def set_field(table: Any, steps: list[str], text: str) -> None:
    """Put the value that `text` spells at the place that the steps lead to."""
    for step in steps[:-1]:
        table = table[_position(table, step)]
    position = _position(table, steps[-1])
    table[position] = _read_value(text.strip(), table[position])


def _read_value(text: str, old: object) -> object:
    """A shell eats quotes, so bare words stand for a string, or for a list where one is due."""
    try:
        return load_toml(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        if isinstance(old, list):
            words = (word.strip() for word in text.strip("[]").split(","))
            return [word for word in words if word.lower() not in ("", "none")]
        return _WORDS.get(text.lower(), text)


def _position(parent: Any, step: str) -> int | str:
    if isinstance(parent, dict):
        return step if step in parent else NameIndex.of_words("field", parent).find(step)
    if isinstance(parent, list) and step in map(str, range(len(parent))):
        return int(step)
    there = f"a list of {len(parent)}, counted from 0" if isinstance(parent, list) else "a value"
    raise InputError(f"there is no {quoted(step)}; that place holds {there}.")
