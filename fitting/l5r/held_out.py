"""The L5R bots' win rates on seeds and decks that the fit never saw, and their use of cards."""

import argparse
import random
from collections import Counter
from functools import partial

import numpy as np
import polars as pl

from fitting.l5r.steady import HELD_OUT_DECK
from sim.core.batches import run_batches
from sim.l5r.content import Content, load_content
from sim.l5r.playing import Match, card_use
from sim.l5r.setups import Deck, Setup

SEED = 0
EXPERT_SHARE = 25
RARELY = 0.1
FEWEST_LOSSES = 10
"""For a normal interval."""
CONTESTS = (("steady", "random"), ("steady", "novice"), ("expert", "steady"))

Pairs = list[tuple[Deck, Deck]]


def drawn_deck(content: Content, model: Deck, rng: random.Random) -> Deck:
    """Two copies each of 20 cards a side, drawn from all of a deck's clan and the neutral ones."""
    clans = (content.cards[model.stronghold].clan, "neutral")

    def draw(side: str, count: int) -> list[str]:
        ids = [
            id_ for id_, card in content.cards.items() if card.side == side and card.clan in clans
        ]
        return rng.sample([id_ for id_ in ids if id_ != model.stronghold], count)

    roles = [id_ for id_, card in content.cards.items() if card.type == "role"]
    dynasty, conflict = (
        tuple((id_, 2) for id_ in draw(side, 20)) for side in ("dynasty", "conflict")
    )
    provinces = tuple(draw("province", len(model.provinces)))
    return Deck(model.name, model.stronghold, rng.choice(roles), provinces, dynasty, conflict)


def play(content: Content, pairs: Pairs, bots: tuple[str, str], games: int) -> list[pl.DataFrame]:
    matches = [Match(content, Setup(*pair, *bots)) for pair in pairs]
    batches = [partial(match.play, SEED + n, np.arange(games)) for n, match in enumerate(matches)]
    return run_batches(batches, None, " against ".join(bots))


def win_rate(frames: list[pl.DataFrame]) -> str:
    """Each pair of games on the same shuffles is one observation."""
    won = pl.concat(frames)["won"].to_numpy().reshape(-1, 2).mean(axis=1)
    if (lost := round(2 * (1 - won).sum())) < FEWEST_LOSSES:
        return f"all but {lost} of {2 * len(won):,}"
    rate, error = 100 * won.mean(), 196 * won.std(ddof=1) / np.sqrt(len(won))
    return f"{rate:.1f}% ({rate - error:.1f}-{min(rate + error, 100):.1f})"


def print_use(content: Content, pairs: Pairs, frames: list[pl.DataFrame], every: bool) -> None:
    held, used = Counter[str](), Counter[str]()
    for (deck, _), rows in zip(pairs, frames, strict=True):
        for card, n_held, n_used in card_use(rows, deck).rows():
            if content.cards[card].type != "province" or content.cards[card].abilities:
                held[card] += n_held
                used[card] += n_used
    shares = sorted((used[card] / count, card) for card, count in held.items() if count)
    print(
        f"\n{len(shares)} cards, of which the median is used in {shares[len(shares) // 2][0]:.0%}"
    )
    print("| Card | Games held | Used |")
    for share, card in shares:
        if every or share < RARELY:
            print(f"| {content.cards[card].name} | {held[card]} | {share:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=200, help="a pair of decks; expert plays 1 in 25"
    )
    parser.add_argument("--every-card", action="store_true", help="not only those rarely used")
    options = parser.parse_args()
    content, rng = load_content(), random.Random(SEED)
    decks, unseen = list(content.decks.values()), content.decks[HELD_OUT_DECK]
    every = [(deck, against) for deck in decks for against in decks]
    drawn = [
        (drawn_deck(content, one, rng), drawn_deck(content, other, rng)) for one, other in every
    ]
    cases = {
        "Every pair of reference decks": every,
        f"{unseen.name} in both seats, held out": [(unseen, unseen)] * 24,
        "Decks drawn at random from each clan's cards": drawn,
    }
    print(f"| Decks | {' | '.join(map(' against '.join, CONTESTS))} |")
    for title, pairs in cases.items():
        sizes = {
            "steady": options.games // 2 * 2,
            "expert": max(2, options.games // EXPERT_SHARE // 2 * 2),
        }
        rates = (win_rate(play(content, pairs, bots, sizes[bots[0]])) for bots in CONTESTS)
        print(f"| {title} | {' | '.join(rates)} |", flush=True)
    frames = play(content, every + drawn, ("steady", "steady"), options.games)
    print(
        "\nsteady against itself:", *pl.concat(frames[: len(every)])["ending"].value_counts().rows()
    )
    print_use(content, every + drawn, frames, options.every_card)


if __name__ == "__main__":
    main()
