"""Follow-ups as skills on loan, which is how a fight can use them."""

from dataclasses import replace
from functools import lru_cache

from sim.mage_knight import effects as fx
from sim.mage_knight.content import Content
from sim.mage_knight.models import Skill
from sim.mage_knight.scenarios.deeds.courses import BASICS

Lender = fx.PassOn | fx.Overload


class _Overloading(fx.Boost, frozen=True, kw_only=True):
    colour: str

    def fits(self, colour: str | None, gives_points: bool) -> bool:
        return colour == self.colour and gives_points


def _lent_effects(lender: Lender) -> list[fx.Effects]:
    """An overload has a loan for each basic colour."""
    if isinstance(lender, fx.Overload):
        return [(fx.Pay(c), _Overloading(lender.amount, colour=c)) for c in BASICS]
    return [lender.effects] * any(isinstance(e, fx.Sideways) for e in fx.walk(lender.effects))


class Loans:
    """`content` has the loans as further skills, and `numbers` has each lender's first."""

    def __init__(self, content: Content) -> None:
        self.numbers: dict[Lender, int] = {}
        skills = dict(content.skills)
        entries = [
            *((card.name, card.basic + card.powered) for card in content.cards.values()),
            *((unit.name, unit.abilities) for unit in content.units.values()),
            *((skill.name, skill.effects) for skill in content.skills.values()),
        ]
        # No id sorts after these, so the real skills keep their numbers.
        last = max(skills, default="")
        for name, effects in entries:
            for lender in fx.walk(effects):
                if isinstance(lender, Lender) and lender not in self.numbers:
                    for lent in _lent_effects(lender):
                        self.numbers.setdefault(lender, len(skills))
                        loan = Skill(name=f"{name}'s follow-up", hero="", use="turn", effects=lent)
                        skills[f"{last} {len(skills):03}"] = loan
        library = content.library
        self.content = Content(replace(library, entries={**library.entries, "skill": skills}))


loans_of = lru_cache(4)(Loans)
