"""The figures of the matchup report."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.core.english import capitalised, percent
from sim.core.statistics import Estimate
from sim.reports.figures import (
    BLUE,
    GREY,
    INK,
    LIGHT_BLUE,
    ORANGE,
    PLUM,
    name_rows,
    new_figure,
    ranked_changes,
    short,
    stacked_shares,
    styled,
    whiskers,
)
from sim.reports.numerals import percent_range
from sim.studies.matchups.answer import VICTORIES, Matchups

_WON = dict(zip(VICTORIES, (BLUE, "#5aa9d6", "#c9e2f0"), strict=True))
_LOST = dict(zip(VICTORIES, (ORANGE, "#e8a33d", "#f7dcb0"), strict=True))
_ENDED = {"conquest": BLUE, "honor": "#e8a33d", "dishonor": PLUM, "unfinished": INK}
_MOST_WITH_INTERVALS = 9
_LEAST_REACH = 0.1
_SHOWN_SHARE_OF_GAMES = 0.999

_Cells = Mapping[tuple[int, int], tuple[Estimate, bool]]
"""By row and column: a win rate, and whether it is clear of 50%."""


def win_rates(study: Matchups) -> Figure:
    if len(study.decks) == 1 or len(study.opponents) == 1:
        return _bars(study)
    rows = [place.deck for place in study.places]
    ranks = {id_: rank for rank, id_ in enumerate(rows)}
    columns = sorted(study.opponents, key=lambda id_: ranks.get(id_, len(rows)))
    cells = {
        (ranks[cell.deck], columns.index(cell.against)): (
            cell.profile.win_rate,
            not cell.too_close_to_call,
        )
        for cell in study.cells
    }
    for row, place in enumerate(study.places):
        cells[row, len(columns)] = _by_interval(place.profile.win_rate)
    row_names, column_names = ([study.names[id_] for id_ in ids] for ids in (rows, columns))
    figure = _heat_map(cells, row_names, [*column_names, "The field"], "deck")
    figure.axes[0].axvline(len(columns) - 0.5, color="white", linewidth=8)
    return figure


def bids(study: Matchups) -> Figure:
    assert study.side_studies
    table = study.side_studies.bids.cells
    policies = list(dict.fromkeys(cell.policy for cell in table))
    cells = {
        (policies.index(cell.policy), policies.index(cell.against_policy)): _by_interval(
            cell.win_rate
        )
        for cell in table
    }
    names = [capitalised(policy.replace("-", " ")) for policy in policies]
    return _heat_map(cells, names, names, "policy")


def _by_interval(rate: Estimate) -> tuple[Estimate, bool]:
    return rate, not rate.low <= 0.5 <= rate.high


def _heat_map(cells: _Cells, rows: Sequence[str], columns: Sequence[str], what: str) -> Figure:
    """A cell that is too close to call has no colour."""
    leads = np.zeros((len(rows), len(columns)))
    for place, (rate, is_clear) in cells.items():
        leads[place] = (rate.value - 0.5) * is_clear
    reach = 1.2 * max(_LEAST_REACH, float(np.abs(leads).max()))
    has_room = len(columns) <= _MOST_WITH_INTERVALS
    with styled():
        figure = new_figure(min(9.2, 2.4 + 0.95 * len(columns)), 1 + 0.52 * len(rows))
        axes = figure.subplots()
        centres = np.arange(len(columns)), np.arange(len(rows))
        axes.pcolormesh(*centres, leads, cmap="RdBu", vmin=-reach, vmax=reach, ec="white", lw=1)
        for (y, x), (rate, _) in cells.items():
            colour = "white" if abs(leads[y, x]) > 0.55 * reach else INK
            lines = [(0.0, f"{100 * rate.value:.0f}", 8.5)]
            if has_room:
                lines = [(-0.13, percent(rate.value), 11), (0.23, percent_range(rate), 7.5)]
            for shift, text, size in lines:
                axes.text(
                    x, y + shift, text, ha="center", va="center", size=size, color=colour
                ).set_in_layout(False)
        name_rows(axes, rows)
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        labels = [short(name, 11) for name in columns]
        axes.set_xticks(centres[0], labels, rotation=0 if has_room else 90)
        axes.spines[:].set_visible(False)
        intervals = ", with 95% intervals" * has_room
        axes.set_title(f"The win rate of the row's {what}{intervals}", pad=10)
    return figure


def _bars(study: Matchups) -> Figure:
    is_one_deck = len(study.decks) == 1
    cells = sorted(study.cells, key=lambda cell: -cell.profile.win_rate.value)
    names = [study.names[cell.against if is_one_deck else cell.deck] for cell in cells]
    rates = [cell.profile.win_rate for cell in cells]
    colours = [LIGHT_BLUE] * len(cells)
    title = f"Win rate against {study.names[cells[0].against][:40]}"
    if is_one_deck:
        title = f"Win rate of {study.names[cells[0].deck][:40]} by opponent"
    if is_one_deck and len(cells) > 1:
        names.append("The field")
        rates.append(study.places[0].profile.win_rate)
        colours.append("#5aa9d6")
    with styled():
        figure = new_figure(8.6, 0.95 + 0.32 * len(rates))
        axes = figure.subplots()
        values = [rate.value for rate in rates]
        axes.barh(range(len(rates)), values, 0.68, xerr=whiskers(rates), color=colours)
        axes.axvline(0.5, color=GREY, linewidth=1)
        name_rows(axes, names)
        axes.set(xlim=(0, 1), title=f"{title}, with 95% intervals")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="x")
        for y, value in enumerate(values):
            axes.text(1.09, y, percent(value), ha="right", va="center")
    return figure


def card_worth(study: Matchups) -> Figure:
    assert study.card_trials
    cards = study.card_trials.cards
    return ranked_changes(cards, "What each card adds to the deck's win rate, with 95% intervals")


def victories(study: Matchups) -> Figure:
    names, profiles = zip(*study.lines, strict=True)
    parts = {
        f"Won: {kind}": ([each.won_by[kind].value for each in profiles], _WON[kind])
        for kind in VICTORIES
    }
    for kind in reversed(VICTORIES):
        lost = [each.endings[kind].value - each.won_by[kind].value for each in profiles]
        parts[f"Lost: {kind}"] = lost, _LOST[kind]
    if "unfinished" in study.endings:
        parts["Unfinished"] = [each.endings["unfinished"].value for each in profiles], INK
    whose = "each deck's games" if len(study.decks) > 1 else "the games against each opponent"
    return stacked_shares(names, parts, f"Shares of {whose}")


def lengths(study: Matchups) -> Figure:
    longest = max(max(ending.by_rounds) for ending in study.endings.values())
    rounds = np.arange(1, longest + 1)
    shares = {
        name: np.array([ending.by_rounds.get(int(each), 0) for each in rounds]) / study.games
        for name, ending in study.endings.items()
    }
    with styled():
        figure = new_figure(8.6, 2.6)
        axes = figure.subplots()
        below = np.zeros(longest)
        for name, own in shares.items():
            axes.bar(rounds, own, 0.8, below, color=_ENDED[name], label=capitalised(name))
            below += own
        last = int(np.searchsorted(np.cumsum(below), _SHOWN_SHARE_OF_GAMES)) + 1
        axes.set(xlim=(0.4, last + 0.6), xlabel="Rounds", title="Shares of all games played")
        axes.set_ylim(0, 1.08 * below.max())
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y")
        figure.legend(loc="outside right upper")
    return figure
