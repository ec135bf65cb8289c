"""What the scenario study is asked: which scenarios are played, and by whom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sim.core.sampling import Sampling
from sim.mage_knight.content import Content
from sim.mage_knight.scenarios import facts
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


def read_lineups(
    content: Content,
    names: Sequence[str],
    players: int | None,
    heroes: Sequence[str],
    bot: str,
    against_bot: str | None,
    pvp: bool,
    city_levels: Sequence[str],
) -> tuple[Lineup, ...]:
    """A lineup for each named scenario, or else for each that the other choices allow."""
    named = facts.read_heroes(content, heroes)
    levels = facts.read_city_levels(city_levels)
    has_rivals = pvp or against_bot is not None

    def lineup(scenario: str) -> Lineup:
        seats = players
        if seats is None:
            seats = facts.usual_players(content, scenario, len(named), has_rivals)

        def setup(heroes: Sequence[str]) -> Setup:
            return read_setup(content, scenario, seats, heroes, bot, against_bot, pvp, levels)

        with_rows = named or facts.usual_heroes(content)
        if seats == 1 or (against_bot is not None and not named):
            return Lineup(tuple(setup([hero]) for hero in with_rows), with_rows, bool(named))
        return Lineup((setup(named),), with_rows, bool(named))

    if names:
        return tuple(map(lineup, dict.fromkeys(map(content.index("scenario").find, names))))
    return facts.all_that_fit(content, lineup)
