"""The result of `sim.combat_table`."""

from functools import cached_property
from typing import TYPE_CHECKING

from sim.api.records import Record, as_json, fields, interval_columns
from sim.api.results import Result
from sim.core.english import counted
from sim.mage_knight.combat.odds import Cell, Method, Table
from sim.reports.combat.words import HEADLINES

if TYPE_CHECKING:
    import polars as pl

    from sim.reports.sections import Page


class CombatTable(Result[Table]):
    """Enemies against starting decks."""

    @property
    def method(self) -> Method:
        """`exact`, `sampled`, or `bounded` if a search stopped at its budget."""
        return self._answer.method

    @property
    def exact(self) -> bool:
        return self.method == "exact"

    @cached_property
    def summary(self) -> "pl.DataFrame":
        """A row for each enemy, hero and time of day."""
        import polars as pl

        records = [self._summary_row(cell) for cell in self._answer.rows]
        return pl.DataFrame(
            records, schema_overrides={"expansion": pl.String}, infer_schema_length=None
        )

    def _summary_row(self, cell: Cell) -> Record:
        record = {"enemy": cell.enemy, **vars(self._answer.enemies[cell.enemy])}
        record |= fields(cell, "hero", "time", *HEADLINES, "games", "exact")
        return record | interval_columns(cell.intervals)

    def fame_for_danger(self) -> "pl.DataFrame":
        """A row for each enemy: its means over heroes and times, `fair_fame` and `verdict`."""
        import polars as pl

        from sim.studies.fame_for_danger import judge_fame

        types = {"expansion": pl.String, "fair_fame": pl.Float64}
        return pl.DataFrame(
            [vars(e) for e in judge_fame(self._answer).enemies], schema_overrides=types
        )

    def _record(self) -> Record:
        answer: Record = as_json(self._answer)
        return answer | {"exact": self.exact}

    def _page(self) -> "Page":
        from sim.reports.combat.table_page import table_page

        return table_page(self._answer)

    def __repr__(self) -> str:
        table = self._answer
        enemies = counted(len(table.enemies), "enemy", "enemies")
        heroes = counted(len(table.heroes), "hero", "heroes")
        return f"<CombatTable {enemies}, {heroes}, {self.method}>"
