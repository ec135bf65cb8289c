"""One page of findings, from the runs that the other analyses have saved."""

import argparse
from collections.abc import Callable, Iterator, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from pathlib import Path
from typing import Any

import polars as pl

import sim

OPENING = """# Findings

`make report` writes this page, and leaves each study's full report in `out/`. Do not edit it.
Ranges are [95% intervals](statistics.md#intervals). They cover luck, but not the gap between a bot
and a table of people."""
AT_EACH_END = 5

Table = list[dict[str, str]]


def ranged(
    row: Mapping[str, Any], name: str, ends: str = "", scale: int = 100, sign: str = ""
) -> str:
    """A figure and its interval, which is rounded outwards."""
    low, high = (
        Decimal(f"{scale * row[ends + end]:.6f}").quantize(Decimal("0.1"), way)
        for end, way in (("low", ROUND_FLOOR), ("high", ROUND_CEILING))
    )
    return f"{scale * row[name]:{sign}z.1f} ({low:{sign}z} to {high:{sign}z})"


def rank(row: Mapping[str, Any]) -> str:
    return "-".join(map(str, sorted({row["first_rank"], row["last_rank"]})))


def enemies(run: sim.CombatTable) -> Table:
    """Those whose fame is furthest from the going rate for their danger."""
    judged = run.fame_for_danger().drop_nulls("fair_fame")
    judged = judged.sort(pl.col("fair_fame") - pl.col("fame"), "enemy")
    return [
        {
            "Enemy": row["name"],
            "Win rate, %": f"{100 * row['p_win']:.1f}",
            "Wounds": f"{row['expected_wounds']:.2f}",
            "Fame": str(row["fame"]),
            "Fair fame": f"{row['fair_fame']:.1f}",
        }
        for row in both_ends(judged)
    ]


def scenarios(run: sim.ScenarioResult) -> Table:
    return [
        {
            "Scenario": row["name"],
            "Players": str(row["players"]),
            "Goal rate, %": ranged(row, "win_rate"),
            "Score": ranged(row, "mean_score", "mean_score_", scale=1),
        }
        for row in run.breakdown("scenario")
        .sort("win_rate", "scenario", descending=True)
        .to_dicts()
    ]


def nemeses(run: sim.NemesisResult) -> Table:
    return [
        {
            "Nemesis": row["name"],
            "Rank": rank(row),
            "Win rate, %": ranged(row, "win_rate"),
            "Publisher's rating": str(row["rating"] or "-"),
        }
        for row in run.summary.to_dicts()
    ]


def cards(run: sim.CardsResult) -> Table:
    return [
        {
            "Card": row["name"],
            "Rank": rank(row),
            "Cost": str(row["cost"]),
            "Change in win rate, in points": ranged(row, "delta", sign="+"),
            "Verdict": row["verdict"],
        }
        for row in both_ends(run.summary)
    ]


def clans(run: sim.MatchupResult) -> Table:
    return [
        {
            "Clan": row["name"],
            "Rank": rank(row),
            "Win rate against the others, %": ranged(row, "win_rate"),
        }
        for row in run.ranking.to_dicts()
    ]


def both_ends(ranking: pl.DataFrame) -> list[dict[str, Any]]:
    rows = ranking.to_dicts()
    return rows[:AT_EACH_END] + rows[AT_EACH_END:][-AT_EACH_END:]


STUDIES: dict[str, tuple[str, str, Callable[[Any], Table]]] = {
    "enemy-difficulty": (
        "Mage Knight's enemies",
        "The enemies that pay most and least for their danger, as means over the heroes and times:",
        enemies,
    ),
    "scenario-difficulty": ("Mage Knight's scenarios", "", scenarios),
    "nemesis-difficulty": ("The nemeses of Aeon's End", "", nemeses),
    "card-strength": ("The supply cards of Aeon's End", "The strongest and the weakest:", cards),
    "clan-matchups": ("The clans of Legend of the Five Rings", "", clans),
}
"""By the folder of its run: a heading, what its table shows if that is not all, and the table."""


def markdown(table: Table) -> str:
    lines = [list(table[0]), ["---", *["--:"] * (len(table[0]) - 1)], *(r.values() for r in table)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def paragraphs(runs: Path) -> Iterator[str]:
    yield OPENING
    for folder, (heading, caption, table_of) in STUDIES.items():
        run = sim.load(runs / folder)
        yield from (f"## {heading}", run.finding, caption, markdown(table_of(run)))
        yield "\n".join(f"- {line}" for line in (*run.setting, *run.warnings))
        yield f"To make it again: `{run.command}`"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", default="out", type=Path, help="the folder that holds the runs")
    parser.add_argument("--out", default="docs/findings.md", type=Path, help="the page to write")
    options = parser.parse_args()
    try:
        page = "\n\n".join(filter(None, paragraphs(options.runs)))
    except sim.InputError as error:
        parser.error(f"{error} `make report` plays every study first.")
    options.out.write_text(f"{page}\n", "utf-8", newline="\n")
    print(f"Wrote {options.out}")


if __name__ == "__main__":
    main()
