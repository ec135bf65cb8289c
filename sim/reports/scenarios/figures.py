"""The figures of the scenario report."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.core.english import capitalised, percent
from sim.reports.figures import (
    BLUE,
    GREY,
    INK,
    LIGHT_BLUE,
    ORANGE,
    PLUM,
    change_rows,
    name_rows,
    new_figure,
    short,
    stacked_bars,
    styled,
    whiskers,
)
from sim.reports.scenarios import words
from sim.reports.scenarios.map_figure import game_map
from sim.reports.scenarios.map_signs import HERO_COLOURS, HERO_DASHES, HERO_MARKERS
from sim.studies.scenarios.answer import Place, Profile, ScenarioDifficulty, ScenarioRow

_WIDTH = 8.6
_MISSED = "#e8a33d"
_CAUSES = dict(zip(words.CAUSES, (BLUE, LIGHT_BLUE, _MISSED, ORANGE, PLUM, GREY, INK), strict=True))
_MOST_BINS = 40

_Group = tuple[str, Sequence[tuple[str, Profile]]]
"""A heading, which may be empty, and named rows under it."""


def overview(study: ScenarioDifficulty) -> Figure:
    return _profiles([("", [(words.label(row), row.profile) for row in words.by_ease(study)])])


def heroes(study: ScenarioDifficulty) -> Figure:
    return _profiles(
        [
            (_heading(study, row), [(hero.name, hero.profile) for hero in row.heroes])
            for row in study.scenarios
        ]
    )


def varied(study: ScenarioDifficulty, what: str) -> Figure:
    return _profiles(
        [
            (row.name * (len(study.scenarios) > 1), [(each.name, each.profile) for each in own])
            for row in study.scenarios
            if (own := words.variations(row, what))
        ]
    )


def seats(tables: Sequence[tuple[str, Sequence[Place]]]) -> Figure:
    groups = [(name, [(seat.name, seat.profile) for seat in own]) for name, own in tables]
    return _profiles(groups, shows_first_place=True)


def typical_game(row: ScenarioRow) -> Figure:
    assert row.typical_map
    return game_map(row.typical_map)


def _heading(study: ScenarioDifficulty, row: ScenarioRow) -> str:
    return words.label(row) * (len(study.scenarios) > 1)


def _profiles(groups: Sequence[_Group], shows_first_place: bool = False) -> Figure:
    """A rate beside the spread of the scores."""
    names: list[str] = []
    rows: dict[int, Profile] = {}
    for heading, own in groups:
        names += [heading] * bool(heading)
        for name, profile in own:
            rows[len(names)] = profile
            names.append(name)
    rates = [(shows_first_place and each.first_place) or each.win_rate for each in rows.values()]
    with styled():
        figure = new_figure(_WIDTH, 1.25 + 0.27 * len(names))
        left, right = figure.subplots(1, 2, sharey=True, width_ratios=[4, 5])
        values = [rate.value for rate in rates]
        left.barh(list(rows), values, 0.66, xerr=whiskers(rates), color=LIGHT_BLUE, ecolor=INK)
        for y, value in zip(rows, values, strict=True):
            left.text(1.04, y, percent(value), ha="left", va="center")
        left.set(xlim=(0, 1.32), xticks=[0, 0.5, 1])
        left.set_title("First place" if shows_first_place else "Goal reached")
        left.spines["bottom"].set_bounds(0, 1)
        left.xaxis.set_major_formatter(PercentFormatter(1))
        _spreads(right, rows)
        for axes in (left, right):
            name_rows(axes, names)
            axes.grid(axis="x")
        for y, text in enumerate(left.get_yticklabels()):
            text.set_fontweight("normal" if y in rows else "bold")
        keys = [
            Line2D([], [], color=INK, marker="o", ms=4, label="mean, with its 95% interval"),
            Patch(color=LIGHT_BLUE, label="middle half of scores"),
            Line2D([], [], color=LIGHT_BLUE, label="middle 90%"),
        ]
        figure.legend(handles=keys, loc="outside lower right", ncols=3, fontsize=8.5)
    return figure


def _spreads(axes: Axes, rows: dict[int, Profile]) -> None:
    shares = (0.05, 0.25, 0.75, 0.95)
    lowest, low, high, highest = np.array(
        [[each.score_quantile(share) for share in shares] for each in rows.values()]
    ).T
    places, means = list(rows), [each.score for each in rows.values()]
    axes.hlines(places, lowest, highest, color=LIGHT_BLUE)
    axes.barh(places, high - low, 0.66, low, color=LIGHT_BLUE)
    values = [mean.value for mean in means]
    axes.errorbar(values, places, xerr=whiskers(means), fmt="o", ms=4, color=INK)
    # An interval from a few games would otherwise squeeze all the others.
    least, most = min(lowest.min(), *values), max(highest.max(), *values)
    room = 1 + 0.08 * (most - least)
    axes.set(title="Score", xlim=(least - room, most + room))


def _panels(rows: Sequence[ScenarioRow], height: float) -> tuple[Figure, Iterator[Axes]]:
    """One for each scenario, two abreast."""
    abreast = min(2, len(rows))
    down = math.ceil(len(rows) / abreast)
    figure = new_figure(_WIDTH, 0.5 + height * down)
    figure.set_layout_engine("constrained", hspace=0.08)
    panels = [figure.add_subplot(down, abreast, place + 1) for place in range(len(rows))]
    for axes, row in zip(panels, rows, strict=True):
        axes.set_title(short(words.label(row), 36) * (len(rows) > 1))
    return figure, iter(panels)


def scores(study: ScenarioDifficulty) -> Figure:
    with styled():
        figure, panels = _panels(study.scenarios, 2.1)
        for axes, row in zip(panels, study.scenarios, strict=True):
            counts, at_goal = row.profile.scores, row.profile.scores_at_goal
            total, least, most = sum(counts.values()), min(counts), max(counts)
            width = math.ceil((most - least + 1) / min(_MOST_BINS, 2 * math.sqrt(total)))
            edges = np.arange(least, most + width + 1, width) - 0.5
            whole, reached = (
                np.histogram(list(own), edges, weights=list(own.values()))[0] / total
                for own in (counts, at_goal)
            )
            centres = edges[:-1] + width / 2
            axes.bar(centres, reached, 0.9 * width, color=BLUE)
            axes.bar(centres, whole - reached, 0.9 * width, reached, color=_MISSED)
            axes.set(xlabel="Score", ylim=(0, 1.08 * whole.max()))
            axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
            axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
            axes.grid(axis="y")
        keys = [Patch(color=BLUE, label="Goal reached"), Patch(color=_MISSED, label="Goal missed")]
        figure.legend(handles=keys, loc="outside lower center", ncols=2)
    return figure


def fame(study: ScenarioDifficulty) -> Figure:
    ids = sorted({hero.id for hero in study.heroes})
    colours, markers = cycle([*HERO_COLOURS, GREY]), cycle(HERO_MARKERS)
    looks = dict(zip(ids, zip(colours, cycle(HERO_DASHES), markers), strict=False))
    keys = {}
    with styled():
        figure, panels = _panels(study.scenarios, 2.9 if len(study.scenarios) == 1 else 2.2)
        for axes, row in zip(panels, study.scenarios, strict=True):
            for hero in row.heroes:
                fames, (colour, dashes, marker) = hero.course.fame_by_round, looks[hero.id]
                rounds, means = range(1, len(fames) + 1), [each.value for each in fames]
                (line,) = axes.plot(rounds, means, color=colour, ls=dashes, marker=marker, ms=4)
                ends = [each.low for each in fames], [each.high for each in fames]
                axes.fill_between(rounds, *ends, color=colour, alpha=0.1, lw=0)
                keys[hero.id] = line, f" {hero.name[:20]}"
            axes.set(xlabel="After round", ylabel="Mean fame", xticks=rounds, ylim=(0, None))
            axes.grid(axis="y")
        lines, names = zip(*keys.values(), strict=True)
        figure.legend(lines, names, loc="outside lower center", ncols=min(len(keys), 5))
    return figure


def wounds(study: ScenarioDifficulty, causes: Sequence[str]) -> Figure:
    courses = [(words.label(row), row.course) for row in study.scenarios]
    if len(courses) == 1:
        courses = [(hero.name, hero.course) for hero in study.heroes]
    parts = {
        capitalised(words.CAUSES[cause]): (
            [course.wounds[cause].value for _, course in courses],
            _CAUSES[cause],
        )
        for cause in causes
    }
    with styled():
        figure = new_figure(_WIDTH, 1.4 + 0.3 * len(courses))
        axes = figure.subplots()
        stacked_bars(axes, [name for name, _ in courses], parts, ".1f")
        axes.set_title("Wounds that a hero takes in a mean game")
        figure.legend(loc="outside lower center", ncols=min(len(parts), 4), handlelength=1)
    return figure


def tactics(rows: Sequence[ScenarioRow]) -> Figure:
    with styled():
        figure, panels = _panels(rows, 0.7 + 0.2 * max(len(words.tactics(row)) for row in rows))
        for axes, row in zip(panels, rows, strict=True):
            own = words.tactics(row)
            change_rows(axes, own, scale=1)
            dusk = sum(not each.night for each in own) - 0.5
            axes.axhspan(dusk, len(own) - 0.5, color=INK, alpha=0.05, lw=0)
        figure.supxlabel("Score with it, less that with another. Night is shaded", size=9.5)
    return figure
