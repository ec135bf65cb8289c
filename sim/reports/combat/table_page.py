"""The sections of the enemy table's report."""

from collections.abc import Iterable, Iterator
from functools import partial

from sim.core.english import counted, listing, percent, some_of
from sim.mage_knight.combat.odds import EnemyLabel, Table
from sim.reports.combat.words import BOUNDED_WARNING, GOALS
from sim.reports.sections import Drawing, Page, Section
from sim.reports.tables import Grid
from sim.studies import fame_for_danger as study
from sim.studies.fame_for_danger import JudgedEnemy, Judgement, Verdict

_drawn = partial(Drawing, "combat")
_EXPANSION_MARK = "\N{DAGGER}"
_MOST_TOLD = 4
_NEARLY_ALWAYS, _SELDOM = 0.9, 0.1
_HEADINGS = ("Enemy", "Pile", "Win", "Win unhurt", "Wounds", "Fame", "Fair fame")
_VERDICT_HEADINGS: dict[Verdict, str] = {
    "pays too much": "Too much fame for the danger",
    "pays too little": "Too little fame for the danger",
}


def marked_name(enemy: EnemyLabel | JudgedEnemy) -> str:
    return f"{enemy.name} {_EXPANSION_MARK}" if enemy.expansion else enemy.name


def table_page(table: Table) -> Page:
    judgement = study.judge_fame(table)
    enemies = counted(len(table.enemies), "enemy", "enemies")
    return Page(
        title=f"Mage Knight: {enemies} against {counted(len(table.heroes), 'starting deck')}",
        findings=list(_findings(judgement)),
        setting=[*table.setting, _method(table)],
        warnings=[*[BOUNDED_WARNING] * (table.method == "bounded"), *table.omitted_effects],
        sections=list(_sections(table, judgement)),
    )


def _method(table: Table) -> str:
    goal = GOALS[table.goal]
    widths = [
        (c.intervals["p_win"][1] - c.intervals["p_win"][0]) / 2 for c in table.rows if c.intervals
    ]
    if not widths:
        how = "Exact" if table.method == "exact" else "Counted"
        return f"{how} over every hand and Source ({table.games:,} distinct fights), {goal}."
    fewest = min(cell.games for cell in table.rows if cell.intervals)
    return (
        f"{len(widths)} of {len(table.rows)} cells are sampled (at least {fewest:,} fights each, "
        f"seed {table.seed}), {goal}. Their chances to win are within {100 * max(widths):.1f} "
        "points, at 95%; the saved summary has every interval."
    )


def _grid(enemies: Iterable[JudgedEnemy]) -> Grid:
    rows = [
        [
            marked_name(enemy),
            enemy.pile,
            percent(enemy.p_win),
            percent(enemy.p_clean),
            f"{enemy.expected_wounds:.2f}",
            str(enemy.fame),
            "-" if enemy.fair_fame is None else f"{enemy.fair_fame:.1f}",
        ]
        for enemy in enemies
    ]
    return Grid(_HEADINGS, rows, 2)


def _findings(judgement: Judgement) -> Iterator[str]:
    by_ease = sorted(judgement.enemies, key=lambda enemy: -enemy.p_win)
    if len(by_ease) <= _MOST_TOLD:
        won = listing(f"{enemy.name} in {percent(enemy.p_win)}" for enemy in by_ease)
        yield f"A starting deck beats {won} of fights."
    else:
        easy = sum(enemy.p_win >= _NEARLY_ALWAYS for enemy in by_ease)
        hard = sum(enemy.p_win < _SELDOM for enemy in by_ease)
        yield (
            f"A starting deck beats {easy} of the {len(by_ease)} enemies in at least "
            f"{_NEARLY_ALWAYS:.0%} of fights, and {hard or 'none'} in under {_SELDOM:.0%}."
        )
    for verdict, heading in _VERDICT_HEADINGS.items():
        if enemies := judgement.with_verdict(verdict):
            names = [f"{enemy.name} ({enemy.surplus:+.1f})" for enemy in enemies]
            yield f"{heading}: {some_of(names, 8)}."


def _sections(table: Table, judgement: Judgement) -> Iterator[Section]:
    means = _grid(judgement.enemies)
    has_marks = any(enemy.expansion for enemy in judgement.enemies)
    yield Section(
        text=(
            "Each enemy is met alone, with a full hand and the turn's die unspent. At the table "
            "some cards have usually gone on moving, so these figures are the hero's best case."
        ),
        figure=_drawn("who_beats_what", table, "p_win"),
        folded="Each enemy's means",
        table=means,
        brief=means,
        note="Means are over the heroes, day and night; the summary and the JSON have each."
        + f" {_EXPANSION_MARK} is Lost Legion or home-made." * has_marks,
    )
    for name, what in (("p_clean", "winning unhurt"), ("expected_wounds", "wounds")):
        figure = _drawn("who_beats_what", table, name)
        yield Section(folded=f"The same chart for {what}", parts=[Section(figure=figure)])
    yield Section(
        heading="Wounds against fame",
        text=(
            "Few wounds do not make an enemy easy: a hand that cannot win spends everything on "
            "blocking. The pale dots are such enemies."
        ),
        figure=_drawn("wounds_against_fame", judgement),
    )
    yield from _fame_for_danger(judgement)
    if unbeaten := judgement.with_verdict("out of reach"):
        names = listing(enemy.name for enemy in unbeaten)
        text = f"Beaten less than {percent(study.LEAST_WIN_RATE)} of the time, so not judged"
        yield Section(heading="Out of reach", text=f"{text}: {names}.")


def _fame_for_danger(judgement: Judgement) -> Iterator[Section]:
    heading = "Fame for the danger"
    if (rate := judgement.rate) is None:
        text = f"It takes {study.FEWEST_ENEMIES} enemies in reach to set a going rate of fame"
        yield Section(heading=heading, text=f"{text}, so none is judged here.")
        return
    yield Section(
        heading=heading,
        text=(
            f"Across the enemies in reach, the going rate is {rate.base:.1f} fame, plus "
            f"{rate.per_wound:.2f} for each expected wound, plus {rate.per_loss:.1f} times the "
            "chance not to win."
        ),
        figure=_drawn("fame_surplus", judgement),
        note=(
            f"The rate is a least-squares fit, and a typical enemy is {rate.typical_miss:.1f} off "
            f"it. An enemy is named if it is {study.NOTABLE_FAME:g} fame or more away. This judges "
            "it against these decks only; it may be priced for the stronger hero who usually "
            "meets it."
        ),
    )
    for verdict, label in _VERDICT_HEADINGS.items():
        if enemies := judgement.with_verdict(verdict):
            yield Section(folded=label, table=_grid(enemies))
