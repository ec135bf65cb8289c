"""The figures of the matchup report."""

from collections.abc import Mapping, Sequence

import numpy as np

from sim.core.english import capitalised, percent
from sim.core.statistics import Estimate
from sim.reports.drawing import charts
from sim.reports.drawing.canvas import Canvas
from sim.reports.drawing.charts import Cell, Part
from sim.reports.drawing.style import (
    AMBER,
    BLUE,
    GREY,
    INK,
    LIGHT_BLUE,
    LIGHT_ORANGE,
    MID_BLUE,
    ORANGE,
    PLUM,
)
from sim.reports.numerals import RATES
from sim.studies.matchups.answer import VICTORIES, Bids, CardTrials, Matchups

_WON = dict(zip(VICTORIES, (BLUE, MID_BLUE, LIGHT_BLUE), strict=True))
_LOST = dict(zip(VICTORIES, (ORANGE, AMBER, LIGHT_ORANGE), strict=True))
_ENDED = {"conquest": BLUE, "honor": AMBER, "dishonor": PLUM, "unfinished": INK}
_LEAST_REACH = 0.1
_SHOWN_SHARE_OF_GAMES = 0.999

_Rates = Mapping[tuple[int, int], tuple[Estimate, bool]]
"""By row and column: a win rate, and whether it is clear of 50%."""


def win_rates(canvas: Canvas, study: Matchups) -> None:
    if len(study.decks) == 1 or len(study.opponents) == 1:
        _bars(canvas, study)
        return
    rows = [place.deck for place in study.places]
    ranks = {id_: rank for rank, id_ in enumerate(rows)}
    columns = sorted(study.opponents, key=lambda id_: ranks.get(id_, len(rows)))
    rates = {
        (ranks[cell.deck], columns.index(cell.against)): (
            cell.profile.win_rate,
            not cell.too_close_to_call,
        )
        for cell in study.cells
    }
    for row, place in enumerate(study.places):
        rates[row, len(columns)] = _by_interval(place.profile.win_rate)
    row_names, column_names = ([study.names[id_] for id_ in ids] for ids in (rows, columns))
    _heat_map(canvas, rates, row_names, [*column_names, "The field"], "deck")


def bids(canvas: Canvas, table: Bids) -> None:
    policies = list(dict.fromkeys(cell.policy for cell in table.cells))
    rates = {
        (policies.index(each.policy), policies.index(each.against_policy)): _by_interval(
            each.win_rate
        )
        for each in table.cells
    }
    names = [capitalised(policy.replace("-", " ")) for policy in policies]
    _heat_map(canvas, rates, names, names, "policy")


def _by_interval(rate: Estimate) -> tuple[Estimate, bool]:
    return rate, not rate.low <= 0.5 <= rate.high


def _heat_map(
    canvas: Canvas, rates: _Rates, rows: Sequence[str], columns: Sequence[str], what: str
) -> None:
    """A cell that is too close to call has no colour."""
    leads = {place: (rate.value - 0.5) * is_clear for place, (rate, is_clear) in rates.items()}
    reach = max(_LEAST_REACH, *map(abs, leads.values()))
    cells = [[Cell("", 0)] * len(columns) for _ in rows]
    for (y, x), (rate, _) in rates.items():
        text = charts.whole_percent(rate.value) if canvas.is_narrow else percent(rate.value)
        cells[y][x] = Cell(text, leads[y, x] / reach, RATES.level_range(rate))
    title = f"The win rate of the row's {what}{', in %' * canvas.is_narrow}"
    charts.heat_map(canvas, title, rows, columns, cells)
    charts.shade_key(canvas, "Ahead", "Behind")


def _bars(canvas: Canvas, study: Matchups) -> None:
    is_one_deck = len(study.decks) == 1
    cells = sorted(study.cells, key=lambda cell: -cell.profile.win_rate.value)
    names = [study.names[cell.against if is_one_deck else cell.deck] for cell in cells]
    rates, colours = [cell.profile.win_rate for cell in cells], [LIGHT_BLUE] * len(cells)
    title = f"Win rate against {study.names[cells[0].against]}"
    if is_one_deck:
        title = f"Win rate of {study.names[cells[0].deck]} by opponent"
    if is_one_deck and len(cells) > 1:
        names.append("The field")
        rates.append(study.places[0].profile.win_rate)
        colours.append(MID_BLUE)
    charts.rate_chart(canvas, title, names, rates, colours).axvline(0.5, color=GREY, linewidth=1)


def card_worth(canvas: Canvas, trials: CardTrials) -> None:
    charts.ranked_changes(canvas, trials.cards, "What each card adds to the deck")


def victories(canvas: Canvas, study: Matchups) -> None:
    names, profiles = zip(*study.lines, strict=True)
    parts = [
        Part(f"Won by {kind}", [each.won_by[kind].value for each in profiles], _WON[kind])
        for kind in VICTORIES
    ]
    for kind in reversed(VICTORIES):
        lost = [each.endings[kind].value - each.won_by[kind].value for each in profiles]
        parts.append(Part(f"Lost by {kind}", lost, _LOST[kind]))
    parts.append(Part("Unfinished", [each.endings["unfinished"].value for each in profiles], INK))
    whose = "each deck's games" if len(study.decks) > 1 else "the games against each opponent"
    charts.stacked_bars(canvas, f"Shares of {whose}", names, parts)


def lengths(canvas: Canvas, study: Matchups) -> None:
    rounds = range(1, max(max(ending.by_rounds) for ending in study.endings.values()) + 1)
    parts = [
        Part(capitalised(name), [own.by_rounds.get(n, 0) / study.games for n in rounds], colour)
        for name, colour in _ENDED.items()
        if (own := study.endings.get(name))
    ]
    canvas.title("Shares of all games played")
    (axes,) = canvas.grid([""], 1.8, measures=("Rounds", ""))
    charts.columns(axes, rounds, parts)
    so_far = np.cumsum(np.sum([part.lengths for part in parts], axis=0))
    axes.set_xlim(0.4, int(np.searchsorted(so_far, _SHOWN_SHARE_OF_GAMES)) + 1.6)
    canvas.key([(part.name, charts.swatch(part.colour)) for part in parts])
