from collections import Counter

import numpy as np
import pytest

from sim.core.streams import choose, shuffle, uniform

GAMES = np.arange(24_000)


def test_luck_depends_on_the_game_and_not_on_its_batch():
    assert (uniform(1, "deck", GAMES)[[900, 7]] == uniform(1, "deck", np.array([900, 7]))).all()


@pytest.mark.parametrize(("seed", "purpose"), [(2, "deck"), (1, "dice"), (-(2**70), "deck")])
def test_another_seed_or_purpose_is_unrelated(seed, purpose):
    pair = uniform(1, "deck", GAMES), uniform(seed, purpose, GAMES)
    assert abs(np.corrcoef(*pair)[0, 1]) < 4 / len(GAMES) ** 0.5


def test_choices_follow_their_weights():
    chosen = choose(0, "die", GAMES, np.array([0.0, 1.0, 0.0, 3.0, 0.0]))
    assert set(chosen) == {1, 3}
    assert (chosen == 3).mean() == pytest.approx(0.75, abs=0.012)


def test_all_orders_are_equally_likely_even_among_copies():
    orders = Counter(map(tuple, shuffle(0, "deck", GAMES, ["a", "a", "b", "c"]).tolist()))
    assert len(orders) == 24
    # Chi-squared with 23 degrees of freedom passes 49.7 once in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in orders.values()) < 49.7


def test_an_added_entry_leaves_the_order_of_the_others():
    before = shuffle(0, "deck", GAMES[:50], "abcd")
    after = shuffle(0, "deck", GAMES[:50], "zabcd")
    assert (after[after > 0].reshape(50, 4) - 1 == before).all()
