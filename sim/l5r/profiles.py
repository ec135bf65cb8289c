"""What the bots read from a card's effects before a game: what it typically does.

A card is read once, as counts of kinds of effects. Any weights then price it with a few sums.
Here a `kit` is any set of a `Kit`'s tables, by name.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.core.records import Records, zeros
from sim.core.weights import Weights
from sim.l5r.kernel.bots.brain import Profile
from sim.l5r.kernel.opcodes import Fact, Mark, Op, Ref, Trigger
from sim.l5r.kernel.terms import NONE, Type

_Counts = NDArray[np.float64]

_KINDS = {
    "skill": (Op.MODIFY,),
    "own_skill": (),
    "bow": (Op.BOW, Op.SEND_HOME, Op.DUEL),
    "ready": (Op.READY,),
    "move": (Op.JOIN, Op.SWITCH_TYPE),
    "own_fate": (),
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
_SKILL, _OWN_SKILL, _OWN_FATE, _RULE, _OTHER = map(
    list(_KINDS).index, ("skill", "own_skill", "own_fate", "rule", "other")
)
_MARK_KEYS = [mark.name.lower() for mark in Mark]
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


COUNTS = np.dtype(
    [
        *((name, float, len(_KINDS)) for name in ("effects", "fighting")),
        ("marks", float, len(Mark)),
        *((name, float, 2) for name in ("walls", "swings")),
        *((name, bool) for name in ("weakens", "saves")),
    ]
)
"""What is read from a card. It `weakens` if a constant takes skill away."""


def count_effects(kit: Any, card: Any) -> Any:
    found = np.zeros(1, COUNTS)[0]
    effects, fighting, marks = found["effects"], found["fighting"], found["marks"]
    marks += _bits(card["marks"])
    found["swings"] = _swings(kit, card)
    found["saves"] = card["type"] == Type.ATTACHMENT and _saves_bearer(kit, card)
    if card["type"] == Type.CHARACTER:
        marks[Mark.PRIDE] *= card["glory"] / _TYPICAL_COUNT
    for ability in kit["abilities"][card["first_ability"] : card["end_ability"]]:
        counts = _read_ability(kit, card, ability)
        effects += counts
        fighting += counts * bool(ability["condition"]["facts"] & _FIGHTING)
    for step in kit["code"][card["first_constant"] : card["end_constant"]]:
        facts, share = int(step["condition"]["facts"]), _share(step["condition"])
        counts = share * _read_constant(kit, step, on_host=card["type"] == Type.ATTACHMENT)
        effects += counts
        fighting += counts * bool(facts & _FIGHTING)
        marks += share * _bits(step["marks"]) * (not step["flag"])
        for type_, other in enumerate((Fact.POLITICAL, Fact.MILITARY)):
            found["walls"][type_] += _amount(kit, step["amount"]) * (not facts >> other & 1)
        amounts = kit["amounts"][[step["military"], step["political"]]]
        found["weakens"] |= min(*amounts["plus"], *amounts["times"]) < 0
    skill = max(card["military"], card["political"])
    if card["type"] == Type.CHARACTER and skill < _USUAL_SKILL:
        # A weak character loses less by being kept out of conflicts.
        marks[_LIMITS] *= np.square(skill / _USUAL_SKILL)
    return found


def mark_prices(weights: Weights) -> list[float]:
    return [weights["mark"].get(key, 0.0) for key in _MARK_KEYS]


def price_profiles(cards: Records, counts: Records, weights: Weights) -> Records:
    """The `Profile` of each card, from its counts."""
    prices, appeal = [weights["effect"][kind] for kind in _KINDS], weights["appeal"]
    profiles, marks = zeros(Profile, len(cards)), mark_prices(weights)
    ability = _priced(counts["effects"], prices)
    nature = _priced(counts["marks"], marks)
    skills = np.abs([cards["military"], cards["political"]])
    body = skills.max(axis=0) + appeal["second_skill"] * skills.min(axis=0)
    is_event, is_character = (cards["type"] == type_ for type_ in (Type.EVENT, Type.CHARACTER))
    lasting = ability + np.abs(nature) + appeal["skill"] * body + appeal["character"] * is_character
    profiles["ability"], profiles["nature"] = ability, nature
    profiles["fighting"], profiles["walls"] = _priced(counts["fighting"], prices), counts["walls"]
    profiles["swings"], profiles["saves"] = counts["swings"], counts["saves"]
    is_harmless = ~(counts["marks"] * np.less_equal(marks, 0)).any(axis=1) & ~counts["weakens"]
    profiles["is_boon"] = (cards["military"] >= 0) & (cards["political"] >= 0) & is_harmless
    profiles["only_skill"] = counts["swings"].any(axis=1) & (ability == 0) & (nature == 0)
    worth = np.where(is_event, appeal["event"] * ability, lasting)
    profiles["appeal"] = np.maximum(0, worth - appeal["cost"] * cards["cost"])
    return profiles


def _priced(counts: _Counts, prices: list[float]) -> Any:
    """Added in a fixed order: a matrix product's last digit differs between machines."""
    return (counts * prices).cumsum(axis=1)[:, -1]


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


def _read_ability(kit: Any, card: Any, ability: Any) -> _Counts:
    counts, share = np.zeros(len(_KINDS)), _share(ability["condition"])
    for step in kit["code"][ability["costs"] : ability["targets"]]:
        share *= _COST_SHARE if step["op"] > Op.DUEL else 1
    if ability["trigger"] != Trigger.ACTION and card["type"] != Type.EVENT:
        share *= _ANSWER_SHARE
    steps = kit["code"][ability["effects"] : ability["end"]]
    for step in steps[steps["op"] >= Op.DUEL]:
        on_self = card["type"] == Type.CHARACTER and step["ref"] == Ref.SELF
        if on_self and step["op"] == Op.HONOR:
            counts[_OWN_SKILL] += card["glory"]
        if on_self and step["op"] == Op.ADD_FATE:
            counts[_OWN_FATE] += max(card["military"], card["political"])
        elif step["op"] == Op.CANCEL and ability["trigger"] == Trigger.PASSING_FIRST_PLAYER:
            counts[_OTHER] += 1
        elif step["op"] != Op.MODIFY:
            counts[_KIND_OF.get(step["op"], _OTHER)] += max(1, abs(_amount(kit, step["amount"])))
        else:
            counts[_SKILL] += _skill(kit, step) + 2 * _TYPICAL_COUNT * bool(step["mode"])
            counts[_OTHER] += bool(step["marks"])
    # Of several branches, only one is taken.
    branches = np.isin(steps["op"], (Op.OPTION, Op.IF, Op.ELSE)).sum()
    return counts * (share / max(1, int(branches)))


def _saves_bearer(kit: Any, card: Any) -> bool:
    return any(
        ability["trigger"] == Trigger.LEAVING_PLAY
        and ability["subject_ref"] == Ref.HOST
        and kit["code"][ability["effects"]]["op"] == Op.CANCEL
        for ability in kit["abilities"][card["first_ability"] : card["end_ability"]]
    )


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
