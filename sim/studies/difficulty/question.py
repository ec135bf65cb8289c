"""What the difficulty study is asked, and how many games each part of it gets."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from sim.aeons_end.content import Content
from sim.aeons_end.setting import describe_setups
from sim.aeons_end.setups import Setup, read_setup, read_setups
from sim.core.bots import BOTS, LOOK_AHEAD_BOT
from sim.core.english import counted
from sim.core.errors import InputError
from sim.core.sampling import Sampling
from sim.studies.findings import custom_content

_PLAYER_COUNTS = (1, 2, 3, 4)
_FEW_NEMESES = 3


@dataclass(frozen=True)
class Budget:
    """Games against each nemesis: by default, for each varied set-up, and replayed in detail."""

    default: int
    varied: int
    replayed: int


@dataclass(frozen=True)
class Question:
    """The set-ups differ only in their nemesis."""

    content: Content
    setups: tuple[Setup, ...]
    sampling: Sampling

    def budget(self, bot: str | None = None) -> Budget:
        """Counts, never seconds, so that a report is the same on every machine."""
        scale = 4 if len(self.setups) <= _FEW_NEMESES else 1
        if (bot or self.setups[0].bot) == LOOK_AHEAD_BOT:
            return Budget(default=500, varied=120 * scale, replayed=25 * scale)
        return Budget(default=10_000, varied=1200 * scale, replayed=500 * scale)

    def variations(self) -> dict[str, dict[Any, str]]:
        """For each field of the set-up, the values that can be played, with their names."""
        content, base = self.content, self.setups[0]
        # The random bot is worth showing only as the one below the novice.
        bots = [bot for bot in BOTS if bot != "random" or base.bot in ("random", "novice")]
        candidates: dict[str, dict[Any, str]] = {
            "players": {players: counted(players, "player") for players in _PLAYER_COUNTS},
            "level": {id_: level.name for id_, level in content.levels.items()},
            "bot": {bot: bot.capitalize() for bot in bots},
        }
        playable: dict[str, dict[Any, str]] = {field: {} for field in candidates}
        for field, names in candidates.items():
            for value, name in names.items():
                with suppress(InputError):
                    read_setup(content, **msgspec.structs.asdict(base) | {field: value})
                    playable[field][value] = name
        return playable

    def setting(self) -> list[str]:
        content = self.content
        return [*describe_setups(content, self.setups), *custom_content(content.library)]


def read_question(content: Content, sampling: Sampling, **choices: Any) -> Question:
    """`choices` are the arguments of `read_setups`."""
    return Question(content, tuple(read_setups(content, **choices)), sampling)
