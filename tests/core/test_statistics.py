from math import comb

import numpy as np
import pytest

from sim.core.statistics import count_interval, wilson_interval


@pytest.mark.parametrize(
    ("rate", "games", "limits"),
    [(0.5, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (1, 10, (0.7225, 1))],
)
def test_wilson_interval(rate, games, limits):
    assert wilson_interval(rate, games) == pytest.approx(limits, abs=1e-4)


@pytest.mark.parametrize("chance", [0.02, 0.3, 0.9])
def test_wilson_intervals_cover_about_95_percent(chance):
    covered = 0
    for wins in range(201):
        low, high = wilson_interval(wins / 200, 200)
        if low <= chance <= high:
            covered += comb(200, wins) * chance**wins * (1 - chance) ** (200 - wins)
    assert covered == pytest.approx(0.95, abs=0.02)


def test_many_counts_get_the_normal_interval():
    limits = count_interval(np.array([0.0, 2.0] * 5000))
    assert limits == pytest.approx((1 - 0.0196, 1 + 0.0196), abs=1e-4)


@pytest.mark.parametrize("games", [1, 50])
def test_equal_counts_do_not_collapse_the_interval(games):
    low, high = count_interval(np.zeros(games))
    assert low == 0
    assert high >= 3 / games
