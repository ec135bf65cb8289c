"""Whole games of Mage Knight as runs and studies see them. Each part is imported when asked for."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sim.core.changes import Changes
from sim.core.content import Entry, Paths
from sim.core.games import Versions
from sim.mage_knight.content import Content
from sim.mage_knight.duels.game import Duels
from sim.mage_knight.game import MageKnight
from sim.mage_knight.models import MODELS
from sim.mage_knight.scenarios.setups import Setup

if TYPE_CHECKING:
    from sim.mage_knight.scenarios.playing import Match

RULES_VERSION = 2
"""Raised whenever the same seed and set-up would give another game."""
_HERO_GAMES_IN_A_BATCH = {"random": 48, "novice": 16, "steady": 8, "expert": 1}


class Scenarios:
    """It shares its content with `MageKnight`, whose games are single fights."""

    aliases = MageKnight.aliases
    models: Mapping[str, type[Entry]] = MODELS
    setup_type = Setup

    def load_content(self, files: Paths, changes: Changes) -> Content:
        return MageKnight().load_content(files, changes)

    def read_back(self, content: Content, kind: str, id_: str) -> list[str]:
        return MageKnight().read_back(content, kind, id_)

    def versions(self, content: Content) -> Versions:
        """A scenario holds fights and duels, so a change to their rules counts too."""
        from sim.mage_knight.scenarios.bots import BOTS_VERSION, weights_hash

        rules = RULES_VERSION + Duels().versions(content).rules
        return Versions(rules, BOTS_VERSION, weights_hash())

    def match(self, content: Content, setup: Setup) -> "Match":
        from sim.mage_knight.scenarios.playing import Match

        return Match(content, setup)

    def batch_size(self, setup: Setup) -> int:
        slowest = min(_HERO_GAMES_IN_A_BATCH[bot] for bot in (setup.bot, setup.against_bot) if bot)
        return max(1, slowest // setup.players)
