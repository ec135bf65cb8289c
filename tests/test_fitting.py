"""The search that fits the bots finds a known optimum, and leaves other weights alone."""

import tomllib

import numpy as np
import pytest

from fitting.search import Search, WeightSpace


def test_the_search_finds_the_best_weights_and_writes_them(tmp_path):
    space = WeightSpace({"a": {"factor": 1.0, "signed": 0.5, "idle": 2.0}}, {("a", "signed"): 1.0})
    search = Search(space, np.zeros(3), np.array([True, True, False]), step=0.5, seed=1)
    for _ in range(40):
        tried = [space.weights_at(point)["a"] for point in search.ask()]
        search.tell([-((w["factor"] - 3) ** 2) - (w["signed"] + 1) ** 2 for w in tried], pull=0)
    space.write(search.best, tmp_path / "bot.toml", "tests")
    written = tomllib.loads((tmp_path / "bot.toml").read_text())["a"]
    assert written == pytest.approx({"factor": 3, "signed": -1, "idle": 2}, abs=0.05)
