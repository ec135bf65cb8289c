"""What each card of a deck can do toward some measures.

Cards that can do the same share a role. To a hand that wants to move, Rage and Promise are both
just a sideways card, so far fewer hands need a search.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple

from sim.mage_knight import effects as fx
from sim.mage_knight.cycling.mana import Appetite
from sim.mage_knight.cycling.ways import CONVERSIONS, DOUBLING, Way, side_costs, side_ways
from sim.mage_knight.models import Card


class Role(NamedTuple):
    """`plain` and `leading` are played from the hand; the sides, by another card without mana."""

    plain: tuple[Way, ...]
    leading: tuple[Way, ...]
    basic: tuple[Way, ...]
    powered: tuple[Way, ...]
    colour: str | None
    """Only of an action card, and only if the deck can trash it for crystals."""
    appetite: Appetite
    repeats: int
    """How often it can play another card, and so make it pay."""


def find_roles(cards: Mapping[str, Card], wanted: Collection[str], night: bool) -> dict[str, Role]:
    sides = {id_: [side_ways(s, night) for s in (c.basic, c.powered)] for id_, c in cards.items()}
    every_way = [way for both in sides.values() for side in both for way in side]
    conversions = (CONVERSIONS.get(rule) for way in every_way for rule in way.rules)
    measures = {*wanted, *(pair[0] for pair in conversions if pair and pair[1] in wanted)}
    trashes = any(isinstance(h, fx.TrashToGain) for way in every_way for h in way.helper)
    asks_crystals = any(way.needs_crystals for way in every_way)
    sideways = [Way(measure, 1) for measure in sorted(measures)]
    roles = {}
    for id_, card in cards.items():
        basic, powered = (_useful(side, measures, asks_crystals) for side in sides[id_])
        paid = [
            way._replace(pay=tuple(sorted(cost + way.pay)))
            for side, cost in zip((basic, powered), side_costs(card), strict=True)
            for way in side
        ]
        roles[id_] = Role(
            plain=_unbeaten([*sideways, *(way for way in paid if way.is_plain)]),
            leading=tuple(way for way in paid if not way.is_plain),
            basic=basic if card.is_action else (),
            powered=powered if card.is_action else (),
            colour=card.colour if card.is_action and trashes else None,
            appetite=_appetite(paid),
            repeats=max((getattr(h, "times", 1) for way in paid for h in way.helper), default=1),
        )
    return roles


def appetite(hand: Sequence[Role]) -> Appetite:
    repeats = prod(role.repeats for role in hand)
    colours = sorted(colour for role in hand for colour in role.appetite.colours * repeats)
    return Appetite(tuple(colours), repeats * sum(role.appetite.total for role in hand))


def _appetite(ways: list[Way]) -> Appetite:
    colours: Counter[str] = Counter()
    for way in ways:
        colours |= Counter(way.pay)
    return Appetite(tuple(sorted(colours.elements())), max((len(w.pay) for w in ways), default=0))


def _useful(ways: Iterable[Way], measures: Collection[str], any_crystal: bool) -> tuple[Way, ...]:
    def is_useful(way: Way) -> bool:
        lasting = way.rules or way.bonuses or (any_crystal and way.crystals)
        return bool(way.measure or way.gives_mana or way.helper or lasting)

    return tuple(filter(is_useful, dict.fromkeys(_trimmed(way, measures) for way in ways)))


def _trimmed(way: Way, measures: Collection[str]) -> Way:
    """The way without its parts that do nothing for these measures."""

    def matters(rule: str) -> bool:
        if rule in CONVERSIONS:
            return CONVERSIONS[rule][1] in measures
        return rule != DOUBLING or "attack" in measures

    def helps(bonus: object) -> bool:
        if isinstance(bonus, fx.MoveCardBonus):
            return "move" in measures
        return "attack" in measures or "block" in measures

    if way.measure not in measures:
        way = way._replace(measure="", amount=0, elemental=False, per_wound=())
    return way._replace(
        rules=tuple(filter(matters, way.rules)), bonuses=tuple(filter(helps, way.bonuses)), heals=0
    )


def _unbeaten(ways: list[Way]) -> tuple[Way, ...]:
    """Of ways that differ only in their amount, the best."""
    best = {way._replace(amount=0): way for way in sorted(ways, key=lambda way: way.amount)}
    return tuple(best.values())
