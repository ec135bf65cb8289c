"""The study in the terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from sim.reports.difficulty import tables, words
from sim.reports.terminal import grid
from sim.studies.difficulty.answer import DEALT, Difficulty, Row

_BEST, _WORST = 5, 3
_GAP = Text()
_MORE = "The full report (--out, without --brief) adds other bots, levels and player counts."


def difficulty_view(study: Difficulty) -> Group:
    return Group(*_parts(study))


def _parts(study: Difficulty) -> Iterator[RenderableType]:
    yield Text(words.title(study), "bold")
    yield from (Text(line, "dim") for line in (*study.setting, words.method_sentence(study)))
    yield from (Text(warning, "yellow") for warning in words.warnings(study))
    yield from (_GAP, grid(*tables.ranking(study)))
    if len(study.rows) == 1:
        yield from _best_against(study.rows[0])
    else:
        yield Text(f"{tables.RANK_NOTE} Turns are the players'.", "dim")
    yield from (_GAP, Text(words.finding(study)))
    if study.side_studies is None:
        yield Text(_MORE, "dim")


def _best_against(row: Row) -> Iterator[RenderableType]:
    for kind in (kind for kind in DEALT if row.dealt[kind]):
        headings, rows, _ = tables.dealt(row.dealt[kind], kind)
        rows = [_on_one_line(cells) for cells in rows]
        if len(rows) > _BEST + _WORST + 1:
            rows[_BEST:-_WORST] = [[f"... {len(rows) - _BEST - _WORST} more"]]
        yield from (_GAP, grid([*headings[:4], "95% interval", "Margin", *headings[5:]], rows))
    if any(row.dealt.values()):
        yield Text(f"The games with each, against those without. {tables.TOO_CLOSE_NOTE}", "dim")
        yield from (Text(warning, "yellow") for warning in words.saturation(row))


def _on_one_line(cells: list[str]) -> list[str]:
    """Only the change in win rate keeps its interval, as a column."""
    figures = [cell.partition("\n")[0] for cell in cells]
    return [*figures[:4], cells[3].partition("\n")[2], *figures[4:]]
