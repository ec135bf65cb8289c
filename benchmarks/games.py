"""Aeon's End's speed on one core, against pyminion in the same run.

pyminion, a Dominion engine in plain Python, plays two BigMoney bots. With its log switched off it
still builds each record, so it is also timed with logging disabled altogether. `steady` plays
every nemesis in the default set-up, from the deal to a frame of rows.
"""

import logging
import time

import numpy as np

from sim.aeons_end.content import load_content
from sim.aeons_end.playing import Match
from sim.aeons_end.setups import read_setup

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


def speed(bot: str) -> tuple[float, float]:
    """Games and player turns a second."""
    content = load_content()
    matches = [Match(content, read_setup(content, id_, bot=bot)) for id_ in content.nemeses]
    matches[0].play(0, [0])
    started = time.perf_counter()
    frames = [match.play(0, np.arange(GAMES[bot])) for match in matches]
    seconds = time.perf_counter() - started
    turns = sum(int(frame["player_turns"].sum()) for frame in frames)
    return len(matches) * GAMES[bot] / seconds, turns / seconds


def main() -> None:
    runs = [
        (*speed("steady"), *map(pyminion_turns_a_second, LOGGING.values())) for _ in range(REPEATS)
    ]
    games, turns, *baselines = np.median(runs, axis=0)
    print(f"steady: {games:,.0f} games/s, {turns:,.0f} player turns/s")
    for title, baseline in zip(LOGGING, baselines, strict=True):
        print(f"  {turns / baseline:.1f} times pyminion with {title} ({baseline:,.0f} turns/s)")
    print(f"novice: {speed('novice')[0]:,.0f} games/s")
    expert = speed("expert")[0]
    print(f"expert: {expert:,.0f} games/s, {games / expert:.0f} times the cost of steady")


if __name__ == "__main__":
    main()
