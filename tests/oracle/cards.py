"""Deed cards, with only those effects that can matter to a fight."""

from typing import NamedTuple

from tests.oracle.notation import any_points, parse


class Card(NamedTuple):
    type: str
    colour: str
    basic: tuple
    powered: tuple


def read_cards(card_type, table):
    return {
        name: Card(card_type, colour, parse(basic), parse(powered))
        for name, (colour, basic, powered) in table.items()
    }


def pure_magic(amount):
    kinds = {"green": "move", "white": "influence", "blue": "block", "red": "attack"}
    return "|".join(f"pay {colour}; {kind} {amount}" for colour, kind in kinds.items())


def mana_bolt(best):
    return (
        f"pay blue; ice attack {best} | pay red; coldfire attack {best - 1}"
        f"| pay white; ranged ice attack {best - 2} | pay green; siege ice attack {best - 3}"
    )


def ring(colour):
    return "", f"token {colour}; crystal {colour}; fame 1", f"lasting {colour}-ring"


BASIC_ACTIONS = {
    "rage": ("red", "attack 2 | block 2", "attack 4"),
    "threaten": ("red", "influence 2", "influence 5"),
    "improvisation": ("red", any_points(3, "discard;"), any_points(5, "discard;")),
    "determination": ("blue", "attack 2 | block 2", "block 5"),
    "stamina": ("blue", "move 2", "move 4"),
    "crystallize": ("blue", "crystallize", "crystal basic"),
    "march": ("green", "move 2", "move 4"),
    "tranquility": ("green", "during move; draw 1", "during move; draw 2"),
    "concentration": ("green", "token blue white red", "boost 2"),
    "swiftness": ("white", "move 2", "ranged attack 3"),
    "promise": ("white", "influence 2", "influence 4"),
    "mana-draw": ("white", "lasting die", "take-die; tokens 2 non-gold"),
    "battle-versatility": (
        "red",
        "attack 2 | block 2 | ranged attack 1",
        "attack 4 | block 4 | fire attack 3 | fire block 3 | ranged attack 3 | siege attack 2",
    ),
    "mana-pull": (
        "white",
        "lasting pulled-die",
        "take-die; take-die; token non-gold; token non-gold",
    ),
    "will-focus": ("green", "token blue white red | crystal green", "boost 3"),
    "crystal-joy": ("blue", "crystallize", "crystal basic"),
    "noble-manners": ("white", "influence 2", "influence 4"),
    "rejuvenate": (
        "green",
        "during move; draw 1 | during move; token green",
        "during move; draw 2 | during move; crystal green",
    ),
    "cold-toughness": ("blue", "ice attack 2 | ice block 3", "ice block 5 +icons"),
    "instinct": ("red", any_points(2), any_points(4)),
    "swift-reflexes": (
        "white",
        "move 2 | ranged attack 1 | weaken 1",
        "move 4 | ranged attack 3 | weaken 2",
    ),
    "tirelessness": ("blue", "move 2; lasting next-move", "move 4; lasting every-move"),
    "savage-harvesting": ("green", "move 2", "move 4"),
    "ruthless-coercion": ("red", "influence 2", "influence 6"),
    "one-with-the-land": (
        "green",
        "move 2 | block 2",
        "move 4 | by-day; fire block 0 +terrain | by-night; ice block 0 +terrain",
    ),
    "druidic-paths": ("blue", "move 2", "move 4"),
}

ADVANCED_ACTIONS = {
    "fire-bolt": ("red", "crystal red", "ranged fire attack 3"),
    "ice-bolt": ("blue", "crystal blue", "ranged ice attack 3"),
    "swift-bolt": ("white", "crystal white", "ranged attack 4"),
    "crushing-bolt": ("green", "crystal green", "siege attack 3"),
    "blood-rage": ("red", "attack 2 | attack 5; later wound", "attack 4 | attack 9; later wound"),
    "ice-shield": ("blue", "ice block 3", "ice block 3; blocked armor-3"),
    "agility": (
        "white",
        "move 2; lasting agility",
        "move 4; lasting agility; lasting ranged-agility",
    ),
    "refreshing-walk": ("green", "move 2", "move 4"),
    "intimidate": ("red", "influence 4 | attack 3", "influence 8 | attack 7"),
    "frost-bridge": ("blue", "move 2", "move 4"),
    "song-of-wind": ("white", "move 2", "move 2"),
    "path-finding": ("green", "move 2", "move 4"),
    "blood-ritual": (
        "red",
        "wound; crystal red; token any",
        "wound; token any; token any; token any"
        "| wound; token any; token any; token any; crystallize",
    ),
    "pure-magic": ("blue", pure_magic(4), pure_magic(7)),
    "heroic-tale": ("white", "influence 3", "influence 6"),
    "regeneration": ("green", "", ""),
    "into-the-heat": (
        "red",
        "during opening; lasting heat 2",
        "during opening; lasting heat 3",
    ),
    "steady-tempo": ("blue", "move 2", "move 4"),
    "diplomacy": (
        "white",
        "influence 2; lasting physical-diplomacy",
        "influence 4; lasting fire-diplomacy | influence 4; lasting ice-diplomacy",
    ),
    "in-need": ("green", "influence 3 +wounds", "influence 5 +wounds-twice"),
    "decompose": ("red", "decompose own", "decompose others"),
    "crystal-mastery": ("blue", "copy-crystal", "lasting crystals-return"),
    "mana-storm": ("white", "harvest-die", "reroll-source; lasting die 3; lasting storm"),
    "ambush": ("green", "move 2; lasting ambush 1", "move 4; lasting ambush 2"),
    "maximal-effect": ("red", "repeat basic 3", "repeat powered 2"),
    "magic-talent": ("blue", "cast-from-offer", ""),
    "learning": ("white", "influence 2", "influence 4"),
    "training": ("green", "", "trade advanced"),
}

SPELLS = {
    "fireball": ("red", "ranged fire attack 5", "siege fire attack 8; later wound"),
    "snowstorm": ("blue", "ranged ice attack 5", "siege ice attack 8; later wound"),
    "expose": (
        "white",
        "one lose-fortification lose-resistances; ranged attack 2",
        "all lose-fortification; ranged attack 3 | all lose-resistances; ranged attack 3",
    ),
    "tremor": ("green", "one armor-3 | all armor-2", "one quake-3 | all quake-2"),
    "flame-wall": (
        "red",
        "fire attack 5 | fire block 7",
        "fire attack 5 +enemies-twice | fire block 7 +enemies-twice",
    ),
    "mana-bolt": ("blue", mana_bolt(8), mana_bolt(11)),
    "whirlwind": ("white", "one stop", "during attack; one destroy"),
    "underground-travel": ("green", "", ""),
    "burning-shield": (
        "red",
        "fire block 4; later burning-shield",
        "fire block 4; fully-blocked destroy",
    ),
    "chill": ("blue", "one stop lose-fire", "one stop armor-4"),
    "wings-of-wind": ("white", "", "paid-for stop"),
    "restoration": ("green", "", ""),
    "demolish": (
        "red",
        "site lose-walls; all armor-1",
        "during attack; one destroy; others armor-1",
    ),
    "space-bending": ("blue", "", ""),
    "call-to-arms": ("white", "borrow-unit", "recruit-unit"),
    "meditation": ("green", "", ""),
    "mana-meltdown": ("red", "", "radiance"),
    "mana-claim": ("blue", "claim-die", "claim-die"),
    "mind-read": ("white", "crystal basic", "crystal basic"),
    "energy-flow": ("green", "", ""),
}

ARTIFACTS = {
    "banner-of-glory": ("", "attach banner-of-glory", "lasting glory"),
    "banner-of-fear": ("", "attach banner-of-fear", "up-to-three stop"),
    "banner-of-protection": ("", "attach banner-of-protection", "lasting wounds-vanish"),
    "banner-of-courage": ("", "attach banner-of-courage", ""),
    "ruby-ring": ring("red"),
    "sapphire-ring": ring("blue"),
    "diamond-ring": ring("white"),
    "emerald-ring": ring("green"),
    "sword-of-justice": (
        "",
        "discard-for-attack 3; also fame-per-enemy",
        "lasting sword; all lose-physical; also fame-per-enemy",
    ),
    "horn-of-wrath": (
        "",
        "siege attack 5; later roll 1",
        "|".join(f"siege attack {5 + dice}; later roll {dice}" for dice in range(6)),
    ),
    "endless-bag-of-gold": ("", "influence 4; fame 2", "influence 9; fame 3"),
    "endless-gem-pouch": (
        "",
        "roll-crystals 2",
        "token red; token blue; token green; token white; by-day; token gold"
        "| token red; token blue; token green; token white; by-night; token black",
    ),
    "golden-grail": ("", "", ""),
    "book-of-wisdom": ("", "trade advanced", "trade spell"),
    "amulet-of-the-sun": (
        "",
        "token gold; lasting gold-usable",
        "tokens 3 gold; lasting gold-usable",
    ),
    "amulet-of-darkness": (
        "",
        "token any; lasting black-usable",
        "token any; token any; token any; lasting black-usable",
    ),
}

CARDS = (
    read_cards("basic", BASIC_ACTIONS)
    | read_cards("advanced", ADVANCED_ACTIONS)
    | read_cards("spell", SPELLS)
    | read_cards("artifact", ARTIFACTS)
)
ACTIONS = BASIC_ACTIONS.keys() | ADVANCED_ACTIONS.keys()
BANNERS = tuple(name for name in ARTIFACTS if name.startswith("banner"))

# The solver does not repeat these with Maximal Effect.
NEVER_REPEATED = (
    "magic-talent",
    "training",
    "mana-storm",
    "decompose",
    "maximal-effect",
    "crystal-mastery",
)
