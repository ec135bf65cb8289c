"""Racing a bot's options against its usual choice, on the same guesses of what is hidden.

This is kernel code. A kernel that uses it names `FOLDER` among the packages that it borrows.
"""

import math
from pathlib import Path
from typing import Annotated

from sim.core.compiling import compiled
from sim.core.references import clear_record, copy_record

FOLDER = Path(__file__).parent
MAX_TRIALS = 16


class Trial:
    """A choice that is being played out, with the sum of its leads and of their squares."""

    choice: int
    lead: float
    square: float


class Race:
    """Trial 0 is the usual choice; the others record their lead over it."""

    n_trials: int
    trials: Annotated[list[Trial], MAX_TRIALS]


@compiled
def enter_trial(race: Race, choice: int) -> None:
    if race.n_trials < MAX_TRIALS:
        clear_record(race.trials[race.n_trials])
        race.trials[race.n_trials].choice = choice
        race.n_trials += 1


@compiled
def add_lead(trial: Trial, lead: float) -> None:
    trial.lead += lead
    trial.square += lead * lead


@compiled
def lead_within(trial: Trial, errors: float) -> float:
    """The summed lead, plus so many standard errors."""
    return trial.lead + errors * math.sqrt(trial.square)


@compiled
def drop_trial(race: Race, place: int) -> None:
    """The last trial takes its place, so go through them from the last."""
    race.n_trials -= 1
    copy_record(race.trials[place], race.trials[race.n_trials])


@compiled
def winning_choice(race: Race, caution: float) -> int:
    """The usual choice, unless another leads by `caution` standard errors."""
    best, most = race.trials[0].choice, 0.0
    for place in range(1, race.n_trials):
        safe_lead = lead_within(race.trials[place], -caution)
        if safe_lead > most:
            best, most = race.trials[place].choice, safe_lead
    return best
