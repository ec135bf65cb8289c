"""Compiling a package of rules as one unit."""

import threading
from collections.abc import Callable
from functools import wraps
from inspect import unwrap
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import config

from sim.core.compiling import numba_for_kernels
from sim.core.kernel_cache import cached, compiling_beside, digest_of
from sim.core.linking import stand_in_address
from sim.core.records import layout

_Function = TypeVar("_Function", bound=Callable[..., Any])
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "nogil": True}
_SHARED_SOURCES = [
    Path(__file__).with_name(f"{name}.py")
    for name in ("compiling", "kernels", "linking", "luck", "packing", "records", "references")
]


class Kernel:
    """The entry points of one package of compiled code, built together on first use.

    Each entry point takes only contiguous arrays of records, and releases the GIL. `borrowed`
    names the other packages whose records, terms or functions it uses. `linked` is the module of
    a `KERNEL` that it always calls, which another process compiles meanwhile.
    """

    def __init__(self, title: str, package: Path, *borrowed: Path, linked: str = "") -> None:
        self._title, self._linked = title, linked
        # Read on import, so that a later edit cannot file the old code under the new text's name.
        found = (source for folder in (package, *borrowed) for source in folder.rglob("*.py"))
        sources = sorted(found, key=lambda source: source.parts)
        self._digest = digest_of([*_SHARED_SOURCES, *sources])
        self._entries: dict[Callable[..., None], tuple[type, ...]] = {}
        self._built: dict[Callable[..., None], Callable[..., None]] = {}
        self._lock = threading.Lock()

    def entry(self, *records: type) -> Callable[[_Function], _Function]:
        """Mark an entry point, whose arguments are arrays of these records."""

        def register(function: _Function) -> _Function:
            self._entries[function] = records

            @wraps(function)
            def call(*arrays: Any) -> None:
                self.load()
                self._built[function](*arrays)

            return cast(_Function, call)

        return register

    def address_of(self, entry: Callable[..., None]) -> int:
        """Where another kernel's `call_entry` finds one of these entry points."""
        self.load()
        function = unwrap(entry)
        if config.DISABLE_JIT:
            return stand_in_address(function, self._entries[function])
        (result,) = cast(Any, self._built[function]).overloads.values()
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))

    def load(self) -> None:
        """Load the machine code, compiling it first if no cache holds it."""
        with self._lock:
            if self._built:
                return
            if config.DISABLE_JIT:
                self._built = {function: function for function in self._entries}
                return
            results = cached(self._title, self._digest, self._compile)
            self._built = dict(map(_dispatched, self._entries, results))

    def _compile(self) -> list[Any]:
        with compiling_beside(self._linked), numba_for_kernels():
            return [_compile_entry(*entry) for entry in self._entries.items()]


def _compile_entry(function: Callable[..., None], records: tuple[type, ...]) -> Any:
    arrays = tuple(numba.from_dtype(layout(record))[::1] for record in records)
    return numba.njit(arrays, **_OPTIONS)(function).overloads[arrays]


def _dispatched(function: _Function, result: Any) -> tuple[_Function, Any]:
    """A dispatcher refuses arrays of other records, which the machine code would misread."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    dispatcher.add_overload(result)
    dispatcher.disable_compile()
    return function, dispatcher
