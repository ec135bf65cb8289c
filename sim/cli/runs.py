"""`sim report` and `sim replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli.output import deliver, show_json


def report(
    run: Annotated[Path, Argument(help="A folder that --out wrote.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="Save it with a fresh report.")] = None,
    all_plays: Annotated[
        bool, Option("--all-plays", help="Print every table and play in full.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show a saved run again.

    Try: sim report nemeses
    Try: sim report nemeses --json
    """
    deliver(sim.load(run), as_json, all_plays, out)


def replay(
    run: Annotated[Path, Argument(help="A folder that --out wrote.")],
    index: Annotated[int, Argument(help="The game's index in games.parquet, from 0.")],
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Tell one game of a saved run, turn by turn.

    Try: sim replay nemeses 17
    """
    from sim.api.played_result import PlayedResult

    result = sim.load(run)
    if not isinstance(result, PlayedResult):
        raise sim.InputError(f"{run} holds no whole games to replay. To show it: sim report {run}")
    story = result.replay(index)
    if as_json:
        rows = result.scan().slice(index, 1).collect().to_dicts()
        show_json({"rows": rows, "lines": story.splitlines()})
    else:
        print(story.rstrip())
