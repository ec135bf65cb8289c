"""The look that all figures share. They are built without pyplot, so no window ever opens."""

import base64
import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sim.core.statistics import Estimate

BLUE, LIGHT_BLUE, ORANGE, GREY, INK = "#2166ac", "#a6cbe3", "#c8570e", "#8c939b", "#22272e"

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


def as_svg(figure: Figure) -> str:
    buffer = io.StringIO()
    with styled():
        figure.savefig(
            buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format"))
        )
    return buffer.getvalue()


def as_data_url(figure: Figure) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(as_svg(figure).encode()).decode()}"
