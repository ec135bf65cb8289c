"""The notebooks run from top to bottom, on small samples."""

import ast
import json
import shutil
import sys

import nbformat
import polars as pl
import pytest
from IPython.core.formatters import DisplayFormatter
from nbclient import NotebookClient

from tests.commands import ROOT, smaller

IN_JUPYTER = ROOT / "notebooks" / "mage-knight-combat.ipynb"
OTHERS = sorted(set((ROOT / "notebooks").glob("*.ipynb")) - {IN_JUPYTER})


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


def made_small(path):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "commit it without its outputs"
    for cell in notebook.cells:
        cell.source = smaller(cell.source).replace("GAMES = 50", "GAMES = 2")
    return notebook


def check_display(source, kinds):
    """A figure shows once as a picture, and a result or a frame as HTML."""
    last_line = source.splitlines()[-1]
    if last_line.endswith((".plot()", ".map(best)")):
        assert sum(kind.startswith("image/") for kind in kinds) == 1
    elif last_line.isidentifier():
        assert "text/html" in kinds


def test_a_notebook_runs_in_jupyter(this_python, tmp_path):
    notebook, in_scratch = made_small(IN_JUPYTER), {"metadata": {"path": str(tmp_path)}}
    NotebookClient(notebook, kernel_name=this_python, timeout=600, resources=in_scratch).execute()
    for cell in (each for each in notebook.cells if each.cell_type == "code"):
        check_display(cell.source, [kind for out in cell.outputs for kind in out.get("data", ())])


@pytest.mark.parametrize("path", OTHERS, ids=lambda path: path.stem)
def test_a_notebook_runs(path, tmp_path, monkeypatch):
    """In this process, which has the games loaded already, but displayed as Jupyter would."""
    for beside in path.parent.glob("*.toml"):
        shutil.copy(beside, tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {}
    with pl.Config():
        for cell in (each for each in made_small(path).cells if each.cell_type == "code"):
            statements = ast.parse(cell.source)
            last = statements.body.pop() if isinstance(statements.body[-1], ast.Expr) else None
            exec(compile(statements, path.name, "exec"), names)
            shown = last and eval(compile(ast.Expression(last.value), path.name, "eval"), names)
            check_display(cell.source, DisplayFormatter().format(shown)[0])
