"""`sim nemesis`."""

from typing import Annotated

from typer import Argument

import sim
from sim.cli import options
from sim.cli.options import RUN, SETUP, Names, changes_like, flag, keywords, option
from sim.cli.output import deliver_played


# fmt: off
def nemesis(
    names: Annotated[Names, Argument(metavar="NAME", help="The nemeses. Default: all.", show_default=False)] = None,
    nemesis: Annotated[Names, option(SETUP, "NAMES", "The same as naming them first.")] = None,
    players: Annotated[int | None, option(SETUP, "N", "1 to 4. Default: 2, or as many as --mages names.")] = None,
    mages: Annotated[Names, option(SETUP, "NAMES", "Mages, and sets to deal the others from. Default: random base mages.")] = None,
    market: Annotated[Names, option(SETUP, "NAMES", "Cards, sets and a template. Default: 3 gems, 2 relics and 4 spells of the base game, at random.")] = None,
    basics: Annotated[Names, option(SETUP, "NAMES", "Basic nemesis cards, and sets to deal the others from. Default: base.")] = None,
    level: Annotated[str | None, option(SETUP, "LEVEL", "beginner, normal (the default), expert or extinction.")] = None,
    bot: options.Bot = None,
    variants: Annotated[Names, option(SETUP, "NAMES", "extra-turn for one player, or paired-turns for four.")] = None,
    content: options.Content = None,
    changes: Annotated[Names, changes_like("nemesis.rageborne.life=80")] = None,
    games: Annotated[int | None, option(RUN, "N", "Games against each nemesis. Default: 10,000, or 500 for the expert bot.")] = None,
    precision: Annotated[float | None, option(RUN, "X", "Play until each win rate has this half-width, such as 0.005.")] = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    out: options.ResumableOut = None,
    brief: Annotated[bool, flag(RUN, "--brief", "Skip the report's side studies: other bots, levels and player counts.")] = False,
    full: options.Full = False,
    as_json: options.Json = False,
) -> None:
    # fmt: on
    """How hard each nemesis of Aeon's End is, and what helps against it.

    For the names: sim list aeons-end

    Try: sim nemesis --out nemeses
    Try: sim nemesis --mages kadir,jian
    Try: sim nemesis rageborne --players 3 --level expert
    """
    given = keywords(locals(), "names", "nemesis")
    result = sim.nemesis([*(names or ()), *(nemesis or ())], **given)
    deliver_played(result, as_json, full, out)
