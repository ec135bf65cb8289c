"""Results and their expected values, ranked part by part in the goal's order."""

from sim.core.compiling import compiled
from sim.core.references import clear_record
from sim.mage_knight.combat.kernel.records import Aim, State, Value
from sim.mage_knight.combat.kernel.terms import N_MEASURES, N_PARTS, Goal, Measure

TOLERANCE = 1e-9
FLOOR = -1e7
"""A first part below that of any result."""
DEAD = -1e18
"""The first part of a line that breaks a rule."""


@compiled
def compare(aim: Aim, first: Value, second: Value) -> int:
    """1 if the first is better, -1 if it is worse, and 0 if they rank alike."""
    for rank in range(aim.n_ranked):
        part = aim.ranking[rank]
        difference = first.parts[part] - second.parts[part]
        if abs(difference) > TOLERANCE:
            return 1 if difference > 0 else -1
    return 0


@compiled
def set_level(aim: Aim, value: Value, level: float) -> None:
    clear_record(value)
    value.parts[aim.ranking[0]] = level


@compiled
def is_real(aim: Aim, value: Value) -> bool:
    return value.parts[aim.ranking[0]] > FLOOR / 2


@compiled
def add(value: Value, other: Value, factor: float) -> None:
    for part in range(N_PARTS):
        value.parts[part] += factor * other.parts[part]


@compiled
def tally_value(state: State, value: Value) -> None:
    """What has happened so far. Winning and the worth are left at 0."""
    for part in range(N_MEASURES):
        is_cost = Measure.WOUNDS <= part <= Measure.CARDS_PLAYED
        value.parts[part] = -state.tally[part] if is_cost else state.tally[part]
    value.parts[Measure.WORTH] = 0


@compiled
def price(aim: Aim, value: Value) -> None:
    """Work out the worth of one result."""
    parts = value.parts
    worth = 0.0
    if aim.goal == Goal.CLEAN:
        harm = parts[Measure.WOUNDS] + parts[Measure.UNITS_DESTROYED] + parts[Measure.UNITS_WOUNDED]
        worth = 0.0 if harm else parts[Measure.WIN]
    elif aim.goal == Goal.PRICES:
        for part in range(N_MEASURES):
            worth += aim.prices[part] * parts[part]
    parts[Measure.WORTH] = worth
