"""Enemy tokens, sites, terrain and hero levels."""

from typing import NamedTuple


class Token(NamedTuple):
    pile: str
    copies: int
    armor: int
    elusive_armor: int
    attacks: tuple
    """Pairs of value and element."""
    summons: int
    fame: int
    abilities: frozenset
    resistances: tuple


def read_tokens(table):
    tokens = {}
    for line in table.strip().splitlines():
        name, pile, copies, armor, attacks, fame, abilities, resistances = line.split()
        armors = [int(value) for value in armor.split("/")]
        strikes = [attack.partition(":") for attack in attacks.split("+") if attack != "summon"]
        tokens[name] = Token(
            pile=pile,
            copies=int(copies),
            armor=armors[0],
            elusive_armor=armors[-1],
            attacks=tuple((int(value), element or "physical") for value, _, element in strikes),
            summons=attacks.count("summon"),
            fame=int(fame),
            abilities=frozenset(abilities.split(",")) - {"-"},
            resistances=() if resistances == "-" else tuple(resistances.split(",")),
        )
    return tokens


# id, pile, copies, armor, attacks, fame, abilities, resistances
BASE_TOKENS = read_tokens("""
prowlers          green  2 3 4          2 -              -
diggers           green  2 3 3          2 fortified      -
cursed-hags       green  2 5 3          3 poison         -
wolf-riders       green  2 4 3          3 swift          -
ironclads         green  2 3 4          4 brutal         physical
orc-summoners     green  2 4 summon     4 -              -
crossbowmen       grey   3 4 4          3 swift          -
guardsmen         grey   3 7 3          3 fortified      -
swordsmen         grey   2 5 6          4 -              -
golems            grey   2 5 2          4 -              physical
monks             violet 2 5 5          4 poison         -
illusionists      violet 2 3 summon     4 -              physical
ice-mages         violet 2 6 5:ice      5 -              ice
fire-mages        violet 2 5 6:fire     5 -              fire
ice-golems        violet 1 4 2:ice      5 paralyze       physical,ice
fire-golems       violet 1 4 3:fire     5 brutal         physical,fire
minotaur          brown  2 5 5          4 brutal         -
gargoyle          brown  2 4 5          4 -              physical
medusa            brown  2 4 6          5 paralyze       -
crypt-worm        brown  2 6 6          5 fortified      -
werewolf          brown  2 5 7          5 swift          -
freezers          white  3 7 3:ice      7 swift,paralyze fire
gunners           white  3 6 6:fire     7 brutal         ice
altem-guardsmen   white  2 7 5          8 fortified      physical,fire,ice
altem-mages       white  2 8 4:coldfire 8 brutal,poison  physical
swamp-dragon      red    2 9 5          7 swift,poison   -
fire-dragon       red    2 7 9:fire     8 -              physical,fire
ice-dragon        red    2 7 6:ice      8 paralyze       physical,ice
high-dragon       red    2 9 6:coldfire 9 brutal         fire,ice
""")

LOST_LEGION_TOKENS = read_tokens("""
orc-skirmishers   green  2 4    1+1           2 -                           -
orc-trackers      green  2 3/6  4             3 elusive,assassination       -
orc-war-beasts    green  2 5    3             3 unfortified,brutal          fire,ice
orc-stonethrowers green  2 2    7             4 fortified,cumbersome        physical
thugs             grey   2 5    3             2 brutal                      -
shocktroops       grey   2 3/6  5             3 elusive,unfortified         -
heroes-fortified  grey   1 4    5+3           5 fortified                   -
heroes-swift      grey   1 5    3+2           5 swift                       -
heroes-fire       grey   1 4    4+2:fire      5 -                           fire
heroes-ice        grey   1 4    3+3:ice       5 -                           ice
sorcerers         violet 2 6    6             5 arcane,assassination,poison -
magic-familiars   violet 2 7    3+3           5 unfortified,brutal          -
shadow            brown  2 4/8  4:coldfire    4 elusive,arcane              -
manticore         brown  2 6    4             5 swift,assassination,poison  fire
hydra             brown  2 6    2+2+2         5 -                           ice
grim-legionnaires white  2 10   11            8 unfortified,arcane          -
delphana-masters  white  2 8    5:coldfire    9 assassination,paralyze      fire,ice
fire-catapult     white  1 7    8:fire        7 fortified,cumbersome        -
ice-catapult      white  1 6    9:ice         7 fortified,cumbersome        -
storm-dragon      red    2 7/14 4:ice         7 elusive,swift               ice
lava-dragon       red    2 8    6:fire        8 fortified,brutal            fire
dragon-summoner   red    2 8    summon+summon 9 arcane                      physical
""")

TOKENS = BASE_TOKENS | LOST_LEGION_TOKENS

CITIES = ("red-city", "blue-city", "green-city", "white-city")
FORTIFIED_SITES = ("keep", "mage-tower", *CITIES)
DARK_SITES = ("dungeon", "tomb")
SITES_BARRING_UNITS = (*DARK_SITES, "monastery")
SITES = (*FORTIFIED_SITES, *SITES_BARRING_UNITS, "monster-den", "spawning-grounds", "ruins")

MOVE_COSTS_BY_DAY_AND_NIGHT = {
    "plains": (2, 2),
    "hills": (3, 3),
    "forest": (3, 5),
    "wasteland": (4, 4),
    "desert": (5, 3),
    "swamp": (5, 5),
    "city": (2, 2),
}

HERO_ARMOR = dict(enumerate((2, 2, 3, 3, 3, 3, 4, 4, 4, 4), start=1))
HAND_LIMIT = dict(enumerate((5, 5, 5, 5, 6, 6, 6, 6, 7, 7), start=1))
COMMAND_TOKENS = dict(enumerate((1, 1, 2, 2, 3, 3, 4, 4, 5, 5), start=1))
