"""Playing each pairing of decks, and ranking them."""

from collections import Counter, defaultdict
from itertools import accumulate, combinations

import polars as pl

from sim.core.comparisons import beyond_luck
from sim.core.playing import scan
from sim.core.shelves import Shelf
from sim.l5r.deck_rules import copies_in
from sim.studies.findings import custom_content
from sim.studies.matchups import pairs
from sim.studies.matchups.answer import (
    ENDINGS,
    CardTrials,
    CardUse,
    Cell,
    Ending,
    Matchups,
    Place,
    SideStudies,
)
from sim.studies.matchups.card_trials import card_trials
from sim.studies.matchups.question import Question
from sim.studies.matchups.side_studies import side_studies
from sim.studies.matchups.tallies import Tally, View, own, profile
from sim.studies.matchups.venue import Venue
from sim.studies.ranking import rank_by
from sim.studies.replays import with_index

DEFAULT_PRECISION = 0.01
_MOST_BATCHES = 1500
"""What a run may cost if no size is asked for: five minutes of one core."""
_PLAYED_TYPES = ("character", "attachment", "event")


class Study:
    def __init__(self, question: Question, shelf: Shelf) -> None:
        self._question = question
        self._venue = Venue(question, shelf)
        self._views = {
            pairing: self._venue.view(question.setup(pairing), with_cards=True)
            for pairing in question.pairings
        }
        self._tallies = [view.tally for view in self._views.values() if not view.seat]
        for tally in self._tallies:
            tally.arm.recipe.build()  # What cannot be played is refused before the long work.

    def scan(self) -> pl.LazyFrame:
        """The games of the table, cell by cell, with each deck as its id."""
        ids = {deck.name: id_ for id_, deck in self._question.lists.items()}
        games = with_index(scan(tally.arm for tally in self._tallies))
        return games.with_columns(pl.col("deck", "against").cast(pl.String).replace(ids))

    def tabulate(self) -> Matchups:
        question, run = self._question, self._venue.run
        self._play()
        sizes = (tally.arm.n_games for tally in self._tallies)
        starts = dict(zip(self._tallies, accumulate(sizes, initial=0), strict=False))
        return Matchups(
            names={id_: deck.name for id_, deck in question.lists.items()},
            cells=self._cells(starts),
            places=self._places(),
            overall=profile(list(self._views.values())),
            endings=_endings(starts),
            card_use=self._card_use(),
            bot=question.bot,
            against_bot=question.against_bot,
            second_player_fate=question.second_player_fate,
            custom=tuple(custom_content(question.content.library)),
            seed=run.sampling.seed,
            seconds=run.seconds,
            resumed_games=run.resumed_games,
        )

    def look_closer(self) -> SideStudies:
        """Other bots and bids, once the table is played."""
        return side_studies(self._venue)

    def try_cards(self) -> CardTrials:
        """What each card of the one deck adds, once the table is played."""
        return card_trials(self._venue)

    def _play(self) -> None:
        sampling, tallies = self._question.sampling, self._tallies
        if sampling.games is not None:
            self._venue.play(dict.fromkeys(tallies, sampling.games), "Playing")
            return
        precision = sampling.precision or DEFAULT_PRECISION
        most = max(2, _MOST_BATCHES * tallies[0].arm.batch_size // len(tallies))

        def wanted(tally: Tally) -> int:
            wins = [seat["won"] for seat in tally.series if seat]
            games = pairs.next_check(wins, precision)
            return games if sampling.precision else min(games, most)

        while self._venue.play({tally: wanted(tally) for tally in tallies}, "Playing"):
            pass

    def _cells(self, starts: dict[Tally, int]) -> tuple[Cell, ...]:
        leads = {
            tally: pairs.gap([tally.series[0]["won"]], [tally.series[1]["won"]])
            for tally in self._tallies
            if (tally.setup.deck, tally.setup.bot) != (tally.setup.against, tally.setup.against_bot)
        }
        is_real = dict(zip(leads, beyond_luck(list(leads.values())), strict=True))
        return tuple(
            Cell(
                deck=deck,
                against=against,
                first_index=starts[view.tally],
                reflected=bool(view.seat),
                too_close_to_call=not is_real.get(view.tally, False),
                profile=profile([view]),
            )
            for (deck, against), view in self._views.items()
        )

    def _places(self) -> tuple[Place, ...]:
        decks = self._question.decks
        fields = {id_: [self._views[each] for each in self._question.field(id_)] for id_ in decks}
        wins = {id_: own(views, "won") for id_, views in fields.items()}
        gaps = {(a, b): pairs.gap(wins[a], wins[b]) for a, b in combinations(decks, 2)}
        places = [
            Place(deck=id_, **standing._asdict(), profile=profile(fields[id_]))
            for id_, standing in rank_by(decks, gaps).items()
        ]
        places.sort(key=lambda each: (-each.profile.win_rate.value, -each.profile.margin.value))
        return tuple(places)

    def _card_use(self) -> tuple[CardUse, ...]:
        """The least used first. A card that only lies on the table has no use to count."""
        holders: defaultdict[str, list[View]] = defaultdict(list)
        for (id_, _), view in self._views.items():
            deck = self._question.lists[id_]
            for each in copies_in(deck):
                holders[each].append(view)
        uses = []
        for id_, views in holders.items():
            card = self._question.content.cards[id_]
            held, used = own(views, f"held {id_}"), own(views, f"used {id_}")
            if card.abilities or card.type in _PLAYED_TYPES:
                use = CardUse(
                    card=id_,
                    name=card.name,
                    type=card.type,
                    held=round(2 * sum(each.total for each in held)),
                    used=round(2 * sum(each.total for each in used)),
                    share=pairs.share(used, held),
                )
                uses.append(use)
        return tuple(sorted(uses, key=lambda use: (use.used / max(1, use.held), use.card)))


def _endings(starts: dict[Tally, int]) -> dict[str, Ending]:
    endings = {}
    for ending in ENDINGS:
        if seen := [tally for tally in starts if ending in tally.first_games]:
            lengths = sum((tally.lengths[ending] for tally in seen), Counter[int]())
            example = starts[seen[0]] + seen[0].first_games[ending]
            endings[ending] = Ending(by_rounds=dict(sorted(lengths.items())), example=example)
    return endings
