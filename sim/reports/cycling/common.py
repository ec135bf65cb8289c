"""What the cycling reports of all games share."""

from collections.abc import Iterator, Sequence

from sim.core.statistics import Estimate, Interval
from sim.reports.numerals import Units, span
from sim.reports.sections import Drawing, Section
from sim.reports.tables import Grid


def table_section(
    heading: str, table: Grid, figure: Drawing | None = None, note: str = ""
) -> Section:
    """Shown everywhere, since the tables are the answer."""
    return Section(
        heading=heading, figure=figure, table=table, brief=table, note=note, in_notebook=True
    )


def assumptions(policy: Sequence[str], left_out: Sequence[str]) -> Iterator[Section]:
    for heading, lines in (("How it is played", policy), ("Left out", left_out)):
        if lines:
            yield Section(heading=heading, bullets=lines, in_notebook=True)


def longer_arm(figure: float, interval: Interval) -> float:
    return max(figure - interval[0], interval[1] - figure)


def cell(units: Units, figure: float, interval: Interval | None) -> str:
    return units.level_cell(Estimate(figure, *interval)) if interval else units.level(figure)


def mean_in_words(mean: float, interval: Interval | None) -> str:
    return f"{round(mean, 2):g}" + (f" ({span(*interval, 2)})" if interval else "")
