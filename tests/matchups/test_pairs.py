"""The intervals, against made-up games whose truth is known."""

import math
from statistics import NormalDist

import numpy as np
import pytest

from sim.core.statistics import rate_estimate
from sim.studies.matchups import pairs
from sim.studies.matchups.pairs import Series

RUNS = 1000
LEAST_COVERAGE = 0.93
"""Three standard errors under 95%, for so many runs."""


def games(rng, chance, n_pairs, alike=0.8, luck=None):
    """Wins, a pair to a row. `alike` is the correlation of a pair's luck."""
    luck = rng.normal(size=(n_pairs, 1)) if luck is None else luck[:n_pairs]
    shared = luck * (abs(alike) ** 0.5, math.copysign(abs(alike) ** 0.5, alike))
    noise = rng.normal(size=(n_pairs, 2)) * (1 - abs(alike)) ** 0.5
    return shared + noise < NormalDist().inv_cdf(chance)


def series(wins):
    return Series().add(wins @ (0.5, 0.5))


def coverage(estimates, truth):
    return np.mean([each.low <= truth <= each.high for each in estimates])


@pytest.mark.parametrize("alike", [-0.8, 0, 0.8, 1])
@pytest.mark.parametrize(("chance", "n_pairs"), [(0.5, 10), (0.5, 300), (0.8, 60), (0.98, 60)])
def test_a_win_rate_is_covered(chance, n_pairs, alike):
    rng = np.random.default_rng(1)
    rates = [pairs.rate([series(games(rng, chance, n_pairs, alike))]) for _ in range(RUNS)]
    assert coverage(rates, chance) >= LEAST_COVERAGE
    if n_pairs == 300:
        assert coverage(rates, chance) <= 0.975


def test_counting_each_game_would_not_cover_it():
    rng = np.random.default_rng(1)
    rates = [rate_estimate(games(rng, 0.5, 300).sum(), 600) for _ in range(RUNS)]
    assert coverage(rates, 0.5) < 0.9


def test_pairs_that_always_agree_are_worth_one_game_each():
    wins = np.repeat(np.arange(1000)[:, None] < 300, 2, axis=1)
    assert pairs.rate([series(wins)]) == rate_estimate(300, 1000)


def test_an_interval_does_not_collapse_where_no_pair_differs():
    for wins in (np.ones((50, 2)), np.tile([1.0, 0.0], (50, 1))):
        assert pairs.rate([series(wins)]).half_width > 0.02


@pytest.mark.parametrize(("chance", "alike"), [(0.5, 0.8), (0.9, 0.8), (0.5, -0.8)])
def test_stopping_at_a_precision_keeps_the_coverage(chance, alike):
    rng, rates = np.random.default_rng(2), []
    for _ in range(RUNS):
        wins = Series()
        while more := pairs.next_check([wins], 0.02) // 2 - wins.pairs:
            wins.add(games(rng, chance, more, alike) @ (0.5, 0.5))
        rates.append(pairs.rate([wins]))
    assert 0.019 < max(each.half_width for each in rates) <= 0.02
    assert coverage(rates, chance) >= LEAST_COVERAGE


def test_means_and_gaps_are_covered_where_cells_share_luck_and_differ_in_length():
    rng, means, gaps = np.random.default_rng(3), [], []
    for _ in range(RUNS):
        luck = rng.normal(size=(400, 1))
        cells = [(0.3, 400), (0.5, 300), (0.7, 100), (0.6, 200)]
        a, b, c, d = (series(games(rng, *cell, luck=luck)) for cell in cells)
        means.append(pairs.rate([a, b, c]))
        gaps.append(pairs.gap([a, b], [c, d]).estimate)
    assert LEAST_COVERAGE <= coverage(means, 0.5) <= 0.975
    assert LEAST_COVERAGE <= coverage(gaps, -0.25) <= 0.975


def test_a_share_of_some_games_is_covered():
    rng, shares = np.random.default_rng(4), []
    for _ in range(RUNS):
        held, luck = games(rng, 0.6, 200), rng.normal(size=(200, 1))
        used = [series(held & games(rng, 0.3, 200, luck=luck)) for _ in range(3)]
        shares.append(pairs.share(used, [series(held)] * 3))
    assert LEAST_COVERAGE <= coverage(shares, 0.3) <= 0.975


@pytest.fixture(scope="module")
def large_cells():
    """For each run, its luck and six even cells."""
    rng = np.random.default_rng(6)
    lucks = rng.normal(size=(RUNS // 2, 100, 1))
    return [(luck, [series(games(rng, 0.5, 100, 0.4, luck)) for _ in range(6)]) for luck in lucks]


@pytest.mark.parametrize("n_pairs", [2, 5, 20])
@pytest.mark.parametrize("chance", [0.5, 0.8])
def test_a_mean_and_a_gap_of_many_small_cells_are_covered(n_pairs, chance, large_cells):
    rng, means, gaps = np.random.default_rng(5), [], []
    for luck, large in large_cells:
        small = [series(games(rng, chance, n_pairs, 0.4, luck)) for _ in range(6)]
        means.append(pairs.rate(small))
        gaps.append(pairs.gap(small, large).estimate)
    assert coverage(means, chance) >= LEAST_COVERAGE
    assert coverage(gaps, chance - 0.5) >= LEAST_COVERAGE


def test_the_margin_over_many_small_cells_is_covered_and_sharper_than_in_one():
    rng, margins, alone = np.random.default_rng(6), [], []
    for _ in range(RUNS // 2):
        luck = rng.normal(size=(10, 1))
        wins = (games(rng, 0.6, 10, alike=0.3, luck=luck) for _ in range(6))
        cells = [Series((-1.0, 1.0)).add(each @ (0.5, 0.5) - 0.5) for each in wins]
        margins.append(pairs.mean(cells, -1.0, 1.0))
        alone.append(pairs.mean(cells[:1], -1.0, 1.0))
    assert coverage(margins, 0.1) >= LEAST_COVERAGE
    widths = [np.mean([each.half_width for each in own]) for own in (margins, alone)]
    assert widths[0] < 0.6 * widths[1]
