"""Runs that earlier versions saved. Their files are never written again."""

import json

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import sim
from sim.api.loading import _KINDS
from tests.commands import FIXTURES

SAVED = sorted(FIXTURES.glob("format-1-*"))


def test_every_kind_of_run_has_a_sample():
    kinds = {json.loads((folder / "run.json").read_bytes())["kind"] for folder in SAVED}
    assert kinds == _KINDS.keys()


@pytest.mark.parametrize("folder", SAVED, ids=lambda folder: folder.name)
def test_a_run_opens_with_all_its_games_and_figures(folder):
    result = sim.load(folder)
    games = pl.read_parquet(folder / "games.parquet")
    assert result.games.select(games.columns).equals(games)
    summary = result.summary.with_columns(pl.col(pl.List(pl.String)).list.join(","))
    summary = summary.cast({pl.Null: pl.String})
    then = pl.read_csv(folder / "summary.csv", schema_overrides=summary.schema)
    assert_frame_equal(summary.select(then.columns), then)
    assert result.finding
