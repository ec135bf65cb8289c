"""What a comparison says."""

from collections.abc import Iterator

from sim.core.english import counted, sentence
from sim.core.labs import WIN_RATE
from sim.reports.lab import words
from sim.reports.numerals import MARGINS, Units
from sim.reports.sections import Drawing, Page, Section
from sim.reports.tables import on_one_line, without
from sim.studies.lab.answers import Comparison, Effect

_SLIGHT, _LARGE = 0.02, 0.1
"""As shares of the metric's range. A change is called so only if its whole interval is."""


def comparison_page(study: Comparison) -> Page:
    work = study.work
    table = words.effects_table(work, study.rows, ("Before", "After"))
    brief = on_one_line(without(table, "Games"), "Change")
    baselines = [(row.name, row.before.value) for row in study.rows[1:] or study.rows]
    return Page(
        title=f"{work.title}: the effect of {study.change}",
        findings=list(_findings(study)),
        setting=words.setting(work, "Both sides are played on the same luck."),
        warnings=[*words.unfinished(work), *words.saturation(work, baselines)],
        sections=[
            Section(
                figure=Drawing("lab", "comparison", study),
                table=table,
                brief=brief,
                note=words.margin_note(table),
            ),
            *words.other_bots(work),
        ],
    )


def verdict(study: Comparison, place: int) -> str:
    """Of one row, for the player."""
    if study.is_identical:
        return "no change"
    if not study.is_real[place]:
        return "too close to call"
    rises = study.rows[place].delta.value > 0
    if study.work.metric.is_reward:
        return "higher" if rises else "lower"
    return "easier" if rises == study.work.metric.more_is_better else "harder"


def _course(units: Units, effect: Effect) -> str:
    return (
        f"the {units.metric.noun} goes from {units.level(effect.before.value)} to "
        f"{units.level(effect.after.value)}, a change of {units.change_in_words(effect.delta)}"
    )


def _findings(study: Comparison) -> Iterator[str]:
    metric, (mean, *each) = study.work.metric, study.rows
    units = Units(metric)
    if study.is_identical:
        yield "Both sides are the same game, so the change is exactly 0."
        return
    if not mean.differed:
        yield (
            f"The change made no difference in {counted(mean.games, 'pair')} of games. Check that "
            "what it touches takes part in this set-up, or play more."
        )
        return
    course = f"{_course(units, mean)}."
    if study.is_real[0]:
        ends = [
            abs(end) / (metric.most - metric.least) for end in (mean.delta.low, mean.delta.high)
        ]
        size = "slightly " if max(ends) < _SLIGHT else "much " if min(ends) >= _LARGE else ""
        what = "The result is" if metric.is_reward else "The game gets"
        yield f"{what} {size}{verdict(study, 0)}: {course}"
    else:
        yield f"Too close to call: {course}"
    if study.wins is not None:
        yield sentence(_course(Units(WIN_RATE), study.wins))
    if study.margin_is_real and metric != MARGINS.metric:
        way = "grows" if mean.margin_delta.value > 0 else "shrinks"
        yield f"The margin {way}: {MARGINS.change_in_words(mean.margin_delta)}."
    clear = [row for row, is_real in zip(each, study.is_real[1:], strict=True) if is_real]
    if clear:
        most = max(clear, key=lambda row: abs(row.delta.value))
        yield f"It is largest against {most.name}: {units.change_in_words(most.delta)}."
