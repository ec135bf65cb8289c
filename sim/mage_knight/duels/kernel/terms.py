"""A duel's capacities, and the numbers behind its words."""

from enum import IntEnum

NONE = -1
AGGRESSOR = 0
DEFENDER = 1
N_ELEMENTS = 4
THEFT_PRICE = 5
"""MK-G99."""
MOST_ICONS = 4
"""An attack counts 1 for fire, 1 for ice and 2 for coldfire."""
MAX_LOOSE = 64
MAX_MOVES = 512
MAX_EVENTS = 1024
PAYMENT_BITS = 7
"""A move holds the payment of each of its costs in this many bits."""


class Stage(IntEnum):
    """The go that is under way."""

    STRIKE = 0
    BLOCK = 1
    SPEND = 2
    OVER = 3


class Act(IntEnum):
    """The kinds of move, with the meaning of `what`."""

    DONE = 0
    PLAY = 1  # option
    SIDEWAYS = 2  # item
    DISCARD = 3  # item
    CRYSTAL = 4  # colour
    WOUND_UNIT = 5  # unit
    WOUND_HERO = 6
    STEAL = 7  # place among the loose artifacts
    STEAL_BANNER = 8  # unit
    RETREAT = 9


class Verb(IntEnum):
    """What the entry point is asked to do. All but the first serve tests."""

    FIGHT_OUT = 0
    START = 1
    APPLY = 2  # the index of a move
    CHOOSE = 3  # the bot's luck
    RESAMPLE = 4  # luck


class Event(IntEnum):
    """What the log tells, with the meaning of its numbers."""

    PLAYED = 0  # option, items used, the other's units that it picks
    PAID = 1  # colour, payment
    DIE_TAKEN = 2  # face
    SCORED = 3  # points
    SIDEWAYS = 4  # item, points
    DISCARDED = 5  # item
    DREW = 6  # item
    ROLLED = 7  # the solver's Chance, face
    CRYSTAL = 8  # colour
    PASSED = 9
    ATTACKED = 10  # points, elements
    BLOCKED = 11  # the block that counts, damage, the attack that is left
    UNIT_WOUNDED = 12  # one of this seat's units, 1 if from its own ability
    WOUNDED = 13  # wounds, 1 if from the hero's own effect
    KNOCKED_OUT = 14  # the cards lost
    STOLE = 15  # card, the unit that carried it or NONE
    FORCED_RETREAT = 16  # its price
    MELEE = 17
