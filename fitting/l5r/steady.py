"""Fit the weights of L5R's `steady` by self-play, with CMA-ES, and rewrite its file.

The fit starts from the novice's guesses, or with --resume from the file as it is. Each generation's
candidates play the same fresh games, most against the mean of the search so far, and some against
the novice. It never sees the held-out deck, or a seed below FIRST_SEED.
"""

import argparse
from functools import partial

import numpy as np
from numpy.typing import NDArray

from fitting.search import Search, Vector, WeightSpace
from sim.core.batches import in_order
from sim.core.weights import Weights
from sim.l5r import bots
from sim.l5r.content import load_content
from sim.l5r.playing import Match
from sim.l5r.setups import Setup

HELD_OUT_DECK = "dragon"
FIRST_SEED = 1_000_000
STEP = 0.28
RESUMING_STEP = 0.2
MARGIN_WEIGHT = 0.5
PULL = 2e-3
"""Towards the first guesses."""
PROBE_GAMES = 4
FEWEST_CHANGED = 0.03
"""A weight is fitted only if it changes this share of the games. Others would drift at random."""
FIXED = {("price", "win"), ("bid", "spread"), ("bid", "guess")}
"""The first sets the scale. Against one opponent, the others would shrink to a pure strategy."""
SIGNED = {
    ("plan", "attack_edge"): 1.0,
    ("plan", "defence_edge"): 1.0,
    ("plan", "least"): 0.7,
    ("plan", "deterrent"): 1.0,
    ("buy", "clear"): 0.7,
    ("buy", "clear_holding"): 1.0,
    ("buy", "mulligan"): 0.6,
    ("bid", "late"): 0.4,
    ("body", "base"): 0.6,
    ("body", "glory"): 0.2,
}
"""Weights that may change sign, with their unit. The others move by factors."""
DELICATE = {("body", "persist"): 0.3, ("buy", "clear_cost"): 0.5, ("plan", "strength"): 0.5}
"""These take smaller steps."""

SPACE = WeightSpace(bots.WEIGHTS.of("novice"), SIGNED, DELICATE)


def training_matches() -> list[list[Match]]:
    """Sets of matches, in each of which every deck has each seat twice and the novice plays two."""
    content = load_content()
    decks = [deck for id_, deck in content.decks.items() if id_ != HELD_OUT_DECK]

    def match(seat: int, shift: int, bot: str) -> Match:
        setup = Setup(decks[seat % len(decks)], decks[(seat + shift) % len(decks)], "steady", bot)
        return Match(content, setup)

    return [
        [match(seat, 2 * turn + step, "steady") for seat in range(len(decks)) for step in (0, 1)]
        + [match(2 * turn + step, turn + 1, "novice") for step in (0, 1)]
        for turn in range(len(decks) // 2)
    ]


def results(match: Match, candidates: list[Weights], seed: int, games: int) -> Vector:
    found = []
    for weights in candidates:
        match.kit.teach(0, weights)
        rows = match.play(seed, np.arange(games))
        found.append(rows["won"].to_numpy() + MARGIN_WEIGHT * rows["margin"].to_numpy())
    return np.array(found, float)


def play(matches: list[Match], points: list[Vector], seed: int, games: int, jobs: int) -> Vector:
    """A row for each point, with the result of each game."""
    candidates = [SPACE.weights_at(point) for point in points]
    batches = [
        partial(results, each, candidates, seed + n, games) for n, each in enumerate(matches)
    ]
    with in_order(batches, jobs) as found:
        return np.hstack(list(found))


def seat_opponents(matches: list[Match], point: Vector) -> None:
    for match in matches:
        if match.setup.against_bot == "steady":
            match.kit.teach(1, SPACE.weights_at(point))


def fitted_weights(matches: list[Match], jobs: int) -> NDArray[np.bool_]:
    """Which of the weights enough games depend on."""
    start, steps = np.zeros(len(SPACE.names)), np.eye(len(SPACE.names))
    seat_opponents(matches, start)
    found = play(matches, [start, *steps, *-steps], FIRST_SEED, PROBE_GAMES, jobs)
    changed = (found[1:] != found[0]).mean(axis=1).reshape(2, -1).max(axis=0)
    return np.array([name not in FIXED for name in SPACE.names] & (changed >= FEWEST_CHANGED))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--games", type=int, default=20, help="for each candidate and match")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the fitted weights")
    options = parser.parse_args()

    rotation = training_matches()
    is_fitted = fitted_weights(rotation[0], options.jobs)
    start = SPACE.point_of(bots.WEIGHTS.of("steady" if options.resume else "novice"))
    step = RESUMING_STEP if options.resume else STEP
    search = Search(SPACE, start, is_fitted, step, options.seed)
    for generation in range(options.generations):
        matches = rotation[generation % len(rotation)]
        seed = FIRST_SEED * options.seed + len(matches) * (generation + 1)
        seat_opponents(matches, search.best)
        strengths = play(matches, search.ask(), seed, options.games, options.jobs).mean(1)
        search.tell(strengths.tolist(), PULL)
        SPACE.write(search.best, bots.WEIGHTS.folder / "steady.toml", "fitting/l5r")


if __name__ == "__main__":
    main()
