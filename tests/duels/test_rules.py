"""MK-G94 to MK-G103. Every number comes from the rules and the cards."""

import pytest

from sim.mage_knight.duels.kernel.victory import winners_fame
from tests.duels.ring import Ring


def shot(attack, block, **given):
    """The damage of the defender's first ranged attack."""
    ring = Ring(**given)
    ring.go(*attack)
    ring.go(*block)
    return ring.damage


def blow(attack, block=(), **given):
    """The ring after the aggressor's first melee attack and its block."""
    ring = Ring(**given).to_melee()
    ring.go(*attack)
    ring.go(*block)
    return ring


FIRE_GOLEMS = {"against_units": "fire-golems", "against_crystals": "red"}


def test_r1_ranged_fire_4_against_ice_block_4_deals_2():
    given = {"units": "ice-mages", **FIRE_GOLEMS}
    assert shot(["fire-golems ranged 4"], ["ice-mages block 4"], **given) == 2


def test_r2_ranged_fire_4_against_physical_block_7_deals_3():
    given = {"hand": "determination,rage", "crystals": "blue", **FIRE_GOLEMS}
    assert shot(["fire-golems ranged 4"], ["determination block 5", "rage block 2"], **given) == 3


def test_the_defender_shoots_first_the_aggressor_strikes_first_and_two_passes_end_each_phase():
    ring, order = Ring(), []
    while ring.stage != "over":
        order.append((ring.actor, ring.duel.is_melee))
        ring.go()
    assert order == [("defender", 0), ("aggressor", 0), ("aggressor", 1), ("defender", 1)]
    assert ring.winner is None


def test_an_attack_between_two_passes_keeps_the_phase_open():
    ring = Ring(hand="swiftness", crystals="white")
    ring.go()
    ring.go("swiftness powered")
    ring.do("done", "done", "done")
    assert (ring.actor, ring.stage, ring.duel.is_melee) == ("aggressor", "strike", 0)


def test_the_ranged_phase_takes_no_plain_attack_and_no_card_sideways():
    ring = Ring(against_hand="rage,swiftness", against_crystals="white,red")
    assert ring.can("swiftness ranged") and not ring.can("rage") and not ring.can("sideways")


@pytest.mark.parametrize(
    ("site", "walled"), [("keep", True), ("mage-tower", True), ("ruins", False)]
)
def test_only_siege_reaches_a_fortified_defender_until_the_melee(site, walled):
    bolts = {"hand": "swiftness,crushing-bolt", "crystals": "white,green"}
    ring = Ring(site=site, **bolts, against_hand="swiftness", against_crystals="white")
    assert ring.can("swiftness ranged")
    ring.go()
    assert ring.can("crushing-bolt siege") and ring.can("swiftness ranged") != walled
    ring.go()
    assert ring.can("swiftness ranged")


def test_ignoring_the_site_lets_ranged_attacks_through():
    ring = Ring(site="keep", hand="demolish,swiftness", crystals="red,white")
    ring.do("done", "demolish basic")
    assert ring.can("swiftness ranged")


def test_a_block_that_cancels_swiftness_counts_in_full_and_the_rest_is_halved():
    given = {"units": "utem-guardsmen", "hand": "rage,march"}
    given |= {"against_hand": "swift-bolt,swiftness", "against_crystals": "white*2"}
    attack = ["swift-bolt ranged 4", "swiftness ranged 3"]
    assert shot(attack, ["utem-guardsmen block", "rage block", "sideways march"], **given) == 2


def test_in_melee_sideways_cards_count_and_the_block_is_not_halved():
    given = {"hand": "rage,march", "against_hand": "determination", "source": "red"}
    assert blow(["rage powered", "sideways march"], ["determination block 2"], **given).damage == 3


@pytest.mark.parametrize(("more", "damage"), [([], 5 - 2), (["sideways march"], 6 - 5)])
def test_a_block_is_efficient_if_it_is_so_against_any_element(more, damage):
    given = {"hand": "fireball,march", "crystals": "red", "against_hand": "determination"}
    ring = blow(["fireball basic", *more], ["determination block 5"], source="blue", **given)
    assert ring.damage == damage


def test_inefficient_blocks_are_summed_before_they_are_halved():
    given = {"hand": "fireball", "crystals": "red", "against_hand": "march,stamina"}
    assert blow(["fireball basic"], ["sideways march", "sideways stamina"], **given).damage == 4


SEVEN = {"hand": "intimidate", "crystals": "red"}
ATTACK_7 = ["intimidate attack 7"]


def test_each_price_is_paid_in_full_and_the_rest_is_lost():
    ring = blow(ATTACK_7, **SEVEN, against_units="foresters,peasants:wounded", retreat="swamp")
    assert not ring.can("peasants")
    ring.do("wound-unit foresters", "wound-hero")
    assert (ring.damage, ring.moves) == (1, ["done"])
    ring.go()
    assert (ring.defender.wounds, ring.defender.unhurt, ring.actor) == (1, [], "defender")


@pytest.mark.parametrize(("attack", "left"), [([], 5 - 3), (["sideways march"], 6 - 6)])
def test_a_unit_that_resists_any_element_costs_double(attack, left):
    given = {"hand": "fireball,march", "crystals": "red", "against_units": "guardian-golems"}
    ring = blow(["fireball basic", *attack], **given)
    ring.do("wound-unit guardian-golems")
    assert ring.damage == left


def test_a_unit_that_is_wounded_cannot_strike_back():
    ring = blow(ATTACK_7, **SEVEN, against_units="peasants,utem-guardsmen")
    ring.go("wound-unit peasants")
    assert ring.can("utem-guardsmen") and not ring.can("peasants")


@pytest.mark.parametrize(("wounds", "hand"), [(4, ["march"]), (5, [])])
def test_as_many_wounds_as_the_hand_limit_knock_a_hero_out(wounds, hand):
    given = {"hand": "intimidate,rage", "crystals": "red*2", "against_hand": "march,wound"}
    ring = blow([*ATTACK_7, "rage powered"], **given)
    ring.do(*["wound-hero"] * wounds)
    assert ring.defender.hand == hand


def test_a_retreat_costs_the_terrain_by_day_or_night_and_wins():
    for night, can in ((False, True), (True, False)):
        ring = blow(["rage powered"], hand="rage", source="red", retreat="forest", night=night)
        assert ring.can("retreat") == can
    ring = blow(ATTACK_7, **SEVEN)
    ring.do("retreat")
    assert (ring.stage, ring.winner) == ("over", "aggressor")
    assert not blow(ATTACK_7, **SEVEN, retreat="none").can("retreat")


def test_ranged_damage_buys_no_theft_and_no_retreat():
    ring = Ring(against_hand="fireball", against_crystals="red", discard="ruby-ring")
    ring.go("fireball basic")
    ring.go()
    assert (ring.damage, ring.moves) == (5, ["done", "wound-hero"])


def test_an_artifact_is_stolen_for_5_from_the_discard_pile_or_the_play_area():
    given = {"against_discard": "ruby-ring", "against_hand": "golden-grail,amulet-of-the-sun"}
    ring = blow(ATTACK_7, ["sideways golden-grail"], **SEVEN, **given)
    assert [move for move in ring.moves if "steal" in move] == [
        "steal ruby-ring",
        "steal golden-grail",
    ]
    ring.do("steal ruby-ring")
    assert (ring.damage, ring.aggressor.loose) == (1, ["ruby-ring"])
    assert ring.defender.loose == ["golden-grail"] and not ring.can("steal")


def test_a_banner_is_stolen_only_from_a_wounded_unit():
    given = {"hand": "intimidate,rage", "crystals": "red*2"}
    ring = blow([*ATTACK_7, "rage powered"], **given, against_units="peasants:banner-of-glory")
    assert not ring.can("steal-banner")
    ring.do("wound-unit peasants", "steal-banner peasants")
    assert (ring.damage, ring.aggressor.loose) == (11 - (3 + 1) - 5, ["banner-of-glory"])


@pytest.mark.parametrize(("side", "loose"), [("basic", ["horn-of-wrath"]), ("powered", [])])
def test_a_trashed_artifact_cannot_be_stolen(side, loose):
    ring = Ring(against_hand="horn-of-wrath")
    ring.do(f"horn-of-wrath {side} 5")
    assert ring.defender.loose == loose


@pytest.mark.parametrize(
    ("winner", "loser", "fame"),
    [((2, 3), (4, 15), 5), ((3, 8), (3, 9), 1), ((3, 9), (3, 9), 0), ((4, 15), (3, 14), 0)],
)
def test_the_winners_fame(winner, loser, fame):
    assert winners_fame(*winner, *loser) == fame


def test_a_partial_defence_has_no_die_and_only_motivation_among_skills():
    given = {"against_hand": "rage", "against_deck": "rage,march,stamina", "source": "red"}
    given |= {"against_skills": "hot-swordsmanship,arythea-motivation", "against_units": "peasants"}
    for attend in ("full", "partial"):
        ring = Ring(attend=attend, **given).to_melee()
        ring.go()
        assert ring.can("rage powered") == ring.can("hot-swordsmanship") == (attend == "full")
        assert ring.can("peasants attack")
        ring.do("arythea-motivation")
        assert ring.defender.hand == ["march", "rage", "stamina"]


def test_both_heroes_take_their_dice_from_one_source():
    given = {"hand": "rage", "against_hand": "improvisation,march"}
    for source, is_left in (("red", False), ("red*2", True)):
        ring = Ring(source=source, **given).to_melee()
        ring.go("rage powered by-die")
        assert ring.can("improvisation powered") == is_left
