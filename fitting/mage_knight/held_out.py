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
TABLES = (2, 3, 4)


def play(setup: Setup, games: int, jobs: int) -> pl.DataFrame:
    match, indices = Match(load_content(), setup), np.arange(games)
    batches = [partial(match.play, SEED, indices[n : n + BATCH]) for n in range(0, games, BATCH)]
    return pl.concat(run_batches(batches, jobs or None, f"{setup.scenario}, {setup.bot}"))


def describe(rows: pl.DataFrame) -> str:
    """Two cells: the goal rate and the mean score, with 95% intervals."""
    rate, scores = float(rows["won"].to_numpy().mean()), rows["score"].to_numpy()
    low, high = wilson_interval(rate, len(rows))
    error = 1.96 * scores.std(ddof=1) / np.sqrt(len(rows))
    return f"{rate:.1%} ({100 * low:.1f}-{100 * high:.1f}) | {scores.mean():.1f} ± {error:.1f}"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(firsts: list[str], subjects: list[str]) -> None:
    print_row(*firsts, *(f"{each}: goal met | Score" for each in subjects))
    print("|---" * (len(firsts) + 2 * len(subjects)) + "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="of each solo scenario and bot")
    parser.add_argument("--jobs", type=int, default=0)
    options = parser.parse_args()
    scenarios = load_content().scenarios

    solos = [id_ for id_ in scenarios if 1 in scenarios[id_].layouts]
    print_head(["Bot, alone", "Games"], [scenarios[id_].name for id_ in solos])
    for bot in BOTS:
        games = max(2, options.games // (EXPERT_SHARE if bot == "expert" else 1))
        cells = (describe(play(Setup(id_, 1, bot=bot), games, options.jobs)) for id_ in solos)
        print_row(f"`{bot}`", f"{games:,}", *cells)

    games = max(2, options.games // TABLE_SHARE)
    print(f"\nWith `steady` in every seat, over {games} games each.\n")
    print_head(["Scenario"], [f"{players} players" for players in TABLES])
    for id_, scenario in scenarios.items():
        if counts := scenario.layouts.keys() & TABLES:
            played = {n: describe(play(Setup(id_, n), games, options.jobs)) for n in counts}
            print_row(scenario.name, *(played.get(players, "|") for players in TABLES))


if __name__ == "__main__":
    main()
