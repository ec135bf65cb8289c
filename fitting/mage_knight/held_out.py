"""The Mage Knight bots' goal rates and scores, on seeds that the fit never saw."""

import argparse
from functools import partial

import numpy as np
import polars as pl

from sim.core.batches import run_batches
from sim.core.bots import BOTS
from sim.core.statistics import wilson_interval
from sim.mage_knight.content import load_content
from sim.mage_knight.scenarios.playing import Match
from sim.mage_knight.scenarios.setups import Setup

SEED = 0
BATCH = 25
EXPERT_SHARE = 10
TABLE_SHARE = 20
"""Games of several players are so many times fewer."""


def play(setup: Setup, games: int, jobs: int) -> pl.DataFrame:
    match, indices = Match(load_content(), setup), np.arange(games)
    batches = [partial(match.play, SEED, indices[n : n + BATCH]) for n in range(0, games, BATCH)]
    return pl.concat(run_batches(batches, jobs or None, f"{setup.scenario}, {setup.bot}"))


def describe(rows: pl.DataFrame) -> str:
    """The games, the goal rate and the mean score, with 95% intervals."""
    won, scores = int(rows["won"].sum()), rows["score"].to_numpy()
    low, high = wilson_interval(won / len(rows), len(rows))
    error = 1.96 * scores.std(ddof=1) / np.sqrt(len(rows))
    rate = f"{won / len(rows):.1%} ({100 * low:.1f}-{100 * high:.1f})"
    return f"{len(rows):,} | {rate} | {scores.mean():.1f} ± {error:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="of each solo scenario and bot")
    parser.add_argument("--jobs", type=int, default=0)
    options = parser.parse_args()
    scenarios = load_content().scenarios

    print("| Scenario | Players | Bot | Games | Goal met | Score |\n|---|---|---|---|---|---|")
    layouts = [(players, id_) for id_ in scenarios for players in scenarios[id_].layouts]
    for players, id_ in sorted(layouts, key=lambda layout: layout[0] > 1):
        for bot in BOTS if players == 1 else ["steady"]:
            share = TABLE_SHARE if players > 1 else EXPERT_SHARE if bot == "expert" else 1
            rows = play(Setup(id_, players, bot=bot), max(2, options.games // share), options.jobs)
            print(f"| {scenarios[id_].name} | {players} | `{bot}` | {describe(rows)} |", flush=True)


if __name__ == "__main__":
    main()
