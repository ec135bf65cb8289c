"""Each site, ruin token and city shop (MK-G33, MK-G49 to MK-G76)."""

from collections import Counter

import pytest

from tests.scenarios.scenes import (
    FAR,
    HERE,
    E,
    discards,
    gains,
    hero,
    next_round,
    rivals,
    solo,
    stack,
    step,
    team,
)

UNITS = "peasants,red-cape-monks,utem-swordsmen,fire-mages,altem-mages"
LAST_LEVEL = 99
"""With this fame no level-up adds to a reward."""


def shopping(site, influence=0, table=None, **has):
    laid, a = solo(site, table, **{"hand": "march,promise", **has})
    laid.until("turn")
    a.do("interact")
    a.gain(influence=influence)
    return laid, a


@pytest.mark.parametrize(
    ("reputation", "influence"),
    [*enumerate([-5, -3, -2, -1, -1, 0, 0, 0, 1, 1, 2, 2, 3, 5], start=-6)],
)
def test_reputation_adds_influence(reputation, influence):
    assert shopping("village", reputation=reputation)[1].influence == influence


@pytest.mark.parametrize(
    ("site", "reputation"),
    [("village", -7), ("glade", 0), ("mine-red", 0), ("ruins", 0), ("dungeon @a", 0), ("", 0)],
)
def test_where_nobody_will_deal(site, reputation):
    table, a = solo(site, reputation=reputation)
    table.until("turn")
    assert a.can("rest") and not a.can("interact")


def test_the_reputation_modifier_is_fixed_as_the_interaction_starts():
    _, a = shopping("village", hand="threaten,promise", crystals="red", reputation=2)
    a.do("threaten powered")
    assert (a.reputation, a.influence) == (1, 1 + 5)


@pytest.mark.parametrize(
    ("site", "units"),
    [
        ("village", "peasants"),
        ("monastery", "red-cape-monks fire-mages"),
        ("keep @a", "utem-swordsmen"),
        ("mage-tower @a", "fire-mages"),
        ("red-city @a", "altem-mages"),
        ("white-city @a", UNITS.replace(",", " ")),
    ],
)
def test_who_is_recruited_where(site, units):
    table, _ = shopping(site, 20, {"unit_offer": UNITS})
    assert [label[8:] for label in table.options if label.startswith("recruit")] == units.split()


def test_a_unit_costs_its_price_and_a_command_token_and_is_not_replaced():
    table, a = shopping("village", 3, {"unit_offer": "peasants,herbalists,foresters"})
    assert not a.can("recruit peasants")
    a.gain(influence=4)
    a.do("recruit peasants")
    assert (a.units, a.influence) == (["peasants"], 3)
    a.do("recruit herbalists")
    assert a.units == ["herbalists"] and table.offer("unit_offer") == ["foresters"]
    assert table.read(table.game.disbanded, "units") == ["peasants"]


def test_a_disbanded_units_banner_is_discarded():
    units = "foresters:banner-of-glory,herbalists"
    _, a = shopping("village", 4, {"unit_offer": "peasants"}, units=units, fame=8)
    a.do("recruit peasants", "foresters")
    assert (a.units, a.discard) == (["herbalists", "peasants"], ["banner-of-glory"])


def test_w18_bought_and_played_healing_add_up():
    has = {"hand": "tranquility,promise,wound*7", "units": "herbalists", "crystals": "green"}
    _, a = shopping("village", 9, **has)
    a.do("tranquility basic heal", "herbalists heal", *["buy-healing"] * 3)
    assert (a.healing, a.influence) == (6, 0)


def test_a_monastery_heals_for_two_and_a_unit_takes_its_level():
    _, a = shopping("monastery", 4, units="utem-swordsmen:wounded")
    a.do("buy-healing")
    assert not a.can("heal-unit")
    a.do("buy-healing", "heal-unit")
    assert (a.units, a.influence, a.healing) == (["utem-swordsmen"], 0, 0)


def test_a_monastery_teaches_the_advanced_actions_of_the_unit_offer():
    table, a = shopping("monastery", 11, {"lessons": "agility,ambush"})
    a.do("buy-lesson ambush")
    assert (a.deck[0], a.influence, table.offer("lessons")) == ("ambush", 5, ["agility"])
    assert not a.can("buy-lesson") and not a.can("buy-action")


@pytest.mark.parametrize("site", ["mage-tower @a", "blue-city @a"])
def test_a_spell_costs_seven_and_a_mana_of_its_colour(site):
    spells = {"spell_offer": "fireball,snowstorm,tremor"}
    table, a = shopping(site, 0, spells, crystals="blue")
    a.gain(influence=6 - a.influence)
    assert not a.can("buy-spell")
    a.gain(influence=1)
    assert table.matching("buy-spell") == table.matching("buy-spell snowstorm")
    top = table.read(table.game.spells)[0]
    a.do("buy-spell")
    assert (a.deck[0], a.influence, a.crystals) == ("snowstorm", 0, [])
    assert table.offer("spell_offer") == ["fireball", "tremor", top]


def test_the_green_city_sells_advanced_actions_seen_or_blind():
    table, a = shopping("green-city @a @a", 10, {"action_offer": "agility,ambush,training"})
    first, second = table.read(table.game.actions)[:2]
    a.do("buy-action blind", "buy-action agility")
    assert (a.deck[:2], a.influence) == (["agility", first], 0)
    assert table.offer("action_offer") == ["ambush", "training", second]


def test_the_red_city_sells_artifacts_for_the_end_of_the_turn():
    table, a = shopping("red-city @a", 11)
    a.do("buy-artifact")
    assert (a.influence, gains(table, a)) == (0, [])
    a.end_turn()
    assert gains(table, a) == ["artifact"]


def test_the_white_city_adds_elite_units_to_the_offer():
    table, a = shopping("white-city @a", 1, {"unit_offer": "peasants"})
    elite = table.read(table.game.elites, "units")[0]
    a.do("buy-elite")
    assert (table.offer("unit_offer"), a.influence) == (["peasants", elite], 0)


@pytest.mark.parametrize("colour", ["red", "blue", "green", "white"])
def test_no_city_heals_or_keeps_anothers_shop(colour):
    table, _ = shopping(
        f"{colour}-city @a", 30, hand="promise,wound", crystals="red,blue,green,white"
    )
    wares = {label.split()[0] for label in table.options if label.startswith("buy")}
    shops = {"red": "artifact", "blue": "spell", "green": "action", "white": "elite"}
    assert wares == {f"buy-{shops[colour]}"}


def test_a_rivals_tower_and_city_are_open_and_only_own_shields_count():
    for site, influence in (("mage-tower @b", 0), ("red-city @b @b @a", 1)):
        _, a, _ = rivals(hexes={E: site})
        a.walk(E)
        a.do("interact")
        assert (a.influence, a.reputation) == (influence, 0)


def test_plundering_once_between_turns():
    table, a = solo("village")
    a.do("plunder")
    assert (a.reputation, len(a.hand), table.asking) == (-1, 4, "turn") and a.can("interact")
    a.end_turn()
    assert a.can("plunder")


@pytest.mark.parametrize(("round_", "mana"), [(1, "gold"), (2, "black")])
def test_a_glade_gives_mana_for_the_turn(round_, mana):
    assert solo("glade", {"round": round_})[1].mana == [mana]


@pytest.mark.parametrize(("pile", "left"), [("hand", (0, 1)), ("discard", (1, 0))])
def test_a_glade_takes_one_wound(pile, left):
    _, a = solo("glade", hand="march,wound", discard="wound", units="peasants:wounded")
    a.end_turn(pile)
    assert (a.hand_wounds, a.discard_wounds) == left and a.units == ["peasants:wounded"]


@pytest.mark.parametrize("colour", ["red", "blue", "green", "white"])
def test_w21_a_mine_gives_a_crystal_every_turn_up_to_three(colour):
    table, a = solo(f"mine-{colour}", crystals=colour)
    for count in (2, 3, 3):
        a.end_turn()
        assert (a.crystals, a.mana) == ([colour] * count, [])
    assert [len(table.logged(event)) for event in ("mines", "crystal", "no-room")] == [3, 2, 1]


def test_a_keep_is_won_with_no_reward_and_no_interaction_that_turn():
    table, a = solo({E: "keep"}, fame=LAST_LEVEL)
    a.walk(E)
    table.fight()
    assert (table[E].owner, a.at, a.conquests) == (a, E, 1) and not a.can("interact")
    a.end_turn()
    assert a.can("interact") and not gains(table, a)


@pytest.mark.parametrize(("defeated", "fame", "owner"), [("guardsmen", 2, "a"), ("", 0, "b")])
def test_a_rivals_keep_hires_a_defender_worth_half_its_fame(defeated, fame, owner):
    table, a, b = rivals(hexes={E: "keep @b"})
    stack(table, "grey", "guardsmen")
    a.walk(E)
    assert table.game.battle.defenders == 1
    table.fight(defeated)
    assert (a.fame, a.reputation, table[E].owner.name) == (fame, -1, owner)
    assert (a.conquests, b.conquests) == (owner == "a", owner == "b")
    assert not table[E].enemies and discards(table, "grey") == ["guardsmen"]


def test_an_allys_keep_is_entered_in_peace():
    table, a, b = team(hexes={E: "keep @b"})
    a.walk(E)
    assert a.can("interact") and (a.reputation, table[E].owner) == (0, b)


def test_a_tower_gives_a_spell_of_the_offer():
    table, a = solo({E: "mage-tower"}, {"spell_offer": "chill,tremor,expose"}, fame=LAST_LEVEL)
    a.walk(E)
    table.fight()
    table.until("gain-card")
    a.do("tremor")
    assert a.deck[0] == "tremor" and len(table.offer("spell_offer")) == 3


def test_w20_a_burnt_monastery_gives_one_of_two_artifacts_and_is_gone():
    table, a = solo("monastery", fame=LAST_LEVEL)
    first, second = table.read(table.game.artifacts)[:2]
    a.do("enter")
    assert (a.reputation, table[HERE].piles) == (-3, ["violet"])
    table.fight()
    table.until("gain-card")
    assert sorted(table.options) == sorted([first, second])
    a.do(second)
    assert (a.deck[0], table.read(table.game.artifacts)[-1]) == (second, first)
    a.end_turn()
    assert not (a.can("interact") or a.can("enter")) and a.conquests == 1
    assert len(table.offer("lessons")) == 1
    next_round(table)
    assert not table.offer("lessons")


@pytest.mark.parametrize(
    ("site", "pile", "reputation"),
    [("monastery", "violet", -3), ("dungeon", "brown", 0), ("tomb", "red", 0)],
)
def test_a_fresh_enemy_is_discarded_after_a_loss(site, pile, reputation):
    table, a = solo(site)
    a.do("enter")
    table.fight("")
    assert discards(table, pile) == table.battle and not table[HERE].enemies
    assert (a.at, a.reputation, table[HERE].site, table[HERE].owner) == (
        HERE,
        reputation,
        site,
        None,
    )


def test_a_dens_survivor_stays_known():
    table, a = solo("monster-den")
    a.do("enter")
    met = table.battle
    table.fight("")
    a.end_turn()
    assert (table[HERE].enemies, table[HERE].hidden) == (met, 0)
    a.do("enter")
    assert table.battle == met


def test_the_spawning_grounds_replace_their_dead_face_down():
    table, a = solo("spawning-grounds")
    stack(table, "brown", "medusa,gargoyle,werewolf")
    a.do("enter")
    table.fight("medusa")
    assert (table[HERE].enemies, table[HERE].hidden) == (["gargoyle", "werewolf"], 1)
    assert (a.fame, a.adventures) == (5, 0)


def spoils(words, seed=0):
    """The piles fought, the types of card gained, and the crystals with the fame for black."""
    table, a = solo(words, {"seed": seed}, fame=LAST_LEVEL)
    a.do("enter")
    piles = table[HERE].piles
    table.fight()
    fame = a.fame
    assert not gains(table, a) and not a.crystals
    a.end_turn()
    assert (a.adventures, a.reputation, table[HERE].owner) == (1, 0, a)
    assert a.can("enter") == (words in ("dungeon", "tomb"))
    return " ".join(piles), " ".join(gains(table, a)), len(a.crystals) + a.fame - fame


@pytest.mark.parametrize(
    ("words", "piles", "cards", "crystals"),
    [
        ("monster-den", "brown", "", 2),
        ("spawning-grounds", "brown brown", "artifact", 3),
        ("tomb", "red", "artifact spell", 0),
        ("ruins green-and-brown", "brown green", "artifact", 0),
        ("ruins green-and-green", "green green", "", 4),
        ("ruins brown-and-violet", "brown violet", "spell", 4),
        ("ruins grey-and-white", "grey white", "artifact spell", 0),
        ("ruins grey-and-brown", "brown grey", "artifact", 0),
        ("ruins brown-and-red", "brown red", "artifact artifact", 0),
        ("ruins green-and-red", "green red", "advanced-action artifact", 0),
    ],
)
def test_an_adventures_enemies_and_reward(words, piles, cards, crystals):
    assert spoils(words) == (piles, cards, crystals)


@pytest.mark.many_games
def test_a_dungeon_gives_a_spell_one_time_in_three():
    cards = Counter(spoils("dungeon", seed)[1] for seed in range(45))
    assert set(cards) == {"spell", "artifact"} and 8 <= cards["spell"] <= 22


@pytest.mark.parametrize("site", ["dungeon", "tomb"])
def test_a_conquered_dungeon_gives_only_fame(site):
    table, a, b = rivals(hero(fame=LAST_LEVEL), hexes={HERE: f"{site} @b"})
    a.do("enter")
    table.fight()
    a.end_turn()
    assert a.fame > LAST_LEVEL and (gains(table, a), a.adventures, table[HERE].owner) == ([], 0, b)


def test_a_reward_unit_is_free_of_any_icon_and_waits_for_the_level_up():
    offer = {"unit_offer": "altem-mages,peasants"}
    table, a = solo("ruins grey-and-violet", offer, units="foresters", fame=3)
    a.do("enter")
    assert table[HERE].piles == ["grey", "violet"]
    table.fight()
    table.until("gain-unit")
    a.do("altem-mages")
    assert (a.level, a.units) == (3, ["foresters", "altem-mages"])


def test_whoever_kills_a_ruins_last_enemy_takes_it_all():
    table, a, b = rivals(second=hero(E), hexes={HERE: "ruins green-and-green"})
    stack(table, "green", "prowlers,diggers")
    a.do("enter")
    table.fight("prowlers")
    a.hero.hex = table.number_at(FAR)
    a.end_turn()
    b.gain(move=2)
    b.do(step(HERE), "enter")
    assert table.battle == ["diggers"]
    table.fight()
    b.end_turn()
    assert (a.crystals, b.crystals) == ([], ["blue", "green", "red", "white"])
    assert (a.reputation, table[HERE].owner, table[HERE].ruin) == (0, b, None)


@pytest.mark.parametrize("colour", ["red", "blue", "green", "white"])
def test_an_altar_takes_three_mana_for_seven_fame(colour):
    table, a = solo(f"ruins {colour}-altar", crystals=f"{colour}*2")
    assert not a.can("worship") and not a.can("enter")
    a.gain(mana=colour)
    a.do("worship")
    while table.asking == "pay":
        table.choose(0)
    assert (a.fame, a.crystals, a.adventures, table[HERE].ruin) == (7, [], 1, None)


@pytest.mark.parametrize(
    ("shields", "leader"), [("@b", "b"), ("@b @a", "a"), ("@a @b @b", "a"), ("@b @b @a", "b")]
)
def test_a_city_is_led_by_most_shields_and_then_the_earliest(shields, leader):
    table, a, _ = rivals(hexes={E: f"city red-city monks {shields}"})
    a.walk(E)
    table.fight()
    assert (table[E].owner.name, a.at) == (leader, E)
