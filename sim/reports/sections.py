"""One form for all that a study says, shown as HTML or in the terminal."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from sim.core.runs import Provenance
from sim.reports.terminal import grid

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Grid(NamedTuple):
    """A cell's second line is its interval."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1


@dataclass(frozen=True, kw_only=True)
class Section:
    """`brief` stands for `table` in the terminal, where a section without it is left out."""

    heading: str = ""
    text: str = ""
    figure: Callable[[], "Figure"] | None = None
    table: Grid | None = None
    brief: Grid | None = None
    folded: str = ""
    """A label to fold the table under."""
    note: str = ""


class NextStep(NamedTuple):
    """A command to try next, with the flags that it takes on top of the study's own set-up."""

    purpose: str
    command: tuple[str, ...]
    flags: Mapping[str, object]


@dataclass(frozen=True, kw_only=True)
class Page:
    """The first section has the main figure, and is all that Jupyter shows."""

    title: str
    finding: str
    setting: Sequence[str]
    warnings: Sequence[str]
    sections: Sequence[Section]
    next_step: NextStep | None = None


def drawn(figure: str, *shown: object, report: str = "lab") -> Callable[[], "Figure"]:
    """A report's figure by its function's name, so that the terminal never waits for matplotlib."""
    return lambda: getattr(import_module(f"sim.reports.{report}.figures"), figure)(*shown)


def page_html(page: Page, next_command: str, provenance: Provenance, whole_page: bool) -> str:
    from sim.reports.figures import as_data_url
    from sim.reports.pages import templates

    sections = page.sections if whole_page else page.sections[:1]
    template = templates().get_template("sections.html")
    return template.render(
        title=page.title,
        page=page,
        next_command=next_command,
        sections=[(each, each.figure and as_data_url(each.figure())) for each in sections],
        provenance=provenance,
        whole_page=whole_page,
    )


def page_view(page: Page, next_command: str, in_full: bool = False) -> Group:
    return Group(*_parts(page, next_command, in_full))


def _parts(page: Page, next_command: str, in_full: bool) -> Iterator[RenderableType]:
    yield Text(page.title, "bold")
    yield from (Text(line, "dim") for line in page.setting)
    for section in page.sections:
        if table := (section.table if in_full else None) or section.brief:
            yield Text(f"\n{section.heading}" if section.heading else "", "bold")
            yield grid(*table)
            if section.note:
                yield Text(section.note, "dim")
    yield Text(f"\n{page.finding}")
    yield from (Text(warning, "yellow") for warning in page.warnings)
    if page.next_step is not None:
        # On one line, so that it can be copied.
        yield Text(f"{page.next_step.purpose}: {next_command}", "dim", overflow="ignore")
