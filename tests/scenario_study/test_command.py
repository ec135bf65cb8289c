"""`sim scenario` and its saved runs, with the real game and its quickest bot."""

import base64
import csv
import html
import json
import re
import runpy
import shlex
import shutil
from itertools import filterfalse
from pathlib import Path
from xml.etree import ElementTree

import pytest
import typer

import sim
from sim.cli.main import app
from sim.core.resuming import UnfinishedRun
from tests.commands import FIXTURES, ROOT, run, run_json, untimed
from tests.test_docs import examples, missing_from
from tests.test_hostile_names import NAME, unwrapped

BLIND = "sim scenario first-recon --bot random"
HOSTILE = ("scenario.blitz-conquest", "hero.tovak", "site.portal", "tactic.rethink")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Its names look like markup and formulas."""
    folder = tmp_path_factory.mktemp("scenario") / "run"
    changes = shlex.join(word for path in HOSTILE for word in ("--set", f"{path}.name={NAME}"))
    line = f"sim scenario blitz-conquest --hero tovak,goldyx --bot random --games 2 {changes}"
    finished = run(f"{line} --out {folder}")
    assert finished.status == 0, finished.err
    return folder, finished


def test_json_has_the_contracts_keys_and_agrees_with_the_games():
    answer = run_json(f"{BLIND} --players 1 --hero TOVAK --games 6 --seed 3")
    games = sim.scenario("first-recon", hero="tovak", bot="random", games=6, seed=3).games
    (row,) = answer["rows"]
    assert (row["hero"], row["games"], row["first_place_rate"]) == ("tovak", 6, None)
    means = games.select("won", "score", "fame").mean().row(0)
    assert (row["win_rate"], row["mean_score"], row["mean_fame"]) == pytest.approx(means)
    assert row["low"] <= row["win_rate"] <= row["high"]
    assert (answer["seed"], answer["games"]) == (3, 6) and answer["seconds"] > 0


def test_rows_are_the_same_for_any_workers_and_the_command_gives_them_again():
    asked = {"players": 3, "bot": "random", "pvp": True}
    one, three = (sim.scenario("first-recon", **asked, games=14, jobs=jobs) for jobs in (1, 3))
    assert one.games.equals(three.games)
    assert untimed(run_json(one.command)) == untimed(three.to_dict())
    short = sim.scenario("first-recon", **asked, games=4).games
    assert short.equals(one.games.head(short.height))


def test_the_report_has_every_section_and_keeps_names_as_text(saved):
    folder, finished = saved
    assert NAME in unwrapped(finished.out) and "Precision reached" in finished.err
    assert max(map(len, finished.out.splitlines())) <= 80
    page = (folder / "report.html").read_text("utf-8")
    assert re.findall("<h2>(.*)</h2>", page) == [
        *("Scores", "Fame over time", "Where wounds come from", "Seat advantage"),
        *("By player count", "By city level", "With a weaker and a stronger bot"),
        *("What each tactic is worth", "A typical game"),
    ]
    assert "<script" not in page and html.escape(NAME) in page
    for data in re.findall(r'base64,(.*?)"', page):
        assert not ElementTree.fromstring(base64.b64decode(data)).findall(".//{*}script")
    with (folder / "summary.csv").open(encoding="utf-8", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")]
    assert run(f"sim report {folder}").out == finished.out


def test_the_parts_of_a_score_add_up():
    for name in ("blitz-conquest", "full-cooperation"):
        (row,) = sim.scenario(name, hero="tovak", bot="random", games=4)._answer.scenarios
        total = sum(part.value for part in row.parts.values())
        assert total == pytest.approx(row.profile.score.value)


def test_a_replay_ends_with_its_map_and_draws_it(saved, tmp_path):
    folder, picture = saved[0], tmp_path / "map.svg"
    finished = run(f"sim replay {folder} 1 --map {picture}")
    assert finished.out.startswith(sim.load(folder).replay(1).rstrip())
    assert "P portal" in finished.out
    texts = [each.text for each in ElementTree.parse(picture).findall(".//{*}text")]
    assert "Goldyx" in texts and "A fight" in texts


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("{run} 2", "Pick one from 0 to 1"),
        ("{run} 0 --map {here}/map.gif", "End its name with .svg"),
        ("{run} 0 --map {here}/no/map.svg", "Cannot write"),
        (f"{FIXTURES / 'format-1-nemesis'} 0 --map {{here}}/map.svg", "have no map"),
    ],
)
def test_a_replay_that_cannot_be_is_refused(words, cause, saved, tmp_path):
    finished = run(f"sim replay {words.format(run=saved[0], here=tmp_path)}")
    assert (finished.status, finished.out) == (2, "")
    assert cause in " ".join(finished.err.split())
    assert not list(tmp_path.iterdir())


def test_a_game_of_a_balance_study_has_a_map_too():
    from sim.api.maps import map_at

    asked = {"scenario": "first-recon", "bot": "random", "hero": "norowas", "games": 2}
    assert map_at(sim.cards("mk", "fireball", **asked), 3).trails[0].hero == "Norowas"


def test_a_stopped_run_resumes(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    asked = {"hero": "tovak", "bot": "random", "games": 5, "brief": True}
    monkeypatch.setattr(sim.ScenarioResult, "_html", lambda self, whole_page: "")
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(UnfinishedRun, "finish", interrupt)
        sim.scenario("first-recon", **asked, out=tmp_path)
    resumed = sim.scenario("first-recon", **asked, out=tmp_path)
    assert resumed.to_dict()["resumed_games"] == 5
    assert resumed.games.equals(sim.scenario("first-recon", **asked).games)
    with pytest.raises(sim.InputError, match="is brief"):
        resumed.breakdown("tactic")


def test_format_1_opens_and_draws_its_map_after_the_bots_have_changed(tmp_path):
    file = Path(shutil.copytree(FIXTURES / "format-1-scenario", tmp_path / "run")) / "run.json"
    file.write_text(json.dumps(json.loads(file.read_text("utf-8")) | {"weights_hash": "earlier"}))
    result = sim.load(file)
    tovak = result.summary.filter(hero="tovak")
    assert tovak["mean_score"][0] == pytest.approx(result.games["score"].mean())
    assert result.breakdown("tactic").height == 12
    assert "Blitz Conquest" in str(result) and "Blitz Conquest" in result.map().get_suptitle()
    with pytest.raises(sim.InputError, match="weights have changed"):
        result.map(0)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("first-recon --hero tovak,Tovak", "Tovak is named twice"),
        ("solo-conquest --players 2", "is for 1 player, not 2"),
        ("blitz --players 2 --hero tovak,goldyx,arythea", "3 heroes are named for 2 players"),
        ("conquest", "Unknown scenario 'conquest'"),
        ("solo-conquest --pvp", "Leave out --pvp"),
        ("solo-conquest --against-bot novice", "a solo game has none"),
        ("solo-conquest --city-levels 1,2,3", "do not fit"),
        ("solo-conquest --city-levels high", "is no city level"),
        ("first-recon --city-levels 3", "do not fit"),
        ("--players 5", "No scenario allows"),
        ("--bot clever", "Unknown bot"),
        ("--games 0", "--games must be"),
        ("solo-conquest --set scenario.solo-conquest.one_player.countryside=30", "countryside"),
    ],
)
def test_bad_input_is_refused_before_any_game(words, cause, monkeypatch):
    monkeypatch.setattr("sim.core.playing.Run.extend", None)
    finished = run(f"sim scenario {words}")
    assert (finished.status, finished.out) == (2, "")
    assert cause in " ".join(finished.err.split())


@pytest.mark.parametrize(
    "asked", [{"names": 3}, {"players": "2"}, {"pvp": "yes"}, {"city_levels": [4.5]}, {"bot": 1}]
)
def test_an_argument_of_the_wrong_type_is_named(asked):
    with pytest.raises(sim.InputError, match=f"`{next(iter(asked))}` cannot be"):
        sim.scenario(**asked)


def test_the_manual_names_every_flag_key_and_column(saved):
    result, answer = sim.load(saved[0]), sim.load(saved[0]).to_dict()
    options = typer.main.get_command(app).commands["scenario"].params
    heroes = result.games["heroes"].explode().struct.fields
    words = {each.opts[0] for each in options if each.name != "names"} | {*answer, *heroes}
    words |= {key for name in answer if name.startswith("by_") for key in answer[name][0]}
    words.update(
        *(f.columns for f in (result.summary, result.games, result.turns(0), result.events(0)))
    )
    words |= missing_from("python", (name for name in dir(result) if not name.startswith("_")))
    in_series = re.compile(".*_(low|high)|wounds_from_.*")
    assert missing_from("scenarios", filterfalse(in_series.fullmatch, words)) == set()


def test_the_manuals_examples_run(made_up, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sim.ScenarioResult, "_html", lambda self, whole_page: "")
    for line in "".join(examples("scenarios", "sh")).splitlines():
        size = "" if line.startswith("sim replay") else "--games 2"
        assert run(f"{line.partition('#')[0]} {size}").status == 0, line
    exec("\n".join(examples("scenarios", "python")), {})
    assert Path("best.png").read_bytes().startswith(b"\x89PNG")


def test_the_analysis_reports_on_several_scenarios(made_up, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["", "first", "solo", "--games", "2", "--out", str(tmp_path)])
    runpy.run_path(ROOT / "analyses" / "scenario_difficulty.py", run_name="__main__")
    assert "2 scenarios" in capsys.readouterr().out
    assert sim.load(tmp_path).summary.height == 2 * 4
    assert "A typical game of each scenario" in (tmp_path / "report.html").read_text("utf-8")
