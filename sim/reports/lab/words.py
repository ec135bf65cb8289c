"""The phrases and sections that all balance studies share."""

from collections.abc import Iterator, Sequence

from sim.core.english import capitalised, counted
from sim.core.labs import MARGIN
from sim.reports import phrases
from sim.reports.numerals import MARGINS, Units
from sim.reports.sections import Section
from sim.reports.tables import Grid, on_one_line, without
from sim.studies.lab.answers import Effect, Work


def setting(work: Work, method: str) -> list[str]:
    games = f"{counted(work.games, 'game')} in all, from seed {work.seed}."
    return [*work.setting, f"{method} {games} Ranges are 95% intervals."]


def unfinished(work: Work) -> Iterator[str]:
    if work.unfinished:
        yield phrases.unfinished(work.unfinished, work.games)


def saturation(work: Work, baselines: Sequence[tuple[str, float]]) -> Iterator[str]:
    """`baselines` has each opponent's name, and the metric there before any change."""
    if work.metric.is_rate:
        rates = [(f"against {name}", rate) for name, rate in baselines]
        yield from phrases.saturation(rates, work.metric.name)


def effects_table(work: Work, effects: Sequence[Effect], sides: tuple[str, str]) -> Grid:
    """For HTML. Levels are shown where they differ."""
    units, has_levels = Units(work.metric), len({e.level for e in effects} - {""}) > 1
    rows = [
        [
            each.name,
            *[each.level] * has_levels,
            units.level_cell(each.before),
            units.level_cell(each.after),
            units.change_cell(each.delta),
            MARGINS.change_cell(each.margin_delta),
            f"{each.games:,}",
        ]
        for each in effects
    ]
    names = [capitalised(work.opponent[0]), *["Level"] * has_levels]
    table = Grid([*names, *sides, "Change", "Margin", "Games"], rows, len(names))
    return without_repeated_margin(work, table)


def margin_note(table: Grid) -> str:
    return phrases.MARGIN_NOTE * ("Margin" in table.headings)


def without_repeated_margin(work: Work, table: Grid) -> Grid:
    return without(table, "Margin") if work.metric == MARGIN else table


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
    table = Grid(["Bot", "Measured", "Games", *["Baseline"] * is_change, column], rows, 2)
    if is_change and len({check.label for check in checks}) == 1:
        table = without(table, "Measured")
    yield Section(
        heading=phrases.OTHER_BOTS,
        text=phrases.LUCK_NOT_SKILL,
        table=table,
        brief=on_one_line(table, column),
    )
