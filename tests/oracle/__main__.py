"""Compares the solver with the brute force on random fights, and prints each disagreement."""

import argparse

from tests.oracle.compare import WORK_LIMIT, disagreement, shrunk
from tests.oracle.fights import random_fight
from tests.oracle.search import TooLargeError


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.oracle", description=__doc__)
    parser.add_argument("fights", type=int)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    parser.add_argument("--work-limit", type=int, default=WORK_LIMIT)
    parser.add_argument("--extra", type=int, default=0, help="more cards, units and skills")
    options = parser.parse_args()

    too_large = wrong = 0
    for index in range(options.fights):
        setup = random_fight(options.seed, index, options.extra)
        try:
            report = disagreement(setup, options.work_limit)
        except TooLargeError:
            too_large += 1
            continue
        if report:
            wrong += 1
            print(f"#{index} {shrunk(setup, report, options.work_limit)}\n", flush=True)
    print(f"{options.fights - too_large} compared, {too_large} too large, {wrong} disagree")
    return int(wrong > 0)


if __name__ == "__main__":
    raise SystemExit(main())
