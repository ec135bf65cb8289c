"""Which cards of a deck pull their weight: each is taken out, as `sim cards` does."""

import msgspec

from sim.core.comparisons import Difference, beyond_luck
from sim.l5r.deck_edits import without_card
from sim.studies.matchups import pairs
from sim.studies.matchups.answer import CardTrials, CardWorth
from sim.studies.matchups.tallies import games_in, own
from sim.studies.matchups.venue import Venue

_MOST_BATCHES = 500


def card_trials(venue: Venue) -> CardTrials:
    """For the question's one deck. The table's own games are the side that has every card."""
    question, before = venue.question, venue.games
    (deck,) = question.decks
    setups = [question.setup(pairing) for pairing in question.field(deck)]
    whole = [venue.view(setup) for setup in setups]
    copies = dict(question.lists[deck].dynasty + question.lists[deck].conflict)
    thinned = {
        card: [
            venue.view(msgspec.structs.replace(setup, deck=without_card(setup.deck, card)))
            for setup in setups
        ]
        for card in copies
    }
    views = [view for each in thinned.values() for view in each]
    allowed = _MOST_BATCHES * whole[0].tally.arm.batch_size // max(1, len(views))
    fewest = min(view.tally.arm.n_games for view in whole)
    games = min(allowed, fewest // len(whole), 2 * pairs.PAIRS_KEPT)
    venue.play_each(views, max(2, games), "Trying each card")

    def added(card: str, measure: str) -> Difference:
        return pairs.paired_gap(own(whole, measure), own(thinned[card], measure))

    gaps = [added(card, "won") for card in copies]
    worths = [
        CardWorth(
            card=card,
            name=question.content.cards[card].name,
            type=question.content.cards[card].type,
            copies=copies[card],
            games=games_in(thinned[card]),
            delta=gap.estimate.within(1),
            margin_delta=added(card, "margin").estimate.within(2),
            too_close_to_call=not is_real,
        )
        for card, gap, is_real in zip(copies, gaps, beyond_luck(gaps), strict=True)
    ]
    worths.sort(key=lambda each: (-each.delta.value, -each.margin_delta.value))
    return CardTrials(cards=tuple(worths), games=venue.games - before)
