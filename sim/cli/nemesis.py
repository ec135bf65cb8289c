"""`sim nemesis`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import sim
from sim.cli.options import ClusterAddress, Names, flag, option
from sim.cli.output import deliver
from sim.core.progress import notify

_SETUP, _RUN = "The set-up", "The run"


# fmt: off
def nemesis(
    names: Annotated[Names, Argument(metavar="NAME", help="The nemeses. Default: all.", show_default=False)] = None,
    nemesis: Annotated[Names, option(_SETUP, "NAMES", "The same as naming them first.")] = None,
    players: Annotated[int | None, option(_SETUP, "N", "1 to 4. Default: 2, or as many as --mages names.")] = None,
    mages: Annotated[Names, option(_SETUP, "NAMES", "Mages, and sets to deal the others from. Default: random base mages.")] = None,
    market: Annotated[Names, option(_SETUP, "NAMES", "Cards, sets and a template. Default: 3 gems, 2 relics and 4 spells of the base game, at random.")] = None,
    basics: Annotated[Names, option(_SETUP, "NAMES", "Basic nemesis cards, and sets to deal the others from. Default: base.")] = None,
    level: Annotated[str | None, option(_SETUP, "LEVEL", "beginner, normal (the default), expert or extinction.")] = None,
    bot: Annotated[str | None, option(_SETUP, "BOT", "random, novice, steady (the default) or expert.")] = None,
    variants: Annotated[Names, option(_SETUP, "NAMES", "extra-turn for one player, or paired-turns for four.")] = None,
    content: Annotated[Names, option(_SETUP, "FILE", "A TOML file that adds or replaces entries.")] = None,
    changes: Annotated[Names, option(_SETUP, "PATH=VALUE", "Such as nemesis.rageborne.life=80.", "--set")] = None,
    games: Annotated[int | None, option(_RUN, "N", "Games against each nemesis. Default: 10,000, or 500 for the expert bot.")] = None,
    precision: Annotated[float | None, option(_RUN, "X", "Play until each win rate has this half-width, such as 0.005.")] = None,
    seed: Annotated[int | None, option(_RUN, "N", "Fixes all luck. Default: 0.")] = None,
    jobs: Annotated[int | None, option(_RUN, "N", "Worker threads. Default: one for each core.")] = None,
    cluster: ClusterAddress = None,
    out: Annotated[Path | None, option(_RUN, "DIR", "Save the games and the full HTML report. If the run is stopped, the same command resumes it.")] = None,
    brief: Annotated[bool, flag(_RUN, "--brief", "Leave the report's side studies out: other bots, levels and player counts.")] = False,
    as_json: Annotated[bool, flag(_RUN, "--json", "Print one JSON object.")] = False,
) -> None:
    # fmt: on
    """How hard each nemesis of Aeon's End is, and what helps against it.

    For the names: sim list aeons-end

    Try: sim nemesis --out nemeses
    Try: sim nemesis rageborne --mages kadir,jian --level expert
    """
    given = {name: value for name, value in locals().items() if value is not None and name != "as_json"}
    given["names"] = [*(names or ()), *given.pop("nemesis", ())]
    result = sim.nemesis(**given)
    from sim.reports.difficulty.words import work_done

    notify(work_done(result._answer))
    if out is not None:
        notify(f"Saved. Open {out / 'report.html'}")
    deliver(result, as_json, all_plays=False, out=None)
