"""Refusing, as it is loaded, a user's entry whose effects the solver could not honour."""

from sim.core.changes import Changes
from sim.core.content import Paths
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.amounts import Course, courses, effect_lists, find_excess
from sim.mage_knight.combat.expansion import Expander
from sim.mage_knight.combat.inventory import Inventory
from sim.mage_knight.combat.parsing import LIMITS
from sim.mage_knight.combat.simple_effects import CannotCombineError, Palette
from sim.mage_knight.combat.situation import Situation, Troop
from sim.mage_knight.combat.way import Way
from sim.mage_knight.content import WOUND, Content, load_content

_WHOLE_SKILLS = fx.Polarize | fx.Lead | fx.Bond
_USES_OTHER_CARDS = (
    fx.Boost | fx.TrashToRepeat | fx.TrashToGain | fx.CastFromOffer | fx.BorrowUnit | fx.Recruit
    | fx.Sideways
)  # fmt: skip


def load_fight_content(files: Paths = (), changes: Changes = ()) -> Content:
    content = load_content(files, changes)
    for kind, id_ in content.library.custom_entries:
        if problem := find_problem(content, kind, id_):
            raise content.library.complain(kind, id_, f"{problem}. See docs/content.md.")
    return content


def find_problem(content: Content, kind: str, id_: str) -> str | None:
    """Why the solver cannot play an entry, if it cannot."""
    if kind not in ("card", "unit", "skill"):
        return None
    entry = content.library.entries[kind][id_]
    for field, effects in effect_lists(entry).items():
        if problem := _misplaced(kind, field, effects):
            return problem
    if any(isinstance(e, fx.Banner) for e in getattr(entry, "basic", ())) and entry.colour:
        return "only an artifact can have `banner`"
    if problem := find_excess(entry) or next(filter(None, map(_crowded, courses(entry))), None):
        return problem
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
            problems = [problem for way in expander.ways() if (problem := _unplayable(way))]
        except CannotCombineError as error:
            return f"{error}; use `choose` to offer one at a time"
        if problems or not expander.complete:
            return problems[0] if problems else "it has too many combinations of choices"
    return None


def _word(effect: fx.Effect) -> str:
    return str(effect.__struct_config__.tag)


def _misplaced(kind: str, field: str, effects: fx.Effects) -> str | None:
    for effect in fx.walk(effects):
        name = _word(effect)
        if isinstance(effect, _WHOLE_SKILLS) and (kind != "skill" or effects != (effect,)):
            return f"`{name}` must be the one effect of a skill"
        if isinstance(effect, fx.Banner) and (field != "basic" or effects != (effect,)):
            return "`banner` must be the one effect of a card's basic side"
        by_unit = kind == "unit" or (isinstance(effects[0], fx.Banner) and effect != effects[0])
        if isinstance(effect, fx.WoundUnit) and not by_unit:
            return "only a unit's ability can have `wound-unit`"
        if isinstance(effect, _USES_OTHER_CARDS) and by_unit:
            return f"a unit's ability cannot have `{name}`"
    return None


def _crowded(course: Course) -> str | None:
    """What these effects give depends on other cards, so it cannot be joined to more points."""
    for place, effect in enumerate(course):
        if isinstance(effect, _USES_OTHER_CARDS):
            for other in course[:place] + course[place + 1 :]:
                if isinstance(other, fx.Points | _USES_OTHER_CARDS):
                    return f"`{_word(effect)}` cannot stand beside `{_word(other)}`"
    return None


def _unplayable(way: Way) -> str | None:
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
    return next((problem for problem, applies in problems.items() if applies), None)
