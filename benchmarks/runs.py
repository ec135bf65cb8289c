"""Whole runs, each in a new process: scaling, the default reports, and memory."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

SCALING_GAMES = 200_000


class Measured(NamedTuple):
    games_a_second: float
    seconds: float
    megabytes: float


def run(*arguments: object, study: str = "nemesis") -> Measured:
    started = time.perf_counter()
    command = [sys.executable, "-m", "sim", study, *map(str, arguments), "--json"]
    with tempfile.TemporaryFile() as out:
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=out).pid, 0)
        if status:
            raise SystemExit(f"{' '.join(command)} failed")
        out.seek(0)
        answer = json.load(out)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Measured(answer["games"] / answer["seconds"], time.perf_counter() - started, megabytes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000_000, help="the size of the long run")
    long_run = parser.parse_args().games
    run("rageborne", "--games", 1)  # Compiles the kernel, if it must.
    one, two = (run("rageborne", "--games", SCALING_GAMES, "--jobs", jobs) for jobs in (1, 2))
    gain = two.games_a_second / one.games_a_second
    print(f"one worker: {one.games_a_second:,.0f} games/s; two workers: {gain:.2f} times that")
    with tempfile.TemporaryDirectory() as folder:
        report = run("--out", f"{folder}/report")
        print(f"the default report: {report.seconds:.1f} s, {report.megabytes:.0f} MB")
        long = run("rageborne", "--games", long_run, "--out", f"{folder}/long")
        print(
            f"{long_run:,} games with their report: {long.seconds:.0f} s, {long.megabytes:.0f} MB"
        )
        run("--games", 2, study="matchup")
        for name, flags in {"table": [], "report": ["--out", f"{folder}/clans"]}.items():
            clans = run(*flags, study="matchup")
            print(f"the clans' default {name}: {clans.seconds:.0f} s, {clans.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
