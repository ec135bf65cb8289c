"""The odds of a hunt, round by round, and some dealt games as examples."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from sim.core.english import counted, listing
from sim.core.errors import InputError
from sim.core.sampling import Sampling
from sim.core.streams import shuffle
from sim.l5r.cycling.counting import chance_of_all, copies_seen
from sim.l5r.cycling.findings import TOGETHER, SightCycle, Sighting
from sim.l5r.cycling.hunt import BIDS, Hunt, Wanted

if TYPE_CHECKING:
    import polars as pl

RULES_VERSION = 1
"""Of this count alone, which plays no game."""
EXAMPLES = 200
MAX_EXAMPLES = 100_000

_OMITTED = (
    "Abilities that draw, search, flip or refill, and the earth ring.",
    "The honor that a high bid costs, and a game that ends early.",
)


def answer(hunt: Hunt, sampling: Sampling) -> tuple[SightCycle, Callable[[], "pl.DataFrame"]]:
    if (sampling.games or 0) > MAX_EXAMPLES:
        raise InputError(
            f"The odds are exact, so --games only deals up to {MAX_EXAMPLES:,} examples."
        )
    started, turns = time.perf_counter(), range(len(hunt.bids) + 1)
    rows = [_sighting(hunt, each.id, [each], turn) for each in hunt.wanted for turn in turns]
    names = {each.id: each.name for each in hunt.wanted}
    if hunt.together:
        rows += [_sighting(hunt, TOGETHER, hunt.wanted, turn) for turn in turns]
        names[TOGETHER] = TOGETHER.capitalize()
    sizes = listing(f"{pile.size} {side} cards" for side, pile in hunt.piles.items())
    findings = SightCycle(
        title=f"{hunt.deck_name or 'A deck'}, and the odds of seeing a card",
        setting=(f"A deck of {sizes}. The odds are exact.",),
        policy=tuple(_policy(hunt)),
        omitted_effects=_OMITTED,
        names=names,
        rows=tuple(rows),
        seed=sampling.seed,
        seconds=time.perf_counter() - started,
    )
    return findings, lambda: _examples(hunt, sampling.seed, sampling.games or EXAMPLES)


def _chance(hunt: Hunt, wanted: Sequence[Wanted], turn: int) -> float:
    """The two decks are shuffled apart."""
    return prod(
        chance_of_all(pile, [w.copies for w in wanted if w.side == side], hunt.later(side, turn))
        for side, pile in hunt.piles.items()
    )


def _sighting(hunt: Hunt, card: str, wanted: Sequence[Wanted], turn: int) -> Sighting:
    sides = {each.side for each in wanted}
    side = wanted[0].side if len(sides) == 1 else "both"
    kept = {each: pile._replace(mulligan=0) for each, pile in hunt.piles.items()}
    chances: tuple[float, ...] = ()
    if len(wanted) == 1:
        chances = copies_seen(hunt.piles[side], wanted[0].copies, hunt.later(side, turn))
    return Sighting(
        card=card,
        side=side,
        turn=turn,
        p_seen=_chance(hunt, wanted, turn),
        p_without_mulligan=_chance(replace(hunt, piles=kept), wanted, turn),
        copies=sum(n * chance for n, chance in enumerate(chances)) if chances else None,
        by_bid={
            str(bid): _chance(replace(hunt, bids=(bid,) * turn), wanted, turn)
            for bid in BIDS
            if "conflict" in sides
        },
        distribution={"copies": chances} if chances else {},
    )


def _policy(hunt: Hunt) -> Iterator[str]:
    most = max(pile.mulligan for pile in hunt.piles.values())
    if not most:
        yield "There is no mulligan."
    else:
        is_whole = all(pile.mulligan == pile.dealt for pile in hunt.piles.values())
        aside = "all its cards" if is_whole else f"up to {counted(most, 'card')}"
        yield f"An opening hand or row of provinces that lacks the card mulligans {aside}."
        if hunt.together:
            yield "For all together it keeps the named cards, and mulligans if one is missing."
        elif len(hunt.wanted) > 1:
            yield "Each card has the mulligan to itself."
    sides = {each.side for each in hunt.wanted}
    if "conflict" in sides:
        yield f"The bid draws {_in_turn(hunt.bids)}."
    if "dynasty" in sides:
        yield (
            f"Playing and discarding refills {_in_turn(hunt.refills)}. A refill is seen in the "
            "next round."
        )


def _in_turn(counts: Sequence[int]) -> str:
    if len(set(counts)) == 1:
        return f"{counted(counts[0], 'card')} a round"
    return f"{listing(map(str, counts))} cards, round by round"


def _examples(hunt: Hunt, seed: int, n_games: int) -> "pl.DataFrame":
    """For each game and card, the turn on which it is first seen, if it is."""
    import polars as pl

    games, frames = np.arange(n_games), []
    for each in hunt.wanted:
        pile = hunt.piles[each.side]
        cards = list(map(str, range(pile.size)))
        dealt = shuffle(seed, each.id, games, cards) < each.copies
        at_once = dealt[:, : pile.hand + pile.set_aside(0)].any(axis=1)
        # Otherwise every copy is in the rest of the deck, which is shuffled again.
        again = shuffle(seed, f"{each.id} again", games, cards[: pile.rest]) < each.copies
        turn = np.full(n_games, np.nan)
        for number in range(len(hunt.bids), 0, -1):
            turn[again[:, : hunt.later(each.side, number)].any(axis=1)] = number
        first = pl.Series(np.where(at_once, 0, turn), nan_to_null=True).cast(pl.Int16)
        frames.append(pl.DataFrame({"game": games, "card": each.id, "turn": first}))
    return pl.concat(frames)
