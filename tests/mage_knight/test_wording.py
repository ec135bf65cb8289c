"""The words of plays that have only one best line, so that no tie can change them."""

import pytest

import sim

PHRASES = [
    ("prowlers", "march*3", {}, "3x March sideways (attack 3)"),
    ("ironclads", "concentration,rage", {"mana": "green"}, "(boost Rage: attack 6)"),
    ("ironclads", "rage*3", {}, "Resisted attack is halved, so that counts as 3."),
    ("fire-mages", "rage*6", {"goal": "safe"}, "Inefficient block is halved, so that counts as 6."),
    ("prowlers", "ambush,rage", {}, "With bonuses, that counts as 3."),
    (
        "wolf-riders",
        "maximal-effect,rage",
        {},
        "(trash Rage for its basic effect 3 times: attack 6)",
    ),
    (
        "swamp-dragon",
        "concentration,maximal-effect,rage",
        {"mana": "green"},
        "(boost Maximal Effect, trash Rage for its powered effect twice: attack 10)",
    ),
    (
        "guardsmen",
        "magic-talent,rage",
        {"offer": "fireball", "mana": "red,black", "night": True},
        "(discard Rage, cast Fireball as Firestorm from the offer, take 1 wound: siege fire",
    ),
    ("guardsmen", "horn-of-wrath", {}, "(trash it, roll 2 dice for wounds: siege attack 7)"),
    ("guardsmen", "horn-of-wrath", {}, "If the roll gives no wounds (44.4%):"),
    (
        "prowlers",
        "",
        {"units": "peasants:fear"},
        "Use Peasants (cancel attack 4 from Prowlers with",
    ),
    ("prowlers", "", {"units": "illusionists", "mana": "white"}, "(stop Prowlers from attacking)"),
    ("cursed-hags", "", {"units": "peasants"}, "3 damage to Peasants (2 wounds)."),
    ("wolf-riders", "", {"units": "utem-guardsmen"}, "(block 4, double against a swift attack)"),
    ("orc-stonethrowers", "march*2", {}, "Take what is left of attack 7"),
    ("fire-dragon", "rage", {}, "Knocked out: discard all cards but wounds."),
    ("prowlers", "ice-shield,march", {"mana": "blue"}, "Partly block attack 4 from Prowlers"),
    ("prowlers", "swiftness,mana-storm", {"source": "blue"}, "roll red, blue, green or black ("),
    ("prowlers", "tirelessness,march", {"reserve": 5}, "With bonuses, that counts as 5."),
]


@pytest.mark.parametrize(("enemy", "hand", "setup", "phrase"), PHRASES)
def test_a_play_says(enemy, hand, setup, phrase):
    result = sim.combat(enemy, hand, **{"source": [], "advice": False} | setup)
    assert phrase in "\n".join(result.to_dict()["rows"][0]["play"])


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ({"enemy": "grey*2,prowlers"}, "Against 2 face-down grey tokens + Prowlers"),
        ({"site": "dungeon"}, "Level 1 (armor 2), by day, at the Dungeon (night rules, no units)"),
        ({"enemy": "orc", "seen": "diggers*2"}, "Out of the piles: 2x Diggers"),
        (
            {"enemy": "diggers", "hand": None, "hero": "tovak"},
            "Hand: any 5 of Tovak's 16 starting cards",
        ),
        (
            {"enemy": "diggers", "skills": "tovak-motivation"},
            "Motivation: its draw is not counted. Give --draw-pile to count it.",
        ),
    ],
)
def test_the_overview_says(setup, line):
    result = sim.combat(**{"hand": [], "source": [], "advice": False} | setup)
    assert line in str(result).splitlines()
