"""The kernel cache, tried on a kernel of two files that compiles in a moment."""

import shutil
from concurrent.futures import ThreadPoolExecutor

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


NOTICE = "Compiling the toy; this happens once.\n"


@pytest.fixture
def run_toy(tmp_path):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / "toy.py").write_text(ENTRY)
    (tmp_path / "toy" / "rule.py").write_text(RULE.format(1))

    def run(folder="toy", cache="cache"):
        script = tmp_path / folder / "toy.py"
        finished = run_python("-B", script, SIM_CACHE_DIR=str(tmp_path / cache))
        assert finished.returncode == 0, finished.stderr
        return int(finished.stdout), finished.stderr

    return run


def test_copies_of_a_kernel_share_their_code_until_a_callee_changes(run_toy, tmp_path):
    assert run_toy() == (1, NOTICE)
    shutil.copytree(tmp_path / "toy", tmp_path / "copy", copy_function=shutil.copyfile)
    assert run_toy("copy") == (1, "")
    (tmp_path / "copy" / "rule.py").write_text(RULE.format(2))
    assert run_toy("copy") == (2, NOTICE)


def test_two_first_runs_leave_one_file_and_a_flipped_bit_in_it_is_noticed(run_toy, tmp_path):
    with ThreadPoolExecutor() as threads:
        assert [total for total, _ in threads.map(run_toy, ["toy", "toy"])] == [1, 1]
    (file,) = (tmp_path / "cache").glob("*.bin")
    code = bytearray(file.read_bytes())
    code[len(code) // 2] ^= 1
    file.write_bytes(code)
    assert run_toy() == (1, NOTICE)
    assert file.read_bytes() != code


def test_a_kernel_runs_where_no_cache_can_be_written(run_toy):
    total, notices = run_toy(cache="toy/toy.py/under-a-file")
    assert total == 1
    assert "SIM_CACHE_DIR" in notices


def test_a_linked_kernel_is_compiled_beside_the_one_that_calls_it(run_toy, tmp_path):
    named = ENTRY.replace('@Kernel("the toy", Path(__file__).parent)', "KERNEL = {}\n@KERNEL")
    (tmp_path / "toy" / "toy.py").write_text(
        named.format('Kernel("the toy", Path(__file__).parent)')
    )
    caller = named.format('Kernel("the toy", Path(__file__).parent, linked="toy")')
    (tmp_path / "caller").mkdir()
    path = f"import sys; sys.path.insert(0, {str(tmp_path / 'toy')!r})"
    (tmp_path / "caller" / "toy.py").write_text(path + caller)
    assert run_toy("caller") == (1, NOTICE)
    assert len(list((tmp_path / "cache").glob("*.bin"))) == 2
