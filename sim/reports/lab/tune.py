"""What a tuning says."""

from collections.abc import Iterator, Sequence

from sim.core.english import capitalised, listing
from sim.reports.lab import words
from sim.reports.numerals import Units
from sim.reports.sections import Drawing, Page, Section
from sim.reports.tables import Grid, on_one_line
from sim.studies.lab.answers import Point, Tuning

_NEAR = 0.05
"""As a share of the metric's range. A wide interval may hold a target that is much further off."""


def tuning_page(study: Tuning) -> Page:
    work = study.work
    method = "The search plays on where it is in doubt, and fresh games confirm its answer."
    if study.baseline is not None:
        name = work.metric.noun
        method = (
            f"Strength is the {name} with {study.entry}, less that with {study.baseline}. {method}"
        )
    column = "Strength" if study.baseline else capitalised(work.metric.name)
    confirmed = _table(study, sorted(study.confirmed, key=lambda point: point.value))
    curve = _table(study, study.curve)
    return Page(
        title=f"{work.title}: tuning {study.path}",
        findings=list(_findings(study)),
        setting=words.setting(work, method),
        warnings=[*words.unfinished(work), *_warnings(study)],
        sections=[
            Section(
                heading="The response",
                figure=Drawing("lab", "response_curve", study),
                table=curve,
                brief=on_one_line(curve, column),
                folded="The search",
            ),
            Section(
                heading="On fresh games",
                table=confirmed,
                brief=on_one_line(confirmed, column),
            ),
            *words.other_bots(work),
        ],
    )


def _table(study: Tuning, points: Sequence[Point]) -> Grid:
    units = Units(study.work.metric)
    rows = [
        [str(point.value), f"{point.games:,}", units.level_cell(point.level)]
        + ([units.change_cell(point.strength)] if point.strength else [])
        for point in points
    ]
    headings = [
        "Value",
        "Games",
        capitalised(units.metric.name),
        *["Strength"] * bool(study.baseline),
    ]
    return Grid(headings, rows, 0)


def _findings(study: Tuning) -> Iterator[str]:
    units, (answer, *neighbours) = Units(study.work.metric), study.confirmed
    noun = "strength" if study.baseline else units.metric.noun
    told = units.change_in_words if study.baseline else units.level_in_words
    target = units.level(study.target)
    if study.baseline:
        target = units.change(study.target) if study.target else "0"
    span = f"from {study.curve[0].value} to {study.curve[-1].value}"
    if study.outcome == "no effect":
        yield f"{study.path} makes no difference in this set-up."
        yield f"{capitalised(span)}, the {noun} stays at {told(answer.figure)}."
        if study.path.endswith(".cost"):
            yield "To judge a cost that no game pays, rank the entry among its kind with sim cards."
        return
    if study.outcome == "out of range":
        yield f"The target is out of range: no value {span} gives a {noun} of {target}."
        yield f"The nearest is {answer.value}, with {told(answer.figure)}."
        yield "Widen the range, or change something else."
        return
    now = "" if study.now is None else f" (now {study.now})"
    verb, now = ("Keep", "") if answer.value == study.now else ("Set", now)
    yield f"{verb} {study.path} {'at' if verb == 'Keep' else 'to'} {answer.value}{now}."
    nearest = min(study.confirmed, key=lambda point: abs(point.figure.value - study.target))
    way = "the nearest found to" if nearest is answer else "which misses"
    if study.outcome == "met":
        near = _NEAR * (units.metric.most - units.metric.least)
        is_near = abs(answer.figure.value - study.target) <= near
        way = "which meets" if is_near else "which these few games cannot tell from"
    yield f"On fresh games the {noun} is {told(answer.figure)}, {way} the target of {target}."
    if neighbours:
        beside = listing(f"{point.value} gives {told(point.figure)}" for point in neighbours)
        yield f"Beside it, {beside}."
    if study.outcome != "met" and nearest is not answer:
        yield f"These games favour {nearest.value}, and earlier ones did not; play more to decide."
    yield from _rivals(study)


def _rivals(study: Tuning) -> Iterator[str]:
    """A flat or noisy response leaves the answer open, however exact it sounds."""
    figures = {point.value: point.figure for point in (*study.curve, *study.confirmed)}
    near = sorted(value for value, it in figures.items() if it.low <= study.target <= it.high)
    answer = study.confirmed[0].value
    if any(abs(value - answer) > 1 for value in near):
        values = listing(map(str, near))
        yield f"These games cannot tell {values} from the target; more would narrow the choice."
    if study.now in near and study.now != answer:
        yield "The present value may do as well."


def _warnings(study: Tuning) -> Iterator[str]:
    if study.crossings > 1:
        yield (
            f"The response crosses the target {study.crossings} times, and the answer is at the "
            "crossing nearest to the present value. Narrow the range to find another."
        )
    if study.baseline is not None and (point := study.confirmed[0]).strength is not None:
        baseline = point.level.value - point.strength.value
        yield from words.saturation(study.work, [("the opponents as a whole", baseline)])
