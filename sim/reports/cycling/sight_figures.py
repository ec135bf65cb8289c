"""The figure of the odds of seeing L5R cards."""

from collections.abc import Sequence

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from sim.l5r.cycling.findings import TOGETHER, SightCycle, Sighting
from sim.reports.cycling.sight_text import bid_for
from sim.reports.figures import INK, SERIES, new_figure, short, styled

_COLOURS = [colour for colour in SERIES if colour != INK]


def sight_figure(cycle: SightCycle) -> Figure:
    panels: dict[str, list[str]] = {}
    for card in cycle.names:
        title = "Named cards" if TOGETHER in cycle.names else cycle.of(card)[0].side.title()
        panels.setdefault(title, []).append(card)
    bidden = bid_for(cycle)
    with styled():
        figure = new_figure(9, 3.4 + 0.2 * max(map(len, panels.values())))
        row = figure.subplots(1, len(panels) + bool(bidden), sharey=True, squeeze=False)[0]
        for axes, (title, cards) in zip(row, panels.items(), strict=False):
            lines = [
                _card(
                    axes, cycle.of(card), INK if card == TOGETHER else _COLOURS[n % len(_COLOURS)]
                )
                for n, card in enumerate(cards)
            ]
            _finish(axes, title, lines, [short(cycle.names[card], 34) for card in cards])
        if bidden:
            _bids(row[-1], cycle.of(bidden), cycle.names[bidden])
        row[0].set_ylabel("Chance to have seen it (dotted: no mulligan)")
    return figure


def _card(axes: Axes, rows: Sequence[Sighting], colour: str) -> Line2D:
    axes.plot([row.p_without_mulligan for row in rows], ":", color=colour, linewidth=1)
    return axes.plot([row.p_seen for row in rows], "o-", color=colour, markersize=4)[0]


def _bids(axes: Axes, rows: Sequence[Sighting], name: str) -> None:
    bids, shade = list(rows[0].by_bid)[::-1], mpl.colormaps["Blues"]
    lines = [
        axes.plot([row.by_bid[bid] for row in rows], color=shade(0.25 + 0.15 * int(bid)))[0]
        for bid in bids
    ]
    _finish(axes, short(f"{name}, by bid"), lines, [f"Bid {bid}" for bid in bids], columns=2)


def _finish(
    axes: Axes, title: str, lines: Sequence[Line2D], labels: Sequence[str], columns: int = 1
) -> None:
    turns = range(len(lines[0].get_xydata()))  # type: ignore[arg-type]
    axes.set(title=title, xlabel="Round (0: set-up)", ylim=(0, 1.03), xticks=turns)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(True, axis="y")
    axes.legend(lines, labels, loc="upper left", bbox_to_anchor=(0, -0.2), ncols=columns)
