"""The solver against an independent brute force, on seeded random fights.

SIM_ORACLE_FIGHTS sets how many fights are drawn, and SIM_ORACLE_SEED which ones.
"""

import os
from fractions import Fraction

import pytest

from tests.oracle.cards import CARDS
from tests.oracle.compare import disagreement
from tests.oracle.fights import random_fight
from tests.oracle.search import BruteForce, TooLargeError
from tests.oracle.tokens import SITES, TOKENS
from tests.oracle.troops import SKILLS, UNITS

DEFAULT_FIGHTS = 2500
FIGHTS = int(os.environ.get("SIM_ORACLE_FIGHTS", DEFAULT_FIGHTS))
SEED = int(os.environ.get("SIM_ORACLE_SEED", 0))
CHUNK = 125
SHARE_COMPARED = 0.8


@pytest.mark.parametrize("first", range(0, FIGHTS, CHUNK))
def test_solver_agrees_with_brute_force(first):
    indices = range(first, min(first + CHUNK, FIGHTS))
    reports, too_large = [], 0
    for index in indices:
        try:
            reports.append(disagreement(random_fight(SEED, index)))
        except TooLargeError:
            too_large += 1
    if any(reports):
        pytest.fail("\n\n".join(filter(None, reports)), pytrace=False)
    assert too_large <= CHUNK * (1 - SHARE_COMPARED)


def test_random_fights_cover_all_content():
    met = {"hand": set(), "units": set(), "skills": set(), "enemy": set(), "site": set()}
    for index in range(DEFAULT_FIGHTS):
        setup = random_fight(0, index)
        setup["site"] = [setup["site"]] if "site" in setup else []
        for key, names in met.items():
            names.update(name.split(":")[0] for name in setup.get(key, ()))
    assert met == {
        "hand": {*CARDS, "wound"},
        "units": set(UNITS),
        "skills": set(SKILLS),
        "enemy": set(TOKENS),
        "site": set(SITES),
    }


def example(enemy, hand="", mana="", units="", **options):
    lists = {"enemy": enemy, "hand": hand, "mana": mana, "units": units}
    return {key: text.split() for key, text in lists.items()} | options


KNOWN_ANSWERS = {
    "a boost raises a ranged attack": (
        example("minotaur", "concentration swiftness", "green"),
        {"p_clean": 1},
    ),
    "wounds round up": (example("gargoyle"), {"wounds": 3}),
    "a higher level has more armor": (example("gargoyle", level=3), {"wounds": 2}),
    "damage is never pooled": (example("diggers wolf-riders"), {"wounds": 4}),
    "a unit takes its armor first": (
        example("gargoyle", units="foresters:spent"),
        {"wounds": 1, "units_wounded": 1},
    ),
    "a resistant unit absorbs its armor unhurt": (
        example("diggers", units="guardian-golems:spent"),
        {"wounds": 0, "units_wounded": 0},
    ),
    "a resistant unit absorbs twice when wounded": (
        example("ironclads", units="guardian-golems:spent"),
        {"wounds": 1, "units_wounded": 1},
    ),
    "brutal and poison": (example("altem-mages"), {"wounds": 8}),
    "a knock-out discards the attack": (
        example("minotaur", "intimidate", "red"),
        {"win": 0, "wounds": 5},
    ),
    "resisted points are halved once": (
        example("ironclads", "rage march stamina", "", skills=["hot-swordsmanship"]),
        {"win": 1, "cards_played": 1},
    ),
    "twice fortified cannot be besieged": (
        example("diggers", "crushing-bolt", "green", site="keep"),
        {"win": 1, "wounds": 2},
    ),
    "Cold Toughness fails against the High Dragon": (
        example("high-dragon", "cold-toughness", "blue"),
        {"wounds": 6},
    ),
    "Cold Toughness blocks the Delphana Masters": (
        example("delphana-masters", "cold-toughness", "blue"),
        {"wounds": 0},
    ),
    "Cold Toughness blocks a swift attack": (
        example("wolf-riders", "cold-toughness", "blue"),
        {"wounds": 0},
    ),
    "Cold Toughness counts nothing against arcane immunity": (
        example("shadow", "cold-toughness", "blue"),
        {"wounds": 2},
    ),
    "a blocked elusive enemy has its low armor": (
        example("orc-trackers", "determination intimidate", "blue"),
        {"p_clean": 1},
    ),
    "move lowers a cumbersome attack": (
        example("orc-stonethrowers", "march stamina"),
        {"wounds": 2},
    ),
    "fire resistance cancels a red effect": (
        example("fire-mages", "demolish", "red black", night=True),
        {"win": 0},
    ),
    "block 5 stops four summons in ten": (
        example("orc-summoners", "determination rage", "blue red"),
        {"p_clean": Fraction(2, 5)},
    ),
}


@pytest.mark.parametrize("name", KNOWN_ANSWERS)
def test_brute_force_gives_known_answers(name):
    setup, known = KNOWN_ANSWERS[name]
    found = BruteForce(setup).solve()
    assert {measure: found[measure] for measure in known} == known
