"""The rules page names every way in which a game can end, and today's versions."""

from pathlib import Path

from sim.aeons_end.bots import BOTS_VERSION
from sim.aeons_end.playing import ENDINGS, RULES_VERSION

DOCS = Path(__file__).parents[2] / "docs"


def test_every_ending_is_explained():
    page = (DOCS / "aeons-end.md").read_text("utf-8")
    assert [ending for ending in ENDINGS if f"| `{ending}` |" not in page] == []


def test_the_page_gives_todays_versions():
    page = (DOCS / "aeons-end.md").read_text("utf-8")
    assert f"| Games | {RULES_VERSION} | {BOTS_VERSION} |" in page
