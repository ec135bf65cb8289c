"""Declaring flags, one to a line, and the flags that several commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sim.core.english import listing
from sim.games import GAMES

Names = list[str] | None
SETUP, RUN = "The set-up", "The run"


def option(topic: str, metavar: str, text: str, *names: str) -> Any:
    return Option(*names, help=text, metavar=metavar, rich_help_panel=topic, show_default=False)


def flag(topic: str, name: str, text: str, *synonyms: str) -> Any:
    return Option(name, *synonyms, help=text, metavar=" ", rich_help_panel=topic)


def changes_like(example: str) -> Any:
    return option(RUN, "PATH=VALUE", f"Change one field, such as {example}.", "--set")


def keywords(flags: Mapping[str, Any], *but: str) -> dict[str, Any]:
    """The flags that were typed, without those that only say how to print the result."""
    return {
        name: value
        for name, value in flags.items()
        if value is not None and value is not False and name not in ("as_json", "full", *but)
    }


Game = Annotated[str, Argument(help=f"{listing(GAMES, 'or')}.")]
Bot = Annotated[str | None, option(SETUP, "BOT", "random, novice, steady (the default) or expert.")]
Content = Annotated[Names, option(RUN, "FILE", "A TOML file that adds or replaces entries.")]
Seed = Annotated[int | None, option(RUN, "N", "Fixes all luck. Default: 0.")]
Jobs = Annotated[int | None, option(RUN, "N", "Worker threads. Default: one for each core.")]
Cluster = Annotated[str | None, option(RUN, "ADDRESS", "Use the Dask cluster at tcp://HOST:PORT.")]
Out = Annotated[Path | None, option(RUN, "DIR", "Save the run and its HTML report.")]
ResumableOut = Annotated[
    Path | None,
    option(RUN, "DIR", "Save the run and its HTML report. If stopped, the same command resumes."),
]
Full = Annotated[bool, flag(RUN, "--full", "Print every table of the report.")]
Json = Annotated[bool, flag(RUN, "--json", "Print one JSON object.")]
PlainJson = Annotated[bool, flag("Options", "--json", "Print one JSON object.")]
