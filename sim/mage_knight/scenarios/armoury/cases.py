"""Running a function once for each case of the facts that it reads."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from sim.mage_knight.combat.facts import Facts

_Result = TypeVar("_Result")


class Case(NamedTuple):
    """The facts that hold, and those that do not."""

    needs: int = 0
    bars: int = 0

    def and_also(self, other: "Case") -> "Case":
        return Case(self.needs | other.needs, self.bars | other.bars)


ALWAYS = Case()


class _Witness:
    """Denies each open fact that it is asked about, and notes the case in which it would hold."""

    def __init__(self, case: Case, untried: list[Case]) -> None:
        self.needs, self.bars = case
        self._untried = untried

    def __contains__(self, fact: object) -> bool:
        assert isinstance(fact, int)
        if not (self.needs | self.bars) & fact:
            self._untried.append(Case(self.needs | fact, self.bars))
            self.bars |= fact
        return bool(self.needs & fact)


def each_case(function: Callable[[Facts], _Result], given: Case) -> Iterator[tuple[Case, _Result]]:
    """The function's results within a case, each with the facts that it rests on."""
    untried = [given]
    while untried:
        witness = _Witness(untried.pop(), untried)
        result = function(witness)
        yield Case(witness.needs, witness.bars), result


def merged(cases: Iterable[Case]) -> list[Case]:
    """Fewer cases that cover the same ground: two that differ in one fact alone become one."""
    kept: list[Case] = []
    waiting = [case for case in cases if not case.needs & case.bars]
    while waiting:
        case = waiting.pop()
        for other in kept:
            differing = case.needs ^ other.needs
            if differing == case.bars ^ other.bars and differing.bit_count() <= 1:
                kept.remove(other)
                waiting.append(Case(case.needs & ~differing, case.bars & ~differing))
                break
        else:
            kept.append(case)
    return kept
