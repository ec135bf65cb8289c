"""Setting a game up (AE-1 to AE-6).

Entries are ranked by a hash of their id, so two set-ups that differ in one entry share the rest.
"""

from sim.aeons_end.kernel.kit import Kit, Tier
from sim.aeons_end.kernel.luck import next_stream, shuffle_face_down
from sim.aeons_end.kernel.rows import put_on_top
from sim.aeons_end.kernel.state import Game, Player
from sim.aeons_end.kernel.terms import (
    MAX_SLOTS,
    N_BREACHES,
    N_PILES,
    N_TIERS,
    N_TURN_CARDS,
    NONE,
    Stream,
)
from sim.aeons_end.kernel.threats import is_seen
from sim.aeons_end.kernel.turn_order import return_spent, shuffle_turn_deck
from sim.aeons_end.kernel.zones import add_to
from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.records import Mask
from sim.core.references import clear_record, count_bits, lowest_bit

_ATTEMPTS = 32


@compiled
def deal(kit: Kit, game: Game, luck: int) -> None:
    """Lay a game out. `advance` then does the nemesis's own set-up, and starts the first turn."""
    clear_record(game)
    game.luck = luck
    game.answer = game.active = game.blame = game.drawn = game.pause_at = NONE
    game.last_slot = MAX_SLOTS - 1
    game.gravehold_life = kit.gravehold_life
    game.tier = 1
    _deal_market(kit, game)
    _deal_mages(kit, game)
    _deal_nemesis(kit, game)
    game.last_of_pair[1] = 2
    for card in range(N_TURN_CARDS):
        game.spent[card] = kit.turn_cards[card]
        return_spent(game, card, kit.turn_cards[card])
    shuffle_turn_deck(game)


@compiled
def kind_of(kit: Kit, game: Game, entry: int) -> int:
    """The game's number for one of the kit's cards, which is given one if it has none."""
    for card in range(game.n_kinds):
        if game.kinds[card] == entry:
            return card
    card, found = game.n_kinds, kit.cards[entry]
    game.n_kinds += 1
    game.kinds[card] = entry
    game.costs[card] = found.cost
    game.of_type[found.type] |= 1 << card
    if found.aether:
        game.plain |= 1 << card
    return card


@compiled
def _deal_market(kit: Kit, game: Game) -> None:
    # Where a template's slots overlap, early picks can leave a later slot with no card.
    filled = False
    for _ in range(_ATTEMPTS):
        filled = _draw_piles(kit, game, next_stream(game, Stream.MARKET))
        if filled:
            break
    for index in range(0 if filled else N_PILES):
        game.kinds[kit.pile_draws[index].place] = kit.pile_draws[index].spare
    for pile in range(N_PILES):
        entry = game.kinds[pile]
        game.stock[kind_of(kit, game, entry)] = kit.cards[entry].copies
    game.stocked = (1 << N_PILES) - 1


@compiled
def _draw_piles(kit: Kit, game: Game, stream: int) -> bool:
    for index in range(N_PILES):
        draw = kit.pile_draws[index]
        best, best_rank = NONE, 0
        for number in range(draw.n_entries):
            entry = draw.entries[number]
            rank = mix(stream, kit.cards[entry].key)
            if best == NONE or rank < best_rank:
                taken = False
                for earlier in range(index):
                    taken |= game.kinds[kit.pile_draws[earlier].place] == entry
                if not taken:
                    best, best_rank = entry, rank
        if best == NONE:
            return False
        game.kinds[draw.place] = best
    return True


@compiled
def _deal_mages(kit: Kit, game: Game) -> None:
    stream = next_stream(game, Stream.MAGES)
    for index in range(kit.n_players):
        draw = kit.seat_draws[index]
        best, best_rank = NONE, 0
        for number in range(draw.n_entries):
            entry = draw.entries[number]
            rank = mix(stream, kit.mages[entry].key)
            taken = False
            for earlier in range(index):
                taken |= game.players[kit.seat_draws[earlier].place].mage == entry
            if not taken and (best == NONE or rank < best_rank):
                best, best_rank = entry, rank
        _seat_mage(kit, game, game.players[draw.place], best)


@compiled
def _seat_mage(kit: Kit, game: Game, player: Player, entry: int) -> None:
    mage = kit.mages[entry]
    player.mage = entry
    player.life = kit.player_life
    player.capacity = mage.capacity
    player.opened = mage.opened
    player.closed = mage.closed
    for breach in range(N_BREACHES):
        player.steps[breach] = mage.steps[breach]
        player.bonuses[breach] = kit.breaches[breach].bonus
    for number in range(mage.n_starters):
        card = kind_of(kit, game, mage.starters[number])
        if number < mage.n_hand:
            add_to(player.hand, card)
        else:
            player.ring[player.n_deck] = card
            player.n_deck += 1


@compiled
def _deal_nemesis(kit: Kit, game: Game) -> None:
    nemesis = kit.nemesis
    game.nemesis_life = game.full_job = nemesis.life
    game.rules = nemesis.rules
    for counter in range(nemesis.n_counters):
        game.counters[counter] = nemesis.counters[counter].start
    for tier in range(N_TIERS - 1, -1, -1):
        for _ in range(kit.tiers[tier].size):
            put_on_top(game.deck, kit.tiers[tier].threats[0])
    deal_unseen_threats(kit, game)
    for number in range(nemesis.n_side):
        put_on_top(game.side_deck, nemesis.side[number])
    shuffle_face_down(game, game.side_deck, Stream.SIDE_DECK)
    for number in range(nemesis.n_curses):
        card = kind_of(kit, game, nemesis.curses[number])
        game.cursed |= 1 << card
        put_on_top(game.curses, card)
    shuffle_face_down(game, game.curses, Stream.CURSES)


@compiled
def deal_unseen_threats(kit: Kit, game: Game) -> None:
    """Deal afresh every unseen card of the nemesis deck, each from its own tier."""
    picking, ordering = next_stream(game, Stream.BASICS), next_stream(game, Stream.NEMESIS_DECK)
    for number in range(N_TIERS):
        tier, places = kit.tiers[number], 0
        for place in range(game.deck.n):
            threat = game.deck.cards[place]
            if kit.threats[threat].tier == number + 1 and not is_seen(kit, game, threat):
                places |= 1 << place
        unseen = (1 << tier.n_threats) - 1 & ~game.seen[number]
        dealt = unseen & (1 << tier.n_certain) - 1
        for _ in range(count_bits(places) - count_bits(dealt)):
            dealt |= 1 << _first_ranked(kit, tier, unseen & ~dealt, picking)
        while places:
            rank = _first_ranked(kit, tier, dealt, ordering)
            game.deck.cards[lowest_bit(places)] = tier.threats[rank]
            dealt &= ~(1 << rank)
            places &= places - 1


@compiled
def _first_ranked(kit: Kit, tier: Tier, ranks: Mask, stream: int) -> int:
    best, best_hash = lowest_bit(ranks), (1 << 63) - 1
    while ranks:
        rank = lowest_bit(ranks)
        ranks &= ranks - 1
        hashed = mix(stream, kit.threats[tier.threats[rank]].key)
        if hashed < best_hash:
            best, best_hash = rank, hashed
    return best
