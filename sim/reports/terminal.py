"""Results for the terminal. Users' text goes in as `Text`, so none of it is read as markup."""

from collections.abc import Iterable, Sequence
from io import StringIO

from rich.console import Console, RenderableType

from sim.reports.grids import FittedTable

PLAIN_WIDTH = 80


def as_text(view: RenderableType) -> str:
    buffer = StringIO()
    console = Console(file=buffer, width=PLAIN_WIDTH, force_jupyter=False, color_system=None)
    console.print(view, crop=False)
    return "\n".join(line.rstrip() for line in buffer.getvalue().splitlines())


def grid(
    headings: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1
) -> FittedTable:
    return FittedTable(headings, list(rows), text_columns)
