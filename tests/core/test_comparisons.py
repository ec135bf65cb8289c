"""Differences and rankings, against known truths."""

import numpy as np
import pytest

from sim.core.comparisons import (
    Difference,
    beyond_luck,
    paired_difference,
    rank_correlation,
    unpaired_difference,
)
from sim.core.statistics import Moments
from sim.studies.ranking import standings


def covers(difference, truth):
    return difference.estimate.low <= truth <= difference.estimate.high


@pytest.mark.parametrize(
    ("chances", "sizes", "shared_luck"),
    [
        ((0.5, 0.45), (400, 400), 0.8),
        ((0.5, 0.45), (200, 2000), 0.8),
        ((0.5, 0.5), (2000, 100), 0),
        ((0.99, 0.97), (500, 500), 0.5),
        ((0.99, 0.9), (250, 5000), 0.9),
    ],
)
def test_paired_intervals_cover_the_truth(chances, sizes, shared_luck):
    luck, covered = np.random.default_rng(1), 0
    for _ in range(2000):
        rolls, others, mixing = luck.random((3, max(sizes)), np.float32)
        first = rolls[: sizes[0]] < chances[0]
        second = np.where(mixing < shared_luck, rolls, others)[: sizes[1]] < chances[1]
        covered += covers(paired_difference(first, second), chances[0] - chances[1])
    assert 0.935 <= covered / 2000 <= 0.98


def test_equal_games_differ_by_exactly_0_and_keep_an_interval():
    won = np.arange(1000) % 3 == 0
    estimate = paired_difference(won, won).estimate
    assert estimate.value == 0
    assert estimate.high == -estimate.low == pytest.approx(1.96 * 2**0.5 / 1002, rel=1e-3)


def test_agresti_and_caffos_interval():
    estimate = unpaired_difference(Moments(98, 59, 59), Moments(98, 39, 39)).estimate
    half = 1.96 * (2 * 0.6 * 0.4 / 100) ** 0.5
    assert estimate.value == pytest.approx(20 / 98)
    assert (estimate.low, estimate.high) == pytest.approx((0.2 - half, 0.2 + half), abs=1e-4)


def test_holms_method_steps_down_and_stops():
    # The p-values are 0.046, 0.003, 0.036 and 0.014, against 0.05 / 4, 0.05 / 3 and 0.05 / 2.
    differences = [Difference(z, z, 1) for z in (2.0, -3.0, 2.1, 2.45)]
    assert beyond_luck(differences) == [False, True, False, True]


def test_equals_are_seldom_told_apart():
    luck, mistakes = np.random.default_rng(2), 0
    for _ in range(300):
        wins = dict(zip("abcdefgh", luck.random((8, 300)) < 0.6, strict=True))
        mistakes += any(len(each.too_close_to) < 7 for each in standings(wins).values())
    assert mistakes / 300 <= 0.06


def test_standings_leave_open_only_the_close_places():
    rolls = np.random.default_rng(3).random((4, 2000))
    chances = {"hard": 0.2, "easy": 0.9, "even": 0.5, "level": 0.5}
    wins = {name: roll < chances[name] for name, roll in zip(chances, rolls, strict=True)}
    assert standings(wins) == {
        "easy": (1, 1, ()),
        "even": (2, 3, ("level",)),
        "level": (2, 3, ("even",)),
        "hard": (4, 4, ()),
    }


def test_rank_correlation():
    assert rank_correlation([1, 2, 3, 4, 5], [10, 30, 20, 40, 900]).value == pytest.approx(0.9)
    assert rank_correlation([1, 2, 3, 4, 5], [5, 6, 7, 8, 7]).value == pytest.approx(0.8208, 1e-3)
    perfect = rank_correlation([1, 2, 3, 4, 5], [1, 2, 3, 4, 5])
    assert perfect.low < 0.5 < perfect.value == pytest.approx(perfect.high)
    assert rank_correlation([1, 2, 3], [1, 2, 3]) is None
    assert rank_correlation([1, 2, 3, 4, 5], [2] * 5) is None
