"""Guessing anew at all that the deciding player cannot see."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.luck import below, mix
from sim.core.records import Int8, Int16
from sim.core.references import copy_record, lowest_bit
from sim.l5r.kernel.decisions import act_of, card_of, number_of, option
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.state import Game, Piles
from sim.l5r.kernel.terms import (
    DYNASTY,
    MAX_BID,
    N_CARDS,
    N_PACKS,
    N_PROVINCES,
    NONE,
    PACK_SIZE,
    Zone,
)
from sim.l5r.kernel.zones import bit_of


class Shuffler:
    """Room for `resample_hidden` to work in."""

    before: Piles
    count: int
    olds: Annotated[list[Int16], PACK_SIZE]
    news: Annotated[list[Int16], PACK_SIZE]
    zones: Annotated[list[Int8], PACK_SIZE]
    places: Annotated[list[Int8], PACK_SIZE]
    renamed: Annotated[list[Int16], N_CARDS]


@compiled
def resample_hidden(kit: Kit, game: Game, room: Shuffler, luck: int) -> None:
    """Deal the cards that the deciding seat cannot place into those places again.

    The opponent's sealed bid and all future luck are drawn anew too. The result depends on `luck`
    and on what the seat knows, and on nothing else. The options keep their order.
    """
    seat = game.decision.seat
    game.luck, game.stale = luck, True
    if game.sealed_bid:
        game.sealed_bid = 1 + below(mix(luck, N_CARDS), MAX_BID)
    game.answer = 0
    for card in range(N_CARDS):
        room.renamed[card] = card
    for pack in range(N_PACKS):
        piles, provinces = game.piles[pack], game.players[pack >> 1].provinces
        room.count = 0
        for place in range(piles.n_deck):
            _collect(game, room, seat, pack << 6 | piles.deck[place])
        hand = piles.zones[Zone.HAND]
        while hand:
            _collect(game, room, seat, pack << 6 | lowest_bit(hand))
            hand &= hand - 1
        for place in range(N_PROVINCES if pack & 1 == DYNASTY else 0):
            _collect(game, room, seat, provinces[place].holds)
        _redeal(kit, game, room, pack, mix(luck, pack))
        if pack & 1 == DYNASTY:
            room.count = 0
            for place in range(N_PROVINCES):
                _collect(game, room, seat, provinces[place].card)
            _redeal(kit, game, room, pack, mix(luck, N_PACKS + pack))
    _rename(game, room)


@compiled
def _collect(game: Game, room: Shuffler, seat: int, card: int) -> None:
    if card != NONE and not game.piles[card >> 6].known[seat] & bit_of(card):
        room.olds[room.count] = card
        zone = game.zone[card]
        room.zones[room.count] = zone
        room.places[room.count] = game.place[card] if zone > Zone.HAND else 0
        room.count += 1


@compiled
def _redeal(kit: Kit, game: Game, room: Shuffler, pack: int, luck: int) -> None:
    piles, other, cards = game.piles[pack], 1 - game.decision.seat, 0
    copy_record(room.before, piles)
    for index in range(room.count):
        cards |= bit_of(room.olds[index])
        piles.zones[room.zones[index]] &= ~bit_of(room.olds[index])
    piles.live &= ~cards
    piles.held &= ~cards
    piles.known[other] &= ~cards
    for index in range(room.count):
        swap = below(mix(luck, index), index + 1)
        room.news[index] = room.news[swap]
        room.news[swap] = pack << 6 | lowest_bit(cards)
        cards &= cards - 1
    for index in range(room.count):
        old, new, zone = room.olds[index], room.news[index], room.zones[index]
        room.renamed[old] = new
        game.zone[new], game.place[new] = zone, room.places[index]
        piles.zones[zone] |= bit_of(new)
        piles.live |= bit_of(new) * (kit.cards[new].live_zones >> zone & 1)
        piles.known[other] |= bit_of(new) * (room.before.known[other] >> (old & 63) & 1)


@compiled
def _renamed(room: Shuffler, card: int) -> int:
    return NONE if card == NONE else room.renamed[card]


@compiled
def _rename(game: Game, room: Shuffler) -> None:
    for pack in range(N_PACKS):
        piles = game.piles[pack]
        for place in range(piles.n_deck):
            piles.deck[place] = room.renamed[pack << 6 | piles.deck[place]] & 63
    for seat in range(2):
        for place in range(N_PROVINCES):
            province = game.players[seat].provinces[place]
            province.card = room.renamed[province.card]
            province.holds = _renamed(room, province.holds)
    options = game.decision.options
    for index in range(game.decision.n_options):
        old = options[index]
        options[index] = option(act_of(old), _renamed(room, card_of(old)), number_of(old))
    for depth in range(game.depth):
        frame = game.stack[depth]
        for index in range(frame.n_picks):
            frame.picks[index] = frame.picks[index] & ~255 | room.renamed[frame.picks[index] & 255]
