"""`sim.duel` and `sim duel`."""

import pytest
import typer

import sim
from sim.cli.main import app
from tests.commands import run, run_json
from tests.test_docs import examples, missing_from

SURE = {"hand": "intimidate", "crystals": "red", "against_hand": "march", "source": "none"}


def test_a_sure_win_gives_the_rules_fame():
    result = sim.duel(**SURE, against_level=3, games=20, brief=True)
    assert result.summary["attend"].to_list() == ["full", "partial"]
    row = result.summary.row(0, named=True)
    assert (row["win_rate"], row["loss_rate"], row["high"]) == (1, 0, 1) and row["low"] < 0.9
    assert (row["mean_fame"], row["against_mean_fame"]) == (1 + 2 * 2, 0)
    assert "Aggressor wins, for 5 fame." in result.replay(0)
    turn = result.turns(0).filter(attack=7).row(0, named=True)
    assert (turn["phase"], turn["striker"]) == ("melee", "aggressor")
    assert turn["damage"] == 7 - turn["block"]


def test_nobody_wins_with_nowhere_to_retreat():
    summary = sim.duel(**SURE, retreat="none", games=20, brief=True).summary
    assert summary["stand_off_rate"].to_list() == [1, 1]


def test_rows_are_the_same_for_any_number_of_workers_and_a_short_run_is_a_prefix():
    given = {"hero": "tovak", "attend": "full", "bot": "novice", "brief": True, "seed": 3}
    one, many = (sim.duel(**given, games=2100, jobs=jobs).games for jobs in (1, 3))
    assert one.equals(many) and one.head(50).equals(sim.duel(**given, games=50).games)
    assert one["ending"].n_unique() == 3


def test_a_saved_run_reopens_replays_and_is_made_again_by_its_command(tmp_path):
    given = {"hand": [], "units": "peasants:banner-of-glory", "against_fame": 9, "night": True}
    result = sim.duel("tovak", "goldyx", **given, games=30, out=tmp_path / "run")
    loaded = sim.load(tmp_path / "run")
    assert loaded.summary.equals(result.summary) and loaded.replay(45) == result.replay(45)
    assert "Goldyx" in (tmp_path / "run" / "report.html").read_text("utf-8")
    assert max(map(len, str(loaded).splitlines())) <= 80
    assert set(loaded.events([0, 31])["index"]) == {0, 31}
    printed = run_json(result.command)
    assert printed["rows"] == result.to_dict()["rows"]
    assert [each["bot"] for each in printed["other_bots"]] == ["novice", "expert"]


def test_a_change_to_the_content_reaches_the_duel():
    changes = {"terrain.plains.day_cost": 9}
    assert sim.duel(**SURE, changes=changes, games=5, brief=True).summary["win_rate"].max() == 0


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"site": "red-city"}, "cannot fight each other"),
        ({"retreat": "lake"}, "No hero can stay on lake"),
        ({"against_hand": "wound", "attend": "full"}, "--attend partial"),
        ({"against_level": 2, "against_fame": 20}, "--against-fame 20 is level 4"),
        ({"against_crystals": "gold"}, "--against-mana gold"),
        ({"players": 1}, "--players must be from 2"),
        ({"against_fame": "many"}, "whole number"),
        ({"against_bot": "clever"}, "bot"),
    ],
)
def test_bad_input_names_its_cause(given, message):
    with pytest.raises(sim.InputError, match=message):
        sim.duel(**given)


def test_the_manual_names_every_flag_key_and_column_and_its_examples_run(tmp_path, monkeypatch):
    result = sim.duel(games=4)
    answer, flags = result.to_dict(), typer.main.get_command(app).commands["duel"].params
    names = {*answer, *answer["rows"][0], *result.games.columns}
    names |= {*result.turns(0).columns, *result.events(0).columns}
    plain = {
        name.removeprefix("against_") for name in names if not name.endswith(("_low", "_high"))
    }
    assert missing_from("mage-knight-duels", plain | {flag.opts[0] for flag in flags}) == set()
    monkeypatch.chdir(tmp_path)
    for line in examples("mage-knight-duels", "sh")[0].splitlines():
        assert run(line + " --games 4" * ("sim duel" in line)).status == 0, line
    exec(examples("mage-knight-duels", "python")[0], {})
