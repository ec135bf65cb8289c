"""The study finds the truths of made-up games."""

import polars as pl
import pytest

import sim
from sim.core.statistics import wilson_interval
from tests.scenario_study import made_up as truths
from tests.scenario_study.made_up import made_up_games

pytestmark = pytest.mark.usefixtures("made_up")


@pytest.fixture(scope="module")
def solo():
    with made_up_games():
        result = sim.scenario("solo-conquest", games=200)
        result.breakdown("tactic")
    return result


def by(frame, key):
    return {row[key]: row for row in frame.to_dicts()}


def test_solo_heroes_meet_the_same_deals_and_are_ranked_by_score(solo):
    rows = by(solo.summary, "hero")
    assert list(rows) == ["tovak", "arythea", "goldyx", "norowas"]
    gaps = [row["mean_score"] - rows["goldyx"]["mean_score"] for row in rows.values()]
    assert gaps == pytest.approx([6, 3, 0, 0])
    ranks = solo.summary.select("first_rank", "last_rank").rows()
    assert ranks == [(1, 1), (2, 2), (3, 4), (3, 4)]
    assert rows["goldyx"]["too_close_to"] == ["norowas"]
    assert rows["goldyx"]["mean_score_low"] < truths.MEAN_LUCK < rows["goldyx"]["mean_score_high"]
    assert solo.summary["first_place_rate"].is_null().all()


def test_a_row_counts_its_heros_games(solo):
    own, row = solo.games.filter(hero="tovak"), by(solo.summary, "hero")["tovak"]
    assert (row["games"], solo.to_dict()["games"]) == (200, 800)
    assert (row["win_rate"], row["mean_fame"]) == pytest.approx(
        (own["won"].mean(), own["fame"].mean())
    )
    assert (row["low"], row["high"]) == pytest.approx(wilson_interval(row["win_rate"], 200))
    assert row["low"] < 1 - (5 + 8) / 20 < row["high"]


def test_four_heroes_with_one_fate_are_no_more_precise_than_one(solo):
    (whole,), row = solo.breakdown("scenario").to_dicts(), solo.summary.row(0, named=True)
    assert whole["games"] == 800
    assert (whole["low"], whole["high"]) == pytest.approx((row["low"], row["high"]), abs=0.001)
    typical = solo.games.row(whole["typical"], named=True)
    assert not typical["won"]
    assert typical["score"] == pytest.approx(
        solo.games.filter(~pl.col("won"))["score"].median(), abs=1
    )


def test_fame_and_wounds(solo):
    fame = solo.breakdown("round").filter(hero="tovak")
    assert fame["round"].to_list() == [1, 2, 3, 4, 5, 6]
    assert fame["mean_fame"][-1] == pytest.approx(solo.summary["mean_fame"][0])
    wounds = solo.breakdown("wounds").filter(pl.col("mean_wounds") > 0, hero="tovak")
    assert wounds.select("cause", "mean_wounds").rows() == [("rampager", 1), ("city", 3)]
    assert "4.0 wounds a game, 75% of them from cities" in solo.finding


def test_a_tactic_is_measured_against_the_others_of_its_time(solo):
    tactics = by(solo.breakdown("tactic"), "tactic")
    assert len(tactics) == 12
    for id_, each in tactics.items():
        assert each["delta"] == pytest.approx(
            10 if id_ == "planning" else 0 if each["night"] else -2
        )
        assert (each["taken"], each["picked"]) == (1, id_ == "rethink")
    assert not tactics["planning"]["too_close_to_call"]
    assert all(each["too_close_to_call"] for each in tactics.values() if each["night"])


def test_city_levels_and_bots(solo):
    cities, bots = (
        by(solo.breakdown("city_levels"), "city_levels"),
        by(solo.breakdown("bot"), "bot"),
    )
    assert (list(cities), list(bots)) == (["3,6", "5,8", "7,10"], ["novice", "steady", "expert"])
    assert cities["3,6"]["delta_low"] < 4 / 20 < cities["3,6"]["delta_high"]
    assert (cities["3,6"]["score_delta"], cities["5,8"]["delta"]) == (0, None)
    assert (cities["3,6"]["moves_goal"], cities["3,6"]["moves_score"]) == (True, False)
    assert bots["novice"]["score_delta_low"] < -10 < bots["novice"]["score_delta_high"] < 0
    assert solo.breakdown("players").is_empty()


def test_rivals_are_drawn_until_each_has_its_games_and_seats_are_ranked():
    result = sim.scenario("blitz", games=150)
    lines = result.games.select("heroes").explode("heroes").unnest("heroes")
    assert result.summary["games"].to_list() == [150] * 4
    assert lines["hero"].value_counts()["count"].min() in range(150, 155)
    own, row = lines.filter(hero="tovak").head(150), by(result.summary, "hero")["tovak"]
    assert row["first_place_rate"] == pytest.approx(own["first_place"].mean())
    first, second = result.breakdown("seat").to_dicts()
    assert first["first_place_rate"] + second["first_place_rate"] == pytest.approx(1)
    assert first["mean_score"] - second["mean_score"] == pytest.approx(truths.FIRST_SEAT, abs=0.7)
    assert (first["last_rank"], second["first_rank"]) == (1, 2)


def test_named_rivals_share_a_table_and_a_team_shares_its_score():
    rivals = sim.scenario("full-conquest", hero="goldyx, tovak", games=30)
    assert rivals.summary.select("hero", "first_place_rate").rows() == [("tovak", 1), ("goldyx", 0)]
    assert rivals.games.height == 30
    team = sim.scenario("full-cooperation", hero="goldyx, tovak", games=30)
    assert team.summary["mean_score"].n_unique() == 1
    assert team.breakdown("seat").is_empty()


def test_against_another_bot_each_hero_is_the_focus_in_turn():
    result = sim.scenario("first-reconnaissance", against_bot="random", games=20)
    assert result.summary.select("players", "bot", "first_place_rate").unique().rows() == [
        (2, "steady", 1)
    ]
    assert result.games["hero"].value_counts()["count"].to_list() == [20] * 4


def test_an_unfinished_game_is_no_win_and_is_shown():
    answer = sim.scenario("first-recon", hero="tovak", bot="novice", games=20).to_dict()
    assert (answer["rows"][0]["win_rate"], answer["rows"][0]["unfinished"]) == (0.95, 0.05)
    assert f"The first is game {truths.STUCK}." in answer["warnings"][0]


def test_a_mean_score_can_be_negative():
    row = sim.scenario("first-recon", hero="goldyx", bot="random", games=200).to_dict()["rows"][0]
    assert row["mean_score_low"] < truths.MEAN_LUCK - 60 < row["mean_score_high"] < 0


def test_precision_is_reached_by_every_hero():
    # At even odds this takes 661 games, and drawn heroes pass each check by a few.
    result = sim.scenario("blitz", city_levels=5, precision=0.038)
    assert 0.035 < result.to_dict()["precision"] <= 0.038


def test_a_default_run_is_smaller_where_games_are_dearer():
    def games(name, **asked):
        return sim.scenario(name, hero="tovak", **asked).summary["games"][0]

    assert games("full-conquest", bot="expert") < games("solo-conquest", bot="expert") < 200


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"players": 1}, {"first-reconnaissance", "solo-conquest"}),
        ({"players": 4}, {"first-reconnaissance", "full-conquest", "blitz-conquest"}),
        ({"pvp": True}, {"first-reconnaissance", "full-conquest", "blitz-conquest"}),
        ({"city_levels": [2, 3, 4]}, {"full-cooperation"}),
    ],
)
def test_without_names_all_scenarios_that_fit_are_played(asked, expected):
    assert set(sim.scenario(**asked, hero="tovak", games=1).summary["scenario"]) == expected
