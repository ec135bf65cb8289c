"""The start of a turn, in its place or taken early (MK-G24, MK-G93, MK-G106)."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import Face
from sim.mage_knight.scenarios.kernel.deeds.hooks import on_turn_start
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.source import note_source
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, Event, Role, Stage


@compiled
def start_turn(table: Table, game: Game, seat: int, stage: int) -> None:
    """Tokens left from a partial defence are kept (MK-G94)."""
    hero, turn = game.heroes[seat], game.heroes[seat].turn
    hero.n_turns += 1
    turn.stage, turn.mana.die_uses = stage, 1
    turn.owes_card = stage == Stage.MOVING and hero.hand.n > 0
    for terrain in range(table.atlas.n_terrains):
        turn.costs[terrain] = table.atlas.terrains[terrain].costs[game.night]
    if game.hexes[hero.hex].role == Role.GLADE:
        turn.mana.tokens[Face.GOLD + game.night] += 1
    if hero.reserved_die != NONE:
        turn.mana.tokens[hero.reserved_die] += 1
    note(table, game, Event.TURN, seat, hero.hex, hero.hand_wounds)
    for place in range(hero.hand.n):
        note(table, game, Event.HOLDS, seat, hero.hand.kinds[place], 0)
    note_source(table, game)
    on_turn_start(table, game, seat)
