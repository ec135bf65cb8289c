"""How reports look: in a browser, and in a narrow terminal."""

import math
import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from rich.cells import cell_len

import sim
from sim.reports.drawing.style import BLUE, SERIES
from sim.reports.terminal import as_text, grid
from tests.browser import CHROMIUM, load_on_a_phone
from tests.commands import FIXTURES

SAVED = sorted(folder for folder in FIXTURES.glob("format-1-*") if folder.is_dir())


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
def test_a_report_fits_a_phone_and_asks_the_network_for_nothing(tmp_path):
    report = sim.load(FIXTURES / "format-1-compare").save(tmp_path / "run") / "report.html"
    # A planted request shows that one would be noticed. No name resolves, so it goes nowhere.
    planted = "http://planted.invalid/style.css"
    with report.open("a", encoding="utf-8") as file:
        file.write(f'<link rel="stylesheet" href="{planted}">')
    page = load_on_a_phone(report, tmp_path)
    assert page["requests"] == [planted]
    assert page["overflow"] == 0
    assert page["images"] and all(page["images"])


@pytest.mark.parametrize("folder", SAVED, ids=lambda folder: folder.name)
def test_a_result_fits_80_columns_but_for_a_command_to_copy(folder):
    lines = str(sim.load(folder)).splitlines()
    assert [line for line in lines if cell_len(line) > 80 and ": sim " not in line] == []


def test_a_row_may_stop_short():
    lines = as_text(grid(["Card", "Games"], [["Jade", "7"], ["... 3 more"]])).splitlines()
    assert lines[2:] == ["Jade             7", "... 3 more"]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.text("ab 한", max_size=90), st.lists(st.integers(0, 10**12), min_size=1, max_size=20))
def test_a_table_of_any_width_fits_and_keeps_every_figure_whole(name, figures):
    headings = ["Name", *["A long heading"] * len(figures)]
    text = as_text(grid(headings, [[name, *map(str, figures)]]))
    assert max(map(cell_len, text.splitlines())) <= 80
    assert list(map(int, re.findall(r"\d+", text))) == figures


RED_GREEN_BLIND = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
]
"""Protanopia and deuteranopia, as maps of linear RGB."""


def as_seen(colour, eye):
    """In CIELAB, where a distance of 20 is plain at a glance."""
    linear = (np.array(eye) @ np.array(to_rgb(colour)) ** 2.2).clip(0, 1)
    to_xyz = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
    x, y, z = np.cbrt(to_xyz @ linear)
    return np.array([116 * y, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("eye", RED_GREEN_BLIND)
def test_the_colours_of_series_stay_apart_for_colour_blind_readers(eye):
    def nearest(colours):
        return min(math.dist(as_seen(a, eye), as_seen(b, eye)) for a, b in combinations(colours, 2))

    assert nearest(SERIES) > 20 > nearest([BLUE, "#8e4ba8"])
