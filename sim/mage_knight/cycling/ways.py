"""The ways to play a card, cut down to what bears on move, attack, block and influence."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from sim.core.assembling import word_for
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.way import MANA_RULES
from sim.mage_knight.content import BASIC_COLOURS
from sim.mage_knight.models import Card

MEASURES = ("move", "attack", "block", "influence")
CONVERSIONS = {
    "move-as-attack": ("move", "attack"),
    "influence-as-block": ("influence", "block"),
    "influence-as-fire-block": ("influence", "block"),
    "influence-as-ice-block": ("influence", "block"),
}
DOUBLING = "double-physical-attacks"
_COUNTED = {"icon": "the enemy's icons", "ready-unit": "units", "terrain-cost": "the terrain"}

Helper = fx.Boost | fx.TrashToRepeat | fx.TrashToGain
Bonus = fx.MoveCardBonus | fx.FirstCardBonus


class Way(NamedTuple):
    """One side of a card with its choices made. `helper` plays or trashes a second card."""

    measure: str = ""
    amount: int = 0
    elemental: bool = False
    per_wound: tuple[fx.Points, ...] = ()
    pay: tuple[str, ...] = ()
    discards: int = 0
    wound_discards: int = 0
    takes_dice: tuple[str, ...] = ()
    needs_crystals: tuple[str, ...] = ()
    tokens: tuple[str, ...] = ()
    crystals: tuple[str, ...] = ()
    extra_dice: tuple[bool, ...] = ()
    """For each further Source die, whether a black one is wild."""
    rules: tuple[str, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    helper: tuple[Helper, ...] = ()
    heals: int = 0

    @property
    def gives_mana(self) -> bool:
        gains = sorted(self.tokens + self.crystals)
        return bool(self.extra_dice or (gains and gains != sorted(self.pay)))

    @property
    def is_plain(self) -> bool:
        """Whether it only turns mana into points, so that no other card depends on it."""
        return self == Way(self.measure, self.amount, self.elemental, self.per_wound, self.pay)


def joined(ways: Iterable[Way]) -> Way | None:
    """Several ways as one, unless their points are of different kinds (MK-C17)."""
    total = Way()
    for way in ways:
        if total.measure and way.measure and total.measure != way.measure:
            return None
        sums: list[Any] = [mine + other for mine, other in zip(total, way, strict=True)]  # type: ignore[operator]
        total = Way(*sums)._replace(
            measure=total.measure or way.measure, elemental=total.elemental or way.elemental
        )
    return total


@lru_cache(maxsize=1024)
def side_ways(effects: fx.Effects, night: bool) -> list[Way]:
    """The ways to play one side of a card, without the mana that the side itself costs."""
    ways = [Way()]
    for effect in effects:
        pairs = map(joined, product(ways, _effect_ways(effect, night)))
        ways = [way for way in dict.fromkeys(pairs) if way is not None]
    return ways


def side_costs(card: Card) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The mana for the basic and the powered side (MK-C10 to MK-C12)."""
    if card.colour is None:
        return (), ()
    return (
        ((card.colour,), (card.colour, "black")) if card.type == "spell" else ((), (card.colour,))
    )


def free_healing(card: Card, night: bool) -> int:
    """The wounds that the basic side heals at no cost."""
    if side_costs(card)[0]:
        return 0
    free = (w for w in side_ways(card.basic, night) if not (w.pay or w.discards or w.helper))
    return max((way.heals for way in free), default=0)


def _effect_ways(effect: fx.Effect, night: bool) -> list[Way]:
    match effect:
        case fx.Choose():
            return [way for option in effect.lists for way in side_ways(option, night)]
        case fx.UpTo():
            repeats = (effect.effects * times for times in range(effect.times + 1))
            return [way for effects in repeats for way in side_ways(effects, night)]
        case fx.When():
            holds = effect.condition in ("outside-combat", "night" if night else "day")
            return side_ways(effect.effects, night) if holds else [Way()]
        case fx.Crystal(colour="held"):
            return [Way(crystals=(c,) * effect.count, needs_crystals=(c,)) for c in BASIC_COLOURS]
        case fx.RerollSource() | fx.Sideways():
            return []
        case _:
            return [_simple_way(effect)]


def _simple_way(effect: fx.Effect) -> Way:
    match effect:
        case fx.Move() | fx.Attack() | fx.Block() | fx.Influence():
            return _points(effect)
        case fx.Pay():
            return Way(pay=(effect.mana,))
        case fx.Discard():
            return Way(wound_discards=1) if effect.card == "wound" else Way(discards=1)
        case fx.Token():
            return Way(tokens=(effect.colour,) * effect.count)
        case fx.Crystal():
            return Way(crystals=(effect.colour,) * effect.count)
        case fx.ExtraDie():
            return Way(extra_dice=(effect.black_is_wild,) * effect.count)
        case fx.TakeDie():
            return Way(takes_dice=(effect.face,))
        case fx.UnlimitedMana():
            return Way(rules=(f"endless-{effect.colour}",))
        case fx.Rule() if effect.rule in (*CONVERSIONS, DOUBLING, *MANA_RULES):
            return Way(rules=(effect.rule,))
        case fx.MoveCardBonus() | fx.FirstCardBonus():
            return Way(bonuses=(effect,))
        case fx.Boost() | fx.TrashToRepeat() | fx.TrashToGain(helps_this_turn=True):
            return Way(helper=(effect,))
        case fx.Heal():
            return Way(heals=effect.amount)
        case _:
            return Way()


def _points(effect: fx.Points) -> Way:
    way = Way(
        measure=word_for(effect),
        elemental=isinstance(effect, fx.Attack) and effect.element != "physical",
    )
    if effect.per == "wound":
        return way._replace(per_wound=(effect,))
    return way._replace(amount=effect.given(int(effect.per == "enemy")))


def left_out(card: Card) -> list[str]:
    """What the card could add to its points in play, but is not counted."""
    return list(dict.fromkeys(_left_out(card.basic + card.powered)))


def _left_out(effects: fx.Effects) -> Iterator[str]:
    for effect in fx.walk(effects):
        if what := fx.unknown_to_fights(effect):
            yield f"what depends on the {what.replace('-', ' ')}"
        match effect:
            case fx.Draw():
                yield "drawing cards"
            case fx.RollCrystals() | fx.RerollSource() | fx.TakeDie(reroll=True):
                yield "what a roll of dice gives"
            case fx.CastFromOffer() | fx.TrashToGain(offer=str()):
                yield "cards from the offer"
            case fx.BorrowUnit() | fx.Recruit() | fx.UnitBonus():
                yield "what units add"
            case fx.Sideways():
                yield "its stronger sideways play"
            case fx.FollowUp():
                yield "the attack after its block"
            case fx.When(condition="last-in-fame"):
                yield "what it gives the hero with the least fame"
            case fx.Points(per="icon" | "ready-unit" | "terrain-cost"):
                yield f"what it gains from {_COUNTED[str(effect.per)]}"
