"""Aeon's End as the balance studies see it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar

import polars as pl
from msgspec import structs

from sim.aeons_end import pools
from sim.aeons_end.content import Content
from sim.aeons_end.game import AeonsEnd
from sim.aeons_end.kernel.terms import MAX_PLAYERS, N_PILES
from sim.aeons_end.setting import describe_setups
from sim.aeons_end.setups import Setup, check_dealt, read_setups
from sim.core.bots import DEFAULT_BOT, neighbours_of
from sim.core.errors import InputError
from sim.core.labs import MARGIN, WIN_RATE, Arena, Choices, Kind, Metric, Subject
from sim.core.names import slug

_POOLS = {"card": "market", "mage": "mages", "basic": "basics"}
"""The field of a set-up that names the entries of each kind."""


class NemesisLab:
    game = AeonsEnd()
    title = "Aeon's End"
    opponent = ("nemesis", "nemeses")
    metrics: ClassVar[Mapping[str, Metric]] = {"win": WIN_RATE, "margin": MARGIN}
    kinds: ClassVar[Mapping[str, Kind]] = {
        "card": Kind(
            "card",
            "supply cards",
            "a random other card of its type",
            is_zero_sum=True,
            use="bought",
            is_never_bought_if_absent=True,
        ),
        "mage": Kind("mage", "mages", "a random other mage", is_zero_sum=True),
        "basic": Kind("nemesis_card", "basic cards", "a blank card", is_hostile=True),
    }

    def arenas(self, content: Content, choices: Choices) -> list[Arena]:
        return [_arena(content, setup) for setup in _setups(content, choices)]

    def setting(self, content: Content, arenas: Sequence[Arena]) -> list[str]:
        return describe_setups(content, [arena.setup for arena in arenas])

    def caveats(
        self, content: Content, arenas: Sequence[Arena], subjects: Sequence[Subject]
    ) -> list[str]:
        return []

    def other_levels(self, content: Content, arena: Arena) -> list[Arena]:
        levels = list(content.levels)
        own = levels.index(arena.setup.level)
        _, *others = sorted(levels, key=lambda level: abs(levels.index(level) - own))
        return [_arena(content, structs.replace(arena.setup, level=level)) for level in others]

    def other_bots(self, choices: Choices) -> list[str]:
        return neighbours_of(choices.get("bot", DEFAULT_BOT))

    def subjects(self, content: Content, kind: str) -> list[Subject]:
        if kind == "card":
            supply = content.supply.items()
            return [Subject(kind, id_, card.name, card.type, card.cost) for id_, card in supply]
        if kind == "mage":
            return [Subject(kind, id_, mage.name, "mage") for id_, mage in content.mages.items()]
        basics = content.basics.items()
        return [Subject(kind, id_, card.name, f"tier {card.tier}") for id_, card in basics]

    def widen(self, content: Content, choices: Choices, kind: str) -> Choices:
        """With one pool for all, a card and its copy have the same peers."""
        words = getattr(_setups(content, choices)[0], _POOLS[kind])
        if any(word in (*content.sets, pools.ALL) for word in words):
            return choices
        return {**choices, _POOLS[kind]: [*words, pools.ALL]}

    def involve(
        self, content: Content, choices: Choices, changed: Sequence[tuple[str, str]]
    ) -> Choices:
        involved = {**choices, "players": _setups(content, choices)[0].players}
        for kind, id_ in changed:
            for field, word in _needs(content, kind, id_):
                setups = _setups(content, involved)
                if field in _POOLS.values():
                    words = getattr(setups[0], field)
                elif field in choices:
                    continue
                else:
                    words = involved.get(field, []) if field == "nemesis" else None
                value = word if words is None else list(dict.fromkeys([*words, word]))
                # What the user's own choices leave no room for stays out.
                with suppress(InputError):
                    _setups(content, involved | {field: value})
                    involved[field] = value
        return involved

    def arrange(
        self, content: Content, setup: Setup, present: Sequence[Subject], absent: Sequence[Subject]
    ) -> Setup:
        fields: dict[str, Any] = {}
        for subject in sorted([*present, *absent], key=lambda each: each.id):
            field = _POOLS[subject.kind]
            words = fields.get(field, getattr(setup, field))
            fields[field] = tuple(dict.fromkeys([*words, subject.id]))
        replaced = tuple(sorted((self.kinds[each.kind].entries, each.id) for each in absent))
        arranged = structs.replace(setup, replaced=replaced, **fields)
        check_dealt(content, arranged)
        return arranged

    def used(self, subject: Subject) -> pl.Expr | None:
        if subject.kind != "card":
            return None
        return pl.any_horizontal(
            (pl.col(f"pile_{pile}") == subject.id) & (pl.col(f"bought_{pile}") > 0)
            for pile in range(1, N_PILES + 1)
        )

    def company(self, kind: str) -> list[str]:
        column, count = {"card": ("pile", N_PILES), "mage": ("mage", MAX_PLAYERS)}.get(
            kind, ("", 0)
        )
        return [f"{column}_{number}" for number in range(1, count + 1)]


def _setups(content: Content, choices: Choices) -> list[Setup]:
    others = {name: value for name, value in choices.items() if name != "nemesis"}
    return read_setups(content, choices.get("nemesis", ()), **others)


def _arena(content: Content, setup: Setup) -> Arena:
    return Arena(setup.nemesis, content.nemeses[setup.nemesis].name, setup, setup.level)


def _needs(content: Content, kind: str, id_: str) -> Iterator[tuple[str, str]]:
    """The choices that bring an entry into every game."""
    if kind == "card" and id_ in content.supply:
        yield "market", id_
    elif kind == "nemesis_card" and id_ in content.basics:
        yield "basics", id_
    elif kind in ("card", "nemesis_card"):
        for owner, nemesis in content.nemeses.items():
            own = nemesis.curses if kind == "card" else nemesis.cards + nemesis.side_deck
            if id_ in map(slug, own):
                yield "nemesis", owner
        owners = [
            owner
            for owner, mage in content.mages.items()
            if kind == "card" and id_ in map(slug, mage.hand + mage.deck)
        ]
        # A starter that most mages have is in the game anyway.
        if 0 < len(owners) <= len(content.mages) / 2:
            yield "mages", owners[0]
    elif kind in ("mage", "nemesis", "level", "market"):
        yield _POOLS.get(kind, kind), id_
