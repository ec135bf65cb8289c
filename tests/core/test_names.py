import unicodedata

import pytest

from sim.core.errors import InputError
from sim.core.names import NameIndex, quoted, slug, split_list

INDEX = NameIndex(
    "thing",
    {
        "green": ("orc", "오크"),
        "orc-summoners": ("오크 소환사",),
        "rage": (),
        "rage-born": ("rage",),
    },
)


@pytest.mark.parametrize(
    ("name", "id_"),
    [
        ("Wolf Riders", "wolf-riders"),
        (" WOLF_riders ", "wolf-riders"),
        ("I Don\N{RIGHT SINGLE QUOTATION MARK}t Give a Damn!", "i-dont-give-a-damn"),
        ("Épée", "epee"),
        (unicodedata.normalize("NFD", "오크"), "오크"),
    ],
)
def test_slug(name, id_):
    assert slug(name) == id_


@pytest.mark.parametrize(
    "typed",
    ["rage*2", "2x rage", "2 rage", "2xrage", "rage x2", "rage,rage,", "rage;\nrage", ["rage"] * 2],
)
def test_two_of_a_name(typed):
    assert split_list(typed) == ["rage", "rage"]


def test_an_x_in_a_name_is_no_count():
    assert split_list("2 xaxos, phoenix") == ["xaxos", "xaxos", "phoenix"]


@pytest.mark.parametrize("typed", ["rage*201", "x" * 5000, "9" * 5000 + "x rage"])
def test_an_endless_list_or_name_is_refused(typed):
    with pytest.raises(InputError):
        split_list(typed)


@pytest.mark.parametrize(
    ("name", "id_"),
    [
        ("rage", "rage"),
        ("orc", "green"),
        ("오크", "green"),
        ("오크소", "orc-summoners"),
        ("RageB", "rage-born"),
    ],
)
def test_ids_beat_aliases_and_aliases_beat_prefixes(name, id_):
    assert INDEX.find(name) == id_


@pytest.mark.parametrize(
    ("name", "message"),
    [("ra", "ambiguous. Name one of: rage, rage-born"), ("grean", "mean green"), ("-", "Unknown")],
)
def test_a_name_that_fits_several_or_none(name, message):
    with pytest.raises(InputError, match=message):
        INDEX.find(name)


def test_quoted_text_is_short_and_printable():
    assert quoted("\x1b" + "a" * 99) == "'\\x1b" + "a" * 39 + "...'"
