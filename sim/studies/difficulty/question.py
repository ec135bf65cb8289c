"""What the difficulty study is asked, and how many games each part of it gets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from sim.aeons_end import pools
from sim.aeons_end.content import Content
from sim.aeons_end.game import LOOK_AHEAD_BOT
from sim.aeons_end.setups import BOTS, Setup, read_setup
from sim.core.content import Entry
from sim.core.english import counted, listing
from sim.core.errors import InputError
from sim.core.names import Names, slug, split_list
from sim.core.sampling import Sampling, most_games

_USUAL_PLAYERS = 2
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

    @property
    def most_games(self) -> int:
        if self.sampling.precision is not None:
            return len(self.setups) * most_games(self.sampling.precision)
        return len(self.setups) * (self.sampling.games or self.budget().default)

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

    def setting(self) -> Iterator[str]:
        """The set-up in words."""
        content, base = self.content, self.setups[0]
        players, level = counted(base.players, "player"), content.levels[base.level].name
        variants = "".join(f", {variant}" for variant in base.variants)
        yield f"{players}, {level} level, {base.bot} bot{variants}."
        seats = pools.seat_pools(content, base.mages, base.players, base.left_out)
        piles = pools.pile_pools(content, base.market, base.left_out)
        tiers = pools.tier_pools(content, base.basics, base.players, base.left_out)
        template = "".join(
            f", by {content.markets[word].name}"
            for word in base.market
            if word in content.markets and word != pools.RANDOM
        )
        basics = [*([id_] for named, _ in tiers for id_ in named), *(rest for _, rest in tiers)]
        yield (
            f"Mages: {self._drawn(seats, content.mages)}. "
            f"Market: {self._drawn(piles, content.cards)}{template}. "
            f"Basic cards: {self._drawn(basics, content.nemesis_cards)}."
        )
        if files := [path for path, _ in content.library.custom_files]:
            yield f"With the content of {listing(files)}."
        if changes := content.library.changes:
            yield f"Changed: {', '.join(changes)}."

    def _drawn(self, places: Sequence[Sequence[str]], entries: Mapping[str, Any]) -> str:
        """What is always there, and the sets that the rest is drawn from."""
        fixed = [entries[place[0]].name for place in places if len(place) == 1]
        drawn_from = {slug(entries[id_].set) for place in places if len(place) > 1 for id_ in place}
        sets: list[Entry] = [each for id_, each in self.content.sets.items() if id_ in drawn_from]
        if not sets:
            return listing(fixed)
        source = f"random ({', '.join(each.name for each in sets)})"
        return f"{', '.join(fixed)}, the rest {source}" if fixed else source


def read_question(
    content: Content,
    sampling: Sampling,
    names: Names = (),
    players: int | None = None,
    **choices: Any,
) -> Question:
    """`choices` are the further arguments of `read_setup`."""
    nemeses = [content.index("nemesis").find(name) for name in split_list(names)]
    for nemesis in nemeses:
        if nemeses.count(nemesis) > 1:
            raise InputError(f"The nemesis {nemesis} is named twice. Name each only once.")
    if players is None:
        mages = split_list(choices.get("mages", ()))
        named = sum(bool(content.index("mage").matches(name)) for name in mages)
        players = min(max(_USUAL_PLAYERS, named), max(_PLAYER_COUNTS))
    setups = (read_setup(content, each, players, **choices) for each in nemeses or content.nemeses)
    return Question(content, tuple(setups), sampling)
