"""The figure of a duel."""

from sim.core.english import capitalised
from sim.reports.drawing.canvas import Canvas
from sim.reports.drawing.charts import Part, stacked_bars
from sim.reports.drawing.style import BLUE, GREY, ORANGE
from sim.studies.duels.answer import DuelOdds


def endings(canvas: Canvas, odds: DuelOdds) -> None:
    rows, (aggressor, defender) = odds.rows, odds.names
    parts = [
        Part(f"{aggressor} wins", [row.win_rate.value for row in rows], BLUE),
        Part("Stand-off", [row.stand_off_rate.value for row in rows], GREY),
        Part(f"{defender} wins", [row.loss_rate.value for row in rows], ORANGE),
    ]
    names = [capitalised(row.attend) for row in rows]
    stacked_bars(canvas, "How it ends, by the defender's attendance", names, parts)
