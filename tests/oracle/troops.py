"""Units and skills, with only those abilities that can matter to a fight."""

from typing import NamedTuple

from tests.oracle.notation import parse


class UnitCard(NamedTuple):
    armor: int
    resistances: tuple
    abilities: tuple


def unit(armor, resistances, abilities):
    return UnitCard(armor, tuple(resistances.split()), parse(abilities))


def either(points, cost=""):
    """An attack or a block, from text such as `fire {} 4`."""
    return f"{cost}{points.format('attack')} | {cost}{points.format('block')} |"


UNITS = {
    "peasants": unit(3, "", either("{} 2") + "influence 2 | move 2"),
    "herbalists": unit(2, "", "token green"),
    "foresters": unit(4, "", "move 2 | block 3"),
    "utem-crossbowmen": unit(4, "", either("{} 3") + "ranged attack 2"),
    "utem-guardsmen": unit(5, "", "attack 2 | block 4 antiswift"),
    "utem-swordsmen": unit(4, "", either("{} 3") + either("{} 6", "wound-unit;")),
    "guardian-golems": unit(
        3, "physical", either("{} 2") + "pay red; fire block 4 | pay blue; ice block 4"
    ),
    "illusionists": unit(
        2, "physical", "influence 4 | pay white; one-unfortified stop | crystal white"
    ),
    "red-cape-monks": unit(4, "", either("{} 3") + either("fire {} 4", "pay red;")),
    "northern-monks": unit(4, "", either("{} 3") + either("ice {} 4", "pay blue;")),
    "savage-monks": unit(4, "", either("{} 3") + "pay green; siege attack 4"),
    "fire-golems": unit(4, "physical fire", either("{} 3") + "pay red; ranged fire attack 4"),
    "ice-golems": unit(4, "physical ice", either("{} 3") + "pay blue; ice attack 6"),
    "fire-mages": unit(
        4,
        "fire",
        either("fire {} 6", "pay red;") + "ranged fire attack 3 | token red; crystal red",
    ),
    "ice-mages": unit(
        4, "ice", either("ice {} 4") + "pay blue; siege ice attack 4 | token blue; crystal blue"
    ),
    "amotep-gunners": unit(6, "", either("{} 5") + "pay red; ranged fire attack 6"),
    "amotep-freezers": unit(6, "", either("{} 5") + "pay blue; colour blue; one stop armor-3"),
    "catapults": unit(
        4, "", "siege attack 3 | pay red; siege fire attack 5 | pay blue; siege ice attack 5"
    ),
    "altem-mages": unit(
        5,
        "fire ice",
        either("coldfire {} 5")
        + either("coldfire {} 7", "pay red;")
        + either("coldfire {} 7", "pay blue;")
        + either("coldfire {} 9", "pay red; pay blue;")
        + "token any; token any | pay black; lasting all-coldfire | pay black; lasting all-siege",
    ),
    "altem-guardians": unit(
        7, "", "attack 5 | block 8 antiswift | pay green; lasting units-resist"
    ),
}


def by_day_and_night(points, day, night):
    return f"by-day; {points} {day} | by-night; {points} {night}"


# Leadership, Polarization and Bonds of Loyalty change other plays, and are not played themselves.
SKILL_TEXTS = {
    "dark-paths": by_day_and_night("move", 1, 2),
    "burning-power": "siege attack 1 | siege fire attack 1",
    "hot-swordsmanship": "attack 2 | fire attack 2",
    "dark-negotiation": by_day_and_night("influence", 2, 3),
    "dark-fire-magic": "crystal red; token red black",
    "power-of-pain": "discard-wound; sideways 2",
    "invocation": "discard-wound; fleeting-token red black | discard; fleeting-token white green",
    "polarization": "",
    "arythea-motivation": "motivate red",
    "healing-ritual": "",
    "ritual-of-pain": "",
    "freezing-power": "siege attack 1 | siege ice attack 1",
    "potion-making": "",
    "white-crystal-craft": "crystal blue; token white",
    "green-crystal-craft": "crystal blue; token green",
    "red-crystal-craft": "crystal blue; token red",
    "glittering-fortune": "",
    "flight": "",
    "universal-power": "sideways-for-mana 3 4",
    "goldyx-motivation": "motivate green",
    "source-freeze": "",
    "source-opening": "reroll-die",
    "forward-march": "move 0 +ready-units",
    "day-sharpshooting": by_day_and_night("ranged attack", 2, 1),
    "inspiration": "",
    "bright-negotiation": by_day_and_night("influence", 3, 2),
    "leaves-in-the-wind": "crystal green; token white",
    "whispers-in-the-treetops": "crystal white; token green",
    "leadership": "",
    "bonds-of-loyalty": "",
    "norowas-motivation": "motivate white",
    "prayer-of-weather": "",
    "calming-the-weather": "",
    "double-time": by_day_and_night("move", 2, 1),
    "night-sharpshooting": by_day_and_night("ranged attack", 1, 2),
    "cold-swordsmanship": "attack 2 | ice attack 2",
    "shield-mastery": "block 3 | fire block 2 | ice block 2",
    "resistance-break": "one break",
    "i-feel-no-pain": "during move; discard-wound; draw 1",
    "i-dont-give-a-damn": "discard basic; sideways 2 | discard advanced spell artifact; sideways 3",
    "who-needs-magic": "discard; sideways 2 | forgo-dice; discard; sideways 3",
    "tovak-motivation": "motivate blue",
    "mana-exploit": "token non-gold",
    "mana-overload": "token non-gold",
}
SKILLS = {name: parse(text) for name, text in SKILL_TEXTS.items()}
