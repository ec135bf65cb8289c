"""The page on the balance studies runs, and names every flag, key and column."""

import re
from itertools import filterfalse

import pytest
import typer

import sim
from sim.cli.main import app
from sim.games import GAMES
from tests.commands import FIXTURES, run
from tests.test_docs import examples, missing_from


def test_the_examples_run(tmp_path, monkeypatch, few_markets):
    monkeypatch.chdir(tmp_path)
    for line in "".join(examples("balance", "sh")).splitlines():
        assert run(line).status == 0, line
    exec("\n".join(examples("balance", "python")), {})


@pytest.mark.parametrize("command", ["cards", "compare", "tune", "market"])
def test_every_flag_key_and_column_is_documented(command):
    setup = {choice.name for game in GAMES.values() for choice in getattr(game, "choices", ())}
    options = typer.main.get_command(app).commands[command].params
    words = {each.opts[0] for each in options if each.name not in (*setup, "game", "card")}
    result = sim.load(FIXTURES / f"format-1-{command}")
    answer = result.to_dict()
    words |= {*answer, *answer["rows"][0], *result.games.columns[:3]}
    words |= missing_from("python", (name for name in dir(result) if not name.startswith("_")))
    assert (
        missing_from("balance", filterfalse(re.compile(".*_(low|high)").fullmatch, words)) == set()
    )
