"""Random changes to real entries: by the models' own types, with junk, and in the text itself."""

import copy
import json
import re
from functools import cache

import msgspec
import msgspec.inspect as types

from sim.core import schemas
from sim.core.mistakes import parts_of
from sim.games import GAMES

JUNK = [
    *(-1, 0, 128, 256, 32768, 2**31, 2**63, 10**40, 1.5, float("nan"), float("inf"), True, False),
    *("", " ", "none", "NONE", "?", "0", "\x00", "é" * 81, "불", "{n}", "<script>", "=1+1"),
    *([], [[]], [{}], [1, "a"], {}, {"do": 1}, {"do": "choose"}, {"": {}}, {"extends": "?"}),
]
SCRAPS = [*"[]{}\"'=,.#\n\\\t\u00a0\ufeff", "[[", '"""', "0x" + "F" * 5000, "1979-05-27", "true"]


def toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{toml(key)} = {toml(item)}' for key, item in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return str(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def text_of(tables):
    return "".join(
        f"[{kind}.{toml(id_)}]\n" + "".join(f"{toml(k)} = {toml(v)}\n" for k, v in table.items())
        for (kind, id_), table in tables.items()
    )


def table_of(value):
    """A checked value as a person would write it, with no defaults."""
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        table = {config.tag_field: config.tag} if config.tag else {}
        for field in schemas.schema_of(type(value)).fields:
            if (item := getattr(value, field.name)) != field.default:
                table[field.encode_name] = table_of(item)
        return table
    if isinstance(value, dict):
        return {key: table_of(item) for key, item in value.items()}
    return [table_of(item) for item in value] if isinstance(value, tuple) else value


@cache
def shipped(game):
    """The game's entries, every effect in them, and the words that each field holds."""
    entries = GAMES[game].load_content((), ()).library.entries
    effects, words = [], {}
    for place, part in parts_of(entries):
        if isinstance(part, msgspec.Struct) and part.__struct_config__.tag:
            effects.append(part)
        elif isinstance(part, str):
            words.setdefault(place[-1], []).append(part)
    return entries, effects, words


def slots(holder, key, kind):
    """Each place where a value stands or could stand, with its type."""
    yield holder, key, kind
    value = holder.get(key) if isinstance(holder, dict) else holder[key]
    for member in map(schemas.bare, schemas.alternatives(kind)):
        if isinstance(value, dict) and isinstance(member, types.StructType):
            if value.get(member.tag_field) == member.tag:
                for field in member.fields:
                    yield from slots(value, field.encode_name, field.type)
        elif isinstance(value, dict) and isinstance(member, types.DictType):
            for name in value:
                yield from slots(value, name, member.value_type)
        elif isinstance(value, list) and isinstance(member, schemas.Rows | types.TupleType):
            kinds = getattr(member, "item_types", None) or [member.item_type] * len(value)
            for number, each in zip(range(len(value)), kinds, strict=False):
                yield from slots(value, number, each)


class Mutator:
    def __init__(self, game, rng):
        self.rng, self.models = rng, GAMES[game].models
        self.entries, self.effects, self.words = shipped(game)

    def value(self, marked, name="", depth=0):
        """A value of a type, often at its limits."""
        rng = self.rng
        marked = rng.choice(
            [each for each in schemas.alternatives(marked) if not isinstance(each, types.NoneType)]
        )
        match kind := schemas.bare(marked):
            case types.IntType():
                low, high = schemas.bounds_of(kind)
                return min(max(rng.choice([low, high, 0, 1, 1, 2, 2, 3, 5, 9]), low), high)
            case types.BoolType():
                return rng.random() < 0.5
            case types.LiteralType():
                return rng.choice(kind.values)
            case types.StrType() if target := schemas.marks_of(marked).get("kind"):
                return rng.choice(list(self.entries[target]))
            case types.StrType():
                return rng.choice(self.words.get(name) or self.words["per"])
            case types.StructType() if kind.tag and (depth > 3 or rng.random() < 0.3):
                return table_of(rng.choice(self.effects))
            case types.StructType():
                given = [f for f in kind.fields if f.required or rng.random() < 0.35]
                table = {kind.tag_field: kind.tag} if kind.tag else {}
                return table | {f.encode_name: self.value(f.type, f.name, depth + 1) for f in given}
            case types.DictType():
                return {rng.choice(self.words["per"]): self.value(kind.value_type, "", depth + 1)}
            case types.TupleType():
                return [self.value(each, name, depth) for each in kind.item_types]
        low, high = schemas.sizes_of(kind)
        size = min(max(rng.choice([0, 1, 1, 1, 2, 3]), low), high)
        return [self.value(kind.item_type, name, depth + 1) for _ in range(size)]

    def mutated(self, tables, wild=False):
        """The entries with one thing changed. Unless `wild`, every value keeps its type."""
        rng, key = self.rng, self.rng.choice(list(tables))
        tables = tables | {key: copy.deepcopy(tables[key])}
        _, *places = slots(tables, key, schemas.schema_of(self.models[key[0]]))
        holder, name, kind = rng.choice(places)
        old = holder.get(name) if isinstance(holder, dict) else holder[name]
        roll = rng.random()
        if wild and roll < 0.6:
            holder[name] = copy.deepcopy(rng.choice(JUNK))
        elif wild and roll < 0.7:
            tables[key]["extends"] = rng.choice(
                [*self.entries[key[0]], *(id_ for _, id_ in tables)]
            )
        elif old is not None and roll > 0.9:
            del holder[name]
        elif isinstance(holder, list) and roll < 0.4:
            holder.insert(name, self.value(kind))
        elif isinstance(old, list) and roll < 0.2:
            holder[name] = copy.deepcopy(old * rng.choice([2, 2, 4, 12]))
        else:
            holder[name] = self.value(kind, name)
        return tables

    def garbled(self, text):
        """Text with a slip of the hand in it."""
        rng = self.rng
        pieces = re.findall(r"[\w-]+|.", text, re.DOTALL)
        at = rng.randrange(len(pieces))
        word = pieces[at]
        slips = ["", word * 2, word.upper(), word[1:], word[::-1], rng.choice(pieces)]
        pieces[at] = rng.choice([*slips, rng.choice(SCRAPS)])
        return "".join(pieces)
