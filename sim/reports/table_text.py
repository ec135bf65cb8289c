"""The enemy table in words and in the terminal."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from sim.core.english import counted, listing, percent
from sim.mage_knight.combat.odds import EnemyLabel, Table
from sim.reports.combat_text import BOUNDED_WARNING, GOALS
from sim.reports.terminal import grid
from sim.studies.fame_for_danger import JudgedEnemy, Judgement, Verdict, judge_fame

EXPANSION_MARK = "\N{DAGGER}"
EXPANSION_NOTE = f"{EXPANSION_MARK} Lost Legion or home-made"
ENEMY_HEADINGS = ("Enemy", "Pile", "Win", "Win unhurt", "Wounds", "Fame", "Fair fame")
VERDICT_HEADINGS: dict[Verdict, str] = {
    "pays too much": "Too much fame for the danger",
    "pays too little": "Too little fame for the danger",
}


def marked_name(enemy: EnemyLabel | JudgedEnemy) -> str:
    return f"{enemy.name} {EXPANSION_MARK}" if enemy.expansion else enemy.name


def table_title(table: Table) -> str:
    decks = counted(len(table.heroes), "starting deck")
    return f"{counted(len(table.enemies), 'enemy', 'enemies')} against {decks}, by day and night"


def method_sentence(table: Table) -> str:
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


def warnings(table: Table) -> list[str]:
    return [*[BOUNDED_WARNING] * (table.method == "bounded"), *table.omitted_effects]


def enemy_cells(enemies: Iterable[JudgedEnemy]) -> list[list[str]]:
    return [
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


def findings(judgement: Judgement) -> Iterator[str]:
    for verdict, heading in VERDICT_HEADINGS.items():
        if enemies := judgement.with_verdict(verdict):
            names = listing(f"{enemy.name} ({enemy.surplus:+.1f})" for enemy in enemies)
            yield f"{heading}: {names}."


def table_view(table: Table) -> Group:
    return Group(*_parts(table))


def _parts(table: Table) -> Iterator[RenderableType]:
    judgement = judge_fame(table)
    yield Text(table_title(table), "bold")
    yield from (Text(line, "dim") for line in (*table.setting, method_sentence(table)))
    yield from (Text(warning, "yellow") for warning in warnings(table))
    yield Text()
    yield grid(ENEMY_HEADINGS, enemy_cells(judgement.enemies), text_columns=2)
    marks = f" {EXPANSION_NOTE}." * any(enemy.expansion for enemy in judgement.enemies)
    yield Text(f"Means over the heroes, day and night; --out and --json give each.{marks}", "dim")
    yield from (Text(f"\n{finding}") for finding in findings(judgement))
