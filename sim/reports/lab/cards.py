"""What the study of card strength says."""

from collections.abc import Iterator
from statistics import fmean

from sim.core.english import capitalised, listing, percent, some_of
from sim.reports import phrases
from sim.reports.lab import words
from sim.reports.numerals import MARGINS, Units, rank
from sim.reports.sections import Drawing, NextStep, Page, Section
from sim.reports.tables import Grid, on_one_line, without
from sim.studies.lab.answers import Ranking, Strength
from sim.studies.lab.cards import SELDOM_USED

_SIDES = ("Without", "With")


def ranking_page(study: Ranking) -> Page:
    work, rows = study.work, study.rows
    title = f"{len(rows)} {study.kind.plural}, from strongest to weakest"
    method = (
        f"Strength is the {work.metric.noun} with an entry, less that with {study.kind.baseline}"
    )
    method += ", on the same luck." if study.kind.is_zero_sum or study.kind.is_hostile else "."
    baselines = [
        (each.name, fmean(row.by_opponent[place].before.value for row in rows))
        for place, each in enumerate(rows[0].by_opponent)
    ]
    return Page(
        title=f"{work.title}: {title if len(rows) > 1 else f'how strong is {rows[0].name}?'}",
        findings=list(_findings(study)),
        setting=words.setting(work, method),
        warnings=[*words.unfinished(work), *words.saturation(work, baselines)],
        sections=[*_sections(study), *words.other_bots(work)],
        next_step=_next_step(study),
    )


def _next_step(study: Ranking) -> NextStep | None:
    row = study.rows[0]
    if len(study.rows) > 1 or row.cost is None or not study.kind.is_zero_sum:
        return None
    vary = f"{study.kind.entries}.{row.id}.cost={max(row.cost - 4, 0)}:{row.cost + 4}"
    return NextStep("To find its fair cost", ("tune", study.work.game), {"vary": vary})


def _findings(study: Ranking) -> Iterator[str]:
    yield from _on_one(study, study.rows[0]) if len(study.rows) == 1 else _on_many(study)
    units = Units(study.work.metric)
    confirmed = [each for each in study.synergies if each.is_confirmed]
    if not confirmed and len(study.rows) > 1:
        yield "No pair was shown to be worth more than its parts."
    for synergy in confirmed[:1]:
        yield (
            f"The best pair found is {listing(synergy.names)}, which together add "
            f"{units.change_in_words(synergy.delta)} to what they do apart."
        )


def _on_one(study: Ranking, row: Strength) -> Iterator[str]:
    units, effect = Units(study.work.metric), row.overall
    subject = row.name
    if row.verdict == "too close to call":
        subject = f"Whether {row.name} is strong or weak"
    yield (
        f"{subject} is {row.verdict}: compared with {study.kind.baseline}, it changes the "
        f"{units.metric.noun} by {units.change_in_words(effect.delta)}."
    )
    if row.used is not None:
        yield f"It was {study.kind.use} in {percent(row.used.value)} of its games."
    if row.verdict == "untried":
        yield "So either it is not worth its price, or the bot does not see what it is good for."
    if row.price is not None:
        yield f"At a cost of {row.cost} it is {row.price}."


def _on_many(study: Ranking) -> Iterator[str]:
    units, rows = Units(study.work.metric), study.rows
    rivals = [row.name for row in rows[1:] if row.first_rank == 1]
    yield (
        f"{rows[0].name} {'leads' if rivals else 'is the strongest'}, with a change in "
        f"{units.metric.name} of {units.change_in_words(rows[0].overall.delta)}"
        + (f", but is too close to call against {some_of(rivals)}." if rivals else ".")
    )
    lowest = rows[-1].overall.delta
    last = [row.name for row in rows[1:] if row.overall.delta.value == lowest.value]
    yield f"Last: {some_of(last, 2)}, with {units.change_in_words(lowest)}."
    if idle := [row.name for row in rows if not row.overall.differed and row.verdict != "untried"]:
        yield f"No game went differently with {some_of(idle, 2)}."
    for price, order in (("underpriced", rows), ("overpriced", rows[::-1])):
        if names := [row.name for row in order if row.price == price]:
            yield f"{capitalised(price)}: {some_of(names)}."
    if untried := [row.name for row in rows if row.verdict == "untried"]:
        yield f"Too seldom {study.kind.use} to judge: {some_of(untried)}."


def _sections(study: Ranking) -> Iterator[Section]:
    work, rows = study.work, study.rows
    levels = ""
    if study.levels_were_chosen:
        levels = f"Separate games chose each {work.opponent[0]}'s level, so that a change can show."
    if len(rows) == 1:
        effects = [*[rows[0].overall] * (len(rows[0].by_opponent) > 1), *rows[0].by_opponent]
        table = words.effects_table(work, effects, _SIDES)
        brief = on_one_line(without(table, "Games", "With"), "Change")
        yield Section(
            figure=Drawing("lab", "ranking", study), table=table, brief=brief, note=levels
        )
    else:
        yield _ranked(study)
        if len({row.cost for row in rows if row.fair is not None}) > 1:
            yield _prices(study)
        if len(rows[0].by_opponent) > 1:
            yield _by_opponent(study, levels)
    if study.synergies:
        yield _synergies(study)


def _ranked(study: Ranking) -> Section:
    units, use = Units(study.work.metric), capitalised(study.kind.use)
    has_cost, has_use = (
        any(row.cost is not None for row in study.rows),
        any(row.used for row in study.rows),
    )
    cells = [
        [
            f"{row.copies}x {row.name}" if row.copies else row.name,
            row.group,
            row.price or row.verdict.replace("too close to call", "unclear"),
            rank(row),
            "" if row.cost is None else str(row.cost),
            units.change_cell(row.overall.delta),
            MARGINS.change_cell(row.overall.margin_delta),
            f"{row.overall.games:,}",
            f"{row.used.value:.0%}" if row.used else "",
        ]
        for row in study.rows
    ]
    table = Grid(
        ["Name", "Type", "Verdict", "Rank", "Cost", "Change", "Margin", "Games", use], cells, 3
    )
    table = without(table, *["Cost"] * (not has_cost), *[use] * (not has_use))
    table = words.without_repeated_margin(study.work, table)
    note = (
        "Verdicts and ranks allow for the number of entries compared: an unclear one is too close "
        "to call, and a rank spans the places that luck leaves open."
    )
    if has_use:
        note += f" An untried one was {study.kind.use} in under {SELDOM_USED:.0%} of its games."
    return Section(
        figure=Drawing("lab", "ranking", study),
        table=table,
        brief=on_one_line(without(table, "Type", "Games", "Rank"), "Change"),
        folded=phrases.FIGURES * (len(cells) > 12),
        note=f"{note} {words.margin_note(table)}".strip(),
    )


def _prices(study: Ranking) -> Section:
    fair = "lies on the line that fits them all"
    if study.kind.is_zero_sum:
        fair = "has a strength of 0, since its cost is paid in the game"
    named = (
        f" {capitalised(price)}: {listing(names)}."
        for price, order in (("underpriced", study.rows), ("overpriced", study.rows[::-1]))
        if (names := [row.name for row in order if row.price == price])
    )
    return Section(
        heading="Strength against cost",
        text=f"A fairly priced entry {fair}.{''.join(named)}",
        figure=Drawing("lab", "strength_against_cost", study),
    )


def _by_opponent(study: Ranking, levels: str) -> Section:
    units, (one, _) = Units(study.work.metric), study.work.opponent
    widest = max(each.delta.half_width for row in study.rows for each in row.by_opponent)
    rows = [
        [
            each.name,
            each.level,
            units.level(fmean(r.by_opponent[n].before.value for r in study.rows)),
        ]
        for n, each in enumerate(study.rows[0].by_opponent)
    ]
    table = Grid([capitalised(one), "Level", f"Baseline {units.metric.name}"], rows, 2)
    return Section(
        heading=f"Against each {one}",
        text=f"A cell has few games: its interval reaches up to {units.amount(widest)} each way.",
        figure=Drawing("lab", "by_opponent", study),
        table=table if rows[0][1] else without(table, "Level"),
        note=levels,
    )


def _synergies(study: Ranking) -> Section:
    units = Units(study.work.metric)
    rows = [
        [
            listing(each.names),
            "confirmed" if each.is_confirmed else "not confirmed",
            f"{each.games:,}",
            units.change_cell(each.delta),
        ]
        for each in study.synergies
    ]
    table = Grid(["Pair", "Verdict", "Games", "Synergy"], rows, 2)
    return Section(
        heading="Synergies",
        table=table,
        brief=on_one_line(without(table, "Games"), "Synergy"),
        note=(
            "Synergy is what a pair adds beyond the sum of its parts. The study's games picked "
            "these pairs, and fresh games measured them."
        ),
    )
