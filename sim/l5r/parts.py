"""Turning selectors, amounts and conditions into the kernel's tables."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sim.core.assembling import Unplayable, mask, member
from sim.core.mistakes import Fault, Place
from sim.core.names import slug
from sim.l5r.kernel.opcodes import Fact, Quantity, Ref, Stat, State, Whose
from sim.l5r.kernel.terms import MAX_TRAITS, NONE, Type, Zone
from sim.l5r.scopes import Scope, is_in_play, types_in
from sim.l5r.selectors import Amount, Cards, Compare, Conditions, Measure

Row = dict[str, Any]
"""A record's fields."""

_BEARER_FACTS = ("participating", "attacking", "defending", "alone", "winning")
_CHANGEABLE = ("-honor", "my-fate", "opponent-fate", "-hand", "-dial")
_ZONES = {
    "hand": (0, 1 << Zone.HAND),
    "provinces": (1 << Zone.FACEUP, 0),
    "facedown": (1 << Zone.FACEDOWN, 0),
    "dynasty-discard": (1 << Zone.DISCARD, 0),
    "conflict-discard": (0, 1 << Zone.DISCARD),
}
_IN_PLAY = {
    "holding": 1 << Zone.FACEUP,
    "province": 1 << Zone.HIDDEN | 1 << Zone.TABLE | 1 << Zone.BROKEN,
}


class Parts:
    """The filters, amounts, tests and traits of one entry."""

    def __init__(self) -> None:
        self.filters: list[Row] = []
        self.amounts: list[Row] = [{}]
        self.tests: list[Row] = []
        self.watchful = self.fickle = False
        """As in `Kit`."""
        self.faults: list[Fault] = []
        """With any of these, the tables cannot be played."""
        self.reads = 0
        """As in `Instruction`, for the one that is being written."""
        self.trait_bits: dict[str, int] = {}
        self._place: Place = ()

    def refuse(self, problem: str) -> None:
        self.faults.append(Fault(problem, self._place))

    @contextmanager
    def apart(self, *place: str | int) -> Iterator[None]:
        """A part of an entry. If it is unplayable, that is noted and the rest is still checked."""
        outer, self._place = self._place, (*self._place, *place)
        try:
            yield
        except Unplayable as error:
            self.refuse(str(error))
        finally:
            self._place = outer

    def tested_traits(self, names: Iterable[str]) -> int:
        """Only a trait that something tests takes a bit."""
        bits = {self.trait_bits.setdefault(slug(name), len(self.trait_bits)) for name in names}
        if len(self.trait_bits) > MAX_TRAITS:
            raise Unplayable(f"over {MAX_TRAITS} different traits are tested; use fewer.")
        return sum(1 << bit for bit in bits)

    def ref(self, word: str | None, scope: Scope) -> int:
        if word is None:
            return NONE
        scope.types_of(word)
        return member(Ref, word)

    def _read(self, word: str | None, scope: Scope) -> int:
        """A ref without whose cards a filter or an amount would come to nothing."""
        ref = self.ref(word, scope)
        if Ref.TARGET <= ref <= Ref.PAID:
            self.reads |= 1 << ref
        return ref

    def filter(self, cards: Cards, scope: Scope) -> int:
        if cards.whose == "subject":
            scope.types_of("subject")
        hidden = "facedown" in cards.places
        if hidden and (cards.type != "any" or cards.traits or cards.not_traits or cards.with_):
            raise Unplayable('nothing is known of facedown cards; give only `type = "any"`.')
        moving = not is_in_play(cards) or "bowed" in cards.is_ + cards.is_not
        self.watchful |= scope.constant and moving
        zones = [_ZONES.get(zone, (_IN_PLAY.get(cards.type, 0), 0)) for zone in cards.places]
        row: Row = {
            "types": mask(Type, types_in(cards)),
            "in_play": "play" in cards.places and cards.type not in _IN_PLAY,
            "zones": [sum({zone[side] for zone in zones}) for side in range(2)],
            "whose": member(Whose, cards.whose),
            "among": self._read(cards.among, scope),
            "on": self._read(cards.on, scope),
            "but": sum({1 << self.ref(ref, scope) for ref in cards.but}),
            "states": mask(State, cards.is_),
            "not_states": mask(State, cards.is_not),
            "traits": self.tested_traits(cards.traits),
            "not_traits": self.tested_traits(cards.not_traits),
            "or_attached": cards.or_attached,
            "stat": self._stat(cards.with_, scope),
        }
        if row["states"] & row["not_states"]:
            raise Unplayable("a word stands in both `is` and `is_not`; take one out.")
        bounds = ((cards.at_least, 1, 0), (cards.at_most, -1, 0), (cards.less_than, -1, 1))
        for bound, sign, gap in bounds:
            if bound is not None:
                row |= {"bound": self.amount(bound, scope), "sign": sign, "gap": gap}
        self.filters.append(row)
        return len(self.filters) - 1

    def _stat(self, word: str | None, scope: Scope) -> int:
        if word is None:
            return NONE
        scope.allow_reading(word)
        self.watchful |= scope.constant and word == "fate"
        return member(Stat, word)

    def amount(self, amount: Amount, scope: Scope) -> int:
        if amount == 0:
            return 0
        if isinstance(amount, int):
            row: Row = {"plus": amount}
        else:
            row = self._measure(Measure(amount) if isinstance(amount, str) else amount, scope)
        self.amounts.append(row)
        return len(self.amounts) - 1

    def _measure(self, measure: Measure, scope: Scope) -> Row:
        of, stat = measure.of, self._stat(measure.total or measure.best, scope)
        row: Row = {"times": measure.times, "plus": measure.plus, "cap": measure.at_most}
        row |= {"stat": stat, "best": measure.best is not None}
        if isinstance(of, Cards):
            if not all(isinstance(b or 0, int) for b in (of.at_least, of.at_most, of.less_than)):
                raise Unplayable("cards that are counted can be compared only with a plain number.")
            return row | {"quantity": Quantity.CARDS, "of": self.filter(of, scope)}
        if of.upper().replace("-", "_") in Ref.__members__:
            return row | {"quantity": Quantity.REF, "of": self._read(of, scope)}
        if stat != NONE:
            raise Unplayable(f"`{of}` is a number already; leave out `total` and `best`.")
        scope.allow_reading(of)
        self.watchful |= scope.constant and of.endswith(_CHANGEABLE)
        return row | {"quantity": member(Quantity, of)}

    def condition(self, conditions: Conditions, scope: Scope) -> tuple[int, int, int]:
        """The fields of a `Condition`."""
        facts = [each for each in conditions if isinstance(each, str)]
        for fact in facts:
            scope.allow(fact)
            if fact in _BEARER_FACTS:
                scope.types_of("host")
            if fact == "here" and not scope.types_of("self") & _IN_PLAY.keys():
                raise Unplayable("`here` has a meaning only on a province or a holding.")
        tests = [self._test(each, scope) for each in conditions if isinstance(each, Compare)]
        first = len(self.tests) if tests else 0
        self.tests += tests
        return mask(Fact, facts), first, first + len(tests)

    def _test(self, test: Compare, scope: Scope) -> Row:
        if test.any is not None:
            return {"high": self.amount(Measure(test.any), scope), "gap": 1}
        if test.value is None:
            raise Unplayable("a condition needs `any` or `value`; give one.")
        value = self.amount(test.value, scope)
        for gap, bound in enumerate((test.at_least, test.more_than)):
            if bound is not None:
                return {"high": value, "low": self.amount(bound, scope), "gap": gap}
        above = self.amount(test.at_most or test.less_than or 0, scope)
        return {"high": above, "low": value, "gap": int(test.less_than is not None)}
