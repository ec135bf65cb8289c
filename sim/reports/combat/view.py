"""One fight in the terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sim.mage_knight.combat.odds import Odds, Row
from sim.mage_knight.combat.outline import Line, outline_row
from sim.reports.combat import words
from sim.reports.terminal import grid

_MOST_ROWS = 20
_MOST_PLAYS = 10
_MOST_LINES = 60
_LABEL_WIDTH = 8
_STYLES = {"condition": "cyan", "summary": "dim", "result": "bold", "step": ""}
_GAP = Text()


def combat_view(odds: Odds, all_plays: bool = False) -> Group:
    return Group(*_overview(odds), *_rows(odds, all_plays), *_plays(odds, all_plays))


def _overview(odds: Odds) -> Iterator[RenderableType]:
    yield Text(f"Against {odds.title}", "bold")
    yield from (Text(line, "dim") for line in odds.setting)
    yield _GAP
    labels = words.LONG_HEADLINES.values()
    for label, cell in zip(labels, words.cells(odds), strict=True):
        figure, _, interval = cell.partition("\n")
        yield Text.assemble(f"{label:<22}", (figure, "bold"), f" ({interval})" if interval else "")
    yield Text(words.method_sentence(odds), "dim")
    yield from (Text(warning, "yellow") for warning in words.warnings(odds))


def _rows(odds: Odds, all_plays: bool) -> Iterator[RenderableType]:
    if len(odds.rows) > 1:
        rows = odds.rows if all_plays else odds.rows[:_MOST_ROWS]
        yield _GAP
        yield grid(words.ROW_HEADINGS, words.row_cells(rows))
        if hidden := len(odds.rows) - len(rows):
            yield Text(f"And {hidden:,} more; --all-plays, --json and --out give them all.", "dim")
    if changes := words.what_if_cells(odds):
        yield _GAP
        yield grid(words.WHAT_IF_HEADINGS, changes)
    if remark := words.advice_remark(odds):
        yield from (_GAP, Text(remark))


def _plays(odds: Odds, all_plays: bool) -> Iterator[RenderableType]:
    rows = odds.rows if all_plays else odds.rows[:_MOST_PLAYS]
    shortened = len(rows) < len(odds.rows)
    for row in rows:
        lines = list(outline_row(row, odds.goal, brief=not all_plays))
        shown = lines if all_plays else lines[:_MOST_LINES]
        shortened |= len(shown) < len(lines) or any(line.kind == "summary" for line in lines)
        yield from (_GAP, _heading(row), *map(_line, shown))
        if len(shown) < len(lines):
            yield Text(f"  ... and {len(lines) - len(shown):,} more lines.", "dim")
    if shortened:
        by_source = ", or --source with the dice that show" * any(len(r.plays) > 1 for r in rows)
        yield from (_GAP, Text(f"For every play in full, add --all-plays{by_source}.", "dim"))


def _heading(row: Row) -> Text:
    return Text(f"Best play against {row.title}", "bold")


def _line(line: Line) -> RenderableType:
    text = Text(line.text, _STYLES[line.kind])
    if not line.label:
        return Padding(text, (0, 0, 0, 2 * line.depth + 2), expand=False)
    table = Table.grid()
    table.add_column(width=2 * line.depth + 2 + _LABEL_WIDTH, style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    table.add_row(Text("  " * (line.depth + 1) + line.label), text)
    return table
