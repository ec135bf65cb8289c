"""A run folder while its games are played. Whatever stops the run, the same command resumes it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from sim.core.cluster import ClusterError
from sim.core.content import PathLike
from sim.core.errors import InputError
from sim.core.progress import notify
from sim.core.runs import (
    GAMES_FILE,
    LOCK_FILE,
    PLAN_FILE,
    UNFINISHED,
    Provenance,
    changes_since,
    check_destination,
    encode_run,
    move_files,
    read_provenance,
    write_files,
)
from sim.core.shelves import FolderShelf, write_whole

if TYPE_CHECKING:
    import polars as pl


class UnfinishedRun(FolderShelf):
    """The batches of a run, in a subfolder that goes once the run's files are in place."""

    def __init__(self, folder: Path, provenance: Provenance) -> None:
        mend = "Free some space and run the same command: it keeps its finished batches."
        # The batches are joined into one file before they are deleted.
        super().__init__(folder / UNFINISHED, copies=2, mend=mend)
        self._provenance = provenance
        self.is_finished = False

    def has_batches(self) -> bool:
        return not self.is_finished and any(self.folder.glob("*-*-*.parquet"))

    def claim(self) -> None:
        """Refuse to mix this run's batches with another's."""
        plan = self.folder / PLAN_FILE
        if not (plan.exists() and self.has_batches()):
            self.clear()
            write_whole(plan, encode_run(self._provenance))
            return
        run, earlier = self.folder.parent, read_provenance(plan)
        afresh = f"To start afresh, delete {self.folder} or pick another folder."
        if (earlier.kind, earlier.setup) != (self._provenance.kind, self._provenance.setup):
            raise InputError(
                f"{run} holds an unfinished run of another command. To finish that one, add "
                f"this --out to: {earlier.command}\n{afresh}"
            )
        if changes := changes_since(earlier, self._provenance):
            raise InputError(f"Cannot resume {run}: {changes} since it was started. {afresh}")
        notify(f"Resuming the run in {run}.")

    def finish(
        self, answer: object, games: "pl.LazyFrame", summary: "pl.DataFrame", report: str
    ) -> Path:
        try:
            write_files(self.folder, self._provenance, answer, games, summary, report)
            move_files(self.folder, self.folder.parent)
        except OSError as error:
            (self.folder / GAMES_FILE).unlink(missing_ok=True)
            raise self.cannot_write(error) from None
        self.is_finished = True
        return self.folder.parent

    def clear(self) -> None:
        # The plan goes last, so that no batch is ever left without it.
        for file in sorted(self.folder.iterdir(), key=lambda file: file.name == PLAN_FILE):
            if file.name != LOCK_FILE:
                file.unlink()


@contextmanager
def unfinished_run(path: PathLike, provenance: Provenance) -> Iterator[UnfinishedRun]:
    """Start or resume a run in a folder. An earlier, finished run stays until this one is done."""
    folder = check_destination(path, resumable=True)
    run = UnfinishedRun(folder, provenance)
    made = [place for place in (folder, *folder.parents) if not place.exists()]
    with ExitStack() as stack:
        try:
            run.folder.mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context(FileLock(run.folder / LOCK_FILE, timeout=0))
            stack.callback(_tidy, run, lock, made)
            run.claim()
        except Timeout:
            raise InputError(
                f"Another run is writing to {path}. Wait for it, or pick another folder."
            ) from None
        except OSError as error:
            raise InputError(
                f"Cannot write {path}: {error.strerror}. Pick another folder."
            ) from None
        try:
            yield run
        except (KeyboardInterrupt, ClusterError):
            if run.has_batches():
                notify(f"Stopped. {path} keeps the finished batches; the same command resumes.")
            raise


def _tidy(run: UnfinishedRun, lock: FileLock, made: list[Path]) -> None:
    """Leave nothing behind unless there is something to resume."""
    if run.has_batches():
        return
    with suppress(OSError):
        run.clear()
        lock.release()
        (run.folder / LOCK_FILE).unlink(missing_ok=True)
        for folder in (run.folder, *made):
            folder.rmdir()
