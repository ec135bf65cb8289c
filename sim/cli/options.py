"""Declaring a command's flags, one to a line."""

from typing import Annotated, Any

from typer import Option

Names = list[str] | None


def option(panel: str, metavar: str, text: str, *names: str) -> Any:
    return Option(*names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


def flag(panel: str, name: str, text: str) -> Any:
    return Option(name, help=text, metavar=" ", rich_help_panel=panel)


ClusterAddress = Annotated[
    str | None, option("The run", "ADDRESS", "Use the Dask cluster at tcp://HOST:PORT.")
]
