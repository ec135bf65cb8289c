"""What a result records of how it was made."""

import shlex
from typing import Any

from sim._version import __version__
from sim.api.arguments import DEFAULTS
from sim.core.runs import Provenance
from sim.mage_knight.content import RULES_VERSION, Content


def describe_run(kind: str, setup: dict[str, Any], content: Content) -> Provenance:
    library = content.library
    setup = {name: value for name, value in setup.items() if name != "jobs"}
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
    nothing: list[str] | None = None if name in ("hand", "source", "deck", "draw_pile") else []
    if value is None or value is False or value == DEFAULTS.get(name, nothing):
        return []
    if isinstance(value, dict):
        value = [f"{key}={price}" for key, price in value.items()]
    if isinstance(value, list):
        value = ",".join(value)
    return [flag] if value is True else [flag, str(value) or "none"]
