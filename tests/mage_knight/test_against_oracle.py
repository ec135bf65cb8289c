"""The solver against an independent brute force, on seeded random fights.

Of 2,500 fights, those are tried that hold an entry not yet met often. SIM_ORACLE_FIGHTS tries all
of so many instead, and SIM_ORACLE_SEED draws others.
"""

import os
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from tests.oracle.cards import CARDS
from tests.oracle.compare import disagreement, referee_result, solver_answer
from tests.oracle.fights import random_fight
from tests.oracle.search import BruteForce, TooLargeError
from tests.oracle.tokens import SITES, TOKENS
from tests.oracle.troops import SKILLS, UNITS

FIGHTS = int(os.environ.get("SIM_ORACLE_FIGHTS", 0))
SEED = int(os.environ.get("SIM_ORACLE_SEED", 0))
DRAWN, MEETINGS, PARTS = 2500, 8, 8
SHARE_COMPARED = 0.8
TOO_LARGE = {
    4, 6, 27, 34, 35, 39, 58, 60, 61, 63, 68, 78, 79, 116, 139, 160, 166, 167, 187, 190, 195, 203,
    206, 211, 219, 221, 230, 234, 259, 261, 287, 288, 307, 312, 330, 360, 366, 371, 372, 383, 384,
    387, 399, 420, 425, 437, 439, 458, 463, 469, 484, 486, 489, 504, 521, 527, 531, 550, 551, 552,
    556, 569, 585, 586, 596, 597, 601, 609, 614, 618, 620, 627, 641, 654, 655, 689, 717, 720, 726,
    748, 750, 775, 786, 790,
}  # fmt: skip
"""Places in the sample of seed 0 where the brute force gives up. Those plays are only refereed."""
ENTRIES = {
    "hand": {*CARDS, "wound"},
    "units": UNITS,
    "skills": SKILLS,
    "enemy": TOKENS,
    "site": SITES,
}


def entries_of(setup):
    lists = setup | {"site": [setup["site"]] if "site" in setup else []}
    return {(key, name.split(":")[0]) for key in ENTRIES for name in lists.get(key, ())}


@cache
def even_sample(seed):
    met, sample = Counter(), []
    for setup in (random_fight(seed, index) for index in range(DRAWN)):
        if any(met[entry] < MEETINGS for entry in entries_of(setup)):
            met.update(entries_of(setup))
            sample.append(setup)
    return sample


@pytest.mark.parametrize("part", range(PARTS))
def test_solver_agrees_with_brute_force(part):
    drawn = (random_fight(SEED, index) for index in range(part, FIGHTS, PARTS))
    setups = list(drawn) if FIGHTS else even_sample(SEED)[part::PARTS]
    reports, too_large = [], 0
    for place, setup in enumerate(setups):
        if not (FIGHTS or SEED) and part + place * PARTS in TOO_LARGE:
            too_large += 1
            if result := solver_answer(setup)[0]:
                referee_result(setup, result)
            continue
        try:
            reports.append(disagreement(setup))
        except TooLargeError:
            too_large += 1
    if any(reports):
        pytest.fail("\n\n".join(filter(None, reports)), pytrace=False)
    assert too_large <= len(setups) * (1 - SHARE_COMPARED)


def test_random_fights_cover_all_content():
    met = set().union(*map(entries_of, even_sample(0)))
    assert met == {(key, name) for key, names in ENTRIES.items() for name in names}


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
