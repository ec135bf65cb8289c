"""The figure of a duel."""

from matplotlib.figure import Figure

from sim.reports.figures import BLUE, GREY, ORANGE, stacked_shares
from sim.studies.duels.answer import DuelOdds


def endings(odds: DuelOdds) -> Figure:
    rows, (aggressor, defender) = odds.rows, odds.names
    parts = {
        f"{aggressor} wins": ([row.win_rate.value for row in rows], BLUE),
        "Stand-off": ([row.stand_off_rate.value for row in rows], GREY),
        f"{defender} wins": ([row.loss_rate.value for row in rows], ORANGE),
    }
    labels = [row.attend for row in rows]
    figure = stacked_shares(labels, parts, "How it ends, by attendance")
    figure.set_size_inches(5.0, 1.3 + 0.4 * len(rows))
    return figure
