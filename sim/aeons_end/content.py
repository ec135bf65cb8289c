"""The loaded content of Aeon's End: its entries by kind, and the checks that span entries."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

from sim.aeons_end import models, packing
from sim.aeons_end.assembling import ABSENT, QUANTITIES, Assembler
from sim.aeons_end.kernel import kit as records
from sim.aeons_end.scopes import Unplayable
from sim.core.changes import Changes
from sim.core.content import Library, Paths, load_library, name_index
from sim.core.names import NameIndex, quoted, slug
from sim.core.records import zeros

GAME = "aeons-end"
BASE = "base"
MAX_INSTRUCTIONS = 1000
"""In one entry."""


class Content:
    """The entries of one library, typed."""

    def __init__(self, library: Library) -> None:
        self.library = library
        entries = library.entries
        self.cards: Mapping[str, models.Card] = entries["card"]
        self.levels: Mapping[str, models.Level] = entries["level"]
        self.mages: Mapping[str, models.Mage] = entries["mage"]
        self.markets: Mapping[str, models.Market] = entries["market"]
        self.nemeses: Mapping[str, models.Nemesis] = entries["nemesis"]
        self.nemesis_cards: Mapping[str, models.NemesisCard] = entries["nemesis_card"]
        self.sets: Mapping[str, models.Set] = entries["set"]
        self.rules: models.Rules = entries["rules"]["standard"]
        self.supply = {id_: card for id_, card in self.cards.items() if card.supply}
        self.basics = {id_: card for id_, card in self.nemesis_cards.items() if card.basic}
        self._indexes: dict[str, NameIndex] = {}
        self._check()

    def index(self, kind: str) -> NameIndex:
        """The names of the entries of a kind."""
        if kind not in self._indexes:
            self._indexes[kind] = name_index(kind.replace("_", " "), self.library.entries[kind])
        return self._indexes[kind]

    @contextmanager
    def _checking(self, kind: str, id_: str, context: str = "") -> Iterator[Assembler]:
        code = Assembler(dict.fromkeys(self.cards, ABSENT))
        try:
            yield code
            if len(code) > MAX_INSTRUCTIONS:
                raise Unplayable(f"it has over {MAX_INSTRUCTIONS} effects; simplify it.")
        except Unplayable as error:
            raise self.library.complain(kind, id_, f"{context}{error}") from None

    def _check(self) -> None:
        """Pack every entry once, so that no set-up meets one that cannot be played."""
        kit = zeros(records.Kit)[0]
        for kind in ("card", "mage", "nemesis", "nemesis_card"):
            for id_, entry in self.library.entries[kind].items():
                if slug(entry.set) not in self.sets:
                    advice = self.index("set").advice(entry.set)
                    raise self.library.complain(kind, id_, f"unknown set {entry.set!r}. {advice}")
        for id_ in self.library.entries["rules"].keys() - {"standard"}:
            raise self.library.complain("rules", id_, "only [rules.standard] is used; rename it.")
        for id_, card in self.cards.items():
            with self._checking("card", id_) as code:
                packing.pack_card(kit["cards"][0], code, card, self.rules)
        for id_, mage in self.mages.items():
            with self._checking("mage", id_) as code:
                packing.pack_mage(kit["mages"][0], code, mage)
        for id_, basic in self.basics.items():
            with self._checking("nemesis_card", id_) as code:
                packing.pack_threat(kit["threats"][0], code, basic, None)
        for id_, nemesis in self.nemeses.items():
            for variant in (None, "easy", "hard"):
                with self._checking("nemesis", id_) as code:
                    packing.pack_nemesis(kit, code, packing.with_variant(nemesis, variant))
            with self._checking("nemesis", id_):
                self._check_decks(nemesis)
            for own in map(slug, dict.fromkeys(nemesis.cards + nemesis.side_deck)):
                with self._checking("nemesis_card", own, f"for {id_}, ") as code:
                    packing.pack_threat(kit["threats"][0], code, self.nemesis_cards[own], nemesis)

    def _check_decks(self, nemesis: models.Nemesis) -> None:
        for name in nemesis.cards + nemesis.side_deck:
            if slug(name) not in self.nemesis_cards:
                advice = self.index("nemesis_card").advice(name)
                raise Unplayable(f"unknown nemesis card {quoted(name)}. {advice}")
        own = [self.nemesis_cards[slug(name)] for name in nemesis.cards]
        if any(card.basic or not card.tier for card in own):
            raise Unplayable("each of its `cards` needs a `tier`, and cannot be `basic`.")
        if len({*map(slug, nemesis.cards)}) < len(own):
            raise Unplayable("one of its `cards` is named twice; give the copy its own entry.")
        if (
            max(Counter(card.tier for card in own).values(), default=0)
            > models.MAX_OWN_CARDS_A_TIER
        ):
            raise Unplayable(f"it can have {models.MAX_OWN_CARDS_A_TIER} `cards` a tier at most.")
        if any(self.nemesis_cards[slug(name)].tier for name in nemesis.side_deck):
            raise Unplayable("the cards of its `side_deck` cannot have a `tier`.")
        starters = {slug(name) for mage in self.mages.values() for name in mage.hand + mage.deck}
        for curse in {*map(slug, nemesis.curses)} & (starters | self.supply.keys()):
            raise Unplayable(f"the curse {curse} needs `supply = false`, and no mage may own it.")
        for name in {*map(slug, nemesis.counters)} & QUANTITIES.keys():
            raise Unplayable(f"`{name}` already counts something else; rename the counter.")


def load_content(files: Paths = (), changes: Changes = ()) -> Content:
    """The shipped content, with a user's files and changes on top."""
    if all(isinstance(given, tuple | list) and not given for given in (files, changes)):
        return _shipped()
    return Content(load_library(GAME, models.MODELS, files, changes))


@cache
def _shipped() -> Content:
    return Content(load_library(GAME, models.MODELS))
