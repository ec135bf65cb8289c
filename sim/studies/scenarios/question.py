"""What the scenario study is asked: which scenarios are played, and by whom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sim.core.errors import InputError
from sim.core.names import split_list
from sim.core.sampling import Sampling
from sim.mage_knight.content import Content
from sim.mage_knight.scenario_models import Scenario
from sim.mage_knight.scenarios.components import hero_pool
from sim.mage_knight.scenarios.setups import Setup, read_setup


@dataclass(frozen=True)
class Lineup:
    """One scenario's set-ups, which differ only in their heroes and share their deals.

    `heroes` are those that get a row, and `are_named` says whether the user chose them.
    """

    setups: tuple[Setup, ...]
    heroes: tuple[str, ...]
    are_named: bool

    @property
    def base(self) -> Setup:
        return self.setups[0]

    @property
    def is_drawn(self) -> bool:
        """Whether a hero with a row may be missing from a deal."""
        return not self.base.heroes and self.base.players < len(self.heroes)

    @property
    def merged(self) -> tuple[Setup, ...]:
        """As few set-ups as give the same means. Side studies get more deals that way."""
        if self.are_named or self.base.against_bot:
            return self.setups
        return (replace(self.base, heroes=()),)


@dataclass(frozen=True)
class Question:
    content: Content
    lineups: tuple[Lineup, ...]
    sampling: Sampling


@dataclass(frozen=True)
class Wishes:
    """The choices of a run, as they were typed."""

    players: int | None
    heroes: Sequence[str]
    bot: str
    against_bot: str | None
    pvp: bool
    city_levels: Sequence[str]


def read_lineups(content: Content, names: Sequence[str], wishes: Wishes) -> tuple[Lineup, ...]:
    """A lineup for each named scenario, or else for each that allows the wishes."""
    heroes = tuple(map(content.index("hero").find, split_list(wishes.heroes)))
    wishes = replace(wishes, heroes=heroes, city_levels=split_list(wishes.city_levels))
    if twice := [hero for hero in heroes if heroes.count(hero) > 1]:
        raise InputError(f"{content.heroes[twice[0]].name} is named twice. Name each hero once.")
    ids = list(dict.fromkeys(map(content.index("scenario").find, split_list(names))))
    ids = ids or [id_ for id_, each in content.scenarios.items() if _allows(each, wishes)]
    if not ids:
        raise InputError(
            "No scenario allows these players, heroes and cities. Name one to learn why, or see "
            "them all with: sim list mage-knight scenario"
        )
    return tuple(_lineup(content, id_, wishes) for id_ in ids)


def _players(scenario: Scenario, wishes: Wishes) -> int:
    """Heroes play apart where a scenario is solo, and otherwise at the smallest table that fits."""
    if wishes.players is not None:
        return wishes.players
    if 1 in scenario.layouts and not (wishes.pvp or wishes.against_bot):
        return 1
    fewest = max(2, len(wishes.heroes))
    return min((each for each in scenario.layouts if each >= fewest), default=max(scenario.layouts))


def _allows(scenario: Scenario, wishes: Wishes) -> bool:
    players = _players(scenario, wishes)
    if (layout := scenario.layouts.get(players)) is None:
        return False
    levels = len(wishes.city_levels)
    return not (
        1 < players < len(wishes.heroes)
        or (wishes.pvp and scenario.is_team(players))
        or (wishes.against_bot and players == 1)
        or (levels and not (layout.city_levels and levels in (1, layout.cities)))
    )


def _lineup(content: Content, scenario: str, wishes: Wishes) -> Lineup:
    players, named = _players(content.scenarios[scenario], wishes), tuple(wishes.heroes)
    with_rows = named or tuple(hero_pool(content, ()))
    seatings = [named]
    # With another bot in the other seats, each hero must be the focus in turn.
    if with_rows and (players == 1 or (wishes.against_bot and not named)):
        seatings = [(hero,) for hero in with_rows]
    choices = wishes.bot, wishes.against_bot, wishes.pvp, wishes.city_levels
    setups = tuple(read_setup(content, scenario, players, each, *choices) for each in seatings)
    return Lineup(setups, with_rows, bool(named))
