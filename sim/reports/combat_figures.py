"""The figure of one fight."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from sim.mage_knight.combat.odds import Odds, Row
from sim.reports.figures import BLUE, INK, LIGHT_BLUE, ORANGE, new_figure, short, styled

MOST_ROWS = 20


def odds_figure(odds: Odds) -> Figure:
    rows = odds.rows[:MOST_ROWS]
    with styled():
        figure = new_figure(9, 1.3 + 0.42 * len(rows))
        chances, wounds = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
        _bars(chances, rows, "p_win", LIGHT_BLUE, "Win", -0.19, 0.36)
        _bars(chances, rows, "p_clean", BLUE, "Win unhurt", 0.19, 0.36)
        _bars(wounds, rows, "expected_wounds", ORANGE, None, 0, 0.6)
        chances.set_yticks(range(len(rows)), [short(row.title, 40) for row in rows])
        chances.set(title="Chance to win", xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5))
        chances.xaxis.set_major_formatter(PercentFormatter(1))
        wounds.set(title="Expected wounds", xlim=(0, max(1, wounds.get_xlim()[1])))
        figure.legend(loc="outside lower center", ncols=2)
        if len(rows) < len(odds.rows):
            figure.suptitle(f"The {len(rows)} likeliest of {len(odds.rows):,} combinations")
    return figure


def _bars(
    axes: Axes,
    rows: Sequence[Row],
    name: str,
    colour: str,
    label: str | None,
    offset: float,
    height: float,
) -> None:
    places = [place + offset for place in range(len(rows))]
    axes.barh(places, [getattr(row, name) for row in rows], height, color=colour, label=label)
    axes.grid(True, axis="x")
    axes.tick_params(axis="y", length=0)
    for place, row in zip(places, rows, strict=True):
        if name in row.intervals:
            axes.plot(row.intervals[name], [place, place], color=INK, linewidth=1)
