"""The colours and type of every figure, and a figure as SVG."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, cast

import matplotlib as mpl
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

BLUE, MID_BLUE, LIGHT_BLUE = "#2166ac", "#56b4e9", "#bcd9ec"
ORANGE, AMBER, LIGHT_ORANGE = "#c8570e", "#f0b040", "#f9e3c0"
PLUM, GREY, RULE, INK = "#a8436f", "#8c939b", "#e4e7eb", "#22272e"
QUIET_INK = "#646b73"
SERIES = (BLUE, ORANGE, MID_BLUE, PLUM, "#f0c850", "#7fcdaa", "#6b3410", INK)
"""Any two stay apart for a red-green colour-blind reader, as blue and purple would not."""
MARKERS = "osD^vP*X"

SMALL, NORMAL, LARGE = 8.0, 9.0, 10.5
"""Sizes of type, in points."""

_KOREAN_FONTS = (
    "Noto Sans CJK KR",
    "Noto Sans CJK JP",
    "NanumGothic",
    "Malgun Gothic",
    "Apple SD Gothic Neo",
    "AppleGothic",
)
_STYLE = {
    "font.size": NORMAL,
    "font.sans-serif": ["Arial", "DejaVu Sans"],
    "text.parse_math": False,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titley": 1.0,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.grid": True,
    "xtick.bottom": False,
    "ytick.left": False,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 5,
    "xtick.color": INK,
    "ytick.color": INK,
    "grid.color": RULE,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "sim",
}


class Plot(Figure):
    """A figure that Jupyter shows even where pyplot was never imported."""

    def _repr_svg_(self) -> str:
        return as_svg(self)


@cache
def _font_families() -> list[str]:
    """matplotlib takes a missing glyph from a later family, but warns of one that it lacks."""
    installed = {font.name for font in fontManager.ttflist}
    return ["DejaVu Sans", "sans-serif", *[each for each in _KOREAN_FONTS if each in installed][:1]]


@contextmanager
def styled() -> Iterator[None]:
    style = cast(Any, _STYLE | {"font.family": _font_families()})
    with mpl.rc_context(style), warnings.catch_warnings():
        # SVG keeps text as text, so the browser finds a font for what matplotlib's lack.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def ink_on(colour: str) -> str:
    red, green, blue = to_rgb(colour)
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.52 else "white"


def as_svg(figure: Figure) -> str:
    buffer = io.StringIO()
    with styled():
        figure.savefig(
            buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format"))
        )
    return buffer.getvalue()


def as_data_url(figure: Figure) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(as_svg(figure).encode()).decode()}"
