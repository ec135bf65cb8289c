"""What the matchup study says, in sentences."""

from collections.abc import Iterator

from sim.core.english import counted, listing, percent, some_of
from sim.reports import phrases
from sim.reports.numerals import RATES
from sim.studies.matchups.answer import VICTORIES, Bids, CardTrials, Cell, Matchups


def title(study: Matchups) -> str:
    decks, opponents = ([study.names[id_] for id_ in ids] for ids in (study.decks, study.opponents))
    if len(decks) > 1 and set(decks) == set(opponents):
        return f"Legend of the Five Rings: the matchups of {len(decks)} decks"
    sides = (
        listing(each) if len(each) < 3 else f"{len(each)} decks" for each in (decks, opponents)
    )
    return f"Legend of the Five Rings: {' against '.join(sides)}"


def setting(study: Matchups) -> list[str]:
    bots = f"The {study.bot} bot plays both sides."
    if study.bot != study.against_bot:
        bots = f"The {study.bot} bot plays against the {study.against_bot} bot."
    fate = "1 fate" if study.second_player_fate else "no fate"
    games = phrases.games_played([cell.profile.games for cell in study.cells])
    return [
        f"{bots} The second player starts with {fate}.",
        *study.custom,
        f"{games}{' for each matchup' * (len(study.cells) > 1)}, from seed {study.seed}. They come "
        "in pairs on the same shuffles, with the first player swapped, and the 95% intervals count "
        "a pair as one observation.",
    ]


def warnings(study: Matchups) -> Iterator[str]:
    if ending := study.endings.get("unfinished"):
        count = sum(ending.by_rounds.values())
        yield phrases.unfinished(count, study.games, first=ending.example)
    if "random" in (study.bot, study.against_bot):
        yield phrases.RANDOM_BOT
    if study.card_trials:
        rate, advice = study.places[0].profile.win_rate, "To judge a card, read the margin too."
        yield from phrases.saturation([("", rate.value)], "deck's win rate", advice)


def findings(study: Matchups) -> list[str]:
    parts = [*_on_standing(study), *_on_extremes(study)]
    if study.card_trials:
        parts += _on_cards(study.card_trials)
    return [*parts, on_first_player(study), *_on_course(study), *_on_bots(study)]


def _on_standing(study: Matchups) -> Iterator[str]:
    names, best, worst = study.names, study.places[0], study.places[-1]
    won, cell = RATES.level_in_words(best.profile.win_rate), study.cells[0]
    field = names[cell.against] if len(study.opponents) == 1 else "the field"
    if len(study.cells) == 1 and study.is_even(cell):
        yield (
            f"{names[cell.deck]} meets itself, so neither side is truly ahead. The {won} that one "
            "side won shows only how far luck strays."
        )
    elif len(study.places) == 1:
        is_close = len(study.cells) == 1 and cell.too_close_to_call
        yield (
            f"{names[best.deck]} wins {won} of its games against {field}"
            f"{', which is too close to call' * is_close}."
        )
    elif all(place.first_rank == 1 for place in study.places):
        yield (
            f"The decks are too close to call: against {field} they win from "
            f"{percent(worst.profile.win_rate.value)} to {percent(best.profile.win_rate.value)}."
        )
    else:
        rivals = [names[id_] for id_ in best.too_close_to]
        doubt = f", but is too close to call against {some_of(rivals)}" * bool(rivals)
        yield (
            f"{names[best.deck]} {'leads' if rivals else 'is the strongest'}, winning {won} "
            f"against {field}{doubt}."
        )
        rivals = [names[id_] for id_ in worst.too_close_to]
        yield (
            f"{names[worst.deck]} comes last with {RATES.level_in_words(worst.profile.win_rate)}"
            f"{f', too close to call against {some_of(rivals)}' * bool(rivals)}."
        )


def _on_extremes(study: Matchups) -> Iterator[str]:
    def against(cell: Cell) -> str:
        return f"{study.names[cell.against]} ({percent(cell.profile.win_rate.value)})"

    cells = [cell for cell in study.cells if not study.is_even(cell)]
    cells.sort(key=lambda cell: cell.profile.win_rate.value)
    if len(cells) < 2 or len(study.opponents) == 1:
        return
    if len(study.decks) == 1:
        if cells[0].profile.win_rate.high < cells[-1].profile.win_rate.low:
            best, worst = against(cells[-1]), against(cells[0])
            yield f"It did best against {best}, and worst against {worst}."
    elif clear := [cell for cell in cells[::-1] if not cell.too_close_to_call]:
        most = max(clear, key=lambda cell: round(abs(cell.profile.win_rate.value - 0.5), 9))
        yield f"The most lopsided matchup is {study.names[most.deck]} against {against(most)}."


def _on_cards(trials: CardTrials) -> Iterator[str]:
    clear = [card for card in trials.cards if not card.too_close_to_call]
    if strong := [card.name for card in clear if card.delta.value > 0]:
        yield f"It owes most to {some_of(strong)}."
    if weak := [card.name for card in clear[::-1] if card.delta.value < 0]:
        yield f"It does better without {some_of(weak)}."
    if not clear:
        yield "These games are too few to tell any of its cards from the rest."


def on_first_player(study: Matchups) -> str:
    rate = study.overall.first_player
    even = (1 - study.overall.endings["unfinished"].value) / 2
    verdict = "Whether going first helps is too close to call"
    if not rate.low <= even <= rate.high:
        verdict = "Going first helps" if rate.value > even else "Going second is better"
    return f"{verdict}: the first player wins {RATES.level_in_words(rate)}."


def _on_course(study: Matchups) -> Iterator[str]:
    overall = study.overall
    shares = (f"{percent(overall.endings[each].value)} by {each}" for each in VICTORIES)
    yield f"A game lasts {overall.rounds.value:.1f} rounds on average, and ends {listing(shares)}."


def _on_bots(study: Matchups) -> Iterator[str]:
    for check in study.side_studies.bots if study.side_studies else ():
        moved = {id_: each for id_, each in check.decks.items() if not each.too_close_to_call}
        if moved:
            most = max(moved, key=lambda id_: abs(moved[id_].delta.value))
            yield (
                f"With the {check.bot} bot, {study.names[most]} "
                f"{'moves most, by' if len(check.decks) > 1 else 'moves by'} "
                f"{RATES.change_in_words(moved[most].delta)}."
            )


def on_bids(study: Matchups, bids: Bids) -> str:
    pairings = [(study.names[deck], study.names[against]) for deck, against in bids.pairings]
    if all(deck == against for deck, against in pairings):
        where = f"mirror matches of {listing(deck for deck, _ in pairings)}"
    elif len(study.decks) == 1:
        where = f"{pairings[0][0]} against {listing(against for _, against in pairings)}"
    else:
        where = listing(map(" against ".join, pairings))
    fewest, most = (extreme(cell.games for cell in bids.cells) for extreme in (min, max))
    return (
        "Each side bids by a fixed policy in the draw phase, or as its bot likes, and the bot "
        f"makes every other choice. A cell is the win rate of the row's policy in "
        f"{counted(fewest, 'game')}{' or more' * (most > fewest)}: {where}."
    )


def on_use(study: Matchups) -> str:
    idle = [use.name for use in study.card_use if use.held and not use.used]
    unseen = [use.name for use in study.card_use if not use.held]
    text = "Every card that was held was used in some game."
    if idle:
        text = (
            f"Held but never used: {some_of(idle, 20)}. Either its moment never came, or the bot "
            "does not see what it is good for."
        )
    return text + f" Never held: {some_of(unseen, 20)}." * bool(unseen)
