"""The figures of the balance studies."""

from collections.abc import Sequence
from itertools import cycle

from matplotlib.artist import Artist
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from sim.core.english import capitalised
from sim.core.labs import MARGIN
from sim.reports.drawing import charts
from sim.reports.drawing.canvas import Canvas, Panel
from sim.reports.drawing.charts import HOLLOW, Cell
from sim.reports.drawing.lettering import Label
from sim.reports.drawing.style import BLUE, GREY, INK, LIGHT_BLUE, MARKERS, MID_BLUE, ORANGE, PLUM
from sim.reports.numerals import MARGINS, Units
from sim.studies.lab.answers import Comparison, MarketSearch, Point, Ranking, Strength, Tuning

_VERDICT_COLOURS = {"strong": BLUE, "weak": ORANGE, "untried": HOLLOW, "too close to call": GREY}
_VERDICTS = {colour: capitalised(verdict) for verdict, colour in _VERDICT_COLOURS.items()}
_PRICE_COLOURS = {"underpriced": BLUE, "overpriced": ORANGE, None: GREY}
_MOST_NAMED = 12


def ranking(canvas: Canvas, study: Ranking) -> None:
    """The entries from the strongest down; or, for one entry, its change against each opponent."""
    rows, units = study.rows, Units(study.work.metric)
    names, effects = [row.name for row in rows], [row.overall for row in rows]
    colours = [_VERDICT_COLOURS[row.verdict] for row in rows]
    title, use, shown = "Strength, with 95% intervals", {}, list(colours)
    if len(rows) == 1 and len(rows[0].by_opponent) > 1:
        title = f"{rows[0].name}: strength, with 95% intervals"
        effects += rows[0].by_opponent
        names, shown = [each.name for each in effects], colours + [PLUM] * (len(effects) - 1)
    elif rows[0].used is not None:
        use[capitalised(study.kind.use)] = [f"{r.used.value:.0%}" if r.used else "" for r in rows]
    (axes,) = canvas.rows(names, Panel(title, units.change_in, use), height=0.2)
    charts.change_dots(axes, [each.delta for each in effects], shown, units.scale)
    charts.change_key(canvas, colours, _VERDICTS)


def strength_against_cost(canvas: Canvas, study: Ranking) -> None:
    rows, units = [row for row in study.rows if row.fair is not None], Units(study.work.metric)

    def spot(row: Strength) -> tuple[float, float]:
        return row.cost or 0, units.scale * row.overall.delta.value

    def colour(row: Strength) -> str:
        return HOLLOW if row.verdict == "untried" else _PRICE_COLOURS[row.price]

    height = min(4.6, 2.6 + 0.04 * len(rows))
    (axes,) = canvas.grid([""], height, measures=("Cost", units.change_in))
    signs: list[tuple[str, Artist]] = []
    for group, shape in zip(sorted({row.group for row in rows}), cycle(MARKERS)):
        own = [row for row in rows if row.group == group]
        edges, (costs, strengths) = list(map(colour, own)), zip(*map(spot, own), strict=True)
        faces = list(map(charts.face, edges))
        axes.scatter(costs, strengths, 28, faces, marker=shape, edgecolors=edges, zorder=3)
        signs.append((capitalised(group.replace("-", " ")), charts.dot(GREY, shape)))
    line = sorted({(row.cost or 0, units.scale * (row.fair or 0)) for row in rows})
    signs.append(("Fair", axes.plot(*zip(*line, strict=True), color=INK, linewidth=0.8)[0]))
    axes.set_xlim(line[0][0] - 0.6, line[-1][0] + 0.6)
    axes.margins(y=0.08)
    charts.whole_axis(axes, "x")
    by_surplus = sorted(rows, key=lambda row: -abs(row.overall.delta.value - (row.fair or 0)))
    named = [row for row in by_surplus if row.price or len(rows) <= _MOST_NAMED][:_MOST_NAMED]
    charts.name_dots(canvas, axes, (Label(*spot(r), r.name) for r in named), map(spot, rows))
    used, words = set(map(colour, rows)), {BLUE: "Underpriced", ORANGE: "Overpriced"}
    words[HOLLOW] = "Untried"
    canvas.key([*signs, *((word, charts.dot(ink)) for ink, word in words.items() if ink in used)])


def by_opponent(canvas: Canvas, study: Ranking) -> None:
    rows, units = study.rows, Units(study.work.metric)
    table = [[units.scale * each.delta.value for each in row.by_opponent] for row in rows]
    most = max(abs(value) for row in table for value in row) or 1
    most *= 1 if units.metric.more_is_better != study.kind.is_hostile else -1
    decimals = 0 if units.metric.is_rate else 2
    cells = [[Cell(f"{value:+z.{decimals}f}", value / most) for value in row] for row in table]
    opponents = [each.name for each in rows[0].by_opponent]
    charts.heat_map(canvas, units.change_in, [row.name for row in rows], opponents, cells)


def comparison(canvas: Canvas, study: Comparison) -> None:
    rows, metric, units = study.rows, study.work.metric, Units(study.work.metric)
    colours = [
        GREY if not real else BLUE if (row.delta.value > 0) == metric.more_is_better else ORANGE
        for row, real in zip(rows, study.is_real, strict=True)
    ]
    panels = [Panel(units.change_in), *[Panel(MARGINS.change_in)] * (metric != MARGIN)]
    axes, *sides = canvas.rows([row.name for row in rows], *panels, height=0.27)
    charts.change_dots(axes, [row.delta for row in rows], colours, units.scale)
    for side in sides:
        charts.change_dots(side, [row.margin_delta for row in rows], [PLUM] * len(rows), 1)
    better, worse = ("Higher", "Lower") if metric.is_reward else ("Easier", "Harder")
    charts.change_key(canvas, colours, {BLUE: better, ORANGE: worse})


def response_curve(canvas: Canvas, study: Tuning) -> None:
    units, is_strength = Units(study.work.metric), study.baseline is not None
    height = units.change_in if is_strength else capitalised(units.metric.name)
    canvas.title(f"{height}, with 95% intervals")
    (axes,) = canvas.grid([""], 2.9, measures=(study.path, ""))

    def draw(points: Sequence[Point], form: str, colour: str) -> Line2D:
        values, figures = [point.value for point in points], [point.figure for point in points]
        lows, highs = ([units.scale * getattr(f, end) for f in figures] for end in ("low", "high"))
        axes.vlines(values, lows, highs, colour)
        return axes.plot(values, [units.scale * f.value for f in figures], form, c=colour, ms=5)[0]

    signs = [("The search", draw(study.curve, ".-", GREY))]
    if study.confirmed[1:]:
        signs.append(("Its neighbours", draw(study.confirmed[1:], "o", BLUE)))
    signs.insert(1, ("The answer", draw(study.confirmed[:1], "D", ORANGE)))
    signs.append(("The target", axes.axhline(units.scale * study.target, color=INK, lw=0.8)))
    if study.now is not None and study.curve[0].value <= study.now <= study.curve[-1].value:
        signs.append(("As it is now", axes.axvline(study.now, color=INK, lw=0.8, ls=":")))
    if units.metric.is_rate and not is_strength:
        axes.yaxis.set_major_formatter(PercentFormatter(100))
    charts.whole_axis(axes, "x")
    canvas.key(signs)


def finalists(canvas: Canvas, study: MarketSearch) -> None:
    rates = [*(offer.win_rate for offer in study.offers), study.at_random]
    runners_up = [f"Runner-up {place}" for place in range(1, len(study.offers))]
    names = ["The winner", *runners_up, "A random market"]
    colours = [MID_BLUE, *[LIGHT_BLUE] * len(runners_up), GREY]
    axes = charts.rate_chart(canvas, "Win rate", names, rates, colours)
    if not isinstance(study.goal, str):
        canvas.key([("The target", axes.axvline(study.goal, color=ORANGE, linewidth=1.2))])
