"""Long searches. Priced bounds only save time: with them or without, the value is the same.

They start late in a search, so the brute force's fights are too small to try them.
"""

import os
from random import Random

import numpy as np
import pytest

import sim
from sim.mage_knight.combat import kit
from sim.mage_knight.combat.merging import merged_fights
from sim.mage_knight.combat.solving import solve_batch
from sim.mage_knight.combat.unknowns import Unknowns
from sim.mage_knight.content import load_content
from tests.mage_knight.fights import situation_of
from tests.mage_knight.test_properties import ORDERS, rank
from tests.oracle.compare import referee_result
from tests.oracle.fights import random_fight

FIGHTS = int(os.environ.get("SIM_BOUND_FIGHTS", 300))
CHUNK = 50
NEVER = 10**12
SMALL_BUDGET = 100_000


def verdicts(packed, fights, patience):
    packed.array["patience"] = patience
    return solve_batch(packed, fights)


def agree(first, second):
    """On the fights that both solved in full."""
    both = (first["exact"] & second["exact"]) != 0
    return np.allclose(first["p_clean"][both], second["p_clean"][both]) and np.allclose(
        first["value"]["parts"][both], second["value"]["parts"][both]
    )


def differ(setup, step=1):
    """None if a fight is too large to solve without prices."""
    situation = situation_of(load_content(), **setup)
    packed = kit.PackedSituation(situation, SMALL_BUDGET)
    fights = merged_fights(packed, Unknowns(situation).every_deal())[0][::step].copy()
    plain = verdicts(packed, fights, NEVER)
    if not plain["exact"].all():
        return None
    is_long = plain["nodes"] >= kit.PATIENCE
    from_the_start = agree(verdicts(packed, fights, 0), plain)
    from_midway = agree(verdicts(packed, fights[is_long], kit.PATIENCE), plain[is_long])
    return not (from_the_start and from_midway)


@pytest.mark.parametrize("first", range(0, FIGHTS, CHUNK))
def test_prices_change_no_random_fight(first):
    setups = [random_fight(7, index, 4) for index in range(first, first + CHUNK)]
    setups = [setup for setup in setups if "reserve" not in setup]
    found = list(map(differ, setups))
    assert [setup for setup, wrong in zip(setups, found, strict=True) if wrong] == []
    assert found.count(False) > CHUNK / 2


@pytest.mark.parametrize(
    ("hero", "enemy"), [("goldyx", "orc-summoners"), ("arythea", "illusionists")]
)
def test_prices_change_no_starting_hand(hero, enemy):
    assert differ({"hero": hero, "enemy": enemy}, step=5) is False


def test_a_play_that_ties_on_harms_survives_a_limit_on_costs():
    # Move 2 + 3 lowers attack 7 to 2. Improvisation and a card sideways give the attack 4 needed.
    hand = "improvisation, mana-draw, march, stamina, tirelessness"
    result = sim.combat("orc-stonethrowers", hand, source="white, black, black")
    assert (result.p_win, result.expected_wounds) == (1, 1)


def test_a_fight_too_large_to_finish_still_gets_a_good_legal_play(monkeypatch):
    monkeypatch.setattr(kit.PackedSituation.__init__, "__defaults__", (10 * SMALL_BUDGET,))
    lists = {
        "enemy": "diggers prowlers wolf-riders ironclads guardsmen golems swordsmen monks "
        "ice-mages medusa werewolf fire-dragon",
        "hand": "rage rage determination swiftness swiftness concentration improvisation mana-draw "
        "fireball snowstorm intimidate ice-shield crushing-bolt swift-bolt blood-rage march",
        "units": "peasants foresters utem-guardsmen utem-swordsmen fire-mages ice-golems "
        "catapults altem-guardians",
        "crystals": "red red blue blue white white green",
        "source": "red blue gold",
    }
    setup = {name: text.split() for name, text in lists.items()} | {"level": 9}
    result = sim.combat(**setup)
    referee_result(setup, result)
    assert (result.exact, result.advice) == (False, None)
    # Doing nothing earns no fame, and defeating all twelve earns 49.
    assert result.expected_fame > 40


def test_neither_the_market_nor_haste_changes_the_best_worth_at_prices(monkeypatch):
    compared = 0
    for index in range(30):
        setup, rng = random_fight(8, index, 4), Random(index)
        prices = {name: rng.choice([0.3, 1, 2.5]) for name in ORDERS["win"]}
        setup = {**setup, "prices": prices, "advice": False}
        setup.pop("goal", None)
        worths = []
        for budget, patience in [(SMALL_BUDGET, NEVER), (SMALL_BUDGET, 0), (SMALL_BUDGET - 1, 300)]:
            monkeypatch.setattr(kit.PackedSituation.__init__, "__defaults__", (budget,))
            monkeypatch.setattr(kit, "PATIENCE", patience)
            result = sim.combat(**setup)
            if result.exact and "reserve" not in setup:
                worths.append(np.dot([*prices.values()], rank(result.expected, "win")))
        assert worths == pytest.approx(worths[:1] * len(worths)), setup
        compared += len(worths) == 3
    assert compared > 12
