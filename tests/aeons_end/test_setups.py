"""Reading a set-up from what a person types."""

import unicodedata

import msgspec
import numpy as np
import pytest

from sim.aeons_end.content import load_content
from sim.aeons_end.playing import Match
from sim.aeons_end.setups import Setup, read_setup, read_setups
from sim.core.errors import InputError

CONTENT = load_content()


def setup_of(nemesis="rageborne", **given):
    return read_setup(CONTENT, nemesis, **{"bot": "random", **given})


def dealt(column, **given):
    rows = Match(CONTENT, setup_of(**given)).play(1, np.arange(400))
    return rows.select(f"^{column}_[0-9]$").rows()


def test_names_are_read_in_any_form():
    korean = unicodedata.normalize("NFD", "갑각 여왕")
    setup = setup_of(korean, level="EXT", mages=["Z'hana", "카디르"], market="sifters pearl; Jade")
    assert setup == Setup(
        "carapace-queen",
        2,
        "extinction",
        ("zhana", "kadir"),
        ("sifters-pearl", "jade"),
        (),
        "random",
    )


def test_a_set_is_not_counted_as_a_mage_whose_name_starts_alike(tmp_path):
    (tmp_path / "allan.toml").write_text('[mage.allan]\nextends = "kadir"\n', "utf-8")
    content = load_content(tmp_path / "allan.toml")
    for mages, players in [("kadir, jian, all", 2), ("kadir, jian, alla", 3)]:
        assert read_setups(content, "rageborne", mages=mages)[0].players == players


def test_a_set_up_can_be_saved_and_read_again():
    setup = setup_of(players=4, mages="mist, all", market="template 3, war", variants="paired")
    saved = msgspec.json.decode(msgspec.json.encode(setup))
    assert read_setup(CONTENT, **saved) == setup


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"players": 5}, "1 to 4 players, not 5"),
        ({"players": 0}, "1 to 4 players"),
        ({"players": 2.5}, "1 to 4 players"),
        ({"nemesis": "ragebourne"}, "Did you mean rageborne"),
        ({"level": "nightmare"}, "Choose from: beginner"),
        ({"bot": "genius"}, "Unknown bot"),
        ({"mages": "kadir, Kadir"}, "kadir is named 2 times"),
        ({"mages": "kadir, jian, lash"}, "3 mages are named for 2 players"),
        ({"mages": "the-nameless, only"}, "too few mages"),
        ({"mages": 3}, "not a list of names"),
        ({"market": "jade*2"}, "jade is named 2 times"),
        ({"market": "crystal, spark"}, "Unknown supply card 'spark'"),
        ({"market": list(CONTENT.supply)[:10]}, "9 piles, but 10 are named"),
        ({"market": "the-depths, only"}, "cannot be filled"),
        ({"market": "template-1, template-2"}, "Keep one"),
        ({"market": "template-3, flexing-dagger, focusing-orb"}, "do not all fit template-3"),
        ({"basics": "skewer, slaughter", "players": 1}, "tier 1 takes 1 basic card, but 2"),
        ({"basics": "the-void"}, "but there are 0"),
        ({"basics": "cleave"}, "Unknown basic card"),
        ({"variants": "paired-turns"}, "for games of 4, not 2"),
    ],
)
def test_a_mistake_is_explained(given, message):
    with pytest.raises(InputError, match=message):
        setup_of(**given)


def test_the_default_market_is_three_gems_two_relics_and_four_spells_of_the_base_game():
    for piles in dealt("pile"):
        cards = [CONTENT.cards[pile] for pile in piles]
        assert [card.type for card in cards] == ["gem"] * 3 + ["relic"] * 2 + ["spell"] * 4
        assert {card.set for card in cards} == {"base"}
        assert len(set(piles)) == 9


@pytest.mark.parametrize("number", range(1, 7))
@pytest.mark.parametrize("sets", ["base", "all"])
def test_a_template_is_filled_with_different_cards_that_fit(number, sets):
    slots = CONTENT.markets[f"template-{number}"].slots
    for piles in dealt("pile", market=f"template-{number}, {sets}"):
        assert all(slot.fits(CONTENT.cards[pile]) for slot, pile in zip(slots, piles, strict=True))
        assert len(set(piles)) == 9


def test_named_cards_are_forced_in_whatever_their_types():
    relics = ("flexing-dagger", "focusing-orb", "temporal-helix", "bottled-vortex")
    for piles in dealt("pile", market=relics):
        assert piles[:4] == relics
        assert sorted({CONTENT.cards[pile].type for pile in piles[4:]}) == ["gem", "spell"]


@pytest.mark.parametrize(
    ("mages", "count"), [((), 8), ("war-eternal", 16), ("war-eternal, only", 8), ("all", 20)]
)
def test_a_set_widens_the_pool(mages, count):
    seats = dealt("mage", mages=mages)
    assert len({seat[0] for seat in seats}) == count
    assert all(seat[0] != seat[1] and seat[2:] == (None, None) for seat in seats)


def test_a_set_of_basic_cards_replaces_the_base_set():
    events = Match(CONTENT, setup_of(basics="war-eternal")).events(1, np.arange(50))
    drawn = set(events["nemesis_card"].drop_nulls()) & set(CONTENT.basics)
    assert {CONTENT.basics[card].set for card in drawn} == {"war-eternal"}
