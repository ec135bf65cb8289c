"""The table's figures, against the games behind them."""

import polars as pl
import pytest

import sim
from sim.l5r.game import L5R
from sim.l5r.playing import card_use
from sim.studies.matchups import study
from tests.commands import untimed
from tests.matchups.questions import DECKS, FEW_CARDS, blind, deck_file, few_bids

CLANS = "crab, crane, lion"


@pytest.fixture(scope="module")
def table():
    return blind(CLANS, CLANS, games=200)


def cell(result, deck, against):
    return result.summary.filter(deck=deck, against=against).row(0, named=True)


def test_a_cell_is_a_count_of_its_games(table):
    games, row = table.games.filter(deck="crab", against="crane"), cell(table, "crab", "crane")
    declared = games.select(pl.col("^declared_.*$").cast(int)).sum()
    expected = {
        "games": 200,
        "win_rate": games["won"].mean(),
        "dishonor": (games["ending"] == "dishonor").mean(),
        "won_by_conquest": (games["won"] & (games["ending"] == "conquest")).mean(),
        "mean_rounds": games["rounds"].mean(),
        "mean_margin": games["margin"].mean(),
        "mean_bid": games["mean_bid"].mean(),
        "when_first": games.filter("first")["won"].mean(),
        "when_second": games.filter(~pl.col("first"))["won"].mean(),
        "first_player": (games["won"] == games["first"]).mean(),
        "fire": declared["declared_fire"][0] / sum(declared.row(0)),
    }
    assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-6)
    pair_means = games.group_by("pair").agg(pl.col("won").mean())["won"]
    half_width = 1.96 * pair_means.std() / 100**0.5
    assert (row["high"] - row["low"]) / 2 == pytest.approx(half_width, rel=0.02)


def test_a_cell_and_its_mirror_image_are_one_run(table):
    assert (table.summary.height, table.games.height) == (9, 6 * 200)
    assert table.to_dict()["games"] == 6 * 200
    games = table.games.filter(deck="crab", against="crane")
    row, image = cell(table, "crab", "crane"), cell(table, "crane", "crab")
    assert (row["reflected"], image["reflected"]) == (False, True)
    assert image["win_rate"] == pytest.approx(1 - row["win_rate"])
    assert image["when_first"] == pytest.approx(1 - row["when_second"])
    assert image["mean_margin"] == pytest.approx(-row["mean_margin"])
    assert image["mean_bid"] == pytest.approx(games["against_mean_bid"].mean())


def test_the_mirror_image_agrees_with_playing_it(table):
    played, read = (
        cell(blind("crane", "crab", games=200, seed=1), "crane", "crab"),
        cell(table, "crane", "crab"),
    )
    assert played["low"] < read["high"]
    assert read["low"] < played["high"]
    assert min(played["low"], read["low"]) > 0.5


def test_the_field_leaves_a_decks_own_mirror_out(table):
    for place in table.ranking.iter_rows(named=True):
        others = table.summary.filter(pl.col("against") != place["deck"], deck=place["deck"])
        assert place["win_rate"] == pytest.approx(others["win_rate"].mean())
    assert table.ranking["win_rate"].is_sorted(descending=True)


def test_a_mirror_match_is_even_on_independent_seeds():
    rows = pl.concat(blind("lion", "lion", games=50, seed=seed).summary for seed in range(20))
    assert rows["win_rate"].n_unique() > 5, "it is not 50% by construction"
    assert ((rows["low"] <= 0.5) & (rows["high"] >= 0.5)).sum() >= 16
    assert abs(rows["win_rate"].mean() - 0.5) < 3 * rows["win_rate"].std() / 20**0.5
    assert "neither side is truly ahead" in blind("lion", "lion", games=2).finding


def test_copies_of_a_deck_are_too_close_to_call_and_a_crippled_one_is_last(tmp_path):
    copy, crippled = deck_file(tmp_path, "lion"), deck_file(tmp_path, "crab", "crippled.txt")
    changes = "card.shiro-nishiyama.honor=1"
    ranking = blind(["lion", copy, crippled], "crane", games=200, changes=changes).ranking
    assert ranking["deck"].to_list()[-1] == "crippled"
    assert ranking.select("first_rank", "last_rank").rows() == [(1, 2), (1, 2), (3, 3)]


def test_rows_are_the_same_for_any_workers_and_batches(monkeypatch):
    alone = blind("crab", "crab, crane", precision=0.035, jobs=1)
    monkeypatch.setattr(L5R, "batch_size", lambda self, setup: 37)
    monkeypatch.setattr("sim.core.playing._GAMES_IN_A_PART", 120)
    shared = blind("crab", "crab, crane", precision=0.035, jobs=3)
    assert shared.games.equals(alone.games)
    assert shared.summary["low"].to_list() == pytest.approx(alone.summary["low"].to_list())
    again = blind("crab", "crab, crane", precision=0.035, jobs=1)
    assert untimed(again.to_dict()) == untimed(shared.to_dict())
    assert 0.03 < shared.to_dict()["precision"] <= 0.035


def test_a_short_run_is_the_start_of_a_long_one_and_of_whole_pairs(table):
    short = blind("crab", "lion", games=21).games.drop("index")
    assert short.equals(table.games.filter(deck="crab", against="lion").drop("index").head(22))


def test_a_default_run_stops_at_its_budget(monkeypatch):
    monkeypatch.setattr(study, "_MOST_BATCHES", 3)
    monkeypatch.setattr(L5R, "batch_size", lambda self, setup: 60)
    assert blind().summary["games"].to_list() == [60] * 4


def test_an_unfinished_game_is_a_win_for_neither(monkeypatch):
    real = L5R.match

    def match(self, content, setup):
        built = real(self, content, setup)
        play, cut = built.play, pl.col("game") % 4 == 0
        ending = pl.when(cut).then(pl.lit("unfinished")).otherwise("ending")
        built.play = lambda seed, games: play(seed, games).with_columns(
            won=pl.col("won") & ~cut, unfinished=cut, ending=ending
        )
        return built

    monkeypatch.setattr(L5R, "match", match)
    result = blind(games=40, changes="deck.crab.name=Cut short")
    row, image = cell(result, "crab", "crane"), cell(result, "crane", "crab")
    assert row["win_rate"] + image["win_rate"] == pytest.approx(0.75)
    assert row["unfinished"] == image["unfinished"] == 0.25
    assert "Unfinished: 25% of games (30)" in str(result)


def test_card_use_counts_both_sides_of_the_table(table):
    counts = []
    for (deck, against), games in table.games.group_by("deck", "against"):
        counts += [card_use(games, DECKS[deck])]
        counts += [card_use(games, DECKS[against], against=True)] * (deck != against)
    expected = pl.concat(counts).group_by("card").sum()
    found = table.card_use.select("card", "held", "used")
    assert found.height > 80
    assert set(found.rows()) <= set(expected.rows())
    assert "entrenched-position" not in found["card"]


def test_a_card_that_is_never_used_is_named():
    result = blind("crab", "crane", games=100, changes="card.banzai.cost=99")
    assert result.card_use.filter(card="banzai").select("used", "share").row(0) == (0, 0)
    assert "Banzai" in result._html(whole_page=True).partition("Held but never used")[2][:400]


def test_the_second_players_fate_can_be_turned_off():
    with_fate, without = (blind("crab", "crane", games=40, second_player_fate=on) for on in (1, 0))
    assert not with_fate.games.equals(without.games)
    assert "--no-second-player-fate" in without.command
    assert "starts with no fate" in str(without)
    assert without.replay(7)


def test_bid_policies_meet_each_other():
    bids = blind("crab", "crab", games=40).bid_policies()
    rates = {
        (a, b): rate for a, b, rate in bids.select("policy", "against_policy", "win_rate").rows()
    }
    assert len(rates) == 7 * 6
    assert all(rate + rates[b, a] == pytest.approx(1) for (a, b), rate in rates.items())
    # Four honor a round leave a blind player dishonored by the third.
    row = bids.filter(policy="always-5", against_policy="always-1").row(0, named=True)
    assert row["dishonored"] > 0.95 > 0.05 > row["win_rate"]


def test_planted_cards_are_told_from_the_rest(tmp_path):
    content = tmp_path / "planted.toml"
    content.write_text(
        'format = 1\ngame = "l5r"\n'
        + "".join(
            f'[card.{id_}]\nname = "{id_.title()}"\ntype = "event"\nside = "conflict"\n'
            f'action = [{{ effects = [{{ do = "lose-honor", who = "{who}", amount = 20 }}] }}]\n'
            for id_, who in (("ruin", "me"), ("triumph", "opponent"))
        )
    )
    file = deck_file(tmp_path)
    file.write_text(f"{file.read_text('utf-8')}2 Ruin\n2 Triumph\n", "utf-8")
    result = blind(file, "crane", games=160, content=content)
    cards = result.card_strength()
    assert (cards["card"][0], cards["card"][-1]) == ("triumph", "ruin")
    assert set(cards.filter(~pl.col("too_close_to_call"))["card"]) == {"triumph", "ruin"}
    assert "It owes most to Triumph. It does better without Ruin." in result.finding


def test_a_cards_worth_is_what_taking_it_out_of_the_list_does(tmp_path):
    copies = FEW_CARDS.copy()
    del copies["hida-guardian"]
    files = (
        deck_file(tmp_path, copies=FEW_CARDS),
        deck_file(tmp_path, name="thin.txt", copies=copies),
    )
    both = blind(files, "lion, crane", games=20, allow_illegal=True)
    rates = dict(both.ranking["deck", "win_rate"].rows())
    whole = blind(files[0], "lion, crane", games=40, allow_illegal=True)
    worth = whole.card_strength().filter(card="hida-guardian")
    assert worth["delta"][0] == pytest.approx(rates["my-deck"] - rates["thin"])
    margins = dict(both.ranking["deck", "mean_margin"].rows())
    assert worth["margin_delta"][0] == pytest.approx(margins["my-deck"] - margins["thin"], abs=1e-6)
    assert worth["margin_delta"][0] != 0


def test_side_studies_say_why_they_are_missing(table):
    brief = blind("crab", "crane", games=2, brief=True)
    for method in (brief.other_bots, brief.bid_policies, brief.card_strength):
        with pytest.raises(sim.InputError, match="Leave out `brief`"):
            method()
    with pytest.raises(sim.InputError, match="one deck at a time"):
        table.card_strength()


def test_with_different_bots_every_cell_is_played_and_skill_shows():
    result = blind(bot="steady", against_bot="random", games=20)
    assert not result.summary["reflected"].any()
    assert result.games.height == 4 * 20
    assert result.games["won"].mean() > 0.8
    assert result.ranking["games"].to_list() == [40, 40]


@pytest.mark.parametrize("against_bot", [None, "steady"])
def test_another_bot_gives_what_asking_for_it_does(against_bot):
    with few_bids():
        others = blind("crab", "lion", against_bot=against_bot, games=20).other_bots()
    row = others.row(0, named=True)
    assert (row["bot"], row["against_bot"]) == ("novice", against_bot or "novice")
    asked = blind("crab", "lion", bot="novice", against_bot=against_bot, games=row["games"])
    assert row["win_rate"] == asked.summary["win_rate"][0]
