"""How reports look: in a browser, and in a narrow terminal."""

import math
import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import escape
from matplotlib.colors import to_rgb
from rich.cells import cell_len

import sim
from sim.reports import pages
from sim.reports.drawing.canvas import Canvas, draw
from sim.reports.drawing.lettering import Label, fitted, width_of
from sim.reports.drawing.style import (
    AMBER,
    BLUE,
    INK,
    LIGHT_BLUE,
    LIGHT_ORANGE,
    MID_BLUE,
    ORANGE,
    PLUM,
    SERIES,
    as_data_url,
)
from sim.reports.terminal import as_text, grid
from tests.browser import CHROMIUM, load_on_a_phone
from tests.commands import FIXTURES

SAVED = sorted(folder for folder in FIXTURES.glob("format-1-*") if folder.is_dir())
PHONE_PICTURE = pages._phone_picture
LONG_NAME = "늪지 트롤, the Exceedingly Long-Named Warden of the Seventh Drowned Kingdom"


def results_of_every_kind():
    yield from map(sim.load, SAVED)
    named = {"enemy.diggers.name": LONG_NAME}
    yield sim.combat("orc", "rage,march", source="red", changes=named, advice=False)
    yield sim.cycle("aeons-end", mage="kadir", buy="jade", changes={"card.jade.name": LONG_NAME})


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
def test_every_report_can_be_read_on_a_phone_and_asks_the_network_for_nothing(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(pages, "_phone_picture", PHONE_PICTURE)
    files = []
    for number, result in enumerate(results_of_every_kind()):
        html = result._html(whole_page=True)
        assert escape(result.command) in html
        files.append(tmp_path / f"{number}.html")
        files[-1].write_text(html, "utf-8")
    # Planted faults show that each would be noticed. No name resolves, so the request goes nowhere.
    planted, sheet = tmp_path / "planted.html", "http://planted.invalid/style.css"
    crowded = as_data_url(draw(Canvas.write, [Label(0, 0.2, "Twice")] * 2, "center"))
    planted.write_text(
        f'<link rel="stylesheet" href="{sheet}"><h1></h1><img width="3000" src="{crowded}">'
    )
    (faulty, *shown), requests = load_on_a_phone([planted, *files], tmp_path)
    assert requests == [sheet]
    assert faulty["overflow"] and {"clipped: Twice", "Twice overlaps Twice"} <= {
        *faulty["lettering"]
    }
    for page in shown:
        assert (page["first"], page["overflow"], page["lettering"]) == ("finding", 0, [])
        assert all(scale > 0.9 for scale in page["scales"])
    assert sum(len(page["scales"]) for page in shown) > 2 * len(shown)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text("aW- 한", max_size=60), st.floats(0.3, 3), st.integers(1, 3))
def test_a_label_is_wrapped_to_its_room_and_only_cut_with_an_ellipsis(name, room, lines):
    label = fitted(name, room, lines)
    assert width_of(label) <= room + 1e-6 and label.count("\n") < lines
    whole, kept = "".join(name.split()), "".join(label.split())
    assert kept == whole or (kept.endswith("…") and whole.startswith(kept[:-1]))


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
def test_the_colours_of_a_chart_stay_apart_for_colour_blind_readers(eye):
    def nearest(colours):
        return min(math.dist(as_seen(a, eye), as_seen(b, eye)) for a, b in combinations(colours, 2))

    assert nearest([BLUE, "#8e4ba8"]) < 20
    assert nearest(SERIES) > 20
    assert nearest([BLUE, LIGHT_BLUE, ORANGE, AMBER, PLUM, INK]) > 20
    assert nearest([BLUE, MID_BLUE, LIGHT_BLUE, LIGHT_ORANGE, AMBER, ORANGE]) > 20
