"""What a study's fights have in common, and what they cannot show, in sentences."""

from collections.abc import Mapping

from sim.core.english import listing, tallied
from sim.mage_knight.combat.describing import describe
from sim.mage_knight.combat.omissions import omissions, omitted_effects
from sim.mage_knight.content import WOUND, Content
from sim.mage_knight.fights.setups import Setup, full_situation, plain_situation

_EXPANSIONS = {"lost-legion": "the Lost Legion's", "home-made": "the home-made"}
_GOALS = {"win": "to win", "safe": "safe"}


def setting(content: Content, setup: Setup) -> list[str]:
    level, hand, *rest = describe(plain_situation(content, setup))
    if setup.holding:
        held = listing(tallied(map(content.card_name, setup.holding)))
        hand += f", always holding {held}"
    parts = [level, hand, *rest]
    parts += ["A hand that cannot pay for the move has lost, unhurt"] if setup.reserve else []
    if any(opponent.id in content.piles for opponent in setup.enemies):
        parts.append("A pile stands for one of its tokens, drawn anew for each fight")
    parts += (
        [f"The piles hold {_EXPANSIONS[setup.expansion]} tokens too"] if setup.expansion else []
    )
    parts.append(f"Each fight is solved for the best play, playing {_GOALS[setup.goal]}")
    return [*(f"{part}." for part in parts), *omitted_effects(full_situation(content, setup))]


def caveats(content: Content, setup: Setup, arranged: Mapping[str, Setup]) -> list[str]:
    """`arranged` holds the set-up with each entry on trial, by its name."""
    known = set(omissions(full_situation(content, setup)))
    names_by_reason: dict[str, list[str]] = {}
    for name, each in arranged.items():
        for omission in omissions(full_situation(content, each)):
            if omission not in known:
                names_by_reason.setdefault(omission[1], []).append(name)
    return [
        _only_the_fight(setup, any(each.units for each in arranged.values())),
        *(f"For {_each_of(names)}, {reason}" for reason, names in names_by_reason.items()),
    ]


def _each_of(names: list[str]) -> str:
    distinct = dict.fromkeys(names)
    return "each of " * (len(distinct) > 1) + listing(distinct)


def _only_the_fight(setup: Setup, has_units: bool) -> str:
    elsewhere = ["influence", "healing"] if setup.reserve else ["move", "influence", "healing"]
    sentence = f"Only the fight counts, not what {listing(elsewhere)} do outside it."
    cards = (*setup.shuffled, *setup.holding)
    lacks = {
        ("units", "--units"): not has_units,
        ("crystals", "--crystals"): not setup.crystals,
        ("wounds", "--holding wound"): WOUND not in cards,
    }
    if missing := [lack for lack, holds in lacks.items() if holds]:
        things, flags = zip(*missing, strict=True)
        sentence += (
            f" The hero starts with no {listing(things, 'or')}, so what builds on them shows"
            f" little strength. Add some with {listing(flags, 'or')}."
        )
    return sentence
