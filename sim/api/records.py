"""Findings as flat records, which are both the rows of a frame and those of `--json`."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from sim.core.statistics import Estimate, Interval

if TYPE_CHECKING:
    import polars as pl

Record = dict[str, Any]


def as_json(value: object) -> Any:
    """A value as JSON would give it back: made of dicts, lists, strings and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))


def columns(name: str, estimate: Estimate, is_main: bool = False) -> dict[str, float]:
    """A figure and its interval, which for a row's main figure is plain `low` and `high`."""
    prefix = "" if is_main else f"{name}_"
    return {name: estimate.value, f"{prefix}low": estimate.low, f"{prefix}high": estimate.high}


def figure(name: str, estimate: Estimate | None, is_main: bool = False) -> Record:
    """Its `columns`, which are null if there is no such figure."""
    figures = columns(name, estimate or Estimate(0, 0, 0), is_main)
    return dict(figures) if estimate else dict.fromkeys(figures)


def interval_columns(intervals: Mapping[str, Interval]) -> Record:
    """Those of figures that have an interval only where they were sampled."""
    return {
        f"{name}_{end}": value
        for name, interval in intervals.items()
        for end, value in zip(("low", "high"), interval, strict=True)
    }


def fields(source: object, *names: str) -> Record:
    return {name: getattr(source, name) for name in names}


def flat(record: object, main: str) -> Record:
    """A record's fields, with each estimate as three."""
    flattened: Record = {}
    for name, value in vars(record).items():
        is_figure = isinstance(value, Estimate | None)
        flattened |= figure(name, value, name == main) if is_figure else {name: value}
    return flattened


def frame_of(records: Iterable[Record], **types: Any) -> "pl.DataFrame":
    """A column without values is one of figures, unless `types` gives it another Python type."""
    import polars as pl

    frame = pl.DataFrame(list(records), infer_schema_length=None)
    known: dict[Any, Any] = {name: kind for name, kind in types.items() if name in frame.columns}
    return frame.cast(known).cast({pl.Null: pl.Float64})
