"""Moving cards between decks, hands, provinces and discard piles."""

from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.references import lowest_bit
from sim.l5r.kernel.decisions import offer_card
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.log import log
from sim.l5r.kernel.pools import change_honor
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import CONFLICT, DYNASTY, NONE, Event, Exit, Stream, Zone

_PUBLIC = 1 << Zone.DISCARD | 1 << Zone.PLAY | 1 << Zone.FACEUP | 1 << Zone.TABLE | 1 << Zone.BROKEN
_HELD = 1 << Zone.HAND | 1 << Zone.FACEUP | 1 << Zone.TABLE


@compiled
def owner_of(card: int) -> int:
    return card >> 7


@compiled
def bit_of(card: int) -> int:
    return 1 << (card & 63)


@compiled
def hand_of(game: Game, seat: int) -> int:
    return game.piles[2 * seat + CONFLICT].zones[Zone.HAND]


@compiled
def is_known(game: Game, seat: int, card: int) -> bool:
    """Whether a seat knows which card this is. A fair bot reads no other card's entry."""
    return game.piles[card >> 6].known[seat] & bit_of(card) != 0


@compiled
def disclose(game: Game, card: int) -> None:
    known = game.piles[card >> 6].known
    known[0] |= bit_of(card)
    known[1] |= bit_of(card)


@compiled
def move(kit: Kit, game: Game, card: int, zone: int) -> None:
    """Take a card from wherever it is. The caller gives it its place in the new zone."""
    piles, bit, old = game.piles[card >> 6], bit_of(card), game.zone[card]
    if old == Zone.DECK:
        _take_from_deck(game, card)
    elif old == Zone.FACEUP or old == Zone.FACEDOWN:
        player = game.players[owner_of(card)]
        player.provinces[game.place[card]].holds = NONE
        player.vacant |= 1 << game.place[card]
    piles.zones[old] &= ~bit
    piles.zones[zone] |= bit
    game.zone[card] = zone
    piles.live = piles.live & ~bit | bit * (kit.cards[card].live_zones >> zone & 1)
    piles.held |= bit * (_HELD >> zone & 1)
    if _PUBLIC >> zone & 1:
        disclose(game, card)
    elif zone == Zone.HAND:
        piles.known[owner_of(card)] |= bit
    if piles.spent & bit:
        # L5R-64: a card that comes back starts afresh.
        piles.spent &= ~bit
        piles.exhausted &= ~bit
        for index in range(game.n_uses):
            if game.uses[index].user == card:
                game.uses[index].user = NONE
    radiant = kit.packs[card >> 6].radiant & bit
    game.stale |= kit.watchful | int(radiant != 0 or zone == Zone.PLAY or old == Zone.PLAY)


@compiled
def _take_from_deck(game: Game, card: int) -> None:
    piles, number = game.piles[card >> 6], card & 63
    piles.n_deck -= 1
    place = piles.n_deck
    carried = piles.deck[place]
    while carried != number:
        place -= 1
        carried, piles.deck[place] = piles.deck[place], carried
    if game.players[owner_of(card)].shown == card:
        hide_top_card(game, owner_of(card))


@compiled
def hide_top_card(game: Game, seat: int) -> None:
    player = game.players[seat]
    if player.shown != NONE:
        game.piles[player.shown >> 6].live &= ~bit_of(player.shown)
        player.shown = NONE


@compiled
def top_card(game: Game, pack: int, depth: int) -> int:
    piles = game.piles[pack]
    return pack << 6 | piles.deck[piles.n_deck - 1 - depth]


@compiled
def put_on_deck(kit: Kit, game: Game, card: int) -> None:
    move(kit, game, card, Zone.DECK)
    piles = game.piles[card >> 6]
    piles.deck[piles.n_deck] = card & 63
    piles.n_deck += 1
    if card >> 6 & 1 == CONFLICT:
        hide_top_card(game, owner_of(card))


@compiled
def put_under_deck(kit: Kit, game: Game, card: int) -> None:
    move(kit, game, card, Zone.DECK)
    piles = game.piles[card >> 6]
    for place in range(piles.n_deck, 0, -1):
        piles.deck[place] = piles.deck[place - 1]
    piles.deck[0] = card & 63
    piles.n_deck += 1


@compiled
def stream_of(game: Game, purpose: int, which: int, count: int) -> int:
    """Luck for one use. Counts start again each round, so that paired games fall back in step."""
    return mix(game.luck, ((count << 8 | game.round) << 4 | which) << 4 | purpose)


@compiled
def shuffle(kit: Kit, game: Game, pack: int) -> None:
    """Cards rank by a hash of id and copy, so changing one leaves the others' order alone."""
    piles = game.piles[pack]
    piles.n_shuffles += 1
    stream = stream_of(game, Stream.SHUFFLE, pack, piles.n_shuffles)
    # The options are idle during a shuffle, and lend their room.
    ranks, cards, count = game.decision.options, piles.zones[Zone.DECK], 0
    piles.known[0] &= ~cards
    piles.known[1] &= ~cards
    while cards:
        number = lowest_bit(cards)
        cards &= cards - 1
        rank = mix(stream, kit.keys[pack << 6 | number]) & 0x7FFFFFC0 | number
        place = count
        while place and ranks[place - 1] > rank:
            ranks[place] = ranks[place - 1]
            place -= 1
        ranks[place] = rank
        count += 1
    for place in range(count):
        piles.deck[place] = ranks[place] & 63
    if pack & 1 == CONFLICT:
        hide_top_card(game, pack >> 1)


@compiled
def shuffle_in(kit: Kit, game: Game, pack: int, zone: int) -> None:
    cards = game.piles[pack].zones[zone]
    while cards:
        put_on_deck(kit, game, pack << 6 | lowest_bit(cards))
        cards &= cards - 1
    shuffle(kit, game, pack)


@compiled
def send(kit: Kit, game: Game, card: int, way: int) -> None:
    """L5R-60: to its owner's piles. A dynasty card is never in a hand, so it is discarded."""
    seat = owner_of(card)
    if way == Exit.HAND and card >> 6 & 1 == CONFLICT:
        log(kit, game, Event.TO_HAND, seat, card, 0)
        move(kit, game, card, Zone.HAND)
    elif way <= Exit.HAND:
        log(kit, game, Event.DISCARD, seat, card, game.zone[card])
        move(kit, game, card, Zone.DISCARD)
    else:
        log(kit, game, Event.TO_DECK, seat, card, way)
        if way == Exit.BOTTOM:
            put_under_deck(kit, game, card)
        else:
            put_on_deck(kit, game, card)
        if way == Exit.SHUFFLED:
            shuffle(kit, game, card >> 6)


@compiled
def _has_card(kit: Kit, game: Game, pack: int) -> bool:
    """L5R-66: an empty deck costs honor, and is made anew from the discard pile."""
    if not game.piles[pack].n_deck:
        log(kit, game, Event.RESHUFFLE, pack >> 1, NONE, pack & 1)
        change_honor(kit, game, pack >> 1, -kit.reshuffle_honor)
        shuffle_in(kit, game, pack, Zone.DISCARD)
    return game.piles[pack].n_deck > 0 and not game.ending


@compiled
def draw(kit: Kit, game: Game, seat: int, count: int) -> None:
    pack = 2 * seat + CONFLICT
    for _ in range(count):
        if not _has_card(kit, game, pack):
            return
        card = top_card(game, pack, 0)
        move(kit, game, card, Zone.HAND)
        log(kit, game, Event.DRAW, seat, card, 0)


@compiled
def put_in_province(kit: Kit, game: Game, card: int, place: int, zone: int) -> None:
    move(kit, game, card, zone)
    player = game.players[owner_of(card)]
    game.place[card] = place
    player.provinces[place].holds = card
    player.vacant &= ~(1 << place)


@compiled
def turn_faceup(kit: Kit, game: Game, card: int) -> None:
    put_in_province(kit, game, card, game.place[card], Zone.FACEUP)
    log(kit, game, Event.FLIP, owner_of(card), card, 0)


@compiled
def refill(kit: Kit, game: Game, seat: int, place: int) -> None:
    """L5R-20. With no card to be had, the province is tried again at the next regroup."""
    pack = 2 * seat + DYNASTY
    game.players[seat].vacant &= ~(1 << place)
    if _has_card(kit, game, pack):
        put_in_province(kit, game, top_card(game, pack, 0), place, Zone.FACEDOWN)


@compiled
def refill_all(kit: Kit, game: Game, seat: int) -> None:
    while game.players[seat].vacant:
        refill(kit, game, seat, lowest_bit(game.players[seat].vacant))


@compiled
def discard_at_random(kit: Kit, game: Game, seat: int) -> None:
    game.n_discards += 1
    stream = stream_of(game, Stream.DISCARD, seat, game.n_discards)
    hand, best = hand_of(game, seat), NONE
    while hand:
        card = (2 * seat + CONFLICT) << 6 | lowest_bit(hand)
        hand &= hand - 1
        best = max(best, mix(stream, kit.keys[card]) & 0xFFFFFFFF00 | card)
    if best != NONE:
        send(kit, game, best & 255, Exit.DISCARD)


@compiled
def offer_kinds(kit: Kit, game: Game, pack: int, cards: int) -> None:
    """Offer one copy of each of these cards."""
    while cards:
        card = pack << 6 | lowest_bit(cards)
        offer_card(game, card)
        cards &= ~kit.cards[card].copies
