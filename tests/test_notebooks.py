"""The notebooks and the analyses run from top to bottom."""

import json
import shutil
import sys

import nbformat
import pytest
from nbclient import NotebookClient

import sim
from tests.commands import ROOT, run_analysis, smaller

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.fixture
def this_python(tmp_path, monkeypatch):
    """The name of a Jupyter kernel for the running interpreter, whatever others are installed."""
    folder = tmp_path / "kernels" / "under-test"
    folder.mkdir(parents=True)
    launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": launch, "display_name": "Under test", "language": "python"}
    (folder / "kernel.json").write_text(json.dumps(spec | {"env": {"PYTHONPATH": str(ROOT)}}))
    for variable in ("JUPYTER_PATH", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    return folder.name


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_committed_bare_and_runs(path, this_python, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    for cell in notebook.cells:
        cell.source = smaller(cell.source)
    for beside in path.parent.glob("*.toml"):
        shutil.copy(beside, tmp_path)
    in_scratch = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(notebook, kernel_name=this_python, timeout=600, resources=in_scratch).execute()
    for cell in notebook.cells:
        shown = [kind for output in cell.get("outputs", ()) for kind in output.get("data", ())]
        if cell.source.endswith((".plot()", ".map(best)")):
            assert sum(kind.startswith("image/") for kind in shown) == 1
        elif cell.source.endswith(("\nfight", "\ntable", "\nnemeses", "\nsolo")):
            assert "text/html" in shown


def test_the_enemy_difficulty_report(tmp_path):
    run_analysis("enemy_difficulty", "--games", 2, "--out", tmp_path / "run")
    assert sim.load(tmp_path / "run").summary.height == 51 * 7 * 2
    report = (tmp_path / "run" / "report.html").read_text("utf-8")
    for part in ("<img", "Wounds against fame", "Too much fame", "Too little fame"):
        assert part in report


def test_the_card_strength_report(tmp_path):
    out = tmp_path / "run"
    run_analysis("card_strength", "--games", 2, "--nemesis", "magus", "--out", out)
    assert sim.load(out).summary.height == 69
    assert "Strength against cost" in (out / "report.html").read_text("utf-8")


def test_the_nemesis_difficulty_report(tmp_path):
    figure = tmp_path / "figure.svg"
    run_analysis("nemesis_difficulty", "--games", 2, "--out", tmp_path / "run", "--figure", figure)
    assert "Rageborne" in figure.read_text("utf-8")
    bots = sim.load(tmp_path / "run").breakdown("bot")
    assert bots["bot"].to_list() == ["novice", "steady", "expert"] * 13
    assert "As for skill" in (tmp_path / "run" / "report.html").read_text("utf-8")
