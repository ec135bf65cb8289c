"""Whole games of Mage Knight on one core, from the deal to a frame of rows. Times are CPU time."""

import resource
import sys
import time

import numpy as np

from sim.mage_knight.content import load_content
from sim.mage_knight.scenarios.playing import Match
from sim.mage_knight.scenarios.setups import Setup

GAMES = {
    Setup("first-reconnaissance", 1, bot="novice"): 500,
    Setup("first-reconnaissance", 1): 500,
    Setup("first-reconnaissance", 1, bot="expert"): 30,
    Setup("solo-conquest", 1, bot="novice"): 100,
    Setup("solo-conquest", 1): 100,
    Setup("solo-conquest", 1, bot="expert"): 10,
    Setup("full-conquest", 4): 20,
    Setup("full-cooperation", 3): 20,
}


def games_a_second(setup: Setup, games: int) -> float:
    match = Match(load_content(), setup)
    match.play(1, [0])
    started = time.process_time()
    match.play(0, np.arange(games))
    return games / (time.process_time() - started)


def main() -> None:
    for setup, games in GAMES.items():
        speed = games_a_second(setup, games)
        print(f"{setup.scenario} for {setup.players}, {setup.bot}: {speed:,.1f} games/s")
    units_per_megabyte = 1e6 if sys.platform == "darwin" else 1e3
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_per_megabyte
    print(f"peak memory: {peak:.0f} MB")


if __name__ == "__main__":
    main()
