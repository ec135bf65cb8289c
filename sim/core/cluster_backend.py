"""joblib's way to a cluster.

joblib's own Dask back end waits for ever once the scheduler or every worker has gone, leaves its
tasks running after an error, and does the work locally if the cluster has a single thread.
"""

import threading
from collections.abc import Callable
from typing import Any

from joblib.parallel import ParallelBackendBase

from sim.core.cluster_client import Connection, Done, Tasks

_Callback = Callable[[Done], None]


class ClusterBackend(ParallelBackendBase):  # type: ignore[misc]
    """For one call of one `Parallel`."""

    supports_retrieve_callback = True

    def __init__(self, connection: Connection) -> None:
        super().__init__(nesting_level=0)
        self._tasks = Tasks(connection)
        self._owed: set[_Callback] = set()
        self._is_over = False
        self._failure: Exception | None = None

    def effective_n_jobs(self, n_jobs: int) -> int:
        """With 1, joblib would pass the back end by."""
        return max(2, n_jobs)

    def start_call(self) -> None:
        threading.Thread(target=self._collect, name="sim-cluster", daemon=True).start()

    def submit(self, func: Callable[[], object], callback: _Callback) -> None:
        self._owed.add(callback)
        try:
            self._tasks.send(func, callback)
        except Exception as error:
            self._failure = error

    def _collect(self) -> None:
        """joblib sends the next call from within a callback, so this thread does that too."""
        while not self._is_over:
            try:
                if self._failure:
                    raise self._failure
                if done := self._tasks.wait():
                    done.tag(done)
                    self._owed.discard(done.tag)
            except Exception as error:
                for callback in self._owed.copy():
                    callback(Done(callback, error))
                return

    def retrieve_result_callback(self, out: Done) -> Any:
        return out.result()

    def terminate(self) -> None:
        self._is_over = True
        self._tasks.close()
