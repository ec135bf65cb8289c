"""How hard each scenario of Mage Knight is, as a report."""

import argparse

import sim


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the scenarios; all by default")
    parser.add_argument("--out", default="out/scenario-difficulty", help="the folder to write")
    parser.add_argument("--games", type=int, default=200, help="games of each hero")
    parser.add_argument("--bot", default="steady", help="who plays")
    options = parser.parse_args()
    try:
        print(sim.scenario(options.names, bot=options.bot, games=options.games, out=options.out))
        print(f"\nOpen {options.out}/report.html")
    except sim.InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
