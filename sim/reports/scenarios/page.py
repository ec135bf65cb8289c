"""The sections of the scenario report."""

from collections.abc import Iterator, Sequence
from functools import partial

from sim.core.english import capitalised
from sim.reports import phrases
from sim.reports.numerals import RATES, TENTHS, marked, rank
from sim.reports.scenarios import words
from sim.reports.sections import Drawing, Page, Section
from sim.reports.tables import Grid, on_one_line, without
from sim.studies.scenarios.answer import (
    CAUSES,
    PARTS,
    Place,
    Profile,
    ScenarioDifficulty,
    ScenarioRow,
    Variation,
)

_drawn = partial(Drawing, "scenarios")
_FIGURES = ("Games", "Goal", "Score", "Fame", "First")
_VARIED = {
    "players": (
        "By player count",
        "Players",
        "Solo and team scores are reckoned differently from those of rivals.",
    ),
    "city_levels": (
        "By city level",
        "Cities",
        "Every city is two levels lower, or higher. A larger garrison is also worth more fame.",
    ),
    "bot": (phrases.OTHER_BOTS, "Bot", phrases.LUCK_NOT_SKILL),
}

_Line = tuple[ScenarioRow, Sequence[str]]
"""A table's row, with the scenario that it is about."""


def scenario_page(study: ScenarioDifficulty) -> Page:
    return Page(
        title=words.title(study),
        findings=words.findings(study),
        setting=words.setting(study),
        warnings=list(words.warnings(study)),
        sections=list(_sections(study)),
    )


def _sections(study: ScenarioDifficulty) -> Iterator[Section]:
    rows = study.scenarios
    if len(rows) > 1:
        yield _scenarios(study)
    yield _heroes(study)
    yield from (_scores(study), _fame(study), _wounds(study), *_seats(study))
    if rows[0].side_studies:
        for varied in _VARIED:
            yield from _varied(study, varied)
        yield from _tactics(study)
    else:
        yield phrases.brief_run(study.bot, ", player counts, city levels and tactics")
    yield from _typical_games(study)


def _table(
    study: ScenarioDifficulty,
    headings: Sequence[str],
    lines: Sequence[_Line],
    text_columns: int = 1,
) -> Grid:
    """A scenario is named on its first row, if there are several. Empty columns are left out."""
    rows = [
        [row.name * (not place or lines[place - 1][0] is not row), *cells]
        for place, (row, cells) in enumerate(lines)
    ]
    table = Grid(["Scenario", *headings], rows, 1 + text_columns)
    empty = [name for place, name in enumerate(table.headings) if not any(r[place] for r in rows)]
    return without(table, *empty, *["Scenario"] * (len(study.scenarios) == 1))


def _figures(profile: Profile) -> list[str]:
    return [
        f"{profile.games:,}",
        RATES.level_cell(profile.win_rate),
        TENTHS.level_cell(profile.score),
        TENTHS.level_cell(profile.fame),
        RATES.level_cell(profile.first_place),
    ]


def _place_cells(place: Place) -> list[str]:
    return [place.name, rank(place), *_figures(place.profile)]


def _scenarios(study: ScenarioDifficulty) -> Section:
    lines = [
        (row, [str(row.players), *_figures(row.profile)[:4], TENTHS.level_cell(row.profile.rounds)])
        for row in words.by_ease(study)
    ]
    table = _table(study, ["Players", *_FIGURES[:4], "Rounds"], lines, 0)
    return Section(
        figure=_drawn("overview", study),
        table=table,
        brief=on_one_line(without(table, "Fame", "Rounds"), "Goal"),
    )


def _heroes(study: ScenarioDifficulty) -> Section:
    rows, is_one = study.scenarios, len(study.scenarios) == 1
    lines = [(row, _place_cells(hero)) for row in rows for hero in row.heroes]
    if study.against_bot:
        bots = (hero.bot for hero in study.heroes)
        lines = [(r, [f"{c[0]} ({b})", *c[1:]]) for (r, c), b in zip(lines, bots, strict=True)]
    table = _table(study, ["Hero", "Rank", *_FIGURES], lines)
    notes = []
    if any(len(row.heroes) > 1 for row in rows):
        notes.append(f"Heroes are ranked by score. {phrases.RANK_NOTE}")
    else:
        table = without(table, "Rank")
    if "First" in table.headings:
        notes.append("First is the share of first places, with ties split.")
    brief = without(table, "Games", *["Fame"] * ("First" in table.headings))
    if not is_one:
        brief = on_one_line(without(brief, "Rank", "Fame", "First"), "Score")
    return Section(
        heading="" if is_one else "Heroes",
        figure=_drawn("heroes", study),
        table=table,
        brief=brief,
        folded="" if is_one else phrases.FIGURES,
        note=" ".join(notes) if is_one else "",
    )


def _scores(study: ScenarioDifficulty) -> Section:
    def cells(row: ScenarioRow) -> list[str]:
        return [TENTHS.level_cell(row.parts[part]) if part in row.parts else "" for part in PARTS]

    headings = [capitalised(part.removesuffix("_points")) for part in PARTS]
    return Section(
        heading="Scores",
        figure=_drawn("scores", study),
        table=_table(study, headings, [(row, cells(row)) for row in study.scenarios], 0),
        folded="What an average score is made of",
    )


def _fame(study: ScenarioDifficulty) -> Section:
    rounds = max(len(hero.course.fame_by_round) for hero in study.heroes)
    lines = []
    for row in study.scenarios:
        for hero in row.heroes:
            cells = list(map(TENTHS.level_cell, hero.course.fame_by_round))
            lines.append((row, [hero.name, *cells, *[""] * (rounds - len(cells))]))
    return Section(
        heading="Fame over time",
        figure=_drawn("fame", study),
        table=_table(study, ["Hero", *(f"Round {each + 1}" for each in range(rounds))], lines),
        folded=phrases.FIGURES,
        note="A game that ends early keeps its last fame through the rounds that are left.",
    )


def _wounds(study: ScenarioDifficulty) -> Section:
    rows = study.scenarios
    seen = [cause for cause in CAUSES if any(h.course.wounds[cause].value for h in study.heroes)]
    if not seen:
        return Section(heading="Where wounds come from", text="No hero was wounded.")
    lines = [
        (row, [hero.name, *(TENTHS.level_cell(hero.course.wounds[cause]) for cause in seen)])
        for row in rows
        for hero in row.heroes
    ]
    return Section(
        heading="Where wounds come from",
        text=words.on_wounds(rows[0]) if len(rows) == 1 else "",
        figure=_drawn("wounds", study, seen),
        table=_table(study, ["Hero", *(capitalised(words.CAUSES[each]) for each in seen)], lines),
        folded=phrases.FIGURES,
        note="These are the wounds that a hero takes, healed later or not, and not those of units.",
    )


def _seats(study: ScenarioDifficulty) -> Iterator[Section]:
    tables = []
    for row in study.scenarios:
        counts = {int(each.value): each.seats for each in words.variations(row, "players")}
        counts[row.players] = row.seats
        tables += [(row, players, seats) for players, seats in counts.items() if seats]
    if not tables:
        return
    lines = [
        (row, [str(players) * (seat is seats[0]), *_place_cells(seat)])
        for row, players, seats in tables
        for seat in seats
    ]
    clear = [
        f"{row.name} for {players}: {words.on_seats(seats)}"
        for row, players, seats in tables
        if any(seat.first_rank > 1 for seat in seats)
    ]
    yield Section(
        heading="Seat advantage",
        text=" ".join(clear) or "These games cannot tell any seat's score from another's.",
        figure=_drawn("seats", [(f"{row.name} for {n}", seats) for row, n, seats in tables]),
        table=without(_table(study, ["Players", "Seat", "Rank", *_FIGURES], lines, 2), "Goal"),
        folded=phrases.FIGURES,
        note=(
            "A seat is the order in which heroes are picked, so the last seat has the first choice "
            "of a tactic. Heroes are seated at random."
        ),
    )


def _varied(study: ScenarioDifficulty, varied: str) -> Iterator[Section]:
    def cells(each: Variation) -> list[str]:
        games, goal, score, *_ = _figures(each.profile)
        if each.delta is None or each.score_delta is None:
            return [each.name, games, goal, "", score, ""]
        wins = marked(RATES.change_cell(each.delta), not each.moves_goal)
        gains = marked(TENTHS.change_cell(each.score_delta), not each.moves_score)
        return [each.name, games, goal, wins, score, gains]

    own = partial(words.variations, varied=varied)
    if not (lines := [(row, cells(each)) for row in study.scenarios for each in own(row)]):
        return
    heading, column, text = _VARIED[varied]
    is_one = len(study.scenarios) == 1
    moves = [each for row in study.scenarios for each in words.on_changes(row, varied, not is_one)]
    table = _table(study, [column, "Games", "Goal", "Goal change", "Score", "Score change"], lines)
    brief = without(table, "Goal change", "Score change")
    yield Section(
        heading=heading,
        text=" ".join([text, *(moves or ["No change here can be told from luck."])]),
        figure=_drawn("varied", study, varied),
        table=table,
        brief=brief if is_one else None,
        folded=phrases.FIGURES,
    )


def _tactics(study: ScenarioDifficulty) -> Iterator[Section]:
    rows = [row for row in study.scenarios if words.tactics(row)]
    lines = [
        (
            row,
            [
                each.name,
                "night" if each.night else "day",
                f"{each.games:,}",
                marked(TENTHS.change_cell(each.delta), each.too_close_to_call),
                RATES.change_cell(each.win_delta),
                RATES.level_cell(each.taken),
                RATES.level_cell(each.picked),
            ],
        )
        for row in rows
        for each in words.tactics(row)
    ]
    if not lines:
        return
    headings = ["Tactic", "Time", "Games", "Score", "Goal", "Could take it", "Bot picks it"]
    told = [
        f"{row.name}: " * (len(rows) > 1) + words.on_tactics(row)
        for row in rows
        if words.clear_tactics(row)
    ]
    yield Section(
        heading="What each tactic is worth",
        text=" ".join(told) or words.on_tactics(rows[0]),
        figure=_drawn("tactics", rows),
        table=_table(study, headings, lines, 2),
        folded=phrases.FIGURES,
        note=(
            "One hero is made to take a tactic the first time that it can, and the bot makes all "
            "later picks. Its worth is the score then, less the mean with each other tactic of "
            "that time of day, on the same luck. Night tactics are shaded. The bot's own picks "
            "are the share of the run's heroes that took it in some round. "
            f"{phrases.TOO_CLOSE_NOTE}"
        ),
    )


def _typical_games(study: ScenarioDifficulty) -> Iterator[Section]:
    for place, row in enumerate(each for each in study.scenarios if each.typical_map):
        heading = "A typical game" + " of each scenario" * (len(study.scenarios) > 1)
        yield Section(
            heading="" if place else heading,
            text="" if place else "It ends as most games do, and has their median score.",
            figure=_drawn("typical_game", row),
            note=f"{row.setting} To read this game: {phrases.to_replay(row.typical)}.",
        )
