"""`sim list`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

import msgspec
from typer import Argument, Option

from sim.cli.options import Game, PlainJson
from sim.cli.output import show, show_json, show_lines
from sim.core.content import Entry, name_index
from sim.core.errors import InputError
from sim.core.names import NameIndex, quoted, slug
from sim.games import GAMES, find_game

_Entries = Mapping[str, Mapping[str, Entry]]


def list_content(
    game: Game,
    kind: Annotated[
        str | None, Argument(help="Such as cards, enemies or mages; or a type, such as spells.")
    ] = None,
    name: Annotated[str | None, Argument(help="One entry, with its paths for --set.")] = None,
    content: Annotated[list[str] | None, Option(metavar="FILE", help="More entries.")] = None,
    as_json: PlainJson = False,
) -> None:
    """What content exists: the kinds, the entries of a kind, or one entry's fields.

    Try: sim list mage-knight enemies
    Try: sim list l5r characters
    Try: sim list aeons-end card ignite
    """
    rules = GAMES[find_game(game)]
    loaded = rules.load_content(content or (), ())
    entries = loaded.library.entries
    if kind is None:
        rows: list[dict[str, Any]] = [
            {"kind": each if as_json else _as_typed(each), "entries": len(own)}
            for each, own in entries.items()
        ]
        _print(rows, as_json)
        return
    if name is None and (bare := _entry_named(entries, kind)):
        kind, name = bare
    kind, chosen = _group_named(entries, kind)
    if name is None:
        rows = [
            {"id": id_, "name": entry.name, "aliases": list(entry.aliases)}
            | ({"text": " ".join(text)} if (text := rules.read_back(loaded, kind, id_)) else {})
            for id_, entry in sorted(chosen.items())
        ]
        _print(rows, as_json)
        return
    id_ = name_index(kind, entries[kind]).find(name)
    fields = _paths(f"{kind}.{id_}", msgspec.to_builtins(entries[kind][id_]))
    rows = [{"path": path, "value": value} for path, value in fields]
    text = rules.read_back(loaded, kind, id_)
    if as_json:
        show_json({"rows": rows, "text": " ".join(text)})
        return
    show_lines([entries[kind][id_].name, *text, ""])
    _print(rows, as_json)


def _types(entries: _Entries) -> dict[str, str]:
    """Each word of a `type` field, such as "spell", with the kind that has it."""
    typed = (
        (getattr(each, "type", None), kind) for kind in entries for each in entries[kind].values()
    )
    return {word: kind for word, kind in typed if isinstance(word, str) and word not in entries}


def _index(words: Iterable[str]) -> NameIndex:
    return NameIndex("kind", {_as_typed(word): _plurals(word) for word in words})


def _group_named(entries: _Entries, word: str) -> tuple[str, Mapping[str, Entry]]:
    """The kind that a word means, and its entries: all of them, or those of one type."""
    kinds, types = _index(entries), _types(entries)
    index = kinds if kinds.matches(word) else _index([*entries, *types])
    found = index.find(word)
    if kind := types.get(found):
        own = entries[kind].items()
        return kind, {id_: each for id_, each in own if getattr(each, "type", None) == found}
    kind = found.replace("-", "_")
    return kind, entries[kind]


def _entry_named(entries: _Entries, word: str) -> tuple[str, str] | None:
    """The kind and id of an entry whose name stands where a kind should."""
    if _index([*entries, *_types(entries)]).matches(word):
        return None
    found = [
        (kind, id_) for kind in entries for id_ in name_index(kind, entries[kind]).matches(word)
    ]
    found = [each for each in found if each[1] == slug(word)] or found
    if len(found) > 1:
        choices = ", ".join(f"{_as_typed(kind)} {id_}" for kind, id_ in found)
        raise InputError(f"{quoted(word)} is ambiguous. Name one of: {choices}.")
    return found[0] if found else None


def _as_typed(kind: str) -> str:
    return kind.replace("_", "-")


def _print(rows: list[dict[str, Any]], as_json: bool) -> None:
    from sim.reports.terminal import grid

    if as_json:
        show_json({"rows": rows})
        return
    if not rows:
        print("There are none.")
        return
    if any("text" in row for row in rows):
        # Names go under the id, which leaves the text room.
        rows = [
            {"entry": "\n".join([row["id"], row["name"], *row["aliases"]])}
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
    if value is None or value in ((), []):
        yield path, None if value is None else []
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _paths(f"{path}.{key}", item)
    else:
        yield path, value
