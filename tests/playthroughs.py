"""Some small fights as the command prints them, so that a change of rules or words shows as a diff.

To write the file again: python -m tests.playthroughs
"""

from tests.commands import FIXTURES, run

FILE = FIXTURES / "mage-knight-combat.txt"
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


def play_all():
    commands = [f"sim combat {flags} --all-plays" for flags in FIGHTS]
    return "\n".join(f"$ {command}\n\n{run(command).out}" for command in commands)


if __name__ == "__main__":
    FILE.write_text(play_all(), "utf-8")
