"""What the scenario study says, in sentences."""

from collections.abc import Iterator, Sequence

from sim.core.english import counted, listing, percent, some_of
from sim.reports import phrases
from sim.reports.numerals import RATES, TENTHS
from sim.studies.scenarios.answer import (
    Place,
    ScenarioDifficulty,
    ScenarioRow,
    TacticWorth,
    Variation,
)

CAUSES = {
    "rampager": "rampaging enemies",
    "stronghold": "keeps, towers and monasteries",
    "adventure": "adventure sites",
    "city": "cities",
    "own_card": "own cards",
    "withdrawal": "forced withdrawals",
    "rival": "rivals",
}


def label(row: ScenarioRow) -> str:
    return f"{row.name}, {seats(row.players)}"


def seats(players: int) -> str:
    return "solo" if players == 1 else counted(players, "player")


def title(study: ScenarioDifficulty) -> str:
    rows = study.scenarios
    return f"Mage Knight: {label(rows[0]) if len(rows) == 1 else f'{len(rows)} scenarios'}"


def setting(study: ScenarioDifficulty) -> list[str]:
    bots = f"The {study.bot} bot plays."
    if study.against_bot:
        bots = f"The {study.bot} bot plays one hero, and the {study.against_bot} bot the others."
    counts = [hero.profile.games for hero in study.heroes]
    games = phrases.games_played(counts)
    each = " for each hero" * (len(counts) > 1)
    return [
        *([study.scenarios[0].setting] if len(study.scenarios) == 1 else []),
        f"{bots}{' Heroes may attack each other.' * study.pvp}",
        *study.custom,
        f"{games}{each}, from seed {study.seed}. Intervals are 95%."
        + " Heroes meet the same maps and decks, and each deal counts once." * (len(counts) > 1),
    ]


def warnings(study: ScenarioDifficulty) -> Iterator[str]:
    for row in study.scenarios:
        if count := row.profile.unfinished:
            which = f" of {row.name}"
            yield phrases.unfinished(count, row.profile.games, which, row.first_unfinished)
    if study.bot == "random":
        yield phrases.RANDOM_BOT
    rates = [
        (f"in {row.name}" * (len(study.scenarios) > 1), row.profile.win_rate.value)
        for row in study.scenarios
        if len(row.heroes) > 1
    ]
    yield from phrases.saturation(rates, "goal rate", "Compare heroes by their scores.")


def findings(study: ScenarioDifficulty) -> list[str]:
    rows = study.scenarios
    if len(rows) > 1:
        return list(_on_many(study))
    (row,) = rows
    who = row.heroes[0].name if len(row.heroes) == 1 else f"The {study.bot} bot"
    parts = [
        f"{who} reaches the goal, {row.goal}, in {RATES.level_in_words(row.profile.win_rate)} of "
        f"games, with a mean score of {TENTHS.level_in_words(row.profile.score)}."
    ]
    if (first := row.profile.first_place) and (len(row.heroes) == 1 or study.against_bot):
        parts.append(
            f"First place comes in {RATES.level_in_words(first)}, where an even share is "
            f"{percent(1 / row.players)}."
        )
    parts += [on_heroes(row), on_seats(row.seats), on_wounds(row)]
    if row.side_studies:
        parts += [*on_changes(row, "bot"), *on_changes(row, "city_levels")]
        parts += [on_tactics(row)] * bool(clear_tactics(row))
    return list(filter(None, parts))


def _on_many(study: ScenarioDifficulty) -> Iterator[str]:
    def rate(row: ScenarioRow) -> str:
        table = f" for {row.players}" * (row.players > 1)
        return f"{RATES.level_in_words(row.profile.win_rate)} in {row.name}{table}"

    yield f"The {study.bot} bot has a goal rate of {listing(map(rate, by_ease(study)))}."
    compared = [row for row in study.scenarios if len(row.heroes) > 1]
    if clear := [row for row in compared if row.heroes[0].last_rank == 1]:
        for name in dict.fromkeys(row.heroes[0].name for row in clear):
            led = [row.name for row in clear if row.heroes[0].name == name]
            yield f"{name} outscores the other heroes in {some_of(led)}."
    elif compared:
        yield "In none does one hero clearly outscore all the others."
    if moved := [row.name for row in study.scenarios if any(on_changes(row, "bot"))]:
        yield f"A weaker or a stronger bot gets other figures in {some_of(moved)}."


def by_ease(study: ScenarioDifficulty) -> list[ScenarioRow]:
    return sorted(
        study.scenarios, key=lambda row: (-row.profile.win_rate.value, -row.profile.margin.value)
    )


def _on_places(places: Sequence[Place], plural: str) -> str:
    if len(places) < 2:
        return ""
    best, *_, worst = sorted(places, key=lambda place: -place.profile.score.value)
    most, least = (TENTHS.level(place.profile.score.value) for place in (best, worst))
    if all(place.first_rank == 1 for place in places):
        return f"The {plural} are too close to call: their mean scores run from {least} to {most}."
    rivals = [place.name for place in places if place.id in best.too_close_to]
    doubt = f", too close to call against {some_of(rivals)}" * bool(rivals)
    return f"{best.name} scores most ({most}{doubt}), and {worst.name} least ({least})."


def on_heroes(row: ScenarioRow) -> str:
    return _on_places(row.heroes, "heroes")


def on_seats(places: Sequence[Place]) -> str:
    return _on_places(places, "seats")


def on_wounds(row: ScenarioRow) -> str:
    wounds = {cause: each.value for cause, each in row.course.wounds.items()}
    if not (total := sum(wounds.values())):
        return "No hero was wounded."
    worst = max(wounds, key=wounds.__getitem__)
    return (
        f"A hero takes {total:.1f} wounds a game, {wounds[worst] / total:.0%} of them from "
        f"{CAUSES[worst]}."
    )


def variations(row: ScenarioRow, varied: str) -> tuple[Variation, ...]:
    return row.side_studies.varied.get(varied, ()) if row.side_studies else ()


def on_changes(row: ScenarioRow, varied: str, is_named: bool = False) -> Iterator[str]:
    """Only those that are beyond luck."""
    for each in variations(row, varied):
        name = f"the {each.value} bot" if varied == "bot" else each.name.lower()
        moves = []
        if each.delta and each.moves_goal:
            moves.append(f"the goal rate moves by {RATES.change_in_words(each.delta)}")
        if each.score_delta and each.moves_score:
            moves.append(f"the score moves by {TENTHS.change_in_words(each.score_delta)}")
        if moves:
            yield f"{f'In {row.name} with' if is_named else 'With'} {name}, {listing(moves)}."


def tactics(row: ScenarioRow) -> tuple[TacticWorth, ...]:
    return row.side_studies.tactics if row.side_studies else ()


def clear_tactics(row: ScenarioRow) -> list[TacticWorth]:
    clear = (each for each in tactics(row) if not each.too_close_to_call)
    return sorted(clear, key=lambda each: -each.delta.value)


def on_tactics(row: ScenarioRow) -> str:
    if not (clear := clear_tactics(row)):
        return "These games cannot tell any tactic from the rest."
    better, worse = (
        [f"{each.name} ({TENTHS.change(each.delta.value)})" for each in own]
        for own in (
            (each for each in clear if each.delta.value > 0),
            (each for each in clear[::-1] if each.delta.value < 0),
        )
    )
    parts = [f"Tactics that add to the score: {some_of(better)}."] * bool(better)
    return " ".join(parts + [f"Tactics that cost points: {some_of(worse)}."] * bool(worse))
