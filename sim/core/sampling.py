"""How many games to play, and on which luck."""

from dataclasses import dataclass

from sim.core.batches import count_workers
from sim.core.errors import InputError

MAX_GAMES = 1_000_000
FINEST_PRECISION = 0.001


@dataclass(frozen=True)
class Sampling:
    """With neither `games` nor `precision`, the cost of the first games decides."""

    seed: int = 0
    jobs: int | None = None
    games: int | None = None
    precision: float | None = None


def read_sampling(
    seed: int, jobs: int | None, games: int | None, precision: float | None
) -> Sampling:
    if games is not None and precision is not None:
        raise InputError("--games and --precision both set the size of the sample. Keep one.")
    if games is not None and not (isinstance(games, int) and 2 <= games <= MAX_GAMES):
        raise InputError(f"--games must be from 2 to {MAX_GAMES:,}, not {games}.")
    if precision is not None and not FINEST_PRECISION <= precision <= 0.5:
        raise InputError(
            f"--precision is a half-width from {FINEST_PRECISION} to 0.5, not {precision}. "
            "For 1 percentage point, write 0.01."
        )
    if not isinstance(seed, int):
        raise InputError(f"--seed must be a whole number, not {seed!r}.")
    return Sampling(seed, count_workers(jobs), games, precision)
