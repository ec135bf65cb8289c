"""A game's map with the heroes' routes."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, AffineDeltaTransform
from numpy.typing import NDArray

from sim.reports.drawing.canvas import GAP, Canvas, draw
from sim.reports.drawing.charts import Box, boxes
from sim.reports.drawing.lettering import Label, Lettering, fitted, height_of, width_of
from sim.reports.drawing.style import GREY, INK, SMALL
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
_MOST_INCHES_A_HEX, _LEAST_FOR_NAMES = 0.85, 0.7
_PATTERN_PLACES = ((-0.2, 0.14), (0.2, 0.14), (0, -0.2))
_PATTERN_BESIDE_A_SITE = ((-0.34, 0.17), (0.34, 0.17))
_LANES = {1: (0,), 2: (-0.11, 0.11), 3: (-0.17, 0, 0.17), 4: (-0.24, -0.08, 0.08, 0.24)}
_UNWON = "#4a5058"


def game_map(game: GameMap) -> Figure:
    return draw(paint_map, game)


def paint_map(canvas: Canvas, game: GameMap) -> None:
    """Where the hexes are too small for the sites' names, the key has their signs."""
    centres = np.array([_centre(spot) for spot in game.spots])
    least, most = centres.min(axis=0) - 0.62, centres.max(axis=0) + 0.62
    wide, high = most - least
    inches = min(_MOST_INCHES_A_HEX, canvas.width / wide)
    canvas.title(game.title)
    axes = canvas.axes((canvas.width - inches * wide) / 2, inches * wide, inches * high)
    canvas.down += inches * high + GAP
    axes.set(xlim=(least[0], most[0]), ylim=(least[1], most[1]))
    axes.set_axis_off()
    sites = [spot for spot in game.spots if spot.site]
    _ground(axes, game)
    _signs(axes, sites, 1 if inches >= _LEAST_FOR_NAMES else 1.3)
    for seat, trail in enumerate(game.trails):
        _route(axes, trail, seat, _LANES[len(game.trails)][seat])
    if inches >= _LEAST_FOR_NAMES:
        _names(axes, sites, inches)
        canvas.key(list(_keys(game)))
    else:
        canvas.key([*_keys(game), *map(_site_key, sorted({spot.role for spot in sites}))])


def _centre(place: Spot | Step) -> _Point:
    return np.array([place.q + place.r / 2, -place.r * math.sqrt(3) / 2])


def _placed(sign: Path, centre: _Point, size: float) -> Path:
    return sign.transformed(Affine2D().scale(size).translate(*centre))


def _ground(axes: Axes, game: GameMap) -> None:
    looks = [TERRAINS.get(spot.terrain, HOME_MADE_TERRAIN) for spot in game.spots]
    hexes = [_centre(spot) + _CORNERS for spot in game.spots]
    colours = [colour for colour, _ in looks]
    axes.add_collection(PolyCollection(hexes, facecolors=colours, edgecolors="white", lw=0.7))
    places: dict[tuple[str, float], list[_Point]] = defaultdict(list)
    for spot in game.spots:
        own = _PATTERN_BESIDE_A_SITE if spot.site else _PATTERN_PLACES
        places[spot.terrain, 0.085 if spot.site else 0.12] += list(_centre(spot) + np.array(own))
    scale = AffineDeltaTransform(cast(Affine2D, axes.transData))
    for (terrain, size), offsets in places.items():
        colour, sign = TERRAINS.get(terrain, HOME_MADE_TERRAIN)
        if sign is not None:
            # One path, stamped at each place, makes the SVG far smaller than a copy for each.
            stamps = PathCollection([sign], offsets=offsets, offset_transform=axes.transData)
            stamps.set(facecolor="none", edgecolor=0.72 * np.array(to_rgb(colour)), linewidth=0.8)
            stamps.set_transform(Affine2D().scale(size) + scale)
            axes.add_collection(stamps)
    tiles = {(spot.q, spot.r): spot.tile for spot in game.spots}
    borders = [
        corners[side : side + 2]
        for spot, corners in zip(game.spots, hexes, strict=True)
        for side, (dq, dr) in enumerate(_SIDES)
        if tiles.get((spot.q + dq, spot.r + dr)) != spot.tile
    ]
    axes.add_collection(LineCollection(borders, colors="#7d848c", lw=0.9, capstyle="round"))


def _signs(axes: Axes, sites: Sequence[Spot], scale: float) -> None:
    """A site that is won stands in a ring, of its owner's colour if it has one."""
    shapes = []
    for spot in sites:
        unowned = GREY if spot.is_won else _UNWON
        colour = unowned if spot.owner is None else HERO_COLOURS[spot.owner]
        centre = _centre(spot) + np.array([0, 0.22])
        size = scale * (0.19 if spot.role == "city" else 0.135)
        if spot.is_won:
            shapes.append((_placed(Path.unit_circle(), centre, 1.62 * size), "white", colour))
        shapes.append((_placed(SITES[spot.role], centre, size), colour, "none"))
    if shapes:
        paths, faces, edges = zip(*shapes, strict=True)
        axes.add_collection(PathCollection(paths, fc=list(faces), ec=list(edges), lw=1.2, zorder=4))


def _names(axes: Axes, sites: Sequence[Spot], inches: float) -> None:
    """Each on a patch of its ground, which hides the routes behind it."""
    labels, patches = [], []
    for spot in sites:
        (x, y), name = _centre(spot), fitted(spot.site, inches, 2, SMALL)
        half, height = width_of(name, SMALL) / inches / 2, height_of(name, SMALL) / inches
        top, (ground, _) = y - 0.16, TERRAINS.get(spot.terrain, HOME_MADE_TERRAIN)
        labels.append(Label(x, top - height / 2, name))
        patches.append(Box(x - half, x + half, top - height, top, f"{ground}c0"))
    boxes(axes, patches, zorder=3.5)
    axes.add_artist(Lettering(labels, axes.transData, size=SMALL))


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
    heads = [_arrowhead(start, stop) for start, stop in pairwise(points) if any(start != stop)]
    axes.add_collection(PolyCollection(heads, facecolors=colour, lw=0, zorder=3))
    _marks(axes, trail, seat, points)


def _marks(axes: Axes, trail: Trail, seat: int, points: NDArray[np.float64]) -> None:
    """Fights, and where each round ended. Rounds that ended on one hex share a mark."""
    colour, ends = HERO_COLOURS[seat], defaultdict(list)
    for number, place in {step.round: place for place, step in enumerate(trail.steps)}.items():
        ends[tuple(points[place])].append(str(number))
    fights = sorted({tuple(points[at]) for at, step in enumerate(trail.steps) if step.fought})
    beside = np.reshape([np.add(at, (-0.16, -0.1) if at in ends else 0) for at in fights], (-1, 2))
    axes.plot(*beside.T, "X", color=colour, mec="white", mew=0.7, ms=8, zorder=5)
    for (x, y), numbers in ends.items():
        box = {"boxstyle": HERO_BADGES[seat], "fc": colour, "ec": "white", "lw": 0.7}
        look: dict[str, Any] = {"color": "white", "size": SMALL, "weight": "bold", "bbox": box}
        axes.text(x, y, ",".join(numbers), ha="center", va="center", zorder=6, **look)


def _arrowhead(start: _Point, stop: _Point) -> _Point:
    heading, tip = (stop - start) / np.linalg.norm(stop - start), start + 0.72 * (stop - start)
    base, across = tip - 0.15 * heading, 0.065 * np.array([-heading[1], heading[0]])
    return np.array([tip, base + across, base - across])


def _keys(game: GameMap) -> Iterator[tuple[str, Artist]]:
    for trail, colour, dashes in zip(game.trails, HERO_COLOURS, HERO_DASHES, strict=False):
        look: dict[str, Any] = {"color": colour, "ls": dashes, "lw": 1.8}
        yield fitted(trail.hero, 1.2), Line2D([], [], **look)
    yield "A fight", Line2D([], [], color=INK, ls="", marker="X", mew=0, ms=7)
    yield "Round's end", Line2D([], [], color=INK, ls="", marker="o", mew=0, ms=8)
    yield "Site won", Line2D([], [], color=INK, ls="", marker="o", mfc="white", ms=9)
    for terrain in sorted({spot.terrain for spot in game.spots} - {"city"}):
        colour, _ = TERRAINS.get(terrain, HOME_MADE_TERRAIN)
        yield fitted(terrain.capitalize(), 1.2), Patch(fc=colour, ec="#7d848c", lw=0.5)


def _site_key(role: str) -> tuple[str, Artist]:
    return role.capitalize(), Line2D([], [], color=_UNWON, ls="", marker=SITES[role], mew=0, ms=10)
