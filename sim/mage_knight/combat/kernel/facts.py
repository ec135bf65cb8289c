"""What decides which ways are worth trying, and when. Both packers of a `Kit` read these."""

from enum import IntEnum

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.mage_knight.combat.kernel.terms import ANY_COLOUR, BASICS, Face


class Fact(IntEnum):
    """The lowest six bits are the faces that some cost names."""

    # Of the fight
    NIGHT = 1 << 6
    UNITS_BARRED = 1 << 7
    LAST_IN_FAME = 1 << 8
    CUMBERSOME = 1 << 9
    HAS_UNITS = 1 << 10
    HAS_CRYSTALS = 1 << 11
    RESERVE = 1 << 12
    RULES_CHANGE = 1 << 13
    MANY_BANNERS = 1 << 14
    TAKES_CHANCES = 1 << 15
    CAN_RECRUIT = 1 << 16
    POLARIZES = 1 << 17

    # Of some way
    NEEDS_WOUNDS = 1 << 18
    CONVERTS = 1 << 19
    """Time or form matters, so it can pay to buy a crystal with a mana of its colour."""
    ALL_SIEGE = 1 << 20
    AGILE = 1 << 21
    MOVE_AS_RANGED = 1 << 22
    WINGS = 1 << 23
    INFLUENCE_BLOCKS = 1 << 24
    ELEMENTAL_INFLUENCE = 1 << 25

    # Of some way that can matter
    SPENDS_MANA = 1 << 26
    GOLD_USABLE = 1 << 27
    BLACK_USABLE = 1 << 28

    # Of some way that is kept
    COUNTS_CRYSTALS = 1 << 29
    CARD_BONUS = 1 << 30
    MOVE_BONUS = 1 << 31
    COUNTS_SPELLS = 1 << 32
    COUNTS_ENEMIES = 1 << 33
    USES_WOUNDS = 1 << 34
    WOUNDS_MAKE_MANA = 1 << 35
    COPIES_CRYSTALS = 1 << 36
    REROLLS_SOURCE = 1 << 37
    UNITS_HAVE_EFFECTS = 1 << 38
    RESISTIBLE = 1 << 39
    MINDS_WALLS = 1 << 40
    MANA_OUTLASTS_HAND = 1 << 41


@compiled
def wanted_faces(facts: Mask, is_ever_day: bool) -> Mask:
    """The faces that can pay for something."""
    if not facts & Fact.SPENDS_MANA:
        return 0
    if facts & Fact.POLARIZES:
        return ANY_COLOUR
    wanted = facts & ANY_COLOUR
    if wanted & BASICS and (is_ever_day or facts & Fact.GOLD_USABLE):
        wanted |= 1 << Face.GOLD
    return wanted if facts & (Fact.NIGHT | Fact.BLACK_USABLE) else wanted & ~(1 << Face.BLACK)
