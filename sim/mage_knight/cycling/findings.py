"""The answer about a round, as it is printed and saved."""

from dataclasses import dataclass
from typing import Literal

from sim.core.statistics import Interval


@dataclass(frozen=True, kw_only=True)
class HandTurn:
    """One turn. All but `p_reached` is given that the round has this turn."""

    turn: int
    p_reached: float
    cards: float
    wounds: float
    deck: float
    p_rest: float
    p_need: float | None
    move: float
    attack: float
    block: float
    influence: float
    distribution: dict[str, tuple[float, ...]]
    """For each measure, the chance that the most a hand can reach is 0, 1, 2..."""
    games: int
    intervals: dict[str, Interval]


@dataclass(frozen=True, kw_only=True)
class RoundCycle:
    title: str
    setting: tuple[str, ...]
    policy: tuple[str, ...]
    omitted_effects: tuple[str, ...]
    need: dict[str, int]
    rows: tuple[HandTurn, ...]
    mean_turns: float
    """Turns until neither deck nor hand holds a card to play."""
    deck_lasts: float
    """Turns until the deck is empty, when the end of the round can be called (MK-G18)."""
    intervals: dict[str, Interval]
    method: Literal["exact", "sampled"]
    games: int
    seed: int
    seconds: float
