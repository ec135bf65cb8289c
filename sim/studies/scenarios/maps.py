"""A game's chart as a map that can be saved and drawn without the game."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from sim.core.english import counted, listing
from sim.core.games import Match
from sim.mage_knight.content import Content
from sim.studies.replays import INDEX
from sim.studies.scenarios.answer import GameMap, Spot, Step, Trail

if TYPE_CHECKING:
    from sim.mage_knight.scenarios import playing

_ENDINGS = {"goal": "goal reached in", "out-of-rounds": "goal missed after"}


def map_of(content: Content, match: Match, seed: int, row: Mapping[str, Any]) -> GameMap:
    """`row` is the game's in the run."""
    chart = cast("playing.Match", match).chart(seed, row["game"])
    places = {route.seat: place for place, route in enumerate(chart.routes)}
    spots = (
        Spot(
            q=each.q,
            r=each.r,
            tile=each.tile,
            terrain=each.terrain,
            site=content.sites[each.site].name if each.site else "",
            role=content.sites[each.site].role or "" if each.site else "",
            is_won=each.is_won,
            owner=None if each.owner is None else places.get(each.owner),
        )
        for each in chart.hexes
    )
    trails = (
        Trail(
            hero=content.heroes[route.hero].name,
            steps=tuple(
                Step(q=each.q, r=each.r, round=each.round, turn=each.turn, fought=each.fought)
                for each in route.stops
            ),
        )
        for route in chart.routes
    )
    title = _title(content, row)
    return GameMap(index=row[INDEX], title=title, spots=tuple(spots), trails=tuple(trails))


def _title(content: Content, row: Mapping[str, Any]) -> str:
    heroes, scores = row["heroes"], f"score {row['score']}"
    if heroes[0]["first_place"] is not None:
        scores = f"scores {listing(str(hero['score']) for hero in heroes)}"
    ending = f"{_ENDINGS.get(row['ending'], 'unfinished in')} {counted(row['rounds'], 'round')}"
    return f"{content.scenarios[row['scenario']].name}, game {row[INDEX]}: {ending}, {scores}"
