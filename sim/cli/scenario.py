"""`sim scenario`."""

from typing import Annotated

from typer import Argument

import sim
from sim.cli import options
from sim.cli.options import RUN, SETUP, Names, changes_like, flag, keywords, option
from sim.cli.output import deliver_played


# fmt: off
def scenario(
    names: Annotated[Names, Argument(metavar="NAME", help="The scenarios. Default: all that allow the other flags.", show_default=False)] = None,
    scenario: Annotated[Names, option(SETUP, "NAMES", "The same as naming them first.")] = None,
    players: Annotated[int | None, option(SETUP, "N", "1 to 4. Default: solo where the scenario allows it, or else the fewest.")] = None,
    hero: Annotated[Names, option(SETUP, "NAMES", "The heroes that get a row. Solo, each plays the same deals; otherwise they share a table. Default: the four base heroes.")] = None,
    bot: options.Bot = None,
    against_bot: Annotated[str | None, option(SETUP, "BOT", "The bot of every hero but the first. Default: the same.")] = None,
    pvp: Annotated[bool, flag(SETUP, "--pvp", "Rivals may attack each other.")] = False,
    city_levels: Annotated[Names, option(SETUP, "LEVELS", "Such as 5,8 in the order of discovery, or one level for all cities.")] = None,
    content: options.Content = None,
    changes: Annotated[Names, changes_like("scenario.solo-conquest.rounds=8")] = None,
    games: Annotated[int | None, option(RUN, "N", "Games of each hero. Default: 2,000, as far as a few minutes allow.")] = None,
    precision: Annotated[float | None, option(RUN, "X", "Play until each goal rate has this half-width, such as 0.01.")] = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    out: options.ResumableOut = None,
    brief: Annotated[bool, flag(RUN, "--brief", "Skip the report's side studies: other player counts, city levels, bots and tactics.")] = False,
    full: options.Full = False,
    as_json: options.Json = False,
) -> None:
    # fmt: on
    """How hard the scenarios of Mage Knight are, and how each hero scores.

    For the names: sim list mage-knight scenarios

    Try: sim scenario first-reconnaissance --out report
    Try: sim scenario solo-conquest --hero tovak --city-levels 4,6
    Try: sim scenario blitz-conquest --players 3 --pvp
    """
    given = keywords(locals(), "names", "scenario")
    result = sim.scenario([*(names or ()), *(scenario or ())], **given)
    deliver_played(result, as_json, full, out)
