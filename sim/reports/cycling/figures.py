"""The figures of what a deck draws, in each game."""

from collections.abc import Sequence
from itertools import cycle as in_turn

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from sim.aeons_end.cycling.findings import PlanCycle
from sim.l5r.cycling.findings import TOGETHER, SightCycle
from sim.mage_knight.cycling.findings import HandTurn, RoundCycle
from sim.reports.cycling.plans import plan_in_words, turns_of
from sim.reports.cycling.rounds import at_least, need_in_words, shown_turns
from sim.reports.drawing import charts
from sim.reports.drawing.canvas import Canvas, Panel
from sim.reports.drawing.charts import Cell, Part
from sim.reports.drawing.style import BLUE, GREY, INK, LIGHT_BLUE, MARKERS, ORANGE, SERIES

_VISIBLE = 0.005
_PLAN_PANELS = {"aether": "Aether", "damage": "Damage", "total_damage": "Damage so far"}


def round_turns(canvas: Canvas, cycle: RoundCycle) -> None:
    rows = shown_turns(cycle)
    second = f"Chance of {need_in_words(cycle)}" if cycle.need else "Mean cards in hand"
    titles, across = ["Rounds that have this turn", second], 1 if canvas.is_narrow else 2
    left, right = canvas.grid(titles, 1.7, across, ("Turn", ""))
    _chances(left, rows, "p_reached")
    if cycle.need:
        _chances(right, rows, "p_need")
        return
    parts = [
        Part("Other cards", [row.cards for row in rows], BLUE),
        Part("Wounds", [row.wounds for row in rows], ORANGE),
    ]
    charts.columns(right, [row.turn for row in rows], parts)
    right.yaxis.set_major_formatter("{x:g}")
    if any(row.wounds for row in rows):
        canvas.key([(part.name, charts.swatch(part.colour)) for part in parts])


def _chances(axes: Axes, rows: Sequence[HandTurn], name: str) -> None:
    part = Part(name, [getattr(row, name) for row in rows], LIGHT_BLUE)
    charts.columns(axes, [row.turn for row in rows], [part])
    if sampled := [(row.turn, *row.intervals[name]) for row in rows if name in row.intervals]:
        turns, lows, highs = zip(*sampled, strict=True)
        axes.vlines(turns, lows, highs, INK, lw=1)
    axes.set_ylim(0, 1)


def reach(canvas: Canvas, cycle: RoundCycle, measure: str) -> None:
    rows = shown_turns(cycle)
    most = max(
        points
        for row in rows
        for points in range(len(row.distribution[measure]))
        if at_least(row, measure, points) >= _VISIBLE
    )
    amounts = range(1, max(1, most) + 1)
    chances = [[at_least(row, measure, points) for points in amounts] for row in rows]
    cells = [[Cell(charts.whole_percent(each), each) for each in row] for row in chances]
    title = f"The % of hands that reach at least so much {measure}"
    charts.heat_map(canvas, title, [f"Turn {r.turn}" for r in rows], list(map(str, amounts)), cells)


def plans(canvas: Canvas, cycle: PlanCycle) -> None:
    across, height = (1, 1.4) if canvas.is_narrow else (3, 1.9)
    panels = canvas.grid(list(_PLAN_PANELS.values()), height, across, ("Turn", ""))
    for axes, name in zip(panels, _PLAN_PANELS, strict=True):
        for plan, colour, marker in zip(cycle.plans, SERIES, MARKERS, strict=False):
            rows = turns_of(cycle, plan)
            turns, values = [row.turn for row in rows], [getattr(row, name) for row in rows]
            axes.plot(turns, values, color=colour, marker=marker, markersize=3.5, alpha=0.85)
            if rows[0].intervals:
                low, high = zip(*(row.intervals[name] for row in rows), strict=True)
                axes.fill_between(turns, low, high, color=colour, alpha=0.18, linewidth=0)
        axes.set_ylim(0, max(1, 1.08 * axes.dataLim.y1))
        charts.whole_axis(axes, "x")
        charts.whole_axis(axes, "y")
    labels = [f"{plan.plan}: {plan_in_words(cycle, plan)}" for plan in cycle.plans]
    canvas.key(list(zip(labels, panels[0].lines, strict=False)))
    _timeline(canvas, cycle)


def _timeline(canvas: Canvas, cycle: PlanCycle) -> None:
    paid = [
        (step, step.paid_turn, colour)
        for plan, colour in zip(cycle.plans, SERIES, strict=False)
        for step in plan.steps
        if step.paid_turn is not None
    ]
    if not paid:
        return
    canvas.down += 0.15
    panel = Panel("From payment (hollow) to the hand (solid)", "Turn")
    (axes,) = canvas.rows([cycle.names[step.step] for step, _, _ in paid], panel)
    for y, (step, turn, colour) in enumerate(paid):
        if step.is_card:
            end = step.in_hand_turn or cycle.turns + 1
            axes.plot([turn, end], [y, y], "o-", color=colour)
        axes.plot(turn, y, "o", color=colour, markerfacecolor="white")
    axes.set_xlim(0.5, cycle.turns + 0.5)
    charts.whole_axis(axes, "x")


def sightings(canvas: Canvas, cycle: SightCycle) -> None:
    by_title: dict[str, list[str]] = {}
    for card in cycle.names:
        side = "the named" if TOGETHER in cycle.names else cycle.of(card)[0].side
        by_title.setdefault(f"The chance to have seen {side} cards", []).append(card)
    for title, cards in by_title.items():
        axes, signs = _by_round(canvas, title, len(cycle.of(cards[0]))), []
        for card, colour, marker in zip(cards, in_turn(SERIES[:-1]), in_turn(MARKERS)):
            rows, ink = cycle.of(card), INK if card == TOGETHER else colour
            axes.plot([row.p_without_mulligan for row in rows], ":", color=ink, linewidth=1)
            (line,) = axes.plot([row.p_seen for row in rows], color=ink, marker=marker, ms=4)
            signs.append((cycle.names[card], line))
        canvas.key([*signs, ("With no mulligan", Line2D([], [], color=GREY, ls=":"))])
        canvas.down += 0.1


def sightings_by_bid(canvas: Canvas, cycle: SightCycle, card: str) -> None:
    rows = cycle.of(card)
    axes, signs = _by_round(canvas, "The chance to have seen it, by bid", len(rows)), []
    for bid, colour, marker in zip(rows[0].by_bid, SERIES, MARKERS, strict=False):
        (line,) = axes.plot([row.by_bid[bid] for row in rows], color=colour, marker=marker, ms=4)
        signs.append((f"Bid {bid}", line))
    canvas.key(signs)


def _by_round(canvas: Canvas, title: str, n_rounds: int) -> Axes:
    canvas.title(title)
    (axes,) = canvas.grid([""], 2.1, measures=("Round (0 is the set-up)", ""))
    axes.set(xlim=(-0.1, n_rounds - 0.9), ylim=(0, 1.03))
    charts.whole_axis(axes, "x")
    charts.percent_axis(axes, "y")
    return axes
