"""A game of the random bot as text, so that a change of rules shows as a diff whatever the bots do.

To write the file again: python -m tests.l5r.test_playthrough
"""

from pathlib import Path

from sim.l5r.content import load_content
from sim.l5r.playing import Match
from sim.l5r.setups import Setup

FILE = Path(__file__).with_name("random-game.txt")


def play():
    content = load_content()
    decks = content.decks["scorpion"], content.decks["unicorn"]
    setup = Setup(*decks, "random", "random", bid_policy="always-4", against_bid_policy="always-4")
    return Match(content, setup).tell(seed=0, index=0)


def test_the_game_is_as_committed():
    assert play() == FILE.read_text("utf-8"), "python -m tests.l5r.test_playthrough"


if __name__ == "__main__":
    FILE.write_text(play(), "utf-8")
