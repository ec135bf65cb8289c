"""Writing the families' clauses and templates."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from sim.core.records import zeros
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.facts import union
from sim.mage_knight.combat.kernel.records import Option
from sim.mage_knight.combat.kernel.terms import MAX_RIVALS, N_FACES
from sim.mage_knight.combat.kit import ITEM_TESTS
from sim.mage_knight.combat.packing import lesser_amount, mana_swaps, pack_option, rivals_of
from sim.mage_knight.combat.scheduling import place_of
from sim.mage_knight.combat.way import Item, Way
from sim.mage_knight.scenarios.armoury.cases import Case, merged
from sim.mage_knight.scenarios.armoury.clauses import Gift, Members, judge_of
from sim.mage_knight.scenarios.kernel.fights.terms import MAX_CLAUSES, MAX_TEMPLATES, ItemSet, Pass

Span = tuple[int, ...]
"""Where each pass of a family's clauses starts, and the last ends. Empty if it is left out."""

_TESTS = [(1 << item_set, ITEM_TESTS[item_set.name.lower()]) for item_set in ItemSet]
_NO_SWAPS = [0] * N_FACES


class _Kinship(NamedTuple):
    """How a way compares with the others of its family."""

    way: int
    lesser: int = 0
    rivals: Sequence[int] = ()
    swaps: Sequence[int] = _NO_SWAPS
    counted_swaps: Sequence[int] = _NO_SWAPS


class Smithy:
    """Families that do the same share their clauses. One that finds no room is left out."""

    def __init__(self, banners: Mapping[str, fx.Banner]) -> None:
        self._banners, self._judge = list(banners), judge_of(tuple(banners.items()))
        self._clauses: list[tuple[int, int, int, int]] = []
        self._templates: list[tuple[Way, _Kinship]] = []
        self.add_family = cache(self._add_family)

    def add_sideways(self) -> Span:
        gifts = self._judge.sideways_gifts().items()
        given = [(gift, 0, merged(cases)) for gift, cases in gifts if gift.facts or gift.way]
        return self._add_clauses(given, [_Kinship(0)])

    def _add_family(self, members: Members, alone: tuple[Way, ...]) -> Span:
        """`alone` are the ways of its item without a partner."""
        kinships = self._kinships([way for way, _ in members], alone)
        return self._add_clauses(list(self._judge.family_gifts(members)), kinships)

    def _kinships(self, ways: list[Way], alone: tuple[Way, ...]) -> list[_Kinship]:
        makers = [way for way in ways if way.makes_mana and not way.converts]
        both = zip(mana_swaps(makers, False), mana_swaps(makers, True), strict=True)
        swaps = dict(zip(makers, both, strict=True))
        fullest = [self._judge.at_its_fullest(way) if way.points else way for way in ways]
        cheaper = [*fullest, *map(self._judge.at_its_fullest, alone)]
        return [
            _Kinship(
                number,
                lesser_amount(full, cheaper),
                [fullest.index(rival) for rival in rivals_of(full, fullest)][:MAX_RIVALS],
                *swaps.get(way, ()),
            )
            for number, (way, full) in enumerate(zip(ways, fullest, strict=True))
        ]

    def _add_clauses(
        self, given: list[tuple[Gift, int, list[Case]]], kinships: list[_Kinship]
    ) -> Span:
        n_templates = sum(gift.way is not None for gift, _, _ in given)
        n_clauses = len(self._clauses) + sum(len(cases) for _, _, cases in given)
        if not 0 < n_templates <= MAX_TEMPLATES - len(self._templates) or n_clauses > MAX_CLAUSES:
            return ()
        span = []
        for in_pass in Pass:
            span.append(len(self._clauses))
            for gift, number, cases in given:
                if gift.in_pass == in_pass:
                    gives = len(self._templates) if gift.way else gift.facts
                    self._clauses += [(*case, gives, gift.serves) for case in cases]
                    self._templates += [(gift.way, kinships[number])] if gift.way else []
        return *span, len(self._clauses)

    def write(self, record: Any) -> None:
        """By columns, since writing one field of one record is slow."""
        record["clauses"][: len(self._clauses)] = self._clauses
        templates = record["templates"][: len(self._templates)]
        numbers: dict[Way, int] = {}
        chosen = [numbers.setdefault(way, len(numbers)) for way, _ in self._templates]
        options, any_item = zeros(Option, len(numbers)), defaultdict[Item, int](lambda: 1)
        for option, way in zip(options, numbers, strict=True):
            pack_option(option, way, any_item, self._banners)
        templates["option"] = options[chosen]
        templates["spell"] = templates["option"]["spell_colour"]
        places = list(map(place_of, numbers))
        ranks = {place: rank for rank, place in enumerate(sorted({*places}))}
        rows = [(ranks[place], *_describe(way)) for way, place in zip(numbers, places, strict=True)]
        fields = ["rank", "reputation", "item_sets", "played", "powered", "trashed"]
        templates[fields] = [rows[number] for number in chosen]

        kinships = [kinship for _, kinship in self._templates]
        options = templates["option"]
        (
            templates["way"],
            options["lesser"],
            rivals,
            options["swaps"],
            templates["counted_swaps"],
        ) = zip(*kinships, strict=True)
        options["n_rivals"] = list(map(len, rivals))
        options["rivals"] = [[*some, *[0] * (MAX_RIVALS - len(some))] for some in rivals]


def _describe(way: Way) -> tuple[int, ...]:
    sides = [(way.item, way.mode), *way.inner_sides]
    skills = [item for item in way.others if item.kind == "skill"]
    return (
        way.reputation,
        sum([bit for bit, test in _TESTS if test(way)]),
        _places([*skills, *(item for item, _ in sides)]),
        _places(item for item, side in sides if side == "powered"),
        _places(way.trashes),
    )


def _places(items: Iterable[Item]) -> int:
    """Of the items of a way without names."""
    return union(1 << int(item.id or 0) for item in items)
