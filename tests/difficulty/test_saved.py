"""Saved difficulty runs: their report, reopening them, and replaying their games."""

import base64
import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import polars as pl
import pytest

import sim
from tests.commands import FIXTURES, run, run_json, untimed
from tests.difficulty.questions import KNOWN, feeble, known, quote
from tests.test_saved_runs import FILES, HOSTILE


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved") / "실행 [1]"
    feeble(games=60, out=folder)
    return folder


@pytest.fixture
def copy(saved, tmp_path):
    return Path(shutil.copytree(saved, tmp_path / "run"))


def test_a_run_reopens_as_it_was_played(saved):
    played, again = feeble(games=60), sim.load(saved)
    assert sorted(path.name for path in saved.iterdir()) == FILES
    assert again.breakdown("level").equals(played.breakdown("level"))
    assert (again.command, str(again)) == (played.command, str(played))
    assert untimed(again.to_dict()) == untimed(played.to_dict())
    assert again.scan().collect().equals(played.games)
    assert again.events(70).equals(played.events(70))
    assert len(again.to_pandas(games=True)) == 120


def test_format_1_still_opens_and_reports(tmp_path):
    result = sim.load(FIXTURES / "format-1-nemesis")
    assert sorted(result.summary.select("nemesis", "games").rows()) == [
        ("crooked-mask", 12),
        ("rageborne", 12),
    ]
    assert result.games["mage_1"].to_list() == ["kadir"] * 24
    assert result.breakdown("bot")["bot"].to_list() == ["novice", "steady", "expert"] * 2
    assert "Life over time" in (result.save(tmp_path) / "report.html").read_text("utf-8")


def test_save_writes_the_report_that_out_does(saved, tmp_path):
    folder = feeble(games=60).save(tmp_path / "run")
    assert (folder / "report.html").read_bytes() == (saved / "report.html").read_bytes()


def test_the_report_is_whole_and_self_contained(saved):
    page = (saved / "report.html").read_text("utf-8")
    for part in ("a stronger bot", "By player count", "Life over time", "hurt most", "How close"):
        assert part in page
    assert len(re.findall("<img", page)) == 10
    assert not re.search(r'(src|href)="(?!data:)', page)


def test_a_brief_report_says_what_it_lacks(tmp_path):
    result = feeble("rageborne", games=1, brief=True, out=tmp_path)
    assert result.to_dict()["side_study_games"] == 0
    assert "has only the random bot" in (tmp_path / "report.html").read_text("utf-8")


def test_the_recorded_command_gives_the_same_answer(saved):
    again = run_json(json.loads((saved / "run.json").read_bytes())["command"])
    columns = ["nemesis", "games", "mean_margin"]
    rows = [tuple(row[column] for column in columns) for row in again["rows"]]
    assert rows == sim.load(saved).summary.select(columns).rows()


def test_report_and_replay_commands(saved):
    result = sim.load(saved)
    assert run(f"sim report {quote(saved)}").out.strip() == str(result)
    assert run(f"sim replay {quote(saved)} 61").out.strip() == result.replay(61).strip()
    (row,) = run_json(f"sim replay {quote(saved)} 61")["rows"]
    assert (row["nemesis"], row["game"]) == ("crooked-mask", 1)
    assert result.replay(61).startswith("Game 61 of the run is game 1 of its set-up.")
    assert run(f"sim replay {quote(saved)} -1").status == 2


def test_a_run_replays_after_its_content_file_is_gone(tmp_path):
    file = Path(shutil.copy(KNOWN, tmp_path))
    known("ram", file, games=2, brief=True, out=tmp_path / "run")
    file.unlink()
    assert "Ram draws Batter" in sim.load(tmp_path / "run").replay(1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rules_version": 0}, "the rules have changed"),
        ({"bots_version": 0}, "the bots have changed"),
        ({"weights_hash": "0"}, "weights have changed"),
        ({"content_hash": "0"}, "the content has changed"),
        ({"changes": ["nemesis.retired.life=1"]}, "Unknown nemesis 'retired'"),
    ],
)
def test_an_outdated_run_opens_but_does_not_replay(copy, change, message):
    file = copy / "run.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | change))
    assert run(f"sim report {quote(copy)}").status == 0
    finished = run(f"sim replay {quote(copy)} 0")
    assert (finished.status, finished.out) == (2, "")
    assert message in finished.err


def test_a_replay_checks_itself_against_the_stored_row(copy):
    games = pl.read_parquet(copy / "games.parquet")
    games.with_columns(pl.col("won") ^ (pl.col("index") == 64)).write_parquet(
        copy / "games.parquet"
    )
    unchecked = json.loads((copy / "run.json").read_bytes()) | {"games_checksum": None}
    (copy / "run.json").write_text(json.dumps(unchecked))
    result = sim.load(copy)
    assert result.replay(63)
    with pytest.raises(sim.InputError, match=r"Game 64 does not replay .* its won was"):
        result.turns(range(60, 70))


@pytest.mark.parametrize("names", ["rageborne", "rageborne,crooked-mask"])
def test_hostile_names_stay_text(names, tmp_path):
    entries = ["nemesis.rageborne", "mage.jian", "card.jade", "level.expert", "nemesis-card.cleave"]
    changes = {f"{entry}.name": HOSTILE for entry in entries}
    result = feeble(names, changes, games=20, out=tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    for html in (page, result._repr_html_()):
        assert "<script" not in html
        assert "=&lt;script&gt;a&lt;/script&gt;[/b]$x^$ {{7*7}}" in html
    for data in re.findall(r'base64,(.*?)"', page):
        plot = ElementTree.fromstring(base64.b64decode(data))
        assert not plot.findall(".//{*}script")
        assert "=<script>a" in "".join(plot.itertext())
    assert HOSTILE in " ".join(str(result).split())
    assert f",'{HOSTILE}," in (tmp_path / "summary.csv").read_text("utf-8")
