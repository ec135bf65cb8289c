"""`sim list`, `sim check` and `sim new`."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import msgspec
from typer import Argument, Exit, Option

from sim.cli.output import show, show_json
from sim.core.content import SavedFile, expanded, name_index
from sim.core.english import counted
from sim.core.errors import InputError
from sim.core.mistakes import ContentError
from sim.core.names import NameIndex
from sim.core.progress import notify
from sim.games import GAMES, find_game, game_of_files

_Json = Annotated[bool, Option("--json", help="Print one JSON object.")]


def list_content(
    game: Annotated[str, Argument(help=" or ".join(GAMES))],
    kind: Annotated[str | None, Argument(help="card, enemy, mage, nemesis...")] = None,
    name: Annotated[str | None, Argument(help="One entry, with its paths for --set.")] = None,
    content: Annotated[list[str] | None, Option(metavar="FILE", help="More entries.")] = None,
    as_json: _Json = False,
) -> None:
    """What content exists: the kinds, the entries of a kind, or one entry's fields.

    Try: sim list mage-knight enemies
    Try: sim list aeons-end card ignite
    """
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
    rows = [{"path": path, "value": value} for path, value in fields]
    text = rules.read_back(loaded, kind, id_)
    if as_json:
        show_json({"rows": rows, "text": " ".join(text)})
        return
    print(entries[kind][id_].name, *text, sep="\n", end="\n\n")
    _print(rows, as_json)


def _print(rows: list[dict[str, Any]], as_json: bool) -> None:
    from sim.reports.terminal import grid

    if as_json:
        show_json({"rows": rows})
        return
    if not rows:
        print("There are none.")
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
    if value is None or value in ((), []):
        yield path, None if value is None else []
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _paths(f"{path}.{key}", item)
    else:
        yield path, value


def check(
    files: Annotated[list[str], Argument(help="TOML files, loaded together, or L5R deck lists.")],
    game: Annotated[str | None, Option(help="Default: the game that the files are for.")] = None,
    as_json: _Json = False,
) -> None:
    """Every mistake in content files, or else what their entries do.

    Try: sim check ember-lance.toml
    """
    if game is None or find_game(game) == "l5r":
        from sim.cli.deck_check import check_deck_lists

        if check_deck_lists(files, as_json):
            return
    try:
        game = game_of_files(files) if game is None else find_game(game)
        loaded = GAMES[game].load_content(files, ())
    except ContentError as error:
        if not as_json:
            raise
        mistakes = [mistake.to_dict() for mistake in error.mistakes]
        show_json({"valid": False, "mistakes": mistakes, "rows": []})
        raise Exit(2) from None
    library = loaded.library
    texts = {key: GAMES[game].read_back(loaded, *key) for key in library.custom_entries}
    if as_json:
        rows = [
            {"file": library.origins[kind, id_], "kind": kind, "id": id_}
            | {"name": library.entries[kind][id_].name, "text": " ".join(text)}
            for (kind, id_), text in texts.items()
        ]
        show_json({"valid": True, "mistakes": [], "rows": rows})
        return
    shipped = GAMES[game].load_content((), ()).library.origins
    print(f"Valid: {counted(len(texts), 'entry', 'entries')}.")
    for (kind, id_), text in texts.items():
        replaces = " (in place of the game's own)" * ((kind, id_) in shipped)
        print(f"  {kind.replace('_', '-')}.{id_}: {library.entries[kind][id_].name}{replaces}")
        for line in text:
            print(f"    {line}")


def new(
    game: Annotated[str, Argument(help=" or ".join(GAMES))],
    kind: Annotated[str | None, Argument(help="spell, mage, nemesis, card, enemy...")] = None,
    name: Annotated[str | None, Argument(help="The new entry's name.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: its id, with .toml.")] = None,
) -> None:
    """Write a commented file to start home-made content from. It never overwrites one.

    Try: sim new aeons-end spell "Ember Lance"
    """
    from sim.core.starters import starter

    game = find_game(game)
    id_, text = starter(game, kind, name)
    path = expanded(out or f"{id_}.toml")
    library = GAMES[game].load_content([SavedFile(str(path), text)], ()).library
    shipped = GAMES[game].load_content((), ()).library.origins
    for its_kind, its_id in (key for key in library.custom_entries if key in shipped):
        raise InputError(
            f"The game has the {its_kind.replace('_', ' ')} {its_id} already. Choose another name; "
            f'to start from that one, give your entry extends = "{its_id}".'
        )
    try:
        _write_new(path, text)
    except FileExistsError:
        raise InputError(f"{path} exists already. Give another name, or --out FILE.") from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Give --out FILE.") from None
    notify(f"Wrote {path}. Edit it, then: sim check {shlex.quote(str(path))}")


def _write_new(path: Path, text: str) -> None:
    if not path.parent.exists():
        path.parent.mkdir(parents=True)
    path.touch(exist_ok=False)
    try:
        path.write_text(text, "utf-8")
    except OSError:
        path.unlink()  # What a full disk leaves would bar the next try.
        raise
