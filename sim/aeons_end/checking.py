"""Packing a user's entries as they load, so that no set-up meets one that cannot be played."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from sim.aeons_end import effects as fx
from sim.aeons_end import models, packing
from sim.aeons_end.assembling import QUANTITIES, Assembler
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.scopes import Mechanics, Scope
from sim.core.content import Entry, Library, Model
from sim.core.mistakes import MAX_MISTAKES, Fault, Place, parts_of
from sim.core.names import slug
from sim.core.records import zeros

MAX_INSTRUCTIONS = 1000
"""In one entry."""
MAX_SHARED_EFFECTS = 30_000
"""In the cards of the user's nemeses. A card is checked again for each nemesis that has it."""


class _Full(Exception):
    """An entry has more effects or faults than are worth reading."""


class _Inspector(Assembler):
    """Goes on past what cannot be played, and notes where in the entry it stands."""

    def __init__(self, entry: Entry) -> None:
        super().__init__()
        self.faults: list[Fault] = []
        self._entry = entry
        self._within: list[fx.Effect] = []

    def _steps(self, effects: fx.Effects, scope: Scope) -> None:
        for effect in effects:
            self._within.append(effect)
            super()._steps((effect,), scope)
            self._within.pop()
            if len(self) > MAX_INSTRUCTIONS or len(self.faults) >= MAX_MISTAKES:
                raise _Full

    @cached_property
    def _tables(self) -> dict[int, tuple[Place, Model]]:
        """The entry's tables and their places, by identity: two effects may well be equal."""
        return {id(it): (at, it) for at, it in parts_of(self._entry) if isinstance(it, Model)}

    def _refuse(self, fault: Fault, word: str | None = None) -> None:
        # Some effects are rewritten on the way, so the innermost may not be the user's own.
        tables = self._tables
        holders = [tables[id(each)] for each in self._within[::-1] if id(each) in tables]
        others = (it for it in tables.values() if isinstance(it[1], models.Passive | models.Goal))
        for place, holder in holders[:1] or others:
            fields = [at for at, part in parts_of(holder) if isinstance(part, str) and part is word]
            if fields or holders:
                self.faults.append(fault.at(*place, *min(fields, key=len, default=())))
                return
        self.faults.append(fault)


def _inspect(entry: Entry, pack: Callable[[Assembler], object]) -> list[Fault]:
    inspector = _Inspector(entry)
    with suppress(_Full):
        pack(inspector)
    if len(inspector) > MAX_INSTRUCTIONS:
        inspector.faults.append(Fault(f"it has over {MAX_INSTRUCTIONS} effects; simplify it."))
    return inspector.faults


def find_faults(library: Library) -> Iterator[tuple[str, str, Fault]]:
    """All that keeps the user's entries, or those that rest on them, from being played."""
    checker = _Checker(library)
    custom = set(library.custom_entries)
    for kind, id_ in library.custom_entries:
        entry = library.entries[kind][id_]
        if kind != "nemesis":
            yield from ((kind, id_, fault) for fault in checker.faults_of(id_, entry))
    effects_left = MAX_SHARED_EFFECTS
    players_changed = any(kind in ("card", "mage") for kind, _ in custom)
    for id_, nemesis in library.entries["nemesis"].items():
        own = [("nemesis_card", card) for card in nemesis.cards + nemesis.side_deck]
        if not custom.isdisjoint([("nemesis", id_), *own]):
            yield from (("nemesis", id_, fault) for fault in checker.faults_of(id_, nemesis))
            effects_left -= checker.count_effects(nemesis)
            if effects_left < 0:
                limit = f"over {MAX_SHARED_EFFECTS:,} effects"
                yield "nemesis", id_, Fault(f"the nemeses' cards hold {limit}; load fewer nemeses.")
                return
            yield from checker.own_cards(id_, nemesis)
        if players_changed or ("nemesis", id_) in custom:
            yield from checker.curses(id_, nemesis)


class _Checker:
    def __init__(self, library: Library) -> None:
        self._entries, self._custom = library.entries, set(library.custom_entries)
        self._kit = zeros(Kit)[0]
        self._sizes: dict[str, int] = {}
        self._owners: dict[str, list[str]] = {}
        for id_, mage in library.entries["mage"].items():
            for card in set(mage.hand + mage.deck):
                self._owners.setdefault(card, []).append(id_)

    def faults_of(self, id_: str, entry: Any) -> Iterator[Fault]:
        kit, rules = self._kit, self._entries["rules"]["standard"]
        match entry:
            case models.Card():
                record = kit["cards"][0]
                yield from _inspect(entry, lambda c: packing.pack_card(record, c, entry, rules))
            case models.Mage():
                yield from _inspect(entry, lambda c: packing.pack_mage(kit["mages"][0], c, entry))
            case models.NemesisCard(basic=True):
                yield from self._threat(entry, None)
            case models.Nemesis():
                yield from self._nemesis(entry)
            case models.Rules() if id_ != "standard":
                yield Fault("only [rules.standard] is used; rename it.")

    def _threat(self, card: models.NemesisCard, nemesis: Mechanics | None) -> list[Fault]:
        record = self._kit["threats"][0]
        return _inspect(card, lambda code: packing.pack_threat(record, code, card, nemesis))

    def _nemesis(self, nemesis: models.Nemesis) -> Iterator[Fault]:
        for name in nemesis.counters:
            if slug(name) in QUANTITIES:
                problem = f"`{slug(name)}` already counts something else; rename the counter."
                yield Fault(problem, ("counters", name))
        for variant in (None, "easy", "hard"):
            try:
                played = packing.with_variant(nemesis, variant)
            except ValueError:
                continue  # Its fields conflict, which the user is told already.
            if len(played.counters) == len(nemesis.counters) and (not variant or played != nemesis):
                pack = partial(packing.pack_nemesis, self._kit, nemesis=played)
                yield from _inspect(nemesis, pack)

    def count_effects(self, nemesis: models.Nemesis) -> int:
        cards = self._entries["nemesis_card"]
        own = {*nemesis.cards, *nemesis.side_deck} & cards.keys()
        for id_ in own - self._sizes.keys():
            self._sizes[id_] = sum(isinstance(part, Model) for _, part in parts_of(cards[id_])) - 1
        return sum(self._sizes[id_] for id_ in own)

    def own_cards(self, id_: str, nemesis: models.Nemesis) -> Iterator[tuple[str, str, Fault]]:
        """A fault goes to the card if the user wrote it, and otherwise to the nemesis."""
        cards, seen, tiers = self._entries["nemesis_card"], set[str](), Counter[int | None]()
        mechanics = Mechanics.of(nemesis)
        for field in ("cards", "side_deck"):
            for number, own in enumerate(getattr(nemesis, field)):
                if own not in cards:
                    continue
                card, in_tiers = cards[own], field == "cards"
                tiers[card.tier] += in_tiers
                most = models.MAX_OWN_CARDS_A_TIER
                problems = {
                    "cannot be `basic` and one of its own cards": card.basic and in_tiers,
                    "needs a `tier`, or belongs in `side_deck`": in_tiers and not card.tier,
                    "cannot have a `tier` and be in a side deck": card.tier and not in_tiers,
                    "is named twice; give the copy its own entry": in_tiers and own in seen,
                    f"is one too many: a tier takes {most} of its own cards at most": (
                        in_tiers and card.tier and tiers[card.tier] > most
                    ),
                }
                for problem in (problem for problem, applies in problems.items() if applies):
                    yield "nemesis", id_, Fault(f"{own} {problem}.", (field, number))
                for fault in [] if own in seen or card.basic else self._threat(card, mechanics):
                    if ("nemesis_card", own) in self._custom:
                        blamed = fault._replace(problem=f"for {id_}, {fault.problem}")
                        yield "nemesis_card", own, blamed
                    else:
                        blamed = fault._replace(problem=f"in its card {own}, {fault.problem}")
                        yield "nemesis", id_, blamed.at(field, number)
                seen.add(own)

    def curses(self, id_: str, nemesis: models.Nemesis) -> Iterator[tuple[str, str, Fault]]:
        for curse in dict.fromkeys(nemesis.curses):
            card, place = self._entries["card"].get(curse), nemesis.curses.index(curse)
            owners = self._owners.get(curse, ())
            culprits = [("card", curse)] if card and card.supply else [("mage", o) for o in owners]
            problem = (
                f"{curse} is a curse of {id_}: it needs `supply = false`, and no mage may own it."
            )
            if culprits and ("nemesis", id_) in self._custom:
                yield "nemesis", id_, Fault(problem, ("curses", place))
            else:
                yield from ((*culprit, Fault(problem)) for culprit in culprits)
