"""What the odds of seeing L5R cards say."""

from collections.abc import Callable, Iterator

from sim.core.english import percent
from sim.l5r.cycling.findings import TOGETHER, SightCycle, Sighting
from sim.reports.cycling.common import assumptions, table_section
from sim.reports.sections import Drawing, Page, Section
from sim.reports.tables import Grid

_TOLD_ROUND = 3


def sight_page(cycle: SightCycle, in_full: bool) -> Page:
    return Page(
        title=f"Legend of the Five Rings: {cycle.title}",
        setting=cycle.setting,
        findings=list(_findings(cycle)),
        sections=[*_sections(cycle, in_full), *assumptions(cycle.policy, cycle.omitted_effects)],
    )


def _bid_for(cycle: SightCycle) -> str | None:
    """The card whose odds are shown for each bid."""
    cards = [row.card for row in cycle.rows if row.by_bid]
    return TOGETHER if TOGETHER in cards else next(iter(cards), None)


def _findings(cycle: SightCycle) -> Iterator[str]:
    first_of_side = {row.side: row.card for row in reversed(cycle.rows)}
    told = [card for card in cycle.names if card in first_of_side.values()]
    for card in [TOGETHER] if TOGETHER in cycle.names else told:
        _, first, *later = cycle.of(card)[: _TOLD_ROUND + 1]
        text = f"{cycle.names[card]}: seen by round 1 in {percent(first.p_seen)} of games"
        if first.p_without_mulligan < first.p_seen:
            text += f" ({percent(first.p_without_mulligan)} with no mulligan)"
        more = "".join(f", and by round {row.turn} in {percent(row.p_seen)}" for row in later[-1:])
        yield f"{text}{more}."


def _sections(cycle: SightCycle, in_full: bool) -> Iterator[Section]:
    turns = sorted({row.turn for row in cycle.rows})
    headings = ["Set-up", *(f"Round {turn}" if len(turns) < 8 else str(turn) for turn in turns[1:])]

    def by_card(chance: Callable[[Sighting], float], least: int = 0) -> Grid:
        rows = [
            [name, *(percent(chance(row)) for row in cycle.of(card))]
            for card, name in cycle.names.items()
            if len(cycle.of(card)[0].distribution.get("copies", ())) >= least
        ]
        return Grid(["Card", *headings], rows)

    seen = by_card(lambda row: row.p_seen)
    yield table_section("Seen by each round", seen, Drawing("cycling", "sightings", cycle))
    if card := _bid_for(cycle):
        own = cycle.of(card)
        rows = [[bid, *(percent(row.by_bid[bid]) for row in own)] for bid in own[0].by_bid]
        heading = f"{cycle.names[card]}, with the same bid every round"
        figure = Drawing("cycling", "sightings_by_bid", cycle, card)
        yield table_section(heading, Grid(["Bid", *headings], rows), figure)
    if in_full:
        yield table_section("With no mulligan", by_card(lambda row: row.p_without_mulligan))
        two = by_card(lambda row: sum(row.distribution["copies"][2:]), 3)
        if two.rows:
            yield table_section("Two or more copies", two)
