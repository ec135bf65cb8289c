"""Where a run keeps its finished batches, each as a small Parquet file."""

import atexit
import shutil
import tempfile
import zlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Protocol

from sim.core.errors import InputError

Shelved = bytes | Path
"""What Polars needs to read a batch."""

BATCH_SUFFIX = ".parquet"
DRAFT_SUFFIX = ".draft"
_MOST_GAMES_IN_MEMORY = 1_000_000
_MEGABYTE = 10**6
_MOST_BYTES_IN_MEMORY = 150 * _MEGABYTE


class Shelf(Protocol):
    def find(self, name: str) -> Shelved | None:
        """A batch that an interrupted run has left."""

    def put(self, name: str, parquet: bytes) -> Shelved: ...

    def check_room(self, n_bytes: int) -> None:
        """Refuse to go on if so much more is known not to fit."""


class MemoryShelf:
    """Keeps nothing itself: the batch's bytes are their own receipt."""

    def find(self, name: str) -> None:
        return None

    def put(self, name: str, parquet: bytes) -> Shelved:
        return parquet

    def check_room(self, n_bytes: int) -> None:
        pass


class FolderShelf:
    """`copies` is how often the rows will stand on the disk at once, and `mend` ends an error."""

    def __init__(self, folder: Path, copies: int, mend: str) -> None:
        self.folder = folder
        self._copies = copies
        self._mend = mend

    @cached_property
    def _files(self) -> dict[str, Path]:
        return {file.name.partition(".")[0]: file for file in self.folder.glob(f"*{BATCH_SUFFIX}")}

    def find(self, name: str) -> Path | None:
        if (file := self._files.get(name)) is None:
            return None
        with suppress(OSError):
            # Earlier versions wrote no checksum.
            if file.name in (_file_name(name, file.read_bytes()), f"{name}{BATCH_SUFFIX}"):
                return file
        return None

    def put(self, name: str, parquet: bytes) -> Path:
        file = self._files[name] = self.folder / _file_name(name, parquet)
        try:
            write_whole(file, parquet)
        except OSError as error:
            raise self.cannot_write(error) from None
        return file

    def cannot_write(self, error: OSError) -> InputError:
        return InputError(f"Cannot write to {self.folder}: {error.strerror or error}. {self._mend}")

    def check_room(self, n_bytes: int) -> None:
        needed, free = self._copies * n_bytes, shutil.disk_usage(self.folder).free
        if needed > free:
            raise InputError(
                f"The games need about {needed / _MEGABYTE:,.1f} MB in {self.folder}, but the disk "
                f"has {free / _MEGABYTE:,.1f} MB free. {self._mend}"
            )


def _file_name(batch: str, parquet: bytes) -> str:
    """With a checksum, since Parquet reads most damaged bytes as other numbers."""
    return f"{batch}.{zlib.crc32(parquet):08x}{BATCH_SUFFIX}"


def write_whole(file: Path, data: bytes) -> None:
    """Write a file so that a kill leaves all of it or none."""
    draft = file.with_name(file.name + DRAFT_SUFFIX)
    try:
        draft.write_bytes(data)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def scratch_shelf(most_games: int) -> Shelf:
    """A shelf for a run that is not being saved."""
    if most_games <= _MOST_GAMES_IN_MEMORY:
        return MemoryShelf()
    return _temporary_shelf()


class GrowingShelf(MemoryShelf):
    """For an unsaved run of unknown size: it moves on to a folder once it has taken much."""

    def __init__(self) -> None:
        self._n_bytes = 0
        self._folder: FolderShelf | None = None

    def put(self, name: str, parquet: bytes) -> Shelved:
        self._n_bytes += len(parquet)
        if self._n_bytes <= _MOST_BYTES_IN_MEMORY:
            return parquet
        self._folder = self._folder or _temporary_shelf()
        return self._folder.put(name, parquet)


def _temporary_shelf() -> FolderShelf:
    mend = "Play fewer games, or name a folder on another disk with --out."
    try:
        folder = tempfile.mkdtemp(prefix="sim-games-")
    except OSError as error:
        raise InputError(f"Cannot make a temporary folder: {error.strerror}. {mend}") from None
    # A lazy frame of the games can outlive its result, so the folder lasts as long as the process.
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return FolderShelf(Path(folder), copies=1, mend=mend)
