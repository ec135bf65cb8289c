"""The seven clans of Legend of the Five Rings against each other, as a report."""

import argparse

import sim


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", default="out/clan-matchups", help="the folder to write")
    parser.add_argument("--games", type=int, help="games of each matchup, for a quick look")
    options = parser.parse_args()
    try:
        print(sim.matchup(games=options.games, out=options.out))
        print(f"\nOpen {options.out}/report.html")
    except sim.InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
