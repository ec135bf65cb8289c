"""The tables of the nemesis report."""

from sim.core.english import percent
from sim.core.statistics import rate_estimate
from sim.reports.difficulty.words import ENDING_NAMES, rating
from sim.reports.numerals import MARGINS, NOTHING, RATES, TENTHS, marked, rank
from sim.reports.tables import Grid, on_one_line, without
from sim.studies.difficulty.answer import Breakdowns, CloserLook, Difficulty, Row, SideStudies
from sim.studies.findings import Contrast

_DEALT_HEADINGS = {"mage": "Mage", "card": "Supply card"}
_BEST, _WORST = 5, 3


def _change(contrast: Contrast) -> str:
    return marked(RATES.change_cell(contrast.delta), contrast.too_close_to_call)


def ranking(study: Difficulty) -> Grid:
    headings = ["Nemesis", "Rank", "Win rate", "95% interval", "Rating", "Games", "Turns"]
    rows = [
        [
            row.name,
            rank(row),
            percent(row.win_rate.value),
            RATES.level_range(row.win_rate),
            rating(row),
            f"{row.games:,}",
            f"{row.player_turns.value:.1f}",
            f"{row.count('unfinished'):,}",
        ]
        for row in study.rows
    ]
    table = Grid([*headings, "Unfinished"], rows)
    return table if len(rows) > 1 else without(table, "Rank")


def varied(study: Difficulty, side: SideStudies, kind: str) -> Grid:
    """Win rates under each player count, level or bot, and the mean's change from the main run."""
    means = side.varied[kind]
    rows = [
        [
            row.name,
            *(RATES.level_cell(each.win_rate) for each in side.nemeses[row.nemesis].varied[kind]),
        ]
        for row in study.rows
    ]
    if len(rows) > 1:
        rows.append(["Mean", *(RATES.level_cell(each.win_rate) for each in means)])
    base = str(getattr(study, kind))
    rows += [
        ["Change, in points", *(NOTHING if each.id == base else _change(each) for each in means)],
        [
            "Change in margin",
            *(
                NOTHING if each.id == base else MARGINS.change_cell(each.margin_delta)
                for each in means
            ),
        ],
        ["Games each", *(f"{each.games:,}" for each in means)],
    ]
    return Grid(["Nemesis", *(each.name for each in means)], rows)


def dealt(breakdowns: Breakdowns, kind: str) -> Grid:
    headings = [_DEALT_HEADINGS[kind], "Games", "Win rate", "Change", "Margin"]
    rows = [
        [
            each.name,
            f"{each.games:,}",
            RATES.level_cell(each.win_rate),
            _change(each),
            MARGINS.change_cell(each.margin_delta),
            *[RATES.level_cell(each.used)] * (kind == "card"),
        ]
        for each in breakdowns[kind]
    ]
    return Grid([*headings, *["Bought in"] * (kind == "card")], rows)


def best_and_worst(table: Grid) -> Grid:
    """Of what was dealt, for the terminal."""
    headings, every, _ = on_one_line(table, "Change")
    rows = list(every)
    if len(rows) > _BEST + _WORST + 1:
        rows[_BEST:-_WORST] = [[f"... {len(rows) - _BEST - _WORST} more"]]
    return Grid(headings, rows)


def endings(study: Difficulty) -> Grid:
    rows = [
        [
            row.name,
            *(RATES.level_cell(rate_estimate(row.count(each), row.games)) for each in ENDING_NAMES),
        ]
        for row in study.rows
    ]
    return Grid(["Nemesis", *ENDING_NAMES.values()], rows)


def examples(row: Row) -> Grid:
    rows = [[ENDING_NAMES[name], str(ending.example)] for name, ending in row.endings.items()]
    return Grid(["Ending", "First such game"], rows)


def closeness(study: Difficulty) -> Grid:
    headings = [
        "Nemesis",
        "Player turns",
        "Margin",
        "Gravehold's life in wins",
        "Wins with a mage exhausted",
        "Nemesis's life in losses",
    ]
    rows = [
        [
            row.name,
            TENTHS.level_cell(row.player_turns),
            MARGINS.change_cell(row.margin),
            TENTHS.level_cell(row.closeness.gravehold_life_in_wins),
            RATES.level_cell(row.closeness.wins_with_exhaustion),
            TENTHS.level_cell(row.closeness.nemesis_life_in_losses),
        ]
        for row in study.rows
    ]
    return Grid(headings, rows)


def harms(look: CloserLook, most: int) -> Grid:
    rows = [
        [
            harm.name,
            f"{harm.to_gravehold:.1f}",
            f"{harm.to_players:.1f}",
            TENTHS.level_cell(harm.total),
        ]
        for harm in look.harms[:most]
    ]
    return Grid(["Source", "To Gravehold", "To mages", "Damage a game"], rows)


def worst_harms(study: Difficulty, side: SideStudies) -> Grid:
    places = ["Worst", "Second", "Third"]
    rows = []
    for row in study.rows:
        worst = [
            f"{each.name}: {TENTHS.level_cell(each.total)}"
            for each in side.nemeses[row.nemesis].harms
        ]
        rows.append([row.name, *[*worst, *[NOTHING] * len(places)][: len(places)]])
    return Grid(["Nemesis", *places], rows, text_columns=1 + len(places))
