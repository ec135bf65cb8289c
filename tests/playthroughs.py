"""Small fights and whole games, so that a change of rules, bots or words shows as a diff.

To write the files again: python -m tests.playthroughs [NAME...]
"""

import sys

from sim.aeons_end.content import load_content
from sim.aeons_end.playing import Match
from sim.aeons_end.setups import read_setup
from sim.l5r import content as l5r_content
from sim.l5r import playing as l5r_playing
from sim.l5r.setups import Setup
from sim.mage_knight import content as knight_content
from sim.mage_knight.scenarios import playing as scenario_playing
from sim.mage_knight.scenarios import setups as scenario_setups
from tests.commands import FIXTURES, run

FOLDER = FIXTURES / "playthroughs"
COMBAT = "mage-knight-combat"
MATCHES = {
    "l5r-crab-crane": ("crab", "crane", "steady", "steady"),
    "l5r-dragon-lion": ("dragon", "lion", "steady", "steady"),
    "l5r-phoenix-scorpion": ("phoenix", "scorpion", "steady", "novice"),
    "l5r-unicorn-crab": ("unicorn", "crab", "expert", "steady"),
}
SCENARIOS = {
    "first-reconnaissance": {"players": 1},
    "solo-conquest": {},
    "full-conquest": {"players": 2},
    "blitz-conquest": {"players": 2, "pvp": True},
    "full-cooperation": {"players": 2},
}
NAMES = (COMBAT, *load_content().nemeses, *MATCHES, *SCENARIOS)
FIGHTS = (
    "--enemy wolf-riders --hand rage,determination,swiftness,march,stamina",
    "--enemy orc-summoners --hand rage,determination,march --source red,blue --crystals blue",
    "--enemy golems --hero arythea --night --games 20 --seed 1 --no-advice",
    "--enemy guardsmen,prowlers:rampaging --site keep --hand horn-of-wrath,swiftness,march "
    "--source white --reserve move=2",
    "--enemy medusa --hand concentration,rage,wound --units utem-swordsmen,peasants:spent "
    "--source green --level 3",
    "--enemy orc-stonethrowers --hand march,rage --skills tovak-motivation "
    "--draw-pile stamina,improvisation,wound --source none --no-advice",
)


def play(name):
    if name in SCENARIOS:
        content = knight_content.load_content()
        setup = scenario_setups.read_setup(content, name, **SCENARIOS[name])
        return scenario_playing.Match(content, setup).tell(seed=0, index=0)
    if name in MATCHES:
        content, (deck, against, *bots) = l5r_content.load_content(), MATCHES[name]
        setup = Setup(content.decks[deck], content.decks[against], *bots)
        return l5r_playing.Match(content, setup).tell(seed=0, index=0)
    if name != COMBAT:
        content = load_content()
        setup = read_setup(content, name, mages="all", market="all")
        return Match(content, setup).tell(seed=0, index=NAMES.index(name))
    commands = [f"sim combat {flags} --all-plays" for flags in FIGHTS]
    return "\n".join(f"$ {command}\n\n{run(command).out}" for command in commands)


if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        (FOLDER / f"{name}.txt").write_text(play(name), "utf-8")
