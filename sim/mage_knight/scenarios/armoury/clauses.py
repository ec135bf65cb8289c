"""What the sieve and the scheduler make of a family's ways, in every case."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.expansion import SIDEWAYS_KINDS
from sim.mage_knight.combat.facts import Facts, Known, cost_facts, kept_facts, raw_facts
from sim.mage_knight.combat.kernel.facts import Fact
from sim.mage_knight.combat.kernel.terms import Face
from sim.mage_knight.combat.relevance import Sieve, needs_black, without_lesser_mana
from sim.mage_knight.combat.scheduling import Scheduler
from sim.mage_knight.combat.way import ALL_PHASES, Way
from sim.mage_knight.scenarios.armoury.cases import ALWAYS, Case, each_case, merged
from sim.mage_knight.scenarios.kernel.fights.terms import MAX_WAYS, Pass

_IN_EVERY_FIGHT = Case(Fact.HAS_CRYSTALS, Fact.RESERVE | Fact.RULES_CHANGE)
_ALL_THAT_CAN_BE = Known(~_IN_EVERY_FIGHT.bars)
_COUNTED = Case(Fact.COUNTS_CRYSTALS)
_MOST_WAYS_TOGETHER = 20
"""More come only from choosing many colours of mana at once, and take most of the time to pack."""


class Gift(NamedTuple):
    """What a clause gives: facts, or in the last pass a way as it is tried."""

    in_pass: Pass
    serves: int
    facts: int = 0
    way: Way | None = None


Gifts = dict[Gift, list[Case]]
Members = tuple[tuple[Way, tuple[Case, ...]], ...]
"""The ways of a family, each with the cases in which it is spelt out."""


def members_of(ways: Mapping[Way, list[Case]], is_alone: bool) -> Members:
    """Of too many ways, those stay that are of use in most fights."""
    most = MAX_WAYS if is_alone else _MOST_WAYS_TOGETHER
    phases: dict[tuple[Way, tuple[Case, ...]], Way] = {}
    for way, cases in ways.items():
        key = way._replace(phases=ALL_PHASES), tuple(merged(cases))
        phases[key] = way._replace(phases=way.phases | phases.get(key, way).phases)
    members = [(way, cases) for (_, cases), way in phases.items()]
    if len(members) == 1 or any(way.counts_crystals for way, _ in members):
        return tuple(members[:most])
    rarity = {way: 0 for way, _ in members}
    for shared in {own for _, own in members}:
        together = [way for way, own in members if own == shared and way.makes_mana]
        for gold_is_best in (False, True):
            for way in {*together} - {*without_lesser_mana(together, gold_is_best)}:
                rarity[way] += 1
    extra = ((ALWAYS,), (Case(Fact.NIGHT), Case(Fact.COUNTS_CRYSTALS, Fact.NIGHT)), (_COUNTED,))
    if len(members) > most:
        members.sort(key=lambda member: (member[0].converts, rarity[member[0]]))
    return tuple(
        (way, tuple(case.and_also(more) for case in cases for more in extra[rarity[way]]))
        for way, cases in members[:most]
    )


class Judge:
    """It remembers what it has found of each way."""

    def __init__(self, banners: Mapping[str, fx.Banner]) -> None:
        self._banners = banners
        self.gifts_of = cache(self._gifts_of)
        self.at_its_fullest = cache(self._at_its_fullest)
        self._scheduled = cache(self._schedule)

    def _at_its_fullest(self, way: Way) -> Way:
        """The way where no part of it is idle. If it is plain there, it is plain everywhere."""
        way = next(Sieve(_ALL_THAT_CAN_BE, self._banners).relevant([way]), way)
        return Scheduler(_ALL_THAT_CAN_BE, self._banners).with_traits(way)

    def _gifts_of(self, way: Way) -> Gifts:
        def sift(facts: Facts) -> list[tuple[Way, int | None]]:
            sieve = Sieve(facts, self._banners)
            return [(kept, sieve.faces_served(kept)) for kept in sieve.relevant([way])]

        sifted = defaultdict(list)
        for case, results in each_case(sift, _IN_EVERY_FIGHT):
            for result in results:
                sifted[result].append(case)
        gifts: Gifts = defaultdict(list)
        gifts[Gift(Pass.RAW, 0, raw_facts(way))].append(ALWAYS)
        for (kept, served), cases in sifted.items():
            for case in merged(cases):
                gifts[Gift(Pass.COSTS, 0, cost_facts(kept))].append(_open_part(case))
                if served != 0:
                    black = Case(needs_black(kept) << Face.BLACK)
                    self._keep(gifts, kept, served or 0, case.and_also(black))
        return gifts

    def sideways_gifts(self) -> Gifts:
        gifts: Gifts = defaultdict(list)
        for kind in SIDEWAYS_KINDS:

            def lay(facts: Facts, kind: str = kind) -> list[Way]:
                return list(Sieve(facts, self._banners).sideways([kind]))

            for case, ways in each_case(lay, _IN_EVERY_FIGHT):
                for way in ways:
                    self._keep(gifts, way, 0, case)
        return gifts

    def _keep(self, gifts: Gifts, way: Way, serves: int, case: Case) -> None:
        gifts[Gift(Pass.KEPT, serves, kept_facts(way))].append(_open_part(case))
        for timed, when in self._scheduled(way):
            gifts[Gift(Pass.OPTIONS, serves, way=timed)].append(_open_part(case.and_also(when)))

    def _schedule(self, way: Way) -> list[tuple[Way, Case]]:
        def schedule(facts: Facts) -> list[Way]:
            scheduler = Scheduler(facts, self._banners)
            return list(scheduler.timed(scheduler.with_traits(way)))

        found = defaultdict(list)
        for case, ways in each_case(schedule, _IN_EVERY_FIGHT):
            for timed in ways:
                found[timed].append(case)
        return [(timed, case) for timed, cases in found.items() for case in merged(cases)]

    def family_gifts(self, members: Members) -> Iterator[tuple[Gift, int, list[Case]]]:
        """Each with the number of the first way that gives it."""
        found: dict[Gift, tuple[int, list[Case]]] = {}
        for number, (way, spelt_out) in enumerate(members):
            for gift, cases in self.gifts_of(way).items():
                if gift.facts or gift.way:
                    _, known = found.setdefault(gift, (number, []))
                    known += (case.and_also(given) for case in cases for given in spelt_out)
        return ((gift, number, merged(cases)) for gift, (number, cases) in found.items())


@lru_cache(1)
def judge_of(banners: tuple[tuple[str, fx.Banner], ...]) -> Judge:
    """Shared between contents, since a change to one entry leaves most ways as they were."""
    return Judge(dict(banners))


def _open_part(case: Case) -> Case:
    return Case(case.needs & ~_IN_EVERY_FIGHT.needs, case.bars & ~_IN_EVERY_FIGHT.bars)
