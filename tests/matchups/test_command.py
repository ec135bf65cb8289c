"""`sim matchup`, its saved runs, and its page of the manual."""

import base64
import json
import re
from xml.etree import ElementTree

import pytest
import typer

import sim
from sim.cli.main import app
from sim.core.playing import Run
from sim.l5r.deck_rules import copies_in
from tests.commands import FIXTURES, run, run_analysis, run_json, smaller, untimed
from tests.matchups.questions import DECKS, FEW_CARDS, blind, deck_file, few_bids, quote
from tests.test_docs import examples, missing_from
from tests.test_saved_runs import FILES, HOSTILE

QUICK = "sim matchup --bot random --games 4"


@pytest.fixture(scope="module", autouse=True)
def _few_bids():
    with few_bids():
        yield


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved") / "run [1]"
    blind(games=20, out=folder)
    return folder


def test_the_table_has_every_clan_against_every_clan():
    answer = run_json(QUICK)
    assert [(row["deck"], row["against"]) for row in answer["rows"]] == [
        (deck, against) for deck in DECKS for against in DECKS
    ]
    assert (len(DECKS), answer["games"], answer["seed"]) == (7, 28 * 4, 0)
    assert answer["seconds"] > 0
    for row in answer["rows"]:
        assert row["low"] <= row["win_rate"] <= row["high"]
        assert row["conquest"] + row["honor"] + row["dishonor"] + row["unfinished"] == 1
        assert (row["games"], row["mean_rounds"] >= 1) == (4, True)


@pytest.mark.parametrize(
    ("flags", "rows"),
    [
        ("--deck CRAB", 7),
        ("--against 'lion clan'", 7),
        ("--deck crab,lion --deck crab --against uni", 2),
        ("--deck crab --against crab", 1),
    ],
)
def test_decks_are_named_as_people_type_them(flags, rows):
    assert len(run_json(f"{QUICK} {flags}")["rows"]) == rows
    assert run(f"{QUICK} {flags}").status == 0


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--deck mantis", "neither a deck nor a file"),
        ("--deck cra", "crane"),
        ("--deck ''", "neither a deck nor a file"),
        ("--deck ,", "neither a deck nor a file"),
        ("--against missing.txt", "missing.txt"),
        ("--against-bot clever", "steady"),
        ("--precision 0.1", "Keep one"),
        ("--games 0", "--games must be"),
        ("--set card.nothing.cost=1", "nothing"),
        ("--deck " + ",".join(f"{n}.txt" for n in range(21)), "up to 20 decks"),
    ],
)
def test_bad_input_is_refused(flags, told):
    finished = run(f"{QUICK} {flags}")
    assert (finished.status, finished.out) == (2, "")
    assert told in finished.err


@pytest.mark.parametrize(
    "asked",
    [{"deck": 3}, {"against": [None]}, {"bot": 1}, {"brief": "no"}, {"out": 3}, {"games": 2.5}],
)
def test_an_argument_of_the_wrong_type_is_named(asked):
    with pytest.raises(sim.InputError, match=f"`{next(iter(asked))}` cannot be"):
        sim.matchup(**asked)


def test_a_deck_list_meets_the_field_and_has_its_cards_tried(tmp_path):
    file = deck_file(tmp_path, name="crab, again.txt", title="Crab")
    answer = run_json(f"{QUICK} --deck {quote(file)} --against crab")
    assert [(row["deck"], row["name"]) for row in answer["rows"]] == [
        ("crab-2", "Crab (crab, again.txt)")
    ]
    crab = DECKS["crab"]
    tried = {row["card"]: row["copies"] for row in answer["card_strength"]}
    assert tried == dict(crab.dynasty + crab.conflict)
    brief = run_json(f"{QUICK} --deck {quote(file)} --brief")
    assert (len(brief["rows"]), brief["card_strength"]) == (7, [])
    file = deck_file(tmp_path, copies=FEW_CARDS)
    line = f"{QUICK} --deck {quote(file)} --against lion --allow-illegal"
    assert "pull their weight" in run(line).out


def test_an_illegal_deck_is_played_only_if_allowed(tmp_path):
    file = deck_file(tmp_path, copies=copies_in(DECKS["crab"]) | {"hida-guardian": 4})
    line = f"{QUICK} --deck {quote(file)} --against {quote(file)} --brief"
    assert run(line).status == 2
    allowed = run(f"{line} --allow-illegal")
    assert (allowed.status, allowed.err.count("illegal, but played")) == (0, 1)
    assert "meets itself" in allowed.out


def test_a_run_reopens_as_it_was_played(saved, tmp_path):
    played, again = blind(games=20), sim.load(saved)
    assert sorted(path.name for path in saved.iterdir()) == FILES
    report = (played.save(tmp_path / "run") / "report.html").read_text("utf-8")
    assert report == (saved / "report.html").read_text("utf-8")
    assert untimed(again.to_dict()) == untimed(played.to_dict())
    assert again.games.equals(played.games)
    assert run(f"sim report {quote(saved)}").out.strip() == str(played)
    assert run_json(again.command)["rows"] == again.to_dict()["rows"]
    for part in ("First and second", "of victory", "length", "Ring choices", "Honor bids", "held"):
        assert part in report
    assert not re.search(r'(src|href)="(?!data:)', report)


def test_any_game_replays_and_is_checked(saved):
    (row,) = run_json(f"sim replay {quote(saved)} 45")["rows"]
    assert (row["deck"], row["against"], row["game"]) == ("crane", "crane", 5)
    result = sim.load(saved)
    assert result.turns(45).height == row["rounds"]
    assert result.events([3, 45])["index"].unique().sort().to_list() == [3, 45]
    assert run(f"sim replay {quote(saved)} 60").status == 2


def test_a_run_replays_after_its_deck_file_is_gone(tmp_path):
    file = deck_file(tmp_path, title="Stone wall")
    told = blind(file, "lion", games=2, brief=True, out=tmp_path / "run").replay(1)
    file.unlink()
    assert "Stone wall" in told
    assert run(f"sim replay {quote(tmp_path / 'run')} 1").out.strip() == told.strip()


def test_a_stopped_run_resumes_unless_its_deck_has_changed(tmp_path, monkeypatch):
    file, extend = deck_file(tmp_path), Run.extend
    asked = {"precision": 0.035, "brief": True}

    def stop_after_the_first_look(self, n_games, label):
        extend(self, n_games, label)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Run, "extend", stop_after_the_first_look)
        blind(file, "lion", out=tmp_path / "run", **asked)
    deck_file(tmp_path, "crane")
    with pytest.raises(sim.InputError, match="To start afresh"):
        blind(file, "lion", out=tmp_path / "run", **asked)
    deck_file(tmp_path)
    resumed = blind(file, "lion", out=tmp_path / "run", **asked)
    assert resumed.to_dict()["resumed_games"] == 500 < resumed.games.height
    assert resumed.games.equals(blind(file, "lion", **asked).games)


@pytest.mark.parametrize("others", [[], ["lion"]])
def test_a_decks_name_stays_text(others, tmp_path):
    file = tmp_path / "deck.json"
    file.write_text(json.dumps({"name": HOSTILE, "cards": FEW_CARDS}))
    decks, changes = [file, *others], {"card.hida-guardian.name": HOSTILE}
    result = blind(decks, decks, games=2, changes=changes, allow_illegal=True, out=tmp_path / "run")
    page = (tmp_path / "run" / "report.html").read_text("utf-8")
    for html in (page, result._repr_html_()):
        assert "<script" not in html
        assert "=&lt;script&gt;a&lt;/script&gt;[/b]$x^$ {{7*7}}" in html
    plots = [base64.b64decode(data) for data in re.findall(r'base64,(.*?)"', page)]
    assert not any(ElementTree.fromstring(plot).findall(".//{*}script") for plot in plots)
    assert "=<script>a" in "".join(ElementTree.fromstring(plots[0]).itertext())
    assert HOSTILE in " ".join(str(result).split())
    assert f",'{HOSTILE}," in (tmp_path / "run" / "summary.csv").read_text("utf-8")


def test_every_flag_key_and_column_is_documented(tmp_path):
    result = blind(deck_file(tmp_path, copies=FEW_CARDS), "crane", games=2, allow_illegal=True)
    frames = [result.summary, result.ranking, result.card_use, result.card_strength()]
    frames += [result.bid_policies(), result.games, result.turns(0), result.events(0)]
    answer = result.to_dict()
    names = {option.opts[0] for option in typer.main.get_command(app).commands["matchup"].params}
    names |= {name for name in vars(sim.MatchupResult) if not name.startswith("_")}
    names = names.union(
        answer, answer["overall"], *answer["other_bots"], *(f.columns for f in frames)
    )
    in_series = re.compile(r".*_(low|high)|(against|declared|held|used)_.*|plot|save|to_dict")
    assert missing_from("matchups", {n for n in names if not in_series.fullmatch(n)}) == set()


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    deck_file(tmp_path)
    for line in examples("matchups", "sh")[0].splitlines():
        line = line.partition("#")[0].replace("sim matchup", f"{QUICK} --brief")
        assert run(line).status == 0, line
    exec(smaller(examples("matchups", "python")[0]), {})


def test_format_1_still_opens_and_reports(tmp_path):
    result = sim.load(FIXTURES / "format-1-matchup")
    assert result.summary.select("deck", "against", "games").rows() == [
        ("my-deck", "crane", 6),
        ("my-deck", "lion", 6),
    ]
    assert result.games["pair"].to_list() == [0, 0, 1, 1, 2, 2] * 2
    assert result.other_bots()["bot"].to_list() == ["novice", "expert"]
    assert (result.bid_policies().height, result.card_strength()["copies"].sum()) == (49, 80)
    assert "pull their weight" in (result.save(tmp_path) / "report.html").read_text("utf-8")


def test_the_clan_matchups_report(tmp_path, monkeypatch):
    quick_bots = ["random", "novice"]
    monkeypatch.setattr("sim.studies.matchups.side_studies.neighbours_of", lambda _: quick_bots)
    run_analysis("clan_matchups", "--games", 2, "--out", tmp_path / "run")
    assert sim.load(tmp_path / "run").other_bots().height == 7 * 2
    assert "a weaker and a stronger bot" in (tmp_path / "run" / "report.html").read_text("utf-8")
