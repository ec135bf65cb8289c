"""Calling one kernel's entry point from another kernel, so that its code is compiled only once.

Python gets the address from `Kernel.address_of` and puts it in a record. It holds in this process
alone. Nothing checks the records against the entry point's, so wrap a call in a typed function.
"""

import ctypes
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numba import types
from numba.core import cgutils, config
from numba.extending import intrinsic

from sim.core.records import layout

_uncompiled: dict[int, tuple[Callable[..., None], tuple[type, ...]]] = {}


def stand_in_address(entry: Callable[..., None], records: tuple[type, ...]) -> int:
    """A number by which uncompiled code finds an entry point."""
    _uncompiled[id(entry)] = entry, records
    return id(entry)


def _call_uncompiled(address: int, firsts: tuple[Any, ...], lengths: tuple[int, ...]) -> None:
    entry, records = _uncompiled[address]
    arrays = []
    for record, first, length in zip(records, firsts, lengths, strict=True):
        size = layout(record).itemsize * length
        memory = (ctypes.c_char * size).from_address(ctypes.addressof(first))
        arrays.append(np.frombuffer(memoryview(memory), layout(record), length))
    entry(*arrays)


def _call_entry(_: Any, address: Any, firsts: Any, lengths: Any) -> Any:
    kinds = [types.Array(first.target, 1, "C") for first in firsts]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        arrays = []
        for place, kind in enumerate(kinds):
            array = context.make_array(kind)(context, builder)
            size = context.get_constant(types.intp, kind.dtype.size)
            context.populate_array(
                array,
                data=builder.bitcast(builder.extract_value(args[1], place), array.data.type),
                shape=[builder.extract_value(args[2], place)],
                strides=[size],
                itemsize=size,
                meminfo=None,
            )
            arrays.append(array._getvalue())
        convention = context.call_conv
        entry_type = convention.get_function_type(types.none, kinds).as_pointer()
        entry = builder.inttoptr(args[0], entry_type)
        status, _ = convention.call_function(builder, entry, types.none, kinds, arrays)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return types.none(types.int64, firsts, types.UniTuple(types.int64, len(kinds))), emit


if TYPE_CHECKING:

    def call_entry(address: int, firsts: tuple[object, ...], lengths: tuple[int, ...]) -> None:
        """Call an entry point. Each of its arrays is given by its first record and its length."""

else:
    call_entry = _call_uncompiled if config.DISABLE_JIT else intrinsic(_call_entry)
