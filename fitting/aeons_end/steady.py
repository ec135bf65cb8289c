"""Fit the `steady` bot's weights by self-play, with CMA-ES, and rewrite its file.

The fit starts from the novice's first guesses. Each generation plays fresh seeds, the same for all
its candidates. It never sees the held-out nemesis, the held-out sets, or a seed below FIRST_SEED.
"""

import argparse
from functools import partial

import numpy as np

from fitting.search import Search, Vector, WeightSpace
from sim.aeons_end import bots
from sim.aeons_end.content import load_content
from sim.aeons_end.playing import Match
from sim.aeons_end.setups import read_setup
from sim.core.batches import run_batches

HELD_OUT_NEMESIS = "knight-of-shackles"
SEEN_SETS = "war-eternal"
"""Beside the base game. The Depths and The Nameless are held out."""
FIRST_SEED = 1_000_000
STEP = 0.35
MARGIN_WEIGHT = 0.5
PULL = 2e-4
"""Towards the first guesses."""
PROBE_GAMES = 30
FEWEST_CHANGED = 0.005
"""A weight is fitted only if it changes this share of the games. Others would drift at random."""
SIGNED = {
    ("appeal", "cost"): 0.1,
    ("appeal", "gem"): 0.5,
    ("appeal", "relic"): 0.5,
    ("appeal", "spell"): 0.5,
    ("deck", "destroying"): 1.5,
    ("deck", "small_targets"): 0.5,
    ("minion", "base"): 2.0,
    ("charge", "base"): 2.0,
    ("breach", "any"): 0.15,
    ("turn", "stuck_spell"): 0.3,
    ("turn", "keep_thin"): 0.6,
    ("token", "armor_order"): 0.3,
}
"""Weights that may change sign, with their unit. The others move by factors."""

SPACE = WeightSpace(bots.WEIGHTS.of("novice"), SIGNED)


def training_pairs() -> list[list[tuple[Match, Match]]]:
    """For each nemesis, the default set-up and a wider one. Each list has other player counts."""
    content = load_content()
    nemeses = [id_ for id_ in content.nemeses if id_ != HELD_OUT_NEMESIS]

    def wider(nemesis: str, players: int) -> Match:
        return Match(
            content, read_setup(content, nemesis, players, mages=SEEN_SETS, market=SEEN_SETS)
        )

    usual = [Match(content, read_setup(content, nemesis)) for nemesis in nemeses]
    return [
        [(match, wider(match.setup.nemesis, 1 + (n + shift) % 4)) for n, match in enumerate(usual)]
        for shift in range(4)
    ]


def strength(pair: tuple[Match, Match], seed: int, games: int) -> float:
    """The square root makes a gain against a hard nemesis count for more."""
    rows = [
        match.play(seed, np.arange(n)) for match, n in zip(pair, (games, games // 2), strict=True)
    ]
    won, margin = (
        np.concatenate([frame[name] for frame in rows]).mean() for name in ("won", "margin")
    )
    return float(np.sqrt(won + 0.05) + MARGIN_WEIGHT * margin)


def teach(pairs: list[tuple[Match, Match]], point: Vector) -> None:
    weights = SPACE.weights_at(point)
    for pair in pairs:
        for match in pair:
            match.kit.teach(weights)


def idle_weights(pairs: list[tuple[Match, Match]], point: Vector) -> list[int]:
    """The places of the weights that hardly any game depends on."""

    def margins(at: Vector) -> Vector:
        teach(pairs, at)
        games = np.arange(PROBE_GAMES)
        return np.array(
            [match.play(FIRST_SEED, games)["margin"] for pair in pairs for match in pair]
        )

    usual = margins(point)
    return [
        place
        for place, step in enumerate(1.5 * np.eye(len(point)))
        if max((margins(point + way) != usual).mean() for way in (step, -step)) < FEWEST_CHANGED
    ]


def write(point: Vector) -> None:
    SPACE.write(point, bots.WEIGHTS.folder / "steady.toml", "fitting/aeons_end")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=220)
    parser.add_argument("--games", type=int, default=80, help="for each candidate and nemesis")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--step", type=float, default=STEP)
    parser.add_argument("--resume", action="store_true", help="start from steady's own weights")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()

    rotation = training_pairs()
    start = SPACE.point_of(bots.WEIGHTS.of("steady" if options.resume else "novice"))
    is_fitted = ~np.isin(np.arange(len(start)), idle_weights(rotation[0], start))
    search = Search(SPACE, start, is_fitted, options.step, options.seed)
    for generation in range(options.generations):
        seed = FIRST_SEED * options.seed + generation
        pairs, strengths = rotation[generation % len(rotation)], []
        for point in search.ask():
            teach(pairs, point)
            batches = [partial(strength, pair, seed, options.games) for pair in pairs]
            strengths.append(float(np.mean(run_batches(batches, options.jobs, None))))
        search.tell(strengths, PULL)
        write(search.best)


if __name__ == "__main__":
    main()
