"""The fixed facts of a fight, and the immutable state that changes during it."""

from functools import lru_cache

from msgspec import Struct

from tests.oracle import tokens
from tests.oracle.cards import BANNERS
from tests.oracle.notation import FACES

# The opening is the ranged phase before its first attack.
PHASES = ("move", "opening", "ranged", "block", "damage", "attack", "after", "over")
MEASURES = (
    "win",
    "enemy_fame",
    "wounds",
    "units_destroyed",
    "units_wounded",
    "cards_trashed",
    "crystals_spent",
    "units_spent",
    "cards_played",
    "card_fame",
)
remembered = lru_cache(maxsize=1 << 14)


def plus(bag, *items):
    """Bags are sorted tuples."""
    return tuple(sorted(bag + items))


def minus(bag, item):
    at = bag.index(item)
    return bag[:at] + bag[at + 1 :]


def without(bag, item):
    return tuple(other for other in bag if other != item)


def distinct(bag):
    return dict.fromkeys(bag)


def changed(records, index, **changes):
    return (*records[:index], records[index]._replace(**changes), *records[index + 1 :])


class Record(Struct, frozen=True, cache_hash=True, gc=False):
    """Like a named tuple, but much faster to copy and to hash."""

    _replace = Struct.__replace__


class Unit(Record):
    id: str
    spent: bool = False
    wounds: int = 0
    banner: str = ""
    bonded: bool = False
    damaged: bool = False
    destroyed: bool = False


class Hero(Record):
    hand: tuple
    draw_pile: tuple
    offer: tuple
    units: tuple
    skills: tuple
    """Those not used yet."""
    source: tuple
    tokens: tuple
    own_crystals: tuple
    gained_crystals: tuple = ()
    lasting: tuple = ()
    """A bag of named effects and allowances. A bonus of +2 is in it twice."""
    wounds: int = 0
    knock_out_wounds: int = 0
    cards_trashed: int = 0
    crystals_spent: int = 0
    cards_played: int = 0
    card_fame: int = 0

    @property
    def crystals(self):
        return self.own_crystals + self.gained_crystals

    def gaining(self, *effects):
        return self._replace(lasting=plus(self.lasting, *effects))

    def with_unit(self, index, **changes):
        return self._replace(units=changed(self.units, index, **changes))

    def with_only_wounds(self):
        return self._replace(hand=("wound",) * self.hand.count("wound"))


class Attack(Record):
    value: int
    element: str
    status: str = "open"
    """`open`, `hindered`, `blocked`, `cancelled` or `dealt`."""


class Enemy(Record):
    id: str
    defender: bool
    attacks: tuple
    summons: int
    resistances: tuple
    fortified: bool
    behind_walls: bool
    armor_change: int
    summoned: bool = False
    replaced: bool = False
    """A summoned token stands in its place."""
    defeated: bool = False


class State(Record):
    phase: str
    hero: Hero
    enemies: tuple
    pending: tuple = ()
    """What must be settled before play goes on: pairs such as `("draw", 2)`."""


def read_unit(text):
    name, *marks = text.split(":")
    banner = next((mark for mark in marks if mark in BANNERS), "")
    return Unit(name, "spent" in marks, int("wounded" in marks), banner, "bonded" in marks)


class Fight:
    """A fight, from the keyword arguments of `sim.combat`."""

    def __init__(self, **setup):
        self.site = setup.get("site")
        self.night = setup.get("night", False)
        self.level = setup.get("level", 1)
        self.goal = setup.get("goal", "win")
        self.last_in_fame = setup.get("last_in_fame", False)
        self.terrain = "city" if self.site in tokens.CITIES else setup.get("terrain")
        self.reserve = int((setup.get("reserve") or "move=0").removeprefix("move="))
        self.colours_to_choose = FACES

        def bag(name):
            return tuple(sorted(setup.get(name) or ()))

        hero = Hero(
            hand=bag("hand"),
            draw_pile=bag("draw_pile"),
            offer=bag("offer"),
            units=tuple(read_unit(text) for text in setup.get("units", ())),
            skills=bag("skills"),
            source=bag("source"),
            tokens=bag("mana"),
            own_crystals=bag("crystals"),
            lasting=("die-used",) if setup.get("die_used") else ("die",),
        )
        named = [text.partition(":") for text in setup["enemy"]]
        enemies = tuple(self.enemy(name, defender=not mark) for name, _, mark in named)
        self.start = State("move" if self.reserve else "opening", hero, enemies)

        in_game = tokens.TOKENS if setup.get("expansion") else tokens.BASE_TOKENS
        taken = [*bag("seen"), *(enemy.id for enemy in enemies)]
        self.brown_pile = tuple(
            name
            for name, token in sorted(in_game.items())
            if token.pile == "brown"
            for _ in range(token.copies - taken.count(name))
        )

    def enemy(self, name, defender, summoned=False):
        token = tokens.TOKENS[name]
        site = self.site if defender else None
        raised = {"fire": 2, "ice": 2, "coldfire": 1} if site == "blue-city" else {}
        walled = site in tokens.FORTIFIED_SITES and "unfortified" not in token.abilities
        return Enemy(
            id=name,
            defender=defender,
            attacks=tuple(Attack(n + raised.get(kind, 0), kind) for n, kind in token.attacks),
            summons=token.summons,
            resistances=token.resistances,
            fortified="fortified" in token.abilities and not summoned,
            behind_walls=walled and not summoned,
            armor_change=int(site == "white-city"),
            summoned=summoned,
        )

    def is_night(self, phase):
        return self.night or (self.site in tokens.DARK_SITES and phase != "move")

    def bars_units(self, phase):
        return self.site in tokens.SITES_BARRING_UNITS and phase != "move"

    def wounded(self, hero, wounds, phase):
        """The hero after taking wounds into the hand (MK-C58)."""
        hero = hero._replace(hand=plus(hero.hand, *["wound"] * wounds), wounds=hero.wounds + wounds)
        if phase == "move":
            return hero
        before = hero.knock_out_wounds
        hero = hero._replace(knock_out_wounds=before + wounds)
        if before < tokens.HAND_LIMIT[self.level] <= before + wounds:
            return hero.with_only_wounds()
        return hero
