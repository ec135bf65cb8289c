"""Aeon's End as runs, studies and commands see it. Each part is imported once it is asked for."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sim.core.bots import LOOK_AHEAD_BOT
from sim.core.changes import Changes
from sim.core.content import Entry, Paths
from sim.core.games import Match, Versions
from sim.core.labs import Choice, Choices, Lab

if TYPE_CHECKING:
    from sim.aeons_end.content import Content
    from sim.aeons_end.setups import Setup


class AeonsEnd:
    aliases = ("ae",)
    choices = (
        Choice("nemesis", "names", "The nemeses. Default: all."),
        Choice("players", "number", "1 to 4. Default: 2, or as many as --mages names."),
        Choice("mages", "names", "Mages, and sets to deal the others from."),
        Choice("market", "names", "Supply cards, sets to deal the others from, and a template."),
        Choice("basics", "names", "Basic nemesis cards, and sets to deal the others from."),
        Choice("level", "name", "beginner, normal, expert or extinction."),
        Choice("bot", "name", "random, novice, steady (the default) or expert."),
        Choice("variants", "names", "extra-turn for one player, or paired-turns for four."),
    )

    @property
    def models(self) -> Mapping[str, type[Entry]]:
        from sim.aeons_end.models import MODELS

        return MODELS

    @property
    def setup_type(self) -> type["Setup"]:
        from sim.aeons_end.setups import Setup

        return Setup

    def load_content(self, files: Paths, changes: Changes) -> "Content":
        from sim.aeons_end.content import load_content

        return load_content(files, changes)

    def read_back(self, content: "Content", kind: str, id_: str) -> list[str]:
        from sim.aeons_end.describing import describe

        return describe(content, kind, id_)

    def versions(self, content: "Content") -> Versions:
        from sim.aeons_end.bots import BOTS_VERSION, WEIGHTS
        from sim.aeons_end.playing import RULES_VERSION

        return Versions(RULES_VERSION, BOTS_VERSION, WEIGHTS.hash())

    def match(self, content: "Content", setup: "Setup") -> Match:
        from sim.aeons_end import playing

        return playing.Match(content, setup)

    def lab(self, choices: Choices) -> Lab:
        from sim.aeons_end.lab import NemesisLab

        return NemesisLab()

    def batch_size(self, setup: "Setup") -> int:
        return 25 if setup.bot == LOOK_AHEAD_BOT else 2500
