"""Aeon's End's speed: against pyminion in the same run, and on one worker against two.

pyminion, a Dominion engine in plain Python, plays two BigMoney bots. With its log switched off it
still builds each record, so it is also timed with logging disabled altogether. `steady` plays
every nemesis in the default set-up, from the deal to a frame of rows.
"""

import logging
import time
from functools import partial

import numpy as np

from sim.aeons_end.content import load_content
from sim.aeons_end.playing import Match
from sim.aeons_end.setups import read_setup
from sim.core.batches import run_batches

DOMINION_GAMES = 300
GAMES = {"novice": 4000, "steady": 4000, "expert": 40}
REPEATS = 5
LOGGING = {"its log switched off": logging.NOTSET, "all of Python's logging disabled": logging.INFO}


def pyminion_turns_a_second(disabled_level: int) -> float:
    from pyminion.bots.examples import BigMoney
    from pyminion.expansions.base import base_set
    from pyminion.game import Game

    logging.disable(disabled_level)
    game = Game([BigMoney("first"), BigMoney("second")], [base_set], log_stdout=False)
    started = time.perf_counter()
    turns = sum(each.turns for _ in range(DOMINION_GAMES) for each in game.play().player_summaries)
    return float(turns / (time.perf_counter() - started))


def speed(bot: str, jobs: int) -> tuple[float, float]:
    """Games and player turns a second."""
    content = load_content()
    matches = [Match(content, read_setup(content, id_, bot=bot)) for id_ in content.nemeses]
    matches[0].play(0, [0])
    batches = [partial(match.play, 0, np.arange(GAMES[bot])) for match in matches] * jobs
    started = time.perf_counter()
    frames = run_batches(batches, jobs, None)
    seconds = time.perf_counter() - started
    turns = sum(int(frame["player_turns"].sum()) for frame in frames)
    return len(batches) * GAMES[bot] / seconds, turns / seconds


def main() -> None:
    runs = [
        (
            *speed("steady", 1),
            *map(pyminion_turns_a_second, LOGGING.values()),
            speed("steady", 2)[0],
        )
        for _ in range(REPEATS)
    ]
    games, turns, *baselines, on_two = np.median(runs, axis=0)
    print(f"steady: {games:,.0f} games/s, {turns:,.0f} player turns/s")
    for title, baseline in zip(LOGGING, baselines, strict=True):
        print(f"  {turns / baseline:.1f} times pyminion with {title} ({baseline:,.0f} turns/s)")
    print(f"  two workers: {on_two / games:.2f} times one")
    print(f"novice: {speed('novice', 1)[0]:,.0f} games/s")
    expert = speed("expert", 1)[0]
    print(f"expert: {expert:,.0f} games/s, {games / expert:.0f} times the cost of steady")


if __name__ == "__main__":
    main()
