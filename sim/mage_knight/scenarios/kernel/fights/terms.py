"""The armoury's capacities, and the numbers behind its words."""

from enum import IntEnum

from sim.mage_knight.combat.kernel import terms as solver
from sim.mage_knight.scenarios.kernel.terms import MAX_KINDS

MAX_TOGETHER = 3
"""The named items of one play."""
MAX_FROM_OFFERS = 2
MAX_WAYS = 64
"""Of one family."""
MAX_FAMILIES = 1 << 12
MAX_CLAUSES = 1 << 14
MAX_TEMPLATES = 1 << 13
MAX_STANCES = 1 << 12
"""Kinds of enemy, times the kinds of site that change them."""
MAX_PAIRINGS = 1024
MAX_FIGHTING_UNITS = solver.MAX_UNITS
MAX_SUMMONABLE = solver.MAX_KINDS
MAX_SUMMONS = solver.MAX_FOES - solver.MAX_ENEMIES
N_RULES = len(solver.Rule)
TURN_RULES = solver.Rule.RECRUITED - 1
"""The rules that outlast a fight."""
FIRST_DUEL_EVENT = 300
"""The log numbers a duel's own events from here."""
LEAST_PRICE = 1e-6
"""So that nothing is wasted where it has no price."""


class Code(IntEnum):
    """An item's code is one of these plus its kind."""

    CARD = 0
    UNIT = MAX_KINDS
    SKILL = 2 * MAX_KINDS
    EARNED = 3 * MAX_KINDS
    """An attack that a block earns."""
    SUIT = 4 * MAX_KINDS
    """Any card of one type and colour."""
    SIDEWAYS = SUIT + 32
    """No item: a card laid sideways."""


N_CODES = Code.SIDEWAYS + 1


class Power(IntEnum):
    """What an item can bring into a fight."""

    DRAWS = 1
    GAINS_ACTION = 2
    GAINS_SPELL = 4
    RECRUITS = 8
    CASTS_FROM_OFFER = 16
    BORROWS = 32
    POLARIZES = 64


class Pass(IntEnum):
    """Each pass over the clauses reads the facts that the earlier ones gave."""

    RAW = 0
    COSTS = 1
    KEPT = 2
    OPTIONS = 3


N_PASSES = len(Pass)


class ItemSet(IntEnum):
    """The kit's masks of the same names."""

    SUBTLE_ITEMS = 0
    SPENDING_ITEMS = 1
    RANGED_ITEMS = 2
    EFFECT_ITEMS = 3
    SALVAGE_ITEMS = 4
    RIDER_ITEMS = 5
    WEAKENING_ITEMS = 6
    CHANCE_ITEMS = 7
    REOPENING_ITEMS = 8
    REROLL_ITEMS = 9
    MANA_ITEMS = 10
    DICE_ITEMS = 11
    WILD_DICE_ITEMS = 12
    ANY_ORDER_ITEMS = 13
    ATTACK_ORDERERS = 14
    BLOCK_ORDERERS = 15
    WOUND_ITEMS = 16
    WOUND_TRASHERS = 17
    AFTERMATH_ITEMS = 18


N_ITEM_SETS = len(ItemSet)


class Report(IntEnum):
    """Events of the log. The comments name their numbers."""

    PHASE = 200  # the solver's `Phase`
    PLAYS = 201  # the code, whether it is powered, and whether it is trashed
    SPENDS = 202  # a card that another play uses up, and whether it is trashed
    SIDEWAYS = 203  # how many cards, and whether they are a play's cost
    PAYS = 204  # the face, and its `Origin`
    SUMMONED = 205  # the enemy
    BLOCKS = 206  # the enemy, the block that counts, and that needed
    STRIKES_DOWN = 207  # the enemy, the attack that counts, and that needed; or 0 for an effect
    UNIT_HIT = 208  # the unit, and 0 if it is unhurt, 1 if wounded or 2 if destroyed
    HAND_LOST = 209  # whether by knock-out
    TAKES = 210  # a card of an offer, into the hand
    STRUCK = 211  # the enemy, and its damage
