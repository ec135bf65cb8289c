"""`sim check` and `sim new`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from sim.cli.options import Game, PlainJson
from sim.cli.output import show_json, show_lines
from sim.core.content import SavedFile, expanded
from sim.core.english import counted
from sim.core.errors import InputError
from sim.core.mistakes import ContentError, file_error
from sim.core.progress import notify
from sim.core.starters import starter
from sim.games import GAMES, find_game, game_of_files


def check(
    files: Annotated[
        list[str], Argument(metavar="FILE", help="TOML files, loaded together, or L5R deck lists.")
    ],
    game: Annotated[str | None, Option(help="Default: the game that the files are for.")] = None,
    as_json: PlainJson = False,
) -> None:
    """Every mistake in content files, or else what their entries do.

    Try: sim check ember-lance.toml
    Try: sim check my-deck.txt
    """
    if game is None or find_game(game) == "l5r":
        from sim.cli.deck_check import check_deck_lists

        if check_deck_lists(files, as_json):
            return
    try:
        game = game_of_files(files) if game is None else find_game(game)
        loaded = GAMES[game].load_content(files, ())
        if not loaded.library.custom_entries:
            raise file_error(files[0], "it has no entries. `sim new` writes a file to start from.")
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
        show_lines(text, indent=4)


def new(
    game: Game,
    kind: Annotated[str | None, Argument(help="spell, mage, nemesis, card, enemy...")] = None,
    name: Annotated[str | None, Argument(help="The new entry's name.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: its id, with .toml.")] = None,
) -> None:
    """Write a commented file to start home-made content from. It never overwrites one.

    Try: sim new aeons-end spell "Ember Lance"
    Try: sim new mage-knight enemy "Bog Troll"
    Try: sim new l5r deck
    """
    game = find_game(game)
    id_, text = starter(game, kind, name)
    path = expanded(out or f"{id_}.toml")
    library = GAMES[game].load_content([SavedFile(str(path), text)], ()).library
    shipped = GAMES[game].load_content((), ()).library.origins
    if taken := [key for key in library.custom_entries if key in shipped]:
        its_kind, its_id = taken[0]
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
