"""Every supply card of Aeon's End against a random other of its type, as a report."""

import argparse

import sim


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", default="out/card-strength", help="the folder to write")
    parser.add_argument("--games", type=int, help="games with each card, for a quick look")
    parser.add_argument("--nemesis", help="the nemeses to play, in place of all")
    options = parser.parse_args()
    try:
        print(sim.cards("aeons-end", **vars(options)))
        print(f"\nOpen {options.out}/report.html")
    except sim.InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
