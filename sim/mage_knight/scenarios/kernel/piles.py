"""Piles, shuffles and dice."""

from enum import IntEnum

from sim.core.compiling import compiled
from sim.core.luck import below, mix
from sim.mage_knight.combat.kernel.terms import N_FACES
from sim.mage_knight.scenarios.kernel.atlas import Group, Hashes, Pile
from sim.mage_knight.scenarios.kernel.state import Game, Tokens
from sim.mage_knight.scenarios.kernel.terms import MAX_PILE, NONE


class Stream(IntEnum):
    """Each purpose has its own luck, so that a change to one leaves the others alone."""

    SOURCE = 0
    SPARE_DIE = 1
    HEROES = 2
    SEATS = 3
    TILES = 4
    DECKS = 5
    SKILLS = 6
    DUMMY = 7
    RUINS = 8
    JOINT_ASSAULT = 9
    HERO_DECK = 16
    """Plus the seat."""
    TOKENS = 32
    """Plus the pile."""


@compiled
def luck_of(game: Game, stream: int, count: int) -> int:
    return mix(mix(game.luck, stream), count)


@compiled
def roll(game: Game, stream: int) -> int:
    """A face, from SOURCE or SPARE_DIE."""
    game.n_rolls[stream] += 1
    return below(luck_of(game, stream, game.round << 16 | game.n_rolls[stream]), N_FACES)


@compiled
def pick_at_random(game: Game, limit: int) -> int:
    """A number from 0 up to the limit, for an effect that picks at random."""
    game.n_rolls[Stream.SPARE_DIE] += 1
    return below(luck_of(game, Stream.SPARE_DIE, game.n_rolls[Stream.SPARE_DIE]), limit)


@compiled
def put(pile: Pile, kind: int) -> None:
    """Only wounds can overfill a pile, and those past its room are dropped."""
    if pile.n < MAX_PILE:
        pile.kinds[pile.n] = kind
        pile.n += 1


@compiled
def put_under(pile: Pile, kind: int) -> None:
    put(pile, kind)
    for place in range(pile.n - 1, 0, -1):
        pile.kinds[place] = pile.kinds[place - 1]
    pile.kinds[0] = kind


@compiled
def put_in_order(pile: Pile, kind: int) -> None:
    """Into a pile that is sorted by kind, and so tells nothing of the order that went in."""
    put(pile, kind)
    place = pile.n - 1
    while place and pile.kinds[place - 1] > kind:
        pile.kinds[place] = pile.kinds[place - 1]
        place -= 1
    pile.kinds[place] = kind


@compiled
def take_top(pile: Pile) -> int:
    if not pile.n:
        return NONE
    pile.n -= 1
    return pile.kinds[pile.n]


@compiled
def take_at(pile: Pile, place: int) -> int:
    kind = pile.kinds[place]
    pile.n -= 1
    for later in range(place, pile.n):
        pile.kinds[later] = pile.kinds[later + 1]
    return kind


@compiled
def place_of(pile: Pile, kind: int) -> int:
    for place in range(pile.n):
        if pile.kinds[place] == kind:
            return place
    return NONE


@compiled
def take(pile: Pile, kind: int) -> None:
    """Remove a kind that is there."""
    take_at(pile, place_of(pile, kind))


@compiled
def deal(source: Pile, target: Pile, count: int) -> None:
    """From the top, as many as there are."""
    for _ in range(min(count, source.n)):
        put(target, take_top(source))


@compiled
def shuffle(game: Game, pile: Pile, hashes: Hashes, luck: int) -> None:
    """Rank by a hash of each id and copy, so that the order that went in does not matter."""
    ranks = game.ranks
    for place in range(pile.n):
        kind = pile.kinds[place]
        copy = 0
        for earlier in range(place):
            copy += pile.kinds[earlier] == kind
        rank = mix(mix(luck, hashes.of[kind]), copy)
        gap = place
        while gap and ranks[gap - 1] > rank:
            ranks[gap], pile.kinds[gap] = ranks[gap - 1], pile.kinds[gap - 1]
            gap -= 1
        ranks[gap], pile.kinds[gap] = rank, kind


@compiled
def refill_tokens(game: Game, tokens: Tokens, hashes: Hashes, stream: int) -> None:
    """MK-G3: a pile that has run out is made anew from its discards."""
    if not tokens.pile.n:
        deal(tokens.discard, tokens.pile, MAX_PILE)
        tokens.n_shuffles += 1
        shuffle(game, tokens.pile, hashes, luck_of(game, stream, tokens.n_shuffles))


@compiled
def join(group: Group, kind: int) -> None:
    group.kinds[group.n] = kind
    group.n += 1
