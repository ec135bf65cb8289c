"""L5R as runs, studies and commands see it. Each part is imported once it is asked for."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sim.core.changes import Changes
from sim.core.content import Entry, Paths
from sim.core.games import Match, Versions

if TYPE_CHECKING:
    from sim.l5r.content import Content
    from sim.l5r.setups import Setup

LOOK_AHEAD_BOT = "expert"


class L5R:
    aliases = ("legend-of-the-five-rings",)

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
        from sim.l5r.playing import RULES_VERSION

        return Versions(RULES_VERSION, bots=1, weights_hash="")

    def match(self, content: "Content", setup: "Setup") -> Match:
        from sim.l5r import playing

        return playing.Match(content, setup)

    def batch_size(self, setup: "Setup") -> int:
        return 10 if LOOK_AHEAD_BOT in (setup.bot, setup.against_bot) else 500
