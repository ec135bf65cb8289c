"""Content files as people save them, and `--set` as people type it."""

import unicodedata

import pytest

from sim.core.errors import InputError
from sim.mage_knight.combat.checking import load_fight_content
from tests.commands import HOME_MADE

TEXT = HOME_MADE.read_text("utf-8")
SAVED_AS = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 without a mark": TEXT.encode("utf-16-be"),
    "Windows line ends": TEXT.replace("\n", "\r\n").encode(),
    "old Mac line ends": TEXT.replace("\n", "\r").encode(),
    "decomposed letters": unicodedata.normalize("NFD", TEXT).encode(),
    "capitals": TEXT.replace("armor", "Armor").replace("enemy.bog-", "ENEMY.Bog_").encode(),
    "capitals in values": TEXT.replace('"green"', '"Green"')
    .replace('"advanced-action"', '"ADVANCED ACTION"')
    .replace('"attack"', '"Attack"')
    .encode(),
    "a Korean name for an id": TEXT.replace('"green"', '"오크"').encode(),
    "a name as id": TEXT.replace("card.epee", 'card."Épée"').encode(),
    "no header": TEXT[TEXT.index("[enemy") :].encode(),
    "a quoted format": TEXT.replace("format = 1", 'format = "1"').encode(),
}


@pytest.fixture
def load(tmp_path):
    def write_and_load(raw):
        (tmp_path / "mine.toml").write_bytes(raw if isinstance(raw, bytes) else raw.encode())
        return load_fight_content(tmp_path / "mine.toml")

    return write_and_load


def test_the_format_1_file_still_loads():
    content = load_fight_content(HOME_MADE)
    assert content.enemies["bog-troll"].attacks[0].amount == 4
    assert content.index("enemy").find("늪트롤") == "bog-troll"
    assert content.cards["epee"].powered[0].element == "fire"
    assert "bog-troll" not in load_fight_content().enemies


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_means_the_same_however_it_is_saved(load, form):
    assert load(SAVED_AS[form]).library.digest() == load_fight_content(HOME_MADE).library.digest()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "armor = 5",
            "armour = 5",
            "bog-troll.armour: unknown field 'armour'. Did you mean armor?",
        ),
        ("armor = 5", "", "enemy.bog-troll: needs `armor`: a whole number from 1 to 99"),
        ("armor = 5", "armor = 5.5", "enemy.bog-troll.armor: must be a whole number"),
        (
            "armor = 5",
            "armor = 65541",
            "enemy.bog-troll.armor: must be a whole number from 1 to 99, not 65541",
        ),
        ("armor = 5", "armor = 5\nArmor = 6", "mean the same"),
        ("armor = 5", "armor =\N{NO-BREAK SPACE}5", "Correct 'armor =\\xa05'"),
        ('"poison"', '"poisn"', "abilities.0: unknown word 'poisn'. Did you mean poison?"),
        ('"block", amount = 2', '"blok"', "basic.0.options.1.do: unknown effect 'blok'"),
        ('"green"', '"gren"', "unknown pile 'gren'. Did you mean green"),
        ("[{ amount = 4 }]", "[]", "either `attacks` or `summons`"),
        ("[{ amount = 4 }]", "[{ amount = 50 }, { amount = 50 }]", "add up to 99"),
        ("Bog Troll", "Bog\\u001b[2J", "name: cannot hold control characters"),
        ('colour = "red"', 'colour = "red"\npowered_name = "\\u009b"', "control characters"),
        ("enemy.bog-troll", "enemy.green", "another meaning"),
        ("card.epee", "card.peasants", "another meaning"),
        ("enemy.bog-troll", "enemies.bog-troll", "Did you mean enemy?"),
        ("[enemy.bog-troll]", "[[enemy]]", "[KIND.ID]"),
        ("format = 1", "format = 2", "upgrade tabletop-sim"),
        ("mage-knight", "l5r", "is for the game 'l5r'"),
        ("format = 1", "format = " + "[" * 5000 + "]" * 5000, "nested"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_named_with_its_file_and_place(load, old, new, message):
    with pytest.raises(InputError, match=r"mine\.toml") as refusal:
        load(TEXT.replace(old, new))
    assert message in str(refusal.value)


def test_a_legacy_encoding_is_refused_with_its_line(load):
    with pytest.raises(InputError, match=r"line 7: not UTF-8.*Save it as UTF-8"):
        load(TEXT.replace("Épée", "Epee").encode("cp949"))


def test_a_later_file_replaces_an_entry_whole_and_changes_come_last(tmp_path):
    later = tmp_path / "later.toml"
    later.write_text(TEXT.replace('abilities = ["poison"]', "copies = 3"), "utf-8")
    troll = load_fight_content([HOME_MADE, later], "enemy.bog-troll.fame=9").enemies["bog-troll"]
    assert (troll.abilities, troll.copies, troll.fame) == ((), 3, 9)


@pytest.mark.parametrize(
    ("change", "field", "value"),
    [
        ("Enemy.Shadow.Armor = 2", "armor", 2),
        ("enemy.shadow.name=Big Shadow", "name", "Big Shadow"),
        ('enemy.shadow.abilities=["swift"]', "abilities", ("swift",)),
        ("enemy.shadow.abilities=[swift, brutal]", "abilities", ("swift", "brutal")),
        ("enemy.shadow.abilities=swift", "abilities", ("swift",)),
        ("enemy.shadow.abilities=none", "abilities", ()),
        ("enemy.shadow.elusive_armor=none", "elusive_armor", None),
        ({"enemy.shadow.elusive_armor": None}, "elusive_armor", None),
        ({"enemy.shadow.name": "12"}, "name", "12"),
    ],
)
def test_a_change_sets_its_field(change, field, value):
    assert getattr(load_fight_content((), change).enemies["shadow"], field) == value


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("enemy.shadow.attacks.1.amount=2", "a list of 1, counted from 0"),
        ("enemy.shadow.armor.0=2", "holds a value"),
        ("site.keep.garrisons=[[]]", "must hold at least 1"),
        ("site.red-city.bonus.armor=10", "from 0 to 9"),
    ],
)
def test_a_change_that_does_not_fit_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        load_fight_content((), change)
