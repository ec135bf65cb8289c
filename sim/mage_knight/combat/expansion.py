"""Spelling out every way to play the hero's cards, units and skills."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.inventory import GIFT, Inventory
from sim.mage_knight.combat.kernel.terms import MAX_COSTS, MAX_NEEDS, MAX_OPTIONS, Phase
from sim.mage_knight.combat.simple_effects import (
    MANA_EFFECTS,
    CannotCombineError,
    Palette,
    gain_of,
    with_certain_effect,
    with_cost,
    with_crystals,
    with_mana_effect,
    with_points,
)
from sim.mage_knight.combat.way import Gain, Item, Way
from sim.mage_knight.content import BASIC_COLOURS
from sim.mage_knight.models import Card

SIDEWAYS_KINDS = ("attack", "block", "move", "influence")


def is_repeatable(card: Card) -> bool:
    """Whether repeats of a card can be chosen all at once, with nothing to see in between."""
    return not any(
        isinstance(effect, fx.CastFromOffer | fx.TrashToGain | fx.TrashToRepeat | fx.RerollSource)
        or (isinstance(effect, fx.Crystal) and effect.colour == "held")
        for effect in fx.walk(card.basic + card.powered)
    )


class Expander:
    """Expands effects as they stand on the way to the fight, or in it.

    `complete` turns False if there were too many combinations of cards to list them all.
    """

    most_ways = MAX_OPTIONS
    most_steps = 100_000

    def __init__(self, inventory: Inventory, palette: Palette, on_the_way: bool) -> None:
        self.complete = True
        self._inventory = inventory
        self._situation = situation = inventory.situation
        self._content = situation.content
        self._palette = palette
        self._night = situation.night if on_the_way else situation.night_rules
        self._units_barred = situation.site.units_barred and not on_the_way
        self._steps = 0

    def ways(self) -> Iterator[Way]:
        for item in self._inventory.counts:
            yield from self.ways_of(item)

    def ways_of(self, item: Item) -> Iterator[Way]:
        if item.kind == "card":
            yield from self._card_ways(item)
        elif item.kind == "unit":
            yield from self._unit_ways(item)
        elif item.kind == "skill":
            effects = self._situation.gift if item == GIFT else self._skill_effects(item)
            yield from self.expand([Way(item, "ability")], effects)

    def _skill_effects(self, item: Item) -> fx.Effects:
        return self._content.skills[item.id].effects

    def _card_ways(self, item: Item) -> Iterator[Way]:
        for side in ("basic", "powered"):
            yield from self._cast(Way(item, side).marked("CARD"), item.id, side)

    def _cast(self, way: Way, id_: str, side: str) -> list[Way]:
        """A card's side at its usual cost (MK-C10 to MK-C12)."""
        card, powered = self._content.cards[id_], side == "powered"
        if card.colour is None:
            way = way._replace(trashes=way.trashes + (Item("card", id_),) * powered)
        elif card.type == "spell":
            way = with_cost(way, card.colour, *["black"] * powered)._replace(spell=card.colour)
            way = way.marked("SPELL")
        elif powered:
            way = with_cost(way, card.colour)
        return self._side([way], card, side)

    def _side(self, ways: list[Way], card: Card, side: str) -> list[Way]:
        coloured = [way if way.acts_on_foes else way._replace(colour=card.colour) for way in ways]
        return self.expand(coloured, getattr(card, side))

    def _unit_ways(self, item: Item) -> Iterator[Way]:
        start = Way(item, "ability", unit=item.unit).marked("UNIT")
        ways = self.expand([start], self._content.units[item.id].abilities)
        for id_, banner in self._inventory.banners.items():
            if banner.ability:
                ways += self.expand([start._replace(needs_banner=id_)], banner.ability)
        yield from ways
        for skill in self._situation.skills:
            for lead in self._content.skills[skill].effects:
                if isinstance(lead, fx.Lead):
                    yield from (
                        led for way in ways for led in _led(way, Item("skill", skill), lead)
                    )

    def expand(self, ways: list[Way], effects: fx.Effects) -> list[Way]:
        """Each way to carry on from one of the ways by doing all the effects."""
        for effect in effects:
            found: dict[Way, None] = {}
            for way in ways:
                found |= dict.fromkeys(self._try(way, effect))
                if len(found) > self.most_ways:
                    self.complete = False
                    break
            ways = list(found)[: self.most_ways]
        return ways

    def _try(self, way: Way, effect: fx.Effect) -> list[Way]:
        self._steps += 1
        if self._steps > self.most_steps and way.others:
            self.complete = False
            return []
        if not way.others:
            return list(self._apply(way, effect))
        # Cards that play other cards may meet combinations that no single entry has.
        with suppress(CannotCombineError):
            return [w for w in self._apply(way, effect) if len(w.costs + w.takes) <= MAX_COSTS]
        return []

    def _apply(self, way: Way, effect: fx.Effect) -> Iterable[Way]:
        match effect:
            case fx.Points():
                return self._points(way, effect)
            case fx.Choose():
                return [after for choice in effect.lists for after in self.expand([way], choice)]
            case fx.UpTo(times, effects):
                return self._up_to(way, times, effects)
            case fx.When("outside-combat", effects) if self._situation.reserve:
                return [
                    way,
                    *self.expand([way._replace(phases=way.phases & {Phase.MOVE})], effects),
                ]
            case fx.When(condition, effects):
                holds = {
                    "day": not self._night,
                    "night": self._night,
                    "last-in-fame": self._situation.last_in_fame,
                }
                return self.expand([way], effects) if holds.get(condition) else [way]
            case fx.Pay(colour):
                by_unit = way.item.kind == "unit" or "BORROWED" in way.marks
                way = way._replace(colour=colour) if by_unit else way
                return [with_cost(way, colour).marked("PAYS_EXTRA")]
            case fx.WoundUnit():
                return [way.marked("WOUNDS_UNIT")] if way.item.kind == "unit" else []
            case fx.Draw(amount, exclusive):
                rule = {"exclusive-draw-used"} if exclusive else set()
                way = way._replace(rules=way.rules | rule, barred_by=way.barred_by | rule)
                return [way._replace(draws=way.draws + amount) if self._situation.deck else way]
            case fx.Sideways():
                return self._sideways(way, effect)
            case fx.Banner():
                return [
                    way._replace(banner=way.item.id, unit=u.unit) for u in self._inventory.units
                ]
            case fx.Boost():
                return self._boost(way, effect)
            case fx.TrashToRepeat(side, times):
                return self._repeat(way, side, times)
            case fx.TrashToGain():
                return self._trash_to_gain(way, effect) if effect.helps_this_turn else [way]
            case fx.CastFromOffer():
                return self._cast_from_offer(way)
            case fx.BorrowUnit():
                return self._borrow_unit(way)
            case fx.Recruit():
                return self._recruit(way)
        if isinstance(effect, MANA_EFFECTS):
            return with_mana_effect(way, effect, self._palette)
        return [with_certain_effect(way, effect)]

    def _points(self, way: Way, effect: fx.Points) -> list[Way]:
        cost = 0
        if effect.per == "terrain-cost":
            if self._situation.terrain is None:
                return []
            terrain = self._content.terrains[self._situation.terrain]
            cost = (terrain.night_cost if self._night else terrain.day_cost) or 0
        return [with_points(way, gain_of(effect, cost))]

    def _up_to(self, way: Way, times: int, effects: fx.Effects) -> Iterator[Way]:
        ways = [way]
        for _ in range(times):
            yield from ways
            ways = [w for w in self.expand(ways, effects) if w.n_cards <= self._inventory.most_held]
        yield from ways

    def _with_another_card(self, way: Way) -> Iterator[tuple[Way, Item, Card]]:
        used = Counter(way.items)
        for item, copies in self._inventory.counts.items():
            if item.kind == "card" and used[item] < copies:
                if used.total() == MAX_NEEDS:
                    self.complete = False
                    return
                yield way.joined_by(item), item, self._content.cards[item.id]

    def _with_spent_card(self, way: Way) -> Iterator[tuple[Way, Item, Card]]:
        """The same, where only the card's type and colour matter."""
        return self._with_another_card(way)

    def _sideways(self, way: Way, effect: fx.Sideways) -> Iterator[Way]:
        way = way.marked("CARD", "SIDEWAYS")
        if effect.no_die:
            way = way._replace(rules=way.rules | {"no-die"}, barred_by=way.barred_by | {"die-used"})
        if effect.card == "any" or effect.card == "wound":
            laid = [with_certain_effect(way, fx.Discard(effect.card))]
        else:
            laid = [
                joined
                for joined, _, card in self._with_spent_card(way)
                if effect.card == card.colour
                or (effect.card == "advanced" and card.type != "basic-action")
            ]
        return (with_points(w, Gain(kind, effect.amount)) for w in laid for kind in SIDEWAYS_KINDS)

    def _boost(self, way: Way, boost: fx.Boost) -> Iterator[Way]:
        for joined, item, card in self._with_another_card(way):
            inner = self._side(
                [_playing(joined, item, "powered")._replace(points=None)], card, "powered"
            )
            for after in inner if card.is_action else ():
                gain, after = after.points, after._replace(points=way.points)
                if not boost.fits(card.colour, gain is not None):
                    continue
                if gain is None:
                    yield after
                    continue
                raised = gain.amount + (0 if gain.kind == "weaken" else boost.amount)
                with suppress(CannotCombineError):
                    yield with_points(after, gain._replace(amount=raised))

    def _repeat(self, way: Way, side: str, times: int) -> Iterator[Way]:
        for joined, item, card in self._with_another_card(way):
            if card.is_action and is_repeatable(card):
                ways = [_trashing(_playing(joined, item, side), item)]
                for _ in range(times):
                    ways = self._side(ways, card, side)
                # Points add up, so repeats of one choice beat a mix of one card's elements.
                same_card = len(joined.others)
                yield from (
                    w
                    for w in ways
                    if not (w.points and w.points.extra and len(w.others) == same_card)
                )

    def _trash_to_gain(self, way: Way, effect: fx.TrashToGain) -> Iterator[Way]:
        for joined, item, card in self._with_spent_card(way):
            if not card.is_action or card.colour is None:
                continue
            others = [colour for colour in BASIC_COLOURS if colour != card.colour]
            gained = [card.colour] * effect.crystals + others * effect.other_crystals
            joined = with_crystals(_trashing(joined, item), *gained)
            if effect.offer is None or effect.to != "hand":
                yield joined
            elif way.gains is None:
                for id_ in self._inventory.offered_cards(effect.offer, card.colour):
                    yield joined._replace(gains=Item("card", id_), offer=(*way.offer, id_))

    def _cast_from_offer(self, way: Way) -> Iterator[Way]:
        for joined, _, card in self._with_spent_card(way) if not way.offer else ():
            for id_ in self._inventory.offered_cards("spell", card.colour):
                for side in ("basic", "powered"):
                    yield from self._cast(joined._replace(offer=(id_,)), id_, side)

    def _borrow_unit(self, way: Way) -> Iterator[Way]:
        for id_ in dict.fromkeys(self._situation.offer):
            if (
                id_ in self._content.units
                and not self._units_barred
                and "BORROWED" not in way.marks
            ):
                start = way._replace(offer=(*way.offer, id_)).marked("BORROWED")
                yield from self.expand([start], self._content.units[id_].abilities)

    def _recruit(self, way: Way) -> Iterator[Way]:
        free = self._inventory.free_command_tokens
        way = way._replace(rules=way.rules | {"recruited"})
        if free <= 1:
            way = way._replace(barred_by=way.barred_by | {"recruited"})
        if free <= 0:
            way = way._replace(required=frozenset({"unit-lost"}))
        for unit in self._inventory.recruits if free >= 0 and way.gains is None else ():
            yield way._replace(gains=unit, offer=(*way.offer, unit.id))


def _playing(way: Way, card: Item, side: str) -> Way:
    return way._replace(inner_sides=tuple(sorted((*way.inner_sides, (card, side)))))


def _trashing(way: Way, card: Item) -> Way:
    return way._replace(trashes=tuple(sorted((*way.trashes, card))))


def _led(way: Way, skill: Item, lead: fx.Lead) -> Iterator[Way]:
    gain = way.points
    if gain is None or gain.kind not in ("attack", "block"):
        return
    early = {"melee": lead.attack, "ranged": lead.ranged, "siege": 0}[gain.reach]
    bonuses = {Phase.BLOCK: lead.block, Phase.ATTACK: lead.attack, Phase.RANGED: early}
    for phase, bonus in bonuses.items():
        if bonus and (phase == Phase.BLOCK) == (gain.kind == "block"):
            raised = gain._replace(amount=gain.amount + bonus)
            yield way._replace(others=(skill,), points=raised, phases=way.phases & {phase})
