"""Refusing content that would not fit the kernel's records."""

from collections.abc import Iterator

from sim.core.errors import InputError
from sim.mage_knight.content import Content
from sim.mage_knight.scenario_models import Scenario
from sim.mage_knight.scenarios import components
from sim.mage_knight.scenarios.kernel import terms

MOST_STARTING_CARDS = 64
"""The rest of a pile is room for gained cards and wounds."""
MOST_FAME_FOR_A_LEVEL = 9_999


def check_capacities(
    content: Content,
    scenario: Scenario,
    players: int,
    heroes: tuple[str, ...],
    gifts: tuple[str, ...],
) -> None:
    _check_levels(content)
    sizes = [*_kinds(content), *_piles(content, scenario, players)]
    for id_ in (*heroes, *components.hero_pool(content, heroes)):
        name = content.heroes[id_].name
        cards = len(content.starting_deck(id_)) + sum(gift in content.cards for gift in gifts)
        skills = len(components.skills_of(content, scenario, players, id_))
        sizes.append((f"cards in {name}'s starting deck", cards, MOST_STARTING_CARDS))
        sizes.append((f"skills of {name}", skills, terms.MAX_PILE // (terms.MAX_SEATS + 1)))
    learnt = len(content.levels) // 2 + sum(gift in content.skills for gift in gifts)
    sizes.append(("skills of one hero, at one for every second level", learnt, terms.MAX_SKILLS))
    sizes.append(("units to start with", sum(g in content.units for g in gifts), terms.MAX_UNITS))
    for what, size, most in sizes:
        if size > most:
            raise InputError(f"A scenario has room for {most} {what}, not {size}. Use fewer.")


def _check_levels(content: Content) -> None:
    if set(content.levels) != {str(number + 1) for number in range(len(content.levels))}:
        raise InputError("A scenario needs levels numbered 1, 2, 3... without a gap. Rename them.")
    below = -1
    for number in range(1, len(content.levels) + 1):
        fame = content.levels[str(number)].fame
        if not below < fame <= (MOST_FAME_FOR_A_LEVEL if number > 1 else 0):
            raise content.library.complain(
                "level",
                str(number),
                "in a scenario, `fame` starts at 0 and rises with every level, to "
                f"{MOST_FAME_FOR_A_LEVEL:,} at most.",
            )
        below = fame


def _kinds(content: Content) -> Iterator[tuple[str, int, int]]:
    """The first card is the wound, and the first site is none."""
    yield "kinds of card", len(content.cards), terms.MAX_KINDS - 1
    yield "kinds of unit", len(content.units), terms.MAX_KINDS
    yield "skills", len(content.skills), terms.MAX_KINDS
    yield "kinds of enemy", len(content.enemies), terms.MAX_KINDS
    yield "tiles", len(content.tiles), terms.MAX_PILE
    yield "heroes", len(content.heroes), terms.MAX_HEROES
    yield "terrains", len(content.terrains), terms.MAX_TERRAINS
    yield "sites", len(content.sites), terms.MAX_SITES - 1
    yield "piles", len(content.piles), terms.MAX_TOKEN_PILES
    yield "tactics", len(content.tactics), terms.MAX_TACTICS
    yield "levels", len(content.levels), terms.MAX_LEVELS


def _piles(content: Content, scenario: Scenario, players: int) -> Iterator[tuple[str, int, int]]:
    piles = {
        f"cards in the {type_} deck": components.cards_of(content, scenario, players, type_)
        for type_ in ("advanced-action", "spell", "artifact")
    }
    piles["unit cards"] = components.units_of(content, False) + components.units_of(content, True)
    piles["ruin tokens"] = components.ruins_of(content)
    for pile in content.piles:
        piles[f"tokens in the {pile} pile"] = components.tokens_of(content, scenario, pile)
    return ((what, len(pile), terms.MAX_PILE) for what, pile in piles.items())
