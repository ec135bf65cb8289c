"""Tables that fit the terminal. A figure is never cut, since half a number reads as another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, JustifyMethod, RenderResult
from rich.table import Table
from rich.text import Text

_WIDE_GAP, _NARROW_GAP = 3, 2
_LEAST_TEXT_WIDTH = 14
_LONGEST_UNBROKEN_WORD = 30


@dataclass(frozen=True)
class _Column:
    heading: str
    cells: Sequence[str]
    is_text: bool

    @cached_property
    def full_width(self) -> int:
        return _widest([self.heading, *self.cells])

    @cached_property
    def body_width(self) -> int:
        """With only the heading wrapped."""
        return _widest([*self.heading.split(), *self.cells])

    @cached_property
    def least_width(self) -> int:
        if not self.is_text:
            return self.body_width
        longest_word = _widest(" ".join([self.heading, *self.cells]).split())
        wanted = max(_LEAST_TEXT_WIDTH, min(longest_word, _LONGEST_UNBROKEN_WORD))
        return min(self.body_width, wanted)


class FittedTable:
    """To fit, it narrows its gaps, wraps headings and then text, and last goes on below."""

    def __init__(
        self, headings: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int
    ) -> None:
        by_column = zip_longest(headings, *rows, fillvalue="")
        self._columns = [
            _Column(heading, cells, place < text_columns)
            for place, (heading, *cells) in enumerate(by_column)
        ]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for place, columns in enumerate(_parts(self._columns, options.max_width)):
            if place:
                yield Text()
            yield _table(columns, options.max_width)


def _widest(texts: Sequence[str]) -> int:
    return max((cell_len(line) for text in texts for line in text.split("\n")), default=0)


def _span(widths: Sequence[int], gap: int = _NARROW_GAP) -> int:
    return sum(widths) + gap * (len(widths) - 1)


def _parts(columns: Sequence[_Column], room: int) -> Iterator[list[_Column]]:
    """As many columns of figures as fit at a time, each time beside the columns of text."""
    labels = [column for column in columns if column.is_text]
    part = list(labels)
    for column in columns[len(labels) :]:
        if len(part) > len(labels) and _span([c.least_width for c in (*part, column)]) > room:
            yield part
            part = list(labels)
        part.append(column)
    yield part


def _table(columns: Sequence[_Column], room: int) -> Table:
    widths = [column.full_width for column in columns]
    is_roomy = _span(widths, _WIDE_GAP) <= room
    if _span(widths) > room:
        widths = [column.body_width for column in columns]
    while _span(widths) > room:
        texts = [place for place, column in enumerate(columns) if column.is_text]
        slack = [place for place in texts if widths[place] > columns[place].least_width]
        widest = max(slack or texts, key=widths.__getitem__, default=None)
        if widest is None or widths[widest] <= 1:
            break
        widths[widest] -= 1
    padding = (0, 1, 0, int(is_roomy))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=padding)
    for column, width in zip(columns, widths, strict=True):
        side: JustifyMethod = "left" if column.is_text else "right"
        table.add_column(Text(column.heading), justify=side, overflow="fold", width=width)
    for row in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*map(_cell, row))
    return table


def _cell(text: str) -> Text:
    figure, newline, interval = text.partition("\n")
    return Text.assemble(figure, (newline + interval, "dim"))
