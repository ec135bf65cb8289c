"""`sim report` and `sim replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli.options import PlainJson
from sim.cli.output import deliver, show_json
from sim.core.progress import notify


def report(
    run: Annotated[Path, Argument(help="A folder that --out wrote.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="Save it with a fresh report.")] = None,
    full: Annotated[bool, Option("--full", help="Print every table and play.")] = False,
    as_json: PlainJson = False,
) -> None:
    """Show a saved run again.

    Try: sim report nemeses
    Try: sim report nemeses --full
    """
    deliver(lambda: sim.load(run), as_json, full, out)


def replay(
    run: Annotated[Path, Argument(help="A folder that --out wrote.")],
    index: Annotated[int, Argument(help="The game's index in games.parquet, from 0.")],
    picture: Annotated[
        Path | None,
        Option("--map", metavar="FILE", help="Draw a scenario's map as .svg, .png or .pdf."),
    ] = None,
    as_json: PlainJson = False,
) -> None:
    """Tell one game of a saved run, turn by turn. A scenario ends with its map.

    Try: sim replay nemeses 17
    Try: sim replay report 17 --map game.svg
    """
    from sim.api import maps
    from sim.api.played_result import PlayedResult

    result = sim.load(run)
    if not isinstance(result, PlayedResult):
        raise sim.InputError(f"{run} holds no whole games to replay. To show it: sim report {run}")
    if picture is not None:
        if not maps.has_maps(result):
            raise sim.InputError(f"The games of {run} have no map. Leave out --map.")
        maps.picture_format(picture)
    story = result.replay(index)
    if maps.has_maps(result):
        from sim.reports.scenarios.text_map import text_map

        game = maps.map_at(result, index)
        story = f"{story.rstrip()}\n\n{text_map(game)}"
        if picture is not None:
            maps.save_map(game, picture)
            notify(f"Drew the map in {picture}")
    if as_json:
        rows = result.scan().slice(index, 1).collect().to_dicts()
        show_json({"rows": rows, "lines": story.splitlines()})
    else:
        print(story.rstrip())
