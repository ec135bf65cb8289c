"""Laying a figure out from the top down, for a desk or a phone. Lengths are in inches.

Each part measures its own text and takes the room that it needs. matplotlib's layout engines would
draw the figure several times over to do so, and cannot wrap a name or stack panels for a phone.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from sim.reports.drawing.lettering import Label, Lettering, Side, fitted, height_of, width_of
from sim.reports.drawing.style import INK, LARGE, NORMAL, Plot, styled

_WIDE, _NARROW = 8.6, 3.8
"""The page's column on a desk and on a phone."""
EDGE, GAP = 0.03, 0.08
ROW = 0.23

_TICK_LABELS = 0.26
_Y_TICK_LABELS = 0.5
_OVERHANG = 0.2
"""Room for the half of a last tick's label that lies beyond its axes."""
_BETWEEN_PANELS = 0.55
_MOST_ROWS_TO_WRAP = 24
_TWO_LINE_ROW = 0.33
_KEY_SIGN, _KEY_ROW = 0.4, 0.2


@dataclass(frozen=True)
class Panel:
    """A chart beside named rows. `columns` has, by heading, a cell of text for each row."""

    title: str = ""
    measure: str = ""
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)


def draw(paint: Callable[..., None], *shown: object, is_narrow: bool = False) -> Figure:
    """The figure that `paint(canvas, *shown)` makes."""
    with styled():
        canvas = Canvas(is_narrow)
        paint(canvas, *shown)
        return canvas.finish()


class Canvas:
    def __init__(self, is_narrow: bool) -> None:
        self.width, self.is_narrow = _NARROW if is_narrow else _WIDE, is_narrow
        self.down = EDGE
        """How far from the top the next part goes."""
        self._figure = Plot(figsize=(self.width, 1))
        self._figure.set_layout_engine("none")
        self._room_for_names = 1.5 if is_narrow else 2.5
        self._scale = Affine2D()
        self._from_top_left = self._scale + self._figure.transFigure
        self._boxes: dict[Axes, tuple[float, float, float, float]] = {}

    def finish(self) -> Figure:
        full = self.down + EDGE
        self._figure.set_size_inches(self.width, full)
        self._scale.scale(1 / self.width, -1 / full).translate(0, 1)
        for axes, (left, top, width, height) in self._boxes.items():
            bottom = full - top - height
            axes.set_position((left / self.width, bottom / full, width / self.width, height / full))
        return self._figure

    def axes(self, left: float, width: float, height: float) -> Axes:
        axes = self._figure.add_axes((0, 0, 1, 1))
        for axis in (axes.xaxis, axes.yaxis):
            # Or else each axis would measure its ticks to place a label that it does not have.
            axis.set_label_coords(0.5, -0.15)
        self._boxes[axes] = left, self.down, width, height
        return axes

    def size_of(self, axes: Axes) -> tuple[float, float]:
        return self._boxes[axes][2:]

    def write(
        self, labels: Sequence[Label], side: Side, size: float = NORMAL, bold: bool = False
    ) -> None:
        """Each label's place is measured from the top left."""
        self._figure.add_artist(Lettering(labels, self._from_top_left, side, size, bold))

    def slant(self, x: float, y: float, text: str, angle: float, side: Side) -> None:
        self._figure.text(
            x,
            y,
            text,
            transform=self._from_top_left,
            rotation=angle,
            rotation_mode="anchor",
            ha=side,
            va="center",
        )

    def _line(
        self, texts: Sequence[tuple[float, str]], side: Side, size: float, bold: bool = False
    ) -> None:
        """Texts side by side, each at its `x`."""
        if height := max(height_of(text, size) for _, text in texts):
            labels = [Label(x, self.down + height / 2, text) for x, text in texts]
            self.write(labels, side, size, bold)
            self.down += height + GAP

    def title(self, text: str) -> None:
        """The first is the figure's own, which its user can read and change."""
        text = fitted(text, self.width - 2 * EDGE, 3, LARGE, bold=True)
        if text and not self._figure.get_suptitle():
            look = {"ha": "left", "va": "top", "size": LARGE, "weight": "bold"}
            self._figure.suptitle(text, x=EDGE, y=self.down, transform=self._from_top_left, **look)
            self.down += height_of(text, LARGE) + GAP
        else:
            self._line([(EDGE, text)], "left", LARGE, bold=True)

    def _measures(self, row: Sequence[Axes], texts: Sequence[str]) -> None:
        """Steps below the axes and their ticks, and says under each what it measures."""
        self.down += self._boxes[row[0]][3] + _TICK_LABELS
        placed = []
        for axes, text in zip(row, texts, strict=True):
            left, _, width, _ = self._boxes[axes]
            middle = left + width / 2
            room = 2 * (min(middle, self.width - middle) - EDGE) if len(row) == 1 else width + 0.2
            placed.append((middle, fitted(text, room, 3)))
        self._line(placed, "center", NORMAL)

    def name_rows(
        self, names: Sequence[str], height: float, headings: Sequence[int] = ()
    ) -> tuple[float, float]:
        """Returns where the rows begin, right of their names, and the height that each needs.

        The rows numbered in `headings` hold nothing else, so their names may run across.
        """
        room, lines = self._room_for_names, 1 + (len(names) <= _MOST_ROWS_TO_WRAP)
        shown = {y: fitted(name, room, lines) for y, name in enumerate(names) if y not in headings}
        if any("\n" in name for name in shown.values()):
            height = max(height, _TWO_LINE_ROW)
        right, first = EDGE + max(map(width_of, shown.values())), self.down + height / 2
        self.write([Label(right, first + y * height, name) for y, name in shown.items()], "right")
        across = {y: fitted(names[y], self.width - 2 * EDGE, bold=True) for y in headings}
        labels = [Label(EDGE, first + y * height, name) for y, name in across.items()]
        self.write(labels, "left", bold=True)
        return right + GAP, height

    def names_width(self, names: Sequence[str]) -> float:
        """At most, where `name_rows` would have the rows begin."""
        return EDGE + min(self._room_for_names, max(map(width_of, names))) + GAP

    def rows(
        self,
        names: Sequence[str],
        *panels: Panel,
        height: float = ROW,
        headings: Sequence[int] = (),
    ) -> list[Axes]:
        """Axes for each panel, where `y` is a row's number. On a phone they are stacked."""
        if self.is_narrow and len(panels) > 1:
            return [self.rows(names, each, height=height, headings=headings)[0] for each in panels]
        if len(panels) == 1:
            self.title(panels[0].title)
        has_heads = len(panels) > 1 or any(heading for heading in panels[0].columns)
        self.down += ROW * has_heads
        begin, height = self.name_rows(names, height, headings)
        share = (self.width - begin + _BETWEEN_PANELS - _OVERHANG) / len(panels)
        row = []
        for place, panel in enumerate(panels):
            left = begin + place * share
            end = left + share - _BETWEEN_PANELS + _OVERHANG
            right = min(end - _OVERHANG, self._columns(panel.columns, end - EDGE, height))
            if len(panels) > 1:
                title = fitted(panel.title, right - left, size=LARGE, bold=True)
                self.write([Label(left, self.down - ROW / 2 - EDGE, title)], "left", LARGE, True)
            row.append(axes := self.axes(left, right - left, height * len(names)))
            axes.set_ylim(len(names) - 0.5, -0.5)
            axes.yaxis.set_visible(False)
            axes.spines["left"].set_visible(False)
            axes.locator_params(axis="x", nbins=max(3, int(1.5 * (right - left))))
        self._measures(row, [panel.measure for panel in panels])
        return row

    def _columns(self, columns: Mapping[str, Sequence[str]], right: float, height: float) -> float:
        """Writes them up to `right`, and returns where they begin."""
        for heading, cells in reversed(list(columns.items())):
            labels = [Label(right, self.down + (y + 0.5) * height, c) for y, c in enumerate(cells)]
            self.write([Label(right, self.down - ROW / 2, heading), *labels], "right")
            right -= max(map(width_of, [heading, *cells])) + GAP
        return right

    def grid(
        self,
        titles: Sequence[str],
        height: float,
        across: int = 1,
        measures: tuple[str, str] = ("", ""),
        one_scale: bool = False,
    ) -> list[Axes]:
        """Axes for each title, so many `across`. `measures` names the x and the y axis.

        With `one_scale`, only the first of each row has figures on its y axis.
        """
        across, (x_measure, y_measure) = min(across, len(titles)), measures
        begin = _Y_TICK_LABELS + height_of(y_measure)
        between = 0.25 if one_scale else _Y_TICK_LABELS + 0.15
        width = (self.width - begin - _OVERHANG + between) / across - between
        panels: list[Axes] = []
        for first in range(0, len(titles), across):
            own = titles[first : first + across]
            lefts = [begin + place * (width + between) for place in range(len(own))]
            shown = [fitted(title, width + _OVERHANG - EDGE, 2, bold=True) for title in own]
            self._line(list(zip(lefts, shown, strict=True)), "left", NORMAL, bold=True)
            self.down += EDGE
            row = [self.axes(left, width, height) for left in lefts]
            if y_measure:
                self.slant(0.1, self.down + height / 2, fitted(y_measure, height), 90, "center")
            for axes in row:
                axes.locator_params(axis="x", nbins=max(3, int(1.7 * width)))
                axes.locator_params(axis="y", nbins=max(3, int(2 * height)))
                if one_scale and axes is not row[0]:
                    axes.yaxis.set_tick_params(labelleft=False)
            is_last = first + across >= len(titles)
            self._measures(row, [x_measure * is_last] * len(row))
            self.down += GAP * (not is_last)
            panels += row
        return panels

    def key(self, signs: Sequence[tuple[str, Artist]]) -> None:
        """A legend of labels and their signs, in as many columns as fit."""
        if not signs:
            return
        room = self.width - 2 * EDGE
        labels = [fitted(label, room - _KEY_SIGN, 2) for label, _ in signs]
        widths = [_KEY_SIGN + width_of(label) for label in labels]
        across = len(signs) if sum(widths) <= room else max(1, int(room / max(widths)))
        down = math.ceil(len(signs) / across)
        legend = self._figure.legend(
            [sign for _, sign in signs],
            [""] * len(signs),
            loc="upper center",
            bbox_to_anchor=(self.width / 2, self.down),
            bbox_transform=self._from_top_left,
            ncols=math.ceil(len(signs) / down),
            labelcolor=INK,
            borderpad=0,
            borderaxespad=0,
            handlelength=1.5,
            handletextpad=0.5,
            columnspacing=1.1,
        )
        # Set afterwards, since a label that starts with an underscore would be left out.
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)
        wrapped = sum("\n" in label for label in labels)
        self.down += _KEY_ROW * down + wrapped * height_of("a")
