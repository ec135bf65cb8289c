"""What one hand can reach."""

import random

import pytest

import sim
from sim.mage_knight.content import load_content
from tests.cycling import brute_force
from tests.cycling.brute_force import BASIC, CARDS, KINDS, SIX


def first_turn(hand, source="none", **more):
    cycle = sim.cycle("mage-knight", deck=hand, source=source, hand_limit=8, **more)
    return cycle.to_dict()["rows"][0]


@pytest.mark.parametrize(
    ("hand", "more", "measure", "points"),
    [
        ("rage,rage,promise,threaten,tranquility", {}, "move", 5),
        ("march,march,mana-draw", {"source": "white,red"}, "move", 8),
        ("march,march,mana-draw", {"source": "green,gold"}, "move", 8),
        ("march,march,mana-draw", {"source": "white"}, "move", 5),
        ("improvisation,stamina,rage,promise", {"source": "red"}, "move", 8),
        ("improvisation,wound", {"source": "red"}, "move", 1),
        ("march,stamina", {"source": "green,blue"}, "move", 6),
        ("march,stamina", {"source": "green", "crystals": "blue"}, "move", 8),
        ("march", {"source": "gold"}, "move", 4),
        ("march", {"source": "gold", "night": True}, "move", 2),
        ("concentration,threaten", {"source": "green"}, "influence", 7),
        ("fireball", {"source": "black", "crystals": "red"}, "attack", 5),
        ("fireball", {"source": "black", "crystals": "red", "night": True}, "attack", 8),
        ("fireball", {}, "attack", 1),
        ("tirelessness,rage,rage", {"source": "blue"}, "move", 8),
        ("tirelessness,agility,promise", {"source": "blue"}, "attack", 8),
        ("crystal-mastery,rage,rage", {"crystals": "red"}, "attack", 8),
        ("crystal-mastery,rage,rage", {"source": "red"}, "attack", 7),
        ("rage", {"changes": "card.rage.basic=[{do='move', amount=6, limit=3}]"}, "move", 6),
        ("flame-wall", {"crystals": "red", "source": "black", "night": True}, "block", 9),
    ],
)
def test_known_hands(hand, more, measure, points):
    assert first_turn(hand, **more)[measure] == points


def random_hand(seed):
    luck = random.Random(seed)
    pool = [*CARDS, "wound", "wound"] if seed % 2 else load_content().starting_deck(None)
    hand = luck.sample(pool, 4 if seed % 2 else 5)
    source = luck.choices(SIX, k=luck.randint(1, 3))
    return hand, source, luck.choices(BASIC, k=luck.choice((0, 0, 1, 2))), luck.random() < 0.5


@pytest.mark.parametrize("first", range(0, 120, 40))
def test_reach_agrees_with_brute_force(first):
    for seed in range(first, first + 40):
        hand, source, crystals, night = dealt = random_hand(seed)
        row = first_turn(hand, source, crystals=crystals, night=night)
        assert {k: row[k] for k in KINDS} == {k: brute_force.most(*dealt, k) for k in KINDS}, dealt


@pytest.mark.parametrize("kinds", [("move", "attack"), ("attack", "block"), ("move", "influence")])
def test_a_need_of_two_parts_agrees_with_brute_force(kinds):
    for seed in range(16):
        hand, source, crystals, night = dealt = random_hand(seed)
        totals = brute_force.every_total(*dealt, kinds)
        second = max((b for a, b in totals if a >= 3), default=0)
        for amount in {max(1, second), second + 1}:
            need = f"{kinds[0]}=3,{kinds[1]}={amount}"
            row = first_turn(hand, source, crystals=crystals, night=night, need=need)
            assert row["p_need"] == (amount <= second), (dealt, need)


def test_every_card_can_be_measured():
    for card in load_content().cards:
        row = first_turn([card, "wound"], "red,blue,black", night=True)
        assert min(row[kind] for kind in KINDS) >= 1, card


def test_a_home_made_card_counts_by_its_effects(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'format = 1\ngame = "mage-knight"\n[card.stilts]\nname = "Stilts"\n'
        'type = "advanced-action"\ncolour = "white"\nbasic = [{ do = "move", amount = 3 }]\n'
        'powered = [{ do = "discard", card = "wound" }, { do = "move", amount = 9 }]\n'
    )
    assert first_turn("stilts", "white", content=tmp_path / "mine.toml")["move"] == 3
    assert first_turn("stilts,wound", "white", content=tmp_path / "mine.toml")["move"] == 9
