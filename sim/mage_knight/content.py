"""Mage Knight's loaded content: its entries by kind, and the checks that span entries."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from sim.core.catalogues import Catalogue
from sim.core.changes import Changes
from sim.core.content import Check, Library, Paths, name_index
from sim.core.mistakes import Fault
from sim.core.names import NameIndex
from sim.mage_knight import map_models, models, scenario_models

GAME = "mage-knight"
RULES_VERSION = 3
"""Raised whenever the same set-up would give another result."""
WOUND = "wound"
BASIC_COLOURS = ("red", "blue", "green", "white")
FACES = (*BASIC_COLOURS, "gold", "black")
_NAMED_TOGETHER = (("card", "unit", "skill"), ("enemy", "pile"))


class Content(Catalogue):
    """The entries of one library, typed."""

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        entries = library.entries
        self.cards: Mapping[str, models.Card] = entries["card"]
        self.enemies: Mapping[str, models.Enemy] = entries["enemy"]
        self.heroes: Mapping[str, models.Hero] = entries["hero"]
        self.levels: Mapping[str, models.Level] = entries["level"]
        self.piles: Mapping[str, models.Pile] = entries["pile"]
        self.sites: Mapping[str, map_models.Site] = entries["site"]
        self.skills: Mapping[str, models.Skill] = entries["skill"]
        self.terrains: Mapping[str, map_models.Terrain] = entries["terrain"]
        self.units: Mapping[str, models.Unit] = entries["unit"]
        self.ruins: Mapping[str, map_models.Ruin] = entries["ruin"]
        self.tiles: Mapping[str, map_models.Tile] = entries["tile"]
        self.scenarios: Mapping[str, scenario_models.Scenario] = entries["scenario"]
        self.tactics: Mapping[str, scenario_models.Tactic] = entries["tactic"]
        self.tracks: Mapping[str, scenario_models.ReputationTrack] = entries["reputation"]

    @cached_property
    def settings(self) -> Mapping[str, NameIndex]:
        """By kind, the sites, terrains and heroes that a single fight can name."""
        sites = {id_: site for id_, site in self.sites.items() if site.hosts_fights}
        terrains = {id_: each for id_, each in self.terrains.items() if not each.closed}
        return {
            "site": name_index("site", sites),
            "terrain": name_index("terrain", terrains),
            "hero": self.index("hero"),
        }

    @cached_property
    def held_cards(self) -> NameIndex:
        """The names of what a hand can hold. A spell also goes by its powered side's name."""
        names = {
            id_: (card.name, *card.aliases, *filter(None, [card.powered_name]))
            for id_, card in self.cards.items()
        }
        return NameIndex("card", {**names, WOUND: ("wounds", "부상")})

    def starting_deck(self, hero: str | None) -> tuple[str, ...]:
        """The common cards, with a hero's own in place of those that they replace."""
        deck = [id_ for id_, card in self.cards.items() for _ in range(card.starting_copies)]
        for id_, card in self.cards.items():
            if hero is not None and card.hero == hero:
                if card.replaces in deck:
                    deck.remove(card.replaces)
                deck.append(id_)
        return tuple(sorted(deck))

    def card_name(self, id_: str) -> str:
        return "Wound" if id_ == WOUND else self.cards[id_].name


def find_clashes(library: Library) -> Iterator[tuple[str, str, Fault]]:
    """The user's entries whose ids a fight could not tell from others."""
    for kind, id_ in library.custom_entries:
        kinds = next((kinds for kinds in _NAMED_TOGETHER if kind in kinds), ())
        others = [other for other in kinds if other != kind and id_ in library.entries[other]]
        if others or (kind, id_) == ("card", WOUND):
            meaning = f"the {others[0]}" if others else "a wound"
            yield kind, id_, Fault(f"this id has another meaning, {meaning}; rename it.")


def load_content(files: Paths = (), changes: Changes = (), check: Check = find_clashes) -> Content:
    """The shipped content, with a user's files and changes on top."""
    return Content.load(GAME, models.MODELS, files, changes, check)
