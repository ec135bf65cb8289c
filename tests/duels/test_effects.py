"""What effects on enemies do to a hero's units (MK-G101 to MK-G103), and the rest of the cards."""

import pytest

from tests.duels.ring import Ring
from tests.duels.test_rules import blow

NIGHT = {"night": True, "mana": "black"}


def test_destroying_wounds_a_unit_and_never_touches_the_hero():
    ring = Ring(hand="whirlwind", crystals="white", **NIGHT).to_melee()
    assert not ring.can("whirlwind powered")
    ring = Ring(hand="whirlwind", crystals="white", **NIGHT, against_units="altem-guardians")
    ring.to_melee().do("whirlwind powered altem-guardians")
    assert ring.defender.unhurt == []


def test_fire_resistance_stops_red_effects_and_ice_resistance_blue():
    units = "fire-mages,ice-mages,peasants:wounded"
    ring = Ring(hand="demolish,chill", crystals="red,blue", **NIGHT, against_units=units).to_melee()
    assert ring.can("demolish powered ice-mages") and not ring.can("demolish fire-mages")
    assert ring.can("chill powered fire-mages") and not ring.can("chill ice-mages")
    assert not ring.can("peasants")


@pytest.mark.parametrize(("unit", "armor"), [("herbalists", 1), ("utem-guardsmen", 5 - 3)])
def test_lowered_armor_lasts_the_fight_and_stops_at_1(unit, armor):
    ring = Ring(hand="tremor,rage", crystals="green", against_units=unit)
    ring.do("done", f"tremor basic {unit}", "done")
    ring.go("rage attack 2")
    ring.do("done", f"wound-unit {unit}")
    assert ring.damage == 2 - armor


def test_a_unit_can_be_stripped_of_its_resistance():
    given = {"hand": "expose,march", "crystals": "white", "against_units": "guardian-golems"}
    assert blow(["expose ranged 2 guardian-golems", "sideways march"], **given).can("wound-unit")


BAND = {"hand": "rage", "units": "utem-swordsmen,peasants"}
CHARGE = ["rage attack 2", "utem-swordsmen attack 3", "peasants attack 2"]


def test_stopping_an_enemy_takes_one_units_share_out_of_the_attack():
    given = {"against_hand": "whirlwind", "against_crystals": "white"}
    assert blow(CHARGE, ["whirlwind utem-swordsmen"], **BAND, **given).damage == 4
    ring = Ring(**BAND, **given).to_melee()
    ring.go("rage attack 2")
    assert not ring.can("play whirlwind")


def test_a_share_that_is_removed_takes_its_element_with_it():
    given = {"hand": "rage", "units": "fire-mages", "against_units": "guardian-golems"}
    given |= {"source": "red", "against_hand": "whirlwind", "against_crystals": "white"}
    ring = blow(["rage powered", "fire-mages fire 3"], ["whirlwind fire-mages"], **given)
    assert (ring.damage, ring.duel.exchange.elements) == (4, 1)


def test_further_units_are_stopped_for_move():
    given = {"against_hand": "wings-of-wind,march", "against_crystals": "white", "night": True}
    ring = Ring(**BAND, **given, against_mana="black").to_melee()
    ring.go(*CHARGE)
    assert not ring.can("peasants utem-swordsmen")
    ring.go("march move 2", "wings-of-wind peasants utem-swordsmen")
    assert ring.damage == 2


def test_cancelling_or_weakening_an_attack_touches_one_units_share():
    fear = {"against_units": "peasants:banner-of-fear"}
    assert blow(CHARGE, ["peasants utem-swordsmen"], **BAND, **fear).damage == 7 - 3
    reflexes = {"against_hand": "swift-reflexes"}
    assert blow(CHARGE, ["swift-reflexes weaken peasants"], **BAND, **reflexes).damage == 7 - 1


def test_a_blocks_side_effect_hits_a_unit_in_the_attack_even_if_damage_gets_through():
    given = {"against_hand": "ice-shield", "against_crystals": "blue"}
    ring = blow(CHARGE, ["ice-shield powered utem-swordsmen"], **BAND, **given)
    assert (ring.damage, ring.aggressor.fighter.armor_cuts[:2]) == (4, [0, 3])


@pytest.mark.parametrize(("attack", "unhurt"), [(CHARGE[:2], 2), (CHARGE[1:2], 1)])
def test_an_exploding_shield_needs_the_attack_cut_to_0(attack, unhurt):
    given = {"against_hand": "burning-shield", "against_crystals": "red", "against_mana": "black"}
    ring = blow(attack, ["burning-shield powered utem-swordsmen"], **BAND, **given, night=True)
    assert len(ring.aggressor.unhurt) == unhurt


@pytest.mark.parametrize(("attack", "is_earned"), [(CHARGE[:2], False), (CHARGE[:1], True)])
def test_a_burning_shield_earns_its_attack_likewise(attack, is_earned):
    given = {"against_hand": "burning-shield", "against_crystals": "red"}
    ring = blow(attack, ["burning-shield basic"], **BAND, **given)
    if ring.stage == "spend":
        ring.go()
    assert ring.can("attack 4 fire") == is_earned


def test_enemies_count_the_hero_the_ready_units_and_those_in_the_attack():
    units = "peasants,foresters,herbalists:spent,utem-guardsmen:wounded"
    ring = blow(
        ["flame-wall powered"], hand="flame-wall", crystals="red", **NIGHT, against_units=units
    )
    assert ring.damage == 5 + 2 * 3
    given = {"against_hand": "flame-wall", "against_crystals": "red", "against_mana": "black"}
    ring = Ring(units=units, night=True, **given).to_melee()
    ring.go("peasants attack")
    ring.do("flame-wall powered block")
    assert sum(ring.duel.exchange.block.points) == 7 + 2 * 3


def test_cold_toughness_counts_the_attacks_elements():
    given = {"units": "altem-mages", "against_hand": "cold-toughness", "source": "blue"}
    ring = Ring(**given).to_melee()
    ring.go("altem-mages attack 5")
    ring.do("cold-toughness powered")
    assert sum(ring.duel.exchange.block.points) == 5 + 2


def test_a_rule_lasts_for_the_whole_fight():
    ring = blow(["agility move 2"], hand="agility,march")
    assert ring.damage == 2
    ring.do("done", "done")
    ring.go("march move 2")
    ring.go()
    assert ring.damage == 2


def test_units_that_take_no_damage_cannot_be_wounded():
    ring = Ring(hand="intimidate", against_hand="into-the-heat", against_units="peasants")
    ring.do("into-the-heat basic", "done", "done")
    ring.go("intimidate attack 3")
    ring.go()
    assert ring.damage == 3 and not ring.can("wound-unit")


def test_physical_attacks_are_doubled_in_melee():
    given = {"hand": "sword-of-justice,rage,fireball", "crystals": "red"}
    attack = ["sword-of-justice powered", "rage attack 2", "fireball basic"]
    assert blow(attack, **given).damage == 2 * 2 + 5


def test_influence_blocks_under_diplomacy():
    given = {"hand": "intimidate", "crystals": "red", "against_hand": "diplomacy,promise"}
    block = ["diplomacy influence 2", "promise influence 2"]
    assert blow(["intimidate attack 7"], block, **given).damage == 3


def test_a_discard_is_chosen_and_an_own_wound_lands():
    ring = blow(
        ["improvisation attack 3", "discard stamina", "blood-rage attack 5"],
        hand="improvisation,march,stamina,blood-rage",
    )
    assert (ring.damage, ring.aggressor.hand, ring.aggressor.wounds) == (8, ["march"], 1)


def test_mana_that_must_be_spent_at_once_is_lost_otherwise():
    given = {"hand": "rage,march,wound", "skills": "invocation"}
    ring = Ring(**given).to_melee()
    ring.do("invocation red")
    assert ring.can("rage powered")
    ring.do("sideways march")
    assert not ring.can("rage powered")


def test_a_banner_adds_points_and_fame():
    ring = blow(["peasants attack"], units="peasants:banner-of-glory")
    assert (ring.damage, ring.aggressor.fame) == (3, 1)
