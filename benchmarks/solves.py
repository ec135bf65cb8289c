"""Solves a second on one core: five starting cards and a fresh Source against one enemy.

Every fight is searched from nothing: none is merged with an equivalent one, and the solver
remembers no position from one fight to the next. A solve gives the best play's value and `p_clean`.
"""

import time

import numpy as np

from sim.mage_knight.combat.kernel.solver import KERNEL
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.merging import exact_fight
from sim.mage_knight.combat.situation import Opponent, Situation
from sim.mage_knight.combat.solving import solve_batch
from sim.mage_knight.combat.unknowns import Unknowns
from sim.mage_knight.content import load_content

FIGHTS_PER_PILE = 10_000
REPEATS = 5


def main() -> None:
    content = load_content()
    KERNEL.load()
    total = 0.0
    for pile in content.piles:
        situation = Situation(content, (Opponent(False, pile),), deck=content.starting_deck(None))
        packed = PackedSituation(situation)
        deals = Unknowns(situation).sample(seed=0, n_games=FIGHTS_PER_PILE)
        fights = np.concatenate(
            [
                exact_fight(packed, deals.lineups[lineup], deals.hands[hand], deals.sources[source])
                for lineup, hand, source in zip(deals.lineup, deals.hand, deals.source, strict=True)
            ]
        )
        timings = []
        for _ in range(REPEATS):
            started = time.perf_counter()
            verdicts = solve_batch(packed, fights)
            timings.append(time.perf_counter() - started)
        seconds = float(np.median(timings))
        total += seconds
        positions = verdicts["nodes"].mean()
        print(f"{pile:>7}: {len(fights) / seconds:9,.0f} solves/s, effort {positions:.0f} a solve")
    print(f"    all: {len(content.piles) * FIGHTS_PER_PILE / total:9,.0f} solves/s")


if __name__ == "__main__":
    main()
