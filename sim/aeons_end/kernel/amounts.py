"""Amounts and conditions. Nothing here changes the game, so a bot may call it on any effect."""

from sim.aeons_end.kernel.breaches import (
    ALL_BREACHES,
    breaches_of,
    spells_at,
    spots_holding,
    spots_in,
    spots_of,
)
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.opcodes import FIRST_COUNTER, Flag, Quantity
from sim.aeons_end.kernel.passives import aligned_breaches, count_on_table, scaled
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.terms import MAX_AMOUNT, N_PILES, NEMESIS, NONE, CardType
from sim.aeons_end.kernel.zones import count_in, highest_cost, of_types
from sim.core.compiling import compiled, compiled_apart
from sim.core.records import Mask
from sim.core.references import count_bits


@compiled
def amount_of(kit: Kit, game: Game, frame: Frame, instruction: Instruction, seat: int) -> int:
    """An instruction's amount, were it done by a seat as part of a frame's effect."""
    return _counted(kit, game, frame, instruction, seat) if instruction.per else instruction.amount


@compiled_apart
def _counted(kit: Kit, game: Game, frame: Frame, instruction: Instruction, seat: int) -> int:
    total = count(kit, game, frame, instruction, instruction.per, seat)
    if instruction.per_also:
        total += count(kit, game, frame, instruction, instruction.per_also, seat)
    return scaled(instruction, total)


@compiled
def holds(kit: Kit, game: Game, frame: Frame, instruction: Instruction, seat: int) -> bool:
    """Whether the condition of an IF or WHILE is met."""
    found = count(kit, game, frame, instruction, instruction.per, seat)
    return instruction.low <= found <= instruction.high


@compiled
def count(
    kit: Kit, game: Game, frame: Frame, instruction: Instruction, quantity: int, seat: int
) -> int:
    if quantity < Quantity.LIFE or quantity >= FIRST_COUNTER:
        return count_on_table(kit, game, quantity)
    if quantity == Quantity.CARDS_IN_HAND:
        hand = game.players[seat].hand
        return count_in(hand, of_types(game, instruction, hand.kinds))
    if quantity < Quantity.ADJACENT_SPELLS:
        return _count_for_player(kit, game, _other_spells(game, frame), quantity, seat)
    if quantity < Quantity.MINION_LIFE:
        return _count_for_card(game, frame, quantity, seat) if frame.card != NONE else 0
    if quantity < Quantity.MOVED:
        if frame.slot == NONE:
            return 0
        minion = game.slots[frame.slot]
        return minion.life if quantity == Quantity.MINION_LIFE else minion.arrival
    if quantity == Quantity.KILLS:
        return frame.results.kills
    if quantity == Quantity.MOVED or quantity == Quantity.MILLED_ATTACK:
        return frame.results.moved
    return frame.results.cost


@compiled
def _other_spells(game: Game, frame: Frame) -> Mask:
    """A spell does not count itself, even while it stays prepped."""
    return game.prepped & ~(1 << frame.spot) if frame.spot != NONE else game.prepped


@compiled
def aligned_spots(kit: Kit, game: Game, seat: int) -> Mask:
    return spots_in(game, seat, aligned_breaches(kit, game, NEMESIS))


@compiled
def _count_for_player(kit: Kit, game: Game, prepped: Mask, quantity: int, seat: int) -> int:
    player = game.players[seat]
    spots = prepped & spots_of(seat)
    if quantity == Quantity.LIFE:
        return player.life
    if quantity == Quantity.CHARGES:
        return player.charges
    if quantity == Quantity.EXHAUSTED:
        return game.exhausted >> seat & 1
    if quantity == Quantity.TROPHIES:
        return player.trophies
    if quantity == Quantity.OWN_TURN:
        return 1 if seat == game.active else 0
    if quantity == Quantity.OWN_TURN_CARDS:
        return game.spent[seat]
    if quantity == Quantity.OPEN_BREACHES:
        return count_bits(player.opened)
    if quantity == Quantity.CLOSED_BREACHES:
        return count_bits(player.closed)
    if quantity == Quantity.PREPPED_SPELLS:
        return count_bits(spots)
    if quantity == Quantity.DEAREST_SPELL:
        return highest_cost(game, spells_at(game, spots))
    if quantity == Quantity.ALIGNED_SPELLS:
        return count_bits(spots & aligned_spots(kit, game, seat))
    if quantity == Quantity.MISALIGNED_SPELLS:
        return count_bits(spots & ~aligned_spots(kit, game, seat))
    return count_in(player.hand, game.of_type[CardType.GEM])


@compiled
def _count_for_card(game: Game, frame: Frame, quantity: int, seat: int) -> int:
    others = _other_spells(game, frame)
    if quantity == Quantity.ADJACENT_SPELLS:
        if frame.spot == NONE:
            return 0
        own = frame.reach if frame.reach else breaches_of(game, frame.spot)
        beside = (own << 1 | own >> 1) & ~own & ALL_BREACHES
        return count_bits(others & spots_in(game, frame.spot >> 3, beside))
    if quantity == Quantity.EARLIER_COPIES:
        return frame.earlier
    if quantity == Quantity.OWN_PILE:
        return game.stock[frame.card] if frame.card < N_PILES else 0
    if quantity == Quantity.COPIES_PREPPED:
        others &= spots_of(seat)
    return count_bits(spots_holding(game, others, 1 << frame.card))


@compiled
def begin_counting(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> None:
    """Start an instruction that takes its amount one at a time, unless it is under way."""
    if frame.step:
        return
    frame.step = 1
    frame.left = amount_of(kit, game, frame, instruction, frame.seat)
    if instruction.flags & Flag.ALL:
        frame.left = MAX_AMOUNT
    frame.results.moved = frame.results.cost = frame.results.breaches = 0
