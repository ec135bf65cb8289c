"""The events of a fight between heroes in words. What is played is told as in any fight."""

from enum import IntEnum

from sim.mage_knight.content import Content
from sim.mage_knight.duels.describing import course_words
from sim.mage_knight.duels.kernel.terms import Event
from sim.mage_knight.scenarios.kernel.fights.terms import FIRST_DUEL_EVENT
from sim.mage_knight.scenarios.numbering import Numbering


class DuelReport(IntEnum):
    ATTACKS = FIRST_DUEL_EVENT + Event.ATTACKED
    BLOCKS_HERO = FIRST_DUEL_EVENT + Event.BLOCKED
    STEALS = FIRST_DUEL_EVENT + Event.STOLE
    FORCES_RETREAT = FIRST_DUEL_EVENT + Event.FORCED_RETREAT
    MELEE = FIRST_DUEL_EVENT + Event.MELEE


def tell_duel_event(
    content: Content, numbering: Numbering, event: int, first: int, second: int, third: int
) -> str:
    if event == DuelReport.STEALS:
        return f"steals {content.card_name([*numbering.cards][first])}"
    if event == DuelReport.MELEE:
        return "the melee begins"
    return course_words(event - FIRST_DUEL_EVENT, first, second, third)
