"""The four commands as a user meets them: JSON, reports, saved runs and mistakes."""

import base64
import re
from shlex import quote

import pytest

import sim
from sim.api.choices import read_choices
from sim.core.labs import Choice
from tests.commands import FIXTURES, run, run_json, untimed

pytestmark = pytest.mark.usefixtures("few_markets")

PLANTED = quote(str(FIXTURES / "planted.toml"))
FULL = "jade,searing,burning-opal,focusing-orb,unstable-prism,ignite,dark-fire,chaos-arc,lava"
LINES = {
    "cards": ("sim cards aeons-end --card jade,ignite --nemesis magus --games 6", "card delta"),
    "compare": (
        "sim compare ae --nemesis magus --versus '--players 3 --set card.jade.cost=3' --games 6",
        "delta",
    ),
    "tune": ("sim tune aeons-end --vary nemesis.rageborne.life=60:62 --games 6", "value win_rate"),
    "market": ("sim market --nemesis magus --mages kadir,jian --games 2", "market win_rate"),
}


@pytest.mark.parametrize("command", LINES)
def test_a_saved_study_reopens_replays_and_reruns(command, tmp_path):
    line, keys = LINES[command]
    folder = quote(str(tmp_path / "run"))
    answer = run_json(f"{line} --seed 5 --out {folder}")
    assert {*keys.split(), "low", "high"} <= answer["rows"][0].keys()
    assert answer["seed"] == 5
    assert {check["bot"] for check in answer["other_bots"]} == {"novice", "expert"}
    assert run_json(f"sim report {folder}") == answer
    saved = sim.load(tmp_path / "run")
    assert saved.games.height == answer["games"]
    assert "played by the expert bot" in run(f"sim replay {folder} {answer['games'] - 1}").out
    assert run_json(f"{saved.command} --jobs 1")["rows"] == answer["rows"]
    assert saved.plot().axes
    assert max(map(len, str(saved).rpartition("sim ")[0].splitlines()), default=0) <= 80


def test_a_run_of_format_1_can_be_saved_again(tmp_path):
    saved = sim.load(FIXTURES / "format-1-tune")
    assert untimed(sim.load(saved.save(tmp_path / "run")).to_dict()) == untimed(saved.to_dict())


@pytest.mark.parametrize("command", ["cards", "market"])
def test_the_suggested_next_command_runs(command):
    line = LINES[command][0].replace("jade,ignite", "doom")
    suggested = run(f"{line} --content {PLANTED}").out.splitlines()[-1].partition(": ")[2]
    assert run(f"{suggested} --games 4").status == 0


def test_names_stay_text(tmp_path):
    names = ["<script>x</script>", "$x$ $\\y", "[red]", "=1+1", "불꽃"]
    entries = (
        f"[card.c{n}]\nextends = 'ignite'\nname = '{name}'\ncost = {n}\n"
        for n, name in enumerate(names)
    )
    (tmp_path / "odd.toml").write_text("".join(entries), "utf-8")
    out = tmp_path / "run"
    study = sim.cards(
        "ae",
        "c0,c1,c2,c3,c4",
        nemesis="magus,rageborne",
        bot="random",
        content=tmp_path / "odd.toml",
        games=4,
        out=out,
    )
    report = (out / "report.html").read_text("utf-8")
    plots = "".join(
        base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]+)', report)
    )
    for name in names:
        assert name in str(study)
        assert name.replace("<", "&lt;").replace(">", "&gt;") in plots
    assert "<script>" not in report + plots
    assert ",'=1+1," in (out / "summary.csv").read_text("utf-8")


def test_an_endless_game_is_unfinished_and_shown():
    files = f"--content {quote(str(FIXTURES / 'known-nemeses.toml'))}"
    no_basics = quote("rules.standard.basics=[[0,0,0],[0,0,0],[0,0,0],[0,0,0]]")
    # These mages cannot hurt themselves, so nothing ends the game.
    setup = "--nemesis statue --mages jian,kadir --versus=--level=expert --games 5"
    answer = run_json(f"sim compare ae {files} --set {no_basics} {setup}")
    assert (answer["unfinished"], answer["rows"][0]["after"]) == (10, 0)
    assert answer["warnings"][0].startswith("Unfinished: 100% of games")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cards chess", "Unknown game"),
        ("cards ae --card ignight", "Did you mean ignite"),
        ("cards ae --card ignite,kadir", "not of one kind"),
        ("cards ae --kind unit", "Choose from: card, mage, basic"),
        ("cards ae --metric fame", "Unknown metric"),
        ("cards ae --players five", "whole number"),
        ("cards ae --players 5", "1 to 4 players"),
        (f"cards ae --card arcane-nexus --market {FULL}", "no room to try Arcane Nexus"),
        ("cards ae --card nym --mages kadir,jian", "no room to try Nym"),
        ("cards ae --games 10 --precision 0.1", "Keep one"),
        ("compare ae --versus '--levl expert'", "Cannot read --versus"),
        ("compare ae --versus '--nemesis \"magus'", "No closing quotation"),
        ("compare ae --versus '--nemesis magus'", "13 and 1 nemeses"),
        (
            f"compare ae --content {quote(str(FIXTURES / 'known-nemeses.toml'))}",
            "no unchanged game",
        ),
        ("tune ae --vary nemesis.rageborne.life", "LOW:HIGH"),
        ("tune ae --vary nemesis.rageborne.life=4.5:9", "whole numbers"),
        ("tune ae --vary nemesis.rageborne.lief=1:9", "Did you mean life"),
        ("tune ae --vary nemesis.rageborne.name=1:9", "not a number"),
        ("tune ae --vary nemesis.rageborne.life=1:5000", "999"),
        ("tune ae --vary nemesis.rageborne.life=1:99 --target 50", "write 0.5"),
        ("tune ae --vary nemesis.rageborne.life=1:99 --target nan", "Give a number"),
        ("tune ae --vary nemesis.rageborne.life=1:99 --strength 0", "no strength"),
        ("tune ae --vary nemesis.rageborne.life=1:99 --metric margin", "with --target"),
        ("tune ae --vary card.jade.cost=1:9 --target 0.5 --strength 0", "Keep one"),
        ("market", "Name the nemesis"),
        ("market --nemesis magus --goal best", "Unknown goal"),
        ("market --nemesis magus --target 0", "between 0 and 1"),
        (f"market --nemesis magus --market {FULL}", "no pile to choose"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(line, message, tmp_path):
    finished = run(f"sim {line} --out {quote(str(tmp_path / 'run'))}")
    assert (finished.status, finished.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in finished.err


def test_a_negated_flag_is_a_keyword_that_can_be_false():
    known = [Choice("no_fate", "nothing", "")]
    assert [read_choices("", known, {"fate": x}) for x in (True, False)] == [{}, {"no_fate": True}]


def test_a_flag_of_another_game_is_refused():
    with pytest.raises(sim.InputError, match="aeons-end has no set-up flag '--hero'"):
        sim.cards("ae", hero="tovak")
