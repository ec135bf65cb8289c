"""What the bots read from a kit's effects before a game: what each card typically does.

A card is read once, as counts of kinds of effects. Any weights then price it with a few sums.
"""

import itertools
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.l5r.kernel.opcodes import Fact, Mark, Op, Quantity, Trigger
from sim.l5r.kernel.terms import N_CARDS, NONE, Period, Type

_Counts = NDArray[np.float64]

_KINDS = {
    "skill": (Op.MODIFY,),
    "own_skill": (),
    "bow": (Op.BOW, Op.SEND_HOME, Op.DUEL),
    "ready": (Op.READY,),
    "move": (Op.JOIN, Op.SWITCH_TYPE),
    "status": (Op.HONOR, Op.DISHONOR, Op.MAKE_ORDINARY, Op.REDIRECT),
    "card_fate": (Op.ADD_FATE, Op.REMOVE_FATE),
    "removal": (Op.DISCARD, Op.RETURN_TO_DECK, Op.TAKE_CONTROL, Op.STEAL_ATTACHMENT),
    "summon": (Op.PUT_INTO_PLAY, Op.PLAY),
    "cancel": (Op.CANCEL,),
    "fate": (Op.GAIN_FATE, Op.LOSE_FATE, Op.DISCOUNT),
    "honor": (Op.GAIN_HONOR, Op.LOSE_HONOR),
    "card": (Op.DRAW, Op.SEARCH, Op.DISCARD_FROM_HAND, Op.SHOW_TOP_CARD),
    "ring": (Op.RESOLVE_RING, Op.RESOLVE_UNCLAIMED_RINGS),
    "rule": (Op.IMPOSE,),
    "other": (),
}
"""The keys of a bot's `effect` table."""
_KIND_OF = {op: place for place, ops in enumerate(_KINDS.values()) for op in ops}
_SKILL, _OWN_SKILL, _RULE, _OTHER = map(list(_KINDS).index, ("skill", "own_skill", "rule", "other"))
_SWINGS = {"skill": 1, "bow": 3, "move": 2, "status": 1.5, "removal": 2, "summon": 3}
"""The lead in a conflict that each kind of effect typically gives."""
_FIGHTING = sum(1 << fact for fact in Fact if Fact.PARTICIPATING <= fact <= Fact.WINNING)
_USUAL = _FIGHTING | sum(
    1 << fact for fact in (Fact.CONFLICT, Fact.CONFLICT_PHASE, Fact.HERE, Fact.AN_EVENT)
)
"""Facts that a player can bring about in nearly every round."""
_LIMITS = [Mark.NEVER_DECLARED_ATTACKER, Mark.NEVER_DECLARED_DEFENDER, Mark.NEVER_ATTACKS]
_USUAL_SKILL = 3
_TYPICAL_COUNT = 1.5
_CONDITION_SHARE = 0.6
_COST_SHARE = 0.7
_ANSWER_SHARE = 0.8
"""How much of an ability is left by each condition, by each cost, and by needing a trigger."""


class Reading(NamedTuple):
    """All but the last two have a row for each card."""

    effects: _Counts
    fighting: _Counts
    marks: _Counts
    walls: _Counts
    swings: _Counts
    cards: Any
    """The kit's own records."""
    shapes: list[tuple[bool, bool]]
    picky_rings: int


def read_cards(kit: Any) -> Reading:
    tables = [np.zeros((N_CARDS, size)) for size in (len(_KINDS), len(_KINDS), len(Mark), 2, 2)]
    effects, fighting, marks, walls, swings = tables
    first_of: dict[tuple[int, int], int] = {}
    for number, copies in enumerate(kit["cards"]["copies"].tolist()):
        first = first_of.setdefault((number >> 6, copies), number)
        if first != number:
            for rows in tables:
                rows[number] = rows[first]
            continue
        card = kit["cards"][number]
        marks[number] = _bits(card["marks"])
        swings[number] = _swings(kit, card)
        for ability in kit["abilities"][card["first_ability"] : card["end_ability"]]:
            counts = _read_ability(kit, ability, is_event=card["type"] == Type.EVENT)
            effects[number] += counts
            fighting[number] += counts * bool(ability["condition"]["facts"] & _FIGHTING)
        for step in kit["code"][card["first_constant"] : card["end_constant"]]:
            facts, share = int(step["condition"]["facts"]), _share(step["condition"])
            counts = share * _read_constant(kit, step, on_host=card["type"] == Type.ATTACHMENT)
            effects[number] += counts
            fighting[number] += counts * bool(facts & _FIGHTING)
            marks[number] += share * _bits(step["marks"]) * (not step["flag"])
            for type_, other in enumerate((Fact.POLITICAL, Fact.MILITARY)):
                walls[number, type_] += _amount(kit, step["amount"]) * (not facts >> other & 1)
    rings = (kit["code"]["op"][start:end] for start, end in itertools.pairwise(kit["rings"]))
    picky = sum(int(Op.PICK in ops) << ring for ring, ops in enumerate(rings))
    shapes = [_shape(kit, each) for each in kit["abilities"][: kit["cards"]["end_ability"].max()]]
    skills = np.maximum(kit["cards"]["military"], kit["cards"]["political"])
    is_weak = (kit["cards"]["type"] == Type.CHARACTER) & (skills < _USUAL_SKILL)
    # A weak character loses less by being kept out of conflicts.
    marks[np.ix_(is_weak, _LIMITS)] *= np.square(skills[is_weak, None] / _USUAL_SKILL)
    return Reading(effects, fighting, marks, walls, swings, kit["cards"], shapes, picky)


def write_profiles(profiles: Any, reading: Reading, weights: Mapping[str, Any]) -> None:
    prices, appeal = [weights["effect"][kind] for kind in _KINDS], weights["appeal"]
    marks = [weights["mark"].get(mark.name.lower(), 0.0) for mark in Mark]
    cards, ability = reading.cards, _priced(reading.effects, prices)
    nature = _priced(reading.marks, marks)
    skills = np.abs([cards["military"], cards["political"]])
    body = skills.max(axis=0) + appeal["second_skill"] * skills.min(axis=0)
    is_event, is_character = (cards["type"] == type_ for type_ in (Type.EVENT, Type.CHARACTER))
    lasting = ability + np.abs(nature) + appeal["skill"] * body + appeal["character"] * is_character
    profiles["ability"], profiles["nature"] = ability, nature
    profiles["fighting"], profiles["walls"] = _priced(reading.fighting, prices), reading.walls
    profiles["swings"] = reading.swings
    has_constants = cards["end_constant"] > cards["first_constant"]
    profiles["is_boon"] = (cards["military"] >= 0) & (cards["political"] >= 0) & ~has_constants
    profiles["only_skill"] = reading.swings.any(axis=1) & (ability == 0) & (nature == 0)
    worth = np.where(is_event, appeal["event"] * ability, lasting)
    profiles["appeal"] = np.maximum(0, worth - appeal["cost"] * cards["cost"])


def _priced(counts: _Counts, prices: list[float]) -> Any:
    """Added in a fixed order: a matrix product's last digit differs between machines."""
    return sum(column * price for column, price in zip(counts.T, prices, strict=True))


def _bits(marks: int) -> Any:
    return int(marks) >> np.arange(len(Mark)) & 1


def _share(condition: Any) -> float:
    count = (int(condition["facts"]) & ~_USUAL).bit_count() + condition["end"] - condition["first"]
    return float(np.prod([_CONDITION_SHARE] * count))


def _amount(kit: Any, index: int) -> float:
    amount = kit["amounts"][index]
    return float(amount["plus"] + _TYPICAL_COUNT * amount["times"])


def _skill(kit: Any, step: Any) -> float:
    """The points that a MODIFY or a constant gives or takes."""
    points = max(abs(_amount(kit, step[name])) for name in ("military", "political", "glory"))
    return points * (_TYPICAL_COUNT if step["filter"] != NONE else 1)


def _read_constant(kit: Any, step: Any, on_host: bool) -> _Counts:
    """What an attachment gives its host is counted in play, as things stand."""
    counts = np.zeros(len(_KINDS))
    if step["filter"] != NONE:
        counts[_SKILL] = _skill(kit, step)
    elif not on_host:
        counts[_OWN_SKILL] = _skill(kit, step)
    counts[_RULE] = bool(step["rules"] or step["mode"])
    return counts


def _read_ability(kit: Any, ability: Any, is_event: bool) -> _Counts:
    counts, share = np.zeros(len(_KINDS)), _share(ability["condition"])
    for step in kit["code"][ability["costs"] : ability["targets"]]:
        share *= _COST_SHARE if step["op"] > Op.DUEL else 1
    if ability["trigger"] != Trigger.ACTION and not is_event:
        share *= _ANSWER_SHARE
    steps = kit["code"][ability["effects"] : ability["end"]]
    for step in steps[steps["op"] >= Op.DUEL]:
        if step["op"] == Op.CANCEL and ability["trigger"] == Trigger.PASSING_FIRST_PLAYER:
            counts[_OTHER] += 1
        elif step["op"] != Op.MODIFY:
            counts[_KIND_OF.get(step["op"], _OTHER)] += max(1, abs(_amount(kit, step["amount"])))
        else:
            counts[_SKILL] += _skill(kit, step) + 2 * _TYPICAL_COUNT * bool(step["mode"])
            counts[_OTHER] += bool(step["marks"])
    # Of several branches, only one is taken.
    branches = np.isin(steps["op"], (Op.OPTION, Op.IF, Op.ELSE)).sum()
    return counts * (share / max(1, int(branches)))


def _shape(kit: Any, ability: Any) -> tuple[bool, bool]:
    """The fields of a `Shape`."""
    steps = kit["code"][ability["effects"] : ability["end"]]
    ops, is_brief = steps["op"], (steps["until"] == Period.CONFLICT) & (steps["marks"] == 0)
    swings = (ops == Op.MODIFY) & is_brief | (ops == Op.SWITCH_TYPE) | (ops == Op.TRADE_PROVINCES)
    amounts = [steps[name] for name in ("amount", "military", "political", "glory")]
    reads_picks = (kit["amounts"]["quantity"][amounts] == Quantity.REF).any()
    has_one_pick = ability["effects"] - ability["targets"] == len((Op.PICK, Op.INITIATE))
    return swings.all(), has_one_pick and not reads_picks and (ops > Op.DUEL).all()


def _swings(kit: Any, card: Any) -> _Counts:
    swings = np.abs([card["military"], card["political"]], dtype=float)
    if card["type"] != Type.EVENT:
        return swings * (not card["play_if"]["facts"] >> Fact.NO_CONFLICT & 1)
    ability = kit["abilities"][card["first_ability"]]
    if ability["trigger"] != Trigger.ACTION:
        return swings
    facts = int(ability["condition"]["facts"])
    for step in kit["code"][ability["effects"] : ability["end"]]:
        if step["op"] == Op.MODIFY:
            swings += [abs(_amount(kit, step[name])) for name in ("military", "political")]
            swings[0] += 2 * _TYPICAL_COUNT * bool(step["mode"])
        else:
            kind = list(_KINDS)[_KIND_OF.get(step["op"], _OTHER)]
            swings = np.maximum(swings, _SWINGS.get(kind, 0))
    return swings * [not facts >> other & 1 for other in (Fact.POLITICAL, Fact.MILITARY)]
