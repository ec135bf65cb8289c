"""A row's plays as indented lines, which the terminal, HTML and JSON all show."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sim.core.english import listing, percent
from sim.mage_knight.combat.odds import Row
from sim.mage_knight.combat.play import Branch, Outcome, Play

_PHASES = {
    "move": "Move",
    "ranged": "Ranged",
    "block": "Block",
    "damage": "Damage",
    "attack": "Attack",
    "after": "After",
}
_TRADE_OFFS = {"win": "Or play safe", "safe": "Or play to win"}

_SHARED_STARTS = ("you draw ", "you roll ", "the roll gives ")
_SHARED_ENDS = (" is summoned", " are summoned")


@dataclass(frozen=True)
class Line:
    depth: int
    kind: Literal["condition", "step", "result", "summary"]
    label: str
    text: str

    def indented(self) -> str:
        return "  " * self.depth + (f"{self.label}: {self.text}" if self.label else self.text)


def outline_row(row: Row, goal: str, brief: bool = False) -> Iterator[Line]:
    """If `brief`, only the likeliest play is told in full, and the others by their results."""
    likeliest = max(row.plays, key=lambda entry: entry.probability)
    for entry in row.plays:
        is_example = entry.condition.startswith("For example")
        condition = entry.condition + ("" if is_example else f" ({percent(entry.probability)})")
        trade_off = _TRADE_OFFS.get(goal)
        other = f"{trade_off}: {_in_short(entry.alternative)}" if entry.alternative else ""
        if brief and entry is not likeliest:
            yield Line(0, "summary", "", f"{condition}: {_in_short(entry.play)} {other}".rstrip())
            continue
        depth = int(bool(entry.condition))
        if entry.condition:
            yield Line(0, "condition", "", f"{condition}:")
        yield from outline_play(entry.play, depth)
        if entry.alternative and brief and entry.alternative.branches:
            yield Line(depth, "summary", "", other)
        elif entry.alternative:
            yield Line(depth, "condition", "", f"{trade_off}:")
            yield from outline_play(entry.alternative, depth + 1)


def _in_short(play: Play) -> str:
    if not play.branches:
        return play.ending[0].lower() + play.ending[1:]
    return f"{expectation(play.outcome)}."


def expectation(outcome: Outcome) -> str:
    harms = [f"{outcome.wounds:.2f} wounds"]
    for count, what in ((outcome.units_wounded, "wounded"), (outcome.units_destroyed, "destroyed")):
        harms += [f"{count:.2f} units {what}"] if count else []
    return (
        f"win {percent(outcome.win)}, with {outcome.fame:.2f} fame and {listing(harms)} on average"
    )


def outline_play(play: Play, depth: int) -> Iterator[Line]:
    """Results of chance that call for the same play are told together."""
    for step in play.steps:
        yield Line(depth, "step", _PHASES[step.phase], step.text)
    if not play.branches:
        yield Line(depth, "result", "Result", play.ending)
    alike: dict[tuple[Line, ...], list[Branch]] = {}
    for branch in play.branches:
        alike.setdefault(tuple(outline_play(branch.play, depth + 1)), []).append(branch)
    for lines, branches in alike.items():
        chance = percent(sum(branch.probability for branch in branches))
        condition = f"If {_any_of([branch.text for branch in branches])} ({chance}):"
        whatever = len(alike) == 1 and len(branches) > 1
        yield Line(depth, "condition", "", "Whatever comes:" if whatever else condition)
        yield from lines


def _any_of(conditions: list[str]) -> str:
    """Results of one chance, with the words that they share said once."""
    start = next((s for s in _SHARED_STARTS if all(c.startswith(s) for c in conditions)), "")
    end = next((e for e in _SHARED_ENDS if all(c.endswith(e) for c in conditions)), "")
    parts = [condition.removeprefix(start).removesuffix(end) for condition in conditions]
    compound = any(" and " in part for part in parts)
    return start + ("; or ".join(parts) if compound else listing(parts, "or")) + end
