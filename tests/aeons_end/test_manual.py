"""The content page's examples work, and it names the whole vocabulary and nothing else."""

import re
import shlex
from pathlib import Path

import msgspec
import msgspec.inspect as types
import numpy as np

from sim.aeons_end import effects
from sim.aeons_end.assembling import QUANTITIES
from sim.aeons_end.content import load_content
from sim.aeons_end.models import MODELS
from sim.aeons_end.playing import ENDINGS
from tests.aeons_end.test_random_play import CONTENT, match_of

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "aeons-end-content.md").read_text("utf-8")


def example(language):
    return re.search(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)[1]


def test_the_example_plays(tmp_path):
    (tmp_path / "mine.toml").write_text(example("toml"), "utf-8")
    match = match_of("tide-mother", load_content(tmp_path / "mine.toml"), market="ember-lance")
    rows = match.play(1, np.arange(200))
    assert "nemesis-goal" in rows["ending"]
    assert rows["bought_1"].sum() > 0


def test_each_example_of_set_changes_the_content():
    for change in shlex.split(example("text"))[1::2]:
        assert load_content((), change).library.digest() != CONTENT.library.digest()


def test_each_effect_has_a_row_with_the_right_marks():
    section = PAGE.split("## Effects")[1].split("## Passives")[0]
    rows = dict(re.findall(r"^\| `([a-z-]+)` \| ([nw ]*?) ?\|", section, re.MULTILINE))
    del rows["do"]
    assert {tag: marks.replace(" ", "") for tag, marks in rows.items()} == {
        kind.tag: "n" * issubclass(kind.cls, effects.Counted)
        + "w" * ("who" in kind.cls.__struct_fields__)
        for kind in types.type_info(effects.Effect).types
    }


def test_the_page_names_every_word_of_content_and_no_other():
    _, schemas = msgspec.json.schema_components(MODELS.values())
    words = {kind.replace("_", "-") for kind in MODELS} | QUANTITIES.keys()
    parts = list(schemas.values())
    for part in parts:
        if isinstance(part, dict):
            words |= {*part.get("properties", ()), *part.get("enum", ())}
        parts += part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    named = set(re.findall(r"`([A-Za-z][A-Za-z_-]*)`", PAGE))
    assert named - {"false", "home-made", "standard"} == words


def test_every_ending_is_explained():
    page = (DOCS / "aeons-end.md").read_text("utf-8")
    assert [ending for ending in ENDINGS if f"| `{ending}` |" not in page] == []
