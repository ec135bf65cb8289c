"""What the study of a duel says."""

from collections.abc import Iterator

from sim.core.english import percent
from sim.reports import phrases
from sim.reports.numerals import HUNDREDTHS, RATES
from sim.reports.sections import Drawing, Page, Section
from sim.reports.tables import Grid
from sim.studies.duels.answer import TOLLS, DuelOdds

_ADVERBS = {"full": "fully", "partial": "partly"}
_TOLL_HEADINGS = ("Fame", "Wounds", "Units wounded", "Thefts", "Cards played")


def duel_page(odds: DuelOdds) -> Page:
    endings, tolls = _endings(odds), _tolls(odds)
    return Page(
        title=f"Mage Knight: {' against '.join(odds.names)}",
        findings=list(_findings(odds)),
        setting=odds.setting,
        warnings=odds.warnings,
        sections=[
            Section(
                figure=Drawing("duels", "endings", odds),
                table=endings,
                brief=endings,
                note=f"From seed {odds.seed}. The 95% intervals cover luck, not skill.",
            ),
            Section(heading="Each hero in an average fight", table=tolls, brief=tolls),
            *_other_bots(odds),
        ],
    )


def _endings(odds: DuelOdds) -> Grid:
    aggressor, defender = odds.names
    return Grid(
        ["Attendance", f"{aggressor} wins", "Stand-off", f"{defender} wins", "Games"],
        [
            [
                row.attend,
                *map(RATES.level_cell, (row.win_rate, row.stand_off_rate, row.loss_rate)),
                f"{row.games:,}",
            ]
            for row in odds.rows
        ],
    )


def _tolls(odds: DuelOdds) -> Grid:
    means = [tolls for row in odds.rows for tolls in row.tolls]
    return Grid(
        ["", *(f"{name},\n{row.attend}" for row in odds.rows for name in odds.names)],
        [
            [heading, *(HUNDREDTHS.level_cell(each[toll]) for each in means)]
            for toll, heading in zip(TOLLS, _TOLL_HEADINGS, strict=True)
            if toll == "wounds" or any(each[toll].value for each in means)
        ],
    )


def _other_bots(odds: DuelOdds) -> Iterator[Section]:
    if not odds.other_bots:
        return
    table = Grid(
        ["Bot", "Games", "Wins", "Change, in points"],
        [
            [
                each.bot,
                f"{each.games:,}",
                RATES.level_cell(each.win_rate),
                RATES.change_cell(each.delta),
            ]
            for each in odds.other_bots
        ],
    )
    yield Section(
        heading="With another bot for the aggressor",
        text=phrases.LUCK_NOT_SKILL,
        table=table,
        brief=table,
        note=f"Each change is from the {odds.bots[0]} bot on the same deals, against a defender "
        f"who attends {_ADVERBS[odds.rows[0].attend]}.",
    )


def _findings(odds: DuelOdds) -> Iterator[str]:
    (aggressor, defender), row = odds.names, odds.rows[0]
    if odds.names == ("Aggressor", "Defender"):
        aggressor, defender = "the aggressor", "the defender"
    yield (
        f"If {defender} attends {_ADVERBS[row.attend]}, {aggressor} forces a retreat in "
        f"{percent(row.win_rate.value)} of fights and is driven off in "
        f"{percent(row.loss_rate.value)}."
    )
    if (delta := odds.attendance_delta) is None:
        return
    change, whose = RATES.change_in_words(delta), f"{aggressor}'s"
    if delta.low <= 0 <= delta.high:
        yield f"Whether attending partly changes {whose} win rate is too close to call: {change}."
    else:
        yield f"Attending partly, which keeps the next turn, changes {whose} win rate by {change}."
