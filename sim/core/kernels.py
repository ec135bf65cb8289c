"""Compiling kernels, and keeping them in the user's cache folder."""

import hashlib
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import config

from sim.core.progress import spinner
from sim.core.records import layout

_Function = TypeVar("_Function", bound=Callable[..., Any])
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_SHARED_SOURCES = ("compiling.py", "kernels.py", "luck.py", "records.py", "references.py")
_READY = "ready"


class Kernel:
    """The entry points of one package of compiled code, built together on first use.

    Each entry point takes only contiguous arrays of records, and releases the GIL.
    """

    def __init__(self, title: str, package: Path) -> None:
        self._title = title
        self._package = package
        self._entries: dict[Callable[..., None], tuple[type, ...]] = {}
        self._built: dict[Callable[..., None], Callable[..., None]] = {}
        self._lock = threading.Lock()

    def entry(self, *records: type) -> Callable[[_Function], _Function]:
        """Mark an entry point, whose arguments are arrays of these records."""

        def register(function: _Function) -> _Function:
            self._entries[function] = records

            def call(*arrays: Any) -> None:
                self.load()
                self._built[function](*arrays)

            return cast(_Function, call)

        return register

    def load(self) -> None:
        """Load the machine code, compiling it first if no cache holds it."""
        with self._lock:
            if self._built:
                return
            if config.DISABLE_JIT:
                self._built = {function: function for function in self._entries}
                return
            folder = self._cache_folder()
            if (folder / _READY).exists():
                # Unpickling a damaged cache can raise anything; it is then built afresh.
                with suppress(Exception):
                    self._built = self._build(folder)
                    return
                shutil.rmtree(folder, ignore_errors=True)
            with spinner(f"Compiling {self._title}; this happens once."):
                self._built = self._compile(folder)

    def _compile(self, folder: Path) -> dict[Callable[..., None], Callable[..., None]]:
        from filelock import FileLock

        with ExitStack() as stack:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(folder.with_suffix(".lock")))
                built = self._build(folder)
                (folder / _READY).touch()
            except OSError:
                print(
                    f"Cannot write to {folder.parent}, so every run compiles. "
                    "Set SIM_CACHE_DIR to a writable folder.",
                    file=sys.stderr,
                )
                return self._build(None)
            return built

    def _build(self, folder: Path | None) -> dict[Callable[..., None], Callable[..., None]]:
        built = {}
        with _numba_cache_in(folder):
            for function, records in self._entries.items():
                arrays = tuple(numba.from_dtype(layout(record))[::1] for record in records)
                jit = numba.njit(arrays, cache=folder is not None, nogil=True, **_OPTIONS)
                built[function] = jit(function)
        return built

    def _cache_folder(self) -> Path:
        """A folder named after all that the code depends on; numba itself sees only one file."""
        sources = [Path(__file__).with_name(name) for name in _SHARED_SOURCES]
        digest = hashlib.sha256(
            f"{numba.__version__} {sys.version} {config.BOUNDSCHECK} {self._package}".encode()
        )
        for source in [*sources, *sorted(self._package.rglob("*.py"))]:
            digest.update(source.read_bytes() + str(source.stat().st_mtime).encode())
        root = os.environ.get("SIM_CACHE_DIR") or platformdirs.user_cache_dir("tabletop-sim")
        return Path(root) / f"kernel-{digest.hexdigest()[:16]}"


@contextmanager
def _numba_cache_in(folder: Path | None) -> Iterator[None]:
    before = config.CACHE_DIR
    config.CACHE_DIR = str(folder or "")
    try:
        yield
    finally:
        config.CACHE_DIR = before
