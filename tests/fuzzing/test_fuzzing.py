from collections import Counter

import pytest

from sim.games import GAMES
from tests.fuzzing.trials import PLAYS, play, spoil


@pytest.mark.parametrize("game", GAMES)
def test_spoilt_content_is_loaded_or_refused_with_a_message(game):
    fates = sum((spoil(game, seed) for seed in range(24)), Counter())
    assert min(fates["loaded"], fates["refused"]) > 6


@pytest.mark.parametrize("game", PLAYS)
def test_whatever_loads_can_be_played(game):
    assert sum((play(game, seed) for seed in range(4)), Counter())["played"] >= 2
