"""The answer to a fight, as plain data that can be saved."""

from dataclasses import dataclass, field
from typing import Literal

from sim.core.statistics import Interval
from sim.mage_knight.combat.play import Outcome, Play

Method = Literal["exact", "sampled", "bounded"]


@dataclass(frozen=True, kw_only=True)
class Headlines:
    """The headline figures of some fights. `intervals` is empty unless they were sampled."""

    p_win: float
    p_clean: float
    expected_wounds: float
    expected_fame: float
    intervals: dict[str, Interval] = field(default_factory=dict)
    games: int
    """The fights sampled; or, where all were counted, the distinct fights solved."""


@dataclass(frozen=True, kw_only=True)
class Figures(Headlines):
    expected: Outcome


@dataclass(frozen=True, kw_only=True)
class ConditionalPlay:
    """The best play if no earlier one's `condition` holds. `hand` and `source` are an example."""

    condition: str
    probability: float
    hand: tuple[str, ...]
    source: tuple[str, ...]
    play: Play
    alternative: Play | None = None
    """The best play under the other goal, where that trades winning for safety or the reverse."""


@dataclass(frozen=True, kw_only=True)
class Row(Figures):
    """One combination of tokens. Its figures hold once these tokens are face up."""

    enemies: tuple[str, ...]
    title: str
    probability: float
    exact: bool
    plays: tuple[ConditionalPlay, ...]


@dataclass(frozen=True, kw_only=True)
class WhatIf(Figures):
    """The figures after one small change."""

    change: str


@dataclass(frozen=True, kw_only=True)
class Odds(Figures):
    title: str
    setting: tuple[str, ...]
    """The set-up in words."""
    goal: str
    method: Method
    rows: tuple[Row, ...]
    units: tuple[str, ...]
    other_goal: WhatIf | None
    advice: tuple[WhatIf, ...] | None
    """The small changes that help to win. None where they were not looked for."""
    p_unpayable: float
    """The chance that the reserve cannot be paid. All other figures are given that it can."""
    omitted_effects: tuple[str, ...]
    seed: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Cell(Headlines):
    """One enemy against one hero's starting deck, by day or by night."""

    enemy: str
    hero: str
    time: Literal["day", "night"]
    exact: bool


@dataclass(frozen=True, kw_only=True)
class EnemyLabel:
    name: str
    pile: str
    expansion: str | None
    fame: int


@dataclass(frozen=True, kw_only=True)
class Table:
    """Enemies against starting decks. `heroes` maps ids to names."""

    setting: tuple[str, ...]
    goal: str
    method: Method
    enemies: dict[str, EnemyLabel]
    heroes: dict[str, str]
    rows: tuple[Cell, ...]
    omitted_effects: tuple[str, ...]
    games: int
    seed: int
    seconds: float
