"""A Mage Knight round in words and tables."""

from collections.abc import Iterator

from sim.core.english import listing, percent
from sim.core.statistics import wilson_interval
from sim.mage_knight.cycling.findings import HandTurn, RoundCycle
from sim.mage_knight.cycling.ways import MEASURES
from sim.reports.cycling.common import assumptions, cell, longer_arm, mean_in_words, table_section
from sim.reports.numerals import RATES, TENTHS
from sim.reports.phrases import FIGURES
from sim.reports.sections import Drawing, Page, Section
from sim.reports.tables import Grid, on_one_line

RAREST_TURN = 0.01
_MOST_COLUMNS = 7


def shown_turns(cycle: RoundCycle) -> list[HandTurn]:
    return [row for row in cycle.rows if row.p_reached >= RAREST_TURN]


def need_in_words(cycle: RoundCycle) -> str:
    return listing(f"{measure} {amount}" for measure, amount in cycle.need.items())


def at_least(row: HandTurn, measure: str, points: int) -> float:
    return min(1.0, sum(row.distribution[measure][points:]))


def round_page(cycle: RoundCycle, every_measure: bool) -> Page:
    method = "Exact, over every shuffle and roll."
    if cycle.games:
        method = f"Sampled: {cycle.games:,} rounds, from seed {cycle.seed}, with 95% intervals."
    measures = MEASURES if every_measure else cycle.need
    return Page(
        title=f"Mage Knight: {cycle.title}",
        setting=(*cycle.setting, method),
        findings=list(_findings(cycle)),
        sections=[
            _turns(cycle),
            _first_hand(cycle),
            *(_by_turn(cycle, name) for name in measures),
            *assumptions(cycle.policy, cycle.omitted_effects),
        ],
    )


def _findings(cycle: RoundCycle) -> Iterator[str]:
    if cycle.need:
        usual = [row for row in cycle.rows if row.p_reached >= 0.5]
        chances = (
            f"{percent(row.p_need or 0)} on turn {row.turn}" for row in (usual[:1] + usual[1:][-1:])
        )
        yield f"The chance of {need_in_words(cycle)} is {listing(chances)}."
    lasts = mean_in_words(cycle.deck_lasts, cycle.intervals.get("deck_lasts"))
    turns = mean_in_words(cycle.mean_turns, cycle.intervals.get("mean_turns"))
    unit = "turn" if lasts == "1" else "turns"
    yield f"On average the deck is empty after {lasts} {unit}, and the hand after {turns}."


def _turns(cycle: RoundCycle) -> Section:
    need = ["Need met"] * bool(cycle.need)
    headings = ["Turn", "Played", "Deck", "Wounds", *map(str.title, MEASURES), *need]
    rows = [
        [
            str(row.turn),
            cell(RATES, row.p_reached, row.intervals.get("p_reached")),
            *(
                cell(TENTHS, getattr(row, name), row.intervals.get(name))
                for name in ("deck", "wounds", *MEASURES)
            ),
            *(cell(RATES, row.p_need or 0, row.intervals.get("p_need")) for _ in need),
        ]
        for row in shown_turns(cycle)
    ]
    note = "Played: the share of rounds that have this turn. The rest are means over those rounds."
    if len(rows) < len(cycle.rows):
        note += f" Turns that fewer than {percent(RAREST_TURN)} have are in --json only."
    table = Grid(headings, rows)
    return Section(
        heading="Turn by turn",
        figure=Drawing("cycling", "round_turns", cycle),
        table=table,
        brief=on_one_line(table, need[0] if need else "Played") if cycle.games else table,
        note=note,
    )


def _first_hand(cycle: RoundCycle) -> Section:
    first = cycle.rows[0]
    columns = _columns(max(map(len, first.distribution.values())) - 1, None)
    rows = [[name.title(), *_cells(first, name, columns)] for name in MEASURES]
    table = Grid(["", *_headings(cycle, columns)], rows)
    note = "Within: how far the row's widest 95% interval reaches, in points." * bool(cycle.games)
    return table_section("The first hand's chance of at least", table, note=note)


def _by_turn(cycle: RoundCycle, measure: str) -> Section:
    turns = shown_turns(cycle)
    columns = _columns(
        max(len(r.distribution[measure]) for r in turns) - 1, cycle.need.get(measure)
    )
    rows = [[str(row.turn), *_cells(row, measure, columns)] for row in turns]
    table = Grid(["Turn", *_headings(cycle, columns)], rows)
    return Section(
        heading=f"{measure.title()}: the chance of at least",
        figure=Drawing("cycling", "reach", cycle, measure),
        folded=FIGURES,
        table=table,
        brief=table,
        in_notebook=measure in cycle.need,
    )


def _columns(most: int, needed: int | None) -> range:
    """The points worth a column: around the need, or else around the middle of what can be had."""
    first = min((needed or most // 2 + 1) - _MOST_COLUMNS // 2, most - _MOST_COLUMNS + 1)
    return range(max(1, first), min(max(1, first) + _MOST_COLUMNS, most + 1))


def _headings(cycle: RoundCycle, columns: range) -> list[str]:
    return [*map(str, columns), *["Within"] * bool(cycle.games)]


def _cells(row: HandTurn, measure: str, columns: range) -> list[str]:
    chances = [at_least(row, measure, points) for points in columns]
    if not row.games:
        return list(map(percent, chances))
    widest = max((longer_arm(p, wilson_interval(p, row.games)) for p in chances), default=0)
    return [*map(percent, chances), f"{100 * widest:.1f}"]
