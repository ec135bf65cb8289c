"""`sim new`: every starter is valid and plays, by the command in its own first lines."""

import re
import shlex
from pathlib import Path

import pytest

from sim.core.starters import starter, starter_files
from sim.games import GAMES
from tests.commands import run, run_json

STARTERS = [(game, kind) for game in GAMES for kind in starter_files(game)]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("game", "kind"), STARTERS)
def test_a_starter_is_valid_and_plays(game, kind):
    assert run(f"sim new {game} {kind} '불의 창'").status == 0
    text = Path("불의-창.toml").read_text("utf-8")
    assert f"my-{kind}" not in text and "My " not in text
    first = run_json("sim check 불의-창.toml")["rows"][0]
    assert (first["id"], first["name"]) == ("불의-창", "불의 창") and first["text"]
    command = re.search("^# +(sim .*)FILE$", text, re.MULTILINE)[1]
    answer = run_json(f"{command} 불의-창.toml --games 4")
    assert answer["rows"] and not any(row.get("unfinished") for row in answer["rows"])


@pytest.mark.parametrize(("game", "kind"), STARTERS)
def test_the_lines_that_a_starter_suggests_are_valid_too(game, kind):
    Path("a.toml").write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", starter(game, kind).text), "utf-8")
    assert run("sim check a.toml").status == 0


@pytest.mark.parametrize("name", ['Say "Ah" \\1', "my-mage's", "Épée", "<b>$x$ [red]"])
def test_any_printable_name_is_kept(name):
    assert run(f"sim new ae mage {shlex.quote(name)} --out in/a.toml").status == 0
    assert run_json("sim check in/a.toml")["rows"][0]["name"] == name


def test_a_card_is_a_spell_and_nothing_is_overwritten():
    assert "Wrote my-spell.toml" in run("sim new ae card").err
    Path("my-spell.toml").write_text("mine")
    assert "exists already" in run("sim new ae spell").err
    assert Path("my-spell.toml").read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("ae", "Name a kind: basic, gem, mage"),
        ("ae spel1", "Did you mean spell"),
        ("ae spell Ignite", 'extends = "ignite"'),
        ("mk unit Rage", "another meaning"),
        ("ae spell '!!'", "cannot be a name"),
        (f"ae spell {'x' * 61}", "cannot be a name"),
        ("ae spell --out .", "exists already"),
    ],
)
def test_what_cannot_be_written_is_refused(words, message):
    finished = run(f"sim new {words}")
    assert (finished.status, list(Path().iterdir())) == (2, [])
    assert message in finished.err
