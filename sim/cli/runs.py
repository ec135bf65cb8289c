"""`sim report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli.output import notify_saved, show, show_json


def report(
    run: Annotated[Path, Argument(help="A folder that --out wrote.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="Save it with a fresh report.")] = None,
    all_plays: Annotated[bool, Option("--all-plays", help="Print every play in full.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show a saved run again."""
    result = sim.load(run)
    if as_json:
        show_json(result.to_dict())
    else:
        show(result._view(all_plays))
    if out is not None:
        notify_saved(result.save(out))
