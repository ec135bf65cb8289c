"""Printing: results go to stdout, and everything else to stderr."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.core.progress import notify

if TYPE_CHECKING:
    from rich.console import RenderableType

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


def show_json(record: dict[str, Any]) -> None:
    print(json.dumps(record))


def complain(message: str) -> None:
    notify(f"Error: {message}")


def check_folder(out: Path | None) -> None:
    """Refuse a folder before the work, where `deliver` would only do so after it."""
    from sim.core.runs import check_destination

    if out is not None:
        check_destination(out)


def deliver(result: "Result[Any]", as_json: bool, all_plays: bool, out: Path | None) -> None:
    """Print a result, and save it even if the reader of stdout has gone, as `head` does."""
    try:
        if as_json:
            show_json(result.to_dict())
        else:
            show(result._view(all_plays))
        sys.stdout.flush()
    finally:
        if out is not None:
            notify(f"Saved. Open {result.save(out) / 'report.html'}")
