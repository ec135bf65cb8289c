"""L5R as runs, studies and commands see it. Each part is imported once it is asked for."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sim.core.bots import LOOK_AHEAD_BOT
from sim.core.changes import Changes
from sim.core.content import Entry, Paths
from sim.core.games import Match, Versions
from sim.core.labs import Choice, Choices, Lab

if TYPE_CHECKING:
    from sim.l5r.content import Content
    from sim.l5r.setups import Setup


class L5R:
    aliases = ("legend-of-the-five-rings",)
    choices = (
        Choice("deck", "name", "A clan, or a deck list's file.", may_be_file=True),
        Choice("against", "names", "Clans or files. Default: all seven clans.", may_be_file=True),
        Choice("bot", "name", "random, novice, steady (the default) or expert."),
        Choice("against_bot", "name", "The opponents' bot. Default: the same."),
        Choice("allow_illegal", "nothing", "Play decks that break the deck-building rules."),
        Choice("no_second_player_fate", "nothing", "The second player starts with no fate."),
    )

    @property
    def models(self) -> Mapping[str, type[Entry]]:
        from sim.l5r.models import MODELS

        return MODELS

    @property
    def setup_type(self) -> type["Setup"]:
        from sim.l5r.setups import Setup

        return Setup

    def load_content(self, files: Paths, changes: Changes) -> "Content":
        from sim.l5r.content import load_content

        return load_content(files, changes)

    def read_back(self, content: "Content", kind: str, id_: str) -> list[str]:
        from sim.l5r.describing import describe

        return describe(content, kind, id_)

    def versions(self, content: "Content") -> Versions:
        from sim.l5r.bots import BOTS_VERSION, WEIGHTS
        from sim.l5r.playing import RULES_VERSION

        return Versions(RULES_VERSION, BOTS_VERSION, WEIGHTS.hash())

    def match(self, content: "Content", setup: "Setup") -> Match:
        from sim.l5r import playing

        return playing.Match(content, setup)

    def lab(self, choices: Choices) -> Lab:
        from sim.l5r.lab import DeckLab

        return DeckLab(choices)

    def batch_size(self, setup: "Setup") -> int:
        return 4 if LOOK_AHEAD_BOT in (setup.bot, setup.against_bot) else 300
