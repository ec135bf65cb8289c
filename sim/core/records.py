"""Typed records: annotated classes that describe both a NumPy dtype and a kernel's argument."""

from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Mask = int
"""A set of up to 63 small numbers, one bit each."""

Records = NDArray[Any]


@cache
def layout(record: type) -> np.dtype[Any]:
    """The dtype that an annotated class describes.

    A field is an `int` (64 bits), `Int8`, `Int16`, `Int32`, a `float`, another such class, or a
    row of any of these, written `Annotated[list[Int8], 6]`.
    """
    fields = []
    for name, hint in get_type_hints(record, include_extras=True).items():
        fields.append((name, _field_dtype(hint)))
    return np.dtype(fields, align=True)


def _field_dtype(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is not Annotated:
        return np.dtype({int: np.int64, float: np.float64}.get(hint) or layout(hint))
    base, detail = get_args(hint)
    if get_origin(base) is list:
        return np.dtype((_field_dtype(get_args(base)[0]), (detail,)))
    dtype: np.dtype[Any] = np.dtype(detail)
    return dtype


def zeros(record: type, count: int = 1) -> Records:
    """An array of zeroed records. Pages that are never touched take no memory."""
    return np.zeros(count, layout(record))


def words_before(record: type, field: str) -> int:
    """How many 8-byte words of a record come before a field."""
    fields = layout(record).fields
    assert fields is not None
    words, rest = divmod(fields[field][1], 8)
    if rest:
        raise TypeError(f"{record.__name__}.{field} does not start a word")
    return words
