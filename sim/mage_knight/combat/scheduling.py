"""When each way is worth trying, and in what order. docs/architecture.md gives the reasons."""

from collections.abc import Iterator, Mapping

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.facts import Facts
from sim.mage_knight.combat.kernel.facts import Fact
from sim.mage_knight.combat.kernel.terms import Phase, Window
from sim.mage_knight.combat.way import NO_BONUSES, UNIT_RULES, Way

_NOT_PLAIN_MARKS = frozenset(("WOUNDS_UNIT", "ON_BLOCKED", "FOR_BONUS"))


def schedule(scheduler: "Scheduler", ways: list[Way]) -> list[Way]:
    """The ways with their windows and traits, in the order in which the solver tries them."""
    timed = [timed for way in ways for timed in scheduler.timed(scheduler.with_traits(way))]
    return sorted(timed, key=place_of)


def place_of(way: Way) -> tuple[int, ...]:
    if way.makes_mana:
        return 0, way.is_chance, way.hurts, way.trashed, way.n_cards, len(way.costs)
    if way.points is None:
        cut = way.on_picked.cut + way.on_all.cut
        wants_walls = way.on_picked.cut_if_fortified + way.on_all.cut_if_fortified > cut
        return 1, not way.draws, not way.gains, not wants_walls, way.hurts, way.trashed
    if "MIXED" in way.marks or way.points.per in ("ready-unit", "wound"):
        return 2, way.points.per != "ready-unit"
    costly = way.hurts or way.trashed > 0 or "WOUNDS_UNIT" in way.marks
    size = way.points.amount + min(way.points.counted_limit, 2 * way.points.bonus)
    return 3, way.item.kind == "unit", way.item.kind == "sideways", costly, -size, len(way.costs)


class Scheduler:
    """Like the sieve, it reads a fact only where that makes a difference."""

    def __init__(self, facts: Facts, banners: Mapping[str, fx.Banner]) -> None:
        self._facts, self._banners = facts, banners

    def with_traits(self, way: Way) -> Way:
        gain, marks = way.points, set(way.marks)
        lasting = way.changes_fight or way.rules or way.is_chance or way.fame_per_enemy
        stands_alone = way.is_chance or way.gains or "RISING_MOVE" in marks
        plain = (
            gain is not None
            and gain.kind in ("attack", "block")
            and not (lasting or way.makes_mana or way.hurts or way.fame or gain.extra)
            and marks.isdisjoint(_NOT_PLAIN_MARKS)
        )
        moves_later = way.bonuses.move or way.bonuses.next_move
        traits = {
            "LASTING": lasting,
            "MAKES_MANA": way.makes_mana,
            "CHANCE": way.is_chance or way.wound_rolls,
            "STANDS_ALONE": stands_alone,
            "MIXED": gain and (way.changes_fight or way.makes_mana or gain.extra),
            "PLAIN": plain,
            "ANTISWIFT": gain and gain.antiswift,
            "ANY_ORDER": (gain and (gain.per == "wound" or moves_later))
            or "REROLLS_SOURCE" in marks,
            "REOPENS": self._reopens(way),
        }
        way = way.marked(*(name for name, holds in traits.items() if holds))
        protects = way.banner or way.bonuses.unit_armor or way.rules & UNIT_RULES
        ends_strikes = way.on_picked.stops or way.on_picked.destroys
        if stands_alone or protects or ends_strikes:
            way = way._replace(barred_by=way.barred_by | {"damage-assigned"})
        return way

    def _reopens(self, way: Way) -> bool:
        strips = way.on_picked.strips | way.on_all.strips
        breaches = "fortification" in strips or "ignore-site-fortification" in way.rules
        return bool(
            way.gains
            or (way.banner and self._banners[way.banner].ability)
            or (strips & {"fire", "ice"} and Fact.RESISTIBLE in self._facts)
            or (breaches and Fact.MINDS_WALLS in self._facts)
            or (way.counted == "ready-unit" and Fact.UNITS_HAVE_EFFECTS in self._facts)
            or (way.points and way.makes_mana)
        )

    def timed(self, way: Way) -> Iterator[Way]:
        if way.points:
            yield way
        elif way.changes_fight or way.is_chance:
            yield way._replace(windows=self._effect_windows(way))
        else:
            yield from self._timed_mana(way)

    def _effect_windows(self, way: Way) -> int:
        one_time = way.bonuses._replace(unit_points=0, unit_armor=0, unit_fame=0) != NO_BONUSES
        swaps_banners = (way.banner or way.needs_banner) and Fact.MANY_BANNERS in self._facts
        if one_time or swaps_banners or "attacks-are-coldfire" in way.rules:
            return Window.BETWEEN
        if way.on_picked.destroys and Fact.COUNTS_ENEMIES in self._facts:
            return Window.BETWEEN
        reasons = {
            Window.FRESH: True,
            Window.BLOCK_OPENING: "CANCELS" in way.marks,
            Window.ATTACK_OPENING: way.on_picked.destroys,
            Window.REVISIT: way.acts_on_foes,
            Window.HAND_LOST: way.draws,
            Window.LANDED: way.required or (way.costs and Fact.WOUNDS_MAKE_MANA in self._facts),
            Window.DIE_SPENT: "REROLLS_SOURCE" in way.marks,
        }
        return sum(window for window, applies in reasons.items() if applies)

    def _timed_mana(self, way: Way) -> Iterator[Way]:
        """Mana is made when it is due, and earlier only for a reason."""
        if "AT_ONCE" in way.marks:
            yield way._replace(windows=Window.MANA_DUE)
            return
        may_be_lost = way.item.kind == "unit" or (
            way.n_cards and Fact.MANA_OUTLASTS_HAND in self._facts
        )
        reasons = {
            Window.MANA_DUE: not way.converts or Fact.COPIES_CRYSTALS in self._facts,
            Window.SALVAGE: may_be_lost,
            Window.BETWEEN: way.hurts and Fact.USES_WOUNDS in self._facts and not way.converts,
        }
        if windows := sum(window for window, applies in reasons.items() if applies):
            yield way._replace(windows=windows)
        if way.costs and Fact.REROLLS_SOURCE in self._facts:
            yield way._replace(windows=Window.FRESH | Window.DIE_SPENT).marked("BEFORE_REROLL")
        if Phase.MOVE in way.phases and (way.hurts or Fact.RULES_CHANGE in self._facts):
            yield way._replace(windows=Window.FRESH, phases=frozenset({Phase.MOVE}))
