"""The operations of `references` in plain Python, for `NUMBA_DISABLE_JIT=1` and for tests.

A record is a ctypes view of its array, so its numbers are Python's own and stores wrap alike.
"""

import ctypes
from functools import cache
from typing import Any

import numpy as np

from sim.core.records import Records


@cache
def _structure(dtype: np.dtype[Any]) -> Any:
    if dtype.subdtype:
        item, (length,) = dtype.subdtype
        return _structure(item) * length
    if dtype.names is None:
        return np.ctypeslib.as_ctypes_type(dtype)
    fields = [(name, _structure(dtype[name])) for name in dtype.names]
    # Without slots, a misspelt field would be stored beside the record unnoticed.
    return type("Record", (ctypes.Structure,), {"_fields_": fields, "__slots__": ()})


def record_at(array: Records, index: int) -> Any:
    return _structure(array.dtype).from_buffer(array, index * array.itemsize)


def copy_record(target: Any, source: Any) -> None:
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), ctypes.sizeof(target))


def clear_record(record: Any) -> None:
    ctypes.memset(ctypes.addressof(record), 0, ctypes.sizeof(record))


def word_at(record: Any, index: int) -> int:
    return ctypes.c_int64.from_buffer(record, 8 * index).value


def count_bits(mask: int) -> int:
    return (mask & (1 << 64) - 1).bit_count()


def lowest_bit(mask: int) -> int:
    return (mask & -mask).bit_length() - 1 if mask else 64


def wrapped(number: int) -> int:
    return ctypes.c_int64(number).value
