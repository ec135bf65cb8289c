"""The figures of one fight, and of the enemy table."""

from itertools import groupby, product

from sim.core.english import capitalised
from sim.mage_knight.combat.odds import Odds, Table
from sim.reports.combat.table_page import marked_name
from sim.reports.drawing import charts
from sim.reports.drawing.canvas import Canvas, Panel
from sim.reports.drawing.charts import Cell, bar, boxes
from sim.reports.drawing.lettering import Label
from sim.reports.drawing.style import BLUE, GREY, INK, LIGHT_BLUE, MID_BLUE, ORANGE
from sim.studies.fame_for_danger import NOTABLE_FAME, Judgement

_MOST_ROWS = 20
_HEAT_MAPS = {
    "p_win": "Chance to win, in %",
    "p_clean": "Chance to win unhurt, in %",
    "expected_wounds": "Expected wounds",
}
_TIMES = ("day", "night")
_VERDICT_COLOURS = {"pays too much": BLUE, "pays too little": ORANGE}
_WIN_BANDS = (("Beaten under 10%", 0.1, "white"), ("10% to 50%", 0.5, MID_BLUE), ("More", 2, INK))


def odds(canvas: Canvas, fight: Odds) -> None:
    rows = fight.rows[:_MOST_ROWS]
    if len(rows) < len(fight.rows):
        canvas.title(f"The {len(rows)} likeliest of {len(fight.rows):,} combinations")
    panels = Panel("Chance to win"), Panel("Expected wounds")
    chances, wounds = canvas.rows([row.title for row in rows], *panels, height=0.36)
    for axes, name, colour, shift, thickness in (
        (chances, "p_win", LIGHT_BLUE, -0.19, 0.36),
        (chances, "p_clean", BLUE, 0.19, 0.36),
        (wounds, "expected_wounds", ORANGE, 0, 0.6),
    ):
        own = [(y + shift, row) for y, row in enumerate(rows)]
        boxes(axes, (bar(y, 0, getattr(row, name), colour, thickness) for y, row in own))
        if sampled := [(y, *row.intervals[name]) for y, row in own if name in row.intervals]:
            places, lows, highs = zip(*sampled, strict=True)
            axes.hlines(places, lows, highs, INK, lw=1)
    charts.chance_axis(chances, canvas)
    wounds.set_xlim(0, max(1, 1.05 * wounds.dataLim.x1))
    canvas.key([("Win", charts.swatch(LIGHT_BLUE)), ("Win unhurt", charts.swatch(BLUE))])


def who_beats_what(canvas: Canvas, table: Table, name: str) -> None:
    """Enemies stand by pile, and within it from the easiest to the hardest."""
    found = {(cell.enemy, cell.hero, str(cell.time)): cell for cell in table.rows}
    columns = list(product(table.heroes, _TIMES))
    piles = list(dict.fromkeys(label.pile for label in table.enemies.values()))
    most = max(1.0, *(getattr(cell, name) for cell in table.rows))

    def values(enemy: str, key: str) -> list[float]:
        return [getattr(found[enemy, hero, time], key) for hero, time in columns]

    def place(enemy: str) -> tuple[float, ...]:
        ease = [-round(sum(values(enemy, key)), 6) for key in ("p_win", "p_clean")]
        return piles.index(table.enemies[enemy].pile), *ease

    def cell(value: float) -> Cell:
        if name.startswith("p_"):
            return Cell(charts.whole_percent(value), value)
        return Cell(f"{value:.1f}", -value / most)

    rows: list[tuple[str, list[Cell]]] = []
    for pile, own in groupby(sorted(table.enemies, key=place), lambda e: table.enemies[e].pile):
        rows.append((f"{capitalised(pile)} pile", []))
        rows += [(marked_name(table.enemies[e]), list(map(cell, values(e, name)))) for e in own]
    names, cells = zip(*rows, strict=True)
    headings = [f"{table.heroes[hero]}, {time}" for hero, time in columns]
    groups = [y for y, row in enumerate(cells) if not row]
    charts.heat_map(canvas, _HEAT_MAPS[name], names, headings, cells, groups)


def wounds_against_fame(canvas: Canvas, judgement: Judgement) -> None:
    enemies = sorted(judgement.enemies, key=lambda enemy: -abs(enemy.surplus))
    height = min(5.6, 2.2 + 0.07 * len(enemies))
    (axes,) = canvas.grid([""], height, measures=("Expected wounds", "Fame for defeating it"))
    dots = [(enemy.expected_wounds, enemy.fame) for enemy in enemies]
    faces = [next(band[2] for band in _WIN_BANDS if enemy.p_win < band[1]) for enemy in enemies]
    wounds, fames = zip(*dots, strict=True)
    axes.scatter(wounds, fames, 36, faces, edgecolors=INK, linewidths=0.6, zorder=3)
    axes.margins(0.1, 0.09)
    charts.whole_axis(axes, "y")
    names = (
        Label(*spot, enemy.name, _VERDICT_COLOURS.get(enemy.verdict, INK))
        for spot, enemy in zip(dots, enemies, strict=True)
    )
    charts.name_dots(canvas, axes, names, dots)
    signs = [(label, charts.dot(INK)) for label, _, _ in _WIN_BANDS]
    for (_, sign), (_, _, colour) in zip(signs, _WIN_BANDS, strict=True):
        sign.set_markerfacecolor(colour)
    canvas.key(signs)


def fame_surplus(canvas: Canvas, judgement: Judgement) -> None:
    judged = [enemy for enemy in judgement.enemies if enemy.fair_fame is not None]
    judged.sort(key=lambda enemy: -enemy.surplus)
    panel = Panel("Fame above or below the going rate", "Fame, less fair fame")
    (axes,) = canvas.rows(list(map(marked_name, judged)), panel, height=0.19)
    colours = [_VERDICT_COLOURS.get(enemy.verdict, "#c5cad1") for enemy in judged]
    boxes(axes, (bar(y, 0, enemy.surplus, colours[y]) for y, enemy in enumerate(judged)))
    for limit in (-NOTABLE_FAME, NOTABLE_FAME):
        axes.axvline(limit, color=GREY, linewidth=0.8, linestyle=":")
    reach = 1.1 * max(NOTABLE_FAME, *(abs(enemy.surplus) for enemy in judged))
    axes.set_xlim(-reach, reach)
