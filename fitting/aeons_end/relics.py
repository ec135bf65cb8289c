"""Whether `steady` is right to buy so few relics: its win rate when it is made to want one, or not.

Each relic is in every market in turn, as a pile of one card, so that eagerness buys a single copy.
"""

import argparse
from functools import partial

import numpy as np
import polars as pl

from sim.aeons_end.content import Content, load_content
from sim.aeons_end.playing import Match
from sim.aeons_end.setups import read_setup
from sim.core.batches import run_batches
from sim.core.comparisons import paired_difference

EXTRA_APPEAL = {"As fitted": 0.0, "Keen": 1.5, "Eager": 4.0, "Never": -99.0}
"""Points added to each play of the relic."""


def play(content: Content, relic: str, extra: float, games: int, jobs: int | None) -> pl.DataFrame:
    batches = []
    for seed, nemesis in enumerate(content.nemeses):
        match = Match(content, read_setup(content, nemesis, market=relic))
        match.kit.records[0]["brain"]["cards"][match.kit.cards.index(relic)]["appeal"] += extra
        batches.append(partial(match.play, seed, np.arange(games)))
    return pl.concat(run_batches(batches, jobs, None))


def against(rows: pl.DataFrame, usual: pl.DataFrame) -> str:
    bought = f"{np.mean(rows['bought_1'].to_numpy() > 0):.0%}"
    if rows is usual:
        return bought
    gain = paired_difference(rows["won"].to_numpy(), usual["won"].to_numpy()).estimate
    return f"{bought}: {100 * gain.value:+.1f} ({100 * gain.low:+.1f} to {100 * gain.high:+.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="for each nemesis")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    content = load_content((), {"rules.standard.relic_pile": 1})
    print("The games in which it is bought, and the change in the win rate, in points.")
    print(f"| Relic | {' | '.join(EXTRA_APPEAL)} |")
    for id_, card in content.supply.items():
        if card.type == "relic":
            arms = [
                play(content, id_, n, options.games, options.jobs) for n in EXTRA_APPEAL.values()
            ]
            cells = (against(rows, arms[0]) for rows in arms)
            print(f"| {card.name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
