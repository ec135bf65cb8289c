"""The look that all figures share. They are built without pyplot, so no window ever opens."""

import base64
import io
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol, cast

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from sim.core.statistics import Estimate

BLUE, LIGHT_BLUE, ORANGE, GREY, INK = "#2166ac", "#a6cbe3", "#c8570e", "#8c939b", "#22272e"
PLUM = "#a8436f"
SERIES = (BLUE, ORANGE, "#56b4e9", PLUM, "#f0c850", "#7fcdaa", "#6b3410", INK)
"""Any two stay apart for a red-green colour-blind reader, as blue and purple would not."""

_LEAST_LABELLED_SHARE = 0.05
_BRIGHTNESS = (0.3, 0.59, 0.11)
_STYLE = {
    "font.size": 9.5,
    "font.sans-serif": ["DejaVu Sans", "Noto Sans CJK KR", "Malgun Gothic", "AppleGothic"],
    "text.parse_math": False,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 10.5,
    "axes.axisbelow": True,
    "grid.color": "#e4e7eb",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "sim",
}


class _Change(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def delta(self) -> Estimate: ...

    @property
    def too_close_to_call(self) -> bool: ...


class Plot(Figure):
    """A figure that Jupyter shows even where pyplot was never imported."""

    def _repr_svg_(self) -> str:
        return as_svg(self)


@contextmanager
def styled() -> Iterator[None]:
    with mpl.rc_context(cast(Any, _STYLE)), warnings.catch_warnings():
        # SVG keeps text as text, so the browser finds a font for what matplotlib's lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def new_figure(width: float, height: float) -> Figure:
    return Plot(figsize=(width, height), layout="constrained")


def short(name: str, width: int = 28) -> str:
    """A label on at most two lines."""
    return textwrap.fill(name, width, max_lines=2, placeholder="...")


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    """Label rows from the top down."""
    axes.set_yticks(range(len(names)), [short(name, 60)[:32] for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def whiskers(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [
        [max(0, each.value - each.low) for each in estimates],
        [max(0, each.high - each.value) for each in estimates],
    ]


def stacked_bars(
    axes: Axes, rows: Sequence[str], parts: Mapping[str, tuple[list[float], str]], form: str
) -> NDArray[np.float64]:
    """`parts` has, by name, a length for each row and a colour. Returns the rows' totals."""
    least = _LEAST_LABELLED_SHARE * max(map(sum, zip(*(p[0] for p in parts.values()), strict=True)))
    left = np.zeros(len(rows))
    for name, (lengths, colour) in parts.items():
        bars = axes.barh(range(len(rows)), lengths, 0.74, left, color=colour, label=name)
        labels = [f"{length:{form}}" * (length >= least > 0) for length in lengths]
        ink = INK if np.dot(to_rgb(colour), _BRIGHTNESS) > 0.55 else "white"
        axes.bar_label(bars, labels, label_type="center", color=ink, size=8, in_layout=False)
        left += lengths
    name_rows(axes, rows)
    return left


def stacked_shares(
    rows: Sequence[str], parts: Mapping[str, tuple[list[float], str]], title: str
) -> Figure:
    """`parts` has, by name, a share for each row and a colour."""
    with styled():
        figure = new_figure(9.6, 1.2 + 0.27 * len(rows))
        axes = figure.subplots()
        totals = stacked_bars(axes, rows, parts, ".0%")
        for place in np.flatnonzero(totals == 0).tolist():
            axes.text(0.005, place, "too few", va="center", color=GREY, size=8)
        axes.set(xlim=(0, 1), title=title)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        figure.legend(loc="outside lower center", ncols=len(parts), handlelength=1, columnspacing=1)
    return figure


def change_rows(axes: Axes, contrasts: Sequence[_Change], scale: float) -> None:
    """A row for each change, with its interval. Those that are too close to call are grey."""
    deltas, places = [each.delta for each in contrasts], range(len(contrasts))
    colours = [
        GREY if each.too_close_to_call else BLUE if each.delta.value > 0 else ORANGE
        for each in contrasts
    ]
    lows, highs = [scale * each.low for each in deltas], [scale * each.high for each in deltas]
    axes.hlines(places, lows, highs, colors=colours)
    axes.scatter([scale * each.value for each in deltas], places, s=22, c=colours, zorder=3)
    axes.axvline(0, color=INK, linewidth=0.8)
    name_rows(axes, [each.name for each in contrasts])
    axes.grid()


def ranked_changes(contrasts: Sequence[_Change], title: str) -> Figure:
    """Ranked changes in win rate."""
    with styled():
        figure = new_figure(8.6, 1.05 + 0.21 * len(contrasts))
        axes = figure.subplots()
        change_rows(axes, contrasts, scale=100)
        axes.set(title=title, xlabel="Win rate with it, less that without, in points")
    return figure


def as_svg(figure: Figure) -> str:
    buffer = io.StringIO()
    with styled():
        figure.savefig(
            buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format"))
        )
    return buffer.getvalue()


def as_data_url(figure: Figure) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(as_svg(figure).encode()).decode()}"
