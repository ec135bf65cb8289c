"""The solver's capacities, and the numbers behind its words. Flags are powers of two."""

from enum import IntEnum

MAX_ITEMS = 62
MAX_UNITS = 16
MAX_ENEMIES = 12
MAX_FOES = 20
MAX_STRIKES = 3
MAX_TOKENS = 256
MAX_KINDS = 63
MAX_BANNERS = 32
MAX_OPTIONS = 4096
MAX_NEEDS = 6
MAX_COSTS = 8
MAX_RIVALS = 4
MAX_PENDING = 6
MAX_EVENTS = 2048
MAX_DRAWS = 8
DRAW_BITS = 6
"""A result of chance is a row of kinds, packed this many bits each."""
MAX_CRYSTALS = 3

N_FACES = 6
N_BASICS = 4
BASICS = 0b1111
ANY_COLOUR = 0b111111
TAKE_DIE = 8
"""A cost of `TAKE_DIE + face` takes a die out of the Source; a lower one is a mana colour."""
TAKE_ANY_DIE = TAKE_DIE + N_FACES


class Face(IntEnum):
    """Opposite colours differ in the lowest bit."""

    RED = 0
    BLUE = 1
    GREEN = 2
    WHITE = 3
    GOLD = 4
    BLACK = 5


class Element(IntEnum):
    PHYSICAL = 0
    FIRE = 1
    ICE = 2
    COLDFIRE = 3


class Reach(IntEnum):
    MELEE = 0
    RANGED = 1
    SIEGE = 2
    BEYOND = 3


class Phase(IntEnum):
    """Damage is assigned within the block phase, attack by attack, and lands at its end."""

    MOVE = 0
    RANGED = 1
    BLOCK = 2
    ATTACK = 3
    AFTER = 4


class Stage(IntEnum):
    """The kind of decision that a state waits for."""

    CHOOSE = 0
    BUILD = 1
    PAY = 2
    ASSIGN = 3
    SETTLE = 4
    SALVAGE = 5
    PICK_CRYSTAL = 6
    CHANCE = 7
    END = 8
    ILLEGAL = 9


class Job(IntEnum):
    """What a task is for."""

    NONE = 0
    ATTACK = 1
    BLOCK = 2
    MOVE = 3
    DAMAGE = 4


class Points(IntEnum):
    NONE = 0
    ATTACK = 1
    BLOCK = 2
    MOVE = 3
    INFLUENCE = 4
    WEAKEN = 5


class Per(IntEnum):
    NOTHING = 0
    ENEMY = 1
    ICON = 2
    WOUND = 3
    READY_UNIT = 4


class Act(IntEnum):
    """The kinds of move."""

    BEGIN = 0
    PLAY = 1
    PAY = 2
    TAKE_DIE = 3
    READY = 4
    NEXT_PHASE = 5
    OPEN = 6
    SUFFER = 7
    FILL = 8
    CLOSE = 9
    SHIELD = 10
    HERO = 11
    LAND = 12
    SETTLE = 13
    CRYSTAL = 14
    LUCK = 15
    DEFER = 16


class Fed(IntEnum):
    """What was just made for the cost that is due, and so must pay it."""

    NOTHING = 0
    MANA = 1
    ANYTHING = 2


class Origin(IntEnum):
    UNLIMITED = 0
    TOKEN = 1
    DIE = 2
    WILD_DIE = 3
    CRYSTAL = 4


class Chance(IntEnum):
    NONE = 0
    WOUNDS = 1
    DRAW = 2
    SOURCE = 3
    CRYSTALS = 4
    SUMMON = 5


class Defence(IntEnum):
    """What a token has and can be stripped of."""

    PHYSICAL = 1
    FIRE = 2
    ICE = 4
    RESISTANCES = 7
    FORTIFIED = 8
    WALLED = 16


class Ability(IntEnum):
    SWIFT = 1
    BRUTAL = 2
    POISON = 4
    PARALYZE = 8
    CUMBERSOME = 16
    ASSASSINATION = 32


class Rule(IntEnum):
    """What holds for the rest of the turn, and a few facts that later rules ask about."""

    MOVE_AS_ATTACK = 1 << 0
    MOVE_AS_RANGED = 1 << 1
    INFLUENCE_AS_BLOCK = 1 << 2
    INFLUENCE_AS_FIRE_BLOCK = 1 << 3
    INFLUENCE_AS_ICE_BLOCK = 1 << 4
    ATTACKS_ARE_COLDFIRE = 1 << 5
    ATTACKS_ARE_SIEGE = 1 << 6
    DOUBLE_PHYSICAL_ATTACKS = 1 << 7
    IGNORE_SITE_FORTIFICATION = 1 << 8
    UNITS_TAKE_NO_DAMAGE = 1 << 9
    UNITS_RESIST_ALL = 1 << 10
    GOLD_USABLE = 1 << 11
    BLACK_USABLE = 1 << 12
    SPECIAL_DICE_ARE_WILD = 1 << 13
    CRYSTALS_RETURN = 1 << 14
    WOUNDS_ARE_TRASHED = 1 << 15
    DIE_USED = 1 << 16
    NO_DIE = 1 << 17
    EXCLUSIVE_DRAW_USED = 1 << 18
    RECRUITED = 1 << 19
    PARALYZED = 1 << 20
    ATTACK_MADE = 1 << 21
    DAMAGE_ASSIGNED = 1 << 22
    LANDING = 1 << 23
    SALVAGED = 1 << 24
    UNIT_LOST = 1 << 25
    RESERVE_PAID = 1 << 26


class Window(IntEnum):
    """When an option without points is worth trying."""

    FRESH = 1 << 0
    """At the start, and when something new is known: a lasting effect loses nothing by haste."""
    BLOCK_OPENING = 1 << 1
    ATTACK_OPENING = 1 << 2
    REVISIT = 1 << 3
    """The attack phase's start, if a summoner is back in reach or an elusive enemy was blocked."""
    HAND_LOST = 1 << 4
    LANDED = 1 << 5
    DIE_SPENT = 1 << 6
    BETWEEN = 1 << 7
    """Between any two tasks: for effects whose moment matters."""
    SALVAGE = 1 << 8
    """Just before the card or unit is lost."""
    MANA_DUE = 1 << 9


class Trait(IntEnum):
    """Facts about an option."""

    CARD = 1 << 0
    UNIT = 1 << 1
    ANTISWIFT = 1 << 2
    WOUNDS_UNIT = 1 << 3
    AT_ONCE = 1 << 4
    RISING_MOVE = 1 << 5
    UNFORTIFIED_ONLY = 1 << 6
    CANCELS = 1 << 7
    ON_BLOCKED = 1 << 8
    """It does something more to, or after, the attack that it blocks."""
    REROLLS_TAKEN = 1 << 9
    REROLLS_SOURCE = 1 << 10
    STANDS_ALONE = 1 << 11
    """It draws, rolls, gains or needs a payment of move, so it cannot be part of a task."""
    MIXED = 1 << 12
    """It gives points and changes the fight."""
    PLAIN = 1 << 13
    """It gives attack or block points and nothing else, so less of it may do as well."""
    ANY_ORDER = 1 << 14
    """Its place within a task matters."""
    CHANCE = 1 << 15
    """It draws or rolls."""
    REOPENS = 1 << 16
    """Other effects may be worth playing only after it."""
    LASTING = 1 << 17
    """It acts on enemies, units, rules or the cards in hand."""
    MAKES_MANA = 1 << 18
    BEFORE_REROLL = 1 << 19
    """It makes mana, and is worth playing early only to use a die before it is rerolled."""
    FOR_BONUS = 1 << 20
    """A card sideways, which differs from filling up a task only while a bonus waits."""
    SPELL = 1 << 21


class Measure(IntEnum):
    """The parts of a result. In a value, harms and costs are negative."""

    WIN = 0
    ENEMY_FAME = 1
    WOUNDS = 2
    UNITS_DESTROYED = 3
    UNITS_WOUNDED = 4
    CARDS_TRASHED = 5
    CRYSTALS_SPENT = 6
    UNITS_SPENT = 7
    CARDS_PLAYED = 8
    CARD_FAME = 9
    WORTH = 10


N_MEASURES = 10
N_PARTS = 11
N_GAINS_AND_HARMS = 5
"""The ranks of a goal that come before its costs."""


class Goal(IntEnum):
    WIN = 0
    SAFE = 1
    PRICES = 2
    CLEAN = 3


class Event(IntEnum):
    """What the log of a replay tells, with the meaning of its numbers."""

    BEGUN = 0  # option, items used
    PAID = 1  # colour, payment
    DIE_TAKEN = 2  # face
    PLAYED = 3  # target, points
    OPENED = 4  # job, target
    FILLED = 5  # a card sideways; 1 if laid before the hand was lost
    NEEDED = 6  # armor or block needed, damage left
    CLOSED = 7  # 1 if it succeeded, and the value reached
    STRUCK = 8  # strike, damage
    SHIELDED = 9  # unit, 0 unhurt, 1 wounded, 2 destroyed
    HERO_HIT = 10  # wounds to hand, wounds to the discard pile
    LANDED = 11
    HAND_LOST = 12  # the cards, 1 if by knock-out
    SETTLED = 13  # cards
    CRYSTAL = 14  # colour
    PHASE = 15  # phase
    DEFEATED = 16  # foes
    SUMMONED = 17  # token
    SALVAGING = 18
