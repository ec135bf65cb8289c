"""Where a run keeps its finished batches, each as a frame or a small Parquet file."""

import atexit
import shutil
import tempfile
import zlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeAlias

from sim.core.errors import InputError

if TYPE_CHECKING:
    import polars as pl

Shelved: TypeAlias = "pl.DataFrame | bytes | Path"
"""What Polars needs to read a batch."""

BATCH_SUFFIX = ".parquet"
DRAFT_SUFFIX = ".draft"
_MEGABYTE = 10**6
_MOST_BYTES_IN_MEMORY = 150 * _MEGABYTE
_BYTES_FOR_A_COLUMN = 600
"""Beside its values. It is most of what a batch of a few games takes."""


class Shelf(Protocol):
    @property
    def takes_frames(self) -> bool:
        """Whether a batch may stay as it is. Writing Parquet costs as much as dozens of games."""

    def find(self, name: str) -> Path | None:
        """A batch that an interrupted run has left."""

    def put(self, name: str, batch: "pl.DataFrame | bytes") -> Shelved: ...

    def check_room(self, n_bytes: int) -> None:
        """Refuse to go on if so much more is known not to fit."""


class FolderShelf:
    """`copies` is how often the rows will stand on the disk at once, and `mend` ends an error."""

    takes_frames = False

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

    def put(self, name: str, batch: "pl.DataFrame | bytes") -> Path:
        assert isinstance(batch, bytes)
        file = self._files[name] = self.folder / _file_name(name, batch)
        try:
            write_whole(file, batch)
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


class ScratchShelf:
    """For a run that is not being saved. It moves on to a folder once it has taken much memory."""

    def __init__(self) -> None:
        self._n_bytes = 0

    @cached_property
    def _overflow(self) -> FolderShelf:
        return _temporary_shelf()

    @property
    def takes_frames(self) -> bool:
        return self._n_bytes <= _MOST_BYTES_IN_MEMORY

    def find(self, name: str) -> None:
        return None

    def put(self, name: str, batch: "pl.DataFrame | bytes") -> Shelved:
        if self.takes_frames or not isinstance(batch, bytes):
            self._n_bytes += len(batch) if isinstance(batch, bytes) else _size_of(batch)
            return batch
        return self._overflow.put(name, batch)

    def check_room(self, n_bytes: int) -> None:
        self._overflow.check_room(n_bytes)


def _size_of(frame: "pl.DataFrame") -> int:
    return int(frame.estimated_size()) + _BYTES_FOR_A_COLUMN * frame.width


def _temporary_shelf() -> FolderShelf:
    mend = "Play fewer games, or name a folder on another disk with --out."
    try:
        folder = tempfile.mkdtemp(prefix="sim-games-")
    except OSError as error:
        raise InputError(f"Cannot make a temporary folder: {error.strerror}. {mend}") from None
    # A lazy frame of the games can outlive its result, so the folder lasts as long as the process.
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return FolderShelf(Path(folder), copies=1, mend=mend)
