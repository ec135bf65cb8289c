"""The games. A new one is a folder that meets `sim.core.games`, and a line here."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sim.aeons_end.game import AeonsEnd
from sim.core.content import load_library
from sim.core.documents import parse, read_text
from sim.core.errors import InputError
from sim.core.games import Game
from sim.core.mistakes import file_error
from sim.core.names import NameIndex
from sim.l5r.game import L5R
from sim.mage_knight.game import MageKnight

GAMES: Mapping[str, Game[Any]] = {
    "mage-knight": MageKnight(),
    "aeons-end": AeonsEnd(),
    "l5r": L5R(),
}


def find_game(name: str) -> str:
    """The id of the game that a typed name means."""
    return NameIndex("game", {id_: game.aliases for id_, game in GAMES.items()}).find(name)


def game_of_files(paths: Sequence[str]) -> str:
    """The game that content files declare, or else the one that knows the most of their words."""
    texts = []
    for path in paths:
        try:
            texts.append(read_text(Path(path)))
            name = parse(texts[-1], path, []).get("game")
        except InputError:
            continue  # Loading reports it, with the mistakes of the other files.
        if isinstance(name, str):
            try:
                return find_game(name)
            except InputError as error:
                raise file_error(path, str(error)) from None
    words = set(re.findall(r"[a-z][\w-]*", re.sub("#.*", "", "\n".join(texts).lower())))
    return max(GAMES, key=lambda game: len(words & _words_of(game)))


def _words_of(game: str) -> set[str]:
    """Every kind, field, fixed word and id that a game's files can use."""
    from sim.core.schemas import vocabulary_of

    models = GAMES[game].models
    ids = (id_ for own in load_library(game, models).entries.values() for id_ in own)
    return {*(kind.replace("_", "-") for kind in models), *vocabulary_of(models.values()), *ids}
