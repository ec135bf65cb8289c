"""The balance studies of whole scenarios, on made-up games."""

import re

import pytest

import sim
from sim.mage_knight.content import load_content
from sim.mage_knight.scenarios.lab import ScenarioLab
from tests.commands import run, run_json

pytestmark = pytest.mark.usefixtures("made_up")

SOLO = "mage-knight --scenario solo-conquest"


def test_a_gift_is_measured_in_score_against_the_plain_game():
    answer = run_json(f"sim cards {SOLO} --card fireball,agility --games 40")
    assert [(row["card"], row["delta"]) for row in answer["rows"]] == [
        ("fireball", 8),
        ("agility", 0),
    ]
    assert [row["verdict"] for row in answer["rows"]] == ["strong", "too close to call"]
    assert answer["metric"] == "score"
    assert any("added to the hero's starting deck" in line for line in answer["setting"])


def test_units_and_other_metrics():
    line = f"sim cards {SOLO} --card peasants --games 20"
    assert run_json(line)["rows"][0]["delta"] == -3
    assert run_json(f"{line} --metric goal")["rows"][0]["delta"] == 0


def test_a_negative_mean_lies_in_its_interval():
    (row,) = run_json(f"sim cards {SOLO} --card fireball --bot random --games 20")["rows"]
    assert row["before_low"] < row["before"] < row["before_high"] < 0


def test_the_usual_entries_are_those_that_a_hero_can_gain():
    def usual(kind, **choices):
        subjects = ScenarioLab(choices).subjects(load_content(), kind)
        return {each.id for each in subjects if each.is_usual}

    # MK-G111 and MK-G90.
    assert len(usual("advanced-action", scenario="first-reconnaissance")) == 16
    assert len(usual("advanced-action", scenario="solo-conquest")) == 28
    solo, rivals = (usual("card", scenario=name) for name in ("solo-conquest", "full-conquest"))
    assert rivals - solo == {"mana-meltdown", "mana-claim", "mind-read", "energy-flow"}
    assert "fireball" in solo and "rage" not in solo
    assert len(usual("skill", scenario="solo-conquest", hero="tovak")) == 10
    assert usual("unit", scenario="first-reconnaissance") < usual("unit", scenario="solo-conquest")


@pytest.mark.parametrize(
    ("flags", "delta"),
    [
        ("--hero goldyx --versus '--hero tovak'", 6),
        ("--versus '--gifts fireball,peasants'", 5),
        ("--versus '--tactic planning'", 10),
        ("--versus '--bot expert'", 5),
    ],
)
def test_two_set_ups_are_compared(flags, delta):
    assert run_json(f"sim compare {SOLO} {flags} --games 20")["rows"][0]["delta"] == delta


def test_a_higher_score_is_not_called_easier_and_the_goal_rate_stands_beside_it():
    versus = "--hero goldyx --city-levels 1 --versus '--hero tovak --city-levels 10'"
    answer = run_json(f"sim compare {SOLO} {versus} --games 60")
    assert answer["rows"][0]["verdict"] == "higher"
    assert re.search(r"The win rate goes from [89]\d.*% to 0%", answer["finding"])


def test_a_changed_entry_is_put_into_every_game_unless_it_is_there_already():
    def setup(change):
        result = sim.compare("mage-knight", change, scenario="solo-conquest", games=2)
        return result._answer.work.arms[0].setup

    assert setup("unit.peasants.armor=5")["gifts"] == ["peasants"]
    assert setup("card.rage.name=Fury")["gifts"] == []
    assert setup("card.cold-toughness.name=Grit")["heroes"] == ["tovak"]
    assert setup("tactic.rethink.amount=1")["tactic"] == "rethink"


def test_city_levels_are_tuned_to_a_goal_rate():
    # At levels 5 + 2 and 8 + 2, the chance is 1 - 17 / 20.
    vary = "scenario.solo-conquest.city_level_change=0:3"
    answer = run_json(f"sim tune {SOLO} --vary {vary} --target 0.15 --games 150")
    assert (answer["value"], answer["metric"]) == (2, "win rate")
    assert answer["rows"][0]["low"] < 0.15 < answer["rows"][0]["high"]


def test_python_takes_city_levels_as_numbers_and_a_score_takes_a_coarse_precision():
    asked = {"scenario": "solo-conquest", "city_levels": [1, 1], "versus": {"city_levels": 10}}
    assert sim.compare("mk", **asked, metric="goal", games=50).summary["after"][0] == 0
    assert sim.compare("mk", **asked, precision=2).to_dict()["precision"] < 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"cards {SOLO} --enemy orc --night", "takes no --enemy or --night"),
        (f"cards {SOLO} --city-level 4", "take --city-levels"),
        (f"cards {SOLO} --units peasants", "use --gifts"),
        (f"cards {SOLO} --metric clean", "Unknown metric"),
        (f"cards {SOLO} --players 2", "is for 1 player"),
        (f"cards {SOLO} --gifts firebal1", "Did you mean fireball"),
        (f"compare {SOLO} --versus '--hand rage'", "takes no --hand"),
        ("cards mage-knight --scenario ,", "Name a scenario"),
        ("cards mage-knight --bot expert --pvp", "takes no --bot or --pvp"),
        ("cards mage-knight --metric score", "Unknown metric"),
        ("compare mage-knight --versus '--scenario solo'", "Give both a --scenario"),
        ("tune mk --vary scenario.solo-conquest.rounds=4:8", "add --scenario solo-conquest"),
        (f"tune {SOLO} --vary scenario.solo-conquest.rounds=4:8 --target 40", "between 0 and 1"),
    ],
)
def test_flags_are_refused_where_they_do_not_apply(line, words):
    finished = run(f"sim {line}")
    assert (finished.status, finished.out) == (2, "")
    assert words in " ".join(finished.err.split())
