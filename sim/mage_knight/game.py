"""Mage Knight as commands and studies see it. Each part is imported once it is asked for."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from sim.core.changes import Changes
from sim.core.content import Entry, Paths
from sim.core.games import Match, Versions
from sim.core.labs import Choice, Choices, Lab
from sim.mage_knight.choices import CHOICES

if TYPE_CHECKING:
    from sim.mage_knight.content import Content
    from sim.mage_knight.fights.setups import Setup


class MageKnight:
    aliases = ("mk",)
    choices: Sequence[Choice] = CHOICES

    @property
    def models(self) -> Mapping[str, type[Entry]]:
        from sim.mage_knight.models import MODELS

        return MODELS

    @property
    def setup_type(self) -> type["Setup"]:
        from sim.mage_knight.fights.setups import Setup

        return Setup

    def versions(self, content: "Content") -> Versions:
        """The solver is part of the rules: it has no bots and no weights."""
        from sim.mage_knight.content import RULES_VERSION

        return Versions(RULES_VERSION, 0, "")

    def match(self, content: "Content", setup: "Setup") -> Match:
        from sim.mage_knight.fights import playing

        return playing.Match(content, setup)

    def batch_size(self, setup: "Setup") -> int:
        from sim.mage_knight.fights.pacing import batch_size

        return batch_size(setup)

    def lab(self, choices: Choices) -> Lab:
        if "scenario" in choices:
            from sim.mage_knight.scenarios.lab import ScenarioLab

            return ScenarioLab(choices)
        from sim.mage_knight.lab import FightLab

        return FightLab(self)

    def load_content(self, files: Paths, changes: Changes) -> "Content":
        from sim.mage_knight.combat.checking import load_fight_content

        return load_fight_content(files, changes)

    def read_back(self, content: "Content", kind: str, id_: str) -> list[str]:
        from sim.mage_knight.describing import describe

        return describe(content, kind, id_)
