"""`sim list` and `sim check`."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from typer import Argument, Option

from sim.cli.output import show, show_json
from sim.core.names import NameIndex
from sim.mage_knight.combat.checking import load_fight_content
from sim.mage_knight.combat.phrases import counted
from sim.mage_knight.content import GAME

_GAMES = NameIndex("game", {GAME: ("mk",)})
_Json = Annotated[bool, Option("--json", help="Print one JSON object.")]


def list_content(
    game: Annotated[str, Argument(help="mage-knight")],
    kind: Annotated[str | None, Argument(help="card, enemy, unit, skill, site...")] = None,
    name: Annotated[str | None, Argument(help="One entry, with its paths for --set.")] = None,
    content: Annotated[list[str] | None, Option(metavar="FILE", help="More entries.")] = None,
    as_json: _Json = False,
) -> None:
    """What content exists: the kinds, the entries of a kind, or one entry's fields."""
    from sim.reports.terminal import grid

    _GAMES.find(game)
    loaded = load_fight_content(content or ())
    entries = loaded.library.entries
    rows: list[dict[str, Any]] = [{"kind": k, "entries": len(each)} for k, each in entries.items()]
    if kind is not None:
        plurals = {k: (f"{k}s", f"{k}es", f"{k[:-1]}ies") for k in entries}
        kind = NameIndex("kind", plurals).find(kind)
        rows = [
            {"id": id_, "name": entry.name, "aliases": list(entry.aliases)}
            for id_, entry in sorted(entries[kind].items())
        ]
        if name is not None:
            id_ = loaded.index(kind).find(name)
            fields = _paths(f"{kind}.{id_}", msgspec.to_builtins(entries[kind][id_]))
            rows = [{"path": path, "value": value} for path, value in fields]
    if as_json:
        show_json({"rows": rows})
    else:
        cells = [list(map(_cell, row.values())) for row in rows]
        show(grid([key.capitalize() for key in rows[0]], cells, text_columns=len(rows[0])))


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value)
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _paths(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    if value is None or value == ():
        yield path, None if value is None else []
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _paths(f"{path}.{key}", item)
    else:
        yield path, value


def check(files: Annotated[list[str], Argument(help="TOML files, loaded together.")]) -> None:
    """Whether content files are valid."""
    entries = load_fight_content(files).library.custom_entries
    listed = "".join(f"\n  {kind}.{id_}" for kind, id_ in entries)
    print(f"Valid: {counted(len(entries), 'entry', 'entries')}.{listed}")
