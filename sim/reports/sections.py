"""One form for all that a study says, shown as HTML or in the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from sim.reports.tables import Grid
from sim.reports.terminal import grid

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from sim.mage_knight.combat.outline import Line


class Drawing:
    """A function of a report's `figures`, by name, so that no terminal waits for matplotlib."""

    def __init__(self, report: str, figure: str, *shown: object) -> None:
        self._module, self._figure, self._shown = f"sim.reports.{report}.figures", figure, shown

    def __call__(self, is_narrow: bool = False) -> "Figure":
        from sim.reports.drawing.canvas import draw

        paint = getattr(import_module(self._module), self._figure)
        return draw(paint, *self._shown, is_narrow=is_narrow)


@dataclass(frozen=True, kw_only=True)
class Section:
    """Its contents, in the order in which they are shown."""

    heading: str = ""
    text: str = ""
    figure: Drawing | None = None
    folded: str = ""
    """A label under which to fold the table, the play and the parts."""
    is_open: bool = False
    table: Grid | None = None
    brief: Grid | None = None
    """What the terminal shows for `table`. It leaves out a section without this or `bullets`."""
    play: Sequence["Line"] = ()
    parts: Sequence["Section"] = ()
    bullets: Sequence[str] = ()
    note: str = ""
    in_notebook: bool = False
    """Whether Jupyter shows it, as it does a page's first section."""


class NextStep(NamedTuple):
    """A command to try next, with the flags that it takes on top of the study's own set-up."""

    purpose: str
    command: tuple[str, ...]
    flags: Mapping[str, object]


@dataclass(frozen=True, kw_only=True)
class Page:
    """The first section has the main figure."""

    title: str
    findings: Sequence[str]
    """Sentences, from the answer to the lesser points."""
    tiles: Mapping[str, str] = field(default_factory=dict)
    """Cells by label, which HTML shows in place of the findings."""
    setting: Sequence[str]
    warnings: Sequence[str] = ()
    sections: Sequence[Section]
    next_step: NextStep | None = None

    @property
    def finding(self) -> str:
        return " ".join(self.findings)

    def plot(self) -> "Figure":
        figure = self.sections[0].figure
        assert figure is not None
        return figure()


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
        elif section.bullets:
            yield Text(f"\n{section.heading}", "bold")
            for line in section.bullets:
                yield Padding(Text(line, "dim"), (0, 0, 0, 2), expand=False)
    yield Text(f"\n{page.finding}")
    yield from (Text(warning, "yellow") for warning in page.warnings)
    if page.next_step is not None:
        # On one line, so that it can be copied.
        yield Text(f"{page.next_step.purpose}: {next_command}", "dim", overflow="ignore")
