"""Quick questions, and deck lists to ask them of."""

import shlex

import sim
from sim.l5r.content import load_content
from tests.l5r.lists import jigoku

DECKS = load_content().decks


def blind(deck="crab, crane", against="crab, crane", **asked):
    """With the quickest bot."""
    return sim.matchup(deck, against, **{"bot": "random"} | asked)


def deck_file(folder, clan="crab", name="my-deck.txt", title="", copies=None):
    file = folder / name
    file.write_text(f"{title}\n{jigoku(DECKS[clan], copies)}", "utf-8")
    return file


def quote(path):
    return shlex.quote(str(path))
