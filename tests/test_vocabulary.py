"""The vocabulary pages are fresh, explain every field, and name nothing that is not there."""

import re
from typing import get_args

import pytest

from sim.aeons_end import effects, glossary, models
from sim.aeons_end.assembling import QUANTITIES
from sim.core import schemas
from sim.core.models import Entry
from sim.mage_knight.effects import RuleName
from sim.mage_knight.phrases import RULES
from tests.vocabulary import DOCUMENTED, Page, meanings_of, path_of, prose_of

each_game = pytest.mark.parametrize("game", DOCUMENTED)


@each_game
def test_the_page_is_fresh(game):
    assert path_of(game).read_text("utf-8") == Page(game).text(), "python -m tests.vocabulary"


@each_game
def test_every_effect_and_field_is_explained(game):
    page = Page(game)
    grouped = [effect for union in page.glossary.groups.values() for effect in get_args(union)]
    assert sorted(grouped, key=str) == sorted((m for m, s in page.tables.items() if s.tag), key=str)
    for model, schema in page.tables.items():
        assert prose_of(model), model
        fields = {field.encode_name for field in schema.fields}
        explained = {name for names in meanings_of(model) for name in names}
        assert explained <= fields, model
        told = [model, *(base for base in page.glossary.shared if issubclass(model, base))]
        explained.update(re.findall(r"`(\w+)`", " ".join(map(prose_of, told))))
        assert fields - explained - {"who", *Entry.__struct_fields__} == set(), model


@each_game
def test_the_page_names_no_word_that_content_cannot_use(game):
    page = Page(game)
    words = schemas.vocabulary_of(page.models.values()) | {k.replace("_", "-") for k in page.models}
    words = words.union(*(each.words for each in page.glossary.word_lists))
    named = set(re.findall(r"`([A-Za-z][\w-]*)`", page.text()))
    assert named - words - {"true", "false", "all", "home-made", "standard"} == set()


def test_the_word_lists_are_those_of_the_code():
    (rule, *_) = schemas.schema_of(models.Passive).fields
    assert glossary.COUNTS.words == set(QUANTITIES)
    assert glossary.WHO.words == set(get_args(effects.Who))
    assert glossary.PASSIVES.words == set(rule.type.values)
    assert set(RULES) == set(get_args(RuleName))
