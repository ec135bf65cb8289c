"""The figures of the nemesis report."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from sim.reports.difficulty.words import ENDING_NAMES, VARIED_TITLES, contrast_of, rating
from sim.reports.drawing import charts
from sim.reports.drawing.canvas import Canvas, Panel
from sim.reports.drawing.charts import Cell, Part
from sim.reports.drawing.style import (
    AMBER,
    BLUE,
    INK,
    LIGHT_BLUE,
    MARKERS,
    ORANGE,
    PLUM,
    RULE,
    SERIES,
)
from sim.studies.difficulty.answer import FEWEST_TO_DESCRIBE, WINS, Difficulty, Row, SideStudies
from sim.studies.findings import Contrast

_ENDING_COLOURS = dict(zip(ENDING_NAMES, (BLUE, LIGHT_BLUE, ORANGE, AMBER, PLUM, INK), strict=True))
_LIFE_BANDS = {
    "1 to 5": (range(6), ORANGE),
    "6 to 10": (range(6, 11), AMBER),
    "11 to 20": (range(11, 21), LIGHT_BLUE),
    "21 or more": (range(21, 2**31), BLUE),
}
_SHOWN_SHARE_OF_GAMES = 0.999


def _names(study: Difficulty) -> list[str]:
    return [row.name for row in study.rows]


def ranking(canvas: Canvas, study: Difficulty) -> None:
    title, rates = f"Win rate of the {study.bot} bot", [row.win_rate for row in study.rows]
    ratings = {"Rating": list(map(rating, study.rows))}
    charts.rate_chart(canvas, title, _names(study), rates, columns=ratings)


def varied(canvas: Canvas, study: Difficulty, side: SideStudies, kind: str) -> None:
    looks, means = [side.nemeses[row.nemesis].varied for row in study.rows], side.varied[kind]
    by = VARIED_TITLES[kind].lower()
    if len(looks) == 1:
        names, rates = [each.name for each in means], [each.win_rate for each in means]
        charts.rate_chart(canvas, f"Win rate against {study.rows[0].name} {by}", names, rates)
        return
    (axes,) = canvas.rows(_names(study), Panel(f"Win rate {by}, with 95% intervals"), height=0.33)
    signs = []
    for place, (mean, colour, marker) in enumerate(zip(means, SERIES, MARKERS, strict=False)):
        rates = [contrast_of(look, kind, mean.id).win_rate for look in looks]
        places = np.arange(len(rates)) + 0.7 * ((place + 0.5) / len(means) - 0.5)
        axes.hlines(places, [r.low for r in rates], [r.high for r in rates], colour, lw=1)
        values = [rate.value for rate in rates]
        (line,) = axes.plot(values, places, marker, color=colour, ms=4.5, clip_on=False)
        signs.append((mean.name, line))
    axes.hlines(np.arange(len(looks) - 1) + 0.5, 0, 1, RULE, lw=0.8, zorder=0)
    charts.chance_axis(axes, canvas)
    canvas.key(signs)


def dealt(canvas: Canvas, contrasts: Sequence[Contrast], title: str) -> None:
    charts.ranked_changes(canvas, contrasts, title)


def mage_heat_map(canvas: Canvas, study: Difficulty) -> None:
    """Each mage's worth against each nemesis. Cells that are too close to call have no colour."""
    mages = study.dealt["mage"]
    table = [[contrast_of(row.dealt, "mage", mage.id) for mage in mages] for row in study.rows]
    table.append(list(mages))
    most = max(0.01, *(abs(c.delta.value) * (not c.too_close_to_call) for r in table for c in r))

    def cell(each: Contrast) -> Cell:
        shade = 0 if each.too_close_to_call else each.delta.value / most
        return Cell(f"{100 * each.delta.value:+z.{int(not canvas.is_narrow)}f}", shade)

    cells = [list(map(cell, row)) for row in table]
    title, rows = "What a mage adds to the win rate, in points", [*_names(study), "Mean"]
    charts.heat_map(canvas, title, rows, [mage.name for mage in mages], cells)
    charts.shade_key(canvas, "Helps", "Hurts")


def endings(canvas: Canvas, study: Difficulty) -> None:
    parts = [
        Part(name, [row.count(ending) / row.games for row in study.rows], _ENDING_COLOURS[ending])
        for ending, name in ENDING_NAMES.items()
    ]
    charts.stacked_bars(canvas, "Shares of all games", _names(study), parts)


def closeness(canvas: Canvas, study: Difficulty) -> None:
    def share(row: Row, band: range) -> float:
        wins, total = row.closeness.wins_by_gravehold_life, row.count(*WINS)
        within = sum(games for life, games in wins.items() if life in band)
        return within / total if total >= FEWEST_TO_DESCRIBE else 0

    parts = [
        Part(name, [share(row, band) for row in study.rows], colour)
        for name, (band, colour) in _LIFE_BANDS.items()
    ]
    title = "Gravehold's life at the end, as shares of the wins"
    charts.stacked_bars(canvas, title, _names(study), parts)


def ending_times(canvas: Canvas, study: Difficulty) -> None:
    turns = range(max(map(_usual_last_turn, study.rows)) + 1)
    panels = _panels(canvas, study, "The share of games that have ended by each turn")
    for axes, row in zip(panels, study.rows, strict=True):
        below = np.zeros(len(turns))
        # Losses lie at the bottom, where their timing is easiest to read.
        for name in (each for each in reversed(ENDING_NAMES) if each in row.endings):
            games = row.endings[name].by_player_turns
            above = below + np.cumsum([games.get(turn, 0) for turn in turns]) / row.games
            axes.fill_between(turns, below, above, color=_ENDING_COLOURS[name], linewidth=0)
            below = above
        axes.set(xlim=(0, turns[-1]), ylim=(0, 1), yticks=[0, 0.5, 1])
        charts.percent_axis(axes, "y")
    seen = [name for name in ENDING_NAMES if any(name in row.endings for row in study.rows)]
    canvas.key([(ENDING_NAMES[name], charts.swatch(_ENDING_COLOURS[name])) for name in seen])


def _usual_last_turn(row: Row) -> int:
    """A few endless games must not squeeze the rest into a corner."""
    counts = sorted(bar for each in row.endings.values() for bar in each.by_player_turns.items())
    so_far = np.cumsum([games for _, games in counts])
    return counts[int(np.searchsorted(so_far, _SHOWN_SHARE_OF_GAMES * row.games))][0] + 1


def lives(canvas: Canvas, study: Difficulty, side: SideStudies) -> None:
    panels = _panels(canvas, study, "Median life, with the middle half of the games")
    for axes, row in zip(panels, study.rows, strict=True):
        course = side.nemeses[row.nemesis].course
        for quartiles, colour in ((course.gravehold, BLUE), (course.nemesis, ORANGE)):
            low, median, high = np.array(quartiles).T
            turns = np.arange(len(median)) + 1
            axes.fill_between(turns, low, high, color=colour, alpha=0.2, linewidth=0)
            axes.plot(turns, median, color=colour)
    last, most = np.max([axes.dataLim.max for axes in panels], axis=0)
    for axes in panels:
        axes.set(xlim=(0, last), ylim=(0, 1.05 * most))
    sides = (("Gravehold", BLUE), ("Nemesis", ORANGE))
    canvas.key([(name, Line2D([], [], color=colour)) for name, colour in sides])


def _panels(canvas: Canvas, study: Difficulty, title: str) -> list[Axes]:
    """A small panel for each nemesis, all on one scale."""
    canvas.title(title)
    titles = _names(study)
    across = min(len(titles), 2 if canvas.is_narrow else 5)
    height = 2.2 if across <= 2 - canvas.is_narrow else 1.1
    panels = canvas.grid(titles, height, across, ("Player turns", ""), one_scale=True)
    for axes in panels:
        charts.whole_axis(axes, "x")
    return panels
