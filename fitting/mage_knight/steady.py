"""Fit the weights of Mage Knight's `steady` on solo games, with CMA-ES, and rewrite its file.

Solo Conquest fits all but the drive to find a city, and First Reconnaissance then fits that. Each
generation's candidates play the same fresh games. The fit never sees a seed below FIRST_SEED.
"""

import argparse
from functools import partial

import numpy as np

from fitting.search import Search, Vector, Weights, WeightSpace
from sim.core.batches import in_order
from sim.mage_knight.content import load_content
from sim.mage_knight.scenarios import bots
from sim.mage_knight.scenarios.numbering import Numbering
from sim.mage_knight.scenarios.playing import Match
from sim.mage_knight.scenarios.setups import Setup

FIRST_SEED = 1_000_000
PULL = 5e-4
"""Towards the first guesses."""
STAGES = {"solo-conquest": 150.0, "first-reconnaissance": 400.0}
"""For each scenario, the points of score that count as much as its goal."""
FIXED = {
    ("effect", "move"),
    ("fight", "hope"),
    ("fight", "sure"),
    ("price", "idle"),
    ("price", "spite"),
    ("pull", "crowd"),
}
"""The first sets the scale, and the next two trade time for strength. Solo games skip the rest."""
SIGNED = {("price", "plunder"): 1.5, ("seek", "explore"): 3.0, ("conquer", "explore"): 4.0}
"""Weights that may change sign, with their unit. The others move by factors."""
DELICATE = {("fight", "cards"): 0.5, ("pull", "first"): 0.5, ("pull", "decay"): 0.7}
"""These take smaller steps."""

SPACE = WeightSpace(bots.WEIGHTS.of("novice"), SIGNED, DELICATE)


def strength(scenario: str, weights: Weights, seed: int, games: int) -> float:
    """A game counts for its goal, for how near a loss came to it, and for its score."""
    content = load_content()
    match = Match(content, Setup(scenario, 1))
    bots.teach(match.tables[0]["brains"][0], content, Numbering(content), weights)
    rows = match.play(seed, np.arange(games))
    won, margin, score = (rows[name].to_numpy() for name in ("won", "margin", "score"))
    return float(np.mean(won / 2 + np.minimum(margin, 0) + score / STAGES[scenario]))


def fit(scenario: str, start: Vector, options: argparse.Namespace) -> Vector:
    is_seeking = scenario == "first-reconnaissance"
    is_fitted = np.array(
        [(name[0] == "seek") == is_seeking and name not in FIXED for name in SPACE.names]
    )
    search = Search(SPACE, start, is_fitted, options.step, options.seed)
    kept = np.where(is_fitted, 0, start)
    for generation in range(options.seeking if is_seeking else options.generations):
        seed = FIRST_SEED * options.seed + generation
        candidates = [SPACE.weights_at(kept + point) for point in search.ask()]
        batches = [partial(strength, scenario, each, seed, options.games) for each in candidates]
        with in_order(batches, options.jobs) as strengths:
            search.tell(list(strengths), PULL)
        SPACE.write(kept + search.best, bots.WEIGHTS.folder / "steady.toml", "fitting/mage_knight")
    return kept + search.best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=100, help="of Solo Conquest")
    parser.add_argument("--seeking", type=int, default=20, help="those of First Reconnaissance")
    parser.add_argument("--games", type=int, default=40, help="for each candidate")
    parser.add_argument("--step", type=float, default=0.3)
    parser.add_argument("--resume", action="store_true", help="start from the shipped weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=0)
    options = parser.parse_args()

    point = SPACE.point_of(bots.WEIGHTS.of("steady" if options.resume else "novice"))
    for scenario in STAGES:
        point = fit(scenario, point, options)


if __name__ == "__main__":
    main()
