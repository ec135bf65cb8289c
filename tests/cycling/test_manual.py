"""docs/cycling.md: its examples run, and it names every flag, key and column."""

import typer

import sim
from sim.cli.main import app
from tests.commands import run
from tests.test_docs import examples, missing_from


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(examples("cycling", "sh")).splitlines():
        assert run(line).status == 0, line
    exec("\n".join(examples("cycling", "python")), {})


def test_every_flag_key_and_column_is_documented():
    commands = typer.main.get_command(app).commands["cycle"].commands.values()
    words = {option.opts[0] for command in commands for option in command.params}
    plans = sim.cycle("aeons-end", mage="kadir", buy="jade")
    for result in (sim.cycle("mage-knight", need="move=2"), plans, sim.cycle("l5r")):
        answer = result.to_dict()
        words.update(answer, answer["rows"][0], result.games.columns, result.distribution.columns)
    (plan,) = plans.to_dict()["plans"]
    assert missing_from("cycling", words.union(plan, plan["steps"][0])) == set()
