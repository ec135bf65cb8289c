"""The figure of a Mage Knight round."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.mage_knight.cycling.findings import HandTurn, RoundCycle
from sim.mage_knight.cycling.ways import MEASURES
from sim.reports.cycling.round_text import at_least, need_in_words, shown_turns
from sim.reports.figures import BLUE, INK, LIGHT_BLUE, ORANGE, new_figure, short, styled

_VISIBLE = 0.005
_MOST_LABELLED = 18


def round_figure(cycle: RoundCycle) -> Figure:
    rows = shown_turns(cycle)
    most = max(
        points
        for row in rows
        for name in MEASURES
        for points in range(len(row.distribution[name]))
        if at_least(row, name, points) >= _VISIBLE
    )
    map_height = 0.9 + 0.24 * len(rows)
    with styled():
        figure = new_figure(9, 2.9 + 2 * map_height)
        halves = figure.add_gridspec(2, 1, height_ratios=(2.5, 0.4 + 2 * map_height))
        top, bottom = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
        left, right = top.subplots(1, 2)
        _chances(left, rows, "p_reached", LIGHT_BLUE, "Rounds that have this turn")
        if cycle.need:
            _chances(right, rows, "p_need", BLUE, short(f"Chance of {need_in_words(cycle)}", 44))
        else:
            _hand(right, rows)
        for axes, name in zip(bottom.subplots(2, 2).flat, MEASURES, strict=True):
            _reach(axes, rows, name, max(1, most), cycle.need.get(name))
    return figure


def _chances(axes: Axes, rows: list[HandTurn], name: str, colour: str, title: str) -> None:
    axes.bar([row.turn for row in rows], [getattr(row, name) for row in rows], color=colour)
    for row in rows:
        if name in row.intervals:
            axes.plot([row.turn] * 2, row.intervals[name], color=INK, linewidth=1)
    axes.set(ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _by_turn(axes, title)


def _hand(axes: Axes, rows: list[HandTurn]) -> None:
    turns, cards = [row.turn for row in rows], [row.cards for row in rows]
    axes.bar(turns, cards, color=BLUE)
    axes.bar(turns, [row.wounds for row in rows], bottom=cards, color=ORANGE)
    wounded = any(row.wounds for row in rows)
    _by_turn(axes, "Mean cards in hand" + ", wounds in orange" * wounded)


def _by_turn(axes: Axes, title: str) -> None:
    axes.set(title=title, xlabel="Turn")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.margins(x=0.02)
    axes.grid(True, axis="y")


def _reach(axes: Axes, rows: list[HandTurn], measure: str, most: int, needed: int | None) -> None:
    chances = np.array([[at_least(r, measure, n) for n in range(1, most + 1)] for r in rows])
    edges = np.arange(most + 1) + 0.5, np.arange(len(rows) + 1) + 0.5
    axes.pcolormesh(*edges, chances, cmap="Blues", vmin=0, vmax=1.15)
    for (turn, points), chance in np.ndenumerate(chances):
        if chance >= _VISIBLE and most <= _MOST_LABELLED:
            label = "100" if chance > 1 - 1e-9 else str(min(99, max(1, round(100 * chance))))
            colour = "white" if chance > 0.65 else INK
            axes.text(points + 1, turn + 1, label, ha="center", va="center", size=7, color=colour)
    if needed is not None and needed <= most:
        frame = Rectangle((needed - 0.5, 0.5), 1, len(rows), fill=False, color=ORANGE, lw=1.6)
        axes.add_patch(frame).set_clip_on(False)
    axes.set(title=f"{measure.title()}: % of hands that reach at least", ylabel="Turn")
    axes.set(ylim=(len(rows) + 0.5, 0.5), yticks=[row.turn for row in rows])
    axes.xaxis.set_major_locator(MaxNLocator(_MOST_LABELLED, integer=True))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
