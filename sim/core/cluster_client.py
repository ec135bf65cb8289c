"""Talking to a Dask scheduler: connecting, sending tasks, and noticing what has gone wrong."""

import asyncio
import atexit
import pickle
import threading
import time
import uuid
import warnings
import zlib
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, closing, suppress
from itertools import count
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import cloudpickle
from distributed import Client, KilledWorker

from sim.core.cluster import ClusterError
from sim.core.cluster_worker import fingerprint, make_gate
from sim.core.english import counted
from sim.core.progress import notify, spinner

_SECONDS_TO_CONNECT = 5.0
_SECONDS_FOR_FIRST_WORKER = 3.0
_SECONDS_WITHOUT_WORKERS = 120.0
_SECONDS_TO_ANSWER = 30.0
_SECONDS_TO_CLOSE = 2.0
_SECONDS_BETWEEN_CHECKS = 1.0
_QUIET_SECONDS = 5.0
_OR_LOCALLY = "or leave out --cluster."

_connections: dict[str, "Connection"] = {}
_connecting = threading.Lock()


def connect(address: str) -> "Connection":
    with _connecting:
        if address in _connections and _connections[address].client.status != "running":
            _connections.pop(address).close()
        if address not in _connections:
            _connections[address] = Connection(address)
        return _connections[address]


@atexit.register
def disconnect() -> None:
    while _connections:
        _connections.popitem()[1].close()


def _open_client(address: str) -> Any:
    """On a thread that can be abandoned, since Dask waits for ever at a port that stays silent."""
    opened: Future[Any] = Future()

    def open_() -> None:
        try:
            opened.set_result(
                Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False, name="sim")
            )
        except Exception as error:
            opened.set_exception(error)

    # Dask warns of any library that differs; the fingerprint refuses those that matter.
    with warnings.catch_warnings(action="ignore"):
        threading.Thread(target=open_, name="sim-connecting", daemon=True).start()
        return opened.result(timeout=1.2 * _SECONDS_TO_CONNECT)


class Connection:
    def __init__(self, address: str) -> None:
        self.address = address
        self._prepared: set[tuple[str, Hashable]] = set()
        try:
            self.client = _open_client(address)
        except Exception as error:  # What answers at a wrong port can make Dask raise anything.
            raise ClusterError(
                f"No Dask scheduler answers at {address}. Check the address against the one that "
                f"`dask scheduler` printed, and that it still runs, {_OR_LOCALLY}"
            ) from error

    def close(self) -> None:
        with suppress(Exception):
            self.client.close(timeout=_SECONDS_TO_CLOSE)

    def threads(self) -> dict[str, int]:
        """The number of threads at each worker's address."""
        if self.client.status != "running":
            raise self.lost()
        try:
            return dict(self.client.nthreads(callback_timeout=_SECONDS_TO_ANSWER))
        except (OSError, RuntimeError, CancelledError):
            raise self.lost() from None

    def lost(self) -> ClusterError:
        return ClusterError(
            f"Lost the Dask scheduler at {self.address}. Start it again and repeat the command, "
            f"{_OR_LOCALLY}"
        )

    def no_workers(self) -> ClusterError:
        return ClusterError(
            f"The Dask scheduler at {self.address} has no workers. Start some with "
            f"`dask worker {self.address}`, {_OR_LOCALLY}"
        )

    def check(self) -> None:
        """Refuse a cluster without workers, or with one that would play other games."""
        deadline = time.monotonic() + _SECONDS_FOR_FIRST_WORKER
        while not (threads := self.threads()):
            if time.monotonic() > deadline:
                raise self.no_workers()
            time.sleep(0.1)
        self.prepare("check", bool, "to answer")
        size = f"{counted(len(threads), 'worker')} with {counted(sum(threads.values()), 'thread')}"
        notify(f"Using {size} at {self.address}.")

    def prepare(self, key: Hashable, call: Callable[[], object], purpose: str) -> None:
        """Make a call on each worker that has had none for the key."""
        fresh = [worker for worker in self.threads() if (worker, key) not in self._prepared]
        with closing(Tasks(self)) as tasks, ExitStack() as waiting:
            for worker in fresh:
                tasks.send(call, worker, worker=worker)
            tell_at = time.monotonic() + _QUIET_SECONDS
            while tasks:
                if done := tasks.wait():
                    done.result()
                    self._prepared.add((done.tag, key))
                elif time.monotonic() > tell_at:
                    tell_at = float("inf")
                    waiting.enter_context(spinner(f"Waiting for the workers {purpose}."))


class Done(NamedTuple):
    tag: Any
    answer: bytes | BaseException

    def result(self) -> Any:
        if isinstance(self.answer, BaseException):
            raise self.answer
        return pickle.loads(self.answer)


class _Sent(NamedTuple):
    tag: Any
    future: Any
    worker: str | None


class Tasks:
    """Calls under way on the cluster. One thread waits for them; any may send or close.

    A task carries all that it needs, so the scheduler can give a dead worker's tasks to another.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._gate = make_gate()
        self._name, self._numbers = uuid.uuid4().hex, count()
        self._sent: dict[int, _Sent] = {}
        self._answers: SimpleQueue[tuple[int, bytes | BaseException] | None] = SimpleQueue()
        self._deserted_at: float | None = None
        self._is_closed = False

    def __len__(self) -> int:
        return len(self._sent)

    def send(self, call: Callable[[], object], tag: object, worker: str | None = None) -> None:
        """A call that is bound to a worker is dropped if that worker leaves."""
        client, number = self._connection.client, next(self._numbers)
        task = zlib.compress(cloudpickle.dumps(call), 1)
        try:
            future = client.submit(
                self._gate,
                fingerprint(),
                task,
                key=(f"sim-{self._name}", number),
                priority=-number,
                workers=worker,
            )
            self._sent[number] = _Sent(tag, future, worker)
            asyncio.run_coroutine_threadsafe(self._fetch(number, future), client.loop.asyncio_loop)
        except Exception:
            if client.status == "running":
                raise
            raise self._connection.lost() from None
        if self._is_closed:  # Another thread has closed meanwhile.
            self.close()

    async def _fetch(self, number: int, future: Any) -> None:
        try:
            answer = await future
        except KilledWorker:
            answer = ClusterError(
                "One batch was on several workers as they died. Look in their logs for the cause, "
                f"such as too low a --memory-limit, {_OR_LOCALLY}"
            )
        except (CancelledError, asyncio.CancelledError):
            answer = self._connection.lost()
        except Exception as error:
            answer = error if future.status == "error" else self._connection.lost()
        if isinstance(answer, str):
            answer = ClusterError(
                f"The worker {answer}. Install there what is installed here and restart the "
                "worker, or stop it."
            )
        self._answers.put((number, answer))

    def wait(self) -> Done | None:
        """A finished call, or None after a short while in which the cluster is still sound."""
        try:
            answer = self._answers.get(timeout=_SECONDS_BETWEEN_CHECKS)
        except Empty:
            self._check_health()
            return None
        if answer is None or (sent := self._sent.pop(answer[0], None)) is None:
            return None
        sent.future.release()
        self._deserted_at = None
        return Done(sent.tag, answer[1])

    def _check_health(self) -> None:
        workers = self._connection.threads()
        self._drop(lambda sent: sent.worker not in (None, *workers))
        if workers or not self._sent:
            self._deserted_at = None
        elif self._deserted_at is None:
            self._deserted_at = time.monotonic()
            notify(f"No worker is left. Waiting {_SECONDS_WITHOUT_WORKERS:.0f} s for one to join.")
        elif time.monotonic() - self._deserted_at > _SECONDS_WITHOUT_WORKERS:
            raise self._connection.no_workers()

    def close(self) -> None:
        """Take back the calls that no worker has begun, and wake the thread that waits."""
        self._is_closed = True
        self._drop(lambda _: True)
        self._answers.put(None)

    def _drop(self, is_unwanted: Callable[[_Sent], bool]) -> None:
        for number, sent in self._sent.copy().items():
            if is_unwanted(sent):
                self._sent.pop(number, None)
                sent.future.release()
