"""Runs of the toy game: the same rows however they are played, and intervals that cover."""

import pickle
import threading
from functools import cache

import numpy as np
import pytest
from joblib import parallel_config

from sim.core import recipes, shelves
from sim.core.content import SavedFile
from sim.core.playing import Arm, Run, scan
from sim.core.sampling import CHECK_STEP, FIRST_CHECK, Sampling, most_games, next_check
from sim.core.statistics import wilson_interval
from tests import toy
from tests.toy import played


def rows(arms):
    return scan(arms).collect()


def test_each_arm_gets_its_games_in_order():
    arms = played(0.2, 0.9, games=250, seed=4)
    games = rows(arms)
    assert games["game"].to_list() == [*range(250)] * 2
    assert games["chance"].to_list() == [0.2] * 250 + [0.9] * 250
    assert np.concatenate([arm.won for arm in arms]).tolist() == games["won"].to_list()
    assert games.tail(250).equals(arms[1].match.play(4, np.arange(250)))


@pytest.mark.parametrize("size", [{"games": 777}, {"precision": 0.03}])
@pytest.mark.parametrize("way", [{"jobs": 2}, {"jobs": 5, "batch_size": 33}])
def test_workers_and_batch_sizes_change_no_row(size, way):
    assert rows(played(0.5, 0.8, **size, **way)).equals(rows(played(0.5, 0.8, **size, jobs=1)))


def test_another_back_end_of_joblib_changes_no_row():
    with parallel_config(backend="loky"):
        in_processes = rows(played(0.5, 0.8, games=300, jobs=2))
    assert in_processes.equals(rows(played(0.5, 0.8, games=300, jobs=1)))


def test_an_arm_is_named_by_its_set_up_and_by_what_its_content_says():
    def name(chance=0.5, path="a.toml", text="one", changes=()):
        game = toy.Game(100)
        content = game.load_content([SavedFile(path, text)], changes)
        return Arm.of(game, content, toy.Setup(chance)).name

    assert name() == name(path="moved.toml")
    assert len({name(), name(0.6), name(text="two"), name(changes=["a.b.c=1"])}) == 4


def test_many_arms_keep_few_matches_and_build_them_only_to_play():
    recipes._build.cache_clear()
    arms = toy.arms_of(*np.linspace(0, 1, 200).tolist())
    assert recipes._build.cache_info().currsize == 0
    Run(Sampling(games=2), shelves.ScratchShelf()).sample(arms, 1, "Playing")
    assert recipes._build.cache_info().currsize < 100
    assert rows(arms)["chance"].to_list() == np.linspace(0, 1, 200).repeat(2).tolist()


def test_a_recipe_travels_without_its_loaded_content():
    game = toy.Game(100)
    content = game.load_content([SavedFile("gone.toml", "text")], ["a.b.c=1"])
    arrived = pickle.loads(pickle.dumps(Arm.of(game, content, toy.Setup(0.5)).recipe))
    assert arrived.content.at_hand is None
    assert arrived.content.load() == content


def test_a_short_run_is_the_start_of_a_long_one():
    assert rows(played(0.5, games=130)).equals(rows(played(0.5, precision=0.03)).head(130))


def test_two_workers_play_at_the_same_time(monkeypatch):
    meeting, play = threading.Barrier(2, timeout=60), toy.Match.play

    def play_once_both_are_here(match, seed, games):
        if len(games) > 1:
            meeting.wait()
        return play(match, seed, games)

    monkeypatch.setattr(toy.Match, "play", play_once_both_are_here)
    assert played(0.5, games=400, jobs=2)[0].n_games == 400


def test_a_large_run_goes_to_disk_with_the_same_rows(monkeypatch, tmp_path):
    in_memory = rows(played(0.5, games=400))
    monkeypatch.setattr(shelves, "_MOST_BYTES_IN_MEMORY", 0)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert rows(played(0.5, games=400, jobs=1)).equals(in_memory)
    assert len(list(tmp_path.glob("*/*.parquet"))) == 3


def test_long_work_gets_one_estimate_of_its_time(monkeypatch, capsys):
    monkeypatch.setattr("sim.core.progress._QUIET_SECONDS", -1)
    monkeypatch.setattr("sim.core.progress._SECONDS_WORTH_TELLING", -1)
    played(0.5, 0.6, games=1000)
    out, err = capsys.readouterr()
    assert (out, err.count("Playing, 2,000 games: about ")) == ("", 1)


def test_precision_spends_games_where_the_rate_is_uncertain():
    even, lopsided, certain = arms = toy.arms_of(0.5, 0.95, 1, batch_size=1000)
    Run(Sampling(precision=0.01), shelves.ScratchShelf()).sample(arms, 1, "Playing")
    assert most_games(0.01) >= even.n_games > 3 * lopsided.n_games > 3 * certain.n_games
    assert certain.n_games == FIRST_CHECK
    for arm in arms:
        low, high = wilson_interval(arm.won.mean(), arm.n_games)
        assert high - low <= 0.02
        assert arm.n_games % CHECK_STEP == 0


@pytest.mark.parametrize("precision", [0.05, 0.01, 0.005])
@pytest.mark.parametrize("chance", [0.5, 0.9, 0.99])
def test_intervals_cover_the_truth_after_stopping(chance, precision):
    luck, check, covered = np.random.default_rng(0), cache(next_check), 0
    for _ in range(2000):
        wins = games = 0
        while (more := check(wins, games, precision) - games) > 0:
            wins, games = wins + int(luck.binomial(more, chance)), games + more
        low, high = wilson_interval(wins / games, games)
        covered += low <= chance <= high
    assert 0.93 <= covered / 2000 <= 0.98
