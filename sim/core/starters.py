"""Commented files to start home-made content from.

A game's starters are the files in `data/GAME/starters/`. `spell+card.toml` answers to both words.
In it, the id `my-spell` and the name `My Spell` stand for the user's own.
"""

import json
import re
from pathlib import Path
from typing import NamedTuple

from sim.core.content import data_folder
from sim.core.errors import InputError
from sim.core.names import NameIndex, quoted, slug

MAX_NAME_LENGTH = 60
"""Short of an entry's own limit, since a starter names its other entries after the first."""


class Starter(NamedTuple):
    id: str
    text: str


def starter_files(game: str) -> dict[str, Path]:
    """Each starter by its first word."""
    paths = sorted((data_folder(game) / "starters").glob("*.toml"))
    return {path.stem.split("+")[0]: path for path in paths}


def starter(game: str, kind: str | None, name: str | None = None) -> Starter:
    """The text of a new file, with the user's name in it."""
    files = starter_files(game)
    if not files:
        raise InputError(f"{game} has no starter files. `sim list {game}` shows entries to extend.")
    if kind is None:
        raise InputError(f"Name a kind: {', '.join(files)}.")
    kind = NameIndex("kind", {k: path.stem.split("+") for k, path in files.items()}).find(kind)
    old_id = f"my-{kind}"
    old_name = old_id.replace("-", " ").title()
    name = old_name if name is None else " ".join(name.split())
    if (
        not (slug(name) and name.isprintable())
        or len(max(name, slug(name), key=len)) > MAX_NAME_LENGTH
    ):
        raise InputError(
            f"{quoted(name)} cannot be a name. Give one of up to {MAX_NAME_LENGTH} printable "
            "characters, with a letter or digit."
        )
    id_ = slug(name)
    shown = name.replace("-", " ").title() if name == id_ else name

    def rename(found: re.Match[str]) -> str:
        if found[0] == old_name:
            return json.dumps(shown, ensure_ascii=False)[1:-1]
        new = id_ + found["rest"]
        # TOML wants a key in quotes unless it is all ASCII.
        return f'."{new}"' if found["dot"] and not new.isascii() else found["dot"] + new

    placeholder = rf"{old_name}|(?P<dot>\.?){old_id}(?P<rest>[\w-]*)"
    return Starter(id_, re.sub(placeholder, rename, files[kind].read_text("utf-8")))
