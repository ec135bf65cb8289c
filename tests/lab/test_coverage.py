"""The intervals of the balance studies cover a known truth, however the sample is stopped."""

import numpy as np
import pytest

from sim.core.comparisons import beyond_luck
from sim.core.labs import WIN_RATE
from sim.studies.lab.plans import Plan
from sim.studies.lab.readings import Reading

REPEATS = 2000
POPULATION = 50_000


def rolls(luck, width, deals):
    """Uniform, but a third of a deal's games share one roll, as they share a market."""
    shared = luck.random((width, deals)) < 1 / 3
    return np.where(shared, luck.random(deals), luck.random((width, deals)))


def level(rate):
    return lambda luck, *shape: (rolls(luck, *shape) < rate).astype(float)


def change(before, after):
    def draw(luck, *shape):
        first = rolls(luck, *shape)
        second = np.where(luck.random(shape) < 0.5, first, rolls(luck, *shape))
        return (second < after).astype(float) - (first < before)

    return draw


def sample(population, luck, plan, is_change):
    """Deals that are drawn from a population, whose mean is therefore the truth."""
    width = len(population)
    table, deals = population[:, :0], plan.first_deals(width, 1)
    while deals > table.shape[1]:
        drawn = luck.integers(POPULATION, size=deals - table.shape[1])
        table = np.hstack([table, population.take(drawn, axis=1)])
        reading = Reading(table, WIN_RATE, is_change)
        deals = plan.next_deals(reading, 1)
    return reading.estimate


@pytest.mark.parametrize("width", [1, 6])
@pytest.mark.parametrize(
    ("before", "after", "plan"),
    [
        (None, 0.5, Plan(games=300)),
        (None, 0.5, Plan(precision=0.03)),
        (None, 0.99, Plan(games=1000)),
        (None, 0.99, Plan(precision=0.005)),
        (0.5, 0.55, Plan(games=60)),
        (0.5, 0.55, Plan(precision=0.03)),
        (0.5, 0.5, Plan(precision=0.03)),
        (0.99, 0.995, Plan(games=600)),
        (0.99, 0.98, Plan(precision=0.006)),
        (0.99, 0.99, Plan(precision=0.005)),
    ],
)
def test_intervals_cover_the_truth_at_least_93_percent_of_the_time(before, after, plan, width):
    luck = np.random.default_rng(7)
    draw = level(after) if before is None else change(before, after)
    population = draw(luck, width, POPULATION)
    estimates = [sample(population, luck, plan, before is not None) for _ in range(REPEATS)]
    truth = population.mean()
    covered = np.mean([each.low <= truth <= each.high for each in estimates])
    assert covered >= 0.93
    assert after > 0.9 or covered < 0.98
    assert plan.games or max(each.half_width for each in estimates) <= plan.precision


def test_an_interval_does_not_collapse_where_no_pair_has_differed():
    estimate = Reading(np.zeros((1, 500)), WIN_RATE, is_change=True).estimate
    # Bonett and Price: one made-up pair each way among 502.
    assert estimate.high == pytest.approx(1.96 * 2**0.5 / 502, rel=1e-3)
    assert (estimate.value, estimate.low) == (0, -estimate.high)


def test_an_interval_stops_at_the_end_of_the_scale():
    assert Reading(np.ones((1, 2)), WIN_RATE, is_change=True).estimate.high == 1


def test_equal_entries_on_shared_luck_are_seldom_told_apart():
    luck, false_alarms = np.random.default_rng(3), 0
    for _ in range(400):
        baseline = rolls(luck, 1, 900) < 0.5
        readings = [
            Reading(level(0.55)(luck, 1, deals) - baseline[:, :deals], WIN_RATE, is_change=True)
            for deals in (300, 600, 900)
        ]
        gaps = [readings[a].less(readings[b]) for a, b in ((0, 1), (0, 2), (1, 2))]
        false_alarms += any(beyond_luck(gaps))
    assert 4 <= false_alarms <= 30
