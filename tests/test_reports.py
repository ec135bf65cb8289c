"""How reports look: in a browser, and in a narrow terminal."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

import sim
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


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("ab 한", max_size=90), st.lists(st.integers(0, 10**12), min_size=1, max_size=20))
def test_a_table_of_any_width_fits_and_keeps_every_figure_whole(name, figures):
    headings = ["Name", *["A long heading"] * len(figures)]
    text = as_text(grid(headings, [[name, *map(str, figures)]]))
    assert max(map(cell_len, text.splitlines())) <= 80
    assert list(map(int, re.findall(r"\d+", text))) == figures
