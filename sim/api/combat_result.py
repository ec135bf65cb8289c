"""The result of `sim.combat`."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sim.api.records import Record, as_json, fields, interval_columns
from sim.api.results import Result
from sim.core.statistics import Interval
from sim.mage_knight.combat.odds import Method, Odds, Row, WhatIf
from sim.mage_knight.combat.outline import outline_row
from sim.mage_knight.combat.play import Outcome, Play
from sim.reports.combat.words import HEADLINES

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure
    from rich.console import RenderableType

    from sim.reports.sections import Page


class CombatResult(Result[Odds]):
    """The odds of a fight, with a row and its plays for each combination of tokens."""

    @property
    def p_win(self) -> float:
        """The chance to defeat every enemy, playing for the goal."""
        return self._answer.p_win

    @property
    def p_clean(self) -> float:
        """The chance to do so with no wound on hero or units, playing for that."""
        return self._answer.p_clean

    @property
    def expected_wounds(self) -> float:
        """The hero's wound cards, poison's included."""
        return self._answer.expected_wounds

    @property
    def expected_fame(self) -> float:
        """Fame from enemies and from cards."""
        return self._answer.expected_fame

    @property
    def expected(self) -> Outcome:
        """Every measure that a goal ranks."""
        return self._answer.expected

    @property
    def method(self) -> Method:
        """`exact`, `sampled`, or `bounded` if a search stopped at its budget."""
        return self._answer.method

    @property
    def exact(self) -> bool:
        return self.method == "exact"

    @property
    def intervals(self) -> dict[str, Interval]:
        """95% intervals of the four figures above, if fights were sampled."""
        return self._answer.intervals

    @property
    def rows(self) -> tuple[Row, ...]:
        """The combinations of tokens, likeliest first."""
        return self._answer.rows

    @property
    def units(self) -> tuple[str, ...]:
        """The units, in the order in which plays number them."""
        return self._answer.units

    @property
    def other_goal(self) -> WhatIf | None:
        """The figures under the other goal, where it trades winning for safety or the reverse."""
        return self._answer.other_goal

    @property
    def advice(self) -> tuple[WhatIf, ...] | None:
        """The single crystals and points that would help. None if they were not looked for."""
        return self._answer.advice

    @property
    def p_unpayable(self) -> float:
        """The chance that `reserve` cannot be paid. All other figures are given that it can."""
        return self._answer.p_unpayable

    @property
    def omitted_effects(self) -> tuple[str, ...]:
        """A sentence for each effect that the fight had to leave out."""
        return self._answer.omitted_effects

    @cached_property
    def summary(self) -> "pl.DataFrame":
        """A row for each combination of tokens, with its `probability` and headline figures."""
        import polars as pl

        return pl.DataFrame([_summary_row(row) for row in self.rows])

    def events(self) -> "pl.DataFrame":
        """A row for each step of each play, with the `luck` that leads to it."""
        import polars as pl

        records = [
            (list(row.enemies), entry.condition, *event)
            for row in self.rows
            for entry in row.plays
            for event in _events(entry.play, [], row.probability * entry.probability)
        ]
        names, text = pl.List(pl.String), pl.String()
        schema = {"enemies": names, "condition": text, "luck": names, "probability": pl.Float64()}
        schema |= {"phase": text, "action": text, "uses": names, "text": text}
        return pl.DataFrame(records, schema, orient="row")

    def _record(self) -> Record:
        answer: Record = as_json(self._answer)
        for record, row in zip(answer["rows"], self.rows, strict=True):
            record["play"] = [line.indented() for line in outline_row(row, self._answer.goal)]
        return answer | {"exact": self.exact}

    def plot(self) -> "Figure":
        """The chances and wounds against each combination of tokens."""
        from sim.reports.sections import Drawing

        return Drawing("combat", "odds", self._answer)()

    def _page(self, in_full: bool = False) -> "Page":
        from sim.reports.combat.page import combat_page

        return combat_page(self._answer, in_full)

    def _html(self, whole_page: bool) -> str:
        from sim.reports.pages import page_html

        return page_html(self._page(whole_page), "", self._provenance, whole_page)

    def _view(self, in_full: bool) -> "RenderableType":
        from sim.reports.combat.view import combat_view

        return combat_view(self._answer, in_full)

    def __repr__(self) -> str:
        figures = ", ".join(f"{name}={getattr(self, name):.4g}" for name in HEADLINES)
        return f"<CombatResult {figures}, {self.method}>"


def _summary_row(row: Row) -> Record:
    record: Record = {"title": row.title, "enemies": list(row.enemies)}
    record |= fields(row, "probability", *HEADLINES, "games", "exact")
    return record | interval_columns(row.intervals)


def _events(play: Play, luck: list[str], probability: float) -> Iterator[tuple[Any, ...]]:
    for step in play.steps:
        yield luck, probability, step.phase, step.action, [use.id for use in step.uses], step.text
    for branch in play.branches:
        yield from _events(branch.play, [*luck, branch.text], probability * branch.probability)
    if not play.branches:
        yield luck, probability, "after", "end", [], play.ending
