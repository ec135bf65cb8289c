"""What the bots read from effects before a game: each card's typical yield."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.aeons_end.kernel.bots.brain import GRAIN, Profile, Role
from sim.aeons_end.kernel.opcodes import FIRST_COUNTER, Aim, Flag, Op, Quantity, Rule, Who
from sim.aeons_end.kernel.terms import CardType, Purse, Zone
from sim.aeons_end.pieces import PIECES_KEPT, Piece
from sim.core.records import zeros

Yields = frozenset[tuple[str, float]]
"""The items of the `yield` and `appeal` tables of a bot's weights."""

_Yield = NDArray[np.float64]
_PARTS = ("aether", "damage", "support", "thinning", "life")
_AETHER, _DAMAGE, _SUPPORT, _THINNING, _LIFE = np.eye(len(_PARTS))
_NOTHING = np.zeros(len(_PARTS))

_TYPICAL = {
    Quantity.OPEN_BREACHES: 2.5,
    Quantity.ADJACENT_SPELLS: 0.8,
    Quantity.PREPPED_SPELLS: 0.8,
    Quantity.COPIES_PREPPED: 0.3,
    Quantity.TEAM_COPIES_PREPPED: 0.6,
    Quantity.EARLIER_COPIES: 0.3,
    Quantity.GEMS_IN_HAND: 2.8,
    Quantity.CARDS_IN_HAND: 4,
    Quantity.CHARGES: 2,
    Quantity.LIFE: 6,
    Quantity.LAST_COST: 1.5,
    Quantity.NEMESIS_TIER: 2,
    Quantity.NEMESIS_TURN_CARDS: 1,
}
_COUNTS_SPELLS = (
    Quantity.ADJACENT_SPELLS,
    Quantity.PREPPED_SPELLS,
    Quantity.COPIES_PREPPED,
    Quantity.TEAM_COPIES_PREPPED,
)
_SUPPORTS = {
    Op.CHARGE: "charge",
    Op.DRAW: "draw",
    Op.FOCUS: "focus",
    Op.PREP: "prep",
    Op.DOUBLE_PREP: "prep",
    Op.GAIN: "gain",
    Op.UPGRADE_BREACH: "upgrade",
    Op.RETURN_TURN_CARD: "turn",
    Op.PROTECT: "protect",
    Op.CANCEL_CARD: "cancel",
    Op.MILL: "mill",
    **dict.fromkeys(
        (Op.BURY_TURN_CARD, Op.ORDER_TURN_DECK, Op.ORDER_NEMESIS_DECK, Op.NEXT_GAIN), "arrange"
    ),
}
_COUNTED_SUPPORTS = (Op.CHARGE, Op.DRAW, Op.MILL)


@lru_cache(PIECES_KEPT)
def card_profile(card: Piece, shares: bool, weights: Yields) -> Any:
    """A `Profile`'s fields. It `shares` a breach if the spell that it names is in the kit."""
    profile = zeros(Profile)[0]
    _Reader(card, weights).read_card(card.record[0], shares, profile)
    return profile.item()


@lru_cache(PIECES_KEPT)
def ability_profile(mage: Piece, weights: Yields) -> Any:
    """A `Profile`'s fields."""
    profile = zeros(Profile)[0]
    _write(profile, _Reader(mage, weights).block(int(mage.record[0]["ability"])))
    return profile.item()


class _Reader:
    def __init__(self, piece: Piece, weights: Yields) -> None:
        self._weights, names = dict(weights), piece.code.dtype.names or ()
        self._code = [dict(zip(names, row, strict=True)) for row in piece.code.tolist()]

    def read_card(self, card: Any, shares: bool, profile: Any) -> None:
        weights, effect = self._weights, int(card["effect"])
        total = self.block(effect) + weights["on_gain"] * self.block(int(card["on_gain"]))
        held = sum(self.block(int(head)) for head in (card["use"], *card["hooks"]))
        held += _SUPPORT * (weights["ward"] * card["ward"] + weights["draw"] * card["extra_draw"])
        held_points = weights["held"] * self._points(held)
        room = (
            weights["breach"] * (int(card["any_breach"]) + shares) - weights["wide"] * card["wide"]
        )
        total += _SUPPORT * (held_points + room)
        _write(profile, total)
        steps = self._code[effect : self._code[effect]["end"]] if effect else []
        profile["held"] = held_points
        card_type = CardType(card["type"])
        profile["stays"] = not (self._destroys_itself(effect) or card_type == CardType.CORRUPTION)
        profile["is_spell"] = card_type == CardType.SPELL
        promise = weights.get(card_type.name.lower(), 0.0) + weights["cost"] * card["cost"]
        profile["appeal"] = profile["damage"] + profile["support"] + promise
        profile["uses_hand"] = any(map(_takes_from_hand, steps))
        profile["is_risky"] = any(map(_may_backfire, steps))
        profile["counts_spells"] = any(
            step[count] in _COUNTS_SPELLS for step in steps for count in ("per", "per_also")
        )

    def _steps(self, head: int) -> Iterator[tuple[int, dict[str, int]]]:
        pc = int(head) + 1
        while head and pc < self._code[head]["end"]:
            yield pc, self._code[pc]
            pc = self._code[pc]["end"]

    def _destroys_itself(self, head: int) -> bool:
        return any(s["op"] == Op.MOVE_THIS and s["to"] == Zone.GONE for _, s in self._steps(head))

    def _points(self, total: _Yield) -> float:
        return float(total @ [self._weights["aether"], 1, 1, 1, self._weights["life"]])

    def block(self, head: int) -> _Yield:
        total, moved = _NOTHING.copy(), 0.0
        for pc, step in self._steps(head):
            counts = (step["per"], step["per_also"])
            counted = sum(moved if q == Quantity.MOVED else _typical(q) for q in counts if q)
            counted *= step["bonus"] / step["divisor"]
            if step["op"] == Op.DAMAGE:
                counted *= self._weights["counted"]
            amount = step["amount"] + counted
            if step["op"] in (Op.MOVE, Op.MOVE_SPELLS):
                is_free = step["flags"] & Flag.OPTIONAL and amount > 1
                amount = moved = min(amount, 1 + 0.3 * amount) if is_free else amount
            total += (
                self._compound(pc, step, amount)
                if step["op"] <= Op.UNLEASH
                else self._simple(step, amount)
            )
        return total * self._weights["once"] if self._destroys_itself(head) else total

    def _compound(self, pc: int, step: dict[str, int], amount: float) -> _Yield:
        op = step["op"]
        if op == Op.PLAYER:
            return self.block(pc) * (2 if step["mode"] == Who.EACH else 1)
        if op == Op.REPEAT:
            return self.block(pc) * amount
        if op not in (Op.CHOOSE, Op.MAY, Op.IF):
            return _NOTHING
        branches = [self.block(head) for head, _ in self._steps(pc)]
        if op == Op.IF:
            is_typical = step["low"] <= _typical(step["per"]) <= step["high"]
            share = self._weights["likely" if is_typical else "unlikely"]
            return share * branches[0] + (1 - share) * branches[1]
        *others, best = sorted(branches, key=self._points)
        second = max(self._points(others[-1]), 0.0) if others else 0.0
        return best + _SUPPORT * self._weights["choice"] * second

    def _simple(self, step: dict[str, int], amount: float) -> _Yield:
        op, weights = step["op"], self._weights
        if op in _SUPPORTS:
            return (
                _SUPPORT * weights[_SUPPORTS[Op(op)]] * (amount if op in _COUNTED_SUPPORTS else 1)
            )
        if op == Op.DAMAGE:
            needs_minion = step["mode"] in (Aim.MINION, Aim.ANOTHER_MINION)
            return _DAMAGE * amount * (weights["minion_damage"] if needs_minion else 1)
        if op == Op.AETHER:
            return (
                _AETHER * amount * (1 if step["mode"] == Purse.ANYTHING else weights["restricted"])
            )
        if op == Op.CAST:
            again = step["to"] == Zone.PREPPED or step["flags"] & Flag.TWICE
            returns = step["to"] in (Zone.HAND, Zone.ALLY_HAND)
            each = weights["recast" if again or returns else "cast"]
            return _SUPPORT * (each * min(amount, 2) + weights["extra"] * step["extra"])
        if op in (Op.MOVE, Op.MOVE_SPELLS):
            return amount * self._moving(step)
        return amount * {
            Op.PAY_AETHER: -_AETHER,
            Op.DISCOUNT: _AETHER * weights["discount"],
            Op.PLAY_GEM: _AETHER * weights["replay"] + _THINNING / max(amount, 1),
            Op.LOSE_CHARGES: -_SUPPORT * weights["charge"],
            Op.HEAL: _LIFE,
            Op.HEAL_GRAVEHOLD: _LIFE * weights["gravehold"],
            Op.HURT: -_LIFE,
            Op.HURT_GRAVEHOLD: -_LIFE * weights["gravehold"],
        }.get(Op(op), _NOTHING)

    def _moving(self, step: dict[str, int]) -> _Yield:
        weights = self._weights
        total = _THINNING if step["to"] == Zone.GONE else _NOTHING
        if step["op"] == Op.MOVE_SPELLS:
            return total - _SUPPORT * weights["unprep"]
        if step["mode"] == Zone.HAND:
            return total - _SUPPORT * weights["discard"]
        if step["to"] in (Zone.HAND, Zone.YOUR_HAND):
            return _SUPPORT * weights["retrieve"]
        return total if total.any() else _SUPPORT * weights["sift"]


def read_nemesis(kit: Any) -> None:
    """What the nemesis's goals and passives make of its counters, and its minions of their life."""
    nemesis, brain = kit["nemesis"], kit["brain"]
    goals = nemesis["goals"]["quantity"][: nemesis["n_goals"]].tolist()
    brain["minds_supply"] = Quantity.EMPTY_PILES in goals
    brain["minds_deck"] = Quantity.NEMESIS_DECK in goals
    heads, counted, ends = kit["threats"]["persistent"], kit["code"]["per"], kit["code"]["end"]
    for index in np.flatnonzero(heads).tolist():
        steps = counted[heads[index] : ends[heads[index]]].tolist()
        brain["minds_life"][index] = Quantity.MINION_LIFE in steps
    always = kit["code"][nemesis["always"] + 1 : kit["code"]["end"][nemesis["always"]]]
    passives = always[["mode", "per"]].tolist()
    for index, n_marks in enumerate(nemesis["counters"]["n_marks"].tolist()):
        quantity = FIRST_COUNTER + index
        roles = {
            Role.MINIONS: index == nemesis["token_counter"],
            Role.ARMOR: (Rule.ARMOR, quantity) in passives,
            Role.MARKED: n_marks,
            Role.HARMLESS: quantity in goals or (Rule.POSITION, quantity) in passives,
        }
        brain["roles"][index] = next((role for role, has in roles.items() if has), Role.PLAIN)


def _typical(quantity: int) -> float:
    return _TYPICAL.get(quantity, 1.0)  # type: ignore[call-overload,no-any-return]


def _write(profile: Any, total: _Yield) -> None:
    for part, amount in zip(_PARTS, np.round(total * GRAIN) / GRAIN, strict=True):
        profile[part] = amount


def _takes_from_hand(step: dict[str, int]) -> bool:
    return step["op"] == Op.PLAY_GEM or (step["op"] == Op.MOVE and step["mode"] == Zone.HAND)


def _may_backfire(step: dict[str, int]) -> bool:
    is_forced = not step["flags"] & Flag.OPTIONAL
    takes = step["op"] in (Op.MOVE, Op.MOVE_SPELLS) and step["to"] == Zone.GONE
    return is_forced and (takes or step["op"] in (Op.HURT, Op.HURT_GRAVEHOLD))
