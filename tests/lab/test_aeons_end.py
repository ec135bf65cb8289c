"""The studies on real games, with planted entries whose verdicts are known."""

import polars as pl
import pytest

import sim
from sim.aeons_end.content import load_content
from sim.aeons_end.lab import NemesisLab
from tests.commands import FIXTURES

PLANTED = FIXTURES / "planted.toml"
PILES = [f"pile_{number}" for number in range(1, 10)]


def sides(study, *labels):
    return [study.games.filter(stage="main", side=label) for label in labels]


def test_planted_cards_get_their_verdicts():
    names = "jade,dud,ignite,doom,second-ignite,chaos-arc"
    study = sim.cards("ae", names, nemesis="magus", content=PLANTED, games=600)
    rows = {row["card"]: row for row in study.summary.to_dicts()}
    doom, ignite, copy = rows["doom"], rows["ignite"], rows["second-ignite"]
    assert next(iter(rows)) == "doom"
    assert (doom["last_rank"], doom["verdict"], doom["price"]) == (1, "strong", "underpriced")
    assert ignite["low"] <= copy["delta"] <= ignite["high"]
    assert (rows["dud"]["verdict"], rows["dud"]["price"]) == ("untried", None)
    assert rows["dud"]["bought"] < 0.1 < 0.9 < doom["bought"]


@pytest.mark.parametrize("market", [(), "template-3", "jade,chaos-arc"])
def test_both_sides_share_eight_piles_and_the_ninth_is_another_of_the_type(market):
    study = sim.cards("ae", "ignite", nemesis="rageborne", market=market, level="normal", games=300)
    present, absent = (
        side.select(pl.col(PILES).cast(str))
        for side in sides(study, "with ignite", "without ignite")
    )
    (ninth,) = (pile for pile in PILES if not present[pile].equals(absent[pile]))
    assert set(present[ninth]) == {"ignite"}
    assert {load_content().cards[id_].type for id_ in absent[ninth]} == {"spell"}
    assert absent[ninth].n_unique() > 25
    assert all(len({*row} - {"ignite"}) == 9 for row in absent.rows())


def test_a_mage_takes_the_place_of_a_random_other_beside_the_same_team():
    study = sim.cards("ae", "titan", nemesis="magus", players=3, content=PLANTED, games=300)
    present, absent = sides(study, "with titan", "without titan")
    assert present.select("mage_2", "mage_3", *PILES).equals(
        absent.select("mage_2", "mage_3", *PILES)
    )
    assert set(present["mage_1"]) == {"titan"}
    assert all(len({*row} - {"titan"}) == 3 for row in absent.select("^mage_[123]$").rows())
    assert study.summary["verdict"].to_list() == ["strong"]


def test_a_basic_card_is_compared_with_a_blank_and_the_most_harmful_ranks_first():
    study = sim.cards("ae", "breeze,flood", nemesis="magus", content=PLANTED, games=300)
    flood, breeze = study.summary.to_dicts()
    assert (flood["card"], flood["verdict"]) == ("flood", "strong")
    assert flood["high"] < -0.1
    assert (breeze["delta"], breeze["margin_delta"]) == (0, 0)
    assert "Flood is a blank." in study.replay(sides(study, "without flood")[0]["index"][0])


def test_a_comparison_agrees_with_two_plain_runs():
    change = {"nemesis.rageborne.life": 100}
    before, after = (sim.nemesis("rageborne", changes=each, games=400) for each in ((), change))
    (row,) = sim.compare("ae", change, games=400).summary.to_dicts()
    rates = [run.summary["win_rate"][0] for run in (before, after)]
    assert (row["before"], row["after"], row["delta"]) == pytest.approx(
        (*rates, rates[1] - rates[0])
    )
    assert row["verdict"] == "harder"


def test_a_file_is_the_change_where_nothing_else_is(tmp_path):
    (tmp_path / "new.toml").write_text(PLANTED.read_text().partition("[card.second")[0])
    study = sim.compare("ae", content=tmp_path / "new.toml", nemesis="magus", games=200)
    before, after = sides(study, "before", "after")
    assert set(after["pile_1"]) == {"doom"}
    assert "doom" not in before.select(PILES).to_numpy()
    assert study.summary["verdict"][0] == "easier"
    assert study.turns([0, 399])["index"].unique().sort().to_list() == [0, 399]


@pytest.mark.parametrize(
    ("entry", "given", "added"),
    [
        (("card", "ignite"), {}, {"market": ["ignite"]}),
        (("card", "ignite"), {"market": ["Jade"]}, {"market": ["jade", "ignite"]}),
        (("card", "emerald-shard"), {}, {"mages": ["kadir"]}),
        (("card", "crystal"), {}, {}),
        (("mage", "nym"), {"mages": ["jian,kadir"]}, {}),
        (("nemesis", "rageborne"), {}, {"nemesis": ["rageborne"]}),
        (("nemesis", "rageborne"), {"nemesis": ["magus"]}, {}),
        (("nemesis_card", "verdigra"), {}, {"nemesis": ["blight-lord"]}),
        (("nemesis_card", "skewer"), {}, {"basics": ["skewer"]}),
        (("level", "expert"), {}, {"level": "expert"}),
    ],
)
def test_a_changed_entry_is_put_into_every_game_where_there_is_room(entry, given, added):
    assert NemesisLab().involve(load_content(), given, [entry]) == given | {"players": 2} | added


def test_a_tuned_life_gives_the_target_on_yet_other_games():
    study = sim.tune("ae", "nemesis.rageborne.life=40:160", target=0.5, precision=0.04)
    life = {"nemesis.rageborne.life": study.value}
    check = sim.nemesis("rageborne", changes=life, games=1500, seed=9)
    assert check.summary["win_rate"][0] == pytest.approx(0.5, abs=0.06)


def test_markets_are_legal_and_ordered_by_their_goals():
    def search(**goal):
        return sim.market("magus", mages="kadir,jian", market="jade", games=120, **goal)

    found = [search(goal="hardest"), search(target=0.4), search()]
    rates = [study.summary["win_rate"][0] for study in found]
    assert rates[0] + 0.1 < rates[1] < rates[2] - 0.1
    assert rates[1] == pytest.approx(0.4, abs=0.12)
    for study in found:
        types = [load_content().cards[id_].type for id_ in study.market]
        assert types == ["gem"] * 3 + ["relic"] * 2 + ["spell"] * 4
        assert "jade" in study.market


def test_the_easiest_market_has_a_planted_card():
    study = sim.market("magus", content=PLANTED, market="home-made", games=40)
    assert "doom" in study.market


def test_all_costs_share_a_baseline_and_get_the_strengths_of_a_card_study():
    asked = {"nemesis": "magus", "level": "normal", "games": 100}
    tuned = sim.tune("ae", "card.ignite.cost=3:4", **asked)
    assert tuned.games.filter(stage="main")["side"].n_unique() == 3
    cheap = sim.cards("ae", "ignite", changes="card.ignite.cost=3", **asked)
    assert tuned.curve["delta"][0] == cheap.summary["delta"][0]
