"""The figures of the enemy table."""

from collections import defaultdict
from itertools import groupby, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.mage_knight.combat.odds import Cell, Table
from sim.reports.figures import BLUE, GREY, INK, ORANGE, new_figure, short, styled
from sim.reports.table_text import marked_name
from sim.studies.fame_for_danger import NOTABLE_FAME, JudgedEnemy, Judgement

HEAT_MAPS = {
    "p_win": "Chance to win (%)",
    "p_clean": "Chance to win unhurt (%)",
    "expected_wounds": "Expected wounds",
}
_TIMES = ("day", "night")
_VERDICT_COLOURS = {"pays too much": BLUE, "pays too little": ORANGE}


def heat_map(table: Table, name: str) -> Figure:
    """Enemies stand by pile, and within it from the easiest to the hardest."""
    is_chance = name.startswith("p_")
    cells: dict[tuple[str, ...], Cell] = {
        (cell.enemy, cell.hero, cell.time): cell for cell in table.rows
    }
    columns = list(product(table.heroes, _TIMES))
    piles = list(dict.fromkeys(label.pile for label in table.enemies.values()))

    def place(enemy: str) -> tuple[float, ...]:
        own = [cells[enemy, *column] for column in columns]
        ease = [-round(sum(getattr(cell, key) for cell in own), 6) for key in ("p_win", "p_clean")]
        return piles.index(table.enemies[enemy].pile), *ease

    enemies = sorted(table.enemies, key=place)
    values = np.array([[getattr(cells[e, *column], name) for column in columns] for e in enemies])
    top = 1.0 if is_chance else max(1.0, float(values.max()))
    with styled():
        figure = new_figure(3.2 + 0.48 * max(len(columns), 4), 1.1 + 0.235 * len(enemies))
        axes = figure.subplots()
        axes.pcolormesh(values, cmap="Blues" if is_chance else "Oranges", vmin=0, vmax=1.15 * top)
        for (row, column), value in np.ndenumerate(values):
            text = _whole_percent(value) if is_chance else f"{value:.1f}"
            colour = "white" if value > 0.68 * top else INK
            cell = axes.text(column + 0.5, row + 0.54, text, ha="center", va="center", size=8)
            cell.set(color=colour, in_layout=False)
        _label_heat_map(axes, table, enemies)
        axes.set_title(HEAT_MAPS[name], pad=34)
    return figure


def _whole_percent(chance: float) -> str:
    if 1e-9 < chance < 0.005:
        return "<1"
    return ">99" if 0.995 <= chance < 1 - 1e-9 else f"{100 * chance:.0f}"


def _label_heat_map(axes: Axes, table: Table, enemies: list[str]) -> None:
    names = [short(marked_name(table.enemies[enemy]), 60)[:32] for enemy in enemies]
    axes.set_yticks(np.arange(len(enemies)) + 0.5, names)
    axes.set_xticks(np.arange(2 * len(table.heroes)) + 0.5, _TIMES * len(table.heroes), size=8)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    for number, hero in enumerate(table.heroes.values()):
        axes.axvline(2 * number, color="white", linewidth=2)
        axes.annotate(
            hero[:12], (2 * number + 1, 0), (0, 17), textcoords="offset points", ha="center"
        )
    first = 0
    for pile, members in groupby(table.enemies[enemy].pile for enemy in enemies):
        size = len(list(members))
        axes.axhline(first, color="white", linewidth=4)
        beside = (2 * len(table.heroes), first + size / 2)
        axes.annotate(
            pile[:12], beside, (6, 0), textcoords="offset points", va="center", color=GREY
        )
        first += size


def wounds_against_fame(judgement: Judgement) -> Figure:
    enemies = judgement.enemies
    with styled():
        figure = new_figure(9.6, 6.4)
        axes = figure.subplots()
        dots = axes.scatter(
            [enemy.expected_wounds for enemy in enemies],
            [enemy.fame for enemy in enemies],
            c=[enemy.p_win for enemy in enemies],
            s=70,
            cmap="Blues",
            vmin=0,
            vmax=1,
            edgecolors=INK,
            linewidths=0.6,
        )
        figure.colorbar(dots, label="Chance to win", format=PercentFormatter(1), shrink=0.6)
        axes.set(
            title="Wounds against fame", xlabel="Expected wounds", ylabel="Fame for defeating it"
        )
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.margins(0.1, 0.09)
        axes.grid()
        _name_dots(axes, enemies)
    return figure


def _name_dots(axes: Axes, enemies: list[JudgedEnemy]) -> None:
    """Each name takes the nearest lane above or below its dot that is still free."""
    low, high = axes.get_xlim()
    letter = (high - low) / 135
    lanes: dict[tuple[int, int], float] = defaultdict(lambda: -np.inf)
    for enemy in sorted(enemies, key=lambda enemy: enemy.expected_wounds):
        name = short(enemy.name, 60)[:24]
        half = letter * (len(name) + 2) / 2
        free = (n for n in (9, -10, 18, -19) if lanes[enemy.fame, n] < enemy.expected_wounds - half)
        if (lane := next(free, None)) is not None:
            lanes[enemy.fame, lane] = enemy.expected_wounds + half
            line = {"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "shrinkA": 0, "shrinkB": 4}
            axes.annotate(
                name,
                (enemy.expected_wounds, enemy.fame),
                (0, lane),
                textcoords="offset points",
                ha="center",
                va="center",
                size=7.5,
                color=_VERDICT_COLOURS.get(enemy.verdict, INK),
                arrowprops={**line, "zorder": 0} if abs(lane) > 10 else None,
            )


def fame_surplus(judgement: Judgement) -> Figure:
    judged = [enemy for enemy in judgement.enemies if enemy.fair_fame is not None]
    judged.sort(key=lambda enemy: enemy.surplus)
    with styled():
        figure = new_figure(8, 1 + 0.19 * len(judged))
        axes = figure.subplots()
        colours = [_VERDICT_COLOURS.get(enemy.verdict, "#c5cad1") for enemy in judged]
        axes.barh(range(len(judged)), [enemy.surplus for enemy in judged], 0.72, color=colours)
        axes.set_yticks(range(len(judged)), [marked_name(enemy)[:32] for enemy in judged], size=8.5)
        for limit in (-NOTABLE_FAME, NOTABLE_FAME):
            axes.axvline(limit, color=GREY, linewidth=0.8, linestyle=":")
        axes.set(title="Fame above or below the going rate", xlabel="Fame less fair fame")
        axes.tick_params(axis="y", length=0)
        axes.margins(y=0.01)
        axes.grid(axis="y")
    return figure
