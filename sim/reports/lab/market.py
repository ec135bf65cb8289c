"""What a search for a market says."""

from collections.abc import Iterator

from sim.core.english import listing, percent
from sim.reports.lab import words
from sim.reports.numerals import MARGINS, Units
from sim.reports.sections import Drawing, NextStep, Page, Section
from sim.reports.tables import Grid, on_one_line
from sim.studies.lab.answers import MarketSearch

_NEAR_ENOUGH = 0.02


def market_page(study: MarketSearch) -> Page:
    work, best, units = study.work, study.offers[0], Units(study.work.metric)
    wanted = (
        f"the {study.goal} market"
        if isinstance(study.goal, str)
        else f"a market for {percent(study.goal)} wins"
    )
    cards = Grid(
        ["Card", "Type", "Cost"],
        list(zip(best.names, best.types, map(str, best.costs), strict=True)),
        2,
    )
    rows = [
        [
            _difference(study, place),
            f"{offer.games:,}",
            units.level_cell(offer.win_rate),
            MARGINS.level_cell(offer.margin),
        ]
        for place, offer in enumerate(study.offers)
    ]
    finalists = Grid(["Market", "Games", "Win rate", "Margin"], rows)
    method = f"{study.raced} markets were raced, and fresh games measured the finalists."
    return Page(
        title=f"{work.title}: {wanted} against {study.against}",
        findings=list(_findings(study)),
        setting=words.setting(work, method),
        warnings=list(words.unfinished(work)),
        next_step=NextStep("To study it", ("nemesis",), {"market": list(best.ids)}),
        sections=[
            Section(figure=Drawing("lab", "finalists", study), table=cards, brief=cards),
            Section(
                heading="The finalists, on fresh games",
                table=finalists,
                brief=on_one_line(finalists, "Win rate"),
                note="The search does not try every market, so a better one may exist.",
            ),
            *words.other_bots(work),
        ],
    )


def _difference(study: MarketSearch, place: int) -> str:
    best, offer = study.offers[0], study.offers[place]
    new = [name for id_, name in zip(offer.ids, offer.names, strict=True) if id_ not in best.ids]
    out = [name for id_, name in zip(best.ids, best.names, strict=True) if id_ not in offer.ids]
    return f"{listing(new)} for {listing(out)}" if place else "The winner"


def _findings(study: MarketSearch) -> Iterator[str]:
    best, units = study.offers[0], Units(study.work.metric)
    rate = best.win_rate
    if (
        not isinstance(study.goal, str)
        and not rate.low - _NEAR_ENOUGH <= study.goal <= rate.high + _NEAR_ENOUGH
    ):
        yield f"{percent(study.goal)} is out of range of the markets found; try another level."
    yield (
        f"With this market the win rate is {units.level_in_words(rate)}, and with a random one "
        f"{units.level_in_words(study.at_random)}."
    )
