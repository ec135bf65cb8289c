"""Capacities, and the numbers that stand for the game's words. Mana is the solver's `Face`."""

from enum import IntEnum

MAX_SEATS = 4
DUMMY = MAX_SEATS
"""The dummy player's seat, on the order track and in the log."""
MAX_HEROES = 24
MAX_TILES = 32
TILE_SIZE = 7
MAX_HEXES = MAX_TILES * TILE_SIZE
N_SIDES = 6
"""A hex's sides, clockwise from the north-east. Hex `side + 1` of a tile lies on that side."""
MAX_TERRAINS = 16
MAX_SITES = 48
MAX_CITIES = 8
MAX_CITY_LEVEL = 22
MAX_GARRISON = 8
MAX_BATTLE = 12
MAX_TOKEN_PILES = 10
MAX_TACTICS = 24
MAX_LEVELS = 24
MAX_ROUNDS = 12
MAX_KINDS = 512
"""Of cards, of units, of skills, of enemies, of tiles and of ruins."""
MAX_PILE = 255
MAX_UNITS = 8
MAX_SKILLS = 12
MAX_PATH = 48
MAX_OPTIONS = 1024
MAX_FRAMES = 40
MAX_EVENTS = 100_000
MAX_DECISIONS = 50_000
"""After so many a game is unfinished."""

WOUND = 0
"""The first kind of card."""
NO_SITE = 0
NONE = -1
"""No seat, hex, card, tactic or answer."""
CLOSED = 99
"""The cost of terrain that cannot be entered."""
EXPLORING_COST = 2
MAX_CRYSTALS = 3
MAX_REPUTATION = 7
OFFER_SIZE = 3


class CardType(IntEnum):
    WOUND = 0
    BASIC_ACTION = 1
    ADVANCED_ACTION = 2
    SPELL = 3
    ARTIFACT = 4


class Role(IntEnum):
    """The rules that a site follows. Its prices, garrisons and reward are its own."""

    NONE = 0
    PORTAL = 1
    VILLAGE = 2
    GLADE = 3
    MINE = 4
    RAMPAGER = 5
    KEEP = 6
    TOWER = 7
    CITY = 8
    MONASTERY = 9
    LAIR = 10
    """MK-G68, MK-G69: its enemies stay once they are drawn."""
    DUNGEON = 11
    """MK-G70 to MK-G72: each entry meets fresh enemies."""
    RUINS = 12


class Knack(IntEnum):
    """What a tactic does."""

    NOTHING = 0
    RETHINK = 1
    RESERVE_DIE = 2
    PLAN = 3
    DRAW = 4
    EXTRA_TURN = 5
    RECYCLE = 6
    REROLL_DICE = 7
    SWAP_CARDS = 8
    SEARCH_DECK = 9
    BANK_CARDS = 10


class Goal(IntEnum):
    FIND_CITY = 0
    CONQUER_CITIES = 1


class Category(IntEnum):
    """The parts of a score beside fame."""

    KNOWLEDGE = 0
    LOOT = 1
    LEADER = 2
    CONQUEROR = 3
    ADVENTURER = 4
    BEATING = 5
    CITIES = 6
    TITLES = 7


N_CATEGORIES = len(Category)


class Ending(IntEnum):
    NOT_YET = 0
    GOAL = 1
    OUT_OF_ROUNDS = 2
    UNFINISHED = 3


class Stage(IntEnum):
    """How far a hero's turn has come."""

    WAITING = 0
    """Between the hero's turns."""
    MOVING = 1
    JOINING = 2
    """MK-G106: the one step into the city is due."""
    INTERACTING = 3
    RESTING = 4
    """With only wounds in hand, a rest is all that is left."""
    DONE = 5
    """The action or the rest is over. Special and healing effects remain."""


class Meeting(IntEnum):
    """How a fight came about. Only the first two can be joined by further rampagers."""

    ASSAULT = 0
    PROVOKED = 1
    CHALLENGE = 2
    ENTRY = 3


class Task(IntEnum):
    """What a frame does. A frame has a `seat`, a `step`, and the numbers named here."""

    ROUND = 0
    PICK_TACTIC = 1
    USE_TACTIC = 2
    RETURN_BANNERS = 3
    WINDOW = 4
    TURN = 5
    MAIN = 6
    REST = 7
    END_TURN = 8
    DRAW_UP = 9
    REWARDS = 10
    LEVEL_UP = 11
    RECRUIT = 12
    """`first`: a unit that has left the offer and is paid for. `second`: whether it is bonded."""
    ENCOUNTER = 13
    """`first`: the `Meeting`. `second`: the sides, one bit each, whose rampagers take part."""
    JOINT_ASSAULT = 14
    HERO_COMBAT = 15
    """`first`: the seat that is attacked."""
    DISCARD = 16
    """`first` cards other than wounds go from the hand to the played cards."""
    RANDOM_CRYSTALS = 17
    """`first` dice are rolled. `second`: whether a fourth crystal can still serve as a token."""
    PAY = 100
    """One mana of the colour `first`. This and all tasks up to FIGHT belong to `deeds`."""
    AFTER_EFFECTS = 101
    """What cards do at the end of a turn, before the played ones are discarded."""
    FIGHT = 200
    """`game.battle` is fought. This and all tasks up to DUEL belong to `fights`."""
    DUEL = 300
    """The seat attacks the seat `first`, which attends fully if `second`. See `game.duel`."""


class Ask(IntEnum):
    """A kind of decision. But for WINDOW and TURN, each option is PASS or a PICK of its `first`."""

    TURN = 0
    """Any `Act` that `hero.turn.stage` allows. PASS ends the turn."""
    WINDOW = 1
    """Before a turn: PASS, PLUNDER, TACTIC, or a PLAY."""
    TACTIC = 2
    RETIRE_TACTIC = 3
    """MK-G89."""
    RETURN_BANNER = 4
    """PASS, or the place of a unit whose banner goes back among the cards."""
    CALL_ROUND = 5
    """PASS to play on, or PICK."""
    SWAP_CARD = 6
    """PASS, or a card in hand, perhaps a wound, that a tactic replaces."""
    RESERVE_DIE = 7
    REROLL_DIE = 8
    SEARCH_DECK = 9
    BANK = 10
    """PASS to bank a card, or PICK to cash in."""
    RECYCLE = 11
    """PASS, or PICK to make a new deck in the middle of a draw."""
    CHALLENGE = 12
    """PASS, or the sides, one bit each, whose rampagers join `game.battle`."""
    DISCARD = 13
    """A card in hand that must go."""
    REST_WOUNDS = 14
    """The number of wounds to discard."""
    TRIM_HAND = 15
    """PASS, or a card to discard before drawing."""
    GLADE = 16
    """PASS, 0 for a wound in hand, or 1 for one in the discard pile."""
    CRYSTAL = 17
    GAIN_CARD = 18
    """A card of an offer, or one of the artifacts drawn."""
    GAIN_UNIT = 19
    """PASS, or a unit of the offer as a reward; `second` says whether it is bonded."""
    DISBAND = 20
    """The place of a unit, to make room for the top frame's `first`."""
    SKILL = 21
    """`second` is 1 for a skill of the common pool."""
    AGREE = 22
    """PASS, or PICK to join `game.joint`."""
    ATTEND = 23
    """PASS to defend partly, or PICK to do so fully."""
    PAY = 100
    """This and all kinds up to FIGHT belong to `deeds`."""
    FIGHT = 200
    """One option. The bot writes `desk.orders`, at whose prices the solver plays `game.battle`."""


class Act(IntEnum):
    """The kind of an option. The comments name its numbers."""

    PASS = 0
    PICK = 1
    STEP = 2  # the hex
    EXPLORE = 3  # a hex of the map, and its side that faces the slot
    REST = 4
    INTERACT = 5
    ENTER = 6  # an adventure site, or a monastery to burn it
    WORSHIP = 7  # at an altar
    CHALLENGE = 8  # the sides whose rampagers are fought, one bit each
    ATTACK_HERO = 9  # the seat
    PROPOSE = 10  # the city's hex, and the defenders that each seat takes, four bits each
    TACTIC = 11
    PLUNDER = 12
    RECRUIT = 13  # the unit, and whether it is bonded
    BUY_HEALING = 14
    BUY_SPELL = 15  # the card
    BUY_LESSON = 16  # an advanced action that lies in the unit offer
    BUY_ACTION = 17  # one of its own offer, or WOUND for the top of the deck
    BUY_ARTIFACT = 18
    BUY_ELITE = 19
    PLAY = 100  # this and all acts above it belong to `deeds`


class Cause(IntEnum):
    """Where a wound came from."""

    RAMPAGER = 0
    STRONGHOLD = 1
    """A keep, a mage tower or a monastery."""
    ADVENTURE = 2
    CITY = 3
    OWN_CARD = 4
    WITHDRAWAL = 5
    RIVAL = 6


N_CAUSES = len(Cause)


class Event(IntEnum):
    """What the log holds. An entry has a seat, and the numbers that the comments name."""

    ROUND = 0  # the round from 1, and whether it is night
    SOURCE = 1  # the dice: four bits for the count of each face
    TACTIC = 2  # the tactic
    USES_TACTIC = 3  # the tactic
    TURN = 4  # the hex, and the wounds in hand
    HOLDS = 5  # a card in hand as a turn starts
    SKIPS = 6
    CALLS = 7
    DUMMY_TURN = 8  # the cards discarded, and those left
    TILE = 9  # the tile, and the q and r of its centre. The seat is the explorer, or NONE
    REVEALED = 10  # the enemy, and its hex
    RUIN = 11  # the ruin token, and its hex
    STEP = 12  # the hex, and its cost
    RETREATS = 13  # the hex
    RESTS = 14  # the wounds discarded
    PLUNDERS = 15
    INTERACTS = 16  # the site, and the influence from reputation and shields
    BUYS = 17  # the `Act`, and its price
    RECRUITS = 18  # the unit
    DISBANDS = 19  # the unit
    BATTLE = 20  # the site whose rules hold, and the hex
    FACES = 21  # the enemy, and whether it defends the site
    DEFEATS = 22  # the enemy
    CONQUERS = 23  # the site, and its hex
    WORSHIPS = 24  # the ruin token
    FAME = 25  # the gain, and the total
    REPUTATION = 26  # the change, and the total
    WOUNDS = 27  # how many, and the `Cause`
    GLADE_HEALS = 28
    CRYSTAL = 29  # the colour
    GAINS = 30  # the card
    LEVEL = 31  # the new level
    SKILL = 32  # the skill
    DISCARDS = 33  # the card
    DRAWS = 34  # the card
    JOINS = 35  # the city's hex, and the defenders taken
    ATTACKS_HERO = 36  # the other seat, and whether it attends fully
    WINS_DUEL = 37  # the other seat
    GOAL = 38
    SCORE = 39  # the score
    RESERVES = 40  # the face of a die
    MINES = 41
    NO_ROOM = 42  # the colour of a fourth crystal
    # Events from 100 belong to `deeds`, from 200 to `fights`, and from 300 to duels.
