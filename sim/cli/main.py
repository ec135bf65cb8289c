"""The command's entry point."""

import errno
import gc
import io
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import sim
from sim.cli.combat import combat
from sim.cli.commands import App
from sim.cli.content import check, new
from sim.cli.cycle import cycle
from sim.cli.duel import duel
from sim.cli.lab import StudyCommand, cards, compare, market, tune
from sim.cli.listing import list_content
from sim.cli.matchup import matchup
from sim.cli.nemesis import nemesis
from sim.cli.output import complain
from sim.cli.runs import replay, report
from sim.cli.scenario import scenario
from sim.core.names import slug

app = App(
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# In the order of `sim --help`.
for command in (combat, duel, scenario, nemesis, matchup):
    app.command()(command)
for study in (cards, compare, tune):
    app.command(cls=StudyCommand)(study)
app.command()(market)
app.command("list")(list_content)
app.command()(new)
app.command()(check)
app.command()(report)
# So that a negative index is read as a number, and refused as one.
app.command(context_settings={"ignore_unknown_options": True})(replay)
app.add_typer(cycle, name="cycle")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"sim {sim.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Odds and balance studies for tabletop games.

    Try: sim combat --enemy orc --hand rage,determination,swiftness,march,stamina
    Try: sim nemesis --players 3 --out nemeses
    Try: sim matchup --deck crab --against crane
    Try: sim new aeons-end spell "Ember Lance"
    Try: sim cards aeons-end --help
    """


def _run() -> None:
    try:
        app(prog_name="sim")
    except SystemExit:
        with suppress(BrokenPipeError):
            sys.stdout.flush()  # A full disk is reported here, rather than as Python exits.
        raise


def _forgotten_file(complaint: str) -> str:
    """A hint, if an unknown name is that of a file which `sim new` may have written here."""
    unknown = re.match(r"Unknown [^']*'([^']+)'\.", complaint)
    file = f"{slug(unknown[1])}.toml" if unknown else ""
    if not Path(file).is_file() or any(file in word for word in sys.argv):
        return ""
    return f"\nIf it is in {file}, add: --content {file}"


def _drop_output() -> None:
    """Python would otherwise try again on its way out."""
    with suppress(OSError):
        sys.stdout.close()


def main() -> None:
    # Loading numba makes a great many lasting objects; collecting among them wastes a fifth of it.
    gc.set_threshold(200_000)
    # The kernels do the arithmetic, so a pool of BLAS threads would only compete with them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        _run()
    except sim.InputError as error:
        complain(f"{error}{_forgotten_file(str(error))}")
        sys.exit(2)
    except MemoryError:
        complain("Out of memory. Play fewer games, or with fewer --jobs.")
        sys.exit(1)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        complain(f"Cannot write {error.filename or 'the output'}: {error.strerror}. Make room.")
        _drop_output()
        sys.exit(1)
    finally:
        gc.freeze()
