"""Solved fights as Polars frames."""

from collections.abc import Iterable, Sequence
from dataclasses import fields

import polars as pl

from sim.core.streams import Indices
from sim.mage_knight.combat.estimating import Solved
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
