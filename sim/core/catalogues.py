"""The base of each game's `Content`."""

from collections.abc import Mapping
from typing import Any, Self

from sim.core.changes import Changes
from sim.core.content import Check, Entry, Library, Paths, load_library, name_index
from sim.core.names import NameIndex

_shipped: dict[type, Any] = {}


class Catalogue:
    """The entries of one library. A game's subclass gives each kind a typed attribute."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._indexes: dict[tuple[str, ...], NameIndex] = {}

    @classmethod
    def load(
        cls,
        game: str,
        models: Mapping[str, type[Entry]],
        files: Paths,
        changes: Changes,
        check: Check,
    ) -> Self:
        """As `load_library`. The shipped content is one object, so what is cached on it is kept."""
        library = load_library(game, models, files, changes, check)
        if library.custom_files or library.changes:
            return cls(library)
        shipped: Self = _shipped.get(cls) or _shipped.setdefault(cls, cls(library))
        return shipped

    def index(self, *kinds: str) -> NameIndex:
        """The names of the entries of some kinds."""
        if kinds not in self._indexes:
            entries = {id_: e for kind in kinds for id_, e in self.library.entries[kind].items()}
            self._indexes[kinds] = name_index(" or ".join(kinds).replace("_", " "), entries)
        return self._indexes[kinds]
