"""Compile every kernel as the tests use it, side by side, so that no test waits for another's.

It needs only the Makefile's `COMPILER`, so it can run while the other libraries are installed.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[1]


def size_of_kernel(file):
    return sum(source.stat().st_size for source in file.parent.rglob("*.py"))


def compile_kernel(file):
    module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
    finished = subprocess.run(
        [sys.executable, "-c", f"import {module}; {module}.KERNEL.load()"],
        env=os.environ | {"PYTHONPATH": str(ROOT), "NUMBA_BOUNDSCHECK": "1"},
        stderr=subprocess.PIPE,
    )
    sys.stderr.buffer.write(finished.stderr)
    sys.stderr.flush()
    return finished.returncode


if __name__ == "__main__":
    files = [file for file in (ROOT / "sim").rglob("*.py") if b"\nKERNEL = " in file.read_bytes()]
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        sys.exit(any(threads.map(compile_kernel, sorted(files, key=size_of_kernel, reverse=True))))
