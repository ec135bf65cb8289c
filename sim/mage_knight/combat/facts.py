"""The facts that each way brings into a fight."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import or_

from sim.mage_knight.combat.inventory import Inventory
from sim.mage_knight.combat.kernel.facts import Fact
from sim.mage_knight.combat.way import Way, remembered
from sim.mage_knight.content import FACES

Facts = Container[Fact]
_ELEMENTAL_INFLUENCE = frozenset(("influence-as-fire-block", "influence-as-ice-block"))


@dataclass(frozen=True)
class Known:
    """The facts of a mask."""

    mask: int

    def __contains__(self, fact: object) -> bool:
        return isinstance(fact, int) and bool(self.mask & fact)


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def face_bits(faces: Iterable[str]) -> int:
    return sum(1 << FACES.index(face) for face in {*faces})


def _holding(facts: Mapping[Fact, object]) -> int:
    return sum(fact for fact, holds in facts.items() if holds)


def fight_facts(inventory: Inventory, cumbersome: bool) -> int:
    situation = inventory.situation
    return _holding(
        {
            Fact.NIGHT: situation.night_rules,
            Fact.CUMBERSOME: cumbersome,
            Fact.HAS_UNITS: inventory.units,
            Fact.HAS_CRYSTALS: situation.crystals,
            Fact.RESERVE: situation.reserve,
            Fact.RULES_CHANGE: situation.rules_change_on_arrival,
            Fact.MANY_BANNERS: len(inventory.banners) > 1,
        }
    )


def _needs_wounds(way: Way) -> bool:
    return bool(way.wound_discards) or way.counted == "wound"


@remembered
def raw_facts(way: Way) -> int:
    """What any way brings, even one that turns out not to matter."""
    rules = way.rules
    return _holding(
        {
            Fact.NEEDS_WOUNDS: _needs_wounds(way),
            Fact.CONVERTS: way.held or way.rerolls or "AT_ONCE" in way.marks,
            Fact.ALL_SIEGE: "attacks-are-siege" in rules,
            Fact.AGILE: "move-as-attack" in rules or "move-as-ranged" in rules,
            Fact.MOVE_AS_RANGED: "move-as-ranged" in rules,
            Fact.WINGS: "RISING_MOVE" in way.marks,
            Fact.INFLUENCE_BLOCKS: "influence-as-block" in rules or rules & _ELEMENTAL_INFLUENCE,
            Fact.ELEMENTAL_INFLUENCE: rules & _ELEMENTAL_INFLUENCE,
        }
    )


@remembered
def cost_facts(way: Way) -> int:
    """What a way that can matter tells of the mana worth having."""
    does_something = way.points or way.changes_fight or way.hurts or way.draws
    return face_bits({*way.costs, *way.takes} - {"any"}) | _holding(
        {
            Fact.SPENDS_MANA: way.costs and does_something,
            Fact.GOLD_USABLE: "gold-usable" in way.rules,
            Fact.BLACK_USABLE: "black-usable" in way.rules,
        }
    )


@remembered
def kept_facts(way: Way) -> int:
    """What a way that is kept tells of when others are worth trying."""
    pure, bonuses = way.points is None, way.bonuses
    return _holding(
        {
            Fact.COUNTS_CRYSTALS: way.counts_crystals,
            Fact.CARD_BONUS: bonuses.attack or bonuses.block,
            Fact.MOVE_BONUS: bonuses.next_move or bonuses.move,
            Fact.COUNTS_SPELLS: way.spell_fame,
            Fact.COUNTS_ENEMIES: way.counted == "enemy",
            Fact.USES_WOUNDS: _needs_wounds(way),
            Fact.WOUNDS_MAKE_MANA: way.wound_discards and way.makes_mana,
            Fact.COPIES_CRYSTALS: way.held,
            Fact.REROLLS_SOURCE: "REROLLS_SOURCE" in way.marks,
            Fact.UNITS_HAVE_EFFECTS: pure and way.item.kind == "unit" and way.changes_fight,
            Fact.RESISTIBLE: pure and way.colour in ("red", "blue") and way.acts_on_foes,
            Fact.MINDS_WALLS: pure and "UNFORTIFIED_ONLY" in way.marks,
            Fact.MANA_OUTLASTS_HAND: way.draws or (way.costs and not way.n_cards),
        }
    )
