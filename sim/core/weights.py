"""The files that hold a game's bots' weights."""

import hashlib
import tomllib
from collections.abc import Mapping
from typing import Any

from sim.core.content import data_folder

Weights = Mapping[str, Mapping[str, Any]]
"""The tables of a bot's file."""

_FILE_OF = {"random": "novice", "expert": "steady"}


class WeightFiles:
    """`expert` judges by `steady`'s weights; its own file holds the settings of its search."""

    def __init__(self, game: str, folder: str = "bots") -> None:
        self.folder = data_folder(game) / folder
        self._read: dict[str, Weights] = {}

    def read(self, name: str) -> Weights:
        if name not in self._read:
            self._read[name] = tomllib.loads((self.folder / f"{name}.toml").read_text("utf-8"))
        return self._read[name]

    def of(self, bot: str) -> Weights:
        return self.read(_FILE_OF.get(bot, bot))

    def hash(self) -> str:
        return hash_of([self.read(path.stem) for path in sorted(self.folder.glob("*.toml"))])


def hash_of(numbers: object) -> str:
    return hashlib.sha256(repr(numbers).encode()).hexdigest()[:16]
