"""What a result records of how it was made."""

import shlex
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sim._version import __version__
from sim.api.records import as_json
from sim.core.content import Library
from sim.core.games import PlayableGame
from sim.core.labs import flag_of
from sim.core.runs import Provenance
from sim.core.sampling import Sampling

_CHANGE_NO_RESULT = ("jobs", "cluster")


def solved_run(
    kind: str, words: Iterable[str], setup: dict[str, Any], library: Library, rules_version: int
) -> Provenance:
    """Of a run without bots. `words` are its command, but for `sim` and the custom content."""
    return Provenance(
        kind=kind,
        version=__version__,
        rules_version=rules_version,
        command=shlex.join(["sim", *words, *content_flags(library)]),
        setup={name: value for name, value in setup.items() if name not in _CHANGE_NO_RESULT},
        content_hash=library.digest(),
        custom_content=library.custom_files,
        changes=library.changes,
    )


def played_run(
    words: list[str],
    setup: Mapping[str, Any],
    sampling: Sampling,
    game: PlayableGame[Any, Any],
    content: Any,
) -> Provenance:
    """Of a run of whole games, whose kind is the first of its command's `words`."""
    library = content.library
    return Provenance(
        kind=words[0],
        version=__version__,
        command=shlex.join(["sim", *words, *content_flags(library)]),
        setup=as_json({**setup, **size_of(sampling)}),
        custom_content=library.custom_files,
        changes=library.changes,
        **versions_of(game, content),
    )


def size_of(sampling: Sampling) -> dict[str, Any]:
    """The arguments that say which games are played."""
    return {"games": sampling.games, "precision": sampling.precision, "seed": sampling.seed}


def versions_of(game: PlayableGame[Any, Any], content: Any) -> dict[str, Any]:
    """The fields of a `Provenance` that must stay the same for a seed to give the same games."""
    versions = game.versions(content)
    return {
        "rules_version": versions.rules,
        "bots_version": versions.bots,
        "weights_hash": versions.weights_hash,
        "content_hash": content.library.digest(),
    }


def as_flags(arguments: Mapping[str, Any]) -> list[str]:
    """Arguments as they would be typed. None and False are left out, and [] is `none`."""
    return [word for name, value in arguments.items() for word in _flag(name, value)]


def _flag(name: str, value: Any) -> Iterator[str]:
    if value is None or value is False or name in _CHANGE_NO_RESULT:
        return
    yield flag_of(name)
    if isinstance(value, dict):
        value = [f"{key}={item}" for key, item in value.items()]
    if isinstance(value, list):
        yield ",".join(value) or "none"
    elif value is not True:
        yield str(value)


def content_flags(library: Library) -> list[str]:
    return custom_flags(library.custom_files, library.changes)


def custom_flags(files: Iterable[tuple[str, str]], changes: Iterable[str]) -> list[str]:
    flags = [("--content", path) for path, _ in files]
    flags += [("--set", change) for change in changes]
    return [word for pair in flags for word in pair]
