"""The answer about buying plans, as it is printed and saved."""

from dataclasses import dataclass
from typing import Literal

from sim.core.statistics import Interval


@dataclass(frozen=True, kw_only=True)
class PlanTurn:
    """One of the mage's turns. `hand` and `actions` are the likeliest, with chance `p_typical`."""

    plan: int
    turn: int
    hand: tuple[str, ...]
    actions: tuple[str, ...]
    p_typical: float
    aether: float
    unspent: float
    damage: float
    total_damage: float
    distribution: dict[str, tuple[float, ...]]
    """For aether and damage, the chance of 0, 1, 2..."""
    games: int
    intervals: dict[str, Interval]


@dataclass(frozen=True, kw_only=True)
class StepTiming:
    """A mean turn is over the games in which it came to that, and None if there were none."""

    step: str
    is_card: bool
    p_passed_over: float
    p_paid: float
    paid_turn: float | None
    p_in_hand: float
    in_hand_turn: float | None
    intervals: dict[str, Interval]


@dataclass(frozen=True, kw_only=True)
class PlanTotal:
    """`delta` is the total damage less the best plan's, and `behind` if beyond luck."""

    plan: int
    steps: tuple[StepTiming, ...]
    total_aether: float
    total_unspent: float
    total_damage: float
    delta: float
    behind: bool
    intervals: dict[str, Interval]


@dataclass(frozen=True, kw_only=True)
class PlanCycle:
    title: str
    setting: tuple[str, ...]
    policy: tuple[str, ...]
    omitted_effects: tuple[str, ...]
    names: dict[str, str]
    """The name of each card and step, by its id."""
    turns: int
    plans: tuple[PlanTotal, ...]
    rows: tuple[PlanTurn, ...]
    method: Literal["exact", "sampled"]
    games: int
    seed: int
    seconds: float
