"""A real Dask scheduler and its workers, as processes that listen on loopback alone."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

from tests.commands import ROOT, environment

# Even without a dashboard, each process serves its health over HTTP.
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
# Dask's watch on itself would cost more than the tests' games.
_UNWATCHED = {
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "10s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__GIL__ENABLED": "False",
    "DASK_DISTRIBUTED__WORKER__MEMORY__MONITOR_INTERVAL": "10s",
}


def wait_until(is_so, seconds=120):
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


@contextmanager
def reserved_address(listening=False):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listening:
            held.listen()
        yield f"tcp://127.0.0.1:{held.getsockname()[1]}"


def without(package, folder):
    """A PYTHONPATH on which Python cannot import a package."""
    folder.mkdir(exist_ok=True)
    (folder / "sitecustomize.py").write_text(f"import sys\nsys.modules[{package!r}] = None\n")
    return str(folder)


def altered_copy(folder, file, addition):
    """A PYTHONPATH with this checkout, where one file has a further line."""
    for name in ("sim", "data"):
        shutil.copytree(ROOT / name, folder / name)
    with next(folder.glob(file)).open("a") as altered:
        altered.write(f"\n{addition}\n")
    return str(folder)


class Processes(ExitStack):
    """They work in an empty folder. The scheduler has no `sim`, since it needs none."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    def start_scheduler(self):
        from distributed import Client

        file = self._folder / "scheduler.json"
        path = without("sim", self._folder / "bare")
        self.scheduler = self._start(
            "scheduler", "--port", "0", "--scheduler-file", file, PYTHONPATH=path
        )
        self.watcher = Client(scheduler_file=str(file), set_as_default=False, timeout=120)
        self.callback(self.watcher.close)
        self.address = self.watcher.scheduler.address

    def start_worker(self, threads=1, **variables):
        """Without a nanny, a killed worker stays dead."""
        options = ("--nthreads", threads, "--no-nanny", "--local-directory", self._folder)
        return self._start("worker", self.address, *options, **variables)

    def wait_for(self, n_workers):
        wait_until(lambda: len(self.watcher.nthreads()) == n_workers)

    @contextmanager
    def one_more_worker(self, **variables):
        """It has yet to join when the block begins, and has left when it ends."""
        before = len(self.watcher.nthreads())
        worker = self.start_worker(**variables)
        try:
            yield worker
        finally:
            _end(worker)
            self.wait_for(before)

    def n_tasks(self):
        return self.watcher.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

    def _start(self, *arguments, **variables):
        log = self.enter_context((self._folder / "log.txt").open("a"))
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *map(str, arguments), *_LOOPBACK],
            cwd=self._folder,
            env=environment(**_UNWATCHED, **variables),
            stdout=log,
            stderr=log,
        )
        self.callback(_end, process)
        return process


def _end(process):
    process.kill()
    process.wait()
