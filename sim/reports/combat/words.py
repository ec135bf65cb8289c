"""The figures and remarks of a fight as text, for the terminal and HTML alike."""

from collections.abc import Iterable, Iterator

from sim.core.english import counted, percent
from sim.core.statistics import Interval
from sim.mage_knight.combat.odds import Figures, Odds, Row
from sim.reports.numerals import span

HEADLINES = {
    "p_win": "Win",
    "p_clean": "Win unhurt",
    "expected_wounds": "Wounds",
    "expected_fame": "Fame",
}
LONG_HEADLINES = {
    "p_win": "Chance to win",
    "p_clean": "Chance to win unhurt",
    "expected_wounds": "Expected wounds",
    "expected_fame": "Expected fame",
}
ROW_HEADINGS = ("Enemy", "Chance", *HEADLINES.values())
WHAT_IF_HEADINGS = ("What if", *HEADLINES.values())
BOUNDED_WARNING = (
    "Not exact: the search stopped at its budget. The plays are legal and reach the results shown, "
    "but better ones may exist."
)
GOALS = {
    "win": "playing to win",
    "safe": "playing safe",
    "prices": "playing for the prices given",
}


def figure(name: str, value: float) -> str:
    return percent(value) if name.startswith("p_") else f"{value:.2f}"


def interval(name: str, limits: Interval | None) -> str:
    if not limits:
        return ""
    return span(100 * limits[0], 100 * limits[1]) if name.startswith("p_") else span(*limits, 2)


def cells(figures: Figures) -> list[str]:
    """The headline figures, each above its interval if it has one."""
    texts = [
        f"{figure(name, getattr(figures, name))}\n{interval(name, figures.intervals.get(name))}"
        for name in HEADLINES
    ]
    return [text.rstrip() for text in texts]


def method_sentence(odds: Odds) -> str:
    goal = GOALS[odds.goal]
    if odds.intervals:
        sample = counted(odds.games, "fight")
        return f"Sampled: {sample} from seed {odds.seed}, {goal}. Ranges are 95% intervals."
    counted_fights = counted(odds.games, "distinct fight")
    return f"{'Exact' if odds.method == 'exact' else 'Counted'} over {counted_fights}, {goal}."


def warnings(odds: Odds) -> Iterator[str]:
    if odds.method == "bounded":
        yield BOUNDED_WARNING
    if odds.p_unpayable:
        yield (
            f"The move cannot be paid {percent(odds.p_unpayable)} of the time. "
            "The figures are for the times when it can."
        )
    yield from odds.omitted_effects


def row_cells(rows: Iterable[Row]) -> list[list[str]]:
    return [[row.title, _chance(row), *cells(row)] for row in rows]


def _chance(row: Row) -> str:
    return percent(row.probability) + (f"\nn={row.games:,}" if row.intervals else "")


def what_if_cells(odds: Odds) -> list[list[str]]:
    changes = [*filter(None, [odds.other_goal]), *(odds.advice or ())]
    return [[each.change.capitalize(), *cells(each)] for each in changes]


def advice_remark(odds: Odds) -> str:
    return "No single crystal or point would defeat more." if odds.advice == () else ""
