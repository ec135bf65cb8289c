"""Spreading batches of work over threads or a cluster. Kernels release the GIL for the threads."""

import os
import time
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from sim.core.cluster import Cluster
from sim.core.errors import InputError
from sim.core.progress import progress_bar

Workers = int | Cluster | None
"""A number of threads as `--jobs` gives it, or a cluster, to which batches travel pickled."""

_Result = TypeVar("_Result")
_SECONDS_ALONE = 0.05
_TASKS_A_THREAD = 4
_FEWEST_TASKS_SENT = 64
"""Enough to keep workers busy that join a small cluster meanwhile."""
MAX_JOBS = 256


def count_workers(jobs: int | None) -> int:
    """The threads to use. None, 0 and -1 mean one for each core."""
    if jobs in (None, 0, -1):
        usable = getattr(os, "sched_getaffinity", None)
        return len(usable(0)) if usable else os.cpu_count() or 1
    if not isinstance(jobs, int) or not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"--jobs must be from 1 to {MAX_JOBS}, or 0 for every core, not {jobs}.")
    return jobs


def warm_up(load: Callable[[], object], workers: Workers, key: Hashable = None) -> None:
    """Load or compile a kernel where the batches will run, so that no clock counts it.

    A cluster's worker makes one such call for each key, which is by default `load` itself.
    """
    if isinstance(workers, Cluster):
        workers.connection().prepare(key or load, load, "to compile; this happens once")
    else:
        load()


def run_batches(
    batches: Sequence[Callable[[], _Result]], workers: Workers, label: str | None
) -> list[_Result]:
    """The results of the batches, in their order. Without a label there is no progress bar."""
    results: list[_Result] = []
    with progress_bar(label, len(batches)) as count_done:
        if not isinstance(workers, Cluster):
            # Starting joblib takes longer than a quick question does, so the first run here.
            started, is_alone = time.monotonic(), count_workers(workers) == 1
            for batch in batches:
                if not is_alone and time.monotonic() - started > _SECONDS_ALONE:
                    break
                results.append(batch())
                count_done(1)
        if rest := batches[len(results) :]:
            with in_order(rest, workers) as later:
                for result in later:
                    results.append(result)
                    count_done(1)
    return results


@contextmanager
def in_order(
    batches: Iterable[Callable[[], _Result]], workers: Workers
) -> Iterator[Iterator[_Result]]:
    """The results of the batches one by one. Leaving early drops the rest."""
    if workers == 1:
        yield (batch() for batch in batches)
        return
    from joblib import delayed

    calls = (delayed(batch)() for batch in batches)
    with _results(calls, workers, 1, backend="threading", return_as="generator") as results:
        yield results


@contextmanager
def in_parallel(calls: Iterable[Any], workers: Workers, bundle: int = 1) -> Iterator[Iterator[Any]]:
    """The results of joblib's delayed calls as they finish.

    Without a cluster they run on threads, unless joblib is configured otherwise. To a cluster, up
    to `bundle` of them travel as one task.
    """
    with _results(
        calls, workers, bundle, prefer="threads", return_as="generator_unordered"
    ) as all_:
        yield all_


@contextmanager
def _results(
    calls: Iterable[Any], workers: Workers, bundle: int, **options: Any
) -> Iterator[Iterator[Any]]:
    from joblib import Parallel

    if isinstance(workers, Cluster):
        from sim.core.cluster_backend import ClusterBackend

        connection = workers.connection()
        threads = max(1, sum(connection.threads().values()))
        if bundle > 1:
            calls = list(calls)
            bundle = max(1, min(bundle, len(calls) // (_TASKS_A_THREAD * threads)))
        pool = Parallel(
            n_jobs=threads,
            backend=ClusterBackend(connection),
            return_as=options["return_as"],
            batch_size=bundle,
            pre_dispatch=bundle * max(_FEWEST_TASKS_SENT, _TASKS_A_THREAD * threads),
        )
    else:
        pool = Parallel(n_jobs=count_workers(workers), batch_size=1, **options)
    results = pool(calls)
    try:
        yield results
    finally:
        # After Ctrl-C or an error, joblib would warn of the calls that were dropped.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            results.close()
