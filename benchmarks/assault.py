"""How long `sim.combat` takes over seeded late city assaults.

Each has 8 cards, 4 units, 3 skills and 4 face-up defenders, with crystals and a rolled Source.
"""

import argparse
import random
import time
from typing import Any

import numpy as np

import sim
from sim.mage_knight.content import BASIC_COLOURS, FACES, load_content

CONTENT = load_content()
TARGET_SECONDS = 2.0
GAINED_CARDS = {"advanced-action": 5, "spell": 3, "artifact": 2}
DRAW_PILE = 6


def late_assault(seed: int, draws: bool) -> dict[str, Any]:
    rng = random.Random(seed)
    hero = rng.choice(sorted({skill.hero for skill in CONTENT.skills.values()}))
    deck = list(CONTENT.starting_deck(hero))
    for card_type, count in GAINED_CARDS.items():
        deck += rng.sample([i for i, c in CONTENT.cards.items() if c.type == card_type], count)
    rng.shuffle(deck)
    units = [
        unit
        for elite in (False, True)
        for unit in rng.sample(
            [i for i, u in CONTENT.units.items() if u.elite == elite for _ in range(u.copies)], 2
        )
    ]
    city = rng.choice([id_ for id_ in CONTENT.sites if id_.endswith("-city")])
    garrison = rng.choice([piles for piles in CONTENT.sites[city].garrisons if len(piles) == 4])
    enemies = []
    for pile in sorted(set(garrison)):
        kinds = {
            i: e.copies for i, e in CONTENT.enemies.items() if (e.pile, e.expansion) == (pile, None)
        }
        enemies += rng.sample(list(kinds), garrison.count(pile), counts=kinds.values())
    return {
        "enemy": enemies,
        "site": city,
        "hand": deck[:8],
        "draw_pile": deck[8 : 8 + DRAW_PILE] if draws else None,
        "units": units,
        "skills": rng.sample([i for i, s in CONTENT.skills.items() if s.hero == hero], 3),
        "crystals": [colour for colour in BASIC_COLOURS for _ in range(rng.choice((0, 1, 1, 2)))],
        "source": rng.choices(BASIC_COLOURS, k=2) + rng.choices(FACES, k=2),
        "level": rng.choice((7, 8, 9)),
        "night": rng.random() < 0.5,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=400)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--draws", action="store_true", help="give Motivation a pile to draw from")
    parser.add_argument("--advice", action="store_true", help="also answer the side questions")
    options = parser.parse_args()

    sim.combat("prowlers", "rage", source="none")
    seconds, exact = [], []
    for seed in range(options.first_seed, options.first_seed + options.cases):
        started = time.perf_counter()
        result = sim.combat(**late_assault(seed, options.draws), advice=options.advice, jobs=1)
        seconds.append(time.perf_counter() - started)
        exact.append(result.exact)
    in_time = np.mean(np.array(exact) & (np.array(seconds) <= TARGET_SECONDS))
    median, high, longest = np.percentile(seconds, [50, 95, 100])
    print(f"{options.cases} assaults: {in_time:.1%} exact within {TARGET_SECONDS:g} s")
    print(f"median {median:.2f} s, 95th percentile {high:.2f} s, longest {longest:.1f} s")
    print(f"{exact.count(False)} stopped at the search budget")


if __name__ == "__main__":
    main()
