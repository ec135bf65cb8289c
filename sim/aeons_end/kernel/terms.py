"""The kernel's capacities, and its words for the state of a game."""

from enum import auto

from sim.core.packing import Word

MAX_PLAYERS = 4
N_BREACHES = 4
N_PILES = 9
N_TIERS = 3
LAST_STEP = 3
MAX_KINDS = 48
"""Different player cards in one game: the piles, each mage's starters, and the curses."""
MAX_STARTERS = 12
MAX_OWNED = 128
"""One player's deck and discard pile together. A power of two, as they share a ring."""
MAX_PILE = 9
MAX_ROW = 39
MAX_SLOTS = 31
MAX_SPOTS = 32
MAX_COUNTERS = 6
MAX_MARKS = 8
MAX_GOALS = 3
MAX_DEPTH = 32
MAX_AMOUNT = 999
MAX_NEMESIS_LIFE = 9999
MAX_CARDS = 512
MAX_MAGES = 128
MAX_THREATS = 127
MAX_TIER = 62
MAX_CODE = 16_384
MAX_MOVES = 320
MAX_EVENTS = 16_384
MAX_LISTED = 16
MAX_TURNS = 250
MAX_STEPS = 50_000

NONE = -1
WAIT = -1
"""What `ask` returns until the decision has been answered."""
YES = 0
PASS = 62
"""The option that declines, or stops."""

DEVOURED = N_PILES
"""The devoured pile's number among the supply piles."""

# Targets of damage, after the slots of the cards in play.
NEMESIS = MAX_SLOTS
TOKEN = NEMESIS + 1
SWEEP = NEMESIS + 2
"""As many token minions as the hit can kill, at a price in life."""
TOKEN_SUBJECT = -2
"""Token minions in the log, where a minion is its threat and the nemesis is NONE."""

# Turn-order cards, after the four seats.
WILD_TURN = 4
FIRST_PAIR = 5
SECOND_PAIR = 6
NEMESIS_TURN = 7
N_TURN_CARDS = 8

# A card in a deck carries what the players do not know about it.
KIND = 63
UNPLACED = 64
"""It was shuffled into a player's deck: they know that it is there, but not where."""
UNSEEN = 128
"""It lies face down in a shuffled deck, or came unseen from one."""
FACE = 127


class Phase(Word):
    SET_UP = auto()
    READY = auto()
    NEXT_TURN = auto()
    WHOSE_TURN = auto()
    TURN_BEGINS = auto()
    CORRUPTIONS = auto()
    CASTING = auto()
    MAIN = auto()
    LATE_CORRUPTIONS = auto()
    DRAW = auto()
    NEMESIS_MAIN = auto()
    POWER_RESOLVED = auto()
    NEMESIS_DRAW = auto()
    CARD_SHOWN = auto()
    ATTACK_RESOLVED = auto()
    TURN_ENDS = auto()


class Ask(Word):
    """What a decision is about, and so what its options number."""

    NOTHING = auto()
    MOVE = auto()
    """The main phase. There is no mask: see `moves`."""
    CAST = auto()
    """The spot to cast next in the casting phase, or PASS to keep the rest."""
    DISCARD_ORDER = auto()
    """The played card that goes on the discard pile next."""
    CORRUPTION = auto()
    """The corruption in hand to resolve next."""
    WHOSE_TURN = auto()
    """The seat that takes a shared turn-order card."""
    ABILITY = auto()
    """YES or PASS: an ability at a turn's start, or against the nemesis card `game.drawn`."""
    BRANCH = auto()
    YES_NO = auto()
    PLAYER = auto()
    CARD = auto()
    SPELL = auto()
    """A spot."""
    BREACH = auto()
    """One of the deciding seat's breaches."""
    PILE = auto()
    TARGET = auto()
    """A slot, NEMESIS, TOKEN or SWEEP."""
    MINION = auto()
    """A slot."""
    AMOUNT = auto()
    """How much of a split goes to `frame.held`."""
    TURN_CARD = auto()
    ORDER = auto()
    """The nemesis card that comes next, by its depth in the deck."""
    PAUSE = auto()
    """No decision: `game.pause_at` turns are over. Any answer carries on."""


class Act(Word):
    """A move of the main phase; `moves.move` packs it with what it acts on."""

    END = auto()
    PLAY = auto()
    """A card."""
    PLAY_PLAIN = auto()
    """Every card in hand that only gives aether."""
    BUY = auto()
    """A pile."""
    CHARGE = auto()
    FOCUS = auto()
    """A breach."""
    OPEN = auto()
    """A breach."""
    PREP = auto()
    """A card and a breach: the lower one, for a wide spell."""
    USE = auto()
    """The spot of a spell with a while-prepped effect."""
    ABILITY = auto()
    """A seat."""
    BUY_OFF = auto()
    """A power's slot."""
    PUSH_BACK = auto()
    """A nemesis counter."""


class Ending(Word):
    PLAYING = auto()
    NEMESIS_SLAIN = auto()
    OUTLASTED = auto()
    GRAVEHOLD_FELL = auto()
    ALL_EXHAUSTED = auto()
    NEMESIS_GOAL = auto()
    UNFINISHED = auto()


class CardType(Word):
    GEM = auto()
    RELIC = auto()
    SPELL = auto()
    CORRUPTION = auto()


class ThreatType(Word):
    ATTACK = auto()
    MINION = auto()
    POWER = auto()


class Zone(Word):
    GONE = auto()
    HAND = auto()
    DISCARD = auto()
    TOP_DISCARD = auto()
    DECK_TOP = auto()
    PLAYED = auto()
    PREPPED = auto()
    YOUR_HAND = auto()
    """The hand of the player whose effect it is."""
    THIS = auto()
    """Wherever the card whose effect it is lies."""
    ALLY_DISCARD = auto()
    ALLY_HAND = auto()
    DECK_BOTTOM = auto()


class Purse(Word):
    """What restricted aether may be spent on. The first three are numbered as card types."""

    GEMS = auto()
    RELICS = auto()
    SPELLS = auto()
    CARDS = auto()
    NO_RELICS_OR_SPELLS = auto()
    ANYTHING = auto()


class Timing(Word):
    OWN_MAIN_PHASE = auto()
    ANY_MAIN_PHASE = auto()
    TURN_START = auto()
    NEMESIS_DRAW = auto()


class Hook(Word):
    """When a prepped spell acts by itself."""

    ON_CASTING_START = auto()
    ON_CASTING_END = auto()
    ON_FOCUS = auto()
    ON_HURT = auto()


class Stream(Word):
    """The purposes of luck. Each player's deck has its own, from PLAYER_DECK on."""

    MAGES = auto()
    MARKET = auto()
    BASICS = auto()
    NEMESIS_DECK = auto()
    TURN_ORDER = auto()
    SIDE_DECK = auto()
    CURSES = auto()
    BOT = auto()
    PLAYER_DECK = auto()


class Bot(Word):
    RANDOM = auto()
    NOVICE = auto()
    STEADY = auto()
    EXPERT = auto()


class Event(Word):
    """What the log records; `telling.py` shows what each one's fields mean."""

    TURN = auto()
    PLAY = auto()
    AETHER = auto()
    PAY = auto()
    BUY = auto()
    GAIN = auto()
    CHARGES = auto()
    FOCUS = auto()
    OPEN = auto()
    PREP = auto()
    CAST = auto()
    USE = auto()
    ABILITY = auto()
    DRAW = auto()
    DISCARD = auto()
    DESTROY = auto()
    TO_HAND = auto()
    TO_DECK = auto()
    CURSE = auto()
    SHUFFLE = auto()
    DAMAGE = auto()
    HURT = auto()
    HEAL = auto()
    HURT_GRAVEHOLD = auto()
    HEAL_GRAVEHOLD = auto()
    HEAL_NEMESIS = auto()
    EXHAUSTED = auto()
    DESTROY_BREACH = auto()
    UPGRADE_BREACH = auto()
    NEMESIS_DRAW = auto()
    ENTER = auto()
    RESOLVE = auto()
    COUNTDOWN = auto()
    MINION_LIFE = auto()
    LEAVE = auto()
    RECYCLE = auto()
    BUY_OFF = auto()
    MILL = auto()
    UNLEASH = auto()
    TOKENS = auto()
    DEVOUR = auto()
    PEEK = auto()
    BURY_TURN_CARD = auto()
    SKIP_TURN_CARD = auto()
    RETURN_TURN_CARD = auto()
    ORDER_TURN_CARD = auto()
    END = auto()


N_STREAMS = Stream.PLAYER_DECK + MAX_PLAYERS
N_TYPES = len(CardType)
N_ACTS = len(Act)
N_PURSES = int(Purse.ANYTHING)
"""The restricted ones."""
