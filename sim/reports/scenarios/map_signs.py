"""The colours and outlines of a map. Every terrain and site has a shape, so none needs colour."""

from collections.abc import Sequence

import numpy as np
from matplotlib.path import Path

from sim.reports.drawing.style import BLUE, INK, ORANGE, PLUM

_Points = Sequence[tuple[float, float]]

HERO_COLOURS = (BLUE, ORANGE, INK, PLUM)
HERO_DASHES = ("solid", (0, (3.2, 1.2)), (0, (1, 1.1)), (0, (4, 1, 1, 1)))
HERO_BADGES = ("round,pad=0.25,rounding_size=0.6", "square,pad=0.22") * 2


def _strokes(*lines: _Points) -> Path:
    return Path.make_compound_path(*map(Path, lines))


def _shapes(*outlines: _Points) -> Path:
    """An outline that turns the other way cuts a hole."""
    return Path.make_compound_path(*(Path([*each, each[0]], closed=True) for each in outlines))


def _arc(radius: float, start: float, stop: float, x: float = 0, y: float = 0) -> _Points:
    angles = np.radians(np.linspace(start, stop, 20))
    return list(zip(x + radius * np.cos(angles), y + radius * np.sin(angles), strict=True))


def _mirrored(right: _Points) -> _Points:
    return [*right, *((-x, y) for x, y in reversed(right))]


def _box(left: float, right: float, bottom: float, top: float) -> _Points:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def _wave(y: float) -> _Points:
    return [(x, y + 0.2 * np.sin(2 * np.pi * x)) for x in np.linspace(-1, 1, 25)]


# fmt: off
TERRAINS: dict[str, tuple[str, Path | None]] = {
    "plains": ("#e9f0d2", None),
    "hills": ("#e2cfa6", _strokes(_arc(0.9, 10, 170, y=-0.4))),
    "forest": ("#a9cba4", _shapes(_mirrored([(0.1, -1), (0.1, -0.5), (0.65, -0.5), (0, 1)]))),
    "wasteland": ("#cfc2bb", _strokes([(-1, 0.3), (-0.35, -0.3), (0.2, 0.35), (1, -0.35)])),
    "desert": ("#faeeb4", _strokes(*(_arc(0.1, 0, 360, x, y) for x, y in ((-0.7, -0.4), (0.7, -0.4), (0, 0.5))))),
    "swamp": ("#b3c4bc", _strokes([(-1, -0.5), (1, -0.5)], *([(x / 2, -0.5), (x, 0.6)] for x in (-0.7, 0, 0.7)))),
    "city": ("#f3f0ea", None),
    "lake": ("#b9daef", _strokes(_wave(0))),
    "mountain": ("#a3a6ad", _strokes([(-1, -0.7), (-0.3, 0.8), (0.15, -0.1), (0.45, 0.35), (1, -0.7)])),
    "sea": ("#dcecf6", _strokes(_wave(0.35), _wave(-0.35))),
}
"""By id, a colour and a pattern."""
HOME_MADE_TERRAIN = ("#e6dcef", _strokes([(-0.6, 0), (0.6, 0)], [(0, -0.6), (0, 0.6)]))

SITES = {
    "portal": _shapes(_arc(0.95, 0, 360), _arc(0.55, 360, 0)),
    "village": _shapes(_mirrored([(0.2, -0.2), (0.2, -0.85), (0.7, -0.85), (0.7, 0.05), (1, 0.05), (0, 0.9)])),
    "glade": _shapes(_mirrored([(0, -1), (0.25, -0.25), (1, 0), (0.25, 0.25), (0, 1)])),
    "mine": _shapes(_mirrored([(0, -0.9), (0.9, 0.25), (0.5, 0.75)])),
    "rampager": _shapes(_mirrored([(0.35, -0.95), (0.75, -0.2), (1, 0.95), (0.4, 0.4)]), _box(0.5, 0.15, -0.2, 0.05), _box(-0.15, -0.5, -0.2, 0.05)),
    "keep": _shapes(_mirrored([(0.22, -0.2), (0.22, -0.8), (0.9, -0.8), (0.9, 0.8), (0.52, 0.8), (0.52, 0.4), (0.19, 0.4), (0.19, 0.8)])),
    "tower": _shapes(_mirrored([(0.45, -1), (0.3, 0.2), (0.6, 0.2), (0, 1.1)])),
    "city": _shapes(_mirrored([(0.2, -0.3), (0.2, -0.9), (1.2, -0.9), (1.2, 0.3), (0.95, 0.75), (0.7, 0.3), (0.7, 0), (0.35, 0), (0.35, 0.6), (0, 1.2)])),
    "monastery": _shapes(_mirrored([(0.95, -0.85), (0.95, -0.15), (0.55, -0.15), (0.5, 0.25), (0.12, 0.55), (0, 1.1)])),
    "lair": _shapes([*_arc(1, 0, 180, y=-0.5), *_arc(0.45, 180, 0, y=-0.5)]),
    "dungeon": _shapes([(-0.9, -0.8), (0.9, -0.8), (0.9, 0.8), (0.3, 0.8), (0.3, 0.27), (-0.3, 0.27), (-0.3, -0.27), (-0.9, -0.27)]),
    "ruins": _shapes(_box(-0.9, -0.5, -0.8, 0.85), _box(-0.2, 0.2, -0.8, 0), _box(0.5, 0.9, -0.8, 0.45)),
}
"""By role."""
# fmt: on
