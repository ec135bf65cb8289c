"""The kernel's capacities, and its words for the state of a game."""

from enum import auto

from sim.core.packing import Word

N_PACKS = 4
PACK_SIZE = 64
N_CARDS = N_PACKS * PACK_SIZE
FIRST_PROVINCE = 56
STRONGHOLD = 61
ROLE = 62
"""These three are numbers within a dynasty pack, after the deck's cards."""
DECK_CARDS = (1 << FIRST_PROVINCE) - 1
N_PROVINCES = 5
KEEP = 4
"""The place of the stronghold province, after the row's."""
N_RINGS = 5
ALL_RINGS = (1 << N_RINGS) - 1
MAX_BID = 5
MOST_RESTRICTED = 2

MAX_PIECES = 62
MAX_DEPTH = 40
MAX_PICKS = 18
MAX_OPTIONS = 256
MAX_HAPPENINGS = 63
MAX_ANSWERS = 96
MAX_LASTING = 48
MAX_USES = 128
MAX_AMOUNT = 999
MAX_TRAITS = 63
MAX_ABILITIES = 1023
MAX_CODE = 8192
MAX_PARTS = 4096
"""Of each: filters, amounts and tests."""
MAX_EVENTS = 16_384
MAX_ROUNDS = 50
MAX_STEPS = 100_000

NONE = -1
MILITARY = 0
POLITICAL = 1
DYNASTY = 0
CONFLICT = 1


class Type(Word):
    CHARACTER = auto()
    ATTACHMENT = auto()
    EVENT = auto()
    HOLDING = auto()
    PROVINCE = auto()
    STRONGHOLD = auto()
    ROLE = auto()


class Zone(Word):
    NOWHERE = auto()
    DECK = auto()
    HAND = auto()
    DISCARD = auto()
    PLAY = auto()
    FACEUP = auto()
    FACEDOWN = auto()
    ASIDE = auto()
    """An event that is resolving, or a card in a mulligan."""
    HIDDEN = auto()
    """A facedown province."""
    TABLE = auto()
    """A revealed province, a stronghold or a role."""
    BROKEN = auto()


class Exit(Word):
    """Where a card is sent."""

    DISCARD = auto()
    HAND = auto()
    TOP = auto()
    BOTTOM = auto()
    SHUFFLED = auto()


class Phase(Word):
    SETUP = auto()
    DYNASTY = auto()
    DRAW = auto()
    CONFLICT = auto()
    FATE = auto()
    REGROUP = auto()


class Moment(Word):
    """How things stand for a seat in an action window."""

    ANY = auto()
    """For a seat that is asked about everything."""
    QUIET = auto()
    """The draw, fate and regroup phases. A window with the same options is near."""
    DYNASTY = auto()
    BEFORE_ATTACK = auto()
    BEFORE_DEFENCE = auto()
    BEFORE_GLORY = auto()
    AHEAD = auto()
    """More skill would change no result."""
    OUT_OF_IT = auto()
    """Behind, with nobody ready in the conflict."""
    BEHIND_IN_MILITARY = auto()
    BEHIND_IN_POLITICAL = auto()


class Period(Word):
    CONFLICT = auto()
    PHASE = auto()
    ROUND = auto()


class Task(Word):
    """What a frame does. Before a step of the first five, the game is settled."""

    ROUND = auto()
    CONFLICT = auto()
    DYNASTY = auto()
    ACTIONS = auto()
    WINDOW = auto()
    ABILITY = auto()
    PLAY = auto()
    LEAVE = auto()
    STATUS = auto()
    BREAK = auto()
    BID = auto()
    RING = auto()
    DISCARD = auto()
    RESTRICT = auto()
    MULLIGAN = auto()


class Ask(Word):
    """A kind of decision. `kernel/__init__.py` says what the options of each hold."""

    NOTHING = auto()
    MULLIGAN = auto()
    DYNASTY = auto()
    ACTION = auto()
    REACTION = auto()
    INTERRUPT = auto()
    EXTRA_FATE = auto()
    HOST = auto()
    BID = auto()
    DUEL_BID = auto()
    PAY_WITH_CARDS = auto()
    DECLARE = auto()
    PROVINCE = auto()
    ATTACKER = auto()
    COVERT = auto()
    DEFENDER = auto()
    RAZE = auto()
    RING_EFFECT = auto()
    FAVOR = auto()
    FADE = auto()
    REGROUP = auto()
    RESTRICTED = auto()
    DISCARD = auto()
    PICK = auto()
    CHOOSE = auto()
    MAY = auto()
    SEARCH = auto()
    RING = auto()
    COPY = auto()
    NEW_HOST = auto()


class Act(Word):
    """What an option does."""

    PASS = auto()
    CARD = auto()
    NUMBER = auto()
    USE = auto()
    PLAY = auto()
    PLAY_INTO_CONFLICT = auto()
    ATTACH = auto()
    DUPLICATE = auto()


class Ending(Word):
    NOT_YET = auto()
    CONQUEST = auto()
    HONOR = auto()
    DISHONOR = auto()
    UNFINISHED = auto()


class Bot(Word):
    RANDOM = auto()
    NOVICE = auto()
    STEADY = auto()
    EXPERT = auto()


BOT_BIDS = 0
RANDOM_BIDS = MAX_BID + 1
"""With the bids between them, the policies for the draw phase."""


class Stream(Word):
    """The purposes of luck. Each of the first three is one for each seat."""

    SHUFFLE = auto()
    ROW = auto()
    DISCARD = auto()
    BOT = auto()


class Event(Word):
    ROUND = auto()
    PHASE = auto()
    MULLIGAN = auto()
    FLIP = auto()
    DRAW = auto()
    RESHUFFLE = auto()
    FATE = auto()
    HONOR = auto()
    GIVE_HONOR = auto()
    PASS = auto()
    PLAY = auto()
    ENTER = auto()
    ATTACH = auto()
    DUPLICATE = auto()
    USE = auto()
    TARGET = auto()
    CANCEL = auto()
    PREVENT = auto()
    BID = auto()
    CHANGE_BID = auto()
    DUEL = auto()
    DUEL_RESULT = auto()
    PASS_CONFLICT = auto()
    DECLARE = auto()
    ATTACK = auto()
    COVERT = auto()
    REVEAL = auto()
    DEFEND = auto()
    TOTALS = auto()
    BREAK = auto()
    RING_EFFECT = auto()
    CLAIM = auto()
    END_CONFLICT = auto()
    SWITCH_RING = auto()
    SWITCH_TYPE = auto()
    RETURN_RING = auto()
    FORBID_RING = auto()
    RING_FATE = auto()
    GLORY = auto()
    FAVOR = auto()
    BOW = auto()
    READY = auto()
    STATUS = auto()
    CARD_FATE = auto()
    JOIN = auto()
    GO_HOME = auto()
    MODIFY = auto()
    CONTROL = auto()
    COPY = auto()
    DISCARD = auto()
    TO_HAND = auto()
    TO_DECK = auto()
    TO_PROVINCE = auto()
    SHOW = auto()
    PEEK = auto()
    END = auto()


N_MOMENTS = len(Moment)
N_TYPES = len(Type)
N_ZONES = len(Zone)
