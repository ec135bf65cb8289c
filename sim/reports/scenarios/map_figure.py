"""A game's map with the heroes' routes."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from sim.reports.figures import GREY, INK, new_figure, short, styled
from sim.reports.scenarios.map_signs import (
    HERO_BADGES,
    HERO_COLOURS,
    HERO_DASHES,
    HOME_MADE_TERRAIN,
    SITES,
    TERRAINS,
)
from sim.studies.scenarios.answer import GameMap, Spot, Step, Trail

_Point = NDArray[np.float64]

_SIDES = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
_ANGLES = np.radians([90, 30, -30, -90, -150, 150, 90])
_CORNERS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]) / math.sqrt(3)
"""Side `n` of a hex that is 1 wide runs from corner `n` to the next."""
_INCHES_A_HEX = 0.66
_LEAST_WIDTH, _MOST_WIDTH = 7.4, 9.4
_PATTERN_PLACES = ((-0.2, 0.14), (0.2, 0.14), (0, -0.2))
_PATTERN_BESIDE_A_SITE = ((-0.34, 0.17), (0.34, 0.17))
_LANES = {1: (0,), 2: (-0.11, 0.11), 3: (-0.17, 0, 0.17), 4: (-0.24, -0.08, 0.08, 0.24)}
_UNWON = "#4a5058"


def game_map(game: GameMap) -> Figure:
    centres = np.array([_centre(spot) for spot in game.spots])
    least, most = centres.min(axis=0) - 0.65, centres.max(axis=0) + 0.65
    wide, high = most - least
    inches = min(_INCHES_A_HEX, _MOST_WIDTH / wide)
    with styled():
        figure = new_figure(max(_LEAST_WIDTH, inches * wide), inches * high + 1.3)
        axes = figure.subplots()
        axes.set(xlim=(least[0], most[0]), ylim=(least[1], most[1]), aspect="equal")
        axes.set_axis_off()
        _ground(axes, game)
        for spot in game.spots:
            if spot.site:
                _site(axes, spot, inches)
        for seat, trail in enumerate(game.trails):
            _route(axes, trail, seat, _LANES[len(game.trails)][seat])
        figure.suptitle(short(game.title, 72), size=10.5, weight="bold")
        figure.legend(handles=list(_keys(game)), loc="outside lower center", ncols=5, fontsize=8.5)
    return figure


def _centre(place: Spot | Step) -> _Point:
    return np.array([place.q + place.r / 2, -place.r * math.sqrt(3) / 2])


def _placed(sign: Path, centre: _Point, size: float) -> Path:
    return sign.transformed(Affine2D().scale(size).translate(*centre))


def _ground(axes: Axes, game: GameMap) -> None:
    looks = [TERRAINS.get(spot.terrain, HOME_MADE_TERRAIN) for spot in game.spots]
    hexes = [_centre(spot) + _CORNERS for spot in game.spots]
    colours = [colour for colour, _ in looks]
    axes.add_collection(PolyCollection(hexes, facecolors=colours, edgecolors="white", lw=0.7))
    patterns = [
        (_placed(sign, _centre(spot) + place, 0.085 if spot.site else 0.12), colour)
        for spot, (colour, sign) in zip(game.spots, looks, strict=True)
        if sign is not None
        for place in (_PATTERN_BESIDE_A_SITE if spot.site else _PATTERN_PLACES)
    ]
    inks = [0.72 * np.array(to_rgb(colour)) for _, colour in patterns]
    paths = [path for path, _ in patterns]
    axes.add_collection(PathCollection(paths, facecolors="none", edgecolors=inks, lw=0.8))
    tiles = {(spot.q, spot.r): spot.tile for spot in game.spots}
    borders = [
        corners[side : side + 2]
        for spot, corners in zip(game.spots, hexes, strict=True)
        for side, (dq, dr) in enumerate(_SIDES)
        if tiles.get((spot.q + dq, spot.r + dr)) != spot.tile
    ]
    axes.add_collection(LineCollection(borders, colors="#7d848c", lw=0.9, capstyle="round"))


def _site(axes: Axes, spot: Spot, inches: float) -> None:
    """A site that is won stands in a ring, of its owner's colour if it has one."""
    unowned = GREY if spot.is_won else _UNWON
    colour = unowned if spot.owner is None else HERO_COLOURS[spot.owner]
    centre = _centre(spot) + np.array([0, 0.22])
    size = 0.19 if spot.role == "city" else 0.135
    if spot.is_won:
        ring = _placed(Path.unit_circle(), centre, 1.62 * size)
        axes.add_collection(PathCollection([ring], fc="white", ec=colour, lw=1.2, zorder=4))
    sign = _placed(SITES[spot.role], centre, size)
    axes.add_collection(PathCollection([sign], facecolors=colour, lw=0, zorder=4))
    weight = "bold" if spot.role == "city" else "normal"
    name = short(spot.site, 11 if len(spot.site) > 12 else 12)
    x, y = _centre(spot)
    look: dict[str, Any] = {"size": 9.3 * inches, "weight": weight, "linespacing": 0.95}
    ground, _ = TERRAINS.get(spot.terrain, HOME_MADE_TERRAIN)
    look["bbox"] = {"boxstyle": "square,pad=0.03", "fc": ground, "lw": 0, "alpha": 0.75}
    axes.text(x, y - 0.19, name, ha="center", va="top", zorder=4, in_layout=False, **look)


def _route(axes: Axes, trail: Trail, seat: int, lane: float) -> None:
    if not trail.steps:
        return
    colour, shift = HERO_COLOURS[seat], np.array([lane, -0.06 + lane / 3])
    points = np.array([_centre(step) + shift for step in trail.steps])
    axes.plot(*points.T, color="white", lw=3.6, alpha=0.8, zorder=2, solid_joinstyle="round")
    # Each stretch is drawn once, since dashes that are walked back over would close up.
    stretches = sorted({(min(pair), max(pair)) for pair in pairwise(map(tuple, points.tolist()))})
    look: dict[str, Any] = {"colors": colour, "lw": 1.8, "linestyles": [HERO_DASHES[seat]]}
    axes.add_collection(LineCollection(stretches, zorder=3, **look))
    for start, stop in pairwise(points):
        if (length := float(np.linalg.norm(stop - start))) > 0:
            _arrowhead(axes, start + 0.72 * (stop - start), (stop - start) / length, colour)
    _marks(axes, trail, seat, points)


def _marks(axes: Axes, trail: Trail, seat: int, points: NDArray[np.float64]) -> None:
    """Fights, and where each round ended. Rounds that ended on one hex share a mark."""
    colour, ends = HERO_COLOURS[seat], defaultdict(list)
    for number, place in {step.round: place for place, step in enumerate(trail.steps)}.items():
        ends[tuple(points[place])].append(str(number))
    for point in {tuple(points[place]) for place, step in enumerate(trail.steps) if step.fought}:
        x, y = np.add(point, (-0.16, -0.1) if point in ends else 0)
        axes.plot(x, y, "X", color=colour, mec="white", mew=0.7, ms=8, zorder=5)
    for (x, y), numbers in ends.items():
        box = {"boxstyle": HERO_BADGES[seat], "fc": colour, "ec": "white", "lw": 0.7}
        look: dict[str, Any] = {"color": "white", "size": 6.5, "weight": "bold", "bbox": box}
        axes.text(x, y, ",".join(numbers), ha="center", va="center", zorder=6, **look)


def _arrowhead(axes: Axes, tip: _Point, heading: _Point, colour: str) -> None:
    across = np.array([-heading[1], heading[0]])
    corners = [tip, tip - 0.15 * heading + 0.065 * across, tip - 0.15 * heading - 0.065 * across]
    axes.add_collection(PolyCollection([corners], facecolors=colour, lw=0, zorder=3))


def _keys(game: GameMap) -> Iterator[Artist]:
    for seat, trail in enumerate(game.trails):
        look: dict[str, Any] = {"ls": HERO_DASHES[seat], "lw": 1.8}
        # A label that starts with an underscore would be left out.
        yield Line2D([], [], color=HERO_COLOURS[seat], label=f" {trail.hero[:16]}", **look)
    yield Line2D([], [], color=INK, ls="", marker="X", mew=0, ms=7, label="A fight")
    yield Line2D([], [], color=INK, ls="", marker="o", mew=0, ms=8, label="After that round")
    yield Line2D([], [], color=INK, ls="", marker="o", mfc="white", ms=9, label="Site won")
    for terrain in sorted({spot.terrain for spot in game.spots} - {"city"}):
        colour, _ = TERRAINS.get(terrain, HOME_MADE_TERRAIN)
        yield Patch(fc=colour, ec="#7d848c", lw=0.5, label=terrain[:16].capitalize())
