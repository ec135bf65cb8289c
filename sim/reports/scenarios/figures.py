"""The figures of the scenario report."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from sim.core.english import capitalised, percent
from sim.reports.drawing import charts
from sim.reports.drawing.canvas import Canvas, Panel
from sim.reports.drawing.charts import Part
from sim.reports.drawing.style import (
    AMBER,
    BLUE,
    GREY,
    INK,
    LIGHT_BLUE,
    MARKERS,
    ORANGE,
    PLUM,
    SERIES,
)
from sim.reports.scenarios import words
from sim.reports.scenarios.map_figure import paint_map
from sim.studies.scenarios.answer import Place, Profile, ScenarioDifficulty, ScenarioRow

_CAUSES = dict(zip(words.CAUSES, (BLUE, LIGHT_BLUE, AMBER, ORANGE, PLUM, GREY, INK), strict=True))
_MOST_BINS = 40

_Group = tuple[str, Sequence[tuple[str, Profile]]]
"""A heading, which may be empty, and named rows under it."""


def overview(canvas: Canvas, study: ScenarioDifficulty) -> None:
    _profiles(canvas, [("", [(words.label(row), row.profile) for row in words.by_ease(study)])])


def heroes(canvas: Canvas, study: ScenarioDifficulty) -> None:
    groups = [
        (_heading(study.scenarios, row), [(hero.name, hero.profile) for hero in row.heroes])
        for row in study.scenarios
    ]
    _profiles(canvas, groups)


def varied(canvas: Canvas, study: ScenarioDifficulty, what: str) -> None:
    groups = [
        (row.name * (len(study.scenarios) > 1), [(each.name, each.profile) for each in own])
        for row in study.scenarios
        if (own := words.variations(row, what))
    ]
    _profiles(canvas, groups)


def seats(canvas: Canvas, tables: Sequence[tuple[str, Sequence[Place]]]) -> None:
    groups = [(name, [(seat.name, seat.profile) for seat in own]) for name, own in tables]
    _profiles(canvas, groups, shows_first_place=True)


def typical_game(canvas: Canvas, row: ScenarioRow) -> None:
    assert row.typical_map
    paint_map(canvas, row.typical_map)


def _heading(rows: Sequence[ScenarioRow], row: ScenarioRow) -> str:
    return words.label(row) * (len(rows) > 1)


def _profiles(canvas: Canvas, groups: Sequence[_Group], shows_first_place: bool = False) -> None:
    """A rate beside the spread of the scores."""
    names: list[str] = []
    rows: dict[int, Profile] = {}
    for heading, own in groups:
        names += [heading] * bool(heading)
        for name, profile in own:
            rows[len(names)] = profile
            names.append(name)
    rates = {y: (shows_first_place and p.first_place) or p.win_rate for y, p in rows.items()}
    figures = [percent(rates[y].value) if y in rates else "" for y in range(len(names))]
    rate = Panel("First place" if shows_first_place else "Goal reached", columns={"": figures})
    headings = [y for y in range(len(names)) if y not in rows]
    left, right = canvas.rows(names, rate, Panel("Score"), height=0.26, headings=headings)
    charts.rate_bars(canvas, left, rates)
    _spreads(right, rows)
    canvas.key(
        [
            ("Mean, with its 95% interval", Line2D([], [], color=INK, marker="o", ms=4)),
            ("Middle half of the scores", charts.swatch(LIGHT_BLUE)),
            ("Middle 90%", Line2D([], [], color=LIGHT_BLUE)),
        ]
    )


def _spreads(axes: Axes, rows: Mapping[int, Profile]) -> None:
    shares = (0.05, 0.25, 0.75, 0.95)
    lowest, low, high, highest = np.array(
        [[each.score_quantile(share) for share in shares] for each in rows.values()]
    ).T
    places, means = list(rows), [each.score for each in rows.values()]
    axes.hlines(places, lowest, highest, LIGHT_BLUE, zorder=1)
    halves = zip(places, low, high, strict=True)
    charts.boxes(axes, (charts.bar(y, left, right, LIGHT_BLUE) for y, left, right in halves))
    values = [mean.value for mean in means]
    axes.hlines(places, [mean.low for mean in means], [mean.high for mean in means], INK)
    axes.plot(values, places, "o", ms=4, color=INK)
    # An interval from a few games would otherwise squeeze all the others.
    least, most = min(lowest.min(), *values), max(highest.max(), *values)
    room = 1 + 0.08 * (most - least)
    axes.set_xlim(least - room, most + room)


def _panels(canvas: Canvas, rows: Sequence[ScenarioRow], title: str, measure: str) -> list[Axes]:
    canvas.title(title)
    titles, across = [_heading(rows, row) for row in rows], 1 if canvas.is_narrow else 2
    return canvas.grid(titles, 2.0 if len(rows) == 1 else 1.4, across, (measure, ""))


def scores(canvas: Canvas, study: ScenarioDifficulty) -> None:
    panels = _panels(canvas, study.scenarios, "Shares of all scores", "Score")
    for axes, row in zip(panels, study.scenarios, strict=True):
        counts, at_goal = row.profile.scores, row.profile.scores_at_goal
        total, least, most = sum(counts.values()), min(counts), max(counts)
        width = math.ceil((most - least + 1) / min(_MOST_BINS, 2 * math.sqrt(total)))
        edges = np.arange(least, most + width + 1, width) - 0.5
        whole, reached = (
            np.histogram(list(own), edges, weights=list(own.values()))[0] / total
            for own in (counts, at_goal)
        )
        parts = [Part("Goal reached", reached, BLUE), Part("Goal missed", whole - reached, AMBER)]
        charts.columns(axes, (edges[:-1] + width / 2).tolist(), parts, 0.9 * width)
    canvas.key([(part.name, charts.swatch(part.colour)) for part in parts])


def fame(canvas: Canvas, study: ScenarioDifficulty) -> None:
    ids, signs = sorted({hero.id for hero in study.heroes}), {}
    panels = _panels(canvas, study.scenarios, "Mean fame, with 95% intervals", "After round")
    for axes, row in zip(panels, study.scenarios, strict=True):
        for hero in row.heroes:
            fames, look = hero.course.fame_by_round, ids.index(hero.id) % len(SERIES)
            rounds, means = range(1, len(fames) + 1), [each.value for each in fames]
            (line,) = axes.plot(rounds, means, color=SERIES[look], marker=MARKERS[look], ms=4)
            ends = [each.low for each in fames], [each.high for each in fames]
            axes.fill_between(rounds, *ends, color=SERIES[look], alpha=0.1, lw=0)
            signs[hero.id] = hero.name, line
        axes.set(xticks=rounds, ylim=(0, None))
    canvas.key(list(signs.values()))


def wounds(canvas: Canvas, study: ScenarioDifficulty, causes: Sequence[str]) -> None:
    courses = [(words.label(row), row.course) for row in study.scenarios]
    if len(courses) == 1:
        courses = [(hero.name, hero.course) for hero in study.heroes]
    parts = [
        Part(
            capitalised(words.CAUSES[cause]),
            [course.wounds[cause].value for _, course in courses],
            _CAUSES[cause],
        )
        for cause in causes
    ]
    title, names = "Wounds that a hero takes in an average game", [name for name, _ in courses]
    charts.stacked_bars(canvas, title, names, parts, are_shares=False)


def tactics(canvas: Canvas, rows: Sequence[ScenarioRow]) -> None:
    used = []
    for row in rows:
        own = words.tactics(row)
        panel = Panel(_heading(rows, row), "Change in score" * (row is rows[-1]))
        (axes,) = canvas.rows([each.name for each in own], panel, height=0.2)
        used += (colours := list(map(charts.change_colour, own)))
        charts.change_dots(axes, [each.delta for each in own], colours, scale=1)
        dusk = sum(not each.night for each in own) - 0.5
        axes.axhspan(dusk, len(own) - 0.5, color=INK, alpha=0.05, lw=0)
    charts.change_key(canvas, used, {BLUE: "Helps", ORANGE: "Hurts"})
