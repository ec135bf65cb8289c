"""Bad input is refused with its cause and its mend, and good input in any form is taken."""

from collections import Counter

import numpy as np
import pytest

import sim
from sim.mage_knight.content import load_content
from tests.commands import run, untimed
from tests.mage_knight.fights import situation_of

REFUSALS = {
    "--enemy prowlerz": ("Unknown enemy or pile 'prowlerz'", "Did you mean prowlers"),
    "--enemy qqq": ("Unknown enemy", "sim list"),
    "--enemy orc --hand swift": ("'swift' is ambiguous", "swift-bolt, swift-reflexes, swiftness"),
    "--enemy orc --crystals black": ("no black crystals", "--mana black"),
    "--enemy orc --crystals gold": ("no gold crystals", "--mana gold"),
    "--enemy orc --crystals red*4": ("at most 3 crystals", "--mana red"),
    "--enemy prowlers*3": ("holds 2 of prowlers", "Name fewer"),
    "--enemy prowlers --seen prowlers*2": ("holds 2 of prowlers", "Name fewer"),
    "--enemy red*9": ("8 tokens left", "Name fewer"),
    "--enemy orc --level 0": ("no level 0", "one of 1, 2"),
    "--enemy orc --level 11": ("no level 11", "9, 10"),
    "--enemy orc*12,grey": ("at most 12, not 13", "Leave some out"),
    "--enemy orc --hand march*21": ("at most 20, not 21", "Leave some out"),
    "--enemy orc --hand march*99999999999": ("at most 200", "shorten"),
    "--enemy orc --units peasants*9": ("at most 8, not 9", "Leave some out"),
    "--hand rage": ("no enemy", "--enemy orc"),
    "--site red-city": ("no enemy", "--city-level"),
    "--site red-city --city-level 12": ("not 12", "from 1 to 11"),
    "--enemy orc --city-level 2": ("needs a city", "--site red-city"),
    "--enemy orc --hand rage march": ("'march' belongs to no flag", "commas"),
    "--enemy orc:angry": ("'angry'", "rampaging"),
    "--enemy orc --units peasants:wonded": ("'wonded'", "wounded"),
    "--enemy orc --units peasants:glory:fear": ("one banner", "Keep one"),
    "--enemy orc --units peasants:bonded": ("needs its skill", "bonds-of-loyalty"),
    "--enemy orc --skills motivation": ("ambiguous", "tovak-motivation"),
    "--enemy orc --skills leadership*2": ("exists once", "Name it once"),
    "--enemy orc --source pink": ("'pink'", "red, blue"),
    "--enemy orc --players 0": ("not 0", "from 1 to 5"),
    "--enemy orc --reserve attack=3": ("'attack=3'", "move=3"),
    "--enemy orc --reserve move=-1": ("'move=-1'", "move=3"),
    "--enemy orc --hand rage --reserve move=3": ("cannot pay", "Lower the reserve"),
    "--enemy orc --draw-pile rage": ("goes with --hand", "Give --hand"),
    "--enemy orc --offer rage": ("never on offer", "spells and units"),
    "--site red-city --city-level 1 --terrain moon": ("'moon'", "plains"),
    "--enemy orc --goal glory": ("'glory'", "win, safe"),
    "--enemy orc --prices wounds": ("'wounds'", "wounds=3"),
    "--enemy orc --prices wounds=nan": ("not nan", "from 0 to 1000"),
    "--enemy orc --prices win=1 --goal safe": ("place of --goal", "Keep one"),
    "--enemy orc --hero tovak,krang": ("one hero", "--table"),
    "--table --hand rage": ("--hand does not go with --table", "Leave"),
    "--enemy orc --games 0": ("not 0", "from 2"),
    "--enemy orc --games 9 --precision 0.1": ("both", "Keep one"),
    "--enemy orc --precision 5": ("not 5", "0.01"),
    "--enemy orc --jobs -7": ("not -7", "from 1"),
    "--enemy orc --content missing.toml": ("missing.toml: No such file", "Check the path"),
    "--enemy orc --content ~no-such-user/a.toml": ("No such file", "Check the path"),
    "--enemy orc --set armor=4": ("'armor=4'", "KIND.ID.FIELD=VALUE"),
    "--enemy orc --set enemy.prowlers.armour=4": ("'armour'", "Did you mean armor"),
    "--enemy orc --set enemy.prowlers.armor=0": ("enemy.prowlers.armor", "from 1 to 99"),
    "--enemy orc --set enemy.prowlers.abilities=swfit": ("'swfit'", "Did you mean swift"),
}


@pytest.mark.parametrize(("flags", "expected"), REFUSALS.items())
def test_bad_input_exits_2_with_cause_and_mend(flags, expected):
    status, out, err = run(f"sim combat {flags} --json")
    cause, mend = expected
    assert (status, out) == (2, "")
    (error,) = (line for line in err.splitlines() if not line.startswith(("Compiling", "  sim ")))
    assert error.startswith("Error: ")
    assert cause in error
    assert mend in error


def test_a_refusal_spells_out_control_characters():
    err = run("sim combat --enemy orc --content '\x1b[2J.toml'").err
    assert "\\x1b[2J.toml" in err


def situation(**given):
    return situation_of(load_content(), **given)


def test_the_stated_limits_are_allowed():
    read = situation(enemy="orc*12", hand="march*20", units="peasants*8")
    assert (len(read.enemies), len(read.hand), len(read.units)) == (12, 20, 8)


def test_a_spell_goes_by_either_side_and_a_wound_is_a_card():
    assert situation(enemy="orc", hand="Firestorm, wounds").hand == ("fireball", "wound")


def test_an_empty_list_is_not_an_unknown_one():
    assert situation(enemy="orc", hand=[], source="none").hand == ()
    assert situation(enemy="orc", hand=None).hand is None
    assert situation(enemy="orc", source="none").source == ()


def test_a_known_hand_draws_from_the_rest_of_its_deck():
    assert situation(enemy="orc", hand="rage", deck="rage*2,march").deck == ("march", "rage")


def test_generators_none_and_numpy_values_are_taken():
    plain = sim.combat(
        "prowlers", "rage,march", level=3, night=True, changes="enemy.prowlers.armor=4"
    )
    odd = sim.combat(
        {"prowlers"},
        (card for card in np.array(["rage", "march"])),
        level=np.int64(3),
        night=np.True_,
        units=None,
        content=None,
        seed=None,
        changes={"enemy.prowlers.armor": np.int32(4)},
    )
    assert untimed(odd.to_dict()) == untimed(plain.to_dict())
    assert odd.command == plain.command


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("enemy", 3),
        ("hand", ["rage", None]),
        ("hand", Counter(rage=2)),
        ("hand", b"rage"),
        ("hero", ["tovak"]),
        ("site", 1),
        ("night", "no"),
        ("level", 2.5),
        ("level", True),
        ("games", "many"),
        ("precision", "0.1"),
        ("prices", {"win": "high"}),
        ("prices", {}),
        ("content", 7),
        ("content", [None]),
        ("changes", 7),
        ("changes", [("enemy.prowlers.armor", 4)]),
    ],
)
def test_an_argument_of_a_wrong_type_is_named(name, value):
    with pytest.raises(sim.InputError, match=f"`{name}` cannot be"):
        sim.combat(**{"enemy": "prowlers", name: value})
