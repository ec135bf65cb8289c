"""Names that look like markup or formulas stay text, from a content file to every output."""

import base64
import csv
import html
import json
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.commands import HOME_MADE, ROOT, run

NAMES = ("=1+1", "<script>", "$x^$", "[red]", "[/b]")
NAME = "".join(NAMES)
FILE = "[red]<script>.toml"
QUOTED = shlex.quote(FILE)
COMMANDS = {
    "aeons-end": [
        "sim nemesis tide-mother --mages tidewarden --market ember-lance --games 20 --bot novice",
        "sim cycle aeons-end --mage tidewarden --buy ember-lance --games 2 --turns 4",
    ],
    "mage-knight": [
        "sim combat --enemy bog-troll --hand epee,rage --units pikemen --source red",
        "sim combat --table --enemy bog-troll,prowlers --hero tovak --games 2",
        "sim cycle mage-knight --deck epee*3,march*3 --games 5",
    ],
}


@pytest.fixture
def game(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = ROOT / "notebooks" / "home-made.toml" if request.param == "aeons-end" else HOME_MADE
    text = re.sub(r'name = ".*"', f"name = {json.dumps(NAME)}", source.read_text("utf-8"))
    text = text.replace('"flood"', json.dumps(NAME)).replace(".flood]", f".{json.dumps(NAME)}]")
    Path(FILE).write_text(text, "utf-8")
    return request.param


def unwrapped(text):
    return "".join(text.split())


@pytest.mark.parametrize("game", COMMANDS, indirect=True)
def test_check_and_list_print_them_as_they_are(game):
    assert NAME in run(f"sim check {QUOTED}").out
    card = "ember-lance" if game == "aeons-end" else "epee"
    assert run(f"sim list {game} card {card} --content {QUOTED}").out.count(NAME) == 2
    assert NAME in run(f"sim list {game} cards --content {QUOTED}").out
    Path(FILE).write_text(f"[card.x]\nextends = {json.dumps(NAME)}")
    assert run(f"sim check {QUOTED} --game {game}").err.startswith(f"Error: {FILE}: card.x")


@pytest.mark.parametrize(
    ("game", "line"),
    [(game, line) for game in COMMANDS for line in COMMANDS[game]],
    indirect=["game"],
)
def test_a_run_shows_and_saves_them_as_text(game, line):
    finished = run(f"{line} --content {QUOTED} --out run")
    assert NAME in unwrapped(finished.out), finished.err
    page = Path("run/report.html").read_text("utf-8")
    assert "<script" not in page and html.escape(NAME) in page
    for data in re.findall(r'base64,(.*?)"', page):
        assert not ElementTree.fromstring(base64.b64decode(data)).findall(".//{*}script")
    with Path("run/summary.csv").open(encoding="utf-8", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")]
    if line.startswith("sim nemesis"):
        assert NAME in run("sim replay run 0").out
