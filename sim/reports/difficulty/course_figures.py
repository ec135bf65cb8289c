"""Figures of how games go: their endings, their length, and life over time."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.reports.difficulty.words import ENDING_NAMES
from sim.reports.figures import (
    BLUE,
    INK,
    LIGHT_BLUE,
    ORANGE,
    PLUM,
    new_figure,
    short,
    stacked_shares,
    styled,
)
from sim.studies.difficulty.answer import FEWEST_TO_DESCRIBE, WINS, Difficulty, Row, SideStudies

_ENDING_COLOURS = dict(
    zip(ENDING_NAMES, (BLUE, LIGHT_BLUE, ORANGE, "#f2c078", PLUM, INK), strict=True)
)
_LIFE_BANDS = {
    "1 to 5": (range(6), ORANGE),
    "6 to 10": (range(6, 11), "#f2c078"),
    "11 to 20": (range(11, 21), LIGHT_BLUE),
    "21 or more": (range(21, 2**31), BLUE),
}
_PANELS_IN_A_ROW = 5
_SHOWN_SHARE_OF_GAMES = 0.999


def endings(study: Difficulty) -> Figure:
    parts = {
        name: ([row.count(ending) / row.games for row in study.rows], _ENDING_COLOURS[ending])
        for ending, name in ENDING_NAMES.items()
    }
    return stacked_shares([row.name for row in study.rows], parts, "Shares of all games")


def closeness(study: Difficulty) -> Figure:
    def share(row: Row, band: range) -> float:
        wins, total = row.closeness.wins_by_gravehold_life, row.count(*WINS)
        within = sum(games for life, games in wins.items() if life in band)
        return within / total if total >= FEWEST_TO_DESCRIBE else 0

    parts = {
        name: ([share(row, band) for row in study.rows], colour)
        for name, (band, colour) in _LIFE_BANDS.items()
    }
    return stacked_shares(
        [row.name for row in study.rows],
        parts,
        "Gravehold's life at the end, as shares of the wins",
    )


def ending_times(study: Difficulty) -> Figure:
    turns = np.arange(max(map(_usual_last_turn, study.rows)) + 1)
    with styled():
        figure, panels = _panels(study.rows, "The share of games that have ended by each turn")
        for axes, row in zip(panels, study.rows, strict=True):
            below = np.zeros(len(turns))
            # Losses lie at the bottom, where their timing is easiest to read.
            for name in reversed(ENDING_NAMES):
                games = row.endings[name].by_player_turns if name in row.endings else {}
                above = below + np.cumsum([games.get(int(turn), 0) for turn in turns]) / row.games
                colour, label = _ENDING_COLOURS[name], ENDING_NAMES[name]
                axes.fill_between(turns, below, above, color=colour, linewidth=0, label=label)
                below = above
            axes.set(xlim=(0, turns[-1]), ylim=(0, 1), yticks=[0, 0.5, 1])
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        _finish(figure, panels, reverse=True)
    return figure


def _usual_last_turn(row: Row) -> int:
    """A few endless games must not squeeze the rest into a corner."""
    counts = sorted(bar for each in row.endings.values() for bar in each.by_player_turns.items())
    so_far = np.cumsum([games for _, games in counts])
    return counts[int(np.searchsorted(so_far, _SHOWN_SHARE_OF_GAMES * row.games))][0] + 1


def lives(study: Difficulty, side: SideStudies) -> Figure:
    with styled():
        figure, panels = _panels(study.rows, "Median life, with the middle half of the games")
        for axes, row in zip(panels, study.rows, strict=True):
            course = side.nemeses[row.nemesis].course
            for name, quartiles, colour in (
                ("Gravehold", course.gravehold, BLUE),
                ("Nemesis", course.nemesis, ORANGE),
            ):
                low, median, high = np.array(quartiles).T
                turns = np.arange(len(median)) + 1
                axes.fill_between(turns, low, high, color=colour, alpha=0.2, linewidth=0)
                axes.plot(turns, median, color=colour, label=name)
        _finish(figure, panels)
    return figure


def _panels(rows: Sequence[Row], title: str) -> tuple[Figure, list[Axes]]:
    """A small panel for each nemesis, all on one scale."""
    across = min(len(rows), _PANELS_IN_A_ROW)
    down = math.ceil(len(rows) / across)
    figure = new_figure(9.6, 1 + down * (1.55 if across > 2 else 2.4))
    grid = figure.subplots(down, across, sharex=True, sharey=True, squeeze=False)
    panels: list[Axes] = list(grid.flat)
    for axes in panels[len(rows) :]:
        axes.remove()
    del panels[len(rows) :]
    for axes, row in zip(panels, rows, strict=True):
        axes.set_title(short(row.name, 60)[:22], size=9, weight="normal")
        axes.grid()
    for axes in panels[-across:]:
        axes.tick_params(labelbottom=True)
        axes.set_xlabel("Player turns")
    panels[0].xaxis.set_major_locator(MaxNLocator(4 if across > 2 else 10, integer=True))
    figure.suptitle(title, x=0.005, ha="left", size=10.5, weight="bold")
    return figure, panels


def _finish(figure: Figure, panels: Sequence[Axes], reverse: bool = False) -> None:
    panels[0].set_xlim(left=0)
    panels[0].set_ylim(bottom=0)
    handles, labels = panels[0].get_legend_handles_labels()
    figure.legend(
        handles, labels, loc="outside lower center", ncols=6, handlelength=1, reverse=reverse
    )
