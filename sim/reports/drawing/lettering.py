"""Measuring, wrapping and drawing text. Lengths are in inches."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple, cast

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.text import Text
from matplotlib.transforms import Bbox, IdentityTransform, Transform

from sim.reports.drawing.style import INK, NORMAL

Side = Literal["left", "center", "right"]

POINT = 1 / 72
LEADING = 1.2
_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_HALF_CAP_HEIGHT = 0.36
_SHARE_LEFT_OF_ANCHOR = {"left": 0.0, "center": 0.5, "right": 1.0}


@cache
def _advance(character: str, bold: bool) -> float:
    """In ems of DejaVu Sans, which is wider than the fonts that a browser may use in its place."""
    wanted = FontProperties(family=["DejaVu Sans"], weight="bold" if bold else "normal")
    font = get_font(findfont(wanted))
    if not font.get_char_index(ord(character)):
        return 0.0 if unicodedata.combining(character) else 1.0
    font.set_size(100, 72)
    return font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


def width_of(text: str, size: float = NORMAL, bold: bool = False) -> float:
    widths = (sum(_advance(each, bold) for each in line) for line in text.split("\n"))
    return max(widths) * size * POINT


def height_of(text: str, size: float = NORMAL) -> float:
    return (text.count("\n") + 1) * LEADING * size * POINT if text else 0.0


def fitted(text: str, room: float, lines: int = 1, size: float = NORMAL, bold: bool = False) -> str:
    """Wrapped to so many lines, and cut short with an ellipsis if it needs more."""
    rest, done = " ".join(text.split()), list[str]()
    room += 1e-9
    while width_of(rest, size, bold) > room and len(done) < lines:
        is_last = len(done) == lines - 1
        left, end = room - is_last * width_of(_ELLIPSIS, size, bold), 0
        while (left := left - width_of(rest[end], size, bold)) >= 0:
            end += 1
        if is_last:
            return "\n".join([*done, rest[:end].rstrip() + _ELLIPSIS])
        end = max(rest.rfind(" ", 0, end + 1), rest.rfind("-", 0, end) + 1) or max(end, 1)
        done.append(rest[:end])
        rest = rest[end:].lstrip()
    return "\n".join([*done, rest])


class Label(NamedTuple):
    """`y` is the middle of its lines."""

    x: float
    y: float
    text: str
    colour: str = INK


class Lettering(Artist):
    """Many labels as one artist. A `Text` for each would take most of a heat map's time."""

    zorder = 4

    def __init__(
        self,
        labels: Iterable[Label],
        transform: Transform,
        side: Side = "center",
        size: float = NORMAL,
        bold: bool = False,
    ) -> None:
        super().__init__()
        self.labels = [label for label in labels if label.text]
        self.set_transform(transform)
        self.set_clip_on(False)
        self._side, self._size, self._bold = side, size, bold
        # SVG anchors each line as this stencil is, so it stays aligned in whatever font is found.
        self._stencil = Text(ha=side, size=size, weight="bold" if bold else "normal")
        self._stencil.set_transform(IdentityTransform())

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        """The canvas has left room for the labels, so `bbox_inches="tight"` must keep it all."""
        assert self.figure is not None
        return Bbox(self.figure.bbox.get_points())

    def draw(self, renderer: RendererBase) -> None:
        if not (self.labels and self.get_visible()):
            return
        inch = cast(float, renderer.points_to_pixels(72.0))
        em, (_, height) = self._size * POINT * inch, renderer.get_canvas_width_height()
        font, context = self._stencil.get_fontproperties(), renderer.new_gc()
        anchors = self.get_transform().transform([label[:2] for label in self.labels])
        for (x, middle), label in zip(anchors.tolist(), self.labels, strict=True):
            context.set_foreground(label.colour)
            lines = label.text.split("\n")
            for number, line in enumerate(lines):
                y = middle + em * (LEADING * ((len(lines) - 1) / 2 - number) - _HALF_CAP_HEIGHT)
                self._stencil.set_position((x, y))
                width = inch * width_of(line, self._size, self._bold)
                left = x - _SHARE_LEFT_OF_ANCHOR[self._side] * width
                y = height - y if renderer.flipy() else y
                renderer.draw_text(context, left, y, line, font, 0, mtext=self._stencil)
        context.restore()
