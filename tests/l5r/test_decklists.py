import json
import pickle
import random
import unicodedata

import pytest

from sim.core.errors import InputError
from sim.l5r.content import load_content
from sim.l5r.deck_rules import Bag, copies_in
from sim.l5r.decklists import find_deck, parse_deck
from tests.commands import run, run_json
from tests.l5r.lists import CARDS, CONTENT, FORMATS, emerald, jigoku, page
from tests.test_docs import examples

LION = CONTENT.decks["lion"]


def parse(text, content=CONTENT):
    return parse_deck(content, text, "deck.txt")


def refusal(text):
    with pytest.raises(InputError) as error:
        parse(text).accepted(allow_illegal=False)
    return str(pickle.loads(pickle.dumps(error.value)))


def changed(clan, **differences):
    copies = copies_in(CONTENT.decks[clan])
    copies.update({id_.replace("_", "-"): n for id_, n in differences.items()})
    return copies


@pytest.mark.parametrize("write", FORMATS.values(), ids=FORMATS)
def test_every_format_gives_each_reference_deck(write):
    for deck in CONTENT.decks.values():
        reading = parse(write(deck))
        assert copies_in(reading.deck) == copies_in(deck)
        assert reading.deck.provinces[0] == deck.provinces[0]
        assert not reading.breaches


@pytest.mark.parametrize("write", FORMATS.values(), ids=FORMATS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_list_saved_on_windows(tmp_path, write, encoding):
    path = tmp_path / "deck.txt"
    path.write_bytes(write(LION).replace("'", "\u2019").replace("\n", "\r\n").encode(encoding))
    assert find_deck(CONTENT, path) == parse(write(LION)).deck


@pytest.mark.parametrize(
    "line",
    [
        *["3x Akodo Gunso", "3 X AKODO GUNSŌ", "3\takodo-gunso", "3xAkodo Gunso", "x3 Akodo Gunso"],
        *[
            "Akodo Gunso x3",
            "Akodo Gunso (3)",
            "Akodo Gunso,3",
            "3,Akodo Gunso,",
            "- 3 Akodo Gunso",
        ],
        *["3\u00d7\u00a0Akodo Gunso\u200b", "3 Akodo Gunso (Gen Con 2017)", "3 Akodo Gunso # good"],
        *["2 Akodo Gunso\n1 Akodo Gunso", "Akodo Gunso\n" * 3, "3 Akodo Gunso\n0 Not Yet"],
        *["== Characters ==\n3 Akodo Gunso", "Akodo Gunso x3 (Core)"],
        unicodedata.normalize("NFD", "3 Akodo Gunsō"),
    ],
)
def test_ways_to_type_a_line(line):
    text = jigoku(LION)
    assert parse(text.replace("3 Akodo Gunsō (Core Set)", line)).deck == parse(text).deck


@pytest.mark.parametrize("write", [jigoku, emerald])
def test_a_list_pasted_from_a_chat(write):
    assert parse(f"// mine\n```json\n{write(LION)}\n```\n").deck == parse(write(LION)).deck


def test_every_card_is_found_by_name_and_by_id():
    for id_, card in CARDS.items():
        assert "unknown" not in refusal(f"1 {card.name}\n1 {id_}\n1 01-{id_}")


def test_unknown_cards_and_breaches_are_told_together():
    lines = jigoku(LION, changed("lion", banzai=1)).split("\n")
    lines[8:10] = ["3 Ikoma Prodigi", "3x Tadaka (Some Later Pack)"]
    message = refusal("\n".join(lines))
    assert "line 9: unknown card 'Ikoma Prodigi'. Did you mean Ikoma Prodigy" in message
    assert "line 10: unknown card 'Tadaka'" in message
    assert "4 copies of Banzai!" in message
    assert "--content" in message
    assert "needs 40" not in message


def test_a_later_card_with_a_core_name_is_another_card(tmp_path):
    text = jigoku(LION).replace("Toturi (Core Set)", "Toturi (Children of the Empire)")
    assert "[card.akodo-toturi-2]" in refusal(text)
    assert "later card" in refusal(emerald(LION).replace("akodo-toturi", "akodo-toturi-2"))
    (tmp_path / "more.toml").write_text(
        '[card.akodo-toturi-2]\nextends = "akodo-toturi"\nname = "Akodo Toturi"'
    )
    content = load_content([tmp_path / "more.toml"])
    assert dict(parse(text, content).deck.dynasty)["akodo-toturi-2"] == 3
    assert "4 copies of Akodo Toturi" in parse(text + "1 Akodo Toturi", content).breaches[0]


def test_a_title_is_never_a_lost_card():
    stronghold, role, *rest = page(LION).split("\n")
    assert parse("\n".join(["Pride march", stronghold, role, *rest])).deck.name == "Pride march"
    assert "line 1: unknown card" in refusal("\n".join(["Hisu Mori Toride", role, *rest]))
    assert "line 1: unknown card" in refusal("\n".join(["Keper of Fire", stronghold, *rest]))
    assert "line 1" in parse("\n".join(["Support of the Crab", stronghold, *rest])).notes[0]


@pytest.mark.parametrize("line", ["The Art of War (stronghold)", "Stronghold: The Art of War"])
def test_choosing_the_stronghold_province(line):
    reading = parse(jigoku(LION).replace("1 The Art of War (Core Set)", line))
    assert (reading.deck.provinces[0], reading.notes) == ("the-art-of-war", ())


@pytest.mark.parametrize(
    ("clan", "spent", "pool"),
    [
        *[("crab", 13, 13), ("crane", 9, 10), ("dragon", 10, 10), ("lion", 12, 13)],
        *[("phoenix", 12, 13), ("scorpion", 10, 10), ("unicorn", 13, 13)],
    ],
)
def test_the_reference_decks_are_legal(clan, spent, pool):
    assert Bag(CARDS, copies_in(find_deck(CONTENT, clan.upper()))).splash()[1:] == (spent, pool)


@pytest.mark.parametrize(
    ("copies", "expected"),
    [
        (changed("lion", banzai=-1), ["conflict deck has 39 cards"]),
        (changed("lion", miya_mystic=3, otomo_courtier=2), []),
        (changed("lion", miya_mystic=3, otomo_courtier=3), ["dynasty deck has 46 cards"]),
        (changed("lion", hida_kisada=1), ["Hida Kisada is a Crab dynasty card"]),
        (changed("lion", akodo_toturi=1), ["4 copies of Akodo Toturi"]),
        (changed("lion", keeper_of_fire=-1), ["cost 12 influence and it has 10", "keeper role"]),
        (changed("lion", seeker_initiate=1), ["needs a seeker role"]),
        (changed("lion", way_of_the_dragon=1), ["no influence cost"]),
        (changed("lion", let_go=-1, reprieve=1), ["Crab and Dragon"]),
        (changed("lion", shameful_display=-1, kuroi_mori=1), ["Phoenix province"]),
        (changed("lion", shameful_display=-1, night_raid=1), ["2 fire provinces"]),
        (changed("dragon", shameful_display=-1, night_raid=1), ["3 fire provinces"]),
        (changed("crane", the_art_of_peace=-1, manicured_garden=1), ["2 copies of Manicured"]),
        (changed("crane", steward_of_law=3), ["6 copies"]),
        (changed("crane", steward_of_law=4), ["11 characters", "7 copies"]),
        (changed("lion", yojin_no_shiro=-1), ["no stronghold"]),
        (changed("lion", shizuka_toshi=1, keeper_of_air=1), ["2 strongholds", "2 roles"]),
    ],
)
def test_deck_building_rules(copies, expected):
    problems = [breach.problem for breach in Bag(CARDS, copies).breaches()]
    assert len(problems) == len(expected), problems
    assert all(words in problem for words, problem in zip(expected, problems, strict=True))


def test_a_single_core_deck_needs_thirty_cards():
    deck = {"cards": changed("lion", banzai=-3, charge=-3, let_go=-3, assassination=-1)}
    assert not parse(json.dumps(deck | {"format": "single-core"})).breaches
    skirmish = parse(json.dumps(deck | {"format": "skirmish"}))
    assert "30 cards" in skirmish.breaches[0]
    assert "skirmish" in skirmish.notes[0]


def test_an_illegal_deck_is_played_if_allowed_and_it_can_be_dealt(capsys):
    text = jigoku(LION, changed("lion", banzai=2))
    assert "--allow-illegal" in refusal(text)
    assert dict(parse(text).accepted(allow_illegal=True).conflict)["banzai"] == 5
    assert "5 copies of Banzai!" in capsys.readouterr().err
    for copies in (changed("lion", banzai=17), changed("lion", shameful_display=-1)):
        with pytest.raises(InputError, match="cannot be dealt"):
            parse(jigoku(LION, copies))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no cards"),
        ("https://example.org/decks/1\n", "link"),
        ('{"cards": {"banzai": 3', "not valid JSON"),
        ('{"success": false}', 'no "cards"'),
        ('{"cards": {"banzai": -1}}', "no count"),
        ('{"cards": {"banzai": 1, "banzai": 2}}', "twice"),
        ("1 Banzai\n" * 501, "over 500 lines"),
        ("1 " + "(" * 400, "line 1"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_deck(text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    ("name", "words"),
    [("lino", "lion"), ("cra", "ambiguous"), ("lion.txt", "No such file"), (3, "cannot be 3")],
)
def test_what_names_no_deck(name, words):
    with pytest.raises(InputError, match=words):
        find_deck(CONTENT, name)


def test_sim_check_takes_deck_lists_with_their_content(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.toml").write_text(examples("l5r-decks", "toml")[0])
    (tmp_path / "lion.json").write_text(emerald(LION))
    (tmp_path / "mine.txt").write_text(jigoku(LION) + "2 Border Veteran", "utf-8")
    legal, mine = run_json("sim check lion.json mine.txt cards.toml")["rows"]
    assert "Influence: 12 of 13, on Dragon." in legal["text"]
    assert "Dynasty (42)" in mine["text"]
    finished = run("sim check mine.txt lion.json")
    assert (finished.status, finished.out.split("\n")[0]) == (2, "Legal: Quiet court.")
    assert "unknown card 'Border Veteran'" in finished.err
    assert not json.loads(run("sim check mine.txt --json").out)["valid"]


def test_a_damaged_list_gives_a_deck_or_a_message():
    chance, outcomes = random.Random(1), set()
    for write in list(FORMATS.values()) * 20:
        text = list(write(LION))
        text[chance.randrange(len(text))] = chance.choice('\n\0 09x(){}[]":,/#²')
        try:
            outcomes.add(len(parse("".join(text)).deck.provinces))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {5, "refused"}
