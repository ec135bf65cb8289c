"""Small fights and whole games, so that a change of rules, bots or words shows as a diff.

To write the files again: python -m tests.playthroughs
"""

from sim.aeons_end.content import load_content
from sim.aeons_end.playing import Match
from sim.aeons_end.setups import read_setup
from sim.l5r import content as l5r_content
from sim.l5r import playing as l5r_playing
from sim.l5r.setups import Setup
from tests.commands import FIXTURES, run

FOLDER = FIXTURES / "playthroughs"
COMBAT = "mage-knight-combat"
MATCHES = {
    "l5r-crab-crane": ("crab", "crane", "steady", "steady"),
    "l5r-dragon-lion": ("dragon", "lion", "steady", "steady"),
    "l5r-phoenix-scorpion": ("phoenix", "scorpion", "steady", "novice"),
    "l5r-unicorn-crab": ("unicorn", "crab", "expert", "steady"),
}
NAMES = (COMBAT, *load_content().nemeses, *MATCHES)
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
    for name in NAMES:
        (FOLDER / f"{name}.txt").write_text(play(name), "utf-8")
