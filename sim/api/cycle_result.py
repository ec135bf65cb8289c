"""The result of `sim.cycle`."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec

from sim.aeons_end.cycling.findings import PlanCycle
from sim.api.results import Result
from sim.l5r.cycling.findings import SightCycle
from sim.mage_knight.cycling.findings import RoundCycle

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure
    from rich.console import RenderableType

    from sim.reports.cycling.sheet import Sheet


class CycleResult(Result[RoundCycle | PlanCycle | SightCycle]):
    """What a deck gives, turn by turn. docs/cycling.md lists the columns."""

    @property
    def exact(self) -> bool:
        """False if the figures come from a sample, and so have intervals."""
        return self._answer.method == "exact"

    @cached_property
    def summary(self) -> "pl.DataFrame":
        """A row for each turn, of each plan or card if there are such."""
        import polars as pl

        records = []
        for row in self._answer.rows:
            fields = msgspec.json.decode(msgspec.json.encode(row)).items()
            record = {name: v for name, v in fields if not isinstance(v, dict | None)}
            for name, (low, high) in row.intervals.items():
                record |= {f"{name}_low": low, f"{name}_high": high}
            records.append(record)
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

    def to_dict(self) -> dict[str, Any]:
        answer: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self._answer))
        return answer | {"exact": self.exact}

    def plot(self) -> "Figure":
        """The figures of the report, turn by turn."""
        from sim.reports.cycling.plan_figures import plan_figure
        from sim.reports.cycling.round_figures import round_figure
        from sim.reports.cycling.sight_figures import sight_figure

        answer = self._answer
        if isinstance(answer, SightCycle):
            return sight_figure(answer)
        return plan_figure(answer) if isinstance(answer, PlanCycle) else round_figure(answer)

    def _sheet(self, in_full: bool) -> "Sheet":
        from sim.reports.cycling.plan_text import plan_sheet
        from sim.reports.cycling.round_text import round_sheet
        from sim.reports.cycling.sight_text import sight_sheet

        if isinstance(self._answer, SightCycle):
            return sight_sheet(self._answer, in_full)
        if isinstance(self._answer, PlanCycle):
            return plan_sheet(self._answer, in_full)
        return round_sheet(self._answer, in_full)

    def _html(self, whole_page: bool) -> str:
        from sim.reports.pages import templates

        figure = None
        if whole_page:
            from sim.reports.figures import as_data_url

            figure = as_data_url(self.plot())
        page = templates().get_template("cycle.html")
        return page.render(
            title=self._answer.title,
            sheet=self._sheet(whole_page),
            figure=figure,
            provenance=self._provenance,
            whole_page=whole_page,
        )

    def _view(self, in_full: bool) -> "RenderableType":
        from sim.reports.cycling.sheet import sheet_view

        return sheet_view(self._sheet(in_full))

    def __repr__(self) -> str:
        return f"<CycleResult {self._answer.title}, {self._answer.method}>"
