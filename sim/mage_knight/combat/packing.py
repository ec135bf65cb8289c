"""Packing one way into the kernel's record of an option."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sim.core.assembling import member
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.facts import face_bits
from sim.mage_knight.combat.kernel.terms import (
    ANY_COLOUR,
    BASICS,
    MAX_COSTS,
    N_BASICS,
    TAKE_ANY_DIE,
    TAKE_DIE,
    Defence,
    Element,
    Face,
    Per,
    Points,
    Reach,
    Rule,
    Trait,
)
from sim.mage_knight.combat.relevance import follow_up_way
from sim.mage_knight.combat.tokens import defence_bits
from sim.mage_knight.combat.way import REACHES, UNCHANGED, FoeChange, Gain, Item, Way, remembered
from sim.mage_knight.content import BASIC_COLOURS, FACES
from sim.mage_knight.models import Unit

_CANCELLED_BY = {"red": Defence.FIRE, "blue": Defence.ICE}


def rule_bits(rules: Iterable[str]) -> int:
    return sum(member(Rule, rule) for rule in rules)


def counts(faces: Sequence[str], kinds: Sequence[str] = FACES) -> list[int]:
    return [faces.count(kind) for kind in kinds]


def pack_option(record: Any, way: Way, masks: Mapping[Item, int], banners: Sequence[str]) -> None:
    needs = [masks[item] for item in way.items]
    record["needs"][: len(needs)] = needs
    for name, value in _own_fields(way):
        record[name] = value
    if way.needs_banner:
        record["needs_banner"] = banners.index(way.needs_banner) + 1
    if way.banner:
        record["banner"] = banners.index(way.banner) + 1
    if way.follow_up:
        record["follow_up"] = masks[follow_up_way(way).item]
    if way.gains:
        record["offered"] = masks[way.gains]


@remembered
def _own_fields(way: Way) -> list[tuple[str, Any]]:
    """The fields that are the same in every kit. Those at 0 are left out, as writing is slow."""
    takes = [TAKE_ANY_DIE if face == "any" else TAKE_DIE + FACES.index(face) for face in way.takes]
    costs = [*map(FACES.index, way.costs), *takes]
    fields = {
        "n_needs": len(way.items),
        "costs": costs and costs + [0] * (MAX_COSTS - len(costs)),
        "n_costs": len(costs),
        "n_cards": way.n_cards,
        "discards": way.discards,
        "wound_discards": way.wound_discards,
        "phases": sum(1 << phase for phase in way.phases),
        "colours": face_bits(way.costs),
        "windows": way.windows,
        "traits": sum(Trait[mark] for mark in way.marks if mark in Trait.__members__),
        "unit": max(0, way.unit),
        "wounds": way.wounds,
        "wound_rolls": way.wound_rolls,
        "wounds_per_crystal": _basic_colour(way.wounds_per_crystal),
        "trashed": way.trashed,
        "spell_colour": _basic_colour(way.spell),
        "fame": way.fame,
        "barred_by": rule_bits(way.barred_by),
        "required": rule_bits(way.required),
        **(_point_fields(way.points) if way.points else {}),
        **(_mana_fields(way) if way.makes_mana else {}),
        **(_lasting_fields(way) if "LASTING" in way.marks else {}),
    }
    return [(name, value) for name, value in fields.items() if value]


def _basic_colour(colour: str | None) -> int:
    return BASIC_COLOURS.index(colour) if colour else N_BASICS


def _point_fields(gain: Gain) -> dict[str, Any]:
    return {
        "points": member(Points, gain.kind),
        "amount": gain.amount,
        "element": member(Element, gain.element),
        "reach": member(Reach, gain.reach),
        "per": gain.per and member(Per, gain.per),
        "bonus": gain.bonus,
        "counted_limit": gain.counted_limit,
        "extra": gain.extra,
        "extra_element": member(Element, gain.extra_element),
    }


def _mana_fields(way: Way) -> dict[str, Any]:
    helps = face_bits(way.tokens + way.crystals + way.unlimited)
    if helps >> Face.GOLD & 1 or "gold-usable" in way.rules or way.crystal_rolls:
        helps |= BASICS
    if "black-usable" in way.rules:
        helps |= 1 << Face.BLACK
    if way.rerolls or "special-dice-are-wild" in way.rules:
        helps = ANY_COLOUR
    made = len(way.tokens + way.crystals) + way.extra_dice + way.wild_dice + way.crystal_rolls
    return {
        "helps": helps,
        "mana_gain": max(0, made - (0 if way.points or way.changes_fight else len(way.costs))),
        "tokens": counts(way.tokens),
        "crystals": counts(way.crystals, BASIC_COLOURS),
        "spell_fame": counts(way.spell_fame, BASIC_COLOURS),
        "held": face_bits(way.held),
        "extra_dice": way.extra_dice,
        "wild_dice": way.wild_dice,
        "unlimited": face_bits(way.unlimited),
    }


def _lasting_fields(way: Way) -> dict[str, Any]:
    bonuses = way.bonuses
    return {
        "picks": way.picks,
        "cancelled_by": _CANCELLED_BY.get(way.colour or ""),
        "on_picked": _foe_effect(way.on_picked),
        "on_all": _foe_effect(way.on_all),
        "rules": rule_bits(way.rules),
        "attack_bonus": bonuses.attack,
        "block_bonus": bonuses.block,
        "next_move_bonus": bonuses.next_move,
        "move_bonus": bonuses.move,
        "unit_bonus": (bonuses.unit_points, bonuses.unit_armor, bonuses.unit_fame, 0),
        "fame_per_enemy": way.fame_per_enemy,
        "draws": way.draws,
        "crystal_rolls": way.crystal_rolls,
    }


def _foe_effect(change: FoeChange) -> tuple[int, ...]:
    acts = change != UNCHANGED
    return acts, change.stops, change.destroys, defence_bits(change.strips), *change[3:]


def lesser_amount(way: Way, siblings: Iterable[Way]) -> int:
    """The most points, short of this way's, that some of the same items give at a lower cost."""
    gain = way.points
    if gain is None or "PLAIN" not in way.marks or gain.per or gain.antiswift:
        return 0
    return max(
        (
            other.points.amount
            for other in siblings
            if "PLAIN" in other.marks
            and other.points is not None
            and other.points.amount < gain.amount
            and other.points._replace(amount=gain.amount, reach=gain.reach) == gain
            and REACHES.index(other.points.reach) >= REACHES.index(gain.reach)
            and other.phases >= way.phases
            and other.others in ((), way.others)
            and other.costs in ((), way.costs)
            and other.takes in ((), way.takes)
            and other.trashed <= way.trashed
            and other.discards <= way.discards
            and other.wound_discards <= way.wound_discards
            and other.needs_banner == way.needs_banner
            and not rivals_of(other, [way])
        ),
        default=0,
    )


def rivals_of(way: Way, same_items: list[Way]) -> list[Way]:
    """The plain ways that differ from this one only in their points, and in costing less."""
    if "PLAIN" not in way.marks or not way.points or way.points.per:
        return []
    return [
        other
        for other in dict.fromkeys(same_items)
        if other.points
        and (other.points.kind, other.points.per) == (way.points.kind, None)
        and other != way
        and _apart_from_points(other) == _apart_from_points(way)
        and all(other.costs.count(colour) <= way.costs.count(colour) for colour in other.costs)
    ]


@remembered
def _apart_from_points(way: Way) -> Way:
    marks = way.marks - {"PAYS_EXTRA"}
    return way._replace(
        mode="", inner_sides=(), points=None, costs=(), phases=frozenset(), marks=marks
    )


def mana_swaps(ways: list[Way], counts_crystals: bool) -> Iterator[list[int]]:
    """For each way and face, the faces that a twin makes in its place. Gold is never idle."""

    def split(way: Way) -> tuple[Way, tuple[str, ...]]:
        if counts_crystals:
            return way._replace(tokens=()), way.tokens
        return way._replace(tokens=(), crystals=()), way.tokens + way.crystals

    parts = [split(way) for way in ways]
    choices = defaultdict(set)
    for rest, mana in parts:
        choices[rest].add(tuple(sorted(mana)))
    for rest, mana in parts:
        swaps, twins = [0] * len(FACES), choices[rest]
        for place, face in enumerate(mana):
            others = mana[:place] + mana[place + 1 :]
            if face != "gold":
                made = (new for new in FACES if tuple(sorted((*others, new))) in twins)
                swaps[FACES.index(face)] = face_bits(made)
        yield swaps


def pack_banners(records: Any, banners: Iterable[fx.Banner]) -> None:
    """They are numbered from 1."""
    for place, banner in enumerate(banners, start=1):
        records[place] = (
            banner.points,
            banner.armor,
            banner.fame,
            defence_bits(banner.resistances),
        )


def unit_body(unit: Unit) -> tuple[int, ...]:
    return 0, unit.armor, 0, defence_bits(unit.resistances)
