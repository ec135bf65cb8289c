"""Setting a game up (L5R-12 to L5R-15)."""

from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.references import clear_record, count_bits, lowest_bit
from sim.l5r.kernel.conflicts import clear_conflict
from sim.l5r.kernel.decisions import PASS, ask, begin, card_of, offer_card
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.log import log
from sim.l5r.kernel.stack import pop, push
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import (
    CONFLICT,
    DECK_CARDS,
    DYNASTY,
    FIRST_PROVINCE,
    KEEP,
    N_PACKS,
    NONE,
    ROLE,
    STRONGHOLD,
    Ask,
    Event,
    Stream,
    Task,
    Zone,
)
from sim.l5r.kernel.zones import (
    draw,
    move,
    offer_kinds,
    refill_all,
    shuffle,
    shuffle_in,
    stream_of,
)


@compiled
def deal(kit: Kit, game: Game, luck: int, first: int) -> None:
    clear_record(game)
    clear_conflict(game)
    game.luck, game.first, game.stale = luck, first, True
    game.favor = game.winner = NONE
    game.players[1 - first].fate = kit.second_player_fate
    for seat in range(2):
        _lay_table(kit, game, seat)
    for pack in range(N_PACKS):
        piles, cards = game.piles[pack], kit.packs[pack].cards & DECK_CARDS
        piles.zones[Zone.DECK], piles.n_deck = cards, count_bits(cards)
        for number in range(piles.n_deck):
            game.zone[pack << 6 | number] = Zone.DECK
        shuffle(kit, game, pack)
    push(kit, game, Task.ROUND, first, NONE)
    for turn in range(3, -1, -1):
        push(kit, game, Task.MULLIGAN, first ^ turn & 1, NONE).held = turn >> 1


@compiled
def _lay_table(kit: Kit, game: Game, seat: int) -> None:
    """The first province goes under the stronghold, and the others into the row at random."""
    player, start = game.players[seat], seat << 7 | FIRST_PROVINCE
    player.shown, player.honor = NONE, kit.cards[seat << 7 | STRONGHOLD].honor
    move(kit, game, seat << 7 | STRONGHOLD, Zone.TABLE)
    if kit.packs[2 * seat].cards >> ROLE & 1:
        move(kit, game, seat << 7 | ROLE, Zone.TABLE)
    stream = stream_of(game, Stream.ROW, seat, 0)
    for card in range(start, start + KEEP + 1):
        place = KEEP if card == start else 0
        rank = mix(stream, kit.keys[card])
        for other in range(start + 1, start + KEEP + 1 if card != start else 0):
            place += int(mix(stream, kit.keys[other]) < rank)
        move(kit, game, card, Zone.HIDDEN)
        game.place[card] = place
        player.provinces[place].card, player.provinces[place].holds = card, NONE
    game.piles[2 * seat].known[seat] |= game.piles[2 * seat].zones[Zone.HIDDEN]


@compiled
def _deal_to(kit: Kit, game: Game, seat: int, side: int, count: int) -> None:
    if side == CONFLICT:
        draw(kit, game, seat, count)
    else:
        refill_all(kit, game, seat)
        game.piles[2 * seat].known[seat] |= game.piles[2 * seat].zones[Zone.FACEDOWN]


@compiled
def step_mulligan(kit: Kit, game: Game, frame: Frame) -> None:
    """`held` is the side, and `count` the number of cards set aside."""
    seat, side = frame.seat, frame.held
    pack = 2 * seat + side
    piles, player = game.piles[pack], game.players[seat]
    if not frame.step:
        frame.step = 1
        player.vacant = (1 << KEEP) - 1 if side == DYNASTY else 0
        _deal_to(kit, game, seat, side, kit.opening_hand)
    elif game.answer != PASS:
        log(kit, game, Event.MULLIGAN, seat, card_of(game.answer), 0)
        move(kit, game, card_of(game.answer), Zone.ASIDE)
        frame.count += 1
    else:
        pop(game)
        piles.held &= ~piles.zones[Zone.ASIDE]
        _deal_to(kit, game, seat, side, frame.count)
        # Shuffled even if all were kept, so that paired games stay in step.
        shuffle_in(kit, game, pack, Zone.ASIDE)
        return
    begin(game, True)
    if frame.count < piles.n_deck:
        offer_kinds(kit, game, pack, piles.zones[Zone.HAND])
        cards = piles.zones[Zone.FACEDOWN]
        while cards:
            offer_card(game, pack << 6 | lowest_bit(cards))
            cards &= cards - 1
    ask(game, Ask.MULLIGAN, seat)
