"""The kinds of chart that several reports draw."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from sim.core.english import percent
from sim.core.statistics import Estimate
from sim.reports.drawing.canvas import EDGE, GAP, Canvas, Panel
from sim.reports.drawing.lettering import Label, Lettering, fitted, height_of, width_of
from sim.reports.drawing.style import (
    AMBER,
    BLUE,
    GREY,
    INK,
    LIGHT_BLUE,
    NORMAL,
    ORANGE,
    QUIET_INK,
    RULE,
    SMALL,
    ink_on,
)

HOLLOW = INK
"""The colour of a dot that is drawn as a ring."""

_BAR = 0.7
_STEPS = 10
_SCALE = LinearSegmentedColormap.from_list("", [ORANGE, AMBER, "#f5f6f7", "#8cbfe0", BLUE])
_SHADES = [to_hex(_SCALE(step / (2 * _STEPS))) for step in range(2 * _STEPS + 1)]
_WIDEST_CELL = 0.95
_LONGEST_SLANT = 1.3


class Box(NamedTuple):
    left: float
    right: float
    low: float
    high: float
    colour: str


class Part(NamedTuple):
    """Of stacked bars: a length for each row."""

    name: str
    lengths: Sequence[float]
    colour: str


class Cell(NamedTuple):
    """Of a heat map. `shade` runs from -1, orange, to 1, blue."""

    text: str
    shade: float
    small_print: str = ""


class Change(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def delta(self) -> Estimate: ...

    @property
    def too_close_to_call(self) -> bool: ...


def swatch(colour: str) -> Patch:
    return Patch(color=colour, linewidth=0)


def dot(colour: str, marker: str = "o") -> Line2D:
    return Line2D([], [], color=colour, mfc=face(colour), marker=marker, ms=5, ls="")


def face(colour: str) -> str:
    return "white" if colour == HOLLOW else colour


def boxes(axes: Axes, shown: Iterable[Box], zorder: float = 1) -> None:
    """As one path for each colour, which draws far faster than a patch for each."""
    by_colour = defaultdict(list)
    for left, right, low, high, colour in shown:
        by_colour[colour].append([(left, low), (right, low), (right, high), (left, high)])
    paths = [Path.make_compound_path_from_polys(np.array(each)) for each in by_colour.values()]
    axes.add_collection(PathCollection(paths, facecolors=list(by_colour), lw=0, zorder=zorder))


def bar(y: float, left: float, right: float, colour: str, thickness: float = _BAR) -> Box:
    return Box(left, right, y - thickness / 2, y + thickness / 2, colour)


def percent_axis(axes: Axes, name: Literal["x", "y"]) -> None:
    getattr(axes, f"{name}axis").set_major_formatter(lambda share, _: f"{100 * share:z.4g}%")


def whole_axis(axes: Axes, name: Literal["x", "y"]) -> None:
    axes.locator_params(axis=name, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])


def chance_axis(axes: Axes, canvas: Canvas) -> None:
    """An x axis from 0 to 100%."""
    axes.set_xlim(0, 1)
    axes.set_xticks(np.linspace(0, 1, 5 if canvas.size_of(axes)[0] > 2.4 else 3))
    percent_axis(axes, "x")


def rate_bars(
    canvas: Canvas,
    axes: Axes,
    rates: Mapping[int, Estimate],
    colours: Sequence[str] | None = None,
) -> None:
    """A bar with its interval on each of the rows that `rates` has."""
    rows = zip(rates.items(), colours or [LIGHT_BLUE] * len(rates), strict=True)
    boxes(axes, (bar(y, 0, rate.value, colour) for (y, rate), colour in rows))
    lows, highs = [each.low for each in rates.values()], [each.high for each in rates.values()]
    axes.hlines(list(rates), lows, highs, INK)
    chance_axis(axes, canvas)


def rate_chart(
    canvas: Canvas,
    title: str,
    names: Sequence[str],
    rates: Sequence[Estimate],
    colours: Sequence[str] | None = None,
    columns: Mapping[str, Sequence[str]] | None = None,
) -> Axes:
    figures = {"Won" * bool(columns): [percent(rate.value) for rate in rates], **(columns or {})}
    panel = Panel(f"{title}, with 95% intervals", columns=figures)
    (axes,) = canvas.rows(names, panel, height=0.28)
    rate_bars(canvas, axes, dict(enumerate(rates)), colours)
    return axes


def change_dots(
    axes: Axes, deltas: Sequence[Estimate], colours: Sequence[str], scale: float
) -> None:
    """A dot with its interval on each row, about a line at 0."""
    places, (values, lows, highs) = (
        range(len(deltas)),
        scale * np.array([(each.value, each.low, each.high) for each in deltas]).T,
    )
    axes.hlines(places, 0, 1, RULE, lw=0.8, transform=axes.get_yaxis_transform(), zorder=0)
    axes.hlines(places, lows, highs, colours)
    axes.scatter(values, places, 22, facecolors=list(map(face, colours)), ec=colours, zorder=3)
    axes.axvline(0, color=INK, linewidth=0.8)
    least, most = min(0, lows.min()), max(0, highs.max())
    room = 0.05 * (most - least) or 1
    axes.set_xlim(least - room, most + room)


def change_colour(change: Change) -> str:
    return GREY if change.too_close_to_call else BLUE if change.delta.value > 0 else ORANGE


def change_key(canvas: Canvas, colours: Iterable[str], words: Mapping[str, str]) -> None:
    """`words` has what each colour means, but for grey. Those that are not used are left out."""
    used, words = set(colours), {**words, GREY: "Too close to call"}
    canvas.key([(word, dot(colour)) for colour, word in words.items() if colour in used])


def ranked_changes(canvas: Canvas, changes: Sequence[Change], title: str) -> None:
    """Of a win rate."""
    panel = Panel(f"{title}, with 95% intervals", "Change in win rate, in points")
    (axes,) = canvas.rows([each.name for each in changes], panel, height=0.2)
    colours = list(map(change_colour, changes))
    change_dots(axes, [each.delta for each in changes], colours, scale=100)
    change_key(canvas, colours, {BLUE: "Helps", ORANGE: "Hurts"})


def stacked_bars(
    canvas: Canvas, title: str, names: Sequence[str], parts: Sequence[Part], are_shares: bool = True
) -> None:
    """A part is labelled where its figure fits, and left out of the key if no row has any."""
    (axes,) = canvas.rows(names, Panel(title), height=0.28)
    ends = np.cumsum([part.lengths for part in parts], axis=0)
    reach = 1.0 if are_shares else 1.03 * ends.max()
    inches = canvas.size_of(axes)[0] / reach
    bars, labels = [], []
    for part, own_ends in zip(parts, ends.tolist(), strict=True):
        for y, (length, end) in enumerate(zip(part.lengths, own_ends, strict=True)):
            bars.append(bar(y, end - length, end, part.colour, 0.76))
            text = f"{length:.0%}" if are_shares else f"{length:.1f}"
            if width_of(text, SMALL) + EDGE < length * inches:
                labels.append(Label(end - length / 2, y, text, ink_on(part.colour)))
    if are_shares:
        empty = np.flatnonzero(ends[-1] == 0).tolist()
        labels += [Label(0.5, y, "too few to tell", QUIET_INK) for y in empty]
        chance_axis(axes, canvas)
    boxes(axes, bars)
    axes.add_artist(Lettering(labels, axes.transData, size=SMALL))
    axes.set_xlim(0, reach)
    canvas.key([(part.name, swatch(part.colour)) for part in parts if any(part.lengths)])


def columns(axes: Axes, places: Sequence[float], parts: Sequence[Part], width: float = 0.8) -> None:
    """Upright stacked bars of shares, on a scale that fits them."""
    tops = np.cumsum([part.lengths for part in parts], axis=0)
    boxes(
        axes,
        (
            Box(x - width / 2, x + width / 2, top - length, top, part.colour)
            for part, own_tops in zip(parts, tops.tolist(), strict=True)
            for x, length, top in zip(places, part.lengths, own_tops, strict=True)
        ),
    )
    axes.set(
        xlim=(places[0] - 0.75 * width, places[-1] + 0.75 * width), ylim=(0, 1.08 * tops.max())
    )
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    whole_axis(axes, "x")
    percent_axis(axes, "y")


def heat_map(
    canvas: Canvas,
    title: str,
    rows: Sequence[str],
    headings: Sequence[str],
    cells: Sequence[Sequence[Cell]],
    row_groups: Sequence[int] = (),
) -> None:
    """Columns that do not fit go on below. The rows numbered in `row_groups` are only headings."""
    canvas.title(title)
    every = [cell for row in cells for cell in row]
    room = canvas.width - canvas.names_width(rows) - EDGE
    has_small_print = any(cell.small_print for cell in every) and room / len(headings) > max(
        width_of(cell.small_print, SMALL) + GAP for cell in every
    )
    least = max(width_of(cell.text, SMALL) for cell in every) + 0.04
    most = max(1, int(room / least))
    n_parts = math.ceil(len(headings) / most)
    # An even number where it fits, since columns may come in pairs.
    across = min(most, len(headings), 2 * math.ceil(len(headings) / n_parts / 2))
    for first in range(0, len(headings), across):
        own = slice(first, first + across)
        part = [row[own] for row in cells]
        width = min(_WIDEST_CELL, room / across)
        _heat_part(canvas, rows, headings[own], part, row_groups, width, has_small_print)


def _heat_part(
    canvas: Canvas,
    rows: Sequence[str],
    headings: Sequence[str],
    cells: Sequence[Sequence[Cell]],
    row_groups: Sequence[int],
    width: float,
    has_small_print: bool,
) -> None:
    shown = [fitted(heading, width - EDGE, 2) for heading in headings]
    is_upright = any(a.split() != b.split() for a, b in zip(headings, shown, strict=True))
    if is_upright:
        shown = [fitted(heading, _LONGEST_SLANT) for heading in headings]
    canvas.down += max(map(width_of if is_upright else height_of, shown)) + GAP
    left, height = canvas.name_rows(rows, 0.48 if has_small_print else 0.21, row_groups)
    for x, heading in enumerate(shown):
        middle, above = left + (x + 0.5) * width, canvas.down - GAP / 2
        if is_upright:
            canvas.slant(middle, above, heading, 90, "left")
        else:
            canvas.write([Label(middle, above - height_of(heading) / 2, heading)], "center")
    axes = canvas.axes(left, width * len(headings), height * len(rows))
    axes.set(xlim=(-0.5, len(headings) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.set_axis_off()
    canvas.down += height * len(rows) + GAP
    wide, high = 0.5 - 0.006 / width, 0.5 - 0.006 / height
    squares, figures, small_print = [], [], []
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            colour = _SHADES[_STEPS + round(_STEPS * max(-1, min(1, cell.shade)))]
            squares.append(Box(x - wide, x + wide, y - high, y + high, colour))
            figures.append(Label(x, y - 0.16 * has_small_print, cell.text, ink_on(colour)))
            small_print.append(Label(x, y + 0.2, cell.small_print, ink_on(colour)))
    boxes(axes, squares)
    axes.add_artist(Lettering(figures, axes.transData, size=NORMAL if has_small_print else SMALL))
    if has_small_print:
        axes.add_artist(Lettering(small_print, axes.transData, size=SMALL))


def shade_key(canvas: Canvas, blue: str, orange: str) -> None:
    """For a heat map whose cells have no colour where they are too close to call."""
    shades = {blue: _SHADES[-3], "Too close to call": _SHADES[_STEPS], orange: _SHADES[2]}
    canvas.key([(word, swatch(shade)) for word, shade in shades.items()])


def whole_percent(chance: float) -> str:
    """For a heat map. It is never rounded to a certainty that it is not."""
    if 1e-9 < chance < 0.005:
        return "<1"
    return ">99" if 0.995 <= chance < 1 - 1e-9 else f"{100 * chance:.0f}"


def name_dots(
    canvas: Canvas, axes: Axes, names: Iterable[Label], dots: Iterable[tuple[float, float]]
) -> None:
    """Each name in turn takes the nearest free place by its dot, or else is left out."""
    size = np.array(canvas.size_of(axes))
    least, most = np.array([axes.get_xlim(), axes.get_ylim()]).T
    inches = size / (most - least)
    taken = [(*((each - least) * inches), 0.045, 0.045) for each in np.array(list(dots))]
    labels, leaders = [], []
    for name in names:
        text, spot = fitted(name.text, 1.5, size=SMALL), (np.array(name[:2]) - least) * inches
        half = np.array([width_of(text, SMALL) / 2 + 0.015, 0.06])
        beside, others = half[0] + 0.05, np.array(taken)
        near = [(beside, 0), (-beside, 0), (0, 0.11), (0, -0.11)]
        far = [(x, y) for y in (0.13, -0.13, 0.24, -0.24) for x in (0, beside, -beside)]
        for shift in (*near, *far):
            middle = spot + shift
            is_inside = (middle >= half).all() and (middle <= size - half).all()
            if is_inside and (abs(others[:, :2] - middle) >= others[:, 2:] + half).any(1).all():
                taken.append((*middle, *half))
                x, y = least + middle / inches
                labels.append(Label(x, y, text, name.colour))
                if shift not in near:
                    corner = np.clip(spot, middle - half, middle + half)
                    leaders += [name[:2], least + corner / inches, (np.nan, np.nan)]
                break
    axes.add_line(Line2D(*np.reshape(leaders, (-1, 2)).T, color=GREY, lw=0.6, zorder=1))
    axes.add_artist(Lettering(labels, axes.transData, size=SMALL))
