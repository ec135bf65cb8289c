"""L5R's speed on one core, against OpenSpiel's hearts in the same run.

Hearts is C++, and `evaluate_bots` plays it with four uniform random bots without returning to
Python. Both sides count only decisions with several options. L5R plays every pair of reference
decks, from the deal to a frame of rows. Times are CPU time.
"""

import itertools
import time

import numpy as np

from sim.l5r.content import load_content
from sim.l5r.playing import Match
from sim.l5r.setups import Setup

HEARTS_GAMES = 10_000
COUNTED_GAMES = 1000
GAMES = {"random": 200, "novice": 100, "steady": 100, "expert": 2}
REPEATS = 5


def hearts_decisions_a_second() -> float:
    import pyspiel

    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    started = time.process_time()
    for seed in range(HEARTS_GAMES):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    seconds = time.process_time() - started
    decisions = 0
    for seed in range(COUNTED_GAMES):
        played, state = game.new_initial_state(), game.new_initial_state()
        pyspiel.evaluate_bots(played, bots, seed)
        for action in played.history():
            decisions += not state.is_chance_node() and len(state.legal_actions()) > 1
            state.apply_action(action)
    return decisions / COUNTED_GAMES * HEARTS_GAMES / seconds


def speed(bot: str) -> tuple[float, float]:
    """Games and decisions a second, with the bot in both seats."""
    content = load_content()
    pairs = itertools.combinations_with_replacement(content.decks.values(), 2)
    matches = [Match(content, Setup(deck, against, bot, bot)) for deck, against in pairs]
    matches[0].play(0, [0])
    started = time.process_time()
    frames = [match.play(0, np.arange(GAMES[bot])) for match in matches]
    seconds = time.process_time() - started
    decisions = sum(int(frame["decisions"].sum()) for frame in frames)
    return len(matches) * GAMES[bot] / seconds, decisions / seconds


def main() -> None:
    runs = [
        (speed("steady")[0], speed("random")[1], hearts_decisions_a_second())
        for _ in range(REPEATS)
    ]
    games, decisions, baseline = np.median(runs, axis=0)
    print(f"random: {decisions:,.0f} decisions/s")
    print(f"  {decisions / baseline:.2f} times OpenSpiel's hearts ({baseline:,.0f} decisions/s)")
    print(f"steady: {games:,.0f} games/s")
    print(f"novice: {speed('novice')[0]:,.0f} games/s")
    expert = speed("expert")[0]
    print(f"expert: {expert:,.0f} games/s, {games / expert:.0f} times the cost of steady")


if __name__ == "__main__":
    main()
