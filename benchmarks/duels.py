"""Each bot against the steady one in duels, on one core. Times are CPU time."""

import time
from typing import Any

import numpy as np

from sim.core.statistics import Moments, mean_estimate
from sim.mage_knight.content import load_content
from sim.mage_knight.duels.playing import Match
from sim.mage_knight.duels.setups import read_setups

CONTENT = load_content()
FRESH = {"hero": "tovak", "against": "arythea"}
SEASONED = FRESH | {
    "level": 6,
    "deck": [*CONTENT.starting_deck("tovak"), "fireball", "ice-shield", "agility", "horn-of-wrath"],
    "units": "utem-guardsmen,fire-mages",
    "skills": "cold-swordsmanship,shield-mastery,who-needs-magic",
    "crystals": "red,blue",
    "against_level": 6,
    "against_deck": [*CONTENT.starting_deck("arythea"), "chill", "ambush", "banner-of-glory"],
    "against_units": "utem-crossbowmen,guardian-golems,illusionists",
    "against_skills": "hot-swordsmanship,polarization,power-of-pain",
    "against_crystals": "red,white,blue",
    "retreat": "hills",
}


def results(given: dict[str, Any], games: int, bot: str, against_bot: str) -> Any:
    """1, 0 or -1 for the aggressor in each game."""
    setup = read_setups(CONTENT, given | {"bot": bot, "against_bot": against_bot})[0]
    rows = Match(CONTENT, setup).play(0, np.arange(games))
    return 1.0 * rows["won"].to_numpy() - (rows["ending"] == "lost").to_numpy()


def main() -> None:
    results(FRESH, 1, "random", "random")
    for name, given, games in (("level 1", FRESH, 4000), ("level 6", SEASONED, 600)):
        for bot in ("random", "novice", "steady", "expert"):
            started = time.process_time()
            leads = results(given, games, bot, "steady") - results(given, games, "steady", bot)
            speed = 2 * games / (time.process_time() - started)
            lead = mean_estimate(Moments.of(leads / 2), -1, 1)
            points = f"{100 * lead.value:+.1f} ± {100 * lead.half_width:.1f}"
            print(f"{name}, {bot}: wins less losses {points} points, {speed:,.0f} duels/s")


if __name__ == "__main__":
    main()
