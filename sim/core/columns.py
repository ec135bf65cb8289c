"""A kernel's numbers as columns of names."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl


class Words:
    """Turns the kernel's numbers into an Enum column. A negative number is null."""

    def __init__(self, ids: Sequence[str | None], all_ids: Sequence[str] | None = None) -> None:
        """The Enum is over `all_ids`, or else over `ids` alone."""
        self._column = pl.Series([*ids, None], dtype=pl.Enum(all_ids or [*filter(None, ids)]))

    def __call__(self, numbers: Any) -> pl.Series:
        return self._column.gather(np.where(numbers < 0, len(self._column) - 1, numbers))

    def lists(self, rows: Any, lengths: Any) -> pl.Series:
        """A list for each row, of its first numbers."""
        if not len(rows):
            return pl.Series([], dtype=pl.List(self._column.dtype))
        padded = np.where(np.arange(rows.shape[1]) < lengths[:, None], rows, -1)
        return self(padded.ravel()).reshape(rows.shape).arr.to_list().list.drop_nulls()


def repeated(columns: Iterable[pl.Series], count: int) -> dict[str, pl.Series]:
    """Columns of one value each, for a frame of so many rows."""
    return {column.name: column.new_from_index(0, count) for column in columns}
