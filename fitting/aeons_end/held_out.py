"""The bots' win rates on seeds, cards and a nemesis that the fit never saw."""

import argparse
from functools import partial

import numpy as np
import polars as pl

from fitting.aeons_end.steady import HELD_OUT_NEMESIS, SEEN_SETS
from sim.aeons_end.content import load_content
from sim.aeons_end.playing import Match
from sim.aeons_end.setups import read_setup
from sim.core.batches import run_batches
from sim.core.statistics import wilson_interval

SEED = 0
UNSEEN_SETS = "the-depths, the-nameless"


def win_rate(bot: str, nemeses: list[str], games: int, sets: str) -> str:
    content = load_content()
    setups = [read_setup(content, id_, bot=bot, mages=sets, market=sets) for id_ in nemeses]
    batches = [partial(Match(content, setup).play, SEED, np.arange(games)) for setup in setups]
    won = pl.concat(run_batches(batches, None, bot))["won"].to_numpy()
    low, high = wilson_interval(float(won.mean()), len(won))
    return f"{won.mean():.1%} ({100 * low:.1f}-{100 * high:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="a nemesis; expert plays 1 in 50")
    games = parser.parse_args().games
    every = list(load_content().nemeses)
    cases = {
        "Every nemesis": (every, ""),
        f"{HELD_OUT_NEMESIS}, held out": ([HELD_OUT_NEMESIS], ""),
        f"With {SEEN_SETS}": (every, SEEN_SETS),
        f"With {UNSEEN_SETS}, held out": (every, UNSEEN_SETS),
    }
    sizes = {"novice": games, "steady": games, "expert": games // 50}
    print(f"| Set-up | {' | '.join(sizes)} |")
    for title, (nemeses, sets) in cases.items():
        rates = (win_rate(bot, nemeses, size, sets) for bot, size in sizes.items())
        print(f"| {title} | {' | '.join(rates)} |", flush=True)


if __name__ == "__main__":
    main()
