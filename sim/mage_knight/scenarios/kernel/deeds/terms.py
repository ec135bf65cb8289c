"""The numbers of cards, units, skills and mana. They carry on from the enums of the world's terms.

A play is an option of a TURN or WINDOW decision. Its costs are then asked for in this order, and
only answers that leave the rest payable are offered: PARTNER, SPEND for each discard, PAY for each
mana, TAKE_DIE. Then come its gains, with TOKEN and CRYSTAL where it leaves colours free, its steps,
and last the use that its partner lends.
"""

from enum import IntEnum

MAX_USES = 4096
MAX_STEPS = 2048
MAX_STANDING = 12
MAX_RETURNS = 8
MAX_DUE = 4
"""Of one kind of cost in one use."""
BASIC, POWERED = 0, 1
SIDEWAYS_MOVE, SIDEWAYS_INFLUENCE = 0, 1
"""The first two uses: any card sideways."""


class Play(IntEnum):
    """Acts. The comments name their numbers; a use is its place in `Deeds.uses`."""

    CARD = 100  # the card, and one of its uses
    SIDEWAYS = 101  # the card, and SIDEWAYS_MOVE or SIDEWAYS_INFLUENCE
    UNIT = 102  # its place, and one of its uses or its banner's
    SKILL = 103  # the skill, and one of its uses
    FOLLOW_UP = 104  # the seat whose skill passed it on, and the use
    HEAL_HERO = 105  # one wound in hand, for 1 of `turn.healing`
    HEAL_UNIT = 106  # its place: one wound, for its level
    RAISE_BANNER = 107  # the place of a spent unit that its banner readies
    RALLY = 108  # the place of a spent unit, readied for influence
    STUDY = 109  # an advanced action of the offer, gained for influence


class Query(IntEnum):
    """Kinds of decision. Each option is a PICK, or PASS where that is named.

    But for PAY, SPEND, TAKE_DIE, RETURN, HARVEST and FREEZE_ENDS's CRYSTAL, the top frame's
    `first` is the use that asks. In a STEP frame, `second` is the step.
    """

    PAY = 100
    """For the colour in the top frame's `first`: a face, a `Purse`, and the use of a skill or 0.

    That skill turns the mana into its opposite, or with INVOKED makes it.
    """
    SPEND = 101
    """A card to discard as a cost."""
    PARTNER = 102
    """A card in hand (a unit of the offer for BORROW), and the use that it lends or 0."""
    REPEAT = 103
    """The trashed card again, and its next use."""
    TAKE_DIE = 104
    """A face in the Source."""
    TOKEN = 105
    CRYSTAL = 106
    UNIT = 107
    """PASS, or the place of an own unit, and 1 to heal it and not to ready it."""
    BANNER = 108
    """The place of the unit that takes it."""
    LEAP = 109
    """A hex, and the move that it costs."""
    GAIN = 110
    """A card of an offer."""
    RECRUIT = 111
    """A unit of the offer, and whether it is bonded."""
    RECALL = 112
    """A card of the discard pile, perhaps a wound."""
    DECK_END = 113
    """0 for the top of the deck, or 1 for the bottom."""
    RETURN = 114
    """PASS, or a played card that comes back, and the card or wound discarded for it if one is."""
    HARVEST = 115
    """PASS, or a card to discard, and the crystal that it gives."""
    TRASH_WOUNDS = 116
    """How many leave the hand."""
    KEEP_CRYSTAL = 117
    """PASS, or a colour that a rival lost."""
    YIELD_CARD = 118
    """A rival's answer: the card that it discards."""
    STEAL = 119
    """PASS, or a card that a rival discarded, and that rival."""
    TIRE = 120
    """PASS, or the place of a rival's unit to spend, and that rival."""
    VICTIM = 121
    """The seat of one of the nearest rivals."""


class Job(IntEnum):
    """Tasks."""

    PAY = 100  # a colour, and whether it is for a spell
    AFTER_EFFECTS = 101
    RESOLVE = 102  # a use, and whether its side's own cost is waived
    STEP = 103  # a use, and one of its steps
    SPEND = 104
    REPEAT = 105  # a use, and the one that its partner lent first
    HARVEST = 106
    FREEZE_ENDS = 107
    TAKE_DIE = 108  # a face or NONE for any, and whether it is rerolled
    RIDE = 109  # what is left of a use after a fight, and the faces that it gained


class Purse(IntEnum):
    """Where a mana comes from. All but the last are the solver's `Origin`."""

    UNLIMITED = 0
    TOKEN = 1
    DIE = 2
    WILD_DIE = 3
    CRYSTAL = 4
    INVOKED = 5


class Bill(IntEnum):
    """Costs as one number, four bits each, so that bills add up. These are the shifts."""

    MANA = 0  # for each face
    DICE = 24  # taken from the Source, for each face
    ANY_DIE = 48
    CARDS = 52
    WOUNDS = 56
    SPELLS = 60  # two bits: the black mana is for a powered spell


class Fact(IntEnum):
    """What holds for a hero now, by its bit. The first six bits are the `Stage`."""

    NIGHT = 6
    LAST_IN_FAME = 7
    DIE_USED = 8
    DIE_FORSWORN = 9
    DREW = 10
    """An exclusive draw is not allowed."""
    WOUNDED = 11
    """In hand, or a unit."""
    HAND_WOUND = 12
    HAS_UNIT = 13
    SPENT_UNIT = 14
    WOUNDED_UNIT = 15
    HAS_DECK = 16
    HAS_RIVALS = 17
    SPENDS_INFLUENCE = 18
    """An effect sells something for it."""
    ALWAYS = 19
    CRYSTAL = 24
    """Plus a colour that is held."""
    TERRAIN = 32
    """Plus the terrain underfoot."""


class Count(IntEnum):
    """What a use's `bonus` is given for."""

    NOTHING = 0
    WOUND = 1
    READY_UNIT = 2
    TERRAIN_COST = 3
    CRYSTAL_COLOUR = 4


class Partner(IntEnum):
    """What a use does with a second card."""

    NONE = 0
    SIDEWAYS = 1
    """It is laid sideways for the use's own points."""
    BOOST = 2
    REPEAT = 3
    TRASH = 4
    CAST = 5
    """It is discarded for a spell of the offer."""
    BORROW = 6


class Suit(IntEnum):
    """The cards that a SIDEWAYS partner may be. Below these, a colour."""

    ANY = 4
    ADVANCED = 5


class Place(IntEnum):
    """Where a card goes."""

    HAND = 0
    DISCARD_PILE = 1
    DECK_TOP = 2
    DECK_BOTTOM = 3


class Op(IntEnum):
    """What a step does. The comments name its `amount`, `detail` and `mask`."""

    LOWER_COSTS = 0  # by how much, the minimum, and the terrains
    SET_COSTS = 1  # the cost, whether it opens closed terrains, and the terrains
    LOWER_COST_ONCE = 2  # as LOWER_COSTS, until such a hex is entered
    FAR_REACH = 3
    DAY_SIGHT = 4
    BOON = 5  # how much, and the `Boon`
    DISCOUNT = 6  # the influence, and the reputation if a unit is recruited
    RECRUIT_BONUS = 7  # fame, and reputation
    STUDY = 8  # the price, and the `Place`
    RALLY = 9  # the price of a level, and the highest level
    HAND_LIMIT = 10  # cards
    RETURN_CARD = 11  # the `Place`, and the discard: 0 none, 1 a card, 2 a card or a wound
    EXTRA_TURN = 12
    REROLL_SOURCE = 13
    READY_ALL = 14  # the highest level
    WOUND_RIVALS = 15  # nothing, and the colour of crystal that counts, or NONE
    TURN_DICE = 16  # how many of those just taken
    HOLD_DIE = 17  # the tokens on each later turn
    LEND_CRYSTAL = 18
    CURSE = 19
    EXPLOIT = 20
    FREEZE = 21
    HINDER = 22  # by how much, and the maximum
    OVERLOAD = 23  # the points, nothing, and the first of its loans
    PASS_ON = 24  # the first use, the one after the last, and its loan or NONE
    # The steps from here on ask.
    TOKENS = 25  # how many, nothing, and the faces
    CRYSTALS = 26  # how many
    ROLL_CRYSTALS = 27  # dice
    READY = 28  # the level, and a `Mend`
    BANNER = 29
    LEAP = 30
    GAIN = 31  # the `CardType`, and the `Place`, and the colour unless it is the partner's
    RECRUIT = 32
    RECALL = 33  # cards, and whether they are chosen
    TRASH_WOUNDS = 34  # at most
    GIVE_WOUND = 35
    DRAIN = 36
    RIVALS_DISCARD = 37  # whether one card may be stolen
    TIRE = 38  # the highest level


class Mend(IntEnum):
    READY = 0
    READY_OR_HEAL = 1
    READY_AND_HEAL = 2
    LEVELS = 3
    """Units whose levels add up to the amount are readied."""


class Boon(IntEnum):
    """Counts that last for a turn."""

    HARVESTS = 0
    FAMED_HEALING = 1
    """Points of healing that give 1 fame each."""
    HEALING_DRAWS = 2


N_BOONS = len(Boon)


class Told(IntEnum):
    """Events, with their numbers."""

    USES = 100  # the use
    SIDEWAYS = 101  # the card, and the use
    PAYS = 102  # the face, the `Purse`, and the colour paid
    TOKEN = 103  # the face, and how many
    HEALS = 104  # the unit, or NONE for the hero
    READIES = 105  # the unit
    TRASHES = 106  # the card
    TAKES_DIE = 107  # the face, and whether it is rerolled
    ATTACHES = 108  # the card, and the unit
    MOVES_CARD = 109  # the card, and the `Place`
    LOSES_CRYSTAL = 110  # the colour
    TIRES = 111  # the unit
    MOVE = 112  # the gain, and the total
    INFLUENCE = 113  # the same
    BUYS_WITH_INFLUENCE = 114  # the price
