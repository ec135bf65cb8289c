"""What spares the bots work: when each card is worth a thought, and whom an effect is meant for.

All of it is read from effects before a game. A card that cannot be placed is always heeded.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sim.core.records import zeros
from sim.l5r.kernel.bots.brain import Aim
from sim.l5r.kernel.opcodes import (
    CONFLICT_FACTS,
    Change,
    Fact,
    Mark,
    Op,
    Quantity,
    Ref,
    State,
    Trigger,
)
from sim.l5r.kernel.terms import NONE, Moment, Period, Type

_BEHIND = (Moment.BEHIND_IN_MILITARY, Moment.BEHIND_IN_POLITICAL)
_IN_CONFLICT = (*_BEHIND, Moment.OUT_OF_IT, Moment.AHEAD)
_FIGHTING = sum(1 << state for state in State if state <= State.WINNING)
_TIMELESS = {
    *(Op.PICK, Op.CHOOSE, Op.OPTION, Op.COMMIT, Op.INITIATE, Op.BOW, Op.READY, Op.HONOR),
    *(Op.DISHONOR, Op.MAKE_ORDINARY, Op.ADD_FATE, Op.REMOVE_FATE, Op.DISCARD, Op.RETURN_TO_HAND),
    *(Op.RETURN_TO_DECK, Op.PLAY, Op.MOVE_ATTACHMENT, Op.STEAL_ATTACHMENT, Op.COPY_ABILITY),
    *(Op.TURN_FACEUP, Op.PLACE_IN_PROVINCE, Op.PEEK, Op.GAIN_FATE, Op.LOSE_FATE, Op.GAIN_HONOR),
    *(Op.LOSE_HONOR, Op.DRAW, Op.DISCARD_FROM_HAND, Op.SEARCH, Op.SHOW_TOP_CARD, Op.DISCOUNT),
    *(Op.EXCHANGE_RING, Op.FORBID_RING),
}
"""These do as much once a conflict is over."""
_URGENT = {
    Moment.DYNASTY: {
        *(Op.TURN_FACEUP, Op.PLACE_IN_PROVINCE, Op.GAIN_FATE, Op.LOSE_FATE, Op.REMOVE_FATE),
        *(Op.DISCOUNT, Op.PUT_INTO_PLAY),
    },
    Moment.BEFORE_DEFENCE: {Op.BOW, Op.READY, Op.FORBID_RING, Op.COPY_ABILITY, Op.MODIFY},
}
"""The effects that cannot wait for a later window."""
_LEANS = {
    **dict.fromkeys((Op.READY, Op.HONOR, Op.ADD_FATE), 1),
    **dict.fromkeys((Op.BOW, Op.DISHONOR, Op.REMOVE_FATE, Op.DISCARD, Op.RETURN_TO_DECK), -1),
}


def moments_of(kit: Any, card: Any, swings: Any) -> tuple[int, int]:
    """The masks of the moments at which a bot may use a card, and may play it."""
    found = (_moments_to_use(kit, card), _moments_to_play(kit, card, swings))
    uses, plays = (sum({1 << moment for moment in (*some, Moment.ANY)}) for some in found)
    return uses, plays


def _moments_to_use(kit: Any, card: Any) -> Iterator[Moment]:
    for ability in kit["abilities"][card["first_ability"] : card["end_ability"]]:
        if ability["trigger"] != Trigger.ACTION:
            continue
        yield from _BEHIND
        effects = kit["code"][ability["effects"] : ability["end"]]
        if not all(step["op"] == Op.MODIFY and _lean(kit, step) > 0 for step in effects):
            yield Moment.OUT_OF_IT
        ops = effects["op"].tolist()
        # What follows later is taken to be the price of what comes first.
        at_once = effects[: ops.index(Op.LATER, 1)] if Op.LATER in ops[1:] else effects
        if all(_only_swings(kit, ability, step) for step in at_once):
            continue
        yield from (Moment.BEFORE_ATTACK, Moment.BEFORE_GLORY)
        if not _is_timeless(kit, ability):
            yield from (Moment.AHEAD, *_URGENT)
        yield from (moment for moment, urgent in _URGENT.items() if urgent.intersection(ops))


def _moments_to_play(kit: Any, card: Any, swings: Any) -> Iterator[Moment]:
    """Skill is kept as a surprise. All else is best in place before the seat's own attack."""
    if card["type"] == Type.CHARACTER:
        yield from (*_BEHIND, Moment.OUT_OF_IT, Moment.BEFORE_ATTACK, Moment.DYNASTY)
        return
    constants = kit["code"][card["first_constant"] : card["end_constant"]]
    abilities = kit["abilities"][card["first_ability"] : card["end_ability"]]
    if card["play_if"]["facts"] & CONFLICT_FACTS or card["play_if"]["end"]:
        yield from _IN_CONFLICT
    for moment, swing, skill in zip(_BEHIND, swings, ("military", "political"), strict=True):
        if swing or constants[skill].any() or constants["glory"].any():
            yield moment
        if (constants["marks"] >> Mark.STAYS_READY & 1).any():
            yield moment
    if min(card["military"], card["political"]) < 0:
        yield Moment.OUT_OF_IT
    if card["play_if"]["facts"] >> Fact.NO_CONFLICT & 1:
        yield from (Moment.BEFORE_ATTACK, Moment.BEFORE_DEFENCE)
    if len(constants) or len(abilities):
        yield Moment.BEFORE_ATTACK
    if not swings.any():
        # No conflict will call for it, so it goes on in one that needs nothing else.
        yield Moment.AHEAD
    if Trigger.LEAVING_PLAY in abilities["trigger"]:
        yield Moment.BEFORE_GLORY


def _only_swings(kit: Any, ability: Any, step: Any) -> bool:
    """Whether an effect changes nothing but who wins this conflict, or whether it breaks."""
    if step["op"] == Op.MODIFY:
        return bool(step["until"] == Period.CONFLICT and not step["marks"])
    if step["op"] == Op.BOW and step["ref"] == Ref.TARGET:
        target = kit["code"][ability["targets"]]
        return bool(kit["filters"][target["filter"]]["states"] & _FIGHTING)
    if step["op"] == Op.PUT_INTO_PLAY:
        return bool(step["mode"])
    return step["op"] in (Op.SWITCH_TYPE, Op.TRADE_PROVINCES, Op.JOIN)


def _is_timeless(kit: Any, ability: Any) -> bool:
    condition = ability["condition"]
    if condition["facts"] & CONFLICT_FACTS or condition["end"]:
        return False
    for step in kit["code"][ability["costs"] : ability["end"]]:
        lasts = step["op"] == Op.MODIFY and step["until"] > Period.CONFLICT and not step["marks"]
        if not lasts and step["op"] not in _TIMELESS:
            return False
        if step["filter"] != NONE and kit["filters"][step["filter"]]["states"] & _FIGHTING:
            return False
    return True


def read_picks(kit: Any) -> Any:
    """The `Aim` of each PICK that is not a cost."""
    code, aims = kit["code"], zeros(Aim, len(kit["code"]))
    for pc in np.flatnonzero((code["op"] == Op.PICK) & (code["is_cost"] == 0)).tolist():
        pick, uses = code[pc], [pc]
        while (use := int(code[uses[-1]]["next_use"])) != NONE:
            uses.append(use)
        steps = code[uses[1:]]
        leans = {_lean(kit, step) for step in steps}
        aims[pc]["lean"] = leans.pop() if len(leans) == 1 else 0
        first = pc + 1 + int(code[pc + 1]["op"] == Op.INITIATE)
        is_row = uses[1:] == list(range(first, first + len(steps)))
        if is_row and pick["count"] == 1 and pick["other"] == NONE and _reads_no_picks(kit, steps):
            aims[pc]["after"] = uses[-1] + 1 if len(steps) else 0
    return aims


def is_plain(kit: Any, ability: Any) -> bool:
    """Whether an ability's target can be picked by the effects on that card alone."""
    has_one_pick = ability["effects"] - ability["targets"] == len((Op.PICK, Op.INITIATE))
    return has_one_pick and _reads_no_picks(kit, kit["code"][ability["effects"] : ability["end"]])


def _reads_no_picks(kit: Any, steps: Any) -> bool:
    """Whether these are plain effects, none of which depends on a picked card."""
    amounts = [steps[name] for name in ("amount", "military", "political", "glory")]
    is_fixed = (kit["amounts"]["quantity"][amounts] != Quantity.REF).all()
    return bool(is_fixed and not steps["reads"].any() and (steps["op"] > Op.DUEL).all())


def _lean(kit: Any, step: Any) -> int:
    if step["op"] != Op.MODIFY:
        return _LEANS.get(step["op"], 0)
    if step["glory"] or step["marks"] & ~(1 << Mark.STAYS_READY):
        return 0
    if step["mode"] == Change.SWAP_BASE_SKILLS:
        return 0
    amounts = kit["amounts"][[step["military"], step["political"]]]
    numbers = [*amounts["plus"], *amounts["times"], bool(step["mode"] or step["marks"])]
    return int(max(numbers) > 0) - int(min(numbers) < 0)
