"""Writing the families, their clauses and templates, and the tokens into an `Armoury`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from sim.core.errors import InputError
from sim.core.records import Records, zeros
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.facts import cost_facts, raw_facts, union
from sim.mage_knight.combat.kernel.records import Option
from sim.mage_knight.combat.kernel.solver import solver_address
from sim.mage_knight.combat.kernel.terms import MAX_BANNERS, MAX_RIVALS, Goal, Measure, Rule
from sim.mage_knight.combat.kit import ITEM_TESTS, PATIENCE
from sim.mage_knight.combat.packing import (
    lesser_amount,
    mana_swaps,
    pack_banners,
    pack_option,
    rivals_of,
    unit_body,
)
from sim.mage_knight.combat.scheduling import place_of
from sim.mage_knight.combat.situation import NO_SITE
from sim.mage_knight.combat.tokens import pack_token
from sim.mage_knight.combat.way import Item, Way
from sim.mage_knight.content import Content
from sim.mage_knight.scenarios.armoury.cases import Case, merged
from sim.mage_knight.scenarios.armoury.clauses import Gift, Judge, Members, members_of
from sim.mage_knight.scenarios.armoury.families import (
    Everything,
    Kin,
    all_items,
    effects_of,
    find_families,
    suit_of,
)
from sim.mage_knight.scenarios.kernel.fights import terms
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.fights.terms import Code, ItemSet, Pass, Power
from sim.mage_knight.scenarios.kernel.terms import MAX_KINDS, NONE
from sim.mage_knight.scenarios.numbering import Numbering

_POWERS = {
    fx.Draw: Power.DRAWS,
    fx.Recruit: Power.RECRUITS,
    fx.CastFromOffer: Power.CASTS_FROM_OFFER,
    fx.BorrowUnit: Power.BORROWS,
    fx.Polarize: Power.POLARIZES,
}
_GAINS = {"advanced-action": Power.GAINS_ACTION, "spell": Power.GAINS_SPELL, None: 0}
_SIDEWAYS = Item("sideways", "")
_TESTS = [(1 << item_set, ITEM_TESTS[item_set.name.lower()]) for item_set in ItemSet]

Given = list[tuple[Gift, int, list[Case]]]


def new_desk() -> Records:
    """A desk for one thread of this process. This loads the solver."""
    desks = zeros(Desk)
    desks["line"]["address"] = solver_address()
    kit = desks["kit"][0]
    kit["patience"] = PATIENCE
    kit["aim"]["goal"], kit["aim"]["n_ranked"] = Goal.PRICES, 1
    kit["aim"]["ranking"][0] = Measure.WORTH
    return desks


def pack_armoury(record: Any, content: Content, numbering: Numbering) -> None:
    _pack_tokens(record, content, numbering)
    for bit, rule in enumerate(Rule):
        name = rule.name.lower().replace("_", "-")
        way = Way(_SIDEWAYS, "", rules=frozenset({name}))
        record["rule_facts"][bit] = raw_facts(way) | cost_facts(way)
    _Packer(record, content, numbering).pack()


def _pack_tokens(record: Any, content: Content, numbering: Numbering) -> None:
    enemies = [content.enemies[id_] for id_ in numbering.enemies]
    starts: dict[object, int] = {}
    for id_, number in numbering.sites.items():
        site = content.sites.get(id_, NO_SITE)
        if (site.fortified, site.bonus) not in starts:
            start = starts[site.fortified, site.bonus] = len(starts) * len(enemies)
            if start + len(enemies) > terms.MAX_STANCES:
                raise InputError("Too many sites give their own `bonus` for so many enemies.")
            for token, enemy in zip(record["tokens"][start:], enemies, strict=False):
                pack_token(token, enemy, site, defends=True, summoned=False)
        record["defenders"][number] = starts[site.fortified, site.bonus]
    record["tokens"]["summon_kind"] = NONE
    summonable = [n for n, enemy in enumerate(enemies) if content.piles[enemy.pile].summoned]
    for id_, number in numbering.enemies.items():
        if number in summonable and enemies[number].summons:
            problem = "it summons, so it cannot be summoned. Give it another pile."
            raise content.library.complain("enemy", id_, problem)
    if len(summonable) > terms.MAX_SUMMONABLE:
        raise InputError(f"At most {terms.MAX_SUMMONABLE} kinds of enemy can be summoned.")


def _powers(effects: fx.Effects) -> int:
    return union(
        _GAINS[effect.offer] if isinstance(effect, fx.TrashToGain) else _POWERS.get(type(effect), 0)
        for effect in fx.walk(effects)
    )


def _places(items: Iterable[Item]) -> int:
    """Of the items of a way without names."""
    return union(1 << int(item.id or 0) for item in items)


class _Packer:
    """Families that do the same share their clauses. With no room left, long chains stay out."""

    def __init__(self, record: Any, content: Content, numbering: Numbering) -> None:
        self._record, self._content, self._numbering = record, content, numbering
        self._banners = Everything(content).banners
        if len(self._banners) >= MAX_BANNERS:
            raise InputError(f"A scenario has room for {MAX_BANNERS - 1} kinds of banner.")
        self._judge = Judge(self._banners)
        self._suits = sorted({suit_of(card) for card in content.cards.values()})
        self._earned: dict[Item, int] = {}
        self._clauses: list[tuple[int, int, int, int]] = []
        self._templates: list[Way] = []
        self._span = cache(self._add_family)
        self._option = cache(self._pack_option)

    def pack(self) -> None:
        self._pack_entries()
        sideways = self._judge.sideways_gifts().items()
        given = [(gift, 0, merged(cases)) for gift, cases in sideways if gift.facts or gift.way]
        spans = {Kin(_SIDEWAYS): self._add_clauses(given, [], ())}
        families = {kin: members_of(ways) for kin, ways in find_families(self._content).items()}
        for kin, members in families.items():
            alone = families.get(kin._replace(needs=(kin.item,)), ()) if kin.needs[1:] else ()
            span = self._span(members, tuple(way for way, _ in alone if way.points))
            if span and len(spans) < terms.MAX_FAMILIES:
                spans[kin] = span
        self._pack_families(spans)
        self._record["clauses"][: len(self._clauses)] = self._clauses
        places = list(map(place_of, self._templates))
        ranks = {place: rank for rank, place in enumerate(sorted({*places}))}
        self._record["templates"]["rank"][: len(places)] = [ranks[place] for place in places]

    def _code(self, item: Item | None) -> int:
        numbering = self._numbering
        match item:
            case None:
                return NONE
            case Item("card", id_) if id_ in numbering.cards:
                return numbering.cards[id_]
            case Item("card"):
                return Code.SUIT + self._suits.index(item)
            case Item("unit", id_):
                return Code.UNIT + numbering.units[id_]
            case Item("skill", id_):
                return Code.SKILL + numbering.skills[id_]
            case Item("follow-up"):
                return Code.EARNED + self._earned.setdefault(item, len(self._earned) % MAX_KINDS)
        return Code.SIDEWAYS

    def _pack_entries(self) -> None:
        record, content = self._record, self._content
        entries = record["entries"]
        for item in all_items(content):
            entry = entries[self._code(item)]
            entry["powers"] = _powers(effects_of(content, item))
            if item.kind == "card":
                entry["suit"] = self._code(suit_of(content.cards[item.id]))
            elif item.kind == "unit":
                entry["body"] = unit_body(content.units[item.id])
        record["n_banners"] = len(self._banners)
        pack_banners(record["banners"], self._banners.values())
        for place, id_ in enumerate(self._banners, start=1):
            record["banner_cards"][place] = card = self._numbering.cards[id_]
            entries["banner"][card] = place

    def _pack_families(self, spans: dict[Kin, tuple[int, ...]]) -> None:
        code, entries = self._code, self._record["entries"]
        rows = []
        for main, kins in groupby(
            sorted(spans, key=lambda k: code(k.item)), lambda k: code(k.item)
        ):
            entries["first_family"][main] = len(rows)
            rows += [self._family_row(kin, spans[kin]) for kin in kins]
            entries["end_family"][main] = len(rows)
        self._record["families"][: len(rows)] = rows

    def _family_row(self, kin: Kin, span: tuple[int, ...]) -> tuple[object, ...]:
        code, cards = self._code, self._content.cards
        offers = [code(Item("card" if id_ in cards else "unit", id_)) for id_ in kin.offer]
        return (
            len(kin.needs),
            kin.for_each_unit,
            self._numbering.terrains.get(kin.terrain or "", NONE),
            [*map(code, kin.needs), *[NONE] * terms.MAX_TOGETHER][: terms.MAX_TOGETHER],
            [*offers, *[NONE] * terms.MAX_FROM_OFFERS][: terms.MAX_FROM_OFFERS],
            code(kin.gains),
            code(kin.earns),
            self._numbering.cards.get(kin.banner, NONE),
            span,
        )

    def _add_family(self, members: Members, alone: tuple[Way, ...]) -> tuple[int, ...]:
        ways = [way for way, _ in members]
        return self._add_clauses(list(self._judge.family_gifts(members)), ways, alone)

    def _add_clauses(self, given: Given, ways: list[Way], alone: Sequence[Way]) -> tuple[int, ...]:
        """Where each pass starts and the last ends; or nothing, if it has no use or no room."""
        n_templates = sum(gift.way is not None for gift, _, _ in given)
        n_clauses = sum(len(cases) for _, _, cases in given)
        has_room = (
            len(self._templates) + n_templates <= terms.MAX_TEMPLATES
            and len(self._clauses) + n_clauses <= terms.MAX_CLAUSES
        )
        if not (n_templates and has_room):
            return ()
        siblings = _Siblings(self._judge, ways, alone)
        span = []
        for in_pass in Pass:
            span.append(len(self._clauses))
            for gift, number, cases in given:
                if gift.in_pass == in_pass:
                    gives = (
                        self._add_template(gift.way, number, siblings) if gift.way else gift.facts
                    )
                    self._clauses += [(*case, gives, gift.serves) for case in cases]
        return *span, len(self._clauses)

    def _pack_option(self, way: Way) -> tuple[Records, int]:
        options = zeros(Option)
        pack_option(options[0], way, defaultdict(lambda: 1), list(self._banners))
        return options[0], sum(bit for bit, test in _TESTS if test(way))

    def _add_template(self, way: Way, number: int, siblings: "_Siblings") -> int:
        template = self._record["templates"][len(self._templates)]
        template["option"], template["item_sets"] = self._option(way)
        option = template["option"]
        template["way"], template["spell"] = number, option["spell_colour"]
        template["reputation"] = way.reputation
        sides = [(way.item, way.mode), *way.inner_sides]
        template["played"] = _places([*(item for item, _ in sides), *_skills(way)])
        template["powered"] = _places(item for item, side in sides if side == "powered")
        template["trashed"] = _places(way.trashes)
        if "PLAIN" in way.marks and siblings.ways:
            option["lesser"], rivals = siblings.cheaper(number)
            option["rivals"][: len(rivals)], option["n_rivals"] = rivals, len(rivals)
        elif way.makes_mana:
            option["swaps"], template["counted_swaps"] = siblings.swaps(number)
        self._templates.append(way)
        return len(self._templates) - 1


def _skills(way: Way) -> list[Item]:
    return [item for item in way.others if item.kind == "skill"]


class _Siblings:
    """How the ways of one family compare with each other, and with their item played alone."""

    def __init__(self, judge: Judge, ways: list[Way], alone: Sequence[Way]) -> None:
        self.ways = ways
        self._judge, self._alone = judge, alone
        self._swaps: dict[Way, tuple[list[int], list[int]]] = {}

    def cheaper(self, number: int) -> tuple[int, list[int]]:
        """A way's `lesser` and `rivals`."""
        fullest = list(map(self._judge.at_its_fullest, self.ways))
        way = fullest[number]
        lesser = lesser_amount(way, [*fullest, *map(self._judge.at_its_fullest, self._alone)])
        return lesser, [fullest.index(rival) for rival in rivals_of(way, fullest)][:MAX_RIVALS]

    def swaps(self, number: int) -> tuple[list[int], list[int]]:
        """Where nothing counts crystals, and where something does."""
        if not self._swaps:
            makers = [way for way in self.ways if way.makes_mana and not way.converts]
            both = zip(mana_swaps(makers, False), mana_swaps(makers, True), strict=True)
            self._swaps = dict(zip(makers, both, strict=True))
        return self._swaps.get(self.ways[number], ([0], [0]))
