"""Refusing, as it is loaded, a user's entry whose effects the solver could not honour."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from msgspec.structs import force_setattr

from sim.core.assembling import word_for
from sim.core.changes import Changes
from sim.core.content import Library, Paths
from sim.core.mistakes import Fault, parts_of
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.amounts import Course, courses, effect_lists, find_excess
from sim.mage_knight.combat.expansion import Expander
from sim.mage_knight.combat.inventory import Inventory
from sim.mage_knight.combat.parsing import LIMITS
from sim.mage_knight.combat.simple_effects import CannotCombineError, Palette
from sim.mage_knight.combat.situation import Situation, Troop
from sim.mage_knight.combat.way import Way
from sim.mage_knight.content import WOUND, Content, find_clashes, load_content
from sim.mage_knight.models import Card, Skill, Unit
from sim.mage_knight.scenarios.checking import find_world_faults

_WHOLE_SKILLS = fx.Polarize | fx.Lead | fx.Bond
_USES_OTHER_CARDS = (
    fx.Boost | fx.TrashToRepeat | fx.TrashToGain | fx.CastFromOffer | fx.BorrowUnit | fx.Recruit
    | fx.Sideways
)  # fmt: skip


def load_fight_content(files: Paths = (), changes: Changes = ()) -> Content:
    return load_content(files, changes, find_faults)


def find_faults(library: Library) -> Iterator[tuple[str, str, Fault]]:
    """All that keeps the solver from playing the user's entries."""
    yield from find_clashes(library)
    yield from find_world_faults(library)
    for kind, id_ in library.custom_entries:
        if kind in ("card", "unit", "skill"):
            yield from ((kind, id_, f) for f in faults_of(kind, library.entries[kind][id_]))


def faults_of(kind: str, entry: Card | Unit | Skill) -> Iterator[Fault]:
    """Each side is tried alone, so that one's mistakes neither hide nor echo in another."""
    sides = effect_lists(entry)
    found = False
    for field, effects in sides.items():
        alone = copy(entry)
        for other in sides.keys() - {field}:
            force_setattr(alone, other, ())
        faults = [*_misplaced(kind, alone, field, effects)] or [
            Fault(f"{problem}.", (field,)) for problem in dict.fromkeys(_problems(kind, alone))
        ]
        found |= bool(faults)
        yield from faults
    if not found and (problem := find_excess(entry)):
        yield Fault(f"{problem}.")


def _problems(kind: str, entry: Card | Unit | Skill) -> Iterator[str]:
    if problem := find_excess(entry):
        yield problem
    elif crowded := [*filter(None, map(_crowded, courses(entry)))]:
        yield from crowded
    else:
        yield from _rehearse(kind, entry)


def _rehearse(kind: str, entry: Card | Unit | Skill) -> Iterator[str]:
    """Spell out an entry's ways, among the shipped entries alone."""
    shipped, id_ = load_content().library, "?"
    entries = {**shipped.entries, kind: {**shipped.entries[kind], id_: entry}}
    content = Content(replace(shipped, entries=entries))
    for night in (False, True):
        situation = Situation(
            content,
            (),
            # Wounds add no ways of their own, but leave room for the most discards.
            hand=(id_,) * (kind == "card") + (WOUND,) * LIMITS["--deck"],
            deck=(WOUND,),
            units=(Troop(id_ if kind == "unit" else next(iter(content.units))),),
            skills=(id_,) if kind == "skill" else (),
            night=night,
            reserve=1,
            terrain=next(iter(content.terrains)),
            last_in_fame=True,
        )
        expander = Expander(Inventory(situation), Palette(frozenset(), False), on_the_way=False)
        try:
            yield from (problem for way in expander.ways() for problem in _unplayable(way))
        except CannotCombineError as error:
            yield f"{error}; use `choose` to offer one at a time"
        if not expander.complete:
            yield "it has too many combinations of choices"


def _misplaced(kind: str, entry: object, field: str, effects: fx.Effects) -> Iterator[Fault]:
    for place, effect in parts_of(effects, (field,)):
        if not isinstance(effect, fx.BaseEffect):
            continue
        name, alone = word_for(effect), effects == (effect,)
        by_unit = kind == "unit" or "ability" in place
        is_banner = isinstance(effect, fx.Banner)
        problems = {
            f"`{name}` must be the one effect of a skill.": (
                isinstance(effect, _WHOLE_SKILLS) and (kind != "skill" or not alone)
            ),
            "`banner` must be the one effect of a card's basic side.": (
                is_banner and (field != "basic" or not alone)
            ),
            "only an artifact can have `banner`.": is_banner and getattr(entry, "colour", None),
            "only a unit's ability can have `wound-unit`.": (
                isinstance(effect, fx.WoundUnit) and not by_unit
            ),
            f"a unit's ability cannot have `{name}`.": (
                isinstance(effect, _USES_OTHER_CARDS) and by_unit
            ),
        }
        yield from (Fault(problem, place) for problem, applies in problems.items() if applies)


def _crowded(course: Course) -> str | None:
    """What these effects give depends on other cards, so it cannot be joined to more points."""
    for place, effect in enumerate(course):
        if isinstance(effect, _USES_OTHER_CARDS):
            for other in course[:place] + course[place + 1 :]:
                if isinstance(other, fx.Points | _USES_OTHER_CARDS):
                    return f"`{word_for(effect)}` cannot stand beside `{word_for(other)}`"
    return None


def _unplayable(way: Way) -> Iterator[str]:
    kind = way.points.kind if way.points else None
    problems = {
        "it draws, rolls or gains from the offer in the same breath as it gives points": (
            kind and (way.is_chance or way.gains)
        ),
        "an effect on the blocked enemy, or a follow-up, needs block points beside it": (
            "ON_BLOCKED" in way.marks and kind != "block"
        ),
        "`roll-wounds` needs attack points beside it": way.wound_rolls and kind != "attack",
        "`rising_move` and `cancel-attack` cannot stand beside points": (
            kind and way.marks & {"RISING_MOVE", "CANCELS"}
        ),
        "a token to be spent at once must be one token, and the whole gain": (
            "AT_ONCE" in way.marks and (len(way.tokens) != 1 or kind or way.changes_fight)
        ),
    }
    return (problem for problem, applies in problems.items() if applies)
