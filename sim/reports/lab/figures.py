"""The figures of the balance studies."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.core.english import capitalised
from sim.core.statistics import Estimate
from sim.reports.figures import (
    BLUE,
    GREY,
    INK,
    LIGHT_BLUE,
    ORANGE,
    name_rows,
    new_figure,
    styled,
    whiskers,
)
from sim.reports.lab.words import MARGINS, Units
from sim.studies.lab.answers import Comparison, MarketSearch, Point, Ranking, Strength, Tuning

_VERDICT_COLOURS = {"strong": BLUE, "weak": ORANGE, "untried": INK, "too close to call": GREY}
_PRICE_COLOURS = {"underpriced": BLUE, "overpriced": ORANGE, None: GREY}
_MOST_NAMED_EACH_WAY = 6


def _intervals(
    axes: Axes, deltas: Sequence[Estimate], colours: Sequence[str], units: Units
) -> None:
    """One row each. Ink stands for the untried, which are drawn hollow."""
    places, scale = range(len(deltas)), units.scale
    axes.hlines(places, [scale * d.low for d in deltas], [scale * d.high for d in deltas], colours)
    faces = ["white" if colour == INK else colour for colour in colours]
    values = [scale * delta.value for delta in deltas]
    axes.scatter(values, places, s=24, facecolors=faces, edgecolors=colours, zorder=3)
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.set_xlabel(units.change_in)
    axes.grid()


def _key(label: str, colour: str) -> Line2D:
    face = "white" if colour == INK else colour
    return Line2D([], [], color=colour, markerfacecolor=face, marker="o", label=label)


def ranking(study: Ranking) -> Figure:
    """The entries from the strongest down; or, for one entry, its change against each opponent."""
    rows, units = study.rows, Units(study.work.metric)
    if len(rows) == 1:
        return _against_each(study)
    with styled():
        figure = new_figure(8.6, 1.5 + 0.2 * len(rows))
        has_use = rows[0].used is not None
        widths = [5, 1][: 1 + has_use]
        axes, *others = figure.subplots(
            1, len(widths), sharey=True, width_ratios=widths, squeeze=False
        )[0]
        colours = [_VERDICT_COLOURS[row.verdict] for row in rows]
        _intervals(axes, [row.overall.delta for row in rows], colours, units)
        name_rows(axes, [row.name for row in rows])
        axes.set_title("Strength, with 95% intervals")
        axes.tick_params(labeltop=len(rows) > 25)
        keys = [_key(*pair) for pair in _VERDICT_COLOURS.items() if pair[1] in colours]
        figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
        for side in others:
            shares = [row.used.value if row.used else 0 for row in rows]
            side.barh(range(len(rows)), shares, 0.65, color=LIGHT_BLUE)
            side.set(
                xlim=(0, 1), xticks=[0, 1], title=capitalised(study.kind.use), xlabel="Of games"
            )
            side.xaxis.set_major_formatter(PercentFormatter(1))
            side.tick_params(axis="y", length=0)
            side.tick_params(labeltop=len(rows) > 25)
    return figure


def _against_each(study: Ranking) -> Figure:
    (row,) = study.rows
    effects = [row.overall, *row.by_opponent[: len(row.by_opponent) * (len(row.by_opponent) > 1)]]
    with styled():
        figure = new_figure(8.6, 1.1 + 0.26 * len(effects))
        axes = figure.subplots()
        colours = [_VERDICT_COLOURS[row.verdict], *[GREY] * (len(effects) - 1)]
        _intervals(axes, [each.delta for each in effects], colours, Units(study.work.metric))
        name_rows(axes, [each.name for each in effects])
        axes.set_title(f"{row.name[:50]}: strength, with 95% intervals")
    return figure


def strength_against_cost(study: Ranking) -> Figure:
    rows, units = [row for row in study.rows if row.fair is not None], Units(study.work.metric)
    groups = list(dict.fromkeys(sorted(row.group for row in rows)))
    with styled():
        figure = new_figure(8.6, 5.6)
        axes = figure.subplots()
        for group, shape in zip(groups, "oDs^vP*X" * len(groups), strict=False):
            own = [row for row in rows if row.group == group]
            edges = [INK if row.verdict == "untried" else _PRICE_COLOURS[row.price] for row in own]
            faces = ["white" if edge == INK else edge for edge in edges]
            costs, strengths = zip(*(_spot(row, units) for row in own), strict=True)
            axes.scatter(
                costs,
                strengths,
                s=28,
                marker=shape,
                facecolors=faces,
                edgecolors=edges,
                zorder=3,
            )
            axes.plot([], [], shape, color=GREY, label=group)
        line = sorted({(row.cost or 0, units.scale * (row.fair or 0)) for row in rows})
        axes.plot(*zip(*line, strict=True), color=INK, linewidth=0.8, label="fair")
        _name_outliers(axes, rows, units)
        axes.set(title="Strength against cost", xlabel="Cost", ylabel=units.change_in)
        axes.set_xlim(line[0][0] - 0.4, line[-1][0] + 0.8)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid()
        keys = [_key("underpriced", BLUE), _key("overpriced", ORANGE)]
        keys += [_key("untried", INK)] * any(row.verdict == "untried" for row in rows)
        handles = [*axes.get_legend_handles_labels()[0], *keys]
        figure.legend(handles=handles, loc="outside lower center", ncols=min(len(handles), 7))
    return figure


def _spot(row: Strength, units: Units) -> tuple[int, float]:
    return row.cost or 0, units.scale * row.overall.delta.value


def _name_outliers(axes: Axes, rows: Sequence[Strength], units: Units) -> None:
    """Labels at one cost are pushed apart."""
    by_surplus = sorted(rows, key=lambda row: -abs(row.overall.delta.value - (row.fair or 0)))
    named = [
        row
        for price in ("underpriced", "overpriced")
        for row in [each for each in by_surplus if each.price == price][:_MOST_NAMED_EACH_WAY]
    ]
    gap = 0.034 * float(np.ptp(axes.get_ylim()))
    last: dict[int, float] = {}
    for row in sorted(named, key=lambda row: row.overall.delta.value):
        cost, strength = _spot(row, units)
        last[cost] = max(strength, last.get(cost, -np.inf) + gap)
        axes.text(cost + 0.07, last[cost], row.name[:20], va="center", size=8)


def by_opponent(study: Ranking) -> Figure:
    rows, units = study.rows, Units(study.work.metric)
    table = units.scale * np.array([[each.delta.value for each in row.by_opponent] for row in rows])
    top, decimals = float(np.abs(table).max()) or 1, 0 if units.metric.is_rate else 2
    with styled():
        figure = new_figure(min(9.6, 2.6 + 0.55 * table.shape[1]), 1.7 + 0.2 * len(rows))
        axes = figure.subplots()
        centres = np.arange(table.shape[1]), np.arange(len(rows))
        is_upright = units.metric.more_is_better != study.kind.is_hostile
        shades = "RdBu" if is_upright else "RdBu_r"
        axes.pcolormesh(*centres, table, cmap=shades, vmin=-1.2 * top, vmax=1.2 * top)
        for (y, x), value in np.ndenumerate(table):
            colour, text = "white" if abs(value) > 0.7 * top else INK, f"{value:+z.{decimals}f}"
            axes.text(x, y, text, ha="center", va="center", size=8, color=colour, in_layout=False)
        name_rows(axes, [row.name for row in rows])
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        names = [each.name[:22] for each in rows[0].by_opponent]
        axes.set_xticks(centres[0], names, rotation=35, ha="left", rotation_mode="anchor")
        axes.spines[:].set_visible(False)
        axes.set_xlabel(units.change_in)
    return figure


def comparison(study: Comparison) -> Figure:
    rows, metric = study.rows, study.work.metric
    with styled():
        figure = new_figure(8.6, 1.2 + 0.27 * len(rows))
        axes, side = figure.subplots(1, 2, sharey=True)
        colours = [
            GREY if not real else BLUE if (row.delta.value > 0) == metric.more_is_better else ORANGE
            for row, real in zip(rows, study.is_real, strict=True)
        ]
        _intervals(axes, [row.delta for row in rows], colours, Units(metric))
        _intervals(side, [row.margin_delta for row in rows], [LIGHT_BLUE] * len(rows), MARGINS)
        for each in (axes, side):
            name_rows(each, [row.name for row in rows])
            each.xaxis.set_major_locator(MaxNLocator(5))
        axes.set_title("The change, with 95% intervals; grey is too close to call")
    return figure


def response_curve(study: Tuning) -> Figure:
    units, is_strength = Units(study.work.metric), study.baseline is not None

    def draw(points: Sequence[Point], label: str, form: str, colour: str) -> None:
        figures = [point.figure for point in points]
        values, heights = (
            [point.value for point in points],
            [units.scale * f.value for f in figures],
        )
        errors = units.scale * np.array(whiskers(figures))
        axes.errorbar(values, heights, errors, fmt=form, color=colour, label=label, markersize=5)

    with styled():
        figure = new_figure(8.6, 4.2)
        axes = figure.subplots()
        draw(study.curve, "the search", ".-", GREY)
        draw(study.confirmed[1:], "_neighbours", "o", BLUE)
        draw(study.confirmed[:1], "the answer, on fresh games", "D", ORANGE)
        axes.axhline(units.scale * study.target, color=INK, linewidth=0.8, label="the target")
        if study.now is not None and study.curve[0].value <= study.now <= study.curve[-1].value:
            axes.axvline(study.now, color=INK, linewidth=0.8, linestyle=":", label="as it is now")
        height = units.change_in if is_strength else capitalised(units.metric.name)
        axes.set(title="The response, with 95% intervals", xlabel=study.path[:90], ylabel=height)
        if units.metric.is_rate and not is_strength:
            axes.yaxis.set_major_formatter(PercentFormatter(100, decimals=0))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid()
        figure.legend(loc="outside lower center", ncols=4)
    return figure


def finalists(study: MarketSearch) -> Figure:
    rates = [*(offer.win_rate for offer in study.offers), study.at_random]
    runners_up = [f"Runner-up {place}" for place in range(1, len(study.offers))]
    with styled():
        figure = new_figure(8.6, 1.0 + 0.3 * len(rates))
        axes = figure.subplots()
        colours = [BLUE, *[LIGHT_BLUE] * len(runners_up), GREY]
        values = [rate.value for rate in rates]
        axes.barh(range(len(rates)), values, 0.65, xerr=whiskers(rates), color=colours)
        if not isinstance(study.goal, str):
            axes.axvline(study.goal, color=ORANGE, linewidth=1.2)
        name_rows(axes, ["The winner", *runners_up, "A random market"])
        axes.set(title="Win rate, with 95% intervals", xlim=(0, 1))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="x")
    return figure
