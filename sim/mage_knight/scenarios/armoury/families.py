"""The ways of every item, alone and with every partner, sorted into families."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.expansion import Expander
from sim.mage_knight.combat.inventory import Inventory
from sim.mage_knight.combat.kernel.facts import Fact
from sim.mage_knight.combat.relevance import follow_up_way
from sim.mage_knight.combat.simple_effects import Palette
from sim.mage_knight.combat.situation import Situation
from sim.mage_knight.combat.way import Item, Way
from sim.mage_knight.content import FACES, WOUND, Content
from sim.mage_knight.models import Card
from sim.mage_knight.scenarios.armoury.cases import ALWAYS, Case
from sim.mage_knight.scenarios.kernel.fights.terms import MAX_FROM_OFFERS, MAX_TOGETHER, MAX_WAYS

_EVERY_COLOUR = Palette(frozenset(FACES), gold_is_best=False)
_HAS_MANY_FAMILIES = (fx.Sideways, fx.TrashToGain, fx.CastFromOffer, fx.BorrowUnit, fx.Recruit)


class Kin(NamedTuple):
    """What the ways of one family have in common."""

    item: Item
    needs: tuple[Item, ...] = ()
    offer: tuple[str, ...] = ()
    gains: Item | None = None
    earns: Item | None = None
    banner: str = ""
    for_each_unit: bool = False
    terrain: str | None = None


Families = dict[Kin, dict[Way, list[Case]]]


def suit_of(card: Card) -> Item:
    """It stands for any card of the same type and colour. No card has such an id."""
    return Item("card", f"{card.type} {card.colour}")


def effects_of(content: Content, item: Item) -> fx.Effects:
    if item.kind == "card":
        return content.cards[item.id].basic + content.cards[item.id].powered
    if item.kind == "unit":
        return content.units[item.id].abilities
    return content.skills[item.id].effects


def all_items(content: Content) -> list[Item]:
    return [
        *(Item("unit", id_, 0) for id_ in sorted(content.units)),
        *(Item("skill", id_) for id_ in sorted(content.skills)),
        *(Item("card", id_) for id_ in sorted(content.cards)),
    ]


class Everything(Inventory):
    """All the content, in hand and on offer at once."""

    def __init__(
        self, content: Content, holds: int = Fact.CAN_RECRUIT, terrain: str | None = None
    ) -> None:
        self._can_recruit = bool(holds & Fact.CAN_RECRUIT)
        situation = Situation(
            content,
            (),
            hand=tuple(sorted(content.cards)),
            deck=(WOUND,),
            skills=tuple(sorted(content.skills)),
            night=bool(holds & Fact.NIGHT),
            terrain=terrain,
            offer=(*sorted(content.cards), *sorted(content.units)),
            last_in_fame=bool(holds & Fact.LAST_IN_FAME),
        )
        super().__init__(situation)

    def _can(self, effect: type, cards: tuple[str, ...], in_offer: bool = True) -> bool:
        return True

    @property
    def free_command_tokens(self) -> int:
        """So at most one unit joins in a fight."""
        return int(self._can_recruit)


class _ChainExpander(Expander):
    """It plays the cards of a chain in their order, and spends suits in place of cards."""

    def __init__(
        self, inventory: Inventory, chain: tuple[Item, ...], suits: dict[Item, Card]
    ) -> None:
        super().__init__(inventory, _EVERY_COLOUR, on_the_way=False)
        self._chain, self._suits = chain, suits

    def _with_another_card(self, way: Way) -> Iterator[tuple[Way, Item, Card]]:
        if len(way.others) < MAX_TOGETHER - 1:
            for item in self._chain[len(way.inner_sides) :][:1]:
                yield way.joined_by(item), item, self._content.cards[item.id]

    def _with_spent_card(self, way: Way) -> Iterator[tuple[Way, Item, Card]]:
        if len(way.others) < MAX_TOGETHER - 1:
            for suit, card in self._suits.items():
                yield way.joined_by(suit), suit, card


class _Finder:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._suits = {suit_of(card): card for card in content.cards.values()}
        self._actions = [
            Item("card", id_) for id_, c in sorted(content.cards.items()) if c.is_action
        ]
        self._inventory = cache(lambda holds, terrain: Everything(content, holds, terrain))
        self._effects = cache(self._reachable_effects)

    def _reachable_effects(self, item: Item) -> frozenset[fx.Effect]:
        """Its own, and those that it can use from the offers."""
        content = self._content
        found = {*fx.walk(effects_of(content, item))}
        if any(isinstance(effect, fx.CastFromOffer) for effect in found):
            spells = (card for card in content.cards.values() if card.type == "spell")
            found.update(fx.walk(tuple(card.basic + card.powered for card in spells)))
        if any(isinstance(effect, fx.BorrowUnit) for effect in found):
            found.update(fx.walk(tuple(unit.abilities for unit in content.units.values())))
        return frozenset(found)

    def _has(self, item: Item, effect: type) -> bool:
        return any(isinstance(found, effect) for found in self._effects(item))

    def chains(self) -> Iterator[tuple[Item, ...]]:
        """An item and the cards that it plays. The only chain of three is a boosted repeat."""
        items = all_items(self._content)
        boosts = [item for item in items if self._has(item, fx.Boost)]
        repeats = [item for item in items if self._has(item, fx.TrashToRepeat)]
        yield from product(items)
        yield from product(dict.fromkeys(boosts + repeats), self._actions)
        yield from product(
            boosts, [item for item in repeats if item in self._actions], self._actions
        )

    def ways(self, chain: tuple[Item, ...]) -> Iterator[tuple[Way, Case, str | None]]:
        effects = frozenset().union(*map(self._effects, chain))
        conditions = {effect.condition for effect in effects if isinstance(effect, fx.When)}
        minds_terrain = any(isinstance(e, fx.Points) and e.per == "terrain-cost" for e in effects)
        read = {
            Fact.NIGHT: minds_terrain or conditions & {"day", "night"},
            Fact.LAST_IN_FAME: "last-in-fame" in conditions,
            Fact.CAN_RECRUIT: any(isinstance(effect, fx.Recruit) for effect in effects),
        }
        facts = [fact for fact, is_read in read.items() if is_read]
        terrains: list[str | None] = [*self._content.terrains] if minds_terrain else [None]
        is_one_family = not any(isinstance(effect, _HAS_MANY_FAMILIES) for effect in effects)
        holdings = [sum(some) for some in product(*([0, fact] for fact in facts))]
        for terrain, holds in product(terrains, holdings):
            expander = _ChainExpander(self._inventory(holds, terrain), chain[1:], self._suits)
            if is_one_family and chain[1:]:
                expander.most_ways = MAX_WAYS
            for way in expander.ways_of(chain[0]):
                if len(way.inner_sides) == len(chain) - 1 and len(way.offer) <= MAX_FROM_OFFERS:
                    yield way, Case(holds, sum(facts) - holds), terrain


def find_families(content: Content) -> Families:
    """Each way has its items renamed by `_nameless`, and comes with the cases where it exists."""
    finder = _Finder(content)
    families: Families = defaultdict(lambda: defaultdict(list))
    for chain in finder.chains():
        for way, case, terrain in finder.ways(chain):
            earned = follow_up_way(way) if way.follow_up else None
            if earned:
                families[Kin(earned.item, earned.items)][_nameless(earned)] = [ALWAYS]
            if way.is_chance:
                case = case.and_also(Case(needs=Fact.TAKES_CHANCES))
            if "BORROWED" in way.marks:
                case = case.and_also(Case(bars=Fact.UNITS_BARRED))
            kin = Kin(
                way.item,
                way.items,
                way.offer,
                way.gains,
                earned.item if earned else None,
                way.needs_banner,
                bool(way.banner),
                terrain,
            )
            families[kin][_nameless(way)].append(case)
    return families


def _nameless(way: Way) -> Way:
    """Items go by their places in `way.items`, so that ways which do the same are equal."""
    items = way.items
    places = {item: Item(item.kind, str(place)) for place, item in enumerate(items)}
    others = list(range(len(items)))
    own = others.pop(-1 if way.item.kind == "unit" else 0)
    trashes = [str(place) for place, item in enumerate(items) if item in way.trashes]
    return way._replace(
        item=Item(way.item.kind, str(own)),
        others=tuple(Item(items[place].kind, str(place)) for place in others),
        inner_sides=tuple((places[item], side) for item, side in way.inner_sides),
        trashes=tuple(Item("card", place) for place in trashes[::-1][: way.trashed]),
        offer=(),
        gains=way.gains and Item(way.gains.kind, ""),
        unit=min(way.unit, 0),
    )
