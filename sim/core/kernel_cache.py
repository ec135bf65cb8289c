"""Machine code in the user's cache folder, named after the text that it was compiled from.

numba's own cache sees one source file, ties the code to that file's path, and runs whatever bytes
it finds. Here every copy of the same sources shares one file, which carries a checksum.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, Popen
from typing import Any

import llvmlite
import numba
import platformdirs
from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import config, serialize
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from sim.core.progress import notify, spinner

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_BYTE = ir.IntType(8)


def cache_folder() -> Path:
    return Path(os.environ.get("SIM_CACHE_DIR") or platformdirs.user_cache_dir("tabletop-sim"))


def digest_of(sources: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for source in sources:
        digest.update(source.name.encode() + hashlib.sha256(source.read_bytes()).digest())
    return digest.hexdigest()


def cached(title: str, digest: str, compile_all: Callable[[], Sequence[Any]]) -> Sequence[Any]:
    """numba's results for a kernel's entry points. Of processes that race, only one compiles."""
    file = _file_for(digest)
    if results := _read(file):
        return results
    from filelock import FileLock

    with spinner(f"Compiling {title}; this happens once."), ExitStack() as stack:
        with suppress(OSError):  # Writing then fails too, and says why.
            file.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(file.with_suffix(".lock")))
        if not (results := _read(file)):
            results = compile_all()
            _write(file, results)
        return results


@contextmanager
def compiling_beside(module: str) -> Iterator[None]:
    """Have another core fill the cache for a module's `KERNEL`. If it fails, only time is lost."""
    with ExitStack() as stack:
        if module:
            code = f"import sys; sys.path[:] = {sys.path!a}; import {module} as m; m.KERNEL.load()"
            with suppress(OSError):
                command = [sys.executable, "-c", code]
                child = stack.enter_context(Popen(command, stdout=DEVNULL, stderr=DEVNULL))
                stack.push(lambda error, *_: child.kill() if error else None)
        yield


def _file_for(digest: str) -> Path:
    machine = cpu_target.target_context.codegen().magic_tuple()
    tools = (sys.version, numba.__version__, llvmlite.__version__, bool(config.BOUNDSCHECK))
    name = hashlib.sha256(repr((digest, machine, tools)).encode()).hexdigest()[:16]
    return cache_folder() / f"kernel-{name}.bin"


def _read(file: Path) -> Sequence[Any]:
    """Nothing, if the file is missing or damaged."""
    try:
        stored = file.read_bytes()
    except OSError:
        return []
    checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if hashlib.sha256(code).digest() != checksum:
        return []
    context = cpu_target.target_context
    # Not `refresh`: that imports all that numba could compile, a fifth of a short command's time.
    rtsys.initialize(context)
    return [CompileResult._rebuild(context, *parts) for parts in pickle.loads(code)]


def _parts_of(result: Any) -> tuple[Any, ...]:
    """Beside the machine code numba keeps its bitcode, which is slow to load. Its names will do."""
    (name, kind, (machine_code, bitcode)), *rest = result._reduce()
    module = llvm.parse_bitcode(bitcode)
    symbols = [*module.functions, *module.global_variables]
    names = ir.Module()
    for symbol in symbols:
        if symbol.name and not symbol.is_declaration and not symbol.name.startswith("llvm."):
            ir.GlobalVariable(names, _BYTE, symbol.name).initializer = _BYTE(0)
    return (name, kind, (machine_code, llvm.parse_assembly(str(names)).as_bitcode())), *rest


def _write(file: Path, results: Sequence[Any]) -> None:
    """The checksum stands in for an atomic write: half a file reads as none."""
    if any(result.library.has_dynamic_globals for result in results):
        raise TypeError("A kernel holds an address of this process. Pass it as an argument.")
    code = serialize.dumps(list(map(_parts_of, results)))
    try:
        file.write_bytes(hashlib.sha256(code).digest() + code)
    except OSError as error:
        with suppress(OSError):
            file.unlink()
        notify(
            f"Cannot write to {file.parent} ({error.strerror}), so every run compiles. "
            "Set SIM_CACHE_DIR to a writable folder."
        )
