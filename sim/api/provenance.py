"""What a result records of how it was made."""

import shlex
from collections.abc import Iterable, Mapping
from typing import Any

from sim._version import __version__
from sim.core.runs import Provenance
from sim.mage_knight.content import RULES_VERSION, Content

_NOT_SET_UP = ("content", "changes", "jobs")
_DEFAULTS = {"players": 1, "level": 1, "goal": "win", "seed": 0, "advice": True}


def plain_arguments(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """A call's set-up as JSON can hold it."""
    return {name: _plain(value) for name, value in arguments.items() if name not in _NOT_SET_UP}


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [str(item) for item in value]
    return value.item() if hasattr(value, "item") else value


def describe_run(kind: str, setup: dict[str, Any], content: Content) -> Provenance:
    library = content.library
    words = ["sim", "combat", *["--table"] * (kind == "combat-table")]
    for name, value in setup.items():
        words += _flag(name, value)
    for name, _ in library.custom_files:
        words += ["--content", name]
    for change in library.changes:
        words += ["--set", change]
    return Provenance(
        kind=kind,
        version=__version__,
        rules_version=RULES_VERSION,
        command=shlex.join(words),
        setup=setup,
        content_hash=library.digest(),
        custom_content=library.custom_files,
        changes=library.changes,
    )


def _flag(name: str, value: Any) -> list[str]:
    flag = f"--{name.replace('_', '-')}"
    if name == "advice":
        return [] if value else ["--no-advice"]
    may_be_empty = name in ("hand", "source", "deck")
    if (
        value is None
        or value is False
        or value == _DEFAULTS.get(name, None if may_be_empty else [])
    ):
        return []
    if isinstance(value, dict):
        value = [f"{key}={price}" for key, price in value.items()]
    if isinstance(value, list):
        value = ",".join(value)
    return [flag] if value is True else [flag, str(value) or "none"]
