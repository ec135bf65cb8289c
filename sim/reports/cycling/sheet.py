"""What a cycling result says, in one form for all games, for the terminal and for HTML."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from sim.core.english import percent
from sim.core.statistics import Interval
from sim.reports.terminal import grid


@dataclass(frozen=True)
class Grid:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    text_columns: int = 1


@dataclass(frozen=True, kw_only=True)
class Sheet:
    title: str
    setting: Sequence[str]
    findings: Sequence[str]
    grids: Sequence[Grid]
    policy: Sequence[str]
    left_out: Sequence[str]


def margin(figure: float, interval: Interval) -> float:
    """The longer arm of an interval."""
    return max(figure - interval[0], interval[1] - figure)


def chance_cell(chance: float, interval: Interval | None) -> str:
    return percent(chance) + (f"\n±{100 * margin(chance, interval):.1f}" if interval else "")


def mean_cell(mean: float, interval: Interval | None) -> str:
    return f"{mean:.1f}" + (f"\n±{margin(mean, interval):.2f}" if interval else "")


def mean_in_words(mean: float, interval: Interval | None) -> str:
    return f"{round(mean, 2):g}" + (
        f" ±{max(0.01, margin(mean, interval)):.2f}" if interval else ""
    )


def sheet_view(sheet: Sheet) -> Group:
    return Group(*_parts(sheet))


def _parts(sheet: Sheet) -> Iterator[RenderableType]:
    yield Text(sheet.title, "bold")
    yield from (Text(line, "dim") for line in sheet.setting)
    yield Text()
    yield from map(Text, sheet.findings)
    for table in sheet.grids:
        yield Text(f"\n{table.title}", "bold")
        yield grid(table.headings, table.rows, table.text_columns)
        if table.note:
            yield Text(table.note, "dim")
    for heading, lines in (("How it is played", sheet.policy), ("Left out", sheet.left_out)):
        yield Text(f"\n{heading}", "bold")
        yield from (Padding(Text(line, "dim"), (0, 0, 0, 2), expand=False) for line in lines)
