"""Games that share their luck are one observation."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

import sim
from sim.core.statistics import wilson_interval
from sim.games import GAMES
from sim.studies.lab.readings import share_of
from tests.lab import dice


class Twice(dice.Match):
    def play(self, seed, games):
        return super().play(seed, games // 2).with_columns(game=pl.Series(games))


class DiceTwice(dice.Dice):
    match = Twice

    def arenas(self, content, choices):
        return [replace(arena, stride=2) for arena in super().arenas(content, choices)]


def test_playing_each_game_twice_narrows_no_interval(tmp_path, monkeypatch):
    (tmp_path / "dice.toml").write_text(dice.CONTENT)
    rows = []
    for game, games in ((dice.Dice(), 2000), (DiceTwice(), 3999)):
        monkeypatch.setitem(GAMES, "dice", game)
        study = sim.compare("dice", "foe.ogre.life=58", content=tmp_path / "dice.toml", games=games)
        rows += study.summary.to_dicts()
    once, twice = rows
    assert twice["games"] == 4000
    for name in ("delta", "low", "high", "before_low", "after_high"):
        assert twice[name] == pytest.approx(once[name], abs=3e-4)


def test_a_share_leaves_out_the_games_with_no_chance():
    pairs = np.repeat([1.0, 0.0, np.nan], [600, 200, 1000])[np.newaxis]
    share = share_of(pairs, stride=2)
    assert share.value == 0.75
    assert (share.low, share.high) == pytest.approx(wilson_interval(0.75, 400))
    assert share_of(pairs[:, 800:], stride=2) is None
