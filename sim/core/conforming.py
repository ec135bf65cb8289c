"""Fitting a user's table to its model, and finding all that does not fit.

msgspec stops at the first mistake, and wants each word exactly. This walk forgives letter case, and
goes on past a mistake with its best guess, so that the game's own checks can still run.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import msgspec
import msgspec.inspect as types

from sim.core import schemas
from sim.core.documents import field_name, shown
from sim.core.mistakes import MAX_MISTAKES, Fault, Place, close_words, unknown
from sim.core.models import Model
from sim.core.names import slug
from sim.core.schemas import Rows, Words, alternatives, bare, expected

Resolver = Callable[[str, str], str | Fault]
"""Given a kind and a name: the id of the entry that is meant, or why there is none."""

_LOST: Any = object()
"""In place of a value that nothing could be made of."""
_SHAPES: dict[type, Any] = {
    dict: types.StructType | types.DictType,
    list: Rows | types.TupleType,
    str: Words | types.StrType,
    bool: types.BoolType,
    int: types.IntType | types.FloatType | Words,
    float: types.FloatType,
    type(None): types.NoneType,
}
_KNOWN = tuple(_SHAPES.values())


class Fitting:
    """One table, fitted. Where there are faults, `value` holds guesses and is only for checking.

    A table is not `whole` if what it extends is unknown. Only its single values are then checked.
    """

    def __init__(
        self, table: dict[str, Any], model: type[Model], resolve: Resolver, whole: bool = True
    ) -> None:
        self.whole = whole
        self.faults: list[Fault] = []
        """Those of single values."""
        self.conflicts: list[Fault] = []
        """Those between the fields of a table."""
        self._resolve = resolve
        self._doubted: set[Place] = set() if whole else {()}
        self._dropped: list[Place] = []
        self.value: Any = self._table(table, schemas.schema_of(model), ())
        if whole and not self.faults and not self.conflicts:
            try:
                # The kernels rely on the models' bounds, so msgspec has the last word.
                self.value = msgspec.convert(msgspec.to_builtins(self.value), model)
            except msgspec.ValidationError as error:
                self.faults.append(Fault(f"{error}."))

    @property
    def is_shaky(self) -> bool:
        """Whether a field of the entry itself is a guess."""
        return any(len(place) <= 1 for place in self._doubted)

    def as_written(self, fault: Fault) -> Fault | None:
        """A fault found in `value`, placed in the user's table. None if a guess may be to blame."""
        place = list(fault.field)
        for *row, gap in sorted(self._dropped, key=lambda place: (len(place), place[-1])):
            if place[: len(row)] == row and len(place) > len(row):
                index = place[len(row)]
                assert isinstance(index, int) and isinstance(gap, int)
                place[len(row)] = index + (index >= gap)
        field = tuple(place)
        for doubted in self._doubted:
            if field[: len(doubted)] == doubted or (field and doubted[:-1] == field):
                return None
        return fault.at(*field)

    def _fault(self, place: Place, problem: str) -> Any:
        self.faults.append(Fault(problem, place))
        return _LOST

    def _fit(self, raw: Any, kind: types.Type, place: Place) -> Any:
        value = self._value(raw, kind, place) if len(self.faults) < MAX_MISTAKES else _LOST
        if value is _LOST:
            self._doubted.add(place)
        return value

    def _value(self, raw: Any, kind: types.Type, place: Place) -> Any:
        members = alternatives(kind)
        if raw is None and not any(isinstance(each, types.NoneType) for each in members):
            raw = "none"
        shape = _SHAPES.get(type(raw), ())
        fits = [each for each in members if isinstance(bare(each), shape)]
        if not fits:
            return self._misshapen(raw, kind, place)
        first = bare(fits[0])
        if isinstance(raw, dict):
            return self._mapping(raw, [bare(each) for each in fits], place)
        if isinstance(first, Rows | types.TupleType):
            return self._row(raw, first, place)
        if isinstance(raw, str):
            return self._text(raw, fits, place)
        return raw if raw is None or isinstance(raw, bool) else self._number(raw, kind, fits, place)

    def _misshapen(self, raw: Any, kind: types.Type, place: Place) -> Any:
        members = [bare(each) for each in alternatives(kind)]
        if not all(isinstance(each, _KNOWN) for each in members):
            return raw
        self._fault(place, f"must be {expected(kind)}, not {shown(raw)}.")
        for row in members:
            # Forgotten brackets should not hide the mistakes inside.
            if isinstance(row, Rows) and isinstance(raw, dict):
                self._fit(raw, row.item_type, place)
        return _LOST

    def _number(self, raw: float, kind: types.Type, fits: list[types.Type], place: Place) -> Any:
        nearest = _LOST
        for member in map(bare, fits):
            if isinstance(member, Words) and raw in schemas.words_of(member):
                return raw
            if isinstance(member, types.IntType | types.FloatType):
                low, high = schemas.bounds_of(member)
                if low <= raw <= high:
                    return raw
                nearest = high if raw > high else low
        self._fault(place, f"must be {expected(kind)}, not {shown(raw)}.")
        self._doubted.add(place)
        return nearest

    def _text(self, raw: str, fits: list[types.Type], place: Place) -> Any:
        lists = [each for each in map(bare, fits) if isinstance(each, Words)]
        words = [word for each in lists for word in schemas.words_of(each) if isinstance(word, str)]
        free = next((each for each in fits if isinstance(bare(each), types.StrType)), None)
        if free is None:
            return self._word(raw, words, "word", place)
        return _spelling(raw, words) or self._free_text(raw, free, place)

    def _word(self, raw: str, words: Sequence[str], noun: str, place: Place) -> Any:
        if word := _spelling(raw, words):
            return word
        self.faults.append(unknown(noun, raw, words).at(*place))
        return next(iter(close_words(raw, words, cutoff=0.7)), _LOST)

    def _free_text(self, raw: str, marked: types.Type, place: Place) -> Any:
        kind, marks = bare(marked), schemas.marks_of(marked)
        assert isinstance(kind, types.StrType)
        raw = unicodedata.normalize("NFC", raw)
        if kind.min_length and not raw:
            return self._fault(place, "cannot be empty.")
        if kind.max_length is not None and len(raw) > kind.max_length:
            return self._fault(place, f"has {len(raw)} characters; the most is {kind.max_length}.")
        if re.search("[\ud800-\udfff]", raw):
            return self._fault(place, "is not valid Unicode. Type it again.")
        if kind.pattern and not re.search(kind.pattern, raw) and not raw.isprintable():
            return self._fault(place, "cannot hold control characters or line breaks.")
        if "kind" not in marks:
            return slug(raw) or raw if "word" in marks else raw
        id_ = self._resolve(marks["kind"], raw)
        if isinstance(id_, Fault):
            self.faults.append(id_.at(*place))
            self._doubted.add(place)
            return raw
        return id_

    def _check_size(self, size: int, kind: Any, place: Place) -> bool:
        low, high = schemas.sizes_of(kind)
        if not low <= size <= high:
            self._fault(place, f"must hold {schemas.span(low, high)}, not {size}.")
        return low <= size <= high

    def _row(self, raw: list[Any], kind: Rows | types.TupleType, place: Place) -> Any:
        right_size = self._check_size(len(raw), kind, place)
        fixed = isinstance(kind, types.TupleType)
        kinds = (
            kind.item_types if isinstance(kind, types.TupleType) else [kind.item_type] * len(raw)
        )
        pairs = enumerate(zip(raw, kinds, strict=False))
        items = [self._fit(item, each, (*place, n)) for n, (item, each) in pairs]
        lost = [(*place, n) for n, item in enumerate(items) if item is _LOST]
        low, high = schemas.sizes_of(kind)
        if len(items) - len(lost) < low or (fixed and not right_size):
            return _LOST
        self._dropped += lost
        return tuple(item for item in items if item is not _LOST)[:high]

    def _mapping(self, raw: dict[str, Any], fits: list[Any], place: Place) -> Any:
        kind = fits[0]
        if isinstance(kind, types.DictType):
            self._check_size(len(raw), kind, place)
            items = {k: self._fit(item, kind.value_type, (*place, k)) for k, item in raw.items()}
            kept = list(items.items())[: schemas.sizes_of(kind)[1]]
            return {k: _stand_in(kind.value_type) if item is _LOST else item for k, item in kept}
        if key := kind.tag_field:
            tables = {str(each.tag): each for each in fits}
            if not isinstance(raw.get(key), str):
                return self._fault(place, f'must say what it does, as in {key} = "{kind.tag}".')
            word = self._word(raw[key], list(tables), "effect", (*place, key))
            if word is _LOST:
                return _LOST
            kind, raw = tables[word], {name: item for name, item in raw.items() if name != key}
        return self._table(raw, kind, place)

    def _table(self, raw: dict[str, Any], kind: types.StructType, place: Place) -> Any:
        fields = {field_name(field.encode_name): field for field in kind.fields}
        given = self._named(raw, fields, kind, place)
        values, in_doubt = {}, False
        for key, field in fields.items():
            at, value = (*place, field.encode_name), _LOST
            if key in given:
                value = self._fit(given[key], field.type, at)
            elif field.required and self.whole:
                self._fault(place, f"needs `{field.encode_name}`: {expected(field.type)}.")
                self._doubted.add(at)
            if value is not _LOST:
                values[field.name] = value
            elif field.required:
                values[field.name] = _stand_in(field.type)
                # Such a word, like a card's type, decides what the other fields may be.
                in_doubt |= isinstance(bare(field.type), Words)
        table = _unchecked(kind.cls)(**values)
        if in_doubt:
            self._doubted.add(place)
        elif self.whole:
            self._find_conflicts(table, kind.cls, place)
        return table

    def _named(
        self, raw: dict[str, Any], fields: dict[str, Any], kind: types.StructType, place: Place
    ) -> dict[str, Any]:
        """The values by their fields, a misspelt one under the field that was likeliest meant."""
        given = {key: item for key, item in raw.items() if key in fields}
        for key, item in raw.items():
            if key not in fields and len(self.faults) < MAX_MISTAKES:
                noun = f"`{kind.tag}` field" if kind.tag else "field"
                self.faults.append(unknown(noun, key, fields).at(*place, key))
                for meant in close_words(key, fields.keys() - given.keys(), cutoff=0.7)[:1]:
                    given[meant] = item
        return given

    def _find_conflicts(self, table: Any, model: Any, place: Place) -> None:
        conflicts = list(getattr(table, "conflicts", tuple)())
        try:
            if not conflicts and hasattr(model, "__post_init__"):
                model.__post_init__(table)
        except ValueError as error:
            conflicts = [str(error)]
        for conflict in conflicts:
            named = [(*place, name) for name in re.findall(r"`(\w+)", conflict.partition(";")[0])]
            if self._doubted.isdisjoint([*named, *((*at, 0) for at in named)]):
                self.conflicts.append(Fault(f"{conflict}.", place))


def _spelling(raw: str, words: Sequence[str]) -> str | None:
    """The word that this is, but for letter case, spaces and underscores."""
    if raw in words:
        return raw
    typed = slug(raw)
    return next((word for word in words if slug(word) == typed), None)


@cache
def _unchecked(model: Any) -> Any:
    """A model that can be made even though its fields conflict."""
    tag = model.__struct_config__.tag
    return type(model)(model.__name__, (model,), {"__post_init__": lambda self: None}, tag=tag)


def _stand_in(marked: types.Type) -> Any:
    """Some value of a type, for a required field that has none."""
    kind = bare(alternatives(marked)[0])
    if isinstance(kind, types.StructType):
        required = {field.name: _stand_in(field.type) for field in kind.fields if field.required}
        return _unchecked(kind.cls)(**required)
    if isinstance(kind, types.TupleType):
        return tuple(map(_stand_in, kind.item_types))
    if isinstance(kind, Rows):
        return tuple(_stand_in(kind.item_type) for _ in range(kind.min_length or 0))
    if isinstance(kind, Words):
        return schemas.words_of(kind)[0]
    if isinstance(kind, types.IntType | types.FloatType):
        low, high = schemas.bounds_of(kind)
        return min(max(low, 0), high)
    return {types.StrType: "?", types.BoolType: False, types.DictType: {}}.get(type(kind))
