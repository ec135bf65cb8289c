"""Spelling out the choices and conditions in a list of effects."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, get_args

from msgspec.structs import replace

from sim.core.assembling import Unplayable, word_for
from sim.mage_knight import effects as fx
from sim.mage_knight.content import FACES, Content
from sim.mage_knight.scenarios.kernel.deeds.terms import Fact
from sim.mage_knight.scenarios.kernel.terms import Stage

BASICS: tuple[fx.BasicColour, ...] = get_args(fx.BasicColour)
COLOUR_GROUPS = {"basic": BASICS, "non-gold": (*BASICS, "black"), "any": FACES}
MOST_COURSES = 200
_IN_FIGHTS = (
    fx.Attack | fx.Block | fx.Weaken | fx.RollWounds | fx.AtCombatStart | fx.Lead | fx.ON_ENEMIES
)
_SEEN_AFTER_FIGHTS = fx.WorldEffect | fx.Token | fx.Crystal | fx.TakeDie | fx.Wound
_CONDITIONS = {
    "day": (Fact.NIGHT, False),
    "night": (Fact.NIGHT, True),
    "last-in-fame": (Fact.LAST_IN_FAME, True),
    "moving": (Stage.MOVING, True),
    "interacting": (Stage.INTERACTING, True),
}


class Course(NamedTuple):
    """Effects that leave no choice, and the facts under which they are what happens."""

    effects: fx.Effects = ()
    needs: int = 0
    bars: int = 0


@dataclass(frozen=True)
class Speller:
    """Finds the courses outside combat, or with `in_fight`, what of them a fight leaves undone."""

    content: Content
    terrains: dict[str, int]
    in_fight: bool = False

    def courses(self, effects: fx.Effects) -> list[Course]:
        courses = [Course()]
        for effect in effects:
            courses = _crossed(courses, self._branches(effect))
        return courses

    def _branches(self, effect: fx.Effect) -> list[Course]:
        match effect:
            case fx.Needs():
                raise Unplayable("`needs` leaves a part out; write that part, or drop `needs`")
            case fx.Choose(options):
                lists = (each if isinstance(each, tuple) else (each,) for each in options)
                return _few(course for each in lists for course in self.courses(each))
            case fx.UpTo(times, effects):
                courses, once = [Course()], [Course(), *self.courses(effects)]
                for _ in range(times):
                    courses = _crossed(courses, once)
                return courses
            case fx.When("outside-combat" | "moving" | "interacting") | fx.OnTerrain() if (
                self.in_fight
            ):
                return [Course()]
            case fx.When("outside-combat", effects):
                return self.courses(effects)
            case fx.When(condition, effects):
                if condition in ("moving", "interacting"):
                    refuse_combat(effects, f"under `{condition}`")
                return self._under(*_CONDITIONS[condition], effects)
            case fx.OnTerrain(terrain, effects):
                refuse_combat(effects, "in `on-terrain`")
                return self._under(Fact.TERRAIN + self.terrains[terrain], True, effects)
        if self.in_fight and not isinstance(effect, _SEEN_AFTER_FIGHTS):
            return [Course()]
        return [] if isinstance(effect, _IN_FIGHTS) else self._variants(effect)

    def _under(self, fact: int, holds: bool, effects: fx.Effects) -> list[Course]:
        met, unmet = Course(needs=1 << fact), Course(bars=1 << fact)
        if not holds:
            met, unmet = unmet, met
        return [*_crossed([met], self.courses(effects)), unmet]

    def _variants(self, effect: fx.Effect) -> list[Course]:
        """A choice of several colours is left to questions, since its combinations are many."""
        match effect:
            case fx.Token(colour, 1) | fx.Crystal(colour, 1) if colour in COLOUR_GROUPS:
                return [Course((replace(effect, colour=c),)) for c in COLOUR_GROUPS[colour]]
            case fx.Crystal("held"):
                return [
                    Course((replace(effect, colour=colour),), 1 << Fact.CRYSTAL + number)
                    for number, colour in enumerate(BASICS)
                ]
            case fx.Sideways(amount):
                return [Course((effect, fx.Move(amount))), Course((effect, fx.Influence(amount)))]
            case fx.ClaimDie() | fx.LendDie() | fx.BuySpell() if self.in_fight:
                return []
            case fx.BuySpell():
                return [Course((fx.Pay(colour), effect)) for colour in BASICS]
            case fx.ClaimDie():
                return [Course((fx.TakeDie(colour), effect)) for colour in BASICS]
            case fx.LendDie():
                return [Course((fx.TakeDie(c), fx.Token(c), effect)) for c in BASICS]
            case fx.TerrainCost(only=str()):
                ids = effect.terrains or self._dearer_than(effect.minimum)
                return [Course((replace(effect, terrains=(id_,)),)) for id_ in ids] or [Course()]
        return [Course((effect,))]

    def _dearer_than(self, cost: int) -> list[str]:
        terrains = self.content.terrains
        return [
            id_
            for id_ in self.terrains
            if max(terrains[id_].day_cost or 0, terrains[id_].night_cost or 0) > cost
        ]


def refuse_combat(effects: fx.Effects, where: str) -> None:
    for effect in fx.walk(effects):
        if isinstance(effect, _IN_FIGHTS):
            raise Unplayable(f"`{word_for(effect)}` can never be used {where}; take it out")


def _crossed(firsts: list[Course], seconds: list[Course]) -> list[Course]:
    joined = (
        Course(a.effects + b.effects, a.needs | b.needs, a.bars | b.bars)
        for a in firsts
        for b in seconds
    )
    return _few(course for course in joined if not course.needs & course.bars)


def _few(courses: Iterable[Course]) -> list[Course]:
    few = list(dict.fromkeys(islice(courses, MOST_COURSES**2)))
    if len(few) > MOST_COURSES:
        raise Unplayable(f"it has over {MOST_COURSES} uses outside combat; offer fewer choices")
    return few
