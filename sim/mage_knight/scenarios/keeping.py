"""Packed records that are slow to make, kept in memory and in the user's cache folder."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from sim.core.kernel_cache import cache_folder, digest_of
from sim.core.outcomes import as_blobs
from sim.core.records import Records, layout, zeros
from sim.core.weights import hash_of

FILES_KEPT = 64
_PACKAGE = Path(__file__).parents[2]
# Read on import, so that a later edit cannot file the old code's work under the new text's name.
_SOURCES = digest_of(
    source for part in ("core", "mage_knight") for source in sorted((_PACKAGE / part).rglob("*.py"))
)
_latest: dict[type, tuple[str, Records]] = {}


def kept(record: type, given: object, pack: Callable[[Any], None]) -> Records:
    """One record as `pack` fills it, to be read only. `repr(given)` must tell all that it reads."""
    name = hash_of((_SOURCES, record.__name__, given))
    last_name, packed = _latest.get(record, ("", None))
    if packed is None or name != last_name:
        file = cache_folder() / f"packed-{name}.bin"
        if (packed := _read(file, record)) is None:
            packed = zeros(record)
            pack(packed[0])
            _write(file, packed)
        _latest[record] = name, packed
    return packed


def overwrite(target: Records, source: Records) -> None:
    as_blobs(target)[...] = as_blobs(source)


def _read(file: Path, record: type) -> Records | None:
    """Nothing, if the file is missing or fails zlib's checksum."""
    try:
        return np.frombuffer(zlib.decompress(file.read_bytes()), layout(record), 1)
    except (OSError, ValueError, zlib.error):
        return None


def _write(file: Path, packed: Records) -> None:
    """Where this fails only time is lost, and loading the kernel says why."""
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(zlib.compress(packed.view(np.uint8).data, 1))
        by_age = sorted(file.parent.glob("packed-*.bin"), key=lambda each: each.stat().st_mtime_ns)
        for old in by_age[:-FILES_KEPT]:
            old.unlink()
