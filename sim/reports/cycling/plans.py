"""Buying plans in words and tables."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from sim.aeons_end.cycling.findings import PlanCycle, PlanTotal, PlanTurn, StepTiming
from sim.core.english import listing, percent, tallied
from sim.core.statistics import Interval
from sim.reports.cycling.common import assumptions, cell, longer_arm, mean_in_words, table_section
from sim.reports.numerals import TENTHS
from sim.reports.sections import Drawing, Page, Section
from sim.reports.tables import Grid

_MOST_PLANS_IN_FULL = 2
_NARROW = 0.05


def plan_in_words(cycle: PlanCycle, plan: PlanTotal) -> str:
    runs = groupby(cycle.names[step.step] for step in plan.steps)
    return ", ".join(word for _, run in runs for word in tallied(run)) or "no purchases"


def turns_of(cycle: PlanCycle, plan: PlanTotal) -> list[PlanTurn]:
    return [row for row in cycle.rows if row.plan == plan.plan]


def plan_page(cycle: PlanCycle, every_plan: bool) -> Page:
    method = "Exact: luck has no part in these turns."
    if cycle.method == "sampled":
        games = max(row.games for row in cycle.rows)
        method = f"Sampled: {games:,} turn orders, from seed {cycle.seed}, with 95% intervals."
        method += f" Those within {_NARROW} of their figure are not printed."
    sections = []
    in_full = every_plan or len(cycle.plans) <= _MOST_PLANS_IN_FULL
    if len(cycle.plans) > 1:
        sections.append(_comparison(cycle, "" if in_full else "For each plan's turns, add --full."))
    for plan in cycle.plans:
        sections += [_turns(cycle, plan)] * in_full + [_steps(cycle, plan)] * bool(plan.steps)
    sections[0] = replace(sections[0], figure=Drawing("cycling", "plans", cycle))
    return Page(
        title=f"Aeon's End: {cycle.title}",
        setting=(*cycle.setting, method),
        findings=list(_findings(cycle)),
        sections=[*sections, *assumptions(cycle.policy, cycle.omitted_effects)],
    )


def _findings(cycle: PlanCycle) -> Iterator[str]:
    best = max(cycle.plans, key=lambda plan: plan.delta)
    damage = mean_in_words(
        best.total_damage, _if_wide(best.total_damage, best.intervals.get("total_damage"))
    )
    if len(cycle.plans) == 1:
        yield f"With {plan_in_words(cycle, best)}, the mage deals {damage} damage."
    elif len(level := [plan for plan in cycle.plans if not plan.behind]) == 1:
        yield f"Plan {best.plan} deals the most damage by turn {cycle.turns}: {damage}."
    else:
        verdict = "too close to call" if any("delta" in p.intervals for p in level) else "level"
        plans = listing(str(plan.plan) for plan in level)
        yield f"Plans {plans} are {verdict}; the most damage by turn {cycle.turns} is {damage}."
    yield from _earlier_lead(cycle, best)
    for plan in cycle.plans:
        waiting = (step for step in plan.steps if not (step.p_paid or step.p_passed_over))
        if unpaid := [cycle.names[step.step] for step in waiting]:
            which = f"Plan {plan.plan}" if len(cycle.plans) > 1 else "The plan"
            yield f"{which} never pays for {listing(tallied(unpaid), 'or')}."


def _earlier_lead(cycle: PlanCycle, best: PlanTotal) -> Iterator[str]:
    """The verdict depends on when the game ends, so say when it was last another."""

    def bounds(row: PlanTurn) -> Interval:
        return row.intervals.get("total_damage", (row.total_damage, row.total_damage))

    own = turns_of(cycle, best)
    if ahead := [row for row in cycle.rows if bounds(row)[0] > bounds(own[row.turn - 1])[1]]:
        last = max(ahead, key=lambda row: (row.turn, row.total_damage))
        yield f"Plan {last.plan} is ahead of plan {best.plan} as late as turn {last.turn}."


def _if_wide(figure: float, interval: Interval | None) -> Interval | None:
    return interval if interval and longer_arm(figure, interval) > _NARROW else None


def _cell(figures: PlanTotal | PlanTurn, name: str) -> str:
    figure = getattr(figures, name)
    interval = _if_wide(figure, figures.intervals.get(name))
    return cell(TENTHS, figure, interval) if interval else f"{round(figure, 1):g}"


def _comparison(cycle: PlanCycle, note: str) -> Section:
    names = ("total_aether", "total_unspent", "total_damage", "delta")
    rows = [
        [str(plan.plan), plan_in_words(cycle, plan), *(_cell(plan, name) for name in names)]
        for plan in cycle.plans
    ]
    headings = ("Plan", "Steps", "Aether", "Unspent", "Damage", "Against best")
    return table_section("The plans compared", Grid(headings, rows, 2), note=note)


def _title(cycle: PlanCycle, plan: PlanTotal, subject: str) -> str:
    return f"Plan {plan.plan}: {subject}" if len(cycle.plans) > 1 else subject.capitalize()


def _turns(cycle: PlanCycle, plan: PlanTotal) -> Section:
    def names(ids: tuple[str, ...]) -> str:
        return ", ".join(tallied(cycle.names[id_] for id_ in ids))

    turns = turns_of(cycle, plan)
    rows = [
        [
            str(row.turn),
            names(row.hand) + f" ({percent(row.p_typical)})" * (row.p_typical < 1),
            names(row.actions),
            *(_cell(row, name) for name in ("aether", "damage", "total_damage")),
        ]
        for row in turns
    ]
    varies = any(row.p_typical < 1 for row in turns)
    note = (
        "Where games differ, the commonest hand and actions are shown, with their share." * varies
    )
    headings = ("Turn", "Hand", "Actions", "Aether", "Damage", "Total")
    return table_section(_title(cycle, plan, "turn by turn"), Grid(headings, rows, 3), note=note)


def _steps(cycle: PlanCycle, plan: PlanTotal) -> Section:
    def cells(step: StepTiming) -> list[str]:
        paid = _when(step.paid_turn, step.p_paid, step.intervals.get("paid_turn"))
        in_hand = _when(step.in_hand_turn, step.p_in_hand, step.intervals.get("in_hand_turn"))
        paid = "passed over" if step.p_passed_over and not step.p_paid else paid
        return [cycle.names[step.step], paid, in_hand * step.is_card]

    headings = ("Step", "Paid on turn", "In hand on turn")
    return table_section(
        _title(cycle, plan, "the steps"), Grid(headings, list(map(cells, plan.steps)))
    )


def _when(turn: float | None, chance: float, interval: Interval | None) -> str:
    if turn is None:
        return "-"
    return mean_in_words(turn, _if_wide(turn, interval)) + f" in {percent(chance)} of games" * (
        chance < 1
    )
