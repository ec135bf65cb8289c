"""The legal options of an instruction, and how much of an effect can be done (AE-50 to AE-53).

Nothing here changes the game.
"""

from sim.aeons_end.kernel.amounts import aligned_spots, amount_of, count
from sim.aeons_end.kernel.breaches import spells_at, spots_holding, spots_of
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.life import all_seats, allies_of
from sim.aeons_end.kernel.opcodes import Flag, Op, Which, Who
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.supply import OTHER_USE, aether_for, piles_to_devour
from sim.aeons_end.kernel.terms import MAX_AMOUNT, MAX_OWNED, NONE, UNSEEN, Zone
from sim.aeons_end.kernel.threats import counter_meant, kin_of, latest_discard
from sim.aeons_end.kernel.turn_order import owners_of
from sim.aeons_end.kernel.zones import card_at, cards_in, costing, count_in, highest_cost, matching
from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit

COMPLETE = 840
"""The whole of an effect, in parts that small numbers divide."""


@compiled
def cards_to_move(game: Game, instruction: Instruction, seat: int) -> Mask:
    cards = matching(game, instruction, cards_in(game, seat, instruction.mode, instruction.extra))
    return _dearest_if_asked(game, instruction, cards)


@compiled
def _dearest_if_asked(game: Game, instruction: Instruction, cards: Mask) -> Mask:
    if instruction.flags & Flag.DEAREST:
        return costing(game, cards, highest_cost(game, cards), MAX_AMOUNT)
    return cards


@compiled
def _spells_meant(kit: Kit, game: Game, instruction: Instruction, seat: int) -> Mask:
    spots = game.prepped if instruction.flags & Flag.TEAM else game.prepped & spots_of(seat)
    for depth in range(game.depth):
        frame = game.stack[depth]
        if frame.reach and frame.home == Zone.PREPPED:  # AE-23: it is being cast, though it stays
            spots &= ~(1 << frame.spot)
    if instruction.flags & Flag.FRESH:
        spots &= game.turn.fresh
    if instruction.flags & (Flag.ALIGNED | Flag.MISALIGNED):
        aligned = 0
        for owner in range(kit.n_players):
            aligned |= aligned_spots(kit, game, owner)
        spots &= aligned if instruction.flags & Flag.ALIGNED else ~aligned
    return spots_holding(game, spots, matching(game, instruction, spells_at(game, spots)))


@compiled
def spells_to_pick(kit: Kit, game: Game, instruction: Instruction, seat: int) -> Mask:
    """The spots that a MOVE_SPELLS or a CAST may take next."""
    spots = _spells_meant(kit, game, instruction, seat)
    return spots_holding(game, spots, _dearest_if_asked(game, instruction, spells_at(game, spots)))


@compiled
def _n_cards_to_move(game: Game, instruction: Instruction, seat: int) -> int:
    player, zone = game.players[seat], instruction.mode
    cards = matching(game, instruction, cards_in(game, seat, zone, MAX_OWNED))
    if zone == Zone.HAND or zone == Zone.PLAYED:
        return count_in(player.hand if zone == Zone.HAND else game.turn.played, cards)
    first = 0 if zone == Zone.DECK_TOP else player.n_deck
    total = 0
    for depth in range(first, player.n_deck + player.n_discard):
        total += cards >> card_at(player, depth) & 1
    return total


@compiled
def _available(kit: Kit, game: Game, instruction: Instruction, seat: int) -> int:
    """How much there is of what an instruction takes; MAX_AMOUNT if it cannot fall short."""
    op, player = instruction.op, game.players[seat]
    if op == Op.PAY_AETHER:
        return aether_for(game, OTHER_USE) if seat == game.active else 0
    if op == Op.LOSE_CHARGES:
        return player.charges
    if op == Op.MOVE:
        total = 0
        for holder in range(kit.n_players):
            if holder == seat or instruction.flags & Flag.TEAM:
                total += _n_cards_to_move(game, instruction, holder)
        return total
    if op == Op.MOVE_SPELLS:
        return count_bits(_spells_meant(kit, game, instruction, seat))
    if op == Op.DESTROY_BREACH:
        return count_bits(player.opened | player.closed)
    if op == Op.DEVOUR:
        return MAX_AMOUNT if piles_to_devour(game, instruction) else 0
    if op == Op.REVIVE:
        return MAX_AMOUNT if latest_discard(kit, game, instruction.mode) != NONE else 0
    if op == Op.ADD_TOKENS or op == Op.REMOVE_TOKENS:
        index = counter_meant(kit, game, instruction)
        counter = kit.nemesis.counters[index]
        if op == Op.REMOVE_TOKENS:
            return game.counters[index] - counter.least
        return MAX_AMOUNT if counter.overflow else counter.most - game.counters[index]
    return MAX_AMOUNT


@compiled
def _step_share(kit: Kit, game: Game, frame: Frame, instruction: Instruction, seat: int) -> int:
    if instruction.flags & (Flag.OPTIONAL | Flag.ALL):
        return COMPLETE
    available = _available(kit, game, instruction, seat)
    if available == MAX_AMOUNT:
        return COMPLETE
    needed = amount_of(kit, game, frame, instruction, seat)
    return COMPLETE if available >= needed else COMPLETE * available // needed


@compiled
def _body_share(kit: Kit, game: Game, frame: Frame, head: int, seat: int) -> int:
    share, pc = COMPLETE, head + 1
    while pc < kit.code[head].end:
        share = min(share, _step_share(kit, game, frame, kit.code[pc], seat))
        pc = kit.code[pc].end
    return share


@compiled
def share_doable(kit: Kit, game: Game, frame: Frame, start: int, end: int) -> int:
    """How much can be done of the worst-off step from `start` to `end`, out of COMPLETE."""
    share, pc = COMPLETE, start
    while pc < end:
        instruction = kit.code[pc]
        if instruction.op == Op.PLAYER:
            seats = seats_meant(kit, game, frame, instruction)
            best = 0 if seats else COMPLETE
            while seats:
                best = max(best, _body_share(kit, game, frame, pc, lowest_bit(seats)))
                seats &= seats - 1
            share = min(share, best)
        else:
            share = min(share, _step_share(kit, game, frame, instruction, frame.seat))
        pc = instruction.end
    return share


@compiled
def can_start(kit: Kit, game: Game, frame: Frame, block: int) -> bool:
    """Whether the aether can be paid that a block may begin by asking for."""
    if kit.code[block].end == block + 1 or kit.code[block + 1].op != Op.PAY_AETHER:
        return True
    return _step_share(kit, game, frame, kit.code[block + 1], frame.seat) == COMPLETE


@compiled
def branch_at(kit: Kit, pc: int, number: int) -> int:
    """The BLOCK of one branch of the CHOOSE, MAY or IF at `pc`."""
    block = pc + 1
    for _ in range(number):
        block = kit.code[block].end
    return block


@compiled
def legal_branches(kit: Kit, game: Game, frame: Frame, pc: int) -> Mask:
    """AE-51."""
    instruction = kit.code[pc]
    legal, best, number, block = 0, 0, 0, pc + 1
    while block < instruction.end:
        end = kit.code[block].end
        if instruction.flags & Flag.STRICT:
            share = share_doable(kit, game, frame, block + 1, end)
        else:
            share = COMPLETE if can_start(kit, game, frame, block) else 0
        if share > best:
            legal, best = 0, share
        if share == best:
            legal |= 1 << number
        number, block = number + 1, end
    return legal


@compiled
def _seats_named(kit: Kit, game: Game, frame: Frame, who: int) -> Mask:
    last = frame.results.seat
    if who == Who.YOU:
        return 1 << frame.seat
    if who == Who.ALLY or who == Who.EACH_ALLY:
        return allies_of(kit, frame.user)
    if who == Who.ANOTHER and last != NONE:
        return allies_of(kit, last)
    if who == Who.THAT:
        return 1 << last if last != NONE else 0
    if who == Who.ACTIVE:
        return 1 << game.active if game.active != NONE else 0
    if who == Who.OWNER:
        return 1 << frame.owner
    if who == Who.NEXT:
        deck = game.turn_deck
        if deck.n and not deck.cards[deck.n - 1] & UNSEEN:
            return owners_of(kit, deck.cards[deck.n - 1])
    if who == Who.LOWEST_LIFE and kit.n_players > 1:  # AE-57
        return all_seats(kit) & ~game.exhausted
    return all_seats(kit)


@compiled
def seats_meant(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> Mask:
    """The players that a PLAYER instruction describes, ties included (AE-50)."""
    who = instruction.mode
    seats = _seats_named(kit, game, frame, who)
    if not instruction.per:
        return seats
    found, best = 0, -MAX_AMOUNT
    while seats:
        seat = lowest_bit(seats)
        seats &= seats - 1
        score = count(kit, game, frame, instruction, instruction.per, seat)
        if score < instruction.low:
            continue
        score = -score if who == Who.LOWEST_LIFE else score if who == Who.MOST else 0
        if score > best:
            found, best = 0, score
        if score == best:
            found |= 1 << seat
    return found


@compiled
def legal_seats(kit: Kit, game: Game, frame: Frame, pc: int) -> Mask:
    """AE-52: a loss goes to a player who can bear the most of it."""
    seats = seats_meant(kit, game, frame, kit.code[pc])
    if not kit.code[pc].flags & Flag.STRICT:
        return seats
    legal, best = 0, 0
    while seats:
        seat = lowest_bit(seats)
        seats &= seats - 1
        share = _body_share(kit, game, frame, pc, seat)
        if share > best:
            legal, best = 0, share
        if share == best:
            legal |= 1 << seat
    return legal


@compiled
def minions_meant(game: Game, frame: Frame, which: int) -> Mask:
    """The side minions that a MINION instruction describes, ties included."""
    if which == Which.NEW:
        return game.turn.newcomers
    if which == Which.KIN:
        return kin_of(game, game.slots[frame.slot].kin) if frame.slot != NONE else 0
    if which == Which.ANY or which == Which.EACH:
        return game.side_minions
    found, best, rest = 0, -2 * MAX_AMOUNT, game.side_minions
    while rest:
        slot = lowest_bit(rest)
        rest &= rest - 1
        score = game.slots[slot].life if which == Which.STRONGEST else -game.slots[slot].life
        if score > best:
            found, best = 0, score
        if score == best:
            found |= 1 << slot
    return found
