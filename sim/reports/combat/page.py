"""The sections of the report of one fight."""

from collections.abc import Iterator

from sim.core.english import percent
from sim.mage_knight.combat.odds import Odds
from sim.mage_knight.combat.outline import outline_row
from sim.reports.combat import words
from sim.reports.sections import Drawing, Page, Section
from sim.reports.tables import Grid

_MOST_ROWS, _MOST_PLAYS, _MOST_IN_NOTEBOOK = 500, 100, 20


def combat_page(odds: Odds, in_full: bool) -> Page:
    """Jupyter shows every section, but no figure and fewer combinations of tokens."""
    return Page(
        title=f"Mage Knight: the odds against {odds.title}",
        findings=[
            f"The chance to win is {percent(odds.p_win)}, and {percent(odds.p_clean)} unhurt."
        ],
        tiles=dict(zip(words.LONG_HEADLINES.values(), words.cells(odds), strict=True)),
        setting=[*odds.setting, words.method_sentence(odds)],
        warnings=list(words.warnings(odds)),
        sections=[*_enemies(odds, in_full), *_what_if(odds), _plays(odds, in_full)],
    )


def _enemies(odds: Odds, in_full: bool) -> Iterator[Section]:
    if len(odds.rows) > 1:
        rows = odds.rows[: _MOST_ROWS if in_full else _MOST_IN_NOTEBOOK]
        cut = (
            f"These are the {len(rows)} likeliest of {len(odds.rows):,}; the summary has them all."
        )
        yield Section(
            heading="Each enemy that it may be",
            figure=Drawing("combat", "odds", odds) if in_full else None,
            table=Grid(words.ROW_HEADINGS, words.row_cells(rows)),
            note=cut * (len(rows) < len(odds.rows)),
        )


def _what_if(odds: Odds) -> Iterator[Section]:
    changes, remark = words.what_if_cells(odds), words.advice_remark(odds)
    if changes or remark:
        table = Grid(words.WHAT_IF_HEADINGS, changes) if changes else None
        yield Section(heading="What would change it", text=remark, table=table, in_notebook=True)


def _plays(odds: Odds, in_full: bool) -> Section:
    rows = odds.rows[: _MOST_PLAYS if in_full else _MOST_IN_NOTEBOOK]
    plays = [
        Section(
            folded=f"Against {row.title}",
            is_open=row is rows[0] and (in_full or len(rows) == 1),
            play=list(outline_row(row, odds.goal)),
        )
        for row in rows
    ]
    cut = "The plays against the rarer combinations are in the JSON."
    return Section(
        heading="The best play",
        parts=plays,
        note=cut * (len(rows) < len(odds.rows)),
        in_notebook=True,
    )
