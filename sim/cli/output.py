"""Printing: results go to stdout, and everything else to stderr."""

import json
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.core.progress import notify

if TYPE_CHECKING:
    from rich.console import RenderableType

    from sim.api.played_result import PlayedResult
    from sim.api.results import Result

_RULE = "\N{BOX DRAWINGS LIGHT HORIZONTAL}"


def show(view: "RenderableType") -> None:
    from rich.console import Console

    from sim.reports.terminal import as_text

    if sys.stdout.isatty():
        Console(highlight=False).print(view, crop=False)
    else:
        # A pipe on Windows, or in the C locale, has no character for a table's rule.
        can_draw = "utf" in (sys.stdout.encoding or "utf-8").lower()
        print(as_text(view).replace(_RULE, _RULE if can_draw else "-"))


def show_lines(lines: Iterable[str], indent: int = 0) -> None:
    """Sentences, which a terminal gets wrapped at words and a pipe gets whole, for `grep`."""
    for line in lines:
        text = " " * indent + line
        if sys.stdout.isatty():
            width = shutil.get_terminal_size().columns
            text = textwrap.fill(text, width, subsequent_indent=" " * (indent + 2))
        print(text)


def show_json(record: dict[str, Any]) -> None:
    print(json.dumps(record))


def complain(message: str) -> None:
    notify(f"Error: {message}")


def deliver(
    ask: Callable[[], "Result[Any]"], as_json: bool, in_full: bool, out: Path | None
) -> None:
    """Print a result, and then save it, even if the reader of stdout has gone, as `head` does."""
    from sim.api.results import check_folder

    check_folder(out)
    result = ask()
    try:
        _print(result, as_json, in_full)
    finally:
        if out is not None:
            _point_to(result.save(out))


def deliver_played(
    result: "PlayedResult[Any]", as_json: bool, in_full: bool, out: Path | None
) -> None:
    """Print a run of whole games, which was saved in `out` as it went."""
    notify(result._work_done())
    try:
        _print(result, as_json, in_full)
    finally:
        if out is not None:
            _point_to(out)


def _print(result: "Result[Any]", as_json: bool, in_full: bool) -> None:
    if as_json:
        show_json(result.to_dict())
    else:
        show(result._view(in_full))
    sys.stdout.flush()


def _point_to(folder: Path) -> None:
    notify(f"Saved. Open {folder / 'report.html'}")
