"""Spreading batches of work over threads. Kernels release the GIL, so threads run side by side."""

import os
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from sim.core.errors import InputError
from sim.core.progress import progress_bar

_Result = TypeVar("_Result")
_SECONDS_ALONE = 0.05
MAX_JOBS = 256


def count_workers(jobs: int | None) -> int:
    """The threads to use. None, 0 and -1 mean one for each core."""
    if jobs in (None, 0, -1):
        usable = getattr(os, "sched_getaffinity", None)
        return len(usable(0)) if usable else os.cpu_count() or 1
    if not isinstance(jobs, int) or not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"--jobs must be from 1 to {MAX_JOBS}, or 0 for every core, not {jobs}.")
    return jobs


def run_batches(
    batches: Sequence[Callable[[], _Result]], jobs: int | None, label: str | None
) -> list[_Result]:
    """The results of the batches, in their order. Without a label there is no progress bar."""
    workers = count_workers(jobs)
    results: list[_Result] = []
    with progress_bar(label, len(batches)) as count_done:
        # Starting joblib takes longer than a quick question does, so the first batches run here.
        started = time.monotonic()
        for batch in batches:
            if workers > 1 and time.monotonic() - started > _SECONDS_ALONE:
                break
            results.append(batch())
            count_done(1)
        if rest := batches[len(results) :]:
            from joblib import Parallel, delayed

            pool = Parallel(n_jobs=workers, backend="threading", return_as="generator")
            for result in pool(delayed(batch)() for batch in rest):
                results.append(result)
                count_done(1)
    return results
