"""Duels as runs see them. The kernel is imported once it is asked for."""

from collections.abc import Mapping

from sim.core.changes import Changes
from sim.core.content import Entry, Paths
from sim.core.games import Match, Versions
from sim.mage_knight.content import RULES_VERSION as COMBAT_RULES_VERSION
from sim.mage_knight.content import Content
from sim.mage_knight.duels.bots import BOTS_VERSION, weights_hash
from sim.mage_knight.duels.setups import Setup
from sim.mage_knight.game import MageKnight
from sim.mage_knight.models import MODELS

RULES_VERSION = 1
"""Raised whenever the same seed would give another duel."""
_BATCH_SIZES = {"random": 4000, "novice": 2000, "steady": 500, "expert": 100}


class Duels:
    """Its content is Mage Knight's."""

    aliases: tuple[str, ...] = ()
    models: Mapping[str, type[Entry]] = MODELS
    setup_type = Setup

    def versions(self, content: Content) -> Versions:
        """The cards' rules are the combat solver's, so a change to those counts too."""
        return Versions(RULES_VERSION + COMBAT_RULES_VERSION, BOTS_VERSION, weights_hash())

    def match(self, content: Content, setup: Setup) -> Match:
        from sim.mage_knight.duels import playing

        return playing.Match(content, setup)

    def batch_size(self, setup: Setup) -> int:
        return min(_BATCH_SIZES[side.bot] for side in setup.sides)

    def load_content(self, files: Paths, changes: Changes) -> Content:
        return MageKnight().load_content(files, changes)

    def read_back(self, content: Content, kind: str, id_: str) -> list[str]:
        return MageKnight().read_back(content, kind, id_)
