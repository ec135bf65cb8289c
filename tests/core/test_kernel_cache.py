"""The kernel cache, tried on a kernel of two files that compiles in a moment."""

import pytest

from tests.commands import run_python

ENTRY = """
from pathlib import Path
from rule import Tally, raise_tally
from sim.core.kernels import Kernel
from sim.core.records import zeros
from sim.core.references import record_at

@Kernel("the toy", Path(__file__).parent).entry(Tally)
def count(tallies):
    raise_tally(record_at(tallies, 0))

tallies = zeros(Tally)
count(tallies)
print(tallies["total"][0])
"""
RULE = """
from sim.core.compiling import compiled

class Tally:
    total: int

@compiled
def raise_tally(tally: Tally) -> None:
    tally.total += {}
"""


@pytest.fixture
def run_toy(tmp_path):
    (tmp_path / "toy.py").write_text(ENTRY)
    (tmp_path / "rule.py").write_text(RULE.format(1))

    def run(cache="cache"):
        finished = run_python("-B", tmp_path / "toy.py", SIM_CACHE_DIR=str(tmp_path / cache))
        assert finished.returncode == 0, finished.stderr
        return int(finished.stdout), finished.stderr

    return run


def test_a_kernel_compiles_once_and_again_when_a_callee_changes(run_toy, tmp_path):
    notice = "Compiling the toy; this happens once.\n"
    assert [run_toy(), run_toy()] == [(1, notice), (1, "")]
    (tmp_path / "rule.py").write_text(RULE.format(2))
    assert run_toy() == (2, notice)


def test_a_damaged_cache_is_built_afresh(run_toy, tmp_path):
    run_toy()
    (code,) = (tmp_path / "cache").rglob("*.nbc")
    code.write_bytes(b"damaged")
    assert run_toy()[0] == 1


def test_a_kernel_runs_where_no_cache_can_be_written(run_toy):
    total, notices = run_toy(cache="toy.py/under-a-file")
    assert total == 1
    assert "SIM_CACHE_DIR" in notices
