"""Quick questions, and deck lists to ask them of."""

import shlex
from collections import Counter
from unittest.mock import patch

import sim
from sim.l5r.content import load_content
from tests.l5r.lists import jigoku

DECKS = load_content().decks
FEW_CARDS = Counter(DECKS["crab"].fixed) + Counter(
    {"hida-guardian": 20, "kaiu-envoy": 20, "banzai": 20, "fine-katana": 20}
)
"""An illegal deck with only four cards to try."""


def few_bids():
    """The side study of bids, with 4 set-ups for each matchup in place of 49."""
    return patch("sim.studies.matchups.side_studies.BID_POLICIES", ("bot", "always-5"))


def blind(deck="crab, crane", against="crab, crane", **asked):
    """With the quickest bot."""
    return sim.matchup(deck, against, **{"bot": "random"} | asked)


def deck_file(folder, clan="crab", name="my-deck.txt", title="", copies=None):
    file = folder / name
    file.write_text(f"{title}\n{jigoku(DECKS[clan], copies)}", "utf-8")
    return file


def quote(path):
    return shlex.quote(str(path))
