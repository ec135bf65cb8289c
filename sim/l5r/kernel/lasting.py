"""Lasting effects (L5R-65), and the counts that limit abilities (L5R-64)."""

from sim.core.compiling import compiled
from sim.core.references import copy_record, lowest_bit
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.log import give_up
from sim.l5r.kernel.opcodes import Op
from sim.l5r.kernel.pieces import set_controller
from sim.l5r.kernel.state import Frame, Game, Lasting
from sim.l5r.kernel.terms import MAX_LASTING, MAX_USES, N_PACKS, NONE, Period
from sim.l5r.kernel.zones import hide_top_card


@compiled
def add_lasting(kit: Kit, game: Game, frame: Frame, targets: int) -> Lasting:
    """Make the frame's instruction last."""
    if game.n_lasting < MAX_LASTING:
        game.n_lasting += 1
    else:
        give_up(kit, game)
    lasting = game.lasting[game.n_lasting - 1]
    lasting.targets = targets
    lasting.pc, lasting.card, lasting.seat = frame.pc, frame.card, frame.seat
    lasting.until = kit.code[frame.pc].until
    game.stale = True
    return lasting


@compiled
def remove_lasting(game: Game, index: int) -> None:
    game.n_lasting -= 1
    for later in range(index, game.n_lasting):
        copy_record(game.lasting[later], game.lasting[later + 1])


@compiled
def add_use(kit: Kit, game: Game, user: int, ability: int, period: int) -> None:
    if game.n_uses == MAX_USES:
        give_up(kit, game)
        return
    use = game.uses[game.n_uses]
    use.user, use.ability, use.period = user, ability, period
    game.n_uses += 1


@compiled
def count_uses(game: Game, user: int, ability: int) -> int:
    count = 0
    for index in range(game.n_uses):
        count += int(game.uses[index].user == user) & int(game.uses[index].ability == ability)
    return count


@compiled
def expire(kit: Kit, game: Game, period: int) -> None:
    """End a conflict, phase or round, with all that lasts no longer."""
    game.stale = True
    for index in range(game.n_lasting - 1, -1, -1):
        lasting = game.lasting[index]
        if lasting.until <= period:
            game.shaken |= kit.code[lasting.pc].early
            if kit.code[lasting.pc].op == Op.TAKE_CONTROL and lasting.targets:
                set_controller(kit, game, lowest_bit(lasting.targets), 1 - lasting.seat)
            remove_lasting(game, index)
    for index in range(game.n_uses - 1, -1, -1):
        use = game.uses[index]
        if use.period <= period or use.user == NONE:
            game.n_uses -= 1
            if index < game.n_uses:
                copy_record(use, game.uses[game.n_uses])
    for pack in range(N_PACKS if period == Period.ROUND else 0):
        game.piles[pack].exhausted = 0
    if period >= Period.PHASE:
        game.borrowers = 0
        for seat in range(2):
            game.players[seat].forbidden = 0
            hide_top_card(game, seat)
