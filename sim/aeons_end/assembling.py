"""Turning effects into the kernel's instructions."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, get_args

import numpy as np
from msgspec import structs

from sim.aeons_end import effects as fx
from sim.aeons_end.kernel.kit import Instruction
from sim.aeons_end.kernel.opcodes import (
    FIRST_COUNTER,
    Aim,
    Flag,
    Op,
    Quantity,
    Rank,
    Rule,
    Which,
    Who,
)
from sim.aeons_end.kernel.terms import (
    MAX_AMOUNT,
    MAX_NEMESIS_LIFE,
    N_BREACHES,
    N_TYPES,
    NEMESIS_TURN,
    NONE,
    WILD_TURN,
    CardType,
    Purse,
    ThreatType,
    Zone,
)
from sim.aeons_end.kernel.turn_order import PLAYER_TURNS
from sim.aeons_end.models import Passive
from sim.aeons_end.scopes import Scope, out_of_scope
from sim.core.assembling import Unplayable, member, word_for
from sim.core.mistakes import Fault, unknown
from sim.core.names import slug
from sim.core.packing import word_of
from sim.core.records import Records, layout

NUMERALS = get_args(fx.Numeral)

_BLANK = dict.fromkeys(layout(Instruction).names or (), 0) | {
    "types": (1 << N_TYPES) - 1,
    "divisor": 1,
    "amount": 1,
    "high": MAX_AMOUNT,
    "card": NONE,
}
_FLAGS = (
    "optional",
    "all",
    "dearest",
    "split",
    "fresh",
    "twice",
    "closed",
    "that",
    "entry",
    "spare",
)
_MOST = {
    "most-life": "life",
    "most-charges": "charges",
    "most-open-breaches": "open-breaches",
    "most-prepped-spells": "prepped-spells",
}
_TURN_CARDS = {
    "player": PLAYER_TURNS,
    "not-wild": PLAYER_TURNS & ~(1 << WILD_TURN),
    "nemesis": 1 << NEMESIS_TURN,
}
QUANTITIES = {word_of(quantity): quantity for quantity in Quantity if quantity}


class Assembler:
    """Collects one entry's instructions. A RUN's `link` is still the number of its routine."""

    def __init__(self) -> None:
        self.cards: dict[str, int] = {}
        """The player cards that the entry names, numbered as they come."""
        self._code: list[dict[str, int]] = [_BLANK | {"end": 1}]

    def __len__(self) -> int:
        return len(self._code)

    def _refuse(self, fault: Fault, word: str | None = None) -> None:
        """Stop at what cannot be played, for the sake of a word or else of the whole effect."""
        raise Unplayable(fault.problem)

    def _place_among(self, noun: str, name: str, names: Iterable[str]) -> int:
        known = list(map(slug, names))
        if slug(name) in known:
            return known.index(slug(name))
        self._refuse(unknown(noun, name, known), name)
        return NONE

    def finish(self) -> Records:
        return np.array([tuple(each.values()) for each in self._code], layout(Instruction))

    def card(self, name: str | None) -> int:
        if name is None:
            return NONE
        return self.cards.setdefault(slug(name), len(self.cards))

    def effect(self, effects: fx.Effects, scope: Scope) -> int:
        """Add a list of effects, and return where it starts: 0 if it is empty."""
        return self._block(effects, scope) if effects else 0

    def spell(self, effects: fx.Effects, scope: Scope) -> int:
        """Add what casting a spell does, with AE-19 for a spell that may deal no damage."""
        head = len(self)
        with self._holding(Op.BLOCK):
            self._steps(effects, scope)
            if not any(isinstance(each, fx.Damage) and each.target == "any" for each in effects):
                self._add(Op.DAMAGE, amount=0, flags=Flag.ONLY_BONUS)
        return head

    def passives(self, passives: Sequence[Passive], scope: Scope) -> int:
        if not passives:
            return 0
        head = len(self)
        with self._holding(Op.BLOCK):
            for passive in passives:
                per = passive.per or passive.during
                self._add(
                    Op.PASSIVE,
                    mode=member(Rule, passive.rule),
                    amount=(0 if per else 1) if passive.amount is None else passive.amount,
                    per=self.quantity(per, Scope(nemesis=scope.nemesis), True) if per else 0,
                    bonus=1,
                )
        return head

    def quantity(self, name: str, scope: Scope, on_table: bool = False) -> int:
        """A quantity or counter. One `on_table` is counted with no effect running."""
        counters = scope.nemesis.counters if scope.nemesis else ()
        place = self._place_among("count", name, [*counters, *QUANTITIES])
        if place < len(counters):
            return FIRST_COUNTER + place
        quantity = QUANTITIES[slug(name)]
        if quantity >= Quantity.MOVED:
            missing = "an earlier effect" if on_table else ""
        elif quantity >= Quantity.MINION_LIFE:
            missing = "" if scope.minion else "a minion"
        elif quantity >= Quantity.ADJACENT_SPELLS:
            missing = "" if scope.card else "a player card"
        else:
            missing = "" if scope.player or quantity < Quantity.LIFE else "a player"
        if missing:
            problem = f"`{name}` is about {missing}, and there is none here. Count another."
            self._refuse(Fault(problem), name)
        return quantity

    def _add(self, op: int, **fields: int) -> dict[str, int]:
        instruction = _BLANK | fields | {"op": op, "end": len(self) + 1}
        self._code.append(instruction)
        return instruction

    @contextmanager
    def _holding(self, op: int, **fields: int) -> Iterator[dict[str, int]]:
        instruction = self._add(op, **fields)
        yield instruction
        instruction["end"] = len(self)

    def _block(self, effects: fx.Effects, scope: Scope) -> int:
        head = len(self)
        with self._holding(Op.BLOCK):
            self._steps(effects, scope)
        return head

    def _steps(self, effects: fx.Effects, scope: Scope) -> None:
        for effect in effects:
            who = getattr(effect, "who", "you")
            if isinstance(effect, fx.Player):
                self._player(effect, scope)
            elif who not in ("you", "team"):
                own = structs.replace(effect, who="you")
                self._player(fx.Player(who, (own,)), scope)  # type: ignore[arg-type]
            else:
                for problem in out_of_scope(effect, scope):
                    self._refuse(Fault(problem))
                self._step(effect, scope)

    def _player(self, effect: fx.Player, scope: Scope) -> None:
        who = effect.who
        if who in ("you", "ally", "each-ally") and not scope.player:
            self._refuse(Fault(f'"{who}" needs a player whose effect it is. Write "any".'), who)
        if who == "owner" and not scope.card:
            self._refuse(Fault('"owner" is only for a player card. Write "any".'), who)
        inner = replace(scope, player=True)
        count = effect.count or _MOST.get(who, "life" if who == "lowest-life" else None)
        with self._holding(
            Op.PLAYER,
            mode=Who.MOST if who in _MOST else member(Who, who),
            per=self.quantity(count, inner) if count else 0,
            low=effect.at_least,
            card=self.card(effect.card),
            flags=Flag.STRICT if scope.hostile and who in ("any", "another") else 0,
        ):
            self._steps(effect.then, inner)

    def _step(self, effect: fx.Effect, scope: Scope) -> None:
        match effect:
            case fx.Choose():
                with self._holding(Op.CHOOSE, flags=Flag.STRICT if scope.hostile else 0):
                    for option in effect.options:
                        self._block(option, scope)
            case fx.May():
                with self._holding(Op.MAY) as may:
                    with self._holding(Op.BLOCK):
                        self._steps(effect.pay, scope)
                        may["link"] = len(self)
                        self._steps(effect.then, scope)
                    self._block(effect.otherwise, scope)
            case fx.If():
                with self._holding(Op.IF, **self._condition(effect, scope)):
                    self._block(effect.then, scope)
                    self._block(effect.otherwise, scope)
            case fx.While():
                with self._holding(Op.WHILE, **self._condition(effect, scope)):
                    self._steps(effect.then, scope)
            case fx.Table():
                chain: fx.Effects = ()
                for row in sorted(effect.rows, key=lambda row: row.at_least):
                    chain = (fx.If(effect.count, row.at_least, None, row.then, chain),)
                self._steps(chain, scope)
            case fx.Run():
                routines = scope.nemesis.routines if scope.nemesis else ()
                call = self._add(Op.RUN, **self._amount(effect, scope))
                call["link"] = self._place_among("routine", effect.routine, routines)
            case fx.Moving(source="hand-or-discard"):
                self._either_zone(effect, scope)
            case _:
                inner = replace(
                    scope,
                    card=scope.card or isinstance(effect, fx.Gain),
                    minion=isinstance(effect, fx.Minion)
                    or (scope.minion and not isinstance(effect, fx.Gain)),
                )
                with self._holding(_op_of(effect), **self._fields(effect, scope)):
                    self._steps(getattr(effect, "then", ()), inner)

    def _either_zone(self, effect: Any, scope: Scope) -> None:
        one = structs.replace(effect, amount=1, per=None, optional=False)
        with (
            self._holding(Op.REPEAT, **self._amount(effect, scope)),
            self._holding(Op.CHOOSE, flags=Flag.STRICT),
        ):
            for zone in ("hand", "discard"):
                self._block((structs.replace(one, source=zone),), scope)
            if effect.optional:
                self._block((), scope)

    def _condition(self, effect: fx.Tested, scope: Scope) -> dict[str, int]:
        return {
            "per": self.quantity(effect.count, scope),
            "low": NONE if effect.at_least is None else effect.at_least,
            "high": MAX_NEMESIS_LIFE if effect.at_most is None else effect.at_most,
        }

    def _amount(self, effect: fx.Counted, scope: Scope) -> dict[str, int]:
        quantities = (self.quantity(name, scope) for name in effect.quantities)
        fields = dict(zip(("per", "per_also"), quantities, strict=False))
        return fields | {"amount": effect.base, "bonus": effect.bonus, "divisor": effect.divide}

    def _fields(self, effect: Any, scope: Scope) -> dict[str, int]:
        fields = self._amount(effect, scope) if isinstance(effect, fx.Counted) else {}
        flags = [name for name in _FLAGS if getattr(effect, name, False)]
        if getattr(effect, "who", None) == "team" or getattr(effect, "whose", None) == "any":
            flags.append("team")
        if isinstance(effect, fx.Moving):
            flags += {True: ["aligned"], False: ["misaligned"], None: []}[effect.aligned]
            fields |= {"low": effect.min_cost, "high": effect.max_cost, "extra": effect.among}
            fields["card"] = self.card(effect.card)
        if isinstance(effect, fx.Moving | fx.Gain | fx.Devour) and effect.type:
            wanted = 1 << member(CardType, effect.type.removeprefix("non-"))
            fields["types"] = _BLANK["types"] ^ wanted if "non-" in effect.type else wanted
        if isinstance(effect, fx.ReturnTurnCard):
            fields["extra"] = _TURN_CARDS[effect.whose]
        if isinstance(effect, fx.Cast | fx.UpgradeBreach):
            fields["extra"] = effect.extra
        to = getattr(effect, "to", "discard" if isinstance(effect, fx.Discard) else "gone")
        fields |= {"to": member(Zone, to), "mode": _mode_of(effect)}
        counter = getattr(effect, "counter", None)
        if counter and scope.nemesis and scope.nemesis.counters:
            fields["mode"] = self._place_among("counter", counter, scope.nemesis.counters)
        return fields | {"flags": sum(member(Flag, flag) for flag in flags)}


def _op_of(effect: Any) -> int:
    if isinstance(effect, fx.Moving):
        return Op.MOVE_SPELLS if effect.source == "prepped" else Op.MOVE
    if isinstance(effect, fx.DestroyThis):
        return Op.MOVE_THIS
    return member(Op, word_for(effect))


def _mode_of(effect: fx.Effect) -> int:
    match effect:
        case fx.Minion():
            return member(Which, effect.which)
        case fx.Aether():
            return member(Purse, effect.only or "anything")
        case fx.Damage():
            return member(Aim, effect.target)
        case fx.Focus(breach="any"):
            return (1 << N_BREACHES) - 1
        case fx.Focus():
            return 0 if effect.breach == "cheapest" else 1 << NUMERALS.index(effect.breach)
        case fx.UpgradeBreach():
            return sum(1 << NUMERALS.index(numeral) for numeral in set(effect.breaches))
        case fx.Prep() | fx.Moving():
            return member(Zone, effect.source)
        case fx.Gain() | fx.Devour():
            return member(Rank, effect.pile)
        case fx.Revive():
            return member(ThreatType, effect.type)
        case fx.Tokens():
            return NONE if isinstance(effect, fx.AddTokens) else 0
    return 0
