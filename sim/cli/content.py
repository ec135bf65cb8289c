"""`sim list` and `sim check`."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from typer import Argument, Option

from sim.cli.output import show, show_json
from sim.core.content import name_index
from sim.core.english import counted
from sim.core.names import NameIndex
from sim.games import GAMES, find_game, game_of_files

_Json = Annotated[bool, Option("--json", help="Print one JSON object.")]


def list_content(
    game: Annotated[str, Argument(help=" or ".join(GAMES))],
    kind: Annotated[str | None, Argument(help="card, enemy, mage, nemesis...")] = None,
    name: Annotated[str | None, Argument(help="One entry, with its paths for --set.")] = None,
    content: Annotated[list[str] | None, Option(metavar="FILE", help="More entries.")] = None,
    as_json: _Json = False,
) -> None:
    """What content exists: the kinds, the entries of a kind, or one entry's fields."""
    rules = GAMES[find_game(game)]
    loaded = rules.load_content(content or (), ())
    entries = loaded.library.entries
    if kind is None:
        _print([{"kind": each, "entries": len(own)} for each, own in entries.items()], as_json)
        return
    kind = NameIndex("kind", {each: _plurals(each) for each in entries}).find(kind)
    if name is None:
        rows = [
            {"id": id_, "name": entry.name, "aliases": list(entry.aliases)}
            | ({"text": " ".join(text)} if (text := rules.read_back(loaded, kind, id_)) else {})
            for id_, entry in sorted(entries[kind].items())
        ]
        _print(rows, as_json)
        return
    id_ = name_index(kind, entries[kind]).find(name)
    fields = _paths(f"{kind}.{id_}", msgspec.to_builtins(entries[kind][id_]))
    if not as_json and (text := rules.read_back(loaded, kind, id_)):
        print(*text, sep="\n", end="\n\n")
    _print([{"path": path, "value": value} for path, value in fields], as_json)


def _print(rows: list[dict[str, Any]], as_json: bool) -> None:
    from sim.reports.terminal import grid

    if as_json:
        show_json({"rows": rows})
        return
    if any("text" in row for row in rows):
        # Aliases go under the name, which leaves the text room.
        rows = [
            {"id": row["id"], "name": "\n".join([row["name"], *row["aliases"]])}
            | {"text": row.get("text", "")}
            for row in rows
        ]
    cells = [list(map(_cell, row.values())) for row in rows]
    show(grid([key.capitalize() for key in rows[0]], cells, text_columns=len(rows[0])))


def _plurals(kind: str) -> tuple[str, ...]:
    return f"{kind}s", f"{kind}es", f"{kind[:-1]}ies", f"{kind[:-2]}es"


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


def check(
    files: Annotated[list[str], Argument(help="TOML files, loaded together.")],
    game: Annotated[str | None, Option(help="Default: the game that the files are for.")] = None,
) -> None:
    """Whether content files are valid, and what their entries do."""
    rules = GAMES[game_of_files(files) if game is None else find_game(game)]
    loaded = rules.load_content(files, ())
    entries = loaded.library.custom_entries
    print(f"Valid: {counted(len(entries), 'entry', 'entries')}.")
    for kind, id_ in entries:
        print(f"  {kind}.{id_}")
        for line in rules.read_back(loaded, kind, id_):
            print(f"    {line}")
