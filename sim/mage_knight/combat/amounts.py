"""Keeping home-made effects small enough for the solver's time and its 8- and 16-bit counters."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, combinations_with_replacement, islice, product
from math import comb, prod
from typing import TypeVar

from sim.core.errors import InputError
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.situation import Situation
from sim.mage_knight.models import Card, Skill, Unit

_Item = TypeVar("_Item")
Course = tuple[fx.Effect, ...]
"""The effects of one use, with every `choose`, `up-to` and `when` settled."""

MOST_COURSES = 1000
MOST_EFFECTS = 100
_COLOUR_CHOICES = {"basic": 4, "held": 4, "non-gold": 5, "any": 6}
LIMITS = {
    # What is counted: the most for one use, and for all home-made entries of one fight together.
    "points": (200, 4000),
    "points of lowered armor": (99, 4000),
    "mana and dice gained": (8, 60),
    "mana and dice paid": (6, 4000),
    "cards drawn": (4, 60),
    "dice rolled for crystals": (4, 60),
    "cards discarded": (24, 120),
    "wounds": (30, 60),
    "fame": (30, 60),
    "points of lasting bonus": (30, 60),
}


class TooLargeError(Exception):
    """Effects that are too many to spell out."""


def effect_lists(entry: Card | Unit | Skill) -> dict[str, fx.Effects]:
    """An entry's lists of effects, by field."""
    fields = ("basic", "powered", "abilities", "effects")
    return {field: getattr(entry, field) for field in fields if hasattr(entry, field)}


def courses(entry: Card | Unit | Skill) -> list[Course]:
    """Every course that a use of the entry can take, by day or by night."""
    lists = list(effect_lists(entry).values())
    lists += [effect.ability for effect in fx.walk(tuple(lists)) if isinstance(effect, fx.Banner)]
    found = [c for each in lists for other in ("day", "night") for c in _courses(each, other)]
    if sum(prod(map(_colour_choices, course)) for course in set(found)) > 4 * MOST_COURSES:
        raise TooLargeError("it has too many combinations of colours")
    return found


def _courses(effects: fx.Effects, not_now: str) -> list[Course]:
    return _joined(product(*(_branches(effect, not_now) for effect in effects)))


def _branches(effect: fx.Effect, not_now: str) -> list[Course]:
    match effect:
        case fx.Choose():
            return _few(course for each in effect.lists for course in _courses(each, not_now))
        case fx.UpTo(times, effects):
            once = [(), *_courses(effects, not_now)]
            return _joined(combinations_with_replacement(once, times))
        case fx.When(condition, effects):
            return [()] if condition == not_now else _courses(effects, not_now)
        case fx.OnTerrain(_, effects):
            return _courses(effects, not_now)
    return [(effect,)]


def _joined(sequences: Iterable[tuple[Course, ...]]) -> list[Course]:
    joined = [tuple(chain(*parts)) for parts in _few(sequences)]
    if max(map(len, joined)) > MOST_EFFECTS:
        raise TooLargeError(f"one use does more than {MOST_EFFECTS} effects")
    return joined


def _few(items: Iterable[_Item]) -> list[_Item]:
    few = list(islice(items, MOST_COURSES + 1))
    if len(few) > MOST_COURSES:
        raise TooLargeError(f"it has more than {MOST_COURSES} combinations of choices")
    return few


def _colour_choices(effect: fx.Effect) -> int:
    if isinstance(effect, fx.Token | fx.Crystal):
        return comb(_COLOUR_CHOICES.get(effect.colour, 1) + effect.count - 1, effect.count)
    return 1


def _amounts(effect: fx.Effect) -> Iterator[tuple[str, int]]:
    match effect:
        case fx.Points(amount, bonus, per, limit):
            yield "points", max(amount, limit, bonus) if per else amount
        case fx.Sideways(amount) | fx.Boost(amount) | fx.FollowUp(amount):
            yield from (("points", amount), ("cards discarded", 1))
        case fx.LowerArmor(amount, _, if_fortified):
            yield "points of lowered armor", max(amount, if_fortified or 0)
        case fx.Token(_, count) | fx.Crystal(_, count) | fx.ExtraDie(count):
            yield "mana and dice gained", count
        case fx.TrashToGain(crystals, other_crystals):
            yield "mana and dice gained", crystals + 3 * other_crystals
        case fx.Pay() | fx.TakeDie():
            yield "mana and dice paid", 1
        case fx.Draw(amount):
            yield "cards drawn", amount
        case fx.RollCrystals(dice):
            yield "dice rolled for crystals", dice
        case fx.Discard():
            yield "cards discarded", 1
        case fx.Wound() | fx.RollWounds():
            yield "wounds", getattr(effect, "dice", 1)
        case fx.Fame(amount) | fx.UnlimitedMana(_, int(amount)):
            yield "fame", amount
        case fx.FirstCardBonus(attack, block):
            yield "points of lasting bonus", max(attack, block)
        case fx.MoveCardBonus(amount):
            yield "points of lasting bonus", amount
        case fx.UnitBonus(points, armor, fame):
            yield "points of lasting bonus", max(points, armor, fame)


def _most(entry: Card | Unit | Skill) -> Counter[str]:
    """The most of each thing that one use can come to."""
    most: Counter[str] = Counter()
    for course in courses(entry):
        total: Counter[str] = Counter()
        for effect in course:
            total.update(dict(_amounts(effect)))
        most |= total
    return most


def find_excess(entry: Card | Unit | Skill) -> str | None:
    """Why one use of an entry is too large, if it is."""
    try:
        most = _most(entry)
    except TooLargeError as error:
        return str(error)
    for what, amount in most.items():
        if amount > (limit := LIMITS[what][0]):
            return f"one use comes to {amount} {what}, and the most is {limit}"
    return None


def check_totals(situation: Situation) -> None:
    """Refuse a fight whose home-made entries together could overflow a counter."""
    library = situation.content.library
    if not library.custom_entries:
        return
    cards = (*(situation.hand or ()), *situation.deck, *(t.banner for t in situation.units))
    held = Counter(
        [
            *(("card", id_) for id_ in cards),
            *(("unit", troop.id) for troop in situation.units),
            *(("skill", id_) for id_ in situation.skills),
        ]
    )
    offered = [(kind, id_) for id_ in situation.offer for kind in ("card", "unit")]
    entries = {
        (kind, id_): library.entries[kind][id_]
        for kind, id_ in (*held, *offered)
        if id_ in library.entries[kind]
    }
    effects = [
        effect
        for key, entry in entries.items()
        for effect in fx.walk(tuple(effect_lists(entry).values()) * max(1, held[key]))
    ]
    repeats = max((e.times for e in effects if isinstance(e, fx.TrashToRepeat)), default=1)
    borrowers = sum(isinstance(e, fx.CastFromOffer | fx.BorrowUnit) for e in effects)
    held.update(offered * (1 + borrowers))
    totals: Counter[str] = Counter()
    for key in entries.keys() & set(library.custom_entries):
        uses = held[key] * (repeats if getattr(entries[key], "is_action", False) else 1)
        totals.update({what: uses * amount for what, amount in _most(entries[key]).items()})
    for what, total in sorted(totals.items()):
        if total > (limit := LIMITS[what][1]):
            raise InputError(
                f"The home-made entries in this fight could come to {total} {what}, and the most "
                f"is {limit}. Use fewer copies or smaller numbers."
            )
