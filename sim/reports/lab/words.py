"""The phrases and sections that all balance studies share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sim.core.english import capitalised, counted, percent, some_of
from sim.core.labs import MARGIN, Metric
from sim.core.statistics import Estimate
from sim.reports.numerals import span
from sim.reports.sections import Grid, Section
from sim.studies.findings import TELLING_WIN_RATES
from sim.studies.lab.answers import Effect, Work

INTERVAL = "95% interval"


@dataclass(frozen=True)
class Units:
    """A metric's figures as text: a rate in percent, and a change of it in points."""

    metric: Metric

    @property
    def scale(self) -> int:
        return 100 if self.metric.is_rate else 1

    @property
    def decimals(self) -> int:
        return 1 if self.metric.is_rate else self.metric.decimals

    @property
    def change_in(self) -> str:
        return f"Change in {self.metric.name}{', in points' * self.metric.is_rate}"

    def level(self, value: float) -> str:
        return percent(value) if self.metric.is_rate else f"{value:z.{self.decimals}f}"

    def change(self, value: float) -> str:
        return f"{self.scale * value:+z.{self.decimals}f}"

    def amount(self, value: float) -> str:
        """The size of a change, for a sentence."""
        return f"{self.scale * abs(value):.{self.decimals}f}{' points' * self.metric.is_rate}"

    def level_range(self, level: Estimate) -> str:
        return span(self.scale * level.low, self.scale * level.high, self.decimals)

    def change_range(self, delta: Estimate) -> str:
        return span(self.scale * delta.low, self.scale * delta.high, self.decimals, "+")

    def level_cell(self, level: Estimate) -> str:
        return f"{self.level(level.value)}\n{self.level_range(level)}"

    def change_cell(self, delta: Estimate) -> str:
        return f"{self.change(delta.value)}\n{self.change_range(delta)}"

    def level_in_words(self, level: Estimate) -> str:
        return f"{self.level(level.value)} ({self.level_range(level)})"

    def change_in_words(self, delta: Estimate) -> str:
        unit = " points" * self.metric.is_rate
        return f"{self.change(delta.value)}{unit} ({self.change_range(delta)})"


MARGINS = Units(MARGIN)


def setting(work: Work, method: str) -> list[str]:
    return [*work.setting, f"{method} {counted(work.games, 'game')} in all, from seed {work.seed}."]


def unfinished(work: Work) -> Iterator[str]:
    if work.unfinished:
        yield (
            f"Unfinished: {percent(work.unfinished / work.games)} of games ({work.unfinished:,}) "
            "stopped at a limit on turns, effects or search. With home-made content, look for an "
            "effect that sets itself off."
        )


def saturation(work: Work, baselines: Sequence[tuple[str, float]]) -> Iterator[str]:
    """`baselines` has each opponent's name, and the metric there before any change."""
    low, high = TELLING_WIN_RATES
    outside = [f"{name} ({percent(rate)})" for name, rate in baselines if not low <= rate <= high]
    if outside and work.metric.is_rate:
        yield (
            f"Against {some_of(outside)} the {work.metric.name} is outside {low:.0%} to "
            f"{high:.0%}, where it has little room to move. Read the margin too."
        )


def effects_table(work: Work, effects: Sequence[Effect], sides: tuple[str, str]) -> Grid:
    """For HTML. Levels are shown where they differ."""
    units, has_levels = Units(work.metric), len({e.level for e in effects} - {""}) > 1
    rows = [
        [
            each.name,
            *[each.level] * has_levels,
            f"{each.games:,}",
            units.level_cell(each.before),
            units.level_cell(each.after),
            units.change_cell(each.delta),
            MARGINS.change_cell(each.margin_delta),
        ]
        for each in effects
    ]
    names = [capitalised(work.opponent[0]), *["Level"] * has_levels]
    table = Grid([*names, "Games", *sides, "Change", "Margin"], rows, len(names))
    return without_repeated_margin(work, table)


def without_repeated_margin(work: Work, table: Grid) -> Grid:
    return without(table, "Margin") if work.metric == MARGIN else table


def on_one_line(table: Grid, column: str) -> Grid:
    """For the terminal: one column keeps its interval, as a column of its own."""
    after = table.headings.index(column) + 1
    rows = []
    for cells in table.rows:
        figures = [cell.partition("\n")[0] for cell in cells]
        rows.append([*figures[:after], cells[after - 1].partition("\n")[2], *figures[after:]])
    headings = [*table.headings[:after], INTERVAL, *table.headings[after:]]
    return Grid(headings, rows, table.text_columns)


def without(table: Grid, *columns: str) -> Grid:
    kept = [place for place, heading in enumerate(table.headings) if heading not in columns]
    rows = [[cells[place] for place in kept] for cells in table.rows]
    text_columns = sum(place < table.text_columns for place in kept)
    return Grid([table.headings[place] for place in kept], rows, text_columns)


def other_bots(work: Work) -> Iterator[Section]:
    units, checks = Units(work.metric), work.other_bots
    if not checks:
        return
    is_change = checks[0].level is not None
    column = "Change" if is_change else capitalised(work.metric.name)
    rows = [
        [check.bot, check.label, f"{check.games:,}"]
        + (
            [units.level_cell(check.level), units.change_cell(check.figure)]
            if check.level
            else [units.level_cell(check.figure)]
        )
        for check in checks
    ]
    table = Grid(["Bot", "Figure", "Games", *["Baseline"] * is_change, column], rows, 2)
    yield Section(
        heading="With a weaker and a stronger bot",
        text="An interval covers luck, not skill. These games show how far skill moves the answer.",
        table=table,
        brief=on_one_line(table, column),
    )
