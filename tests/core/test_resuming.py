"""Run folders under interruptions, rivals and full disks."""

import errno
import shutil
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest

from sim.core.errors import InputError
from sim.core.playing import Run, scan
from sim.core.resuming import unfinished_run
from sim.core.runs import Provenance, check_destination, read_run
from sim.core.sampling import Sampling
from tests import toy

FILES = ["games.parquet", "report.html", "run.json", "summary.csv"]
TOY = Provenance(
    kind="toy",
    version="0",
    rules_version=1,
    command="sim toy",
    setup={"seed": 0},
    content_hash="c1",
    custom_content=(),
    changes=(),
    bots_version=1,
    weights_hash="w1",
)


def play(folder, provenance=TOY, stop_at=None, **size):
    """Play two arms into a folder, with Ctrl-C at a game of the second."""
    arms = toy.arms_of(0.3, 0.6)
    unbroken = arms[1].match.play

    def play_until_stopped(seed, games):
        if stop_at in games:
            raise KeyboardInterrupt
        return unbroken(seed, games)

    with pytest.MonkeyPatch.context() as patch, unfinished_run(folder, provenance) as shelf:
        patch.setattr(arms[1].match, "play", play_until_stopped)
        run = Run(Sampling(jobs=1, **size), shelf)
        run.sample(arms, 500, "Playing")
        shelf.finish(7, scan(arms), pl.DataFrame({"rows": [2]}), "<p>")
    return run


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def assert_whole(folder, **size):
    assert names(folder) == FILES
    expected = scan(toy.played(0.3, 0.6, **size or {"games": 500})).collect()
    assert pl.read_parquet(folder / "games.parquet", glob=False).equals(expected)


@pytest.fixture
def stopped(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        play(tmp_path / "run [1]", stop_at=200)
    return tmp_path / "run [1]"


def test_a_stopped_run_resumes_where_it_was(stopped):
    with pytest.raises(InputError, match=r"is unfinished.*sim toy"):
        read_run(stopped, {"toy": int})
    assert play(stopped).resumed_games == 700
    assert_whole(stopped)
    assert read_run(stopped, {"toy": int})[1:] == (TOY, 7)


def test_a_run_to_a_precision_resumes_between_its_checks(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        play(tmp_path, stop_at=1500, precision=0.02)
    assert play(tmp_path, precision=0.02).resumed_games > 3000
    assert_whole(tmp_path, precision=0.02)


def test_a_damaged_batch_is_played_again(stopped):
    short, empty, half_written, altered = sorted(stopped.glob("*/*.parquet"))[:4]
    pl.read_parquet(altered, glob=False).with_columns(won=True).write_parquet(altered)
    short.write_bytes(short.read_bytes()[:-9])
    empty.write_bytes(b"")
    half_written.rename(f"{half_written}.draft")
    assert play(stopped).resumed_games == 300
    assert_whole(stopped)


def test_batches_without_checksums_are_still_taken_up(stopped):
    for batch in list(stopped.glob("*/*.parquet")):
        batch.rename(batch.with_suffix("").with_suffix(".parquet"))
    assert play(stopped).resumed_games == 700
    assert_whole(stopped)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rules_version": 2}, r"the rules have changed \(version 1 to 2\)"),
        ({"bots_version": 2}, "the bots have changed"),
        ({"weights_hash": "w2"}, "weights have changed"),
        ({"content_hash": "c2"}, "the content has changed"),
        ({"setup": {"seed": 1}}, "another command.*sim toy"),
    ],
)
def test_resuming_refuses_a_change_and_keeps_the_batches(stopped, change, message):
    with pytest.raises(InputError, match=message):
        play(stopped, replace(TOY, **change))
    assert play(stopped).resumed_games == 700


def test_nothing_else_is_saved_over_an_unfinished_run(stopped):
    with pytest.raises(InputError, match="holds an unfinished run"):
        check_destination(stopped)


@pytest.mark.parametrize("name", ["notes.txt", "plan.json", "games.parquet"])
def test_a_users_folder_called_unfinished_is_left_alone(tmp_path, name):
    (tmp_path / "unfinished").mkdir()
    (tmp_path / "unfinished" / name).write_text("{}")
    with pytest.raises(InputError, match="no part of a saved run"):
        play(tmp_path)
    assert names(tmp_path / "unfinished") == [name]


def test_an_earlier_run_lasts_until_the_next_is_done(tmp_path):
    play(tmp_path, replace(TOY, command="earlier"), games=100)
    with pytest.raises(KeyboardInterrupt):
        play(tmp_path, stop_at=200)
    assert read_run(tmp_path, {"toy": int})[1].command == "earlier"
    play(tmp_path)
    assert_whole(tmp_path)


def test_two_runs_cannot_share_a_folder(tmp_path):
    with unfinished_run(tmp_path, TOY):
        with pytest.raises(InputError, match="Another run is writing"):
            play(tmp_path)
        assert "plan.json" in names(tmp_path / "unfinished")


def test_a_small_disk_is_refused_at_the_first_batch_and_left_clean(tmp_path, monkeypatch):
    small = shutil.disk_usage(tmp_path)._replace(free=100_000)
    monkeypatch.setattr("shutil.disk_usage", lambda _: small)
    with pytest.raises(InputError, match=r"the disk has 0\.1 MB free"):
        play(tmp_path / "new" / "run", games=100_000, stop_at=100)
    assert names(tmp_path) == []


@pytest.mark.parametrize(
    ("step", "name", "kept"),
    [
        ("write_bytes", "-300-400", 300),
        ("write_text", "report.html", 1000),
        ("replace", "run.json", 1000),
    ],
)
def test_a_disk_that_fills_keeps_the_finished_batches(tmp_path, monkeypatch, step, name, kept):
    works = getattr(Path, step)

    def fail_on_one_file(path, *arguments):
        if name in path.name:
            raise OSError(errno.ENOSPC, "No space left on device")
        return works(path, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Path, step, fail_on_one_file)
        with pytest.raises(InputError, match=r"No space left.*run the same command"):
            play(tmp_path)
    assert play(tmp_path).resumed_games == kept
    assert_whole(tmp_path)
