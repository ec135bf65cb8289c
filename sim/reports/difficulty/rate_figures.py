"""Figures of win rates: the ranking, and what changes them."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from sim.core.english import percent
from sim.reports.difficulty.tables import rating
from sim.reports.difficulty.words import contrast_of
from sim.reports.figures import (
    GREY,
    INK,
    LIGHT_BLUE,
    name_rows,
    new_figure,
    styled,
    whiskers,
)
from sim.studies.difficulty.answer import Difficulty, SideStudies

_SHADES = ("#e8a33d", "#5aa9d6", "#2166ac", "#3b1f5e", "#1b7f5c")
_SHAPES = "v^sDP"
_VARIED_TITLES = {"players": "By player count", "level": "By level", "bot": "By bot"}
_MOST_IN_HEAT_MAP = 24


def ranking(study: Difficulty) -> Figure:
    rates = [row.win_rate for row in study.rows]
    with styled():
        figure = new_figure(8.6, 0.95 + 0.29 * len(rates))
        axes = figure.subplots()
        values = [rate.value for rate in rates]
        axes.barh(range(len(rates)), values, 0.68, xerr=whiskers(rates), color=LIGHT_BLUE)
        name_rows(axes, [row.name for row in study.rows])
        axes.set(xlim=(0, 1), title=f"Win rate of the {study.bot} bot, with 95% intervals")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="x")
        columns = {
            1.09: ["Won", *map(percent, values)],
            1.19: ["Rating", *map(rating, study.rows)],
        }
        for x, (heading, *cells) in columns.items():
            axes.annotate(
                heading, (x, 1), (0, 6), axes.transAxes, "offset points", ha="right", weight="bold"
            )
            for y, cell in enumerate(cells):
                axes.text(x, y, cell, ha="right", va="center")
    return figure


def varied(study: Difficulty, side: SideStudies) -> Figure:
    looks = [side.nemeses[row.nemesis].varied for row in study.rows]
    with styled():
        figure = new_figure(9.6, 1.6 + 0.36 * len(looks))
        panels = figure.subplots(1, len(side.varied), sharey=True, squeeze=False)[0]
        for axes, (kind, means) in zip(panels, side.varied.items(), strict=True):
            for place, mean in enumerate(means):
                rates = [contrast_of(look, kind, mean.id).win_rate for look in looks]
                axes.errorbar(
                    [rate.value for rate in rates],
                    np.arange(len(rates)) + 0.16 * (place - (len(means) - 1) / 2),
                    xerr=whiskers(rates),
                    fmt=_SHAPES[place % len(_SHAPES)],
                    color=_SHADES[place % len(_SHADES)],
                    markersize=4.5,
                    elinewidth=1,
                    label=mean.name[:16],
                )
            for line in np.arange(len(looks) - 1) + 0.5:
                axes.axhline(line, color="#e4e7eb", linewidth=0.8)
            name_rows(axes, [row.name for row in study.rows])
            axes.set(xlim=(-0.03, 1.03), xticks=[0, 0.25, 0.5, 0.75, 1])
            axes.set_title(_VARIED_TITLES[kind], pad=34)
            axes.xaxis.set_major_formatter(PercentFormatter(1))
            axes.legend(loc="lower left", bbox_to_anchor=(-0.06, 0.99), ncols=2, fontsize=8.5)
            axes.grid(axis="x")
    return figure


def mage_heat_map(study: Difficulty) -> Figure:
    """Each mage's worth against each nemesis. Cells that are too close to call have no colour."""
    mages = study.dealt["mage"][:_MOST_IN_HEAT_MAP]
    table = [[contrast_of(row.dealt, "mage", mage.id) for mage in mages] for row in study.rows]
    table.append(list(mages))
    shown = 100 * np.array([[c.delta.value * (not c.too_close_to_call) for c in r] for r in table])
    top = max(1.0, float(np.abs(shown).max()))
    with styled():
        figure = new_figure(min(9.6, 2.4 + 0.75 * len(mages)), 1.3 + 0.29 * len(table))
        axes = figure.subplots()
        centres = np.arange(len(mages)), np.arange(len(table))
        axes.pcolormesh(*centres, shown, cmap="RdBu", vmin=-1.25 * top, vmax=1.25 * top)
        for (y, x), value in np.ndenumerate(shown):
            colour = "white" if abs(value) > 0.7 * top else INK if value else GREY
            text = f"{100 * table[y][x].delta.value:+z.{int(len(mages) <= 12)}f}"
            axes.text(x, y, text, ha="center", va="center", size=8.5, color=colour, in_layout=False)
        axes.axhline(len(table) - 1.5, color="white", linewidth=4)
        name_rows(axes, [*(row.name for row in study.rows), "Mean"])
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        names = [mage.name[:20] for mage in mages]
        axes.set_xticks(centres[0], names, rotation=35, ha="left", rotation_mode="anchor")
        axes.spines[:].set_visible(False)
        axes.set_title("Win rate with a mage, less that without, in points")
    return figure
