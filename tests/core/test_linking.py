"""One kernel calls another's entry point through its address."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
from pathlib import Path
from sim.core.kernels import Kernel
from sim.core.linking import call_entry
from sim.core.records import zeros
from sim.core.references import record_at
from typing import Annotated

class Term:
    value: int

class Sum:
    address: int
    count: int
    total: Term
    terms: Annotated[list[Term], 4]

inner, outer = Kernel("a", Path("inner")), Kernel("b", Path("outer"))

@inner.entry(Term, Term)
def add_up(terms, totals):
    for index in range(len(terms)):
        if record_at(terms, index).value < 0:
            raise ValueError("a term below zero")
        record_at(totals, 0).value += record_at(terms, index).value

@outer.entry(Sum)
def delegate(sums):
    task = record_at(sums, 0)
    call_entry(task.address, (task.terms[0], task.total), (task.count, 1))

sums = zeros(Sum)
sums["address"], sums["terms"]["value"] = inner.address_of(add_up), [1, 20, 300, -1]
for sums["count"] in (0, 3, 4):
    try:
        delegate(sums)
        print(sums["total"]["value"][0])
    except ValueError as error:
        print(error)
"""


@pytest.mark.parametrize(("uncompiled", "runs"), [("0", 2), ("1", 1)])
def test_arrays_and_errors_cross_between_kernels(tmp_path, uncompiled, runs):
    """The second compiled run loads both kernels from the cache."""
    for name in ("inner", "outer"):
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.py").touch()
    settings = {
        "NUMBA_DISABLE_JIT": uncompiled,
        "SIM_CACHE_DIR": str(tmp_path),
        "PYTHONPATH": str(Path(__file__).parents[2]),
    }
    for _ in range(runs):
        command = [sys.executable, "-c", PROGRAM]
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True
        )
        assert done.stdout.splitlines() == ["0", "321", "a term below zero"], done.stderr
