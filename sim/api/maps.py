"""The map of one game, for any run whose games are Mage Knight scenarios."""

import io
import os
from typing import TYPE_CHECKING, Any

from sim.api.played_result import PlayedResult, read_index
from sim.core.content import PathLike, expanded
from sim.core.errors import InputError
from sim.mage_knight.scenarios.game import Scenarios
from sim.studies.scenarios.answer import GameMap

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("svg", "png", "pdf")
_DOTS_AN_INCH = 170


def has_maps(result: PlayedResult[Any]) -> bool:
    return isinstance(result._game, Scenarios)


def map_at(result: PlayedResult[Any], index: object) -> GameMap:
    from sim.studies.scenarios.maps import map_of

    found = result._replays.find(read_index(index))
    return map_of(result._load_content(), *found)


def picture_format(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"`path` cannot be {path!r:.60}. Give the path of a file.")
    if (form := expanded(path).suffix[1:].lower()) not in _FORMATS:
        raise InputError(f"Cannot draw a map as {path}. End its name with .svg, .png or .pdf.")
    return form


def save_map(game: GameMap, path: PathLike) -> "Figure":
    from sim.reports.drawing.style import styled
    from sim.reports.scenarios.map_figure import game_map

    form, figure, picture = picture_format(path), game_map(game), io.BytesIO()
    with styled():
        figure.savefig(picture, format=form, dpi=_DOTS_AN_INCH)
    try:
        expanded(path).write_bytes(picture.getvalue())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Pick another file.") from None
    return figure
