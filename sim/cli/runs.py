"""`sim report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli.output import deliver


def report(
    run: Annotated[Path, Argument(help="A folder that --out wrote.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="Save it with a fresh report.")] = None,
    all_plays: Annotated[bool, Option("--all-plays", help="Print every play in full.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show a saved run again."""
    deliver(sim.load(run), as_json, all_plays, out)
