"""`sim scenario`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import sim
from sim.cli.options import ClusterAddress, Names, flag, option
from sim.cli.output import deliver
from sim.core.progress import notify

_SETUP, _RUN = "The set-up", "The run"


# fmt: off
def scenario(
    names: Annotated[Names, Argument(metavar="[NAME]...", help="The scenarios. Default: all that allow the other flags.", show_default=False)] = None,
    players: Annotated[int | None, option(_SETUP, "N", "1 to 4. Default: solo where the scenario allows it, or else the fewest.")] = None,
    hero: Annotated[Names, option(_SETUP, "NAMES", "The heroes that get a row. Solo, each plays the same deals; otherwise they share a table. Default: the four base heroes.", "--hero", "--heroes")] = None,
    bot: Annotated[str | None, option(_SETUP, "BOT", "random, novice, steady (the default) or expert.")] = None,
    against_bot: Annotated[str | None, option(_SETUP, "BOT", "The bot of every hero but the first. Default: the same.")] = None,
    pvp: Annotated[bool, flag(_SETUP, "--pvp", "Rivals may attack each other.")] = False,
    city_levels: Annotated[Names, option(_SETUP, "LEVELS", "Such as 5,8 in the order of discovery, or one level for all cities.")] = None,
    content: Annotated[Names, option(_SETUP, "FILE", "A TOML file that adds or replaces entries.")] = None,
    changes: Annotated[Names, option(_SETUP, "PATH=VALUE", "Such as scenario.solo-conquest.rounds=8.", "--set")] = None,
    games: Annotated[int | None, option(_RUN, "N", "Games of each hero. Default: 2,000, as far as a few minutes allow.")] = None,
    precision: Annotated[float | None, option(_RUN, "X", "Play until each goal rate has this half-width, such as 0.01.")] = None,
    seed: Annotated[int | None, option(_RUN, "N", "Fixes all luck. Default: 0.")] = None,
    jobs: Annotated[int | None, option(_RUN, "N", "Worker threads. Default: one for each core.")] = None,
    cluster: ClusterAddress = None,
    out: Annotated[Path | None, option(_RUN, "DIR", "Save the games and the full HTML report. If the run is stopped, the same command resumes it.")] = None,
    brief: Annotated[bool, flag(_RUN, "--brief", "With --out, play no other player counts, city levels, bots or tactics.")] = False,
    as_json: Annotated[bool, flag(_RUN, "--json", "Print one JSON object.")] = False,
) -> None:
    # fmt: on
    """How hard the scenarios of Mage Knight are, and how each hero scores.

    Try: sim scenario first-reconnaissance --out report
    Try: sim scenario solo-conquest --hero tovak --city-levels 4,6
    Try: sim scenario blitz-conquest --players 3 --pvp
    """
    given = {name: value for name, value in locals().items() if value is not None and name != "as_json"}
    result = sim.scenario(**given)
    from sim.reports.scenarios.words import work_done

    notify(work_done(result._answer))
    if out is not None:
        notify(f"Saved. Open {out / 'report.html'}")
    deliver(result, as_json, all_plays=False, out=None)
