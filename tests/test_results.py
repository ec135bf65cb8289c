"""Every kind of result offers the same members, keys and columns."""

import shlex
from pathlib import Path

import polars as pl
import pytest

import sim
from sim.api.played_result import PlayedResult
from tests.commands import FIXTURES, run

SAVED = sorted(folder for folder in FIXTURES.glob("format-1-*") if folder.is_dir())


@pytest.fixture(scope="module", params=[*SAVED, "cycle", "duel"], ids=lambda each: Path(each).name)
def result(request):
    if request.param == "cycle":
        return sim.cycle("l5r")
    return sim.duel(games=2, bot="random") if request.param == "duel" else sim.load(request.param)


def test_the_shared_keys_and_columns_are_there(result):
    answer = result.to_dict()
    assert answer.keys() >= {"rows", "games", "seed", "seconds"}
    for name in ("finding", "setting", "warnings"):
        assert answer[name] == getattr(result, name)
    assert result.finding.endswith(".")
    assert pl.Null not in result.summary.dtypes
    if isinstance(result, PlayedResult):
        assert answer.keys() >= {"precision", "resumed_games"}
        assert {*result.games.columns} >= {"index", "game", "won", "unfinished", "ending", "margin"}


def test_other_bots_are_a_frame_unless_the_run_is_brief():
    assert sim.duel(games=2, bot="random").other_bots()["bot"].to_list() == ["novice"]
    for brief in (sim.duel(games=2, brief=True), sim.compare("ae", nemesis="magus", games=2)):
        with pytest.raises(sim.InputError, match="`brief`"):
            brief.other_bots()


def test_a_brief_balance_study_is_saved_without_other_bots(tmp_path, monkeypatch):
    monkeypatch.setattr(sim.CompareResult, "_html", lambda *_, **__: "")
    asked = {"nemesis": "magus", "bot": "random", "versus": "--level expert", "games": 2}
    whole = sim.compare("ae", **asked, out=tmp_path)
    assert whole.other_bots()["bot"].to_list() == ["novice"]
    brief = sim.compare("ae", **asked, out=tmp_path, brief=True)
    assert (brief.to_dict()["other_bots"], brief.command) == ([], f"{whole.command} --brief")


def test_rows_of_games_choose_what_is_replayed():
    result = sim.nemesis("magus", games=8)
    lost = result.games.filter(~pl.col("won"))
    assert 0 < lost.height < 8
    assert result.turns(lost).equals(result.turns(lost["index"]))
    assert result.turns(lost.to_pandas()).equals(result.turns(lost["index"]))


def test_full_prints_the_tables_that_only_the_report_had():
    line = shlex.join(["sim", "report", str(FIXTURES / "format-1-matchup")])
    assert run(f"{line} --full").out.count("\n─") > run(line).out.count("\n─") > 0


def test_one_game_gives_no_precision_for_a_score():
    line = "sim scenario first-recon --hero tovak --bot random --games"
    assert "of score" not in run(f"{line} 1").err
    assert "of score" in run(f"{line} 2").err
