"""How many games to play, and on which luck."""

import math
from dataclasses import dataclass

from sim.core.batches import Workers, count_workers
from sim.core.cluster import Cluster, read_address
from sim.core.errors import InputError
from sim.core.statistics import Z_95, wilson_interval

MAX_GAMES = 1_000_000
SAMPLED_FIGHTS = range(2, MAX_GAMES + 1)
PLAYED_GAMES = range(1, 100_000_001)
FINEST_PRECISION = 0.001
WIDEST_PRECISION = 0.5
FIRST_CHECK = 500
CHECK_STEP = 100


@dataclass(frozen=True)
class Sampling:
    """With neither `games` nor `precision`, the cost of the first games decides."""

    seed: int = 0
    jobs: int | None = None
    games: int | None = None
    precision: float | None = None
    cluster: str | None = None
    """The address of a Dask scheduler. Like `jobs`, it changes no result."""

    @property
    def workers(self) -> Workers:
        """Where batches run. What cannot travel to a cluster still runs on `jobs` threads."""
        return self.jobs if self.cluster is None else Cluster(self.cluster)

    @property
    def python_workers(self) -> Workers:
        """Where batches run that hold the GIL, and so gain nothing from threads."""
        return 1 if self.cluster is None else self.workers


def read_sampling(
    seed: int,
    jobs: int | None,
    games: int | None,
    precision: float | None,
    allowed: range = SAMPLED_FIGHTS,
    cluster: str | None = None,
    widest: float = WIDEST_PRECISION,
) -> Sampling:
    """A cluster is reached and checked here, so that its faults are told before any work."""
    if games is not None and precision is not None:
        raise InputError("--games and --precision both set the size of the sample. Keep one.")
    if games is not None and not (isinstance(games, int) and games in allowed):
        raise InputError(f"--games must be from {allowed[0]} to {allowed[-1]:,}, not {games}.")
    if precision is not None and not FINEST_PRECISION <= precision <= widest:
        raise InputError(
            f"--precision is a half-width from {FINEST_PRECISION} to {widest:g}, not {precision}."
            + " For 1 percentage point, write 0.01." * (widest == WIDEST_PRECISION)
        )
    if not isinstance(seed, int):
        raise InputError(f"--seed must be a whole number, not {seed!r}.")
    jobs = count_workers(jobs)
    if cluster is not None:
        cluster = read_address(cluster)
        Cluster(cluster).connection().check()
    return Sampling(seed, jobs, games, precision, cluster)


def next_check(wins: int, games: int, precision: float) -> int:
    """The size at which to look at a sample next, which is `games` once it is precise enough.

    Looking after every batch would stop on lucky streaks, and the intervals would miss too often.
    So the sample goes straight to the size that its rate so far calls for.
    """
    if games < FIRST_CHECK:
        return FIRST_CHECK
    rate = wins / games
    checks = range(games, most_games(precision) + 1, CHECK_STEP)
    return next((n for n in checks if _half_width(rate, n) <= precision), games)


def most_games(precision: float) -> int:
    """The size at which any win rate is known to this half-width."""
    at_even_odds = (Z_95 / precision / 2) ** 2
    return max(FIRST_CHECK, CHECK_STEP * math.ceil(at_even_odds / CHECK_STEP))


def _half_width(rate: float, games: int) -> float:
    low, high = wilson_interval(rate, games)
    return (high - low) / 2
