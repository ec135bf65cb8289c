"""The checks of tiles, tactics and scenarios that span several entries.

They run on a user's entries as these load. A changed site can spoil a shipped tile without harming
`sim combat`, so they run again on whatever a set-up uses.
"""

from collections import Counter
from collections.abc import Iterator

from sim.core.content import Library
from sim.core.english import counted
from sim.core.mistakes import Fault
from sim.mage_knight.content import Content
from sim.mage_knight.map_models import Site, Tile
from sim.mage_knight.scenario_models import LAYOUTS, MOST_ROUNDS, Scenario
from sim.mage_knight.scenarios.components import tiles_of
from sim.mage_knight.scenarios.kernel.terms import MAX_CITY_LEVEL, MAX_GARRISON, MAX_TILES

_GUARDED = ("rampager", "keep", "tower", "city", "monastery", "lair", "dungeon")
_INHABITED = ("village", "keep", "tower", "city", "monastery")
_REWARDING = ("keep", "tower", "city", "monastery", "lair", "dungeon")
_MOST_IN_ONE_LIST = {"rampager": 1}


def find_world_faults(library: Library) -> Iterator[tuple[str, str, Fault]]:
    content = Content(library)
    for kind, id_ in library.custom_entries:
        faults: list[Fault] = []
        if kind == "tile":
            faults += tile_faults(content, content.tiles[id_])
        elif kind == "tactic":
            faults += _tactic_faults(content, id_)
        elif kind == "scenario":
            scenario = content.scenarios[id_]
            faults += _order_faults(content, scenario)
            for players in scenario.layouts:
                faults += layout_faults(content, scenario, players)
        yield from ((kind, id_, fault) for fault in faults)


def tile_faults(content: Content, tile: Tile) -> Iterator[Fault]:
    roles = {}
    for position, hex_ in tile.hexes.items():
        if hex_.site and (site := content.sites.get(hex_.site)):
            roles[position] = site.role
            for problem in _site_problems(site):
                yield Fault(f"the site {hex_.site} {problem}.", (position, "site"))
            terrain = content.terrains.get(hex_.terrain)
            if terrain and terrain.closed and site.role in ("portal", "city"):
                yield Fault(f"a {site.role} needs a terrain that can be entered.", (position,))
    portals = [position for position, role in roles.items() if role == "portal"]
    if portals != ["centre"] * (tile.type == "start"):
        yield Fault("a start tile has a portal in its `centre`, and there is none anywhere else.")
    if [*roles.values()].count("city") != (tile.type == "city"):
        yield Fault('a tile of `type = "city"` has one city, and no other tile has any.')


def _site_problems(site: Site) -> Iterator[str]:
    """What keeps a site from being played as it is written."""
    role, lists = site.role, len(site.garrisons)
    if role is None:
        yield "has no `role`, so it cannot stand on the map. Give it one"
        return
    levels = MAX_CITY_LEVEL if role == "city" else 1
    most = _MOST_IN_ONE_LIST.get(role, MAX_GARRISON)
    blank = Site(name=site.name)
    problems = {
        "needs `garrisons`": role in _GUARDED and not lists,
        "can have no `garrisons`": role not in _GUARDED and lists,
        f"can have {counted(levels, 'list')} in `garrisons` at most": lists > levels,
        f"can have {counted(most, 'defender')} at most": any(len(g) > most for g in site.garrisons),
        "can have no `prices` or `recruits`": (
            role not in _INHABITED and (site.recruits or site.prices != blank.prices)
        ),
        "can have no `plunder_draws`": role != "village" and site.plunder_draws,
        "can have no `reward`": role not in _REWARDING and site.reward != blank.reward,
    }
    yield from (f"has the role {role}, so it {text}" for text, holds in problems.items() if holds)


def _tactic_faults(content: Content, id_: str) -> Iterator[Fault]:
    own = content.tactics[id_]
    for other_id, other in content.tactics.items():
        if other_id != id_ and (other.time, other.number) == (own.time, own.number):
            yield Fault(f"{other_id} has this number too; give it another.", ("number",))
            return


def _order_faults(content: Content, scenario: Scenario) -> Iterator[Fault]:
    for id_, count in Counter(scenario.countryside_order).items():
        if id_ in content.tiles and content.tiles[id_].type != "countryside":
            yield Fault(f"{id_} is no countryside tile; take it out.", ("countryside_order",))
        elif count > 1:
            yield Fault(f"there is only one {id_}; name it once.", ("countryside_order",))


def layout_faults(content: Content, scenario: Scenario, players: int) -> Iterator[Fault]:
    layout, place = scenario.layouts[players], LAYOUTS[players - 1]
    counts = {"countryside": layout.countryside, "core": layout.core, "city": layout.cities}
    too_many = False
    for type_, count in counts.items():
        if count > (most := len(tiles_of(content, scenario, type_))):
            too_many = True
            yield Fault(
                f"it asks for {counted(count, f'{type_} tile')}, but can draw from only {most}. "
                "Ask for fewer, or add tiles.",
                (place, "cities" if type_ == "city" else type_),
            )
    if not too_many and sum(counts.values()) >= MAX_TILES:
        yield Fault(f"a map holds {MAX_TILES} tiles, the start tile included.", (place,))
    if layout.countryside < (opening := 2 if layout.map == "wedge" else 3):
        yield Fault(
            f"this map starts with {opening} countryside tiles; ask for at least so many.",
            (place, "countryside"),
        )
    start = content.tiles.get(layout.start_tile)
    if start and start.type != "start":
        yield Fault('name a tile of `type = "start"`.', (place, "start_tile"))
    if scenario.rounds + layout.extra_rounds > MOST_ROUNDS:
        yield Fault(f"a game has {MOST_ROUNDS} rounds at most.", (place, "extra_rounds"))
    if problem := level_problem(content, scenario, layout.cities, layout.city_levels):
        yield Fault(f"{problem}.", (place, "city_levels"))


def highest_city_level(content: Content, scenario: Scenario) -> int:
    """The highest for which every city that can be drawn has a garrison."""
    tiles = (content.tiles[id_] for id_ in tiles_of(content, scenario, "city"))
    sites = (content.sites.get(hex_.site or "") for tile in tiles for hex_ in tile.hexes.values())
    levels = [len(site.garrisons) for site in sites if site and site.role == "city"]
    return min([MAX_CITY_LEVEL, *filter(None, levels)])


def level_problem(
    content: Content, scenario: Scenario, cities: int, levels: tuple[int, ...]
) -> str | None:
    if scenario.goal == "find-city":
        return "its cities are only to be found, so they have no levels" if levels else None
    if len(levels) != cities:
        return f"give {counted(cities, 'level')}, one for each city, not {len(levels)}"
    highest = highest_city_level(content, scenario)
    for level in levels:
        if not 1 <= level <= highest:
            return f"a city's level is from 1 to {highest}, not {level}"
    return None
