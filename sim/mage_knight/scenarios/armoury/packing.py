"""Writing the families and the tokens into an `Armoury`."""

from itertools import groupby
from typing import Any

from sim.core.errors import InputError
from sim.core.packing import word_of
from sim.core.records import Records, zeros
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.facts import cost_facts, raw_facts, union
from sim.mage_knight.combat.kernel.solver import solver_address
from sim.mage_knight.combat.kernel.terms import MAX_BANNERS, Goal, Measure, Rule
from sim.mage_knight.combat.packing import pack_banners, unit_body
from sim.mage_knight.combat.situation import NO_SITE
from sim.mage_knight.combat.tokens import pack_token
from sim.mage_knight.combat.way import Item, Way
from sim.mage_knight.content import Content
from sim.mage_knight.scenarios.armoury.clauses import members_of
from sim.mage_knight.scenarios.armoury.families import (
    Everything,
    Kin,
    all_items,
    effects_of,
    find_families,
    suit_of,
)
from sim.mage_knight.scenarios.armoury.templates import Smithy, Span
from sim.mage_knight.scenarios.kernel.fights import terms
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.fights.terms import Code, Power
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
_PATIENCE = 6000
"""The market slows a search down, and under prices it takes this long to pay for itself."""
_SIDEWAYS = Item("sideways", "")


def new_desk() -> Records:
    """A desk for one thread of this process. This loads the solver."""
    desks = zeros(Desk)
    desks["line"]["address"] = solver_address()
    kit = desks["kit"][0]
    kit["patience"] = _PATIENCE
    kit["aim"]["goal"], kit["aim"]["n_ranked"] = Goal.PRICES, 1
    kit["aim"]["ranking"][0] = Measure.WORTH
    return desks


def pack_armoury(record: Any, content: Content) -> None:
    """All but the tokens. It reads only the cards, units, skills and terrains."""
    _Packer(record, content, Numbering(content)).pack()


def pack_tokens(record: Any, content: Content, numbering: Numbering) -> None:
    """Each enemy as it stands at each kind of site."""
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


class _Packer:
    def __init__(self, record: Any, content: Content, numbering: Numbering) -> None:
        self._record, self._content, self._numbering = record, content, numbering
        self._banners = Everything(content).banners
        if len(self._banners) >= MAX_BANNERS:
            raise InputError(f"A scenario has room for {MAX_BANNERS - 1} kinds of banner.")
        self._suits = sorted({suit_of(card) for card in content.cards.values()})
        self._earned: dict[Item, int] = {}

    def pack(self) -> None:
        self._pack_entries()
        smithy = Smithy(self._banners)
        spans = {Kin(_SIDEWAYS): smithy.add_sideways()}
        found = find_families(self._content).items()
        families = {kin: members_of(ways, len(kin.needs) == 1) for kin, ways in found}
        for kin, members in families.items():
            alone = families.get(kin._replace(needs=(kin.item,)), ()) if kin.needs[1:] else ()
            span = smithy.add_family(members, tuple(way for way, _ in alone if way.points))
            if span and len(spans) < terms.MAX_FAMILIES:
                spans[kin] = span
        self._pack_families(spans)
        smithy.write(self._record)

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
        for bit, rule in enumerate(Rule):
            way = Way(_SIDEWAYS, "", rules=frozenset({word_of(rule)}))
            record["rule_facts"][bit] = raw_facts(way) | cost_facts(way)
        record["n_banners"] = len(self._banners)
        pack_banners(record["banners"], self._banners.values())
        for place, id_ in enumerate(self._banners, start=1):
            record["banner_cards"][place] = card = self._numbering.cards[id_]
            entries["banner"][card] = place

    def _pack_families(self, spans: dict[Kin, Span]) -> None:
        code, entries = self._code, self._record["entries"]
        rows: list[tuple[object, ...]] = []
        for main, kins in groupby(
            sorted(spans, key=lambda k: code(k.item)), lambda k: code(k.item)
        ):
            entries["first_family"][main] = len(rows)
            rows += [self._family_row(kin, spans[kin]) for kin in kins]
            entries["end_family"][main] = len(rows)
        self._record["families"][: len(rows)] = rows

    def _family_row(self, kin: Kin, span: Span) -> tuple[object, ...]:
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
