"""Fights as games: their rows against `sim.combat`, and their replays against their rows."""

import msgspec
import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import sim
from sim.games import GAMES
from sim.mage_knight.combat import kit
from sim.mage_knight.fights.setups import read_setup

GAME = GAMES["mage-knight"]
CONTENT = GAME.load_content((), ())
FIGURES = ["p_win", "p_clean", "expected_wounds", "expected_fame"]
SMALL_DECK = "rage*2, wound*2, march, stamina, promise, swiftness, determination"
SETUPS = [
    {"enemy": "orc"},
    {"enemy": "orc, orc:rampaging", "site": "keep", "hero": "tovak", "goal": "safe"},
    {"enemy": "grey", "deck": SMALL_DECK, "skills": "tovak-motivation, power-of-pain"},
    {"enemy": "orc", "expansion": "lost-legion", "night": True, "die_used": True, "mana": "red"},
    {"enemy": "brown", "hand": "rage, horn-of-wrath, ruby-ring", "units": "peasants:spent"},
    {
        "enemy": "guardsmen",
        "hand": "rage, wound",
        "draw_pile": "rage, wound, march",
        "skills": "goldyx-motivation",
    },
]


def match_of(**choices):
    return GAME.match(CONTENT, read_setup(CONTENT, choices))


def play(n_games, **choices):
    return match_of(**choices).play(3, np.arange(n_games))


@pytest.mark.parametrize("choices", SETUPS)
def test_each_row_is_the_answer_to_the_fight_that_it_names(choices):
    for row in play(12, **choices).iter_rows(named=True):
        known = {"enemy": row["enemies"], "hand": row["hand"], "source": row["source"]}
        odds = sim.combat(**choices | known, advice=False)
        assert [row[name] for name in FIGURES] == pytest.approx([getattr(odds, n) for n in FIGURES])


@pytest.mark.parametrize("choices", [SETUPS[0], SETUPS[2], SETUPS[3]])
def test_the_means_agree_with_the_exact_odds(choices):
    odds = sim.combat(**choices, advice=False)
    assert odds.exact
    rows = play(10_000, **choices).with_columns(pl.col("won").cast(float))
    for column, name in [*zip(FIGURES, FIGURES, strict=True), ("won", "p_win")]:
        error = rows[column].std() / rows.height**0.5
        assert abs(rows[column].mean() - getattr(odds, name)) < 3.5 * error


def test_a_game_is_the_one_that_sim_combat_samples():
    sampled = sim.combat("orc, grey", hero="norowas", games=40, seed=3, advice=False).games
    columns = ["game", "enemies", "hand", "source", "p_win", "p_clean"]
    assert_frame_equal(play(40, enemy="orc, grey", hero="norowas")[columns], sampled[columns])


@pytest.mark.parametrize("choices", SETUPS)
def test_rows_are_the_same_in_any_batch(choices):
    match, games = match_of(**choices), np.random.default_rng(1).permutation(200)
    parts = [match.play(3, part) for part in np.split(games, [0, 1, 2, 30])]
    assert_frame_equal(pl.concat(parts).sort("game"), play(200, **choices), check_exact=True)


def test_so_are_rows_whose_search_is_cut_short(monkeypatch):
    monkeypatch.setattr(kit.PackedSituation.__init__, "__defaults__", (3000,))
    choices = {
        "enemy": "orc, orc, grey, violet",
        "level": 9,
        "holding": "fireball, mana-storm",
        "units": "peasants, utem-guardsmen, fire-mages",
    }
    match = match_of(**choices)
    rows = match.play(3, np.arange(40))
    assert rows["unfinished"].sum() > 0
    assert_frame_equal(pl.concat(match.play(3, np.array([n])) for n in range(40)), rows)
    assert set(rows.filter("unfinished", ~pl.col("won"))["ending"]) == {"unfinished"}


@pytest.mark.parametrize("choices", SETUPS)
def test_a_setup_is_saved_and_read_back(choices):
    setup = read_setup(CONTENT, choices)
    assert msgspec.json.decode(msgspec.json.encode(setup), type=GAME.setup_type) == setup


@pytest.mark.parametrize(
    ("hand", "margin"),
    [
        # Prowlers have armor 3 and attack 4, which is two wounds, or a pain of 2 / 7.
        ("swiftness", 1),
        ("rage, march", 1 - 2 / 7),
        ("rage, determination", -1 / 2),
        ("none", -(1 + 2 / 7) / 2),
    ],
)
def test_the_margin_moves_among_wins_and_among_losses(hand, margin):
    goal = "safe" if "determination" in hand else "win"
    rows = play(1, enemy="prowlers", hand=hand, source="white", goal=goal)
    assert rows["margin"][0] == pytest.approx(margin)


def test_a_held_card_comes_from_the_deck_if_it_is_there():
    hands = play(3000, enemy="prowlers", holding="rage, fireball")["hand"]
    assert set(hands.list.len()) == {5}
    assert set(hands.list.count_matches("fireball")) == {1}
    # The other Rage is one of 15 cards, of which three are dealt.
    assert hands.list.count_matches("rage").mean() == pytest.approx(1 + 3 / 15, abs=0.025)


def test_a_hand_that_cannot_pay_the_move_has_lost():
    choices = {"enemy": "prowlers", "deck": SMALL_DECK, "reserve": "move=7"}
    odds, rows = sim.combat(**choices, advice=False), play(5000, **choices)
    stranded = rows.filter(pl.col("ending") == "not-reached")
    assert stranded.height / rows.height == pytest.approx(odds.p_unpayable, abs=0.025)
    assert rows["p_win"].mean() == pytest.approx(odds.p_win * (1 - odds.p_unpayable), abs=0.02)
    assert stranded.select(FIGURES).unique().rows() == [(0, 0, 0, 0)]
    assert "cannot be paid" in match_of(**choices).tell(3, stranded["game"][0])


def test_a_replayed_fight_ends_as_its_row_does():
    match, games = (
        match_of(enemy="orc-summoners", holding="horn-of-wrath", site="keep"),
        np.arange(60),
    )
    lucky = match_of(enemy="orc-summoners", source="red")
    for each in (match, lucky):
        rows, turns = each.play(3, games), each.turns(3, games)
        assert turns["won"].to_list() == rows["won"].to_list()
    by_chance = rows.filter(pl.col("p_win").is_between(0, 1, closed="none"))
    assert set(by_chance["won"]) == {True, False}
    summons = lucky.events(3, by_chance["game"].to_numpy()).filter(pl.col("event") == "summon")
    assert summons["game"].to_list() == by_chance["game"].to_list()
    told = lucky.tell(3, summons["game"][0])
    assert told.count("is summoned") == 1
    assert CONTENT.enemies[summons["ids"][0][0]].name in told


def test_a_fight_is_told_with_its_deal_and_its_play():
    match = match_of(enemy="prowlers", hand="swiftness, march", source="white")
    lines = match.tell(3, 0).splitlines()
    assert lines[0] == "A fight against Prowlers"
    assert "Hand: March, Swiftness" in lines
    assert [line.split(":")[0] for line in lines[-2:]] == ["Ranged", "Result"]
    events = match.events(3, np.arange(1))
    assert events.select("phase", "event", "ids").rows() == [("ranged", "attack", ["swiftness"])]
    assert match.events(3, np.arange(0)).schema == events.schema
