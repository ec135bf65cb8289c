"""How kernels see records: as bare pointers, with every integer widened to 64 bits.

numba's own records build a whole array descriptor for each use of a row, and give each integer
width its own copy of a function. These types emit one address computation instead.
"""

import operator
import zlib
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils, config
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)

from sim.core import uncompiled
from sim.core.records import Records, layout

_WORD = ir.IntType(64)
_INDEX = (types.Integer, types.IntEnumMember)


class _Reference(types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"{type(self).__name__}{zlib.crc32(str(target).encode()):x}")


class _Record(_Reference):
    """A pointer to one record."""


class _Row(_Reference):
    """A pointer to a fixed-length row inside a record."""


register_model(_Record)(models.OpaqueModel)
register_model(_Row)(models.OpaqueModel)


@cache
def reference_to(record: type) -> Any:
    """The type that an annotated class has inside a kernel."""
    return _Record(from_dtype(layout(record)))


@cache
def _seen_as(stored: Any) -> Any:
    if isinstance(stored, types.Record):
        return _Record(stored)
    if isinstance(stored, types.NestedArray):
        return _Row(stored)
    return types.int64 if isinstance(stored, types.Integer) else stored


def _size(stored: Any) -> int:
    return int(stored.size if isinstance(stored, types.Record) else stored.bitwidth // 8)


def _load(context: Any, builder: Any, stored: Any, address: Any) -> Any:
    if not isinstance(stored, types.Number):
        return address
    value = builder.load(builder.bitcast(address, context.get_data_type(stored).as_pointer()))
    return context.cast(builder, value, stored, _seen_as(stored))


def _store(context: Any, builder: Any, stored: Any, address: Any, value: Any, given: Any) -> None:
    if isinstance(given, types.IntEnumMember):
        given = given.dtype
    value = context.cast(builder, value, given, stored)
    builder.store(value, builder.bitcast(address, value.type.as_pointer()))


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _Record

    def generic_resolve(self, record: _Record, name: str) -> Any:
        return _seen_as(record.target.typeof(name)) if name in record.target.fields else None


@lower_getattr_generic(_Record)  # type: ignore[untyped-decorator]
def _get_field(context: Any, builder: Any, record: _Record, pointer: Any, name: str) -> Any:
    address = builder.gep(pointer, [_WORD(record.target.offset(name))], inbounds=True)
    return _load(context, builder, record.target.typeof(name), address)


@lower_setattr_generic(_Record)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    record, given = signature.args
    address = builder.gep(args[0], [_WORD(record.target.offset(name))], inbounds=True)
    _store(context, builder, record.target.typeof(name), address, args[1], given)


@type_callable(operator.getitem)  # type: ignore[untyped-decorator]
def _type_get_item(_: Any) -> Any:
    def typer(row: Any, index: Any) -> Any:
        if isinstance(row, _Row) and isinstance(index, _INDEX):
            return _seen_as(row.target.dtype)(row, types.int64)
        return None

    return typer


@type_callable(operator.setitem)  # type: ignore[untyped-decorator]
def _type_set_item(_: Any) -> Any:
    def typer(row: Any, index: Any, value: Any) -> Any:
        if isinstance(row, _Row) and isinstance(index, _INDEX):
            return types.none(row, types.int64, _seen_as(row.target.dtype))
        return None

    return typer


def _item_address(context: Any, builder: Any, row: _Row, pointer: Any, index: Any) -> Any:
    if config.BOUNDSCHECK:
        outside = builder.icmp_unsigned(">=", index, _WORD(row.target.shape[0]))
        with cgutils.if_unlikely(builder, outside):
            message = f"index outside a row of {row.target.shape[0]}"
            context.call_conv.return_user_exc(builder, IndexError, (message,))
    offset = builder.mul(index, _WORD(_size(row.target.dtype)))
    return builder.gep(pointer, [offset], inbounds=True)


@lower_builtin(operator.getitem, _Row, types.Integer)  # type: ignore[untyped-decorator]
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = signature.args[0]
    return _load(context, builder, row.target.dtype, _item_address(context, builder, row, *args))


@lower_builtin(operator.setitem, _Row, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row, _, given = signature.args
    address = _item_address(context, builder, row, args[0], args[1])
    _store(context, builder, row.target.dtype, address, args[2], given)
    return context.get_dummy_value()


def _record_at(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        return builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)

    return (_Record(array.dtype)(array, types.int64), emit) if array.layout == "C" else None


def _copy_record(_: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.raw_memcpy(builder, args[0], args[1], _WORD(target.target.size), 1)
        return context.get_dummy_value()

    return (types.none(target, source), emit) if target == source else None


def _clear_record(_: Any, record: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.memset(builder, args[0], _WORD(record.target.size), 0)
        return context.get_dummy_value()

    return types.none(record), emit


def _word_at(_: Any, record: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = builder.bitcast(args[0], _WORD.as_pointer())
        return builder.load(builder.gep(words, [args[1]]))

    return types.int64(record, types.int64), emit


def _count_bits(_: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, sig, args: builder.ctpop(args[0])


def _lowest_bit(_: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), emit


def _wrapped(_: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: args[0]


if TYPE_CHECKING:
    _R = TypeVar("_R")

    def record_at(array: Records, index: int) -> Any:
        """The record at an index of a contiguous array."""

    def copy_record(target: _R, source: _R) -> None:
        """Overwrite one record with another."""

    def clear_record(record: object) -> None:
        """Set every field to zero."""

    def word_at(record: object, index: int) -> int:
        """One 8-byte word of a record, for hashing."""

    def count_bits(mask: int) -> int:
        """The size of a set."""

    def lowest_bit(mask: int) -> int:
        """The smallest member of a set, or 64 if it is empty."""

    def wrapped(number: int) -> int:
        """A number cut to 64 bits, as a compiled one always is."""

elif config.DISABLE_JIT:
    record_at = uncompiled.record_at
    copy_record = uncompiled.copy_record
    clear_record = uncompiled.clear_record
    word_at = uncompiled.word_at
    count_bits = uncompiled.count_bits
    lowest_bit = uncompiled.lowest_bit
    wrapped = uncompiled.wrapped
else:
    record_at = intrinsic(_record_at)
    copy_record = intrinsic(_copy_record)
    clear_record = intrinsic(_clear_record)
    word_at = intrinsic(_word_at)
    count_bits = intrinsic(_count_bits)
    lowest_bit = intrinsic(_lowest_bit)
    wrapped = intrinsic(_wrapped)
