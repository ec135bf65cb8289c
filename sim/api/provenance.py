"""What a result records of how it was made."""

import shlex
from collections.abc import Iterable
from typing import Any

from sim._version import __version__
from sim.api.arguments import DEFAULTS
from sim.core.content import Library
from sim.core.games import PlayableGame
from sim.core.runs import Provenance
from sim.mage_knight.content import RULES_VERSION, Content


def describe_run(kind: str, setup: dict[str, Any], content: Content) -> Provenance:
    library = content.library
    setup = {name: value for name, value in setup.items() if name not in ("jobs", "cluster")}
    words = ["sim", "combat", *["--table"] * (kind == "combat-table")]
    for name, value in setup.items():
        words += _flag(name, value)
    words += content_flags(library)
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


def content_flags(library: Library) -> list[str]:
    return custom_flags(library.custom_files, library.changes)


def custom_flags(files: Iterable[tuple[str, str]], changes: Iterable[str]) -> list[str]:
    flags = [("--content", path) for path, _ in files]
    flags += [("--set", change) for change in changes]
    return [word for pair in flags for word in pair]


def versions_of(game: PlayableGame[Any, Any], content: Any) -> dict[str, Any]:
    """The fields of a `Provenance` that must stay the same for a seed to give the same games."""
    versions = game.versions(content)
    return {
        "rules_version": versions.rules,
        "bots_version": versions.bots,
        "weights_hash": versions.weights_hash,
        "content_hash": content.library.digest(),
    }


def _flag(name: str, value: Any) -> list[str]:
    flag = f"--{name.replace('_', '-')}"
    if name == "advice":
        return [] if value else ["--no-advice"]
    nothing: list[str] | None = None if name in ("hand", "source", "deck", "draw_pile") else []
    if value is None or value is False or value == DEFAULTS.get(name, nothing):
        return []
    if isinstance(value, dict):
        value = [f"{key}={price}" for key, price in value.items()]
    if isinstance(value, list):
        value = ",".join(value)
    return [flag] if value is True else [flag, str(value) or "none"]
