"""What runs, studies and commands know of a game. `sim/games.py` lists the games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar, runtime_checkable

from sim.core.changes import Changes
from sim.core.content import Entry, Library, Paths
from sim.core.labs import Choice, Choices, Lab

if TYPE_CHECKING:
    import polars as pl

    from sim.core.streams import Indices


class Content(Protocol):
    """A game's loaded entries."""

    @property
    def library(self) -> Library: ...


class Match(Protocol):
    """One set-up, ready to be played any number of times.

    A game depends only on the seed and its index. Threads may call these methods at once.
    """

    def play(self, seed: int, games: "Indices") -> "pl.DataFrame":
        """A row for each game, in order. It must release the GIL for nearly all of its time.

        Every game has the columns `game` (the index), `won`, `unfinished`, `ending` and `margin`
        (from -1 to 1), beside its own.
        """

    def turns(self, seed: int, games: "Indices") -> "pl.DataFrame":
        """A row for each turn of these games, with their `game`."""

    def events(self, seed: int, games: "Indices") -> "pl.DataFrame":
        """A row for each thing that happened in these games, with their `game`."""

    def tell(self, seed: int, index: int) -> str:
        """One game, turn by turn, in words."""


@dataclass(frozen=True)
class Versions:
    """All that decides a game's course, beside content, set-up and seed."""

    rules: int
    bots: int
    weights_hash: str


_Content = TypeVar("_Content", bound=Content)
_Setup = TypeVar("_Setup")


class Game(Protocol[_Content]):
    """A game whose content can be listed and checked."""

    @property
    def aliases(self) -> tuple[str, ...]: ...

    @property
    def models(self) -> Mapping[str, type[Entry]]:
        """The kinds of entry."""

    def load_content(self, files: Paths, changes: Changes) -> _Content:
        """The shipped content, with a user's files and changes on top."""

    def read_back(self, content: _Content, kind: str, id_: str) -> list[str]:
        """What an entry does, in plain sentences. Empty if the game has no words for it."""


class PlayableGame(Game[_Content], Protocol[_Content, _Setup]):
    """A game that bots play from start to finish."""

    @property
    def setup_type(self) -> type[_Setup]:
        """A type that msgspec can save and read back."""

    def versions(self, content: _Content) -> Versions: ...

    def match(self, content: _Content, setup: _Setup) -> Match: ...

    def batch_size(self, setup: _Setup) -> int:
        """The games that one core plays in about a fifth of a second. It changes no result."""


@runtime_checkable
class StudiedGame(Protocol):
    """A game that `sim cards`, `sim compare` and `sim tune` can study."""

    @property
    def choices(self) -> Sequence[Choice]:
        """Its set-up flags. `--help` reads them, so they load nothing heavy."""

    def lab(self, choices: Choices) -> Lab: ...
