"""Which scenario is played, and by whom. A set-up that cannot be played is refused here."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from sim.core.bots import BOTS, DEFAULT_BOT, read_bot
from sim.core.english import counted, listing
from sim.core.errors import InputError
from sim.core.mistakes import ContentError, Mistake
from sim.core.names import Names, quoted, split_list
from sim.mage_knight.content import Content
from sim.mage_knight.scenario_models import Layout, Scenario
from sim.mage_knight.scenarios import checking, components
from sim.mage_knight.scenarios.capacities import check_capacities


@dataclass(frozen=True)
class Setup:
    """A scenario at one player count. Seats are shuffled in every game.

    Attributes:
        heroes: The first is the focus of a study. Free seats get base heroes at random.
        against_bot: Plays every seat but the focus's. By default `bot` does.
        city_levels: In place of the scenario's.
        gifts: Cards, units and skills that the focus starts with.
        tactic: The focus takes it the first time that it can.
    """

    scenario: str
    players: int
    heroes: tuple[str, ...] = ()
    bot: str = DEFAULT_BOT
    against_bot: str | None = None
    pvp: bool = False
    city_levels: tuple[int, ...] = ()
    gifts: tuple[str, ...] = ()
    tactic: str | None = None


def read_setup(
    content: Content,
    scenario: str,
    players: int | None = None,
    heroes: Names = (),
    bot: str = DEFAULT_BOT,
    against_bot: str | None = None,
    pvp: bool = False,
    city_levels: int | str | Iterable[int | str] = (),
) -> Setup:
    """A checked set-up from names as people type them.

    Without `players`, it has the fewest that seat the heroes, and two at least for `pvp` or
    `against_bot`. A single city level stands for all cities.
    """
    id_ = content.index("scenario").find(str(scenario))
    named = tuple(content.index("hero").find(name) for name in split_list(heroes))
    layouts = content.scenarios[id_].layouts
    if players is None:
        fewest = max(len(named), 1 + bool(pvp or against_bot))
        players = min((count for count in layouts if count >= fewest), default=max(layouts))
    levels = _read_levels(city_levels)
    if len(levels) == 1:
        levels *= _layout_of(content.scenarios[id_], players).cities
    other_bot = None if against_bot is None else read_bot(against_bot)
    setup = Setup(id_, players, named, read_bot(bot), other_bot, bool(pvp), levels)
    check_setup(content, setup)
    return setup


def _read_levels(given: int | str | Iterable[int | str]) -> tuple[int, ...]:
    several = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    texts = split_list(map(str, several))
    for text in texts:
        if not text.isdecimal():
            raise InputError(f"{quoted(text)} is no city level. Give whole numbers, such as 5,8.")
    return tuple(map(int, texts))


def city_levels_of(content: Content, setup: Setup) -> tuple[int, ...]:
    """In the order of discovery, with the scenario's `city_level_change`."""
    scenario = content.scenarios[setup.scenario]
    highest = checking.highest_city_level(content, scenario)
    levels = setup.city_levels or scenario.layouts[setup.players].city_levels
    return tuple(max(1, min(highest, level + scenario.city_level_change)) for level in levels)


def rounds_of(content: Content, setup: Setup) -> int:
    scenario = content.scenarios[setup.scenario]
    return scenario.rounds + scenario.layouts[setup.players].extra_rounds


def check_setup(content: Content, setup: Setup) -> None:
    _check_ids(content, setup)
    scenario = content.scenarios[setup.scenario]
    layout = _layout_of(scenario, setup.players)
    _check_entries(content, setup, layout)
    _check_heroes(content, setup)
    if setup.pvp and scenario.is_team(setup.players):
        lack = "one player has no rival" if setup.players == 1 else "its players are one team"
        raise InputError(f"In {scenario.name} {lack}. Leave out --pvp.")
    if setup.against_bot is not None and setup.players == 1:
        raise InputError(
            "--against-bot plays the other heroes, and a solo game has none. Leave it out, or "
            "raise --players."
        )
    if setup.city_levels and (
        problem := checking.level_problem(content, scenario, layout.cities, setup.city_levels)
    ):
        players = counted(setup.players, "player")
        raise InputError(f"These city levels do not fit {scenario.name} for {players}: {problem}.")
    _check_gifts(content, setup)
    _check_tactics(content, setup)
    check_capacities(content, scenario, setup.players, setup.heroes, setup.gifts)


def _check_ids(content: Content, setup: Setup) -> None:
    """A set-up may come from a saved run, or be built by hand."""
    named = {
        ("scenario",): [setup.scenario],
        ("hero",): setup.heroes,
        ("card", "unit", "skill"): setup.gifts,
        ("tactic",): [setup.tactic] if setup.tactic else [],
    }
    for bot in (setup.bot, setup.against_bot or setup.bot):
        if bot not in BOTS:
            raise InputError(f"Unknown bot {quoted(bot)}. Choose from: {', '.join(BOTS)}.")
    for kinds, ids in named.items():
        for id_ in ids:
            if not any(id_ in content.library.entries[kind] for kind in kinds):
                advice = content.index(*kinds).advice(id_)
                raise InputError(f"Unknown {listing(kinds, 'or')} {quoted(id_)}. {advice}")


def _layout_of(scenario: Scenario, players: object) -> Layout:
    if not isinstance(players, int) or isinstance(players, bool) or players not in scenario.layouts:
        counts = listing(map(str, scenario.layouts), "or")
        noun = "player" if counts == "1" else "players"
        raise InputError(
            f"{scenario.name} is for {counts} {noun}, not {players!r:.40}. Change --players."
        )
    return scenario.layouts[players]


def _check_entries(content: Content, setup: Setup, layout: Layout) -> None:
    scenario, origins = content.scenarios[setup.scenario], content.library.origins
    tiles = [layout.start_tile]
    for type_ in ("countryside", "core", "city"):
        tiles += components.tiles_of(content, scenario, type_)
    faults = [
        ("scenario", setup.scenario, fault)
        for fault in checking.layout_faults(content, scenario, setup.players)
    ]
    for id_ in tiles:
        faults += [("tile", id_, f) for f in checking.tile_faults(content, content.tiles[id_])]
    # One bad site would be reported for every tile that holds it.
    distinct = {f.problem: Mistake(origins[k, id_], f, k, id_) for k, id_, f in reversed(faults)}
    if distinct:
        raise ContentError([*reversed(distinct.values())], Scenario.manual)


def _check_heroes(content: Content, setup: Setup) -> None:
    scenario, named = content.scenarios[setup.scenario], setup.heroes
    for id_, count in Counter(named).items():
        if count > 1:
            raise InputError(f"{content.heroes[id_].name} is named twice. Name each hero once.")
    if len(named) > setup.players:
        raise InputError(
            f"{len(named)} heroes are named for {counted(setup.players, 'player')}. "
            "Name fewer, or change --players."
        )
    pool = components.hero_pool(content, named)
    owners: dict[str, str] = {}
    for id_ in (*named, *pool):
        hero = content.heroes[id_]
        skills = components.skills_of(content, scenario, setup.players, id_)
        if not skills:
            raise InputError(
                f"{hero.name} has no skills, so cannot play a scenario. Write some in a content "
                f"file, or borrow another hero's: --set hero.{id_}.skills_of=tovak."
            )
        for skill in skills:
            if (other := owners.setdefault(skill, hero.name)) != hero.name:
                raise InputError(f"{other} and {hero.name} share their skills. Name only one.")
    needed = setup.players + scenario.is_team(setup.players)
    if len(named) + len(pool) < needed:
        dummy = ", the dummy player's included" * (needed > setup.players)
        raise InputError(
            f"This game needs {needed} heroes{dummy}, and has {len(named) + len(pool)}. "
            "Name more, or give another hero `base = true`."
        )


def _check_gifts(content: Content, setup: Setup) -> None:
    for id_, count in Counter(setup.gifts).items():
        if count > 1 and id_ in content.skills:
            name = content.skills[id_].name
            raise InputError(f"A hero can have {name} only once. Name it once in --gifts.")


def _check_tactics(content: Content, setup: Setup) -> None:
    needed = setup.players + content.scenarios[setup.scenario].is_team(setup.players)
    for time in ("day", "night")[: rounds_of(content, setup)]:
        count = sum(tactic.time == time for tactic in content.tactics.values())
        if count < needed:
            raise InputError(f"This game needs {needed} {time} tactics, not {count}. Add some.")
