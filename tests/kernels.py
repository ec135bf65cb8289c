"""Compile every kernel as the tests use it, side by side, so that no test waits for another's."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.commands import ROOT, run_python


def size_of_kernel(file):
    return sum(source.stat().st_size for source in file.parent.rglob("*.py"))


def compile_kernel(file):
    module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
    finished = run_python("-c", f"import {module}; {module}.KERNEL.load()", NUMBA_BOUNDSCHECK="1")
    sys.stderr.write(finished.stderr)
    return finished.returncode


if __name__ == "__main__":
    files = [file for file in (ROOT / "sim").rglob("*.py") if b"\nKERNEL = " in file.read_bytes()]
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        sys.exit(any(threads.map(compile_kernel, sorted(files, key=size_of_kernel, reverse=True))))
