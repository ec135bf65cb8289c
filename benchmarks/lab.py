"""The balance studies, each in a new process; and the games that pairing saves."""

import json
import subprocess
import sys
import time
from typing import Any

TIMED = (
    "cards aeons-end --precision 0.01",
    "cards aeons-end --card ignite",
    "tune aeons-end --vary nemesis.rageborne.life=40:160 --target 0.5",
    "tune aeons-end --vary card.ignite.cost=1:8",
    "market --nemesis crooked-mask --mages kadir,jian",
)
PAIRED = (
    "compare aeons-end --set nemesis.crooked-mask.life=75 --games 10000",
    "compare aeons-end --set card.ignite.cost=3 --nemesis crooked-mask --games 10000",
    "compare mage-knight --set enemy.guardsmen.armor=6 --games 10000",
)


def run(line: str) -> dict[str, Any]:
    started = time.perf_counter()
    command = [sys.executable, "-m", "sim", *line.split(), "--json"]
    answer: dict[str, Any] = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    seconds, reached = time.perf_counter() - started, 100 * answer["precision"]
    print(f"{line}\n  {seconds:.1f} s, {answer['games']:,} games, to {reached:.2f} points")
    return answer


def print_saving(rows: list[dict[str, Any]]) -> None:
    """The games that independent runs need for the same intervals, over those that were played."""
    needed = 0.0
    for row in rows:
        # Each side's own interval gives the variance that it would bring to an unpaired difference.
        sides = sum((row[f"{side}_high"] - row[f"{side}_low"]) ** 2 for side in ("before", "after"))
        needed += row["games"] * sides / (row["high"] - row["low"]) ** 2
    played = sum(row["games"] for row in rows)
    print(f"  unpaired, it would take {needed / played:.1f} times the games")


def main() -> None:
    for line in ("compare aeons-end --games 2", "compare mage-knight --games 2"):
        subprocess.check_output(
            [sys.executable, "-m", "sim", *line.split()]
        )  # Compiles, if it must.
    for line in TIMED + PAIRED:
        rows = run(line)["rows"]
        if "before" in rows[0]:
            print_saving(rows)


if __name__ == "__main__":
    main()
