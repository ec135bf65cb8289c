"""The study's finding, and the sentences that qualify it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sim.core.comparisons import rank_correlation
from sim.core.english import counted, listing, percent
from sim.core.statistics import Estimate
from sim.reports import phrases
from sim.reports.numerals import NOTHING, RATES
from sim.reports.work import in_points
from sim.studies.difficulty.answer import LOSSES, Breakdowns, Difficulty, Row
from sim.studies.findings import Contrast

ENDING_NAMES = {
    "nemesis-slain": "Nemesis slain",
    "outlasted": "Outlasted",
    "gravehold-fell": "Gravehold fell",
    "all-exhausted": "All exhausted",
    "nemesis-goal": "Nemesis's goal",
    "unfinished": "Unfinished",
}
_LOSS_CLAUSES = {
    "gravehold-fell": "Gravehold falls",
    "all-exhausted": "all mages are exhausted",
    "nemesis-goal": "the nemesis reaches its own goal",
}
VARIED_TITLES = {"players": "By player count", "level": "By level", "bot": "By bot"}
_MOST_NAMED = 3


def title(study: Difficulty) -> str:
    if len(study.rows) == 1:
        return f"Aeon's End: how hard is {study.rows[0].name}?"
    return f"Aeon's End: {len(study.rows)} nemeses, from easiest to hardest"


def rating(row: Row) -> str:
    return NOTHING if row.rating is None else str(row.rating)


def findings(study: Difficulty) -> list[str]:
    """They claim only what the games can tell from luck."""
    opening = _verdict_on_one(study) if len(study.rows) == 1 else _verdict_on_many(study)
    return [*opening, *_losses(study.rows), *_best_dealt(study), *_other_bots(study)]


def _team(study: Difficulty) -> str:
    players = counted(study.players, "player")
    return f"With {players} at the {study.level} level, the {study.bot} bot"


def _verdict_on_one(study: Difficulty) -> Iterator[str]:
    (row,) = study.rows
    yield (
        f"{_team(study)} beats {row.name} in {percent(row.win_rate.value)} of games "
        f"(95% interval {RATES.level_range(row.win_rate)})."
    )
    yield f"A game lasts {row.player_turns.value:.0f} player turns on average."
    if row.rating is not None:
        yield f"The publisher rates it {row.rating} out of 10."


def _verdict_on_many(study: Difficulty) -> Iterator[str]:
    easiest, *_, hardest = rows = study.rows
    if hardest.nemesis in easiest.too_close_to:
        rates = " to ".join(
            dict.fromkeys(percent(row.win_rate.value) for row in (hardest, easiest))
        )
        yield f"{_team(study)} wins {rates} of its games, and the order is too close to call."
        return
    yield (
        f"{_team(study)} finds {easiest.name} the easiest ({_end_of_ranking(easiest, rows)}) and "
        f"{hardest.name} the hardest ({_end_of_ranking(hardest, rows)})."
    )
    if (agreement := study.rating_correlation) is not None:
        yield f"The order {_agreement(agreement)} ({correlation(agreement)})."
        yield from _surprises([row for row in rows if row.rating is not None])


def _end_of_ranking(row: Row, rows: Sequence[Row]) -> str:
    won = f"{percent(row.win_rate.value)} won"
    rivals = [other.name for other in rows if other.nemesis in row.too_close_to]
    if len(rivals) > _MOST_NAMED:
        rivals = [f"{len(rivals)} others"]
    return f"{won}; too close to call against {listing(rivals)}" if rivals else won


def _agreement(agreement: Estimate) -> str:
    if agreement.low > 0:
        return "broadly follows the publisher's ratings"
    if agreement.high < 0:
        return "runs against the publisher's ratings"
    return "is not clearly related to the publisher's ratings"


def correlation(rho: Estimate) -> str:
    return f"rank correlation {rho.value:.2f}, 95% interval {rho.low:.2f} to {rho.high:.2f}"


def _surprises(rated: Sequence[Row]) -> Iterator[str]:
    """Nemeses that stand a third of the table away from every place that their rating allows."""
    ratings = [row.rating or 0 for row in rated]
    far = len(rated) / 3
    harder, easier = [], []
    for row, rating in zip(rated, ratings, strict=True):
        if row.first_rank - sum(other <= rating for other in ratings) >= far:
            harder.append(row.name)
        elif 1 + sum(other < rating for other in ratings) - row.last_rank >= far:
            easier.append(row.name)
    groups = ((harder, "harder"), (easier, "easier"))
    if clauses := [f"{listing(names)} far {word}" for names, word in groups if names]:
        yield f"This bot finds {', and '.join(clauses)} than rated."


def _losses(rows: Sequence[Row]) -> Iterator[str]:
    # Rates, not counts, so that a nemesis with more games does not weigh more.
    rates = Counter({loss: sum(row.count(loss) / row.games for row in rows) for loss in LOSSES})
    if total := sum(rates.values()):
        loss, rate = rates.most_common(1)[0]
        yield f"The commonest loss is that {_LOSS_CLAUSES[loss]} ({rate / total:.0%} of losses)."


def _best_dealt(study: Difficulty) -> Iterator[str]:
    for kind, plural in (("mage", "mages"), ("card", "supply cards")):
        helpers = [
            each
            for each in study.dealt[kind]
            if each.delta.value > 0 and not each.too_close_to_call
        ][:_MOST_NAMED]
        if helpers:
            named = listing(
                f"{each.name} ({RATES.change(each.delta.value)}{' points' * (each is helpers[0])})"
                for each in helpers
            )
            yield f"Among the {plural}, {named} clearly help{'s' * (len(helpers) == 1)}."


def _other_bots(study: Difficulty) -> Iterator[str]:
    varied = study.side_studies.varied if study.side_studies else {}
    if others := [_bot_clause(bot) for bot in varied.get("bot", ()) if bot.id != study.bot]:
        on_average = " on average" * (len(study.rows) > 1)
        yield f"As for skill,{on_average} {listing(others)}."


def _bot_clause(bot: Contrast) -> str:
    if bot.too_close_to_call:
        return f"the {bot.id} bot is too close to call ({RATES.change(bot.delta.value)} points)"
    direction = "more" if bot.delta.value > 0 else "less"
    return f"the {bot.id} bot wins {100 * abs(bot.delta.value):.1f} points {direction} often"


def order_under_other_bots(study: Difficulty) -> Iterator[str]:
    """Whether the ranking is the nemeses' or only this bot's."""
    if study.side_studies is None:
        return
    looks = [study.side_studies.nemeses[row.nemesis].varied for row in study.rows]
    own = [row.win_rate.value for row in study.rows]
    for bot in study.side_studies.varied.get("bot", ()):
        rates = [contrast_of(look, "bot", bot.id).win_rate.value for look in looks]
        if bot.id != study.bot and (rho := rank_correlation(own, rates)):
            agrees = "broadly agrees" if rho.low > 0 else "does not clearly agree"
            yield f"The {bot.id} bot {agrees} on the order of the nemeses ({correlation(rho)})."


def contrast_of(breakdowns: Breakdowns, kind: str, id_: str) -> Contrast:
    return next(contrast for contrast in breakdowns[kind] if contrast.id == id_)


def method_sentence(study: Difficulty) -> str:
    games = phrases.games_played([row.games for row in study.rows])
    return (
        f"{games}{' for each nemesis' * (len(study.rows) > 1)}, from seed {study.seed}. The 95% "
        f"intervals reach up to {in_points(study.precision)} each way, and cover luck but not the "
        "bot's skill."
    )


def warnings(study: Difficulty) -> list[str]:
    unfinished = [
        phrases.unfinished(
            count, row.games, f" against {row.name}", row.endings["unfinished"].example
        )
        for row in study.rows
        if (count := row.count("unfinished"))
    ]
    return [*unfinished, *(saturation(study.rows[0]) if len(study.rows) == 1 else ())]


def saturation(row: Row) -> Iterator[str]:
    if any(row.dealt.values()):
        advice = "To compare mages or cards, read the margin too, or try another --level."
        yield from phrases.saturation([("", row.win_rate.value)], "win rate", advice)
