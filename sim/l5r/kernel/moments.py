"""The moments of an action window. A bot says before the game which cards it heeds at each."""

from sim.core.compiling import compiled
from sim.l5r.kernel.constants import strength_of
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import Moment, Phase


@compiled
def next_to_declare(game: Game) -> int:
    """The seat with the next conflict opportunity, if either has one left."""
    seat = game.next_attacker
    return seat if game.players[seat].opportunities else 1 - seat


@compiled
def lacks_to_win(game: Game) -> int:
    """The further lead that the attacker needs (L5R-32), or with 0 or less can spare."""
    attack, defence = game.players[game.conflict.attacker], game.players[1 - game.conflict.attacker]
    return max(1, defence.total) - attack.total


@compiled
def lacks_to_break(kit: Kit, game: Game) -> int:
    defender = 1 - game.conflict.attacker
    lead = game.players[1 - defender].total - game.players[defender].total
    return max(lacks_to_win(game), strength_of(kit, game, defender, game.conflict.place) - lead)


@compiled
def moment_of(kit: Kit, game: Game, seat: int) -> int:
    conflict = game.conflict
    if conflict.active:
        is_attacker = seat == conflict.attacker
        if lacks_to_break(kit, game) <= 0 if is_attacker else lacks_to_win(game) > 0:
            return Moment.AHEAD.value
        if not game.fighting & game.sides[seat] & ~game.bowed:
            return Moment.OUT_OF_IT.value
        return Moment.BEHIND_IN_MILITARY + conflict.type
    if game.phase != Phase.CONFLICT:
        return Moment.DYNASTY.value if game.phase == Phase.DYNASTY else Moment.QUIET.value
    if not game.players[0].opportunities | game.players[1].opportunities:
        return Moment.BEFORE_GLORY.value
    return Moment.BEFORE_DEFENCE.value - int(next_to_declare(game) == seat)


@compiled
def asked_at(kit: Kit, game: Game, seat: int) -> int:
    """The row of `Brain.heeded` that limits a seat's options now."""
    return moment_of(kit, game, seat) if kit.heedful[seat] else Moment.ANY.value
