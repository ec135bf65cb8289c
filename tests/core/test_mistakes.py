"""Every mistake is told at once, each in its place, and none is made up."""

import json
from pathlib import Path

import pytest

from sim.core.content import SavedFile, load_library
from sim.core.mistakes import ContentError
from sim.games import GAMES
from tests.commands import ROOT, run

SPELL = '[card.x]\nname = "X"\ntype = "spell"\n'


def mistakes(game, *texts, changes=()):
    files = [SavedFile(f"{number}.toml", text) for number, text in enumerate(texts)]
    with pytest.raises(ContentError) as refusal:
        GAMES[game].load_content(files, changes)
    return [mistake.to_dict() for mistake in refusal.value.mistakes]


def places(found):
    return sorted((m["id"] or "", m["field"] or "", m["nearest"] or "") for m in found)


def test_all_kinds_of_mistake_are_found_in_one_entry_and_across_files():
    first = """[card.x]
        name = "X"
        type = "spel"
        cots = 100
        play = [{ do = "aether" }]
        cast = [
          "damage",
          { do = "damge", amout = 2, per = "charge" },
          { do = "if", count = "lief", at_least = 1, then = [7, { do = "hurt-minion" }] },
          { do = "destroy", who = "ally", card = "sprak" },
        ]
    """
    second = """[nemesis.y]
        name = "Y"
        cards = ["clave", "z"]
        unleash = [{ do = "add-tokens", counter = "flod" }]
        counters.flood = { start = 9, most = 5 }
        goals = [{ count = "flod", at_least = 5 }]
        [nemesis-card.z]
        name = "Z"
        tier = 1
        type = "minion"
        tokens = 2
        persistent = [{ do = "hurt" }]
    """
    found = mistakes("aeons-end", first, second, changes="card.jade.cost=-1")
    assert places(found) == [
        ("jade", "cost", ""),
        ("x", "", ""),
        ("x", "cast.0", ""),
        ("x", "cast.1.amout", "amount"),
        ("x", "cast.1.do", "damage"),
        ("x", "cast.1.per", "charges"),
        ("x", "cast.2.count", "life"),
        ("x", "cast.2.then.0", ""),
        ("x", "cast.2.then.1", ""),
        ("x", "cast.3.card", "spark"),
        ("x", "cost", ""),
        ("x", "cots", "cost"),
        ("x", "type", "spell"),
        ("y", "", ""),
        ("y", "cards.0", "cleave"),
        ("y", "counters.flood", ""),
        ("y", "goals.0.count", "flood"),
        ("y", "unleash.0.counter", "flood"),
        ("z", "", ""),
        ("z", "", ""),
        ("z", "persistent.0", ""),
    ]
    assert [m["file"] for m in found] == ["0.toml"] * 12 + ["1.toml"] * 8 + [found[-1]["file"]]


def test_each_side_of_a_mage_knight_card_is_checked_beside_its_other_mistakes():
    text = """[card.x]
        name = "X"
        type = "spell"
        hero = "tovac"
        basic = [{ do = "attack", amount = 1, element = "fier" }, { do = "block", amount = 1 }]
        powered = [{ do = "wound-unit" }, { do = "bond" }]
    """
    assert places(mistakes("mage-knight", text)) == [
        ("x", "", ""),
        ("x", "basic", ""),
        ("x", "basic.0.element", "fire"),
        ("x", "hero", "tovak"),
        ("x", "powered.0", ""),
        ("x", "powered.1", ""),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('type = "spell"', 'type = "qqq"'),
        ('type = "minion"\nlife = 5', 'type = "minion"\nlife = "5"'),
        ('type = "minion"', 'tpye = "minion"'),
        ("[nemesis-card.undertow]", "[nemesis-cards.undertow]"),
        ("[nemesis.tide-mother.counters.", "[nemesis.tide-mother.counter."),
        ('who = "each"', 'who = "qqq"'),
        ('name = "Brine Eel"\ntier = 1', 'name = "Brine Eel"\ntier = "one"'),
        ("at_least = 12", "at_least = 1.5"),
        ("start = 2", "start = 5000"),
        ('unleash = [{ do = "add-tokens", counter = "flood" }]', 'unleash = { do = "add-tokens" }'),
        ("life = 60", 'extends = "qqq"'),
        ('extends = "brine-eel"\ntier = 2', 'extends = "brine-el"'),
    ],
)
def test_one_slip_is_one_mistake(old, new):
    text = (ROOT / "notebooks" / "home-made.toml").read_text("utf-8")
    assert old in text
    (_,) = mistakes("aeons-end", text.replace(old, new))


def test_letter_case_and_names_change_nothing_in_aeons_end():
    text = (ROOT / "notebooks" / "home-made.toml").read_text("utf-8")
    shouted = text
    for word in ("spell", "open-breaches", "ally", "crystal", "open", "flood", "undertow", "hurt"):
        shouted = shouted.replace(f'"{word}"', f'"{word.upper().replace("-", " ")}"')
    load = GAMES["aeons-end"].load_content
    digests = {load([SavedFile("a", each)], ()).library.digest() for each in (text, shouted)}
    assert len(digests) == 1 and shouted != text


def test_changes_need_fit_together_only_at_the_end():
    changes = ["enemy.prowlers.attacks=none", "enemy.prowlers.summons=1"]
    assert GAMES["mage-knight"].load_content((), changes).enemies["prowlers"].summons == 1
    assert len(mistakes("mage-knight", changes=changes[:1])) == 1
    mage = GAMES["aeons-end"].load_content((), "mage.kadir.breaches.3=none").mages["kadir"]
    assert mage.breaches[3] == "none"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SPELL + "wide = True", "true and false in lower case"),
        (SPELL + "set = base", "words in double quotes"),
        (SPELL + "set = \u201cbase\u201d", "straight quotes"),
        (SPELL + "cost: 3", "Write = between"),
        (SPELL + 'cast = [{ do = "damage",\n amount = 2 }]', "stays on one line"),
        (SPELL + SPELL, "repeats what stands above it"),
        ("[card.불]", "goes in quotes"),
        ("[card.my spell]", "goes in quotes"),
        ('[card]\nname = "X"\ncost = 1', "[KIND.ID]"),
        (SPELL + "cost = 0x" + "F" * 5000, "from 0 to 99, not a number of over 30 digits"),
        ("format = 0x" + "F" * 5000, "upgrade"),
        ("a" + ".a" * 1_000_000 + " = 1", "nested over 16 levels"),
        (SPELL + "cast = " + '[{ do = "repeat", then = ' * 8 + "[]" + " }]" * 8, "nested over 16"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_slip_or_an_excess_is_named_with_its_mend(text, message):
    (mistake,) = mistakes("aeons-end", text)
    assert message in mistake["problem"]


def test_a_games_check_that_fails_on_a_guess_hides_no_mistake():
    def load(text):
        files = [SavedFile("a", text)]
        load_library("aeons-end", GAMES["aeons-end"].models, files, check=lambda _: 1 / 0)

    with pytest.raises(ContentError, match="cots"):
        load(SPELL + "cots = 1")
    with pytest.raises(ZeroDivisionError):
        load(SPELL)


def test_checking_stops_at_a_hundred_mistakes():
    assert len(mistakes("aeons-end", "".join(f"card.c{n}.cots = 1\n" for n in range(5000)))) == 100


def test_check_gives_the_mistakes_of_every_file_as_json(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.toml").write_text(SPELL + "cots = 3\ncast = []")
    Path("big.toml").write_text("#" * 5_000_001)
    finished = run("sim check a.toml --json")
    problem = "unknown field 'cots'. Did you mean cost?"
    mistake = {"file": "a.toml", "kind": "card", "id": "x", "field": "cots", "nearest": "cost"}
    answer = {"valid": False, "mistakes": [mistake | {"problem": problem}], "rows": []}
    assert (finished.status, json.loads(finished.out)) == (2, answer)
    found = json.loads(run("sim check big.toml a.toml gone.toml --json").out)["mistakes"]
    assert [each["file"] for each in found] == ["big.toml", "gone.toml"]
    assert "limit of 5 MB" in found[0]["problem"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (lambda: "\n" * 200_001, "over 200,000 lines"),
        (lambda: f"a = [{'1,' * 100_000}]", "over 100,000 values"),
        (lambda: "a = " + "[" * 200_000, "nested over 16"),
        (lambda: "a" + '."#"' * 5000 + " = 1", "nested over 16"),
        (lambda: "".join(f"[card.c{n}]\n" for n in range(5001)), "over 5,000 entries"),
    ],
)
def test_what_would_be_slow_to_read_is_refused_unread(text, problem):
    (found,) = mistakes("aeons-end", text())
    assert problem in found["problem"]


@pytest.mark.parametrize("form", ["# '{}", 'a = "\\"{}"', "a = '{}'", 'a = """"\n{}"""'])
def test_quotes_and_comments_hold_no_values(form):
    (found,) = mistakes(
        "aeons-end", "[card.x]\nextends = 'jade'\nb = 1\n" + form.format(".a," * 60_000)
    )[:1]
    assert found["field"] == "b"


def test_an_l5r_condition_with_nothing_to_test_does_not_hide_the_other_cards_mistakes():
    event = '[card.{}]\nname = "X"\ntype = "event"\nside = "conflict"\nplay_if = [{}]\n'
    found = mistakes("l5r", event.format("x", "{}") + event.format("y", '"here"'))
    assert {mistake["id"] for mistake in found} == {"x", "y"}


def test_a_long_card_cannot_be_shared_without_end(monkeypatch):
    monkeypatch.setattr("sim.aeons_end.checking.MAX_SHARED_EFFECTS", 25)
    card = '[nemesis-card.k]\nname = "K"\ntier = 1\ntype = "attack"\neffect = [%s]\n'
    nemesis = '[nemesis.n%d]\nname = "N"\nlife = 9\nunleash = []\ncards = ["k"]\n'
    text = card % ('{ do = "unleash" },' * 10) + "".join(nemesis % n for n in range(5))
    (found,) = mistakes("aeons-end", text)
    assert found["id"] == "n2" and "over 25 effects" in found["problem"]
