"""The result of `sim.cycle`."""

from functools import cached_property
from typing import TYPE_CHECKING

from sim.aeons_end.cycling.findings import PlanCycle
from sim.api.records import Record, as_json, interval_columns
from sim.api.results import Result
from sim.l5r.cycling.findings import SightCycle
from sim.mage_knight.cycling.findings import RoundCycle

if TYPE_CHECKING:
    import polars as pl
    from rich.console import RenderableType

    from sim.reports.sections import Page


class CycleResult(Result[RoundCycle | PlanCycle | SightCycle]):
    """What a deck gives, turn by turn. docs/cycling.md lists the columns."""

    @property
    def method(self) -> str:
        """`exact` or `sampled`."""
        return self._answer.method

    @property
    def exact(self) -> bool:
        """False if the figures come from a sample, and so have intervals."""
        return self.method == "exact"

    @cached_property
    def summary(self) -> "pl.DataFrame":
        """A row for each turn, of each plan or card if there are such."""
        import polars as pl

        records = [
            {name: v for name, v in as_json(row).items() if not isinstance(v, dict | None)}
            | interval_columns(row.intervals)
            for row in self._answer.rows
        ]
        frame = pl.DataFrame(records, infer_schema_length=None)
        return frame.cast({pl.List(pl.Null): pl.List(pl.String)})

    @cached_property
    def distribution(self) -> "pl.DataFrame":
        """For each row of `summary` and each `measure`, the `probability` of so many `points`."""
        import polars as pl

        return pl.DataFrame(
            {name: vars(row)[name] for name in ("plan", "card", "turn") if name in vars(row)}
            | {"measure": measure, "points": points, "probability": chance}
            for row in self._answer.rows
            for measure, chances in row.distribution.items()
            for points, chance in enumerate(chances)
        )

    def _record(self) -> Record:
        answer: Record = as_json(self._answer)
        return answer | {"exact": self.exact}

    def _page(self, in_full: bool = True) -> "Page":
        from sim.reports.cycling.plans import plan_page
        from sim.reports.cycling.rounds import round_page
        from sim.reports.cycling.sightings import sight_page

        if isinstance(self._answer, SightCycle):
            return sight_page(self._answer, in_full)
        if isinstance(self._answer, PlanCycle):
            return plan_page(self._answer, in_full)
        return round_page(self._answer, in_full)

    def _view(self, in_full: bool) -> "RenderableType":
        from sim.reports.sections import page_view

        return page_view(self._page(in_full), "", in_full)

    def __repr__(self) -> str:
        return f"<CycleResult {self._answer.title}, {self._answer.method}>"
