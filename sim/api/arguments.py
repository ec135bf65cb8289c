"""A call's arguments as plain values that JSON can hold, with those of a wrong type refused."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

import numpy as np

from sim.core.cluster import read_address
from sim.core.errors import InputError
from sim.core.sampling import PLAYED_GAMES, WIDEST_PRECISION, Sampling, read_sampling

_NOT_SET_UP = ("content", "changes", "out")
_SAMPLING = ("seed", "jobs", "games", "precision", "cluster")
_DEALT_IF_NONE = ("hand", "deck", "source", "draw_pile")
_LISTS = ("enemy", "crystals", "mana", "units", "skills", "seen", "offer", *_DEALT_IF_NONE)
_FLAGS = (
    "solo",
    "die_used",
    "night",
    "last_in_fame",
    "advice",
    "brief",
    "together",
    "allow_illegal",
    "pvp",
)
_WHOLE_NUMBERS = ("players", "level", "city_level", "games", "seed", "jobs")
_DEFAULTS = {"players": 1, "level": 1, "goal": "win", "seed": 0, "advice": True}


def plain_arguments(
    arguments: Mapping[str, Any], lists: Iterable[str] = (), counts: Iterable[str] = ()
) -> dict[str, Any]:
    """None stands for a default. `lists` and `counts` name further lists and whole numbers."""
    check_out(arguments.get("out"))
    return {
        name: _names(name, value) if name in (*_LISTS, *lists) else _single(name, value, counts)
        for name, value in arguments.items()
        if name not in _NOT_SET_UP
    }


def without_defaults(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Those of some plain arguments that a command line has to give."""
    return {
        name: value
        for name, value in arguments.items()
        if value != _DEFAULTS.get(name, None if name in _DEALT_IF_NONE else [])
    }


def sampling_of(
    arguments: Mapping[str, Any], allowed: range = PLAYED_GAMES, widest: float = WIDEST_PRECISION
) -> Sampling:
    """The size, seed and workers of a run, from among a call's arguments."""
    plain = plain_arguments({name: arguments.get(name) for name in _SAMPLING})
    return read_sampling(**plain, allowed=allowed, widest=widest)


def _names(name: str, value: Any) -> str | list[str] | None:
    if value is None:
        return None if name in _DEALT_IF_NONE else []
    if isinstance(value, str):
        return str(value)
    # A mapping would lose its counts.
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        value = list(value)
        if all(isinstance(item, str) for item in value):
            return list(map(str, value))
    raise _wrong_type(name, value, "one string of names with commas, or a list of strings")


def _single(name: str, value: Any, counts: Iterable[str]) -> Any:
    if value is None:
        return _DEFAULTS.get(name, False if name in _FLAGS else None)
    if name in _FLAGS:
        return truth(name, value)
    if name in (*_WHOLE_NUMBERS, *counts) or (name == "reserve" and not isinstance(value, str)):
        return whole_number(name, value)
    if name == "precision":
        return number(name, value)
    if name == "cluster":
        return read_address(value)
    if name == "prices":
        if isinstance(value, Mapping) and value and all(map(_is_number, value.values())):
            return {str(measure): float(price) for measure, price in value.items()}
        raise _wrong_type(name, value, 'a mapping such as {"win": 10, "wounds": 3}')
    return one_name(name, value)


def name_list(name: str, value: object) -> list[str]:
    names = _names(name, value) or []
    return [names] if isinstance(names, str) else names


def number_list(name: str, value: object) -> list[str]:
    """Whole numbers as they would be typed. They may be given so, too."""
    if value is None:
        return []
    is_many = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    listed: list[object] = list(value) if is_many else [value]  # type: ignore[call-overload]
    return [each if isinstance(each, str) else str(whole_number(name, each)) for each in listed]


def truth(name: str, value: Any) -> bool:
    if isinstance(value, Integral | np.bool_) and value in (0, 1):
        return bool(value)
    raise _wrong_type(name, value, "True or False")


def whole_number(name: str, value: object) -> int:
    if _is_number(value) and isinstance(value, Integral):
        return int(value)
    raise _wrong_type(name, value, "a whole number")


def number(name: str, value: Any) -> float | None:
    if value is None:
        return None
    if _is_number(value):
        with suppress(OverflowError):
            return float(value)
    raise _wrong_type(name, value, "a number")


def one_name(name: str, value: object) -> str:
    if isinstance(value, str):
        return str(value)
    raise _wrong_type(name, value, "one name, as a string")


def check_out(out: object) -> None:
    if not isinstance(out, str | os.PathLike | None):
        raise _wrong_type("out", out, "the path of a folder")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _wrong_type(name: str, value: object, wanted: str) -> InputError:
    return InputError(f"`{name}` cannot be {value!r:.60}. Give {wanted}.")
