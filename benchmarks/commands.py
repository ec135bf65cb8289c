"""Wall time and peak memory of whole commands, each in a new process, from an empty cache."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

HEADLINE = ["combat", "--enemy", "orc", "--hand", "rage,determination,swiftness,march,stamina"]
WARM_RUNS = 11


def run(arguments: list[str], cache: str) -> tuple[float, float]:
    """Seconds and megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "sim", *arguments],
        env={**os.environ, "SIM_CACHE_DIR": cache},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"sim {' '.join(arguments)} failed")
    units_per_megabyte = 1e6 if sys.platform == "darwin" else 1e3
    return time.perf_counter() - started, usage.ru_maxrss / units_per_megabyte


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print(f"one fight, first run: {run(HEADLINE, folder)[0]:.1f} s")
        warm = [run(HEADLINE, folder)[0] for _ in range(WARM_RUNS)]
        median = statistics.median(warm)
        print(f"one fight, compiled: median {median:.2f} s, longest {max(warm):.2f} s")
        seconds, megabytes = run(["combat", "--table", "--out", f"{folder}/table"], folder)
        print(f"the table with its report: {seconds:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
