"""Putting cards, units and skills on trial in fights."""

import numpy as np
import polars as pl
import pytest

import sim
from sim.core.games import StudiedGame
from sim.games import GAMES

GAME = GAMES["mage-knight"]
CONTENT = GAME.load_content((), ())
LAB = GAME.lab({})
SUBJECTS = {each.id: each for kind in LAB.kinds for each in LAB.subjects(CONTENT, kind)}


def arranged(present=(), absent=(), **choices):
    (arena,) = LAB.arenas(CONTENT, {"enemy": ["orc"], **choices})
    subjects = ([SUBJECTS[id_] for id_ in ids] for ids in (present, absent))
    return LAB.arrange(CONTENT, arena.setup, *subjects)


def play(setup, n_games=500, content=CONTENT):
    return GAME.match(content, setup).play(5, np.arange(n_games))


def arena_ids(**choices):
    return [arena.id for arena in LAB.arenas(CONTENT, choices)]


def test_the_game_can_be_studied():
    assert isinstance(GAME, StudiedGame)
    assert {metric.column for metric in LAB.metrics.values()} < set(play(arranged(), 1).columns)


def test_the_arenas_are_the_piles_or_the_fight_that_is_named():
    piles = ["green", "grey", "violet", "brown", "white", "red"]
    assert arena_ids() == arena_ids(site="red-city") == piles
    assert arena_ids(enemy=["Prowlers, orc"]) == ["green+prowlers"]
    assert arena_ids(enemy=["Prowlers, orc", "green"], one_by_one=True) == ["prowlers", "green"]
    assert arena_ids(site="keep") == ["grey"]
    assert arena_ids(site="red-city", city_level=2) == ["brown+violet"]
    dragons = [id_ for id_, enemy in CONTENT.enemies.items() if enemy.pile == "red"]
    assert arena_ids(seen=[f"{id_}*2" for id_ in dragons[:4]]) == piles[:-1]


def test_the_arm_without_an_entry_is_the_same_for_all():
    assert {arranged(absent=[id_]) for id_ in SUBJECTS} == {arranged()}


@pytest.mark.parametrize("choices", [{}, {"hand": ["rage, march, promise"]}, {"holding": ["rage"]}])
def test_two_cards_keep_their_places_however_they_are_split(choices):
    def replaced(present, absent):
        hands = play(arranged(present, absent, **choices), 200)["hand"]
        assert all(hands.list.contains(id_).all() for id_ in present)
        gone = plain.to_list()
        for cards, hand in zip(gone, hands.to_list(), strict=True):
            for id_ in hand:
                if id_ not in present:
                    cards.remove(id_)
        return gone

    plain = play(arranged(**choices), 200)["hand"]
    first, second = replaced(["chill"], ["tremor"]), replaced(["tremor"], ["chill"])
    both = replaced(["tremor", "chill"], [])
    assert both == [sorted(a + b) for a, b in zip(first, second, strict=True)]
    assert first == replaced(["chill"], []) == replaced(["fireball"], [])
    assert len({cards[0] for cards in first}) > 2


def test_a_cards_result_is_the_mean_over_the_cards_that_it_could_replace():
    hand = ["rage", "swiftness", "determination", "march"]
    hands = [[*hand[:n], "ice-shield", *hand[n + 1 :]] for n in range(len(hand))]
    exact = np.mean([sim.combat("orc", each, advice=False).expected_wounds for each in hands])
    wounds = play(arranged(["ice-shield"], hand=hand), 20_000)["expected_wounds"]
    assert abs(wounds.mean() - exact) < 3.5 * wounds.std() / len(wounds) ** 0.5


def test_a_card_with_no_effect_is_never_better_than_the_one_it_replaces():
    # Against summoners too, since any card can do what a blank does.
    change = play(arranged(["learning"]), 2000)["p_win"] - play(arranged(), 2000)["p_win"]
    assert change.max() == 0
    assert change.mean() < 0


@pytest.mark.parametrize("id_", ["peasants", "cold-swordsmanship", "tovak-motivation"])
def test_an_added_unit_or_skill_helps_and_never_hurts(id_):
    change = play(arranged([id_]), 300)["p_win"] - play(arranged(), 300)["p_win"]
    assert change.min() == 0
    assert change.mean() > 0


def test_a_planted_card_beats_every_other():
    content = GAME.load_content((), ['card.learning.basic=[{do="attack",amount=40,reach="siege"}]'])
    dragons = LAB.arenas(content, {"enemy": ["draconum"]})[0].setup
    clean = {
        card.id: play(LAB.arrange(content, dragons, [card], []), 20, content)["p_clean"].mean()
        for card in LAB.subjects(content, "card")
    }
    assert clean.pop("learning") == 1 > max(clean.values())


def test_every_unit_and_skill_can_be_played():
    for id_, subject in SUBJECTS.items():
        if subject.kind != "card":
            assert not play(arranged([id_]), 3)["unfinished"].any()


def test_subjects_can_be_told_apart_by_name():
    for kind in LAB.kinds:
        names = [subject.name for subject in LAB.subjects(CONTENT, kind)]
        assert len({*names}) == len(names)


def test_a_skill_that_the_hero_has_is_taken_away_with_its_bond():
    choices = {"skills": ["bonds-of-loyalty"], "units": ["peasants:bonded"], "site": "dungeon"}
    assert arranged(["bonds-of-loyalty"], **choices) == arranged(**choices)
    without = arranged(absent=["bonds-of-loyalty"], **choices)
    assert without == arranged(units=["peasants"], site="dungeon")


@pytest.mark.parametrize(
    ("present", "choices", "words"),
    [
        (["fireball"], {"hand": ["none"]}, "no room"),
        (["fireball"], {"holding": ["wound*5"]}, "no room"),
        ([], {"holding": ["wound*6"]}, "no room for the 6"),
        (["peasants"], {"units": ["foresters*8"]}, "--units comes to 9"),
        ([], {"holding": ["firebal x"]}, "fireball"),
        ([], {"enemy": [], "city_level": 2}, "needs a city"),
    ],
)
def test_what_cannot_be_played_is_refused(present, choices, words):
    with pytest.raises(sim.InputError, match=words):
        arranged(present, **choices)


def involved(*changed, **choices):
    pairs = [tuple(each.split(".")) for each in changed]
    return [arena.setup for arena in LAB.arenas(CONTENT, LAB.involve(CONTENT, choices, pairs))]


def test_a_changed_enemy_is_met_unless_another_is_named():
    def opponents(*changed, **choices):
        return [[each.id for each in setup.enemies] for setup in involved(*changed, **choices)]

    assert opponents("enemy.prowlers") == [["prowlers"]]
    assert opponents("enemy.prowlers", "enemy.medusa") == [["prowlers"], ["medusa"]]
    assert opponents("enemy.prowlers", enemy=["orc"]) == [["green"]]


def test_other_changed_entries_are_in_every_fight():
    changed = "card.fireball unit.peasants skill.leadership site.keep hero.tovak level.3"
    (setup,) = involved(*changed.split(), units=["peasants:spent"], skills=["flight"])
    assert play(setup, 50)["hand"].list.contains("fireball").all()
    assert list(map(str, setup.units)) == ["peasants:spent"]
    assert (setup.skills, setup.site_id, setup.level_id) == (("flight", "leadership"), "keep", "3")
    assert "cold-toughness" in setup.deck


def test_what_a_fight_leaves_out_is_said():
    def said(ids, **choices):
        arenas = LAB.arenas(CONTENT, choices)
        caveats = LAB.caveats(CONTENT, arenas, [SUBJECTS[id_] for id_ in ids])
        return " ".join([*LAB.setting(CONTENT, arenas), *caveats])

    assert "Magic Talent, its use of the offer" in said(["magic-talent"])
    assert "offer is not" not in said(["magic-talent"], offer=["fireball"])
    assert "Magic Talent: its use of the offer" in said([], holding=["magic-talent"])
    assert "the Lost Legion's tokens" in said([], expansion="lost-legion")
    assert "hold the home-made tokens too" in said([], expansion="home-made")
    assert "draw is not counted" in said(["tovak-motivation"], hand=["rage"])
    assert "draw is not counted" not in said(["tovak-motivation"])


def test_the_replaced_card_is_not_drawn():
    choices = {"enemy": ["prowlers"], "deck": ["rage"], "skills": ["tovak-motivation"]}
    rows = play(arranged(["learning"], source=["red"], **choices), 1)
    assert rows.select("hand", pl.col("p_win")).row(0) == (["learning"], 0)
