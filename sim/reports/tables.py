"""A table as cells of text, for HTML and the terminal alike."""

from collections.abc import Sequence
from typing import NamedTuple


class Grid(NamedTuple):
    """A cell's second line is its interval. The columns of text come first."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1


def on_one_line(table: Grid, column: str) -> Grid:
    """For the terminal: one column keeps its interval, as a column of its own."""
    after = table.headings.index(column) + 1
    rows = []
    for cells in table.rows:
        figures = [cell.partition("\n")[0] for cell in cells]
        rows.append([*figures[:after], cells[after - 1].partition("\n")[2], *figures[after:]])
    headings = [*table.headings[:after], "95% interval", *table.headings[after:]]
    return Grid(headings, rows, table.text_columns)


def without(table: Grid, *columns: str) -> Grid:
    kept = [place for place, heading in enumerate(table.headings) if heading not in columns]
    rows = [[cells[place] for place in kept] for cells in table.rows]
    text_columns = sum(place < table.text_columns for place in kept)
    return Grid([table.headings[place] for place in kept], rows, text_columns)
