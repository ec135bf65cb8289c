"""Each game's vocabulary page, from its models. `python -m tests.vocabulary` rewrites them."""

import importlib
import importlib.util
import inspect
import json
import re
import textwrap
from pathlib import Path
from typing import get_args

import msgspec
import msgspec.inspect as types

from sim.core import schemas
from sim.core.english import listing
from sim.core.models import Entry, hyphenate
from sim.games import GAMES

DOCS = Path(__file__).parents[1] / "docs"


def glossary_of(game):
    module = f"sim.{game.replace('-', '_')}.glossary"
    return importlib.import_module(module).GLOSSARY if importlib.util.find_spec(module) else None


DOCUMENTED = [game for game in GAMES if glossary_of(game)]


def path_of(game):
    return DOCS / f"{game}-vocabulary.md"


def prose_of(model):
    """A model's own docstring on one line, without its attributes."""
    return " ".join(inspect.cleandoc(model.__doc__ or "").partition("Attributes:")[0].split())


def meanings_of(model):
    """What the `Attributes:` of a model and its bases say, by the fields that they name."""
    meanings = {}
    for base in model.__mro__[::-1]:
        section = inspect.cleandoc(base.__doc__ or "").partition("Attributes:")[2]
        for names, text in re.findall(r"^    (\w[\w, ]*): (.*(?:\n     .*)*)", section, re.M):
            meanings[tuple(names.split(", "))] = " ".join(text.split())
    return meanings


def code(words, conjunction=""):
    quoted = [f"`{word}`" for word in words]
    return listing(quoted, conjunction) if conjunction else ", ".join(quoted)


def link(title, text=None):
    return f"[{text or title.lower()}](#{title.lower().replace(' ', '-')})"


def paragraph(text):
    return textwrap.fill(text, 100, break_on_hyphens=False, break_long_words=False)


def table(headings, rows):
    lines = [headings, *rows]
    lines = [f"| {' | '.join(cells)} |".replace("  |", " |") for cells in lines]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def title_of(model):
    return f"{hyphenate(model.__name__).replace('-', ' ').capitalize()} table"


class Page:
    def __init__(self, game):
        self.models, self.glossary = GAMES[game].models, glossary_of(game)
        reached = schemas.reachable(types.multi_type_info(list(self.models.values())))
        self.tables = {each.cls: each for each in reached if isinstance(each, types.StructType)}

    def text(self):
        return "\n\n".join(filter(None, self._blocks())) + "\n"

    def _blocks(self):
        glossary = self.glossary
        yield f"# {glossary.title} vocabulary"
        yield paragraph(
            "Every kind, field and effect that a [content file](content.md) can use. **Bold** "
            "fields are required. This page is made from the models and their docstrings by "
            "`python -m tests.vocabulary`."
        )
        yield "## Entries"
        for kind, model in self.models.items():
            yield from self._section(f"`{kind.replace('_', '-')}`", model)
        yield "## Tables within entries"
        for model, schema in self.tables.items():
            if not schema.tag and model not in self.models.values():
                yield from self._section(title_of(model), model)
        yield "## Effects"
        yield paragraph(
            "An effect is a table whose `do` names it, and a list does all of its effects. A field "
            "with no value shown is true or false, and false if left out."
        )
        for base, title in glossary.shared.items():
            yield from self._section(title, base)
        for title, union in glossary.groups.items():
            yield f"### {title}"
            yield table(["`do`", "Fields", "Does"], map(self._effect, get_args(union) or [union]))
        for words in glossary.word_lists:
            yield from (f"## {words.title}", paragraph(words.introduction))
            rows = ([code(key.split(", ")), text] for key, text in words.meanings.items())
            yield table(["Word", "Means"], rows)
        for title, text in glossary.notes.items():
            yield from (f"## {title}", text if "\n" in text else paragraph(text))

    def _section(self, title, model):
        yield from (f"### {title}", paragraph(prose_of(model)))
        shared, fields = self._fields(model)
        meanings = {name: text for names, text in meanings_of(model).items() for name in names}
        rows = {}
        for field in fields:
            meaning = meanings.get(field.encode_name, "")
            # Fields that share a meaning share a row.
            key = meaning or field.name, self._value(field.type), self._default(field), meaning
            rows.setdefault(key, []).append(self._name(field))
        cells = [[", ".join(names), *key[1:]] for key, names in rows.items()]
        width = 4 if meanings else 3
        if cells:
            headings = ["Field", "Value", "Default", "Meaning"]
            yield table(headings[:width], (row[:width] for row in cells))
        if shared:
            yield f"With the fields of {listing(shared)}."
        if fresh := getattr(model, "as_copy", None):
            reset = (f"`{name} = {json.dumps(value)}`" for name, value in fresh.items() if value)
            lost = [name for name, value in fresh.items() if not value]
            has = [*reset, *[f"none of the original's {code(lost, 'or')}"] * bool(lost)]
            yield paragraph(f"A [copy](content.md#starting-from-another-entry) has {listing(has)}.")

    def _fields(self, model):
        """Links to the fields that a model shares with others, and its own."""
        bases = [base for base in self.glossary.shared if base in model.__mro__[1:]]
        told = {name for base in bases for name in base.__struct_fields__}
        told |= set(Entry.__struct_fields__) if issubclass(model, Entry) else set()
        fields = [field for field in schemas.schema_of(model).fields if field.name not in told]
        return [link(self.glossary.shared[base]) for base in bases], fields

    def _effect(self, model):
        shared, fields = self._fields(model)
        own = []
        for field in fields:
            value, default = self._value(field.type), self._default(field)
            said = "" if value == "true or false" and not default else f": {value}"
            own.append(self._name(field) + said + f" (default {default})" * bool(default))
        return [f"`{model.__struct_config__.tag}`", "<br>".join(shared + own), prose_of(model)]

    def _name(self, field):
        return f"**`{field.encode_name}`**" if field.required else f"`{field.encode_name}`"

    def _default(self, field):
        default = field.default
        if default in (msgspec.NODEFAULT, None, ()) or isinstance(default, msgspec.Struct):
            return ""
        if isinstance(default, bool):
            return "`true`" * default
        return f"`{default}`" if isinstance(default, str) and default.islower() else str(default)

    def _value(self, kind):
        members = [m for m in schemas.alternatives(kind) if not isinstance(m, types.NoneType)]
        return " or ".join(dict.fromkeys(map(self._member, members)))

    def _member(self, marked):
        match kind := schemas.bare(marked):
            case types.IntType() | types.FloatType():
                low, high = schemas.bounds_of(kind)
                return f"{low} or more" if high == schemas.LARGEST_NUMBER else f"{low} to {high}"
            case types.StrType():
                marks = schemas.marks_of(marked)
                if "kind" in marks:
                    return f"id of a {marks['kind'].replace('_', ' ')}"
                return "a name" if marks else "text"
            case types.LiteralType() | types.EnumType():
                return self._words(sorted(schemas.words_of(kind), key=str))
            case types.StructType():
                return "an effect" if kind.tag else link(title_of(kind.cls))
            case types.DictType():
                return f"by name: {self._value(kind.value_type)}"
            case types.TupleType():
                return f"list of {len(kind.item_types)}: {self._value(kind.item_types[0])}"
            case _ if isinstance(kind, schemas.Rows):
                sizes, item = schemas.sizes_of(kind), self._value(kind.item_type)
                size = "" if sizes == (0, schemas.LARGEST_NUMBER) else f" of {schemas.span(*sizes)}"
                return "effects" if (item, size) == ("an effect", "") else f"list{size}: {item}"
        return schemas.expected(marked)

    def _words(self, words):
        for known in self.glossary.word_lists:
            if known.words <= set(words):
                more = [word for word in words if word not in known.words]
                return ", ".join([link(known.title), *[code(more)] * bool(more)])
        return code(words)


if __name__ == "__main__":
    for game in DOCUMENTED:
        path_of(game).write_text(Page(game).text(), "utf-8")
