"""Turning abilities and effects into the kernel's instructions."""

from collections.abc import Sequence
from typing import Any

from sim.core.assembling import Unplayable, mask, member, word_for
from sim.l5r import effects as fx
from sim.l5r import models
from sim.l5r.kernel.opcodes import Change, Fact, Mark, Op, Picking, Ref, Rule, To, Trigger, Who
from sim.l5r.kernel.terms import NONE, Exit, Period, Type
from sim.l5r.models import a_card_of
from sim.l5r.parts import Parts, Row
from sim.l5r.scopes import (
    ACTS_ON,
    CHARACTER,
    COSTS,
    Scope,
    is_in_play,
    types_in,
)
from sim.l5r.selectors import Pick

_NO_BUDGET = 9999
_BLANK = {"ref": NONE, "filter": NONE, "other": NONE, "next_use": NONE}


class Assembler(Parts):
    """The code of one entry. `kernel/kit.py` describes an instruction's fields."""

    def __init__(self) -> None:
        super().__init__()
        self.code: list[Row] = []
        self.abilities: list[Row] = []
        self._last_use: dict[int, Row] = {}
        """For each ref, the end of the chain that starts at its pick."""

    def emit(self, op: Op, **fields: Any) -> Row:
        row = {"op": op, "end": len(self.code) + 1, "reads": self.reads}
        self.code.append(_BLANK | row | fields)
        self.reads = 0
        return self.code[-1]

    def ability(self, ability: models.Ability, scope: Scope) -> Row:
        """Write an ability's code, and return the fields that say where its parts are."""
        if not ability.effects:
            self.refuse("an ability needs `effects`.")
        self._last_use = {}
        places = {"costs": len(self.code)}
        exits, scope = self._costs(ability.pay, scope, "pay")
        self.emit(Op.COMMIT)
        places["targets"] = len(self.code)
        if ability.target is not None and is_in_play(ability.target):
            for pick, cost in zip(self.code[places["costs"] :], self.code[places["costs"] + 1 :]):  # noqa: B905
                if pick["op"] == Op.PICK and cost["op"] == Op.DISCARD:
                    pick["other"] = places["targets"]
        initiate = self._resolution(ability, scope)
        places |= {"effects": initiate["end"], "end": len(self.code)}
        exits.append(initiate)
        if ability.repeat_for:
            may = self.emit(Op.MAY)
            costs, _ = self._costs(ability.repeat_for, scope, "repeat_for")
            may["other"] = len(self.code)
            exits += [*costs, self._resolution(ability, scope)]
            may["end"] = len(self.code)
        for row in exits:
            row["other"] = len(self.code)
        self.emit(Op.END)
        return places

    def _resolution(self, ability: models.Ability, scope: Scope) -> Row:
        first, second, start = ability.target, ability.second_target, len(self.code)
        if first is not None:
            with self.apart("target"):
                self._pick(first, Ref.TARGET, scope)
        if second is not None:
            with self.apart("second_target"):
                if first is None or not all(
                    is_in_play(pick) and pick.up_to == 1 and not pick.optional
                    for pick in (first, second)
                ):
                    raise Unplayable("two targets must be single cards in play, and not optional.")
                self._pick(second, Ref.SECOND_TARGET, scope)["other"] = start
                self.code[start]["other"] = start + 1
            scope = scope.knowing({"second-target": types_in(second)})
        if first is not None:
            scope = scope.knowing({"target": types_in(first)})
        initiate = self.emit(Op.INITIATE)
        self.effects(ability.effects, scope, "effects")
        return initiate

    def _costs(self, costs: fx.Effects, scope: Scope, field: str) -> tuple[list[Row], Scope]:
        rows = []
        for index, cost in enumerate(costs):
            with self.apart(field, index):
                if not isinstance(cost, COSTS) or getattr(cost, "each", None) is not None:
                    words = ", ".join(word_for(each) for each in COSTS)
                    raise Unplayable(f"a cost is one of {words}, and has no `each`.")
                start = len(self.code)
                self._effect(cost, scope, is_cost=True)
                for row in self.code[start:]:
                    row["is_cost"] = True
                rows.append(self.code[-1])
            if isinstance(cost, fx.OnCards) and isinstance(cost.card, Pick):
                scope = scope.knowing({"paid": types_in(cost.card)})
        return rows, scope

    def _pick(self, pick: Pick, ref: Ref, scope: Scope) -> Row:
        if pick.total_cost is not None and "play" in pick.places:
            raise Unplayable("`total_cost` is for cards that are not in play.")
        if pick.type == "event" and set(pick.places) == {"play"}:
            raise Unplayable("an event is never in play; give its `zones`.")
        self._last_use[ref] = self.emit(
            Op.PICK,
            ref=ref,
            filter=self.filter(pick, scope),
            who=member(Who, pick.picker),
            count=pick.up_to,
            budget=_NO_BUDGET if pick.total_cost is None else pick.total_cost,
            optional=pick.optional,
        )
        return self.code[-1]

    def effects(self, effects: fx.Effects, scope: Scope, *place: str | int) -> None:
        for index, effect in enumerate(effects):
            with self.apart(*place, index):
                self._effect(effect, scope)

    def _effect(self, effect: fx.Effect, scope: Scope, is_cost: bool = False) -> None:
        scope.allow(word_for(effect))
        match effect:
            case fx.Choose():
                self._choose(effect, scope)
            case fx.May():
                self._may(effect, scope)
            case fx.If():
                condition = (0, 0, 0)
                with self.apart("test"):
                    condition = self.condition(effect.test, scope)
                self._if(condition, effect, ("then", "otherwise"), scope)
            case fx.Later():
                self._later(effect, scope)
            case fx.OnCards():
                self._on_cards(effect, scope, is_cost)
            case _:
                self.emit(member(Op, word_for(effect)), **self._fields(effect, scope))

    def _choose(self, effect: fx.Choose, scope: Scope) -> None:
        choose, options = self.emit(Op.CHOOSE, who=member(Who, effect.decider)), []
        for index, effects in enumerate(effect.options):
            if not effects:
                self.refuse("an option needs effects; `may` offers doing nothing.")
            options.append(self.emit(Op.OPTION))
            self.effects(effects, scope, "options", index)
            options[-1]["end"] = len(self.code)
        choose["end"] = len(self.code)
        for option in options:
            option["other"] = len(self.code)

    def _may(self, effect: fx.May, scope: Scope) -> None:
        if not effect.then:
            self.refuse("`may` needs effects in `then`.")
        may = self.emit(Op.MAY)
        costs, scope = self._costs(effect.pay, scope, "pay")
        may["other"] = len(self.code)
        self.effects(effect.then, scope, "then")
        may["end"] = len(self.code)
        for cost in costs:
            cost["other"] = len(self.code)

    def _if(
        self, condition: Sequence[int], effect: fx.Effect, fields: tuple[str, str], scope: Scope
    ) -> None:
        then, otherwise = fields
        test = self.emit(Op.IF, condition=condition)
        self.effects(getattr(effect, then), scope, then)
        jump = self.emit(Op.ELSE)
        test["other"] = len(self.code)
        self.effects(getattr(effect, otherwise), scope, otherwise)
        test["end"] = jump["end"] = len(self.code)

    def _later(self, effect: fx.Later, scope: Scope) -> None:
        scope.types_of("self")
        when = member(Trigger, effect.when)
        later = self.emit(Op.LATER, mode=when, flag="target" in scope.refs)
        # What comes later does not make a target worth picking now.
        chains, self._last_use = self._last_use, {}
        self.effects(effect.effects, scope.later(), "effects")
        self._last_use = chains
        self.emit(Op.END)
        later["end"] = len(self.code)

    def _on_cards(self, effect: Any, scope: Scope, is_cost: bool) -> None:
        word, pick, where = word_for(effect), None, {}
        if effect.each is not None:
            if not is_in_play(effect.each) or isinstance(effect, fx.Duel):
                raise Unplayable(f"`{word}` cannot take `each` of these; pick a `card`.")
            types, where["filter"] = types_in(effect.each), self.filter(effect.each, scope)
        elif isinstance(effect.card, Pick):
            types, where["ref"] = types_in(effect.card), Ref.PAID if is_cost else Ref.PICKED
            pick = self._pick(effect.card, Ref(where["ref"]), scope)
        else:
            aimed = "target" in scope.refs and not is_cost
            ref = effect.card or ("target" if aimed else "self")
            types, where["ref"] = scope.types_of(ref), member(Ref, ref)
        if not types & ACTS_ON.get(type(effect), CHARACTER):
            raise Unplayable(
                f"`{word}` cannot change {a_card_of(min(types))}; give another `card`."
            )
        row = self.emit(member(Op, word), **where, **self._fields(effect, scope))
        if where.get("ref") in self._last_use and not is_cost:
            self._last_use[where["ref"]]["next_use"] = len(self.code) - 1
            self._last_use[where["ref"]] = row
        if isinstance(effect, fx.Duel):
            self._duel_results(effect, scope)
            row["end"] = len(self.code)
        if pick is not None:
            pick["end"] = len(self.code)

    def _duel_results(self, duel: fx.Duel, scope: Scope) -> None:
        scope = scope.knowing({"winner": CHARACTER, "loser": CHARACTER})
        self.effects(duel.then, scope, "then")
        if duel.if_won or duel.if_lost:
            self._if((1 << Fact.WON_DUEL, 0, 0), duel, ("if_won", "if_lost"), scope)

    def _fields(self, effect: Any, scope: Scope) -> Row:
        fields: Row = {}
        if isinstance(effect, fx.OnPlayer | fx.AddFate | fx.RemoveFate):
            fields["amount"] = self.amount(effect.amount, scope)
        for name, field, words in (("who", "who", Who), ("until", "until", Period)):
            if hasattr(effect, name):
                fields[field] = member(words, getattr(effect, name))
        needs_bearer = isinstance(effect, fx.Duel | fx.CopyAbility)
        if needs_bearer or getattr(effect, "to", "") == "bearer":
            scope.types_of("host")
        return fields | self._own_fields(effect, scope)

    def _own_fields(self, effect: fx.Effect, scope: Scope) -> Row:
        match effect:
            case fx.Modify():
                return self._modification(effect, scope)
            case fx.Duel():
                return {"mode": effect.skill == "political", "flag": effect.cards_for_honor}
            case fx.RemoveFate() | fx.LoseFate() | fx.LoseHonor():
                return {"mode": member(To, effect.to)}
            case fx.ReturnToHand():
                return {"mode": Exit.HAND}
            case fx.ReturnToDeck():
                return {"mode": member(Exit, effect.where)}
            case fx.PutIntoPlay():
                return {"mode": effect.where == "conflict"}
            case fx.StealAttachment():
                return {"mode": self.ref(effect.to, scope)}
            case fx.TradeProvinces() if "holding" not in scope.types_of("self"):
                raise Unplayable("`trade-provinces` is for a holding.")
            case fx.PlaceInProvince() if "paid" not in scope.refs:
                raise Unplayable("`place-in-province` needs a cost that empties a province.")
            case fx.DiscardFromHand():
                return {"mode": member(Picking, effect.pick)}
            case fx.Search():
                return {
                    "count": effect.top,
                    "mode": NONE if effect.type == "any" else member(Type, effect.type),
                    "optional": not effect.required,
                    "flag": effect.shown,
                    "early": effect.rest == "bottom",
                }
            case fx.Discount():
                if effect.onto_bearer:
                    scope.types_of("host")
                fields = {"mode": member(Type, effect.type), "flag": effect.onto_bearer}
                return {**fields, "count": effect.amount, "until": Period.PHASE}
            case fx.Impose():
                return {"rules": mask(Rule, effect.rules)}
            case fx.ResolveUnclaimedRings():
                return {"count": effect.up_to}
        return {}

    def _modification(self, effect: fx.Modify, scope: Scope) -> Row:
        amounts = (effect.military, effect.political, effect.glory)
        if not any((*amounts, effect.change, effect.gain)):
            raise Unplayable("`modify` changes nothing; give it skills, glory, `change` or `gain`.")
        selecting, self.reads = self.reads, 0
        bonuses = self.bonuses(effect, scope)
        counting, self.reads = self.reads, self.reads | selecting
        return bonuses | {
            "mode": member(Change, effect.change or "nothing"),
            "condition": self.condition(
                effect.while_, Scope({"self": CHARACTER, "host": CHARACTER})
            ),
            "flag": counting != 0,
            "early": "blank" in effect.gain,
        }

    def bonuses(self, effect: fx.Modify | models.Constant, scope: Scope) -> Row:
        names = ("military", "political", "glory")
        amounts = {name: self.amount(getattr(effect, name), scope) for name in names}
        return amounts | {"marks": mask(Mark, effect.gain)}
