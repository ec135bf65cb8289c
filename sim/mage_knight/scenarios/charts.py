"""A finished game's map and the heroes' routes, ready to be drawn."""

from dataclasses import dataclass, replace

from sim.mage_knight.scenarios.kernel.terms import NONE, TILE_SIZE, Event
from sim.mage_knight.scenarios.logs import Log


@dataclass(frozen=True)
class Hex:
    """A pointy-top hex: q grows east, and r south-east.

    Attributes:
        site: As it was laid. Dead rampagers and burnt monasteries count as won.
        owner: The seat, from 1, that has its shield here or leads the city.
    """

    q: int
    r: int
    tile: str
    terrain: str
    site: str | None
    is_won: bool
    owner: int | None


@dataclass(frozen=True)
class Stop:
    """A hex that a hero entered, or fought from. `turn` counts the hero's own in the round."""

    q: int
    r: int
    round: int
    turn: int
    fought: bool = False


@dataclass(frozen=True)
class Route:
    """It starts at the portal, in turn 0. Seats count from 1."""

    seat: int
    hero: str
    stops: tuple[Stop, ...]


@dataclass(frozen=True)
class Chart:
    """Hexes come seven to a tile, the centre first, in the order in which tiles were laid."""

    hexes: tuple[Hex, ...]
    routes: tuple[Route, ...]


def chart_of(log: Log) -> Chart:
    routes = (Route(seat + 1, hero, _stops(log, seat)) for seat, hero in enumerate(log.heroes))
    return Chart(tuple(_hex(log, number) for number in range(len(log.hexes))), tuple(routes))


def _hex(log: Log, number: int) -> Hex:
    laid, record = log.laid(number), log.hexes[number]
    is_won = bool(record["is_won"] or (laid.site and not record["site"]))
    owner = None if record["owner"] == NONE else int(record["owner"]) + 1
    tile = log.tiles[number // TILE_SIZE]
    return Hex(*log.place(number), tile, laid.terrain, laid.site, is_won, owner)


def _stops(log: Log, seat: int) -> tuple[Stop, ...]:
    stops = [Stop(0, 0, 1, 0)]
    for note in log.notes:
        if note.seat == seat and note.event in (Event.STEP, Event.RETREATS):
            stops.append(Stop(*log.place(note.first), note.round, note.turn))
        elif note.seat == seat and note.event in (Event.BATTLE, Event.ATTACKS_HERO):
            last = stops[-1]
            if (last.round, last.turn) == (note.round, note.turn):
                stops.pop()
            stops.append(replace(last, round=note.round, turn=note.turn, fought=True))
    return tuple(stops)
