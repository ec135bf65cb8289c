"""A row's plays as indented lines, which the terminal, HTML and JSON all show."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sim.mage_knight.combat.odds import Row
from sim.mage_knight.combat.phrases import listing, percent
from sim.mage_knight.combat.play import Branch, Play

_PHASES = {
    "move": "Move",
    "ranged": "Ranged",
    "block": "Block",
    "damage": "Damage",
    "attack": "Attack",
    "after": "After",
}
_TRADE_OFFS = {"win": "Or play safe", "safe": "Or play to win"}


@dataclass(frozen=True)
class Line:
    depth: int
    kind: Literal["condition", "step", "result"]
    label: str
    text: str

    def indented(self) -> str:
        return "  " * self.depth + (f"{self.label}: {self.text}" if self.label else self.text)


def outline_row(row: Row, goal: str) -> Iterator[Line]:
    for entry in row.plays:
        depth = bool(entry.condition)
        if entry.condition:
            is_example = entry.condition.startswith("For example")
            chance = "" if is_example else f" ({percent(entry.probability)})"
            yield Line(0, "condition", "", f"{entry.condition}{chance}:")
        yield from outline_play(entry.play, depth)
        if entry.alternative:
            yield Line(depth, "condition", "", f"{_TRADE_OFFS[goal]}:")
            yield from outline_play(entry.alternative, depth + 1)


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
        condition = listing((branch.text for branch in branches), "or")
        whatever = len(alike) == 1 and len(branches) > 1
        yield Line(
            depth, "condition", "", "Whatever comes:" if whatever else f"If {condition} ({chance}):"
        )
        yield from lines
