"""The rules page names every way in which a game can end."""

from pathlib import Path

from sim.aeons_end.playing import ENDINGS

DOCS = Path(__file__).parents[2] / "docs"


def test_every_ending_is_explained():
    page = (DOCS / "aeons-end.md").read_text("utf-8")
    assert [ending for ending in ENDINGS if f"| `{ending}` |" not in page] == []
