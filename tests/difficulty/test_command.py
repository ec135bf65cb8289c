"""`sim nemesis` as a command: its JSON, its refusals, and real interruptions."""

import json
import shlex
import signal
import subprocess
import sys
import time

import pytest

import sim
from tests.commands import FIXTURES, HOME_MADE, environment, run, run_json
from tests.difficulty.questions import FEEBLE_FLAGS, KNOWN, feeble, quote

LONG_GAMES = 20_000
LONG = f"sim nemesis rageborne {FEEBLE_FLAGS} --games {LONG_GAMES} --brief"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def test_json_has_the_promised_keys():
    finished = run("sim nemesis 분노 'Crooked Mask' --games 30 --seed 7 --json")
    answer = json.loads(finished.out)
    assert (answer["seed"], answer["games"], answer["bot"]) == (7, 60, "steady")
    assert answer["seconds"] > 0
    ratings = {row["nemesis"]: row["rating"] for row in answer["rows"]}
    assert ratings == {"rageborne": 2, "crooked-mask": 5}
    assert {"games", "win_rate", "low", "high", "mean_player_turns"} <= answer["rows"][0].keys()
    assert "Precision reached" in finished.err


def test_the_flags_reach_the_games(tmp_path):
    flags = "--players 1 --mages Kadir --market jade --market ignite --level ext --bot rand"
    run_json(f"sim nemesis rage {flags} --games 3 --brief --out {quote(tmp_path)}")
    columns = ["players", "mage_1", "pile_1", "pile_2", "level", "bot"]
    setups = sim.load(tmp_path).games.select(columns).unique().rows()
    assert setups == [(1, "kadir", "jade", "ignite", "extinction", "random")]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("ragebourne", "Did you mean rageborne"),
        ("rageborne rage", "named twice"),
        ("--players 5", "1 to 4 players"),
        ("--players 1 --mages kadir,jian", "2 mages are named for 1 player"),
        ("--mages kadir,kadir", "kadir is named 2 times"),
        ("--market jade,jade", "jade is named 2 times"),
        ("--market only,the-void", "cannot be filled"),
        ("--level impossible", "Unknown level"),
        ("--bot genius", "Unknown bot"),
        ("--games 0", "--games must be from 1"),
        ("--games 10 --precision 0.1", "Keep one"),
        ("--precision 5", "half-width"),
        ("--precision nan", "half-width"),
        ("--jobs -2", "--jobs must be"),
        ("--set nemesis.rageborne.life=0", "nemesis.rageborne.life"),
        ("--content nowhere.toml", "nowhere.toml: No such file"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(flags, message, tmp_path):
    finished = run(f"sim nemesis {flags} --out {quote(tmp_path / 'run')}")
    assert (finished.status, finished.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in finished.err


@pytest.mark.parametrize(
    ("out", "message"),
    [(".", "holds 'notes.txt'"), ("notes.txt/run", "is a file"), ("x" * 300, "too long")],
    ids=["occupied", "under a file", "unwritable"],
)
def test_a_bad_folder_is_refused_before_any_game(out, message, tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("mine")
    monkeypatch.delattr("sim.aeons_end.playing.Match.play")
    finished = run(f"sim nemesis --out {quote(tmp_path / out)}")
    assert (finished.status, [path.name for path in tmp_path.iterdir()]) == (2, ["notes.txt"])
    assert message in finished.err


def test_a_fight_has_no_games_to_replay():
    finished = run(f"sim replay {quote(FIXTURES / 'format-1-combat')} 0")
    assert (finished.status, "no whole games" in finished.err) == (2, True)


@pytest.fixture(scope="module")
def unbroken():
    return feeble("rageborne", games=LONG_GAMES).games


def start(line, **options):
    return subprocess.Popen(
        [sys.executable, "-m", *shlex.split(line)],
        env=environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


def assert_resumes(folder, unbroken):
    assert run(f"sim report {quote(folder)}").status == 2
    assert run_json(f"{LONG} --jobs 1 --out {quote(folder)}")["resumed_games"] > 0
    assert sim.load(folder).games.equals(unbroken)
    assert not (folder / "unfinished").exists()


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_process_resumes_with_the_same_rows(name, status, unbroken, tmp_path):
    def heed_ctrl_c():
        # A test run in the background inherits a shell's order to ignore it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start(f"{LONG} --jobs 2 --out {quote(tmp_path)}", preexec_fn=heed_ctrl_c) as process:
        while process.poll() is None and not any(tmp_path.glob("unfinished/*.parquet")):
            time.sleep(0.005)
        process.send_signal(getattr(signal, name))
        out, err = process.communicate()
    assert (process.returncode, out, "Traceback" in err) == (status, "", False)
    assert ("the same command resumes" in err) == (name == "SIGINT")
    assert_resumes(tmp_path, unbroken)


@posix_only
def test_a_write_that_fails_at_the_end_keeps_the_batches(unbroken, tmp_path):
    import resource

    def allow_batches_but_not_their_sum():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    line = f"{LONG} --out {quote(tmp_path)}"
    with start(line, preexec_fn=allow_batches_but_not_their_sum) as process:
        _, err = process.communicate()
    assert (process.returncode, "Traceback" in err) == (2, False), err
    assert "keeps its finished batches" in err
    assert_resumes(tmp_path, unbroken)


def test_list_shows_aeons_end():
    assert {"kind": "nemesis", "entries": 13} in run_json("sim list aeons-end")["rows"]
    assert "gate-witch" in run("sim list ae nemeses").out
    cards = run_json(f"sim list ae nemesis-cards --content {quote(KNOWN)}")["rows"]
    assert "10" in next(card["text"] for card in cards if card["id"] == "batter")
    paths = run_json("sim list ae nemesis rageborne")["rows"]
    assert {"path": "nemesis.rageborne.life", "value": 70} in paths


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        (KNOWN.read_text("utf-8"), 0, "nemesis.statue"),
        (HOME_MADE.read_text("utf-8").replace("game =", "# game ="), 0, "enemy.bog-troll"),
        ('[card.flash]\nname = "Flash"\ntype = "spell"\ncost = 3\ncast = []', 0, "card.flash"),
        ('[nemesis.ogre]\nname = "Ogre"\nlfie = 50\nunleash = []', 2, "Did you mean life?"),
        ('game = "chess"', 2, "Unknown game 'chess'"),
    ],
    ids=["nemeses", "enemies", "a kind in both games", "a mistake", "another game"],
)
def test_check_finds_the_game_of_a_file(text, status, said, tmp_path):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    finished = run(f"sim check {quote(tmp_path / 'mine.toml')}")
    assert finished.status == status
    assert said in finished.out + finished.err
