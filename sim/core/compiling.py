"""Functions that kernels call, each compiled once.

Left to itself, numba compiles a function for every mix of argument types, and optimises it again
inside each caller above it. Here the annotations give the one signature, and every function goes
straight into its entry point's library. It is private there, so that LLVM can drop numba's error
codes and inline what has one caller.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial, wraps
from typing import Any, TypeVar, get_type_hints
from weakref import WeakKeyDictionary

from llvmlite import binding as llvm
from numba import types
from numba.core import compiler, config
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import lower_builtin, type_callable

from sim.core.references import reference_to

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}
_ROUNDS = 1 if config.BOUNDSCHECK else 2
"""The first round drops the error codes, and the second inlines what has then become small.

Bounds checks need the codes.
"""
_OBJECTS_BETWEEN_COLLECTIONS = 300_000
_IDLE_PASSES = {
    "FindLiterallyCalls",
    "InlineClosureLikes",
    "InlineInlinables",
    "InlineOverloads",
    "LiteralPropagationSubPipelinePass",
    "LiteralUnroll",
    "MakeFunctionToJitFunction",
    "WithLifting",
}
"""numba's passes for parts of Python that kernels do not use."""
_libraries: WeakKeyDictionary[Any, dict[Callable[..., Any], Any]] = WeakKeyDictionary()
"""For each entry point's library, the descriptors of the functions in it."""
_apart: set[Callable[..., Any]] = set()


def compiled(function: _Function) -> _Function:
    """Mark a function that kernels call. It takes records and numbers, and allocates nothing."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        known = _functions_in(context.active_code_library)
        if function not in known:
            known[function] = _compile(context, function, signature).fndesc
        return context.call_internal(builder, known[function], signature, args)

    type_callable(function)(lambda _: wraps(function)(lambda *given: _signature(function)))
    lower_builtin(function, types.VarArg(types.Any))(emit)
    return function


def compiled_apart(function: _Function) -> _Function:
    """As `compiled`, but never inlined. It marks a slow path, so that its quick caller can be."""
    _apart.add(function)
    return compiled(function)


@contextmanager
def numba_for_kernels() -> Iterator[None]:
    """Set numba up for one kernel, and put it back afterwards.

    Integers wrap, as hashes and 64-bit masks need. numba would tell LLVM that none overflows, and
    LLVM then drops a hash that it can prove to. The rest only saves time: numba tries every
    overload of an operator at each use, and keeps millions of objects for the collector to scan.
    """
    from unittest.mock import patch

    from numba.cpython import numbers

    usual, thresholds = types.BaseFunction.get_call_type, gc.get_threshold()
    remembered = cache(lambda function, context, args: usual(function, context, args, {}))

    def get_call_type(function: Any, context: Any, args: Any, kws: Any) -> Any:
        if kws:
            return usual(function, context, args, kws)
        return remembered(function, context, tuple(args))

    with (
        global_compiler_lock,
        patch.object(numbers, "_int_arith_flags", lambda _: []),
        patch.object(types.BaseFunction, "get_call_type", get_call_type),
    ):
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        try:
            yield
        finally:
            gc.set_threshold(*thresholds)


def _functions_in(library: Any) -> dict[Callable[..., Any], Any]:
    if library not in _libraries:
        _libraries[library] = {}
        # numba has no public hook between linking and optimising.
        library._optimize_final_module = partial(_optimize, library)
        library._optimize_functions = partial(_simplify, library)
    return _libraries[library]


def _simplify(library: Any, module: Any) -> None:
    """As numba does, but without building a pass manager for each function that is only called."""
    module.data_layout = library.codegen._data_layout
    for function in module.functions:
        if not function.is_declaration:
            manager, builder = library.codegen._function_pass_manager()
            manager.run(function, builder)


def _optimize(library: Any) -> None:
    """Loops in rules run a few times each, so unrolling or vectorising them only adds branches."""
    module = library._final_module
    for function, descriptor in _libraries[library].items():
        emitted = module.get_function(descriptor.mangled_name)
        emitted.linkage = "internal"
        if function in _apart:
            emitted.add_function_attribute("noinline")
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_unrolling = options.loop_vectorization = options.loop_interleaving = False
    options.slp_vectorization = False
    for _ in range(_ROUNDS):
        builder = llvm.create_pass_builder(library.codegen._tm, options)
        builder.getModulePassManager().run(module, builder)


@cache
def _signature(function: Callable[..., Any]) -> Any:
    *arguments, result = (
        _SCALARS.get(hint) or reference_to(hint) for hint in get_type_hints(function).values()
    )
    return result(*arguments)


def _compile(context: Any, function: Callable[..., Any], signature: Any) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.no_rewrites = True
    flags.nrt = False
    flags.error_model = "numpy"
    library = context.active_code_library
    pipeline = _Pipeline(
        context.typing_context, context, library, signature.args, signature.return_type, flags, {}
    )
    return pipeline.compile_extra(function)


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [step for step in pipeline.passes if step[0].__name__ not in _IDLE_PASSES]
        pipeline.finalize()
        return [pipeline]
