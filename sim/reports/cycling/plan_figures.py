"""The figure of buying plans."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sim.aeons_end.cycling.findings import PlanCycle
from sim.reports.cycling.plan_text import plan_in_words, turns_of
from sim.reports.figures import SERIES, new_figure, short, styled

_MARKERS = "osD^vP*X"
_PANELS = {"aether": "Aether", "damage": "Damage", "total_damage": "Damage so far"}


def plan_figure(cycle: PlanCycle) -> Figure:
    steps = sum(step.paid_turn is not None for plan in cycle.plans for step in plan.steps)
    heights = [2.7, *[0.8 + 0.21 * steps] * bool(steps)]
    with styled():
        figure = new_figure(9, sum(heights) + 0.22 * len(cycle.plans))
        parts = figure.add_gridspec(len(heights), 1, height_ratios=heights)
        panels = figure.add_subfigure(parts[0]).subplots(1, len(_PANELS))
        for axes, name in zip(panels, _PANELS, strict=True):
            _lines(axes, cycle, name)
        if steps:
            _timeline(figure.add_subfigure(parts[1]).subplots(), cycle)
        labels = [short(f"{p.plan}: {plan_in_words(cycle, p)}", 110) for p in cycle.plans]
        figure.legend(panels[0].lines, labels, loc="outside lower left")
    return figure


def _lines(axes: Axes, cycle: PlanCycle, name: str) -> None:
    for plan, colour, marker in zip(cycle.plans, SERIES, _MARKERS, strict=False):
        rows = turns_of(cycle, plan)
        turns, values = [row.turn for row in rows], [getattr(row, name) for row in rows]
        axes.plot(turns, values, color=colour, marker=marker, markersize=3.5, alpha=0.85)
        if rows[0].intervals:
            low, high = zip(*(row.intervals[name] for row in rows), strict=True)
            axes.fill_between(turns, low, high, color=colour, alpha=0.18, linewidth=0)
    axes.set(title=_PANELS[name], xlabel="Turn", ylim=(0, max(1, axes.get_ylim()[1] * 1.05)))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
    axes.grid(True, axis="y")


def _timeline(axes: Axes, cycle: PlanCycle) -> None:
    labels: list[str] = []
    for plan, colour in zip(cycle.plans, SERIES, strict=False):
        for step in plan.steps:
            if step.paid_turn is None:
                continue
            row = len(labels)
            labels.append(short(cycle.names[step.step], 40))
            if step.is_card:
                end = step.in_hand_turn or cycle.turns + 0.5
                axes.plot([step.paid_turn, end], [row, row], color=colour)
            axes.plot(step.paid_turn, row, "o", color=colour, markerfacecolor="white")
            if step.in_hand_turn:
                axes.plot(step.in_hand_turn, row, "o", color=colour)
    axes.set_yticks(range(len(labels)), labels)
    axes.set(title="From payment (hollow) to the hand (solid)", xlabel="Turn")
    axes.set(xlim=(0.5, cycle.turns + 0.5), ylim=(len(labels) - 0.4, -0.6))
    axes.xaxis.set_major_locator(MaxNLocator(20, integer=True, min_n_ticks=1))
    axes.tick_params(axis="y", length=0)
    axes.grid(True, axis="x")
