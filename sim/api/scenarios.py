"""The public function for the scenarios of Mage Knight."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sim.api.arguments import (
    name_list,
    number_list,
    plain_arguments,
    sampling_of,
    whole_number,
)
from sim.api.played_result import play_and_save
from sim.api.provenance import as_flags, played_run, size_of
from sim.api.scenario_result import ScenarioResult
from sim.core.bots import DEFAULT_BOT
from sim.core.changes import Changes
from sim.core.content import PathLike, Paths
from sim.core.names import Names
from sim.core.runs import Provenance
from sim.core.shelves import Shelf
from sim.mage_knight.scenarios.game import Scenarios

if TYPE_CHECKING:
    from sim.studies.scenarios.question import Question


def scenario(
    names: Names = (),
    *,
    players: int | None = None,
    hero: Names = (),
    bot: str = "steady",
    against_bot: str | None = None,
    pvp: bool = False,
    city_levels: int | str | Iterable[int | str] = (),
    content: Paths = (),
    changes: Changes = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    out: PathLike | None = None,
    brief: bool = False,
) -> ScenarioResult:
    """How often a bot reaches the goal of Mage Knight's scenarios, and what each hero scores.

    Args:
        names: The scenarios. Left out: all that allow the other choices.
        players: 1 to 4. Left out: 1 where a scenario allows it, or else the fewest that fit.
        hero: The heroes that get a row. Solo, each plays the same deals; otherwise they share a
            table, and free seats are drawn. Left out: the four base heroes.
        bot: `random`, `novice`, `steady` or `expert`.
        against_bot: The bot of every hero but the first named. Left out: the same.
        pvp: Whether rivals may attack each other.
        city_levels: In the order of discovery, or one for all. Left out: the scenario's.
        content: TOML files that add or replace entries.
        changes: Changes such as `{"scenario.solo-conquest.rounds": 8}`.
        games: The games of each hero. Left out: 2,000, as far as a few minutes allow.
        precision: In place of `games`, play until each goal rate is known to this half-width.
        seed: Fixes all luck.
        jobs: Worker threads. Left out: one for each core. It never changes a result.
        cluster: The address of a Dask scheduler to play on, as `tcp://HOST:PORT`.
        out: Save the run here as it goes, so that the same call resumes it after an interruption.
        brief: Never play the side studies (other player counts, city levels, bots and tactics),
            which are otherwise played when the run is saved or a method needs them.

    Raises:
        InputError: With the cause and the mend, if an argument cannot be used or the disk is full.

    Example:
        >>> scenario("first-reconnaissance", hero="tovak", games=20).summary["games"].to_list()
        [20]
    """
    sampling = sampling_of(locals())
    given = plain_arguments(
        {"bot": bot, "against_bot": against_bot, "pvp": pvp, "brief": brief, "out": out}
    )
    players = None if players is None else whole_number("players", players)
    # Only now, so that bad arguments are refused at once.
    from sim.studies.scenarios.question import Question, Wishes, read_lineups
    from sim.studies.scenarios.study import Study

    wishes = Wishes(
        players=players,
        heroes=name_list("hero", hero),
        bot=DEFAULT_BOT if given["bot"] is None else given["bot"],
        against_bot=given["against_bot"],
        pvp=given["pvp"],
        city_levels=number_list("city_levels", city_levels),
    )
    entries = Scenarios().load_content(content, changes)
    lineups = read_lineups(entries, name_list("names", names), wishes)
    question = Question(entries, lineups, sampling)
    provenance = _describe(question, players, given["brief"])

    def play(shelf: Shelf) -> ScenarioResult:
        study = Study(question, shelf)
        result = ScenarioResult(study.tabulate(), study.scan, provenance)
        result._study, result._is_brief = study, given["brief"]
        return result

    return play_and_save(play, out, provenance)


def _describe(question: "Question", players: int | None, brief: bool) -> Provenance:
    first = question.lineups[0]
    base, levels = first.base, list(map(str, first.base.city_levels))
    flags = {
        "players": players,
        "hero": first.are_named and list(first.heroes),
        "bot": base.bot != DEFAULT_BOT and base.bot,
        "against_bot": base.against_bot or None,
        "pvp": base.pvp,
        "city_levels": levels[: 1 if len(set(levels)) == 1 else None] or None,
        **size_of(question.sampling),
        "brief": brief,
    }
    words = ["scenario", *(lineup.base.scenario for lineup in question.lineups), *as_flags(flags)]
    setup = {"lineups": question.lineups}
    return played_run(words, setup, question.sampling, Scenarios(), question.content)
