"""How the answer moves with the bots, and how ways to bid honor fare against each other."""

from collections.abc import Mapping, Sequence
from itertools import product

from sim.core.bots import neighbours_of
from sim.core.comparisons import beyond_luck
from sim.l5r.setups import BID_POLICIES
from sim.studies.matchups import pairs
from sim.studies.matchups.answer import BidCell, Bids, BotCheck, Shift, SideStudies
from sim.studies.matchups.question import Pairing, Question
from sim.studies.matchups.tallies import View, games_in, own, profile
from sim.studies.matchups.venue import Venue

# Counts, never seconds, so that a report is the same on every machine.
_BATCHES_FOR_A_BOT = 200
_GAMES_FOR_A_BOT = 30_000
_BATCHES_FOR_BIDS = 150
_GAMES_FOR_A_BID_CELL = 1400
_MOST_BID_PAIRINGS = 7
_FEWEST_GAMES = 10
_SLOW_BOTS_SHARE = 5
"""A slower bot's games may cost this many times what as many games of the main run did."""


def side_studies(venue: Venue) -> SideStudies:
    question, before = venue.question, venue.games
    main = _fields(venue)
    checks = [_with_bot(venue, bot, main) for bot in neighbours_of(question.bot)]
    bids = _bids(venue, _bid_pairings(question), _fewest_games(main))
    return SideStudies(bots=tuple(checks), bids=bids, games=venue.games - before)


def _fewest_games(fields: Mapping[str, Sequence[View]]) -> int:
    return min(view.tally.arm.n_games for views in fields.values() for view in views)


def _shifts(
    changed: Mapping[str, Sequence[View]], main: Mapping[str, Sequence[View]]
) -> dict[str, Shift]:
    """Changes that a reader sees together, corrected for how many they are."""
    gaps = {id_: pairs.gap(own(changed[id_], "won"), own(main[id_], "won")) for id_ in changed}
    return {
        id_: Shift(
            games=games_in(changed[id_]),
            win_rate=pairs.rate(own(changed[id_], "won")),
            delta=gap.estimate.within(1),
            margin_delta=pairs.gap(
                own(changed[id_], "margin"), own(main[id_], "margin")
            ).estimate.within(2),
            too_close_to_call=not is_real,
        )
        for (id_, gap), is_real in zip(gaps.items(), beyond_luck(list(gaps.values())), strict=True)
    }


def _fields(venue: Venue, **changed: str) -> dict[str, list[View]]:
    question = venue.question
    return {
        deck: [venue.view(question.setup(each, **changed)) for each in question.field(deck)]
        for deck in question.decks
    }


def _with_bot(venue: Venue, bot: str, main: Mapping[str, Sequence[View]]) -> BotCheck:
    """Equal players stay equal. Otherwise only the bot of the decks under study changes."""
    question = venue.question
    against_bot = bot if question.bot == question.against_bot else question.against_bot
    fields = _fields(venue, bot=bot, against_bot=against_bot)
    views = [view for field in fields.values() for view in field]
    batch, usual = views[0].tally.arm.batch_size, main[question.decks[0]][0].tally.arm.batch_size
    allowed = min(_GAMES_FOR_A_BOT, _BATCHES_FOR_A_BOT * batch) // len({v.tally for v in views})
    fewest = _fewest_games(main)
    in_proportion = fewest * _SLOW_BOTS_SHARE * batch // usual
    games = min(fewest, max(_FEWEST_GAMES, min(allowed, in_proportion)))
    venue.play_each(views, games, f"The {bot} bot")
    return BotCheck(
        bot=bot, against_bot=against_bot, decks=_shifts(fields, main), overall=profile(views)
    )


def _bid_pairings(question: Question) -> list[Pairing]:
    """In a full table each deck meets itself, so that only the bids differ."""
    pairings = question.pairings
    if set(question.decks) == set(question.opponents):
        pairings = [(deck, deck) for deck in question.decks]
    count = min(len(pairings), _MOST_BID_PAIRINGS)
    return [pairings[place * len(pairings) // count] for place in range(count)]


def _bids(venue: Venue, pairings: Sequence[Pairing], main_games: int) -> Bids:
    question = venue.question
    is_even = question.bot == question.against_bot and all(a == b for a, b in pairings)
    table = {
        (mine, theirs): [
            venue.view(question.setup(each, bid_policy=mine, against_bid_policy=theirs))
            for each in pairings
        ]
        for mine, theirs in product(BID_POLICIES, repeat=2)
        if mine != theirs or not is_even
    }
    tallies = dict.fromkeys(view.tally for views in table.values() for view in views)
    allowed = _BATCHES_FOR_BIDS * next(iter(tallies)).arm.batch_size // len(tallies)
    games = max(2, min(allowed, min(_GAMES_FOR_A_BID_CELL, main_games) // len(pairings)))
    venue.play(dict.fromkeys(tallies, games), "Honor bids")
    cells = [
        BidCell(
            policy=mine,
            against_policy=theirs,
            games=games_in(views),
            win_rate=pairs.rate(own(views, "won")),
            dishonored=pairs.rate(own([view.opposite for view in views], "won by dishonor")),
        )
        for (mine, theirs), views in table.items()
    ]
    return Bids(pairings=tuple(pairings), cells=tuple(cells))
