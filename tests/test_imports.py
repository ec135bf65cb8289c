"""Imports point down the layers, and the public names are all there."""

import ast

import pytest

import sim
from sim.games import GAMES
from tests.commands import ROOT

GAME_FOLDERS = {game.replace("-", "_") for game in GAMES}
LAYERS = [{"_version"}, {"core"}, GAME_FOLDERS, {"games"}, {"studies"}, {"reports"}, {"api"}]
LAYERS += [{"__init__"}, {"cli"}, {"__main__"}]
HEIGHTS = {part: height for height, layer in enumerate(LAYERS) for part in layer}
PUBLIC = {"__version__": "_version"}


def parts_imported(text):
    """The parts of `sim` that a module imports, wherever it does so."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for package, part, *_ in (f"{name}.".split(".") for name in names):
            if package == "sim":
                yield part if part in HEIGHTS else PUBLIC.get(part, "__init__")


def upward(part, text):
    return {each for each in parts_imported(text) if HEIGHTS[each] >= HEIGHTS[part]} - {part}


def test_imports_point_down_and_no_game_imports_another():
    faults = {}
    for file in (ROOT / "sim").rglob("*.py"):
        part = file.relative_to(ROOT / "sim").parts[0].removesuffix(".py")
        if found := upward(part, file.read_text("utf-8")):
            faults[file] = found
    assert faults == {}


@pytest.mark.parametrize(
    "text", ["import sim", "from sim import studies", "def f():\n from sim.aeons_end.bots import x"]
)
def test_the_check_notices_an_import_that_points_up_or_across(text):
    assert upward("l5r", text)


def test_every_public_name_loads_and_no_other():
    assert all(getattr(sim, name) and name in dir(sim) for name in sim.__all__)
    assert not hasattr(sim, "nemeses")
