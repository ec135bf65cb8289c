"""Solved fights as Polars frames."""

from collections.abc import Iterable, Sequence
from dataclasses import fields

import numpy as np
import polars as pl

from sim.core.streams import Indices
from sim.mage_knight.combat.estimating import Solved
from sim.mage_knight.combat.kernel.terms import Measure
from sim.mage_knight.combat.play import Outcome

RESULT_COLUMNS = ["p_win", *(field.name for field in fields(Outcome)[1:]), "p_clean"]


def bag_column(bags: Sequence[Iterable[object]], places: Indices) -> pl.Series:
    names = pl.Series([[str(each) for each in bag] for bag in bags], dtype=pl.List(pl.String))
    return names.gather(places)


def games_frame(solved: Solved) -> pl.DataFrame:
    deals, playable = solved.deals, solved.playable
    fights = solved.fight_of[playable]
    weights = deals.weight[playable]
    results = pl.DataFrame(solved.results.round(12), RESULT_COLUMNS, orient="row")[fights]
    return pl.DataFrame(
        {
            "game": playable,
            "enemies": bag_column(deals.lineups, deals.lineup[playable]),
            "hand": bag_column(deals.hands, deals.hand[playable]),
            "source": bag_column(deals.sources, deals.source[playable]),
            "weight": weights / weights.sum(),
            "p_win": results["p_win"],
            "p_clean": results["p_clean"],
            **results.drop("p_win", "p_clean").to_dict(),
            "exact": (solved.verdicts["exact"][fights] != 0) & solved.packed.complete,
        }
    )


def hands_frame(solved: Solved, **labels: str) -> pl.DataFrame:
    """A row for each hand, averaged over the Sources. The hand is one comma-separated name."""
    deals = solved.deals
    weights = np.bincount(deals.hand, deals.weight)
    columns = {
        "p_win": 0,
        "p_clean": -1,
        "wounds": Measure.WOUNDS,
        "enemy_fame": Measure.ENEMY_FAME,
    }
    means = {
        name: np.bincount(deals.hand, deals.weight * solved.results[solved.fight_of, place])
        / weights
        for name, place in columns.items()
    }
    inexact = np.bincount(deals.hand, solved.verdicts["exact"][solved.fight_of] == 0)
    frame = pl.DataFrame({"hand": list(map(",".join, deals.hands)), "weight": weights, **means})
    return frame.select(
        *(pl.lit(value).cast(pl.Categorical).alias(name) for name, value in labels.items()),
        pl.col("hand").cast(pl.Categorical),
        pl.col("weight"),
        pl.col(list(columns)).round(12),
        exact=pl.Series((inexact == 0) & solved.packed.complete),
    )
