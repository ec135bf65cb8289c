"""`sim cycle` as a user meets it: its output, its saved runs and its refusals."""

import pytest

import sim
from tests.commands import run, run_json, run_python, untimed

ROUND = "sim cycle mage-knight --hero tovak --wounds 2 --need move=5"
LINES = [
    ROUND,
    f"{ROUND} --spend need --games 40 --night --source none --crystals red,blue",
    "sim cycle aeons-end --mage kadir --turns 1",
    "sim cycle aeons-end --mage xaxos --buy jade --plan 'open ii' --plan none --solo --games 5",
]


def test_a_round_says_its_method_policy_and_limits():
    out = run(ROUND).out
    assert all(words in out for words in ("Exact", "move 5", "How it is played", "Left out"))
    assert "Sampled: 50 rounds" in run(f"{ROUND} --games 50").out


@pytest.mark.parametrize("line", LINES)
def test_a_saved_run_reopens_and_its_command_makes_it_again(line, tmp_path):
    first = run(f"{line} --out {tmp_path}/run")
    saved = sim.load(tmp_path / "run")
    assert run(f"sim report {tmp_path}/run").out == first.out
    assert untimed(saved.to_dict()) == untimed(run_json(saved.command)) == untimed(run_json(line))
    assert {"rows", "seed", "games", "seconds"} <= saved.to_dict().keys()
    assert saved.summary["turn"][0] == saved.games["turn"][0] == saved.distribution["turn"][0] == 1
    assert "data:image/svg+xml" in (tmp_path / "run" / "report.html").read_text("utf-8")


def test_set_changes_a_card():
    line = "sim cycle Mage_Knight --deck march --source none --set card.march.basic.0.amount=3"
    assert run_json(line)["rows"][0]["move"] == 3


@pytest.mark.parametrize(
    ("game", "options", "path"),
    [
        ("mage-knight", {"hero": "tovak"}, "hero.tovak.name"),
        ("aeons-end", {"mage": "kadir", "buy": "jade"}, "card.jade.name"),
    ],
)
def test_a_users_text_stays_text(game, options, path, tmp_path):
    name = "[bold]<script>$x^$"
    cycle = sim.cycle(game, changes={path: name}, **options)
    page = (cycle.save(tmp_path / "run") / "report.html").read_text("utf-8")
    assert name in str(cycle)
    assert "&lt;script&gt;" in page and "<script>" not in page


def test_a_round_loads_no_heavy_library():
    code = "import sys, sim; str(sim.cycle('mage-knight')); print(*sys.modules)"
    loaded = set(run_python("-c", code).stdout.split())
    assert "sim" in loaded and not loaded & {"numba", "polars", "matplotlib"}


@pytest.mark.parametrize(
    ("words", "mend"),
    [
        ("chess", "mage-knight"),
        ("aeons-end", "--mage kadir"),
        ("aeons-end --mage kadir --buy jaed", "jade"),
        ("aeons-end --mage kadir --buy crystal", "not for sale"),
        ("aeons-end --mage kadir --buy ignite*6", "holds 5"),
        ("aeons-end --mage kadir --buy open-i", "no closed breach I"),
        ("aeons-end --mage kadir --buy open*4", "no closed breach."),
        ("aeons-end --mage kadir --turns 0", "from 1 to 40"),
        ("aeons-end --mage kadir --ally kadir", "--solo"),
        ("aeons-end --mage kadir --ally jian --solo", "Keep one"),
        ("aeons-end --mage kadir --discard any", "best-first"),
        ("aeons-end --mage xaxos --games 50000", "at most 20,000"),
        ("aeons-end --mage kadir" + " --plan jade" * 9, "At most 8"),
        ("mage-knight --hero tovek", "tovak"),
        ("mage-knight --need move", "move=5"),
        ("mage-knight --need fame=3", "influence"),
        ("mage-knight --need move=0", "from 1 to 99"),
        ("mage-knight --need move=2,move=3", "twice"),
        ("mage-knight --spend need", "--need move=5"),
        ("mage-knight --spend some", "all, need"),
        ("mage-knight --wounds -1", "from 0 to"),
        ("mage-knight --wounds 30", "at most 40 cards"),
        ("mage-knight --level 11", "no level 11"),
        ("mage-knight --hand-limit 0", "from 1 to"),
        ("mage-knight --players 9", "from 1 to 5"),
        ("mage-knight --hero tovak --deck fireball", "--add"),
        ("mage-knight --deck wound*3", "no card to play"),
        ("mage-knight --add rage march", "commas"),
        ("mage-knight --games 10 --precision 0.1", "Keep one"),
    ],
)
def test_bad_input_exits_2_with_a_mend(words, mend):
    finished = run(f"sim cycle {words}")
    assert (finished.status, finished.out) == (2, "")
    assert mend in finished.err


@pytest.mark.parametrize("options", [{"wounds": "2"}, {"need": 5}, {"night": "yes"}])
def test_an_argument_of_the_wrong_type_is_refused(options):
    with pytest.raises(sim.InputError, match="cannot be"):
        sim.cycle("mage-knight", **options)


def test_an_argument_of_the_other_game_is_refused():
    with pytest.raises(sim.InputError, match="`wounds` is for mage-knight"):
        sim.cycle("aeons-end", mage="kadir", wounds=2)
