"""What the content models allow: as types to walk, and in a designer's words."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import msgspec.inspect as types

from sim.core.english import counted, listing

LARGEST_NUMBER = 2**31 - 1
"""The bound of a number whose model gives none."""

Rows = types.VarTupleType | types.ListType | types.SetType | types.FrozenSetType
Words = types.LiteralType | types.EnumType


@cache
def schema_of(model: type) -> types.StructType:
    schema = types.type_info(model)
    assert isinstance(schema, types.StructType)
    return schema


def alternatives(kind: types.Type) -> list[types.Type]:
    """The members of a union, or else the one type."""
    return list(kind.types) if isinstance(kind, types.UnionType) else [kind]


def bare(kind: types.Type) -> types.Type:
    """A type without its marks."""
    return kind.type if isinstance(kind, types.Metadata) else kind


def marks_of(kind: types.Type) -> dict[str, Any]:
    return (kind.extra or {}) if isinstance(kind, types.Metadata) else {}


def words_of(kind: Words) -> list[Any]:
    if isinstance(kind, types.EnumType):
        return [member.value for member in kind.cls]
    return list(kind.values)


def bounds_of(kind: types.IntType | types.FloatType) -> tuple[float, float]:
    low = kind.ge if kind.gt is None else kind.gt + isinstance(kind, types.IntType)
    high = kind.le if kind.lt is None else kind.lt - isinstance(kind, types.IntType)
    return -LARGEST_NUMBER if low is None else low, LARGEST_NUMBER if high is None else high


def sizes_of(kind: Rows | types.TupleType | types.DictType) -> tuple[int, int]:
    if isinstance(kind, types.TupleType):
        return len(kind.item_types), len(kind.item_types)
    return kind.min_length or 0, LARGEST_NUMBER if kind.max_length is None else kind.max_length


def span(low: float, high: float) -> str:
    """Such as `1 to 5` or `up to 8`, for the size of a list."""
    if low == high:
        return f"exactly {low}"
    if high == LARGEST_NUMBER:
        return f"at least {low}"
    return f"{low} to {high}" if low else f"at most {high}"


def reachable(roots: Iterable[types.Type]) -> Iterator[types.Type]:
    """Every type that these can hold, each table once, in the order in which they are met."""
    queue, seen = list(roots), set()
    for kind in map(bare, queue):
        if isinstance(kind, types.StructType):
            if kind.cls in seen:
                continue
            seen.add(kind.cls)
            queue += [field.type for field in kind.fields]
        queue += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        queue += [getattr(kind, n) for n in ("item_type", "value_type") if hasattr(kind, n)]
        yield kind


def vocabulary_of(models: Iterable[type]) -> set[str]:
    """Every field and fixed word that some models use."""
    words: set[str] = set()
    for kind in reachable(types.multi_type_info(list(models))):
        if isinstance(kind, types.StructType):
            words.update(field.encode_name for field in kind.fields)
            words.update(map(str, filter(None, (kind.tag_field, kind.tag))))
        elif isinstance(kind, Words):
            words.update(map(str, words_of(kind)))
    return words


def expected(kind: types.Type) -> str:
    """What a value must be, such as `a whole number from 0 to 99`."""
    members = (each for each in alternatives(kind) if not isinstance(each, types.NoneType))
    return listing(dict.fromkeys(map(_expected, members)), "or")


def _expected(marked: types.Type) -> str:
    match kind := bare(marked):
        case types.IntType() | types.FloatType():
            low, high = bounds_of(kind)
            return f"a {'whole ' * isinstance(kind, types.IntType)}number from {low} to {high:,}"
        case types.BoolType():
            return "true or false"
        case types.StrType() if target := marks_of(marked).get("kind"):
            return f"the id of a {target.replace('_', ' ')}, in quotes"
        case types.StrType():
            return "text in quotes"
        case types.LiteralType() | types.EnumType():
            return f"one of {', '.join(map(str, words_of(kind)))}"
        case types.StructType(tag_field=str(key)):
            return f'an effect, written {{ {key} = "..." }}'
        case types.StructType():
            names = [f.encode_name for f in kind.fields if f.required] or ["FIELD"]
            return f"a table, written {{ {', '.join(f'{name} = ...' for name in names)} }}"
        case types.DictType():
            return "a table of names, written { NAME = ... }"
        case types.TupleType():
            return f"a list of {counted(len(kind.item_types), 'value')}, in [ ]"
    return "a list, in [ ]" if isinstance(kind, Rows) else "another kind of value"
