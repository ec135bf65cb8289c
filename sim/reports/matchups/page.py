"""The sections of the matchup report."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sim.core.english import capitalised, percent
from sim.core.statistics import Estimate
from sim.reports import phrases
from sim.reports.matchups import words
from sim.reports.numerals import HUNDREDTHS, MARGINS, RATES, TOO_CLOSE, marked, rank
from sim.reports.sections import Drawing, Page, Section
from sim.reports.tables import Grid, on_one_line, without
from sim.studies.matchups.answer import (
    RINGS,
    VICTORIES,
    CardTrials,
    Cell,
    Matchups,
    Profile,
    SideStudies,
)

_drawn = partial(Drawing, "matchups")
_MOST_COLUMNS_IN_TERMINAL = 8


def matchup_page(study: Matchups) -> Page:
    return Page(
        title=words.title(study),
        findings=words.findings(study),
        setting=words.setting(study),
        warnings=list(words.warnings(study)),
        sections=list(_sections(study)),
    )


def _sections(study: Matchups) -> Iterator[Section]:
    yield _matchups(study)
    if len(study.places) > 1 and len(study.opponents) > 1:
        yield _ranking(study)
    if study.card_trials and study.card_trials.cards:
        yield _cards(study, study.card_trials)
    yield from (_first_player(study), _victories(study), _length(study), _rings(study))
    if side := study.side_studies:
        yield _bids(study, side)
        yield _bots(study, side)
    else:
        yield phrases.brief_run(study.bot, " and honor bids")
    yield _card_use(study)


def _marked(study: Matchups, cell: Cell) -> str:
    return TOO_CLOSE * (cell.too_close_to_call and not study.is_even(cell))


def _with_reach(rate: Estimate) -> str:
    """Narrow enough for a table of tables: the interval as its longer arm."""
    reach = 100 * max(rate.high - rate.value, rate.value - rate.low)
    return f"{percent(rate.value)}\n+/-{reach:.1f}"


def _matchups(study: Matchups) -> Section:
    names = study.names
    rows = [
        [
            names[cell.deck],
            names[cell.against],
            f"{cell.profile.games:,}",
            _marked(study, cell) + RATES.level_cell(cell.profile.win_rate),
            *(RATES.level_cell(cell.profile.endings[victory]) for victory in VICTORIES),
            HUNDREDTHS.level_cell(cell.profile.rounds),
        ]
        for cell in study.cells
    ]
    headings = ["Deck", "Against", "Games", "Win rate", *map(capitalised, VICTORIES), "Rounds"]
    table = Grid(headings, rows, 2)
    if len(study.decks) == 1 or len(study.opponents) == 1:
        table = without(table, "Deck" if len(study.decks) == 1 else "Against")
    brief = on_one_line(table, "Win rate")
    if len(study.decks) > 1 and 1 < len(study.opponents) <= _MOST_COLUMNS_IN_TERMINAL:
        matrix = [
            [names[deck]]
            + [
                _marked(study, cell) + _with_reach(cell.profile.win_rate)
                for cell in study.cells
                if cell.deck == deck
            ]
            for deck in study.decks
        ]
        brief = Grid(["Row's wins", *(names[id_][:8] for id_ in study.opponents)], matrix)
    notes = {
        phrases.TOO_CLOSE_NOTE: any(_marked(study, cell) for cell in study.cells),
        "A deck against itself is even by symmetry, so its distance from 50% is only luck.": any(
            map(study.is_even, study.cells)
        ),
        "A matchup and its reverse are the same games.": len(study.played) < len(study.cells),
    }
    return Section(
        figure=_drawn("win_rates", study),
        table=table,
        brief=brief,
        folded="Each matchup's figures" * (len(rows) > 12),
        note=" ".join(note for note, applies in notes.items() if applies),
    )


def _ranking(study: Matchups) -> Section:
    rows = [
        [
            study.names[place.deck],
            rank(place),
            f"{place.profile.games:,}",
            RATES.level_cell(place.profile.win_rate),
            MARGINS.level_cell(place.profile.margin),
        ]
        for place in study.places
    ]
    table = Grid(["Deck", "Rank", "Games", "Win rate", "Margin"], rows)
    leaves_out = " but the deck itself" * any(map(study.is_even, study.cells))
    return Section(
        heading="Against the field",
        table=table,
        brief=on_one_line(table, "Win rate"),
        note=(
            f"The field is every opponent{leaves_out}, and each counts alike. "
            f"{phrases.RANK_NOTE} {phrases.MARGIN_NOTE}"
        ),
    )


def _cards(study: Matchups, trials: CardTrials) -> Section:
    used = {use.card: f"{use.share.value:.0%}" for use in study.card_use if use.share}
    rows = [
        [
            f"{card.copies}x {card.name}",
            card.type,
            "unclear" if card.too_close_to_call else "strong" if card.delta.value > 0 else "weak",
            RATES.change_cell(card.delta),
            MARGINS.change_cell(card.margin_delta),
            used.get(card.card, ""),
        ]
        for card in trials.cards
    ]
    table = Grid(["Card", "Type", "Verdict", "Change", "Margin", "Used"], rows, 3)
    return Section(
        heading="Which cards pull their weight",
        figure=_drawn("card_worth", trials),
        table=table,
        brief=on_one_line(without(table, "Type"), "Change"),
        folded=phrases.FIGURES,
        note=(
            "The change is the deck's win rate less that without the card, in points, from "
            f"{trials.cards[0].games:,} games on the same luck. Other cards are then drawn in its "
            "place, so one that is as good as the rest scores 0. Verdicts allow for the number of "
            "cards. For more games, or cards that the deck lacks: sim cards l5r --deck FILE"
        ),
    )


def _by_line(
    study: Matchups, headings: Sequence[str], cells: Callable[[Profile], list[str]]
) -> Grid:
    label = "Deck" if len(study.decks) > 1 else "Against"
    return Grid([label, *headings], [[name, *cells(each)] for name, each in study.lines])


def _first_player(study: Matchups) -> Section:
    def cells(each: Profile) -> list[str]:
        return list(map(RATES.level_cell, (each.when_first, each.when_second, each.first_player)))

    headings = ["Won going first", "Won going second", "Whoever began won"]
    return Section(
        heading="First and second player",
        text=words.on_first_player(study),
        table=_by_line(study, headings, cells),
    )


def _victories(study: Matchups) -> Section:
    def cells(each: Profile) -> list[str]:
        return [RATES.level_cell(each.won_by[victory]) for victory in VICTORIES]

    shares = (
        f"{ending} {RATES.level_in_words(study.overall.endings[ending])}"
        for ending in study.endings
    )
    examples = ", ".join(f"{each.example} ({ending})" for ending, each in study.endings.items())
    return Section(
        heading="Kinds of victory",
        text=f"How games end, for either side: {', '.join(shares)}.",
        figure=_drawn("victories", study),
        table=_by_line(study, [f"Won by {victory}" for victory in VICTORIES], cells),
        folded=phrases.FIGURES,
        note=f"The first game of each ending is {examples}. To read one: {phrases.to_replay()}.",
    )


def _length(study: Matchups) -> Section:
    return Section(
        heading="Game length",
        text=f"An average game lasts {HUNDREDTHS.level_in_words(study.overall.rounds)} rounds.",
        figure=_drawn("lengths", study),
        table=_by_line(study, ["Rounds"], lambda each: [HUNDREDTHS.level_cell(each.rounds)]),
        folded=phrases.FIGURES,
    )


def _rings(study: Matchups) -> Section:
    def cells(each: Profile) -> list[str]:
        return [
            *(RATES.level_cell(each.rings.get(ring)) for ring in RINGS),
            HUNDREDTHS.level_cell(each.bid),
        ]

    return Section(
        heading="Ring choices",
        text="Each ring's share of the conflicts that a deck declared, and its mean honor bid.",
        table=_by_line(study, [*map(capitalised, RINGS), "Bid"], cells),
    )


def _bids(study: Matchups, side: SideStudies) -> Section:
    rows = [
        [
            cell.policy,
            cell.against_policy,
            RATES.level_cell(cell.win_rate),
            RATES.level_cell(cell.dishonored),
        ]
        for cell in side.bids.cells
    ]
    return Section(
        heading="Honor bids",
        text=words.on_bids(study, side.bids),
        figure=_drawn("bids", side.bids),
        table=Grid(["Policy", "Against", "Win rate", "Lost by dishonor"], rows, 2),
        folded=phrases.FIGURES,
    )


def _bots(study: Matchups, side: SideStudies) -> Section:
    rows = []
    for place in study.places:
        cells = [study.names[place.deck], RATES.level_cell(place.profile.win_rate)]
        for shift in (check.decks[place.deck] for check in side.bots):
            cells += [
                RATES.level_cell(shift.win_rate),
                marked(RATES.change_cell(shift.delta), shift.too_close_to_call),
            ]
        rows.append(cells)
    headings = [word for check in side.bots for word in (capitalised(check.bot), "Change")]
    table = Grid(["Deck", capitalised(study.bot), *headings], rows)
    who = "on both sides" if study.bot == study.against_bot else f"against {study.against_bot}"
    courses = (
        f"In the {check.bot} bot's {check.overall.games:,} games, the first player wins "
        f"{RATES.level_in_words(check.overall.first_player)}, and "
        f"{RATES.level_in_words(check.overall.endings['conquest'])} end by conquest."
        for check in side.bots
    )
    return Section(
        heading=phrases.OTHER_BOTS,
        text=(
            f"{phrases.LUCK_NOT_SKILL} They give the win rates against the field with another bot "
            f"{who}, and the change in points."
        ),
        table=table,
        brief=Grid(headings=table.headings, rows=[[c.split("\n")[0] for c in r] for r in rows]),
        note=" ".join([phrases.TOO_CLOSE_NOTE, *courses]),
    )


def _card_use(study: Matchups) -> Section:
    rows = [
        [use.name, use.type, f"{use.held:,}", RATES.level_cell(use.share)] for use in study.card_use
    ]
    return Section(
        heading="Cards used when held",
        text=words.on_use(study),
        table=Grid(["Card", "Type", "Games held", "Used"], rows, 2),
        folded=f"All {len(rows)} cards, the least used first",
        note=(
            "A card is held once it is in hand or faceup, and used once it is played, put into "
            "play or its ability is triggered. Cards that work only by lying there are left out."
        ),
    )
