"""The intervals cover known truths, though heroes and set-ups share their deals."""

import numpy as np
import pytest

from sim.core.comparisons import mean_difference
from sim.studies.scenarios.deals import SCORE_STRAY, ByDeal

TRIALS = 600


def by_deal(deals, values):
    return ByDeal.of(np.asarray(deals), np.asarray(values, np.float64), len(values))


def coverage(estimate_of, truth):
    luck = np.random.default_rng(1)
    estimates = [estimate_of(luck) for _ in range(TRIALS)]
    return sum(each.low <= truth <= each.high for each in estimates) / TRIALS


def test_copies_of_a_game_add_no_precision():
    scores, wins, deals = np.arange(40) % 7, np.arange(40) % 3 == 0, np.arange(40)
    assert by_deal(np.tile(deals, 4), np.tile(scores, 4)).mean() == by_deal(deals, scores).mean()
    once, four_times = by_deal(deals, wins).rate(), by_deal(np.tile(deals, 4), np.tile(wins, 4))
    assert four_times.rate().half_width == pytest.approx(once.half_width, rel=0.02)


def test_on_the_same_deals_a_gap_is_the_paired_difference():
    first, second = np.random.default_rng(0).normal(40, 15, (2, 30))
    gap = by_deal(range(30), first).less(by_deal(range(30), second), SCORE_STRAY)
    paired = mean_difference(first - second, SCORE_STRAY)
    assert gap[:2] == pytest.approx(paired[:2])
    # Student's quantile for 31 degrees of freedom is 2.040.
    assert gap.standard_error == pytest.approx(paired.standard_error * 2.040 / 1.960, rel=0.002)


@pytest.mark.parametrize("deals", [2, 3, 10, 200])
def test_a_mean_of_few_deals_is_covered(deals):
    def mean(luck):
        return by_deal(range(deals), luck.normal(-5, 25, deals)).mean()

    assert 0.93 <= coverage(mean, -5) <= 0.98


@pytest.mark.parametrize(("own", "others"), [(3, 300), (6, 300), (60, 60), (300, 300)])
def test_a_gap_is_covered_where_only_some_deals_are_shared(own, others):
    def gap(luck):
        maps = luck.normal(0, 20, 400)
        deals = (np.sort(luck.choice(400, count, replace=False)) for count in (own, others))
        first, second = (
            by_deal(each, maps[each] + luck.normal(0, 10, len(each))) for each in deals
        )
        return first._replace(means=first.means + 3).less(second, SCORE_STRAY).estimate

    # With a handful of deals, the made-up strays err on the safe side.
    assert 0.93 <= coverage(gap, 3) <= (0.98 if own > 6 else 1)
