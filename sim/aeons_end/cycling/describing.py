"""A study's set-up, policy and limits in words."""

from collections.abc import Iterator

from sim.aeons_end.cycling.judging import FEWEST_CARDS
from sim.aeons_end.cycling.plans import Study

OMISSIONS = (
    "The nemesis and its minions: no card is lost to them, and all damage counts.",
    "What an ally would give the mage, and the worth of what the mage gives an ally.",
)


def title(study: Study) -> str:
    name, turns = study.content.mages[study.mage].name, study.turns
    return f"{name}'s first {f'{turns} turns' if turns > 1 else 'turn'}"


def setting(study: Study) -> Iterator[str]:
    if study.ally is None:
        yield "Solo, so the mage is their own ally. The nemesis does nothing."
    else:
        ally = study.content.mages[study.ally].name
        yield f"Two players, of whom the ally ({ally}) only passes. The nemesis does nothing."


def policy(study: Study) -> Iterator[str]:
    yield (
        "Every spell is cast as soon as it can be, and every gem and relic is played. The dearest "
        "spell is prepped first, in the breach that adds most."
    )
    yield (
        "The plan's steps are paid in order, each waiting until it can be. A step is passed over "
        "if its breach is open, its pile empty or the charges full."
    )
    if study.spare_to_breaches:
        yield "Spare aether opens, or else focuses, a breach for a spell that is stuck in hand."
    else:
        yield "Spare aether is lost."
    order = "first, so it returns first" if study.best_first else "last, so it returns last"
    yield f"The dearest played card is discarded {order}."
    yield (
        "Choices inside cards, and the ability, go for aether, damage and free focuses. They thin "
        f"the plainest starters down to {FEWEST_CARDS} cards, and spare other cards if possible."
    )
