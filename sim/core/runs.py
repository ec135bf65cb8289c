"""Saved runs: a folder that is written whole or not at all."""

import hashlib
import json
import os
import re
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from sim.core.content import PathLike, expanded
from sim.core.errors import InputError
from sim.core.shelves import DRAFT_SUFFIX

if TYPE_CHECKING:
    import polars as pl

FORMAT_VERSION = 1
GAMES_FILE = "games.parquet"
REPORT_FILE = "report.html"
RUN_FILE = "run.json"
UNFINISHED = "unfinished"
PLAN_FILE = "plan.json"
LOCK_FILE = "lock"
_SUMMARY_FILE = "summary.csv"
_OWN_FILES = {RUN_FILE, GAMES_FILE, _SUMMARY_FILE, REPORT_FILE}
_UNFINISHED_FILES = {*_OWN_FILES, PLAN_FILE, LOCK_FILE}
_BATCH_FILE = re.compile(r"[0-9a-f]+-\d+-\d+(\.[0-9a-f]{8})?\.parquet")
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_SIGNATURE = "tabletop-sim"
_UNREADABLE = (OSError, ValueError, KeyError, TypeError, RecursionError)


@dataclass(frozen=True, kw_only=True)
class Provenance:
    """What it takes to make a result again. `custom_content` holds each file's path and text."""

    kind: str
    version: str
    rules_version: int
    command: str
    setup: dict[str, Any]
    content_hash: str
    custom_content: tuple[tuple[str, str], ...]
    changes: tuple[str, ...]
    bots_version: int | None = None
    weights_hash: str | None = None
    files_hash: str | None = None
    """Of the files that the set-up names, such as deck lists."""


def changes_since(then: Provenance, now: Provenance) -> str:
    """What would make the same seed give other games now, as a clause. Empty if nothing would."""
    parts = {
        "the rules have changed (version {} to {})": (then.rules_version, now.rules_version),
        "the bots have changed (version {} to {})": (then.bots_version, now.bots_version),
        "the bots' weights have changed ({} to {})": (then.weights_hash, now.weights_hash),
        "the content has changed ({} to {})": (then.content_hash, now.content_hash),
        "a file of the set-up has changed ({} to {})": (then.files_hash, now.files_hash),
    }
    return " and ".join(text.format(old, new) for text, (old, new) in parts.items() if old != new)


def check_destination(path: PathLike, resumable: bool = False) -> Path:
    """Refuse a place that holds anything but an earlier run or, if resumable, an unfinished one."""
    folder = expanded(path).resolve()
    try:
        nearest = next(place for place in (folder, *folder.parents) if place.exists())
        if not nearest.is_dir():
            raise InputError(f"{nearest} is a file, so {path} cannot be a folder. Pick another.")
        names = {entry.name for entry in folder.iterdir()} - _LITTER if nearest == folder else set()
        is_unfinished = UNFINISHED in names and _holds_only_batches(folder / UNFINISHED)
    except OSError as error:
        raise InputError(f"Cannot use {path}: {error.strerror}. Pick another folder.") from None
    if is_unfinished and not resumable:
        raise InputError(f"{path} holds an unfinished run. Finish it, or pick another folder.")
    names -= {UNFINISHED} if is_unfinished else set()
    is_own = _is_signed(folder / RUN_FILE) or _is_signed(folder / UNFINISHED / PLAN_FILE)
    if names and not (names <= _OWN_FILES and is_own):
        example = min(names - _OWN_FILES or names)
        raise InputError(
            f"{path} holds {example!r}, which is no part of a saved run. "
            "Pick a new or empty folder."
        )
    return folder


def _holds_only_batches(folder: Path) -> bool:
    if folder.is_symlink() or not folder.is_dir():
        return False
    names = {entry.name.removesuffix(DRAFT_SUFFIX) for entry in folder.iterdir()} - _LITTER
    if not _is_signed(folder / PLAN_FILE):
        return names <= {LOCK_FILE, PLAN_FILE} and not (folder / PLAN_FILE).exists()
    return all(map(_BATCH_FILE.fullmatch, names - _UNFINISHED_FILES))


def _is_signed(file: Path) -> bool:
    try:
        return bool(json.loads(file.read_bytes())["made_by"] == _SIGNATURE)
    except _UNREADABLE:
        return False


def save_run(
    path: PathLike,
    provenance: Provenance,
    answer: object,
    games: "pl.LazyFrame",
    summary: "pl.DataFrame",
    report: str,
) -> Path:
    folder = check_destination(path)
    draft = folder.with_name(f".{folder.name}.{uuid.uuid4().hex[:8]}.draft")
    try:
        draft.mkdir(parents=True)
        write_files(draft, provenance, answer, games, summary, report)
        _put_in_place(draft, folder)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. Pick another folder."
        ) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def encode_run(provenance: Provenance, **results: object) -> bytes:
    run = {"format": FORMAT_VERSION, "made_by": _SIGNATURE, **vars(provenance), **results}
    return msgspec.json.encode(run)


def _answer_checksum(plain: object) -> str:
    """Of the values, so that the file may be indented or have its line endings changed."""
    return hashlib.sha256(json.dumps(plain).encode()).hexdigest()[:16]


def _file_checksum(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()[:16]


def has_its_games(folder: Path) -> bool:
    """Whether the games are those that were saved. Runs of earlier versions have no checksums."""
    with _reading(folder / RUN_FILE) as run:
        expected = run.get("games_checksum")
    return expected is None or expected == _file_checksum(folder / GAMES_FILE)


def write_files(
    folder: Path,
    provenance: Provenance,
    answer: object,
    games: "pl.LazyFrame",
    summary: "pl.DataFrame",
    report: str,
) -> None:
    """Write a run's files, streaming the games. A full disk raises an OSError."""
    import polars as pl

    try:
        games.sink_parquet(folder / GAMES_FILE)
    except pl.exceptions.ComputeError as error:
        raise OSError(str(error)) from None
    checksums = {
        "answer_checksum": _answer_checksum(json.loads(msgspec.json.encode(answer))),
        "games_checksum": _file_checksum(folder / GAMES_FILE),
    }
    (folder / RUN_FILE).write_bytes(encode_run(provenance, **checksums, answer=answer))
    _as_text_for_spreadsheets(summary).write_csv(folder / _SUMMARY_FILE)
    (folder / REPORT_FILE).write_text(report, "utf-8")
    for name in _OWN_FILES:
        with (folder / name).open("r+b") as file:
            os.fsync(file.fileno())


def move_files(draft: Path, folder: Path) -> None:
    """Replace a run's files. Until all are new there is no run.json, so no mixture ever opens."""
    (folder / RUN_FILE).unlink(missing_ok=True)
    for name in sorted(_OWN_FILES, key=lambda name: name == RUN_FILE):
        (draft / name).replace(folder / name)


def _put_in_place(draft: Path, folder: Path) -> None:
    if Path.cwd().resolve() == folder:
        # Swapping the folder would leave the user's shell in a deleted one.
        move_files(draft, folder)
        return
    earlier = draft.with_suffix(".earlier")
    if folder.exists():
        folder.rename(earlier)
    try:
        draft.rename(folder)
    except BaseException:
        if earlier.exists():
            earlier.rename(folder)
        raise
    shutil.rmtree(earlier, ignore_errors=True)


def _as_text_for_spreadsheets(frame: "pl.DataFrame") -> "pl.DataFrame":
    """Join lists, and mark text that a spreadsheet would run as a formula."""
    import polars as pl

    lists = [name for name, dtype in frame.schema.items() if isinstance(dtype, pl.List)]
    frame = frame.with_columns(pl.col(lists).list.join(","))
    return frame.with_columns(pl.col(pl.String).str.replace(r"^(\s*[=+\-@])", "'$1"))


def read_run(path: PathLike, answer_types: Mapping[str, type[Any]]) -> tuple[Path, Provenance, Any]:
    """A run's folder, its provenance, and its answer as the type that its kind has."""
    folder = expanded(path).resolve()
    folder = folder.parent if folder.name in _OWN_FILES and folder.is_file() else folder
    if not (folder / RUN_FILE).is_file():
        if (plan := folder / UNFINISHED / PLAN_FILE).is_file():
            command = read_provenance(plan).command
            raise InputError(f"{path} is unfinished. To finish it, add this --out to: {command}")
        raise InputError(f"{path} is not a saved run: it has no {RUN_FILE}. Check the path.")
    with _reading(folder / RUN_FILE) as run:
        if run["kind"] not in answer_types:
            raise _from_a_later_version(folder)
        if run.get("answer_checksum") not in (None, _answer_checksum(run["answer"])):
            raise ValueError("its figures do not match their checksum")
        answer = msgspec.convert(run["answer"], answer_types[run["kind"]], str_keys=True)
        return folder, msgspec.convert(run, Provenance), answer


def read_provenance(file: Path) -> Provenance:
    with _reading(file) as run:
        return msgspec.convert(run, Provenance)


@contextmanager
def _reading(file: Path) -> Iterator[Any]:
    try:
        run = json.loads(file.read_bytes())
        if run["format"] > FORMAT_VERSION:
            raise _from_a_later_version(file.parent)
        yield run
    except InputError:
        raise
    except (*_UNREADABLE, msgspec.ValidationError) as error:
        raise InputError(
            f"{file} is damaged ({error!r:.200}). Restore it, or make the run again."
        ) from None


def _from_a_later_version(folder: Path) -> InputError:
    return InputError(f"{folder} was saved by a later version. Upgrade tabletop-sim to open it.")
