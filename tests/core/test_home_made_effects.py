"""An effect is either refused as it loads or played; none crashes the solver or wraps a counter."""

from collections import Counter
from functools import partial
from random import Random

import pytest

import sim
from sim.mage_knight.combat.checking import faults_of, load_fight_content
from sim.mage_knight.combat.kit import PackedSituation
from tests.core.random_effects import random_effects

CARD, UNIT, SKILL = "card.promise.basic", "unit.peasants.abilities", "skill.flight.effects"


def do(word, **fields):
    return {"do": word, **fields}


def up_to(times, *effects):
    return do("up-to", times=times, effects=list(effects))


def choose(*options):
    return do("choose", options=list(options))


ATTACK, BLOCK = do("attack", amount=1), do("block", amount=1)


def test_every_shipped_entry_passes_the_checks_on_home_made_ones():
    content = load_fight_content()
    entries = [(k, id_) for k in ("card", "unit", "skill") for id_ in content.library.entries[k]]
    assert [f for k, id_ in entries for f in faults_of(k, content.library.entries[k][id_])] == []


@pytest.mark.parametrize(
    ("path", "effects", "message"),
    [
        (CARD, [ATTACK, BLOCK], "points of two kinds at once; use `choose`"),
        (CARD, [up_to(3, do("discard"), choose(ATTACK, BLOCK))], "points of two kinds"),
        (CARD, [ATTACK, do("draw", amount=1)], "same breath"),
        (CARD, [ATTACK, do("follow-up", amount=2)], "needs block points"),
        (CARD, [BLOCK, do("roll-wounds")], "needs attack points"),
        (CARD, [BLOCK, do("boost", amount=1)], "`boost` cannot stand beside `block`"),
        (CARD, [do("wound-unit")], "only a unit's ability"),
        (CARD, [do("polarize")], "one effect of a skill"),
        (CARD, [do("banner")], "only an artifact"),
        (SKILL, [do("banner")], "card's basic side"),
        (UNIT, [do("boost", amount=1)], "a unit's ability cannot have `boost`"),
        (CARD, [do("attack", amount=99)] * 3, "297 points"),
        (CARD, [up_to(24, do("attack", per="enemy", bonus=99))], "2376 points"),
        (CARD, [do("draw", amount=3)] * 2, "6 cards drawn"),
        (CARD, [up_to(9, do("discard"), do("pay", mana="red"), ATTACK)], "9 mana and dice paid"),
        (CARD, [do("token", colour="red", count=5)] * 2, "10 mana and dice gained"),
        (CARD, [do("token", colour="any", count=4)] * 2, "combinations of colours"),
        (CARD, [do("wound")] * 200, "more than 100 effects"),
        (CARD, [up_to(24, up_to(24, up_to(24, up_to(24, ATTACK))))], "combinations of choices"),
    ],
)
def test_what_the_solver_cannot_honour_is_refused_on_loading(path, effects, message):
    with pytest.raises(sim.InputError, match=path.rpartition(".")[0]) as refusal:
        load_fight_content((), {path: effects})
    assert message in str(refusal.value)


@pytest.mark.parametrize("hand", ["promise*5", "promise,maximal-effect"])
def test_copies_and_repeats_cannot_overflow_a_counter_together(hand):
    """Five of these would raise the units' points by 135, past a signed byte."""
    changes = {CARD: [do("unit-bonus", points=9)] * 3}
    setup = {"enemy": "prowlers", "units": "peasants", "source": [], "changes": changes}
    setup["changes"] |= {"enemy.prowlers.armor": 2 + 2 * 27}
    assert sim.combat(hand="promise*2", **setup).p_win == 1
    with pytest.raises(sim.InputError, match="points of lasting bonus, and the most is 60"):
        sim.combat(hand=hand, **setup)


def test_the_most_harm_that_enemies_can_do_is_counted_in_full():
    changes = {
        "level.1.armor": 1,
        "enemy.prowlers.copies": 12,
        "enemy.prowlers.attacks": [{"amount": 33, "element": "fire"}] * 3,
        "enemy.prowlers.abilities": ["brutal", "poison", "swift"],
        "site.blue-city.bonus.fire_or_ice_attack": 9,
    }
    result = sim.combat("prowlers*12", [], source=[], site="blue-city", changes=changes)
    assert result.expected_wounds == 12 * 3 * (33 + 9) * 2 * 2


def test_the_largest_attacks_add_up():
    changes = {
        CARD: [do("attack", amount=99, reach="siege")] * 2,
        "enemy.prowlers.copies": 4,
        "enemy.prowlers.armor": 99,
        "enemy.prowlers.fame": 99,
    }
    assert sim.combat("prowlers*4", "promise*2", source=[], changes=changes).expected_fame == 396


def test_random_effects_are_refused_or_played(monkeypatch):
    hurried = partial(PackedSituation, budget=100_000)
    monkeypatch.setattr("sim.mage_knight.combat.answering.PackedSituation", hurried)
    fates = Counter()
    for seed in range(250):
        rng = Random(seed)
        try:
            result = sim.combat(
                rng.choice(["diggers,prowlers", "orc-summoners", "orc-stonethrowers"]),
                ["promise*2", "rage", rng.choice(["concentration", "maximal-effect", "wound"])],
                units="peasants",
                skills="flight",
                source="red,green",
                terrain="swamp",
                draw_pile="march,rage",
                offer="fireball,foresters,fire-bolt",
                level=3,
                advice=False,
                changes={rng.choice([CARD, CARD, UNIT, SKILL]): random_effects(rng)},
            )
        except sim.InputError:
            fates["refused"] += 1
            continue
        fates["played"] += 1
        replayed = result.rows[0].plays[0].play.outcome
        assert vars(replayed) == pytest.approx(vars(result.expected)), seed
    assert min(fates["refused"], fates["played"]) > 50
