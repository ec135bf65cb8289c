"""A study claims no more than its games show, and refuses what has no answer."""

import pytest

import sim
from tests.lab.test_known_truths import content  # noqa: F401


@pytest.fixture
def tune(content):  # noqa: F811
    return lambda vary, **how: sim.tune("dice", vary, content=content, jobs=1, **how)


@pytest.fixture
def compare(content):  # noqa: F811
    return lambda life, **how: sim.compare("dice", {"foe.ogre.life": life}, content=content, **how)


def test_a_change_is_sized_by_its_whole_interval(compare):
    doubtful = compare(65, games=100)
    row = doubtful.summary.row(0, named=True)
    assert row["delta"] < -0.1 < row["high"] < 0
    assert "gets harder" in doubtful.finding
    assert "gets much harder" in compare(62, games=4000).finding
    assert "gets slightly harder" in compare(51, games=4000).finding


def test_the_margin_is_shown_once_where_it_is_the_metric(compare):
    assert "Margin" in str(compare(60, games=10))
    assert "Margin" not in str(compare(60, games=10, metric="margin"))


def test_a_range_that_is_always_won_is_out_of_range_and_not_without_effect(tune):
    study = tune("foe.ogre.life=-9:-1", games=50)
    assert (set(study.curve["win_rate"]), study.outcome) == ({1}, "out of range")


def test_values_that_the_games_cannot_tell_apart_are_named(tune):
    assert "cannot tell" in tune("foe.ogre.life=40:60", games=100).finding
    assert "cannot tell" not in tune("foe.ogre.life=40:60", precision=0.003).finding


def test_an_answer_that_misses_is_given_with_the_other_side_of_the_target(tune):
    studies = [tune("foe.ogre.life=42:58", games=100, seed=seed) for seed in range(40)]
    for study in studies:
        misses = (study.summary["win_rate"] - 0.5).abs()
        assert "nearest found" not in study.finding or misses[0] == misses.min()
    missed = [study.summary for study in studies if study.outcome == "between"]
    assert any(summary.height == 3 for summary in missed)
    for summary in (each for each in missed if each.height == 2 and 42 < each["value"][0] < 58):
        assert (summary["win_rate"] < 0.5).n_unique() == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sim.cards("ae", "crystal"), "Crystal is not among the supply cards"),
        (lambda: sim.tune("ae", "card.jade.cost=-3:3"), "^--vary cannot try -3: card.jade.cost"),
        (lambda: sim.tune("ae", "card.jade.cost=1:3", target=10**400), "Give a number"),
        (lambda: sim.tune("ae", "card.jade.cost=1:3", metric="margin", target=7), "-1 to 1"),
        (lambda: sim.tune("ae", "card.jade.cost=1:3", metric="margin", strength=7), "2 at most"),
        (lambda: sim.tune("mk", "enemy.prowlers.armor=1:3", metric="wounds", target=-1), "0 up"),
        (lambda: sim.compare("ae", versus={"content": 5}), "Give paths"),
        (lambda: sim.compare("ae", versus={3: 4}), "no set-up flag"),
    ],
)
def test_what_has_no_answer_is_refused(call, message):
    with pytest.raises(sim.InputError, match=message):
        call()
