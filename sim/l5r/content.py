"""The loaded content of L5R: its entries by kind, and the checks that span entries."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import get_args

from sim.core.assembling import Unplayable
from sim.core.catalogues import Catalogue
from sim.core.changes import Changes
from sim.core.content import Library, Paths
from sim.core.mistakes import Fault
from sim.core.names import slug
from sim.l5r import models
from sim.l5r.assembling import Assembler
from sim.l5r.packing import pack_entry, pack_ring
from sim.l5r.selectors import Element
from sim.l5r.setups import Counts, Deck, obstacle

GAME = "l5r"
ELEMENTS: tuple[str, ...] = get_args(Element)


class Content(Catalogue):
    """The entries of one library, typed."""

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        entries = library.entries
        self.cards: Mapping[str, models.Card] = entries["card"]
        self.rings: Mapping[str, models.Ring] = entries["ring"]
        self.rules: models.Numbers = entries["rules"]["standard"]
        self.decks: Mapping[str, Deck] = {
            id_: self._deck(entry) for id_, entry in entries["deck"].items()
        }

    def _deck(self, entry: models.DeckList) -> Deck:
        return Deck(
            name=entry.name,
            stronghold=self._id(entry.stronghold),
            role=entry.role and self._id(entry.role),
            provinces=tuple(map(self._id, entry.provinces)),
            dynasty=self._counts(entry.dynasty),
            conflict=self._counts(entry.conflict),
        )

    def _counts(self, copies: Mapping[str, int]) -> Counts:
        return tuple((self._id(name), count) for name, count in copies.items() if count)

    def _id(self, name: str) -> str:
        if slug(name) in self.cards:
            return slug(name)
        found = self.index("card").matches(name)
        return found[0] if len(found) == 1 else slug(name)


def find_faults(library: Library) -> Iterator[tuple[str, str, Fault]]:
    """Pack each of the user's entries, so that no match meets one that cannot be played."""
    for kind, id_ in library.custom_entries:
        entry = library.entries[kind].get(id_)
        if kind == "rules" and id_ != "standard":
            yield kind, id_, Fault("only [rules.standard] is used; rename it.")
        elif kind == "ring" and id_ not in ELEMENTS:
            yield kind, id_, Fault(f"the rings are {', '.join(ELEMENTS)}; rename it.")
        code = Assembler()
        with suppress(Unplayable):
            if isinstance(entry, models.Card):
                pack_entry(code, entry)
            elif isinstance(entry, models.Ring):
                pack_ring(code, entry)
        yield from ((kind, id_, fault) for fault in dict.fromkeys(code.faults))
    content = Content(library)
    for id_, deck in content.decks.items():
        if problem := obstacle(content.cards, deck):
            yield "deck", id_, Fault(problem)


def load_content(files: Paths = (), changes: Changes = ()) -> Content:
    """The shipped content, with a user's files and changes on top."""
    return Content.load(GAME, models.MODELS, files, changes, find_faults)
