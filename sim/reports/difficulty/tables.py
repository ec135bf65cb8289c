"""The study's tables, as cells of text. A cell's second line is its 95% interval."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sim.core.english import percent
from sim.core.statistics import Estimate, rate_estimate
from sim.reports.difficulty.words import ENDING_NAMES
from sim.reports.numerals import percent_range, points, span
from sim.studies.difficulty.answer import CloserLook, Difficulty, Row, SideStudies
from sim.studies.findings import Contrast

TOO_CLOSE_MARK = "~"
TOO_CLOSE_NOTE = f"{TOO_CLOSE_MARK} too close to call, after correcting for the number compared."
RANK_NOTE = (
    "A range of ranks is too close to call, after correcting for all the pairs compared. "
    "Rating is the publisher's, from 1 to 10."
)
_DEALT_HEADINGS = {"mage": "Mage", "card": "Supply card"}
_NOTHING = "-"


class Grid(NamedTuple):
    headings: Sequence[str]
    rows: list[list[str]]
    text_columns: int = 1


def _rate(rate: Estimate | None) -> str:
    return f"{percent(rate.value)}\n{percent_range(rate)}" if rate else _NOTHING


def _mean(mean: Estimate | None, decimals: int = 1, sign: str = "") -> str:
    if mean is None:
        return _NOTHING
    return f"{mean.value:{sign}z.{decimals}f}\n{span(mean.low, mean.high, decimals, sign)}"


def _margin(margin: Estimate) -> str:
    return _mean(margin, 3, "+")


def _change(contrast: Contrast) -> str:
    delta, mark = contrast.delta, f"{TOO_CLOSE_MARK} " * contrast.too_close_to_call
    return f"{mark}{points(delta.value)}\n{span(100 * delta.low, 100 * delta.high, sign='+')}"


def rank(row: Row) -> str:
    is_settled = row.first_rank == row.last_rank
    return str(row.first_rank) if is_settled else f"{row.first_rank}-{row.last_rank}"


def rating(row: Row) -> str:
    return _NOTHING if row.rating is None else str(row.rating)


def ranking(study: Difficulty) -> Grid:
    headings = ["Rank", "Nemesis", "Rating", "Win rate", "95% interval", "Games", "Turns"]
    rows = [
        [
            rank(row),
            row.name,
            rating(row),
            percent(row.win_rate.value),
            percent_range(row.win_rate),
            f"{row.games:,}",
            f"{row.player_turns.value:.1f}",
            f"{row.count('unfinished'):,}",
        ]
        for row in study.rows
    ]
    return Grid([*headings, "Unfinished"], rows, text_columns=2)


def varied(study: Difficulty, side: SideStudies, kind: str) -> Grid:
    """Win rates under each player count, level or bot, and the mean's change from the main run."""
    means = side.varied[kind]
    rows = [
        [row.name, *(_rate(each.win_rate) for each in side.nemeses[row.nemesis].varied[kind])]
        for row in study.rows
    ]
    if len(rows) > 1:
        rows.append(["Mean", *(_rate(each.win_rate) for each in means)])
    base = str(getattr(study, kind))
    rows += [
        ["Change, in points", *(_NOTHING if each.id == base else _change(each) for each in means)],
        [
            "Change in margin",
            *(_NOTHING if each.id == base else _margin(each.margin_delta) for each in means),
        ],
        ["Games each", *(f"{each.games:,}" for each in means)],
    ]
    return Grid(["Nemesis", *(each.name for each in means)], rows)


def dealt(contrasts: Iterable[Contrast], kind: str) -> Grid:
    headings = [_DEALT_HEADINGS[kind], "Games", "Win rate", "Change, points", "Change in margin"]
    rows = [
        [
            each.name,
            f"{each.games:,}",
            _rate(each.win_rate),
            _change(each),
            _margin(each.margin_delta),
            *[_rate(each.used)] * (kind == "card"),
        ]
        for each in contrasts
    ]
    return Grid([*headings, *["Bought in"] * (kind == "card")], rows)


def endings(study: Difficulty) -> Grid:
    rows = [
        [row.name, *(_rate(rate_estimate(row.count(each), row.games)) for each in ENDING_NAMES)]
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
            _mean(row.player_turns),
            _margin(row.margin),
            _mean(row.closeness.gravehold_life_in_wins),
            _rate(row.closeness.wins_with_exhaustion),
            _mean(row.closeness.nemesis_life_in_losses),
        ]
        for row in study.rows
    ]
    return Grid(headings, rows)


def harms(look: CloserLook, most: int) -> Grid:
    rows = [
        [harm.name, f"{harm.to_gravehold:.1f}", f"{harm.to_players:.1f}", _mean(harm.total)]
        for harm in look.harms[:most]
    ]
    return Grid(["Source", "To Gravehold", "To mages", "Damage a game"], rows)


def worst_harms(study: Difficulty, side: SideStudies) -> Grid:
    places = ["Worst", "Second", "Third"]
    rows = []
    for row in study.rows:
        worst = [f"{each.name}: {_mean(each.total)}" for each in side.nemeses[row.nemesis].harms]
        rows.append([row.name, *[*worst, *[_NOTHING] * len(places)][: len(places)]])
    return Grid(["Nemesis", *places], rows, text_columns=1 + len(places))
