"""Saved runs: a folder that is written whole or not at all."""

import json
import shutil
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from sim.core.content import PathLike, expanded
from sim.core.errors import InputError

if TYPE_CHECKING:
    import polars as pl

FORMAT_VERSION = 1
GAMES_FILE = "games.parquet"
REPORT_FILE = "report.html"
_RUN_FILE = "run.json"
_SUMMARY_FILE = "summary.csv"
_OWN_FILES = {_RUN_FILE, GAMES_FILE, _SUMMARY_FILE, REPORT_FILE}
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


def check_destination(path: PathLike) -> Path:
    """Refuse a place that holds anything but an earlier run."""
    folder = expanded(path).resolve()
    try:
        nearest = next(place for place in (folder, *folder.parents) if place.exists())
        if not nearest.is_dir():
            raise InputError(f"{nearest} is a file, so {path} cannot be a folder. Pick another.")
        names = {entry.name for entry in folder.iterdir()} - _LITTER if nearest == folder else set()
    except OSError as error:
        raise InputError(f"Cannot use {path}: {error.strerror}. Pick another folder.") from None
    if names and not (names <= _OWN_FILES and _is_run(folder)):
        example = min(names - _OWN_FILES or names)
        raise InputError(
            f"{path} holds {example!r}, which is no part of a saved run. "
            "Pick a new or empty folder."
        )
    return folder


def _is_run(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / _RUN_FILE).read_bytes())["made_by"] == _SIGNATURE)
    except _UNREADABLE:
        return False


def save_run(
    path: PathLike,
    provenance: Provenance,
    answer: object,
    games: "pl.DataFrame",
    summary: "pl.DataFrame",
    report: str,
) -> Path:
    folder = check_destination(path)
    run = {"format": FORMAT_VERSION, "made_by": _SIGNATURE, **vars(provenance), "answer": answer}
    draft = folder.with_name(f".{folder.name}.{uuid.uuid4().hex[:8]}.draft")
    try:
        draft.mkdir(parents=True)
        (draft / _RUN_FILE).write_bytes(msgspec.json.encode(run))
        games.write_parquet(draft / GAMES_FILE)
        _as_text_for_spreadsheets(summary).write_csv(draft / _SUMMARY_FILE)
        (draft / REPORT_FILE).write_text(report, "utf-8")
        _put_in_place(draft, folder)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. Pick another folder."
        ) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def _put_in_place(draft: Path, folder: Path) -> None:
    if Path.cwd().resolve() == folder:
        # Swapping the folder would leave the user's shell in a deleted one.
        for name in sorted(_OWN_FILES, key=lambda name: name == _RUN_FILE):
            (draft / name).replace(folder / name)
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
    if not (folder / _RUN_FILE).is_file():
        raise InputError(f"{path} is not a saved run: it has no {_RUN_FILE}. Check the path.")
    try:
        run = json.loads((folder / _RUN_FILE).read_bytes())
        if run["format"] > FORMAT_VERSION or run["kind"] not in answer_types:
            raise InputError(
                f"{path} was saved by a later version. Upgrade tabletop-sim to open it."
            )
        answer = msgspec.convert(run["answer"], answer_types[run["kind"]])
        return folder, msgspec.convert(run, Provenance), answer
    except InputError:
        raise
    except (*_UNREADABLE, msgspec.ValidationError) as error:
        raise InputError(
            f"{folder / _RUN_FILE} is damaged ({error!r:.200}). Restore it, or make the run again."
        ) from None
