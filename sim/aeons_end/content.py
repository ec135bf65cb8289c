"""The loaded content of Aeon's End: its entries by kind."""

from collections.abc import Mapping

from sim.aeons_end import models
from sim.aeons_end.checking import find_faults
from sim.core.catalogues import Catalogue
from sim.core.changes import Changes
from sim.core.content import Library, Paths

GAME = "aeons-end"
BASE = "base"


class Content(Catalogue):
    """The entries of one library, typed."""

    def __init__(self, library: Library) -> None:
        super().__init__(library)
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


def load_content(files: Paths = (), changes: Changes = ()) -> Content:
    """The shipped content, with a user's files and changes on top."""
    return Content.load(GAME, models.MODELS, files, changes, find_faults)
