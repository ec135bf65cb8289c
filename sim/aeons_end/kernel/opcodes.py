"""The words that instructions are written in. Most are named after those of the content files."""

from enum import IntEnum, auto

from sim.core.packing import Word


class Op(Word):
    """What an instruction does. The notes say what its `mode` and other fields hold."""

    BLOCK = auto()
    """Heads a list of effects: a card's, a routine's, or one branch."""
    CHOOSE = auto()
    """Holds one BLOCK for each branch."""
    MAY = auto()
    """Holds a BLOCK for yes, whose price ends at `link`, and one for no."""
    IF = auto()
    """Holds a BLOCK for when `per` is from `low` to `high`, and one for when it is not."""
    WHILE = auto()
    REPEAT = auto()
    PLAYER = auto()
    """Its body is done by a `Who`, among those whose `per` is at least `low`."""
    MINION = auto()
    """Its body is about a `Which`."""
    RUN = auto()
    """The BLOCK at `link`."""
    UNLEASH = auto()
    """The BLOCK at `kit.nemesis.unleash`."""

    AETHER = auto()
    """A `Purse`."""
    PAY_AETHER = auto()
    DAMAGE = auto()
    """An `Aim`."""
    CHARGE = auto()
    LOSE_CHARGES = auto()
    HEAL = auto()
    HURT = auto()
    HEAL_GRAVEHOLD = auto()
    HURT_GRAVEHOLD = auto()
    TROPHY = auto()
    PROTECT = auto()

    DISCOUNT = auto()
    FOCUS = auto()
    """A mask of breaches."""
    DESTROY_BREACH = auto()
    UPGRADE_BREACH = auto()
    """A mask of breaches."""
    PREP = auto()
    """From a `Zone`."""
    DOUBLE_PREP = auto()
    CAST = auto()
    """With `extra` damage; the spell ends in the zone `to`."""

    DRAW = auto()
    MOVE = auto()
    """Cards from a `Zone` to the zone `to`; those from the deck are among its top `extra`."""
    MOVE_SPELLS = auto()
    """Prepped spells to the zone `to`."""
    MOVE_THIS = auto()
    PLAY_GEM = auto()
    SHUFFLE_DECK = auto()
    GAIN = auto()
    """A `Rank` of pile that costs at most the amount, to `to`. Its body is about that card."""
    NEXT_GAIN = auto()
    CURSE = auto()
    KEEP_CURSES = auto()
    DEVOUR = auto()
    """A `Rank` of pile."""

    PEEK = auto()
    BURY_TURN_CARD = auto()
    SKIP_TURN_CARD = auto()
    RETURN_TURN_CARD = auto()
    """One of the turn-order cards in the mask `extra`."""
    RESET_TURN_ORDER = auto()
    ORDER_TURN_DECK = auto()

    ADD_TOKENS = auto()
    """A counter, or NONE for the first that is not full. So too for the next two."""
    REMOVE_TOKENS = auto()
    SET_TOKENS = auto()
    HEAL_NEMESIS = auto()
    HURT_MINION = auto()
    HEAL_MINION = auto()
    SET_MINION_LIFE = auto()
    REVIVE = auto()
    """A `ThreatType`."""
    REPEAT_ATTACK = auto()
    MILL = auto()
    ORDER_NEMESIS_DECK = auto()
    RECYCLE = auto()
    EXTRA_DRAW = auto()
    CANCEL_CARD = auto()
    LOSE = auto()

    SIDE_ATTACK = auto()
    SUMMON = auto()
    MILL_SIDE = auto()
    RESHUFFLE_SIDE = auto()
    ACTIVATE = auto()
    DISMISS = auto()
    JOIN_SIDE = auto()

    PASSIVE = auto()
    """A `Rule`. It is looked up, never run."""


class Flag(IntEnum):
    STRICT = 1 << 0
    """Only the options that can be completed best are legal (AE-51, AE-52)."""
    OPTIONAL = 1 << 1
    TEAM = 1 << 2
    """Shared out among all players; for a cast, any player's spell."""
    ALL = 1 << 3
    DEAREST = 1 << 4
    ALIGNED = 1 << 5
    MISALIGNED = 1 << 6
    SPLIT = 1 << 7
    ONLY_BONUS = 1 << 8
    """The damage that a breach adds to a spell that dealt none (AE-19)."""
    FRESH = 1 << 9
    TWICE = 1 << 10
    CLOSED = 1 << 11
    THAT = 1 << 12
    ENTRY = 1 << 13
    SPARE = 1 << 14


class Who(Word):
    YOU = auto()
    ANY = auto()
    ALLY = auto()
    ANOTHER = auto()
    THAT = auto()
    EACH = auto()
    EACH_ALLY = auto()
    ACTIVE = auto()
    OWNER = auto()
    NEXT = auto()
    LOWEST_LIFE = auto()
    MOST = auto()


class Which(Word):
    ANY = auto()
    STRONGEST = auto()
    WEAKEST = auto()
    EACH = auto()
    KIN = auto()
    NEW = auto()


class Aim(Word):
    ANY = auto()
    MINION = auto()
    ANOTHER = auto()
    ANOTHER_MINION = auto()


class Rank(Word):
    ANY = auto()
    CHEAPEST = auto()
    DEAREST = auto()
    SECOND_DEAREST = auto()
    EACH = auto()
    OWN = auto()


class Rule(Word):
    """A passive. The first four are about the minion or nemesis that has them."""

    IMMUNE = auto()
    ARMOR = auto()
    HIT_CAP = auto()
    POSITION = auto()
    MISALIGNED_CAP = auto()
    TAUNT = auto()
    SIDE_TAUNT = auto()
    SHIELDS_NEMESIS = auto()
    FRAGILE = auto()
    RECYCLES = auto()
    TOKEN_LIFE = auto()
    SIDE_LIFE = auto()
    LOCKS_COUNTERS = auto()
    NO_LIFE_CAP = auto()
    CURSES_LINGER = auto()
    FALLS_WITH_SIDE_DECK = auto()


class Quantity(Word):
    """What amounts and conditions count. From LIFE on, they need a player or a running effect."""

    NOTHING = auto()
    PLAYERS = auto()
    GRAVEHOLD_LIFE = auto()
    NEMESIS_LIFE = auto()
    NEMESIS_TIER = auto()
    NEMESIS_DECK = auto()
    EMPTY_PILES = auto()
    TURN_CARDS = auto()
    NEMESIS_TURN_CARDS = auto()
    SHARED_TURN_CARDS = auto()
    PLAYER_NEXT = auto()
    CURSES = auto()
    SIDE_MINIONS = auto()
    FULL_COUNTERS = auto()
    MOST_PREPPED_SPELLS = auto()

    LIFE = auto()
    CHARGES = auto()
    EXHAUSTED = auto()
    TROPHIES = auto()
    OWN_TURN = auto()
    OWN_TURN_CARDS = auto()
    OPEN_BREACHES = auto()
    CLOSED_BREACHES = auto()
    PREPPED_SPELLS = auto()
    DEAREST_SPELL = auto()
    ALIGNED_SPELLS = auto()
    MISALIGNED_SPELLS = auto()
    CARDS_IN_HAND = auto()
    GEMS_IN_HAND = auto()

    ADJACENT_SPELLS = auto()
    COPIES_PREPPED = auto()
    TEAM_COPIES_PREPPED = auto()
    EARLIER_COPIES = auto()
    OWN_PILE = auto()

    MINION_LIFE = auto()
    ARRIVAL = auto()

    MOVED = auto()
    LAST_COST = auto()
    KILLS = auto()
    MILLED_TIER = auto()
    MILLED_ATTACK = auto()


FIRST_COUNTER = 64
"""The quantity that is the nemesis's first counter; its others follow."""
