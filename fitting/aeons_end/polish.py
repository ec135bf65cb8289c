"""Try large steps in each of `steady`'s weights, one at a time, and keep those that clearly help.

A weight that matters in few games is lost in the noise of a fit that moves all weights at once.
On paired games, those few are all that differ.
"""

import argparse
import sys
from functools import cache, partial

import numpy as np

from fitting.aeons_end.steady import FIRST_SEED, MARGIN_WEIGHT, SPACE, teach, training_pairs, write
from fitting.search import Vector
from sim.aeons_end import bots
from sim.core.batches import run_batches
from sim.core.comparisons import mean_difference

STEP = 1.2
"""About a factor of three."""
MOST_STEPS = 3
HURDLES = ((100, 1.0), (600, 2.3))
"""Games for each set-up, and the gain in standard errors that a step must show on them."""
_SEEDS_OF_THE_FIT = 1000


def sweep(number: int, point: Vector, jobs: int | None) -> Vector:
    """Each sweep has its own seeds and player counts."""
    rotation = training_pairs()
    pairs = rotation[number % len(rotation)]

    @cache
    def scores(at: tuple[float, ...], hurdle: int) -> Vector:
        teach(pairs, np.array(at))
        seed = FIRST_SEED + _SEEDS_OF_THE_FIT * (1 + number * len(HURDLES) + hurdle)
        games = np.arange(HURDLES[hurdle][0])
        # Each nemesis has its own luck, so that all games are independent.
        matches = (match for pair in pairs for match in pair)
        batches = [partial(match.play, seed + n, games) for n, match in enumerate(matches)]
        frames = run_batches(batches, jobs, None)
        return np.concatenate([rows["won"] + MARGIN_WEIGHT * rows["margin"] for rows in frames])

    def helps(tried: Vector) -> bool:
        gains = (
            mean_difference(scores(tuple(tried), hurdle) - scores(tuple(point), hurdle))
            for hurdle in range(len(HURDLES))
        )
        return all(
            gain.centre > least * gain.standard_error
            for gain, (_, least) in zip(gains, HURDLES, strict=True)
        )

    for name, step in zip(SPACE.names, STEP * np.eye(len(point)), strict=True):
        for way in (step, -step):
            steps = 0
            while steps < MOST_STEPS and helps(point + way):
                point, steps = point + way, steps + 1
            if steps:
                print(number, *name, SPACE.weights_at(point)[name[0]][name[1]], file=sys.stderr)
                break
    return point


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sweeps", type=int, default=2)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    point = SPACE.point_of(bots.WEIGHTS.of("steady"))
    for number in range(options.sweeps):
        point = sweep(number, point, options.jobs)
        write(point)


if __name__ == "__main__":
    main()
