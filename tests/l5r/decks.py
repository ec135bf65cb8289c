"""Decks drawn at random from every card, whatever their clans."""

import random

from sim.l5r.setups import Deck, Setup


def random_deck(cards, rng, names=20):
    def ids(field, word):
        return [id_ for id_, card in cards.items() if getattr(card, field) == word]

    dynasty, conflict = (
        tuple((id_, 2) for id_ in rng.sample(ids("side", side), names))
        for side in ("dynasty", "conflict")
    )
    stronghold, role = (rng.choice(ids("type", type_)) for type_ in ("stronghold", "role"))
    provinces = tuple(rng.sample(ids("type", "province"), 5))
    return Deck("Mixed", stronghold, role, provinces, dynasty, conflict)


def random_setup(content, seed, **options):
    rng = random.Random(seed)
    decks = [random_deck(content.cards, rng) for _ in range(2)]
    return Setup(*decks, "random", "random", **options)
