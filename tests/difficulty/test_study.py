"""The study's figures, against its own rows and against planted truths."""

from statistics import fmean

import polars as pl
import pytest

import sim
from sim.core.statistics import wilson_interval
from sim.studies.difficulty.replayed import course
from tests.difficulty.questions import feeble, known


@pytest.fixture(scope="module")
def result():
    return feeble(games=600, seed=5)


@pytest.fixture(scope="module")
def planted():
    result = known("ram,statue,gnat", games=20)
    result.breakdown("bot")
    return result


def holds(prefix, id_):
    return pl.any_horizontal(pl.col(f"^{prefix}_.*$").cast(pl.String).eq_missing(id_))


def test_the_summary_is_that_of_the_games(result):
    assert result.games["index"].to_list() == list(range(1200))
    assert result.summary["win_rate"].is_sorted(descending=True)
    for row in result.summary.to_dicts():
        games = result.games.filter(nemesis=row["nemesis"])
        assert 0.1 < row["win_rate"] == pytest.approx(games["won"].mean())
        assert (row["low"], row["high"]) == wilson_interval(row["win_rate"], 600)
        assert row["mean_player_turns"] == pytest.approx(games["player_turns"].mean())
        assert row["mean_margin"] == pytest.approx(games["margin"].mean(), abs=1e-5)
        assert row["gravehold_fell"] == pytest.approx((games["ending"] == "gravehold-fell").mean())


@pytest.mark.parametrize(
    ("by", "prefix", "id_"), [("mage", "mage", "jian"), ("card", "pile", "jade")]
)
def test_what_is_dealt_is_compared_with_its_absence(result, by, prefix, id_):
    games = result.games.filter(nemesis="crooked-mask")
    present, absent = games.filter(holds(prefix, id_)), games.remove(holds(prefix, id_))
    (row,) = result.breakdown(by).filter(nemesis="crooked-mask", **{by: id_}).to_dicts()
    assert row["games"] == present.height
    assert row["delta"] == pytest.approx(present["won"].mean() - absent["won"].mean())
    margin_delta = present["margin"].mean() - absent["margin"].mean()
    assert row["margin_delta"] == pytest.approx(margin_delta, abs=1e-5)
    if by == "card":
        bought = [
            any(game[f"pile_{n}"] == id_ and game[f"bought_{n}"] for n in range(1, 10))
            for game in present.to_dicts()
        ]
        assert row["bought"] == pytest.approx(fmean(bought))


def test_what_is_in_every_game_is_not_compared():
    result = feeble("rageborne", mages="kadir,jian,mist", market="jade", games=50)
    assert result.games["players"].unique().to_list() == [3]
    assert result.breakdown("mage").is_empty()
    assert {"jade", "ignite"} & set(result.breakdown("card")["card"]) == {"ignite"}


def test_a_planted_card_comes_first():
    changes = {"card.ignite.cast.0.amount": 99, "card.ignite.cost": 1, "nemesis.rageborne.life": 30}
    result = feeble("rageborne", changes, games=600)
    best = result.breakdown("card").row(0, named=True)
    assert (best["card"], best["too_close_to_call"]) == ("ignite", False)
    assert "Among the supply cards, Ignite (+" in result.to_dict()["finding"]


def test_a_varied_set_up_is_the_same_as_asking_for_it(result):
    rates = result.breakdown("players").filter(nemesis="rageborne")
    solo, base = rates.head(2).to_dicts()
    direct = feeble("rageborne", players=1, games=solo["games"], seed=5).summary["win_rate"].item()
    assert rates["players"].to_list() == ["1", "2", "3", "4"]
    assert solo["win_rate"] == direct
    assert (solo["delta"], base["delta"]) == (pytest.approx(direct - base["win_rate"]), 0)


def test_an_easier_level_is_told_from_luck(result):
    beginner = result.breakdown("level").filter(level="beginner")
    assert beginner["too_close_to_call"].to_list() == [False, False]
    assert min(*beginner["delta_low"], *beginner["margin_delta_low"]) > 0


def test_player_counts_that_the_named_mages_rule_out_are_skipped():
    result = feeble("rageborne", mages="kadir,jian,mist", games=20)
    assert result.breakdown("players")["players"].to_list() == ["3", "4"]


def test_known_nemeses_are_ranked_and_unfinished_games_shown(planted):
    columns = ["nemesis", "first_rank", "last_rank", "outlasted", "gravehold_fell", "unfinished"]
    assert sorted(planted.summary.select(columns).rows()) == [
        ("gnat", 1, 1, 1, 0, 0),
        ("ram", 2, 3, 0, 1, 0),
        ("statue", 2, 3, 0, 0, 1),
    ]
    for shown in (" ".join(str(planted).split()), planted._repr_html_()):
        assert "100% of games against Statue (20) stopped at a limit" in shown
        assert "The first is game 20." in shown


def test_harm_goes_to_the_card_that_did_it(planted):
    looks = planted._answer.side_studies.nemeses
    harms = {
        nemesis: [(harm.card, harm.to_gravehold, harm.to_players) for harm in look.harms][:1]
        for nemesis, look in looks.items()
    }
    assert (harms["ram"], harms["gnat"]) == ([("batter", 30, 0)], [("sting", 0, 2)])
    assert looks["ram"].course.gravehold[-1] == (0, 0, 0)


def test_a_game_that_has_ended_keeps_its_last_lives():
    turns = pl.DataFrame(
        [
            *[(0, None, 28, 70), (0, 1, 28, 60), (0, None, 0, 60)],
            *[(1, 2, 30, 50), (1, 1, 30, 20), (1, None, 20, 20), (1, 2, 20, 0)],
        ],
        ["game", "player", "gravehold_life", "nemesis_life"],
        orient="row",
    )
    lives = course(turns)
    assert [median for _, median, _ in lives.gravehold] == [15, 10, 10]
    assert [median for _, median, _ in lives.nemesis] == [55, 40, 30]


def test_harder_nemeses_with_higher_ratings_correlate_positively():
    names = ["rageborne", "carapace-queen", "blight-lord", "crooked-mask", "horde-crone"]
    lives = {
        f"nemesis.{name}.life": life for name, life in zip(names, (2, 6, 11, 18, 99), strict=True)
    }
    answer = feeble(names, lives, games=300).to_dict()
    assert [row["rating"] for row in answer["rows"]] == [2, 3, 4, 5, 6]
    assert answer["rating_correlation"]["value"] == pytest.approx(1)
    assert "broadly follows the publisher's ratings" in answer["finding"]


def test_workers_change_nothing(result):
    alone, together = (feeble(precision=0.012, jobs=jobs) for jobs in (1, 2))
    assert alone.games.equals(together.games)
    assert alone.summary.equals(together.summary)
    assert alone.breakdown("card").equals(together.breakdown("card"))
    assert (alone.summary["high"] - alone.summary["low"]).max() <= 0.024


def test_batches_and_parts_change_no_figure(result, monkeypatch):
    monkeypatch.setattr("sim.aeons_end.game.AeonsEnd.batch_size", lambda *_: 70)
    monkeypatch.setattr("sim.core.playing._GAMES_IN_A_PART", 150)
    assert feeble(games=600, seed=5)._answer.rows == result._answer.rows


def test_closeness_is_that_of_the_games(result):
    row = result._answer.rows[0]
    games = result.games.filter(nemesis=row.nemesis)
    wins, losses, left = games.filter("won"), games.remove("won"), row.closeness
    assert left.gravehold_life_in_wins.value == pytest.approx(wins["gravehold_life"].mean())
    assert left.wins_with_exhaustion.value == pytest.approx((wins["exhausted"] > 0).mean())
    assert left.nemesis_life_in_losses.value == pytest.approx(losses["nemesis_life"].mean())


def test_turns_and_events_are_those_of_the_chosen_games(result):
    chosen = result.games.filter(pl.col("index").is_in([3, 600, 1199]))
    last = result.turns(chosen["index"]).group_by("index", maintain_order=True).last()
    columns = ["index", "game", "gravehold_life", "nemesis_life"]
    assert last.select(columns).rows() == chosen.select(columns).rows()
    assert result.events(600)["index"].unique().to_list() == [600]
    assert result.turns()["index"].n_unique() == 200
    assert result.events([]).is_empty()
    assert "against Crooked Mask" in result.replay(600)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda result: result.replay(1200), "no game 1200. Pick one from 0 to 1199"),
        (lambda result: result.replay("3"), "one whole number"),
        (lambda result: result.turns([1.5]), "whole numbers"),
        (lambda result: result.breakdown("hero"), "Choose from: mage, card"),
        (lambda _: feeble(games=1, brief=True).breakdown("bot"), "is brief"),
        (lambda _: sim.nemesis(players=2.5), "a whole number"),
        (lambda _: sim.nemesis(level=2), "one name"),
        (lambda _: sim.nemesis([1]), "list of strings"),
        (lambda _: sim.nemesis(out=3), "path of a folder"),
    ],
)
def test_a_wrong_argument_is_refused(result, ask, message):
    with pytest.raises(sim.InputError, match=message):
        ask(result)
