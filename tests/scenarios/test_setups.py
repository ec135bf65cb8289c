"""Home-made world content, and the set-ups that are refused."""

import pytest

from sim.core.content import SavedFile
from sim.core.errors import InputError
from sim.mage_knight.combat.checking import load_fight_content
from sim.mage_knight.scenarios import components
from sim.mage_knight.scenarios.setups import Setup, check_setup, city_levels_of, read_setup
from sim.mage_knight.scenarios.tables import pack_table
from tests.commands import run
from tests.scenarios.position import content_with
from tests.scenarios.table import Table

CONTENT = content_with()
SOLO = "scenario.solo-conquest"


def with_text(text, *changes):
    return load_fight_content([SavedFile("mine.toml", text)], list(changes))


def copies(kind, original, count, fields=""):
    table = '[{0}.x{1}]\nextends = "{2}"\n{3}\n'
    return "".join(table.format(kind, n, original, fields.format(n=n + 7)) for n in range(count))


def test_names_are_read_as_people_type_them():
    setup = read_setup(CONTENT, "Full Coop", heroes="Tovak, ary,gold", bot="exp", city_levels="6")
    assert setup == Setup(
        "full-cooperation", 3, ("tovak", "arythea", "goldyx"), "expert", city_levels=(6,) * 4
    )
    assert read_setup(CONTENT, "first").players == 1
    assert read_setup(CONTENT, "first", pvp=True).players == 2
    assert read_setup(CONTENT, "solo", city_levels=[3, "4"]).city_levels == (3, 4)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scenario": "sollo-conquest"}, "Did you mean solo-conquest"),
        ({"scenario": "full"}, "ambiguous"),
        ({"players": 2}, "Solo Conquest is for 1 player, not 2"),
        ({"players": True}, "not True"),
        ({"scenario": "blitz", "players": 1}, "for 2, 3 or 4 players, not 1"),
        ({"scenario": "blitz", "heroes": "tovak,Tovak"}, "Tovak is named twice"),
        ({"heroes": "tovak,goldyx"}, "2 heroes are named for 1 player"),
        ({"heroes": "krang"}, "Krang has no skills.*hero.krang.skills_of"),
        ({"bot": "clever"}, "Unknown bot"),
        ({"pvp": True}, "no rival"),
        ({"scenario": "full-coop", "pvp": True}, "one team"),
        ({"city_levels": "1,2,3"}, "give 2 levels, one for each city, not 3"),
        ({"city_levels": (5, 12)}, "from 1 to 11, not 12"),
        ({"city_levels": 0}, "from 1 to 11, not 0"),
        ({"city_levels": "high"}, "no city level"),
        ({"city_levels": 2.5}, "no city level"),
        ({"scenario": "first", "city_levels": 3}, "no levels"),
    ],
)
def test_a_set_up_that_cannot_be_played(arguments, message):
    with pytest.raises(InputError, match=message):
        read_setup(CONTENT, **{"scenario": "solo-conquest", **arguments})


@pytest.mark.parametrize(
    "fields", [{"gifts": ("firebal",)}, {"tactic": "nap"}, {"heroes": ("x",)}, {"bot": "x"}]
)
def test_a_set_up_built_by_hand_is_checked_too(fields):
    with pytest.raises(InputError, match="Unknown"):
        pack_table(CONTENT, Setup("solo-conquest", 1, **fields))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (f"{SOLO}.one_player.countryside=12", "12 countryside tiles, but can draw from only 11"),
        (f"{SOLO}.one_player.core=5", "5 core tiles, but can draw from only 4"),
        (f"{SOLO}.left_out_tiles=core-5,core-6,core-7", "2 city tiles, but can draw from only 1"),
        (f"{SOLO}.one_player.countryside=1", "starts with 2 countryside tiles"),
        (f"{SOLO}.one_player.cities=3", "give 3 levels"),
        (f"{SOLO}.one_player.start_tile=core-1", "start"),
        (f"{SOLO}.one_player.extra_rounds=7", "12 rounds at most"),
        (f"{SOLO}.one_player=none", "one or more of"),
        (f"{SOLO}.countryside_order=core-1", "no countryside tile"),
        (f"{SOLO}.left_out_cards=firebal", "fireball"),
        ("scenario.first-reconnaissance.city_level_change=1", "cities are closed"),
        ("tile.core-1.east.site=red-city", "no other tile has any"),
        ("tile.core-1.east.site=portal", "none anywhere else"),
        ("tile.core-5.centre.terrain=lake", "terrain that can be entered"),
        ("tactic.rethink.number=1", "early-bird has this number too"),
        ("tactic.rethink.amount=none", "needs `amount`"),
        ("tactic.early-bird.amount=2", "takes no `amount`"),
        ("ruin.red-altar.enemies=green", "either `altar` or `enemies`"),
        ("terrain.lake.day_cost=2", "or `closed`"),
        ("site.glade.role=mine", "needs a `colour`"),
        ("hero.tovak.skills_of=goldyx", "cannot have `skills_of`"),
    ],
)
def test_a_mistake_in_the_worlds_content(change, message):
    with pytest.raises(InputError, match=message):
        load_fight_content(changes=change)


def test_a_card_can_be_given_twice_but_a_skill_cannot():
    check_setup(CONTENT, Setup("solo-conquest", 1, gifts=("fireball", "fireball")))
    with pytest.raises(InputError, match="Flight only once"):
        check_setup(CONTENT, Setup("solo-conquest", 1, gifts=("flight", "flight")))


def test_all_mistakes_are_told_at_once():
    text = """
    [tile.mine]
    extends = "core-1"
    east = { terrain = "dessert" }
    west = { site = "red-city" }
    [scenario.mine]
    extends = "solo-conquest"
    rounds = 0
    one_player = { core = 9 }
    """
    with pytest.raises(InputError) as refusal:
        with_text(text)
    assert all(part in str(refusal.value) for part in ("desert", "one city", "rounds", "9 core"))


@pytest.mark.parametrize(
    ("text", "changes", "message"),
    [
        ('[site.keep]\nname = "Old"', (), "keep has no `role`"),
        ("", ["site.keep.garrisons=[]"], "needs `garrisons`"),
        ("", ["site.glade.prices.healing=1"], "no `prices`"),
        ("", ['site.red-city.garrisons=[["red"], ["red"]]'], "from 1 to 2, not 5"),
        ("", ["level.3.fame=1"], "rises with every level"),
        ('[level.12]\nextends = "10"', (), "without a gap"),
        (
            "",
            [f"hero.{id_}.base=false" for id_ in ("tovak", "goldyx", "norowas")],
            "needs 2 heroes",
        ),
        (copies("site", "glade", 30), (), "room for 47 sites"),
        (copies("terrain", "hills", 7), (), "room for 16 terrains"),
        (copies("hero", "krang", 18), (), "room for 24 heroes"),
        (copies("pile", "red", 5), (), "room for 10 piles"),
        (copies("tactic", "rethink", 13, "number = {n}"), (), "room for 24 tactics"),
        (copies("ruin", "red-altar", 13, "copies = 20"), (), "room for 255 ruin tokens"),
        (copies("unit", "peasants", 11, "copies = 20"), (), "room for 255 unit cards"),
        (copies("card", "march", 4, "starting_copies = 16"), (), "room for 64 cards"),
    ],
    ids=lambda value: value if isinstance(value, str) and "[" not in value else "",
)
def test_content_that_serves_a_fight_but_no_scenario(text, changes, message):
    content = with_text(text, *changes)
    with pytest.raises(InputError, match=message):
        check_setup(content, Setup("solo-conquest", 1))


@pytest.mark.parametrize(
    ("change", "given", "levels"), [(-2, (), (3, 6)), (5, (), (10, 11)), (-3, (2, 9), (1, 6))]
)
def test_one_change_moves_all_city_levels(change, given, levels):
    content = content_with(f"{SOLO}.city_level_change={change}")
    assert city_levels_of(content, Setup("solo-conquest", 1, city_levels=given)) == levels


def test_a_hero_can_borrow_skills_and_their_owner_then_stays_out():
    content = content_with("hero.krang.skills_of=tovak")
    table = Table.dealt(read_setup(content, "full-conquest", 4, "krang"), content=content)
    assert sorted(p.id for p in table.players) == ["arythea", "goldyx", "krang", "norowas"]
    krang = table.players[table.game.focus]
    assert "savage-harvesting" in krang.hand + krang.deck
    assert "double-time" in table.read(krang.skill_pile, "skills")
    with pytest.raises(InputError, match="share their skills"):
        read_setup(content, "full-conquest", heroes="krang,tovak")


def test_home_made_entries_join_their_decks():
    content = with_text(
        copies("tile", "countryside-1", 1)
        + copies("card", "fireball", 1)
        + copies("enemy", "monks", 1),
        f"{SOLO}.expansions=home-made",
    )
    solo, full = content.scenarios["solo-conquest"], content.scenarios["full-conquest"]
    assert "x0" in components.tiles_of(content, solo, "countryside")
    assert "x0" in components.cards_of(content, solo, 1, "spell")
    assert "x0" in components.tokens_of(content, solo, "violet")
    assert "x0" not in components.tokens_of(content, full, "violet")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--site village", "Choose from: keep, mage-tower, monastery, dungeon, tomb, monster-den"),
        ("--terrain lake", "Choose from: plains, hills, forest, wasteland, desert, swamp, city."),
    ],
)
def test_a_single_fight_knows_only_the_places_where_one_can_happen(flags, message):
    assert message in " ".join(run(f"sim combat --enemy orc {flags}").err.split())
    assert CONTENT.settings["site"].find("d") == "dungeon"
    assert CONTENT.settings["terrain"].find("s") == "swamp"
