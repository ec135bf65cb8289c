"""Refusing, as it is loaded, a user's entry whose effects the solver could not honour."""

from sim.core.content import Changes, Paths
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.expansion import Expander
from sim.mage_knight.combat.inventory import Inventory
from sim.mage_knight.combat.kernel.terms import MAX_COSTS
from sim.mage_knight.combat.simple_effects import CannotCombineError, Palette
from sim.mage_knight.combat.situation import Situation, Troop
from sim.mage_knight.combat.way import Way
from sim.mage_knight.content import Content, load_content

_MOST_MANA = 8
_MOST_POINTS = 200
_MOST_BONUS = 30
_WHOLE_SKILLS = fx.Polarize | fx.Lead | fx.Bond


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
    fields = {"card": ("basic", "powered"), "unit": ("abilities",), "skill": ("effects",)}[kind]
    for field in fields:
        if problem := _misplaced(kind, field, getattr(entry, field)):
            return problem
    for night in (False, True):
        situation = Situation(
            content,
            (),
            hand=(id_,) if kind == "card" else (),
            deck=("wound",),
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


def _misplaced(kind: str, field: str, effects: fx.Effects) -> str | None:
    for effect in fx.walk(effects):
        name = effect.__struct_config__.tag
        if isinstance(effect, _WHOLE_SKILLS) and (kind != "skill" or effects != (effect,)):
            return f"`{name}` must be the one effect of a skill"
        if isinstance(effect, fx.Banner) and (field != "basic" or effects != (effect,)):
            return "`banner` must be the one effect of a card's basic side"
        if (
            isinstance(effect, fx.WoundUnit)
            and kind != "unit"
            and not isinstance(effects[0], fx.Banner)
        ):
            return "only a unit's ability can have `wound-unit`"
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
        f"it costs more than {MAX_COSTS} mana and dice": len(way.costs + way.takes) > MAX_COSTS,
        f"it gives more than {_MOST_MANA} mana or dice": (
            len(way.tokens + way.crystals) + way.extra_dice + way.wild_dice > _MOST_MANA
        ),
        f"it gives more than {_MOST_POINTS} points": way.points
        and way.points.amount > _MOST_POINTS,
        f"it gives a lasting bonus, wounds or fame of more than {_MOST_BONUS}": (
            max(*way.bonuses, way.wounds, way.wound_rolls, way.fame, way.fame_per_enemy)
            > _MOST_BONUS
        ),
    }
    return next((problem for problem, applies in problems.items() if applies), None)
