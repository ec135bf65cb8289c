"""Every Mage Knight enemy against every hero's starting deck, by day and night, as a report."""

import argparse

import sim


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", default="out/enemy-difficulty", help="the folder to write")
    parser.add_argument(
        "--games", type=int, help="sample this many fights a cell, for a quick look"
    )
    parser.add_argument("--hero", help="the heroes to play, in place of all")
    options = parser.parse_args()
    try:
        table = sim.combat_table(hero=options.hero, games=options.games)
        print(table)
        print(f"\nOpen {table.save(options.out) / 'report.html'}")
    except sim.InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
