"""Every Aeon's End nemesis against random base mages and markets, as a report."""

import argparse

import matplotlib as mpl

import sim


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the nemeses; all by default")
    parser.add_argument("--out", default="out/nemesis-difficulty", help="the folder to write")
    parser.add_argument("--games", type=int, help="games against each nemesis, for a quick look")
    parser.add_argument("--figure", help="also write the main figure to this SVG file")
    options = parser.parse_args()
    try:
        nemeses = sim.nemesis(options.names, games=options.games, out=options.out)
        print(nemeses)
        print(f"\nOpen {options.out}/report.html")
    except sim.InputError as error:
        parser.error(str(error))
    if options.figure:
        mpl.rcParams["svg.hashsalt"] = "sim"  # The same figure then gives the same file.
        nemeses.plot().savefig(options.figure, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
