"""The games. A new one is a folder that meets `sim.core.games`, and a line here."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sim.aeons_end.game import AeonsEnd
from sim.core.content import declared_game, read_text, vocabulary
from sim.core.errors import InputError
from sim.core.games import Game
from sim.core.names import NameIndex
from sim.mage_knight.game import MageKnight

GAMES: Mapping[str, Game[Any]] = {
    "mage-knight": MageKnight(),
    "aeons-end": AeonsEnd(),
}


def find_game(name: str) -> str:
    """The id of the game that a typed name means."""
    return NameIndex("game", {id_: game.aliases for id_, game in GAMES.items()}).find(name)


def game_of_files(paths: Sequence[str]) -> str:
    """The game that content files declare, or else the one that knows the most of their words."""
    for path in paths:
        if (name := declared_game(path)) is not None:
            try:
                return find_game(name)
            except InputError as error:
                raise InputError(f"{path}: {error}") from None
    text = "\n".join(read_text(Path(path)) for path in paths).lower()
    words = set(re.findall(r"[\w-]+", re.sub("#.*", "", text)))
    return max(GAMES, key=lambda game: len(words & vocabulary(GAMES[game].models)))
