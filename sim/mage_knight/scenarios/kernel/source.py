"""Rolling the Source."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import N_BASICS, N_FACES, Face
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.piles import Stream, roll
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, Event

_MOST_REROLLS = 200


@compiled
def roll_into_source(game: Game, dice: int) -> None:
    for _ in range(dice):
        game.source[roll(game, Stream.SOURCE)] += 1


@compiled
def note_source(table: Table, game: Game) -> None:
    dice = 0
    for face in range(N_FACES):
        dice |= game.source[face] << 4 * face
    note(table, game, Event.SOURCE, NONE, dice, 0)


@compiled
def roll_source(table: Table, game: Game) -> None:
    """MK-G5. Each round counts its own rolls, so that one more die spent shifts no later round."""
    dice = special = table.atlas.scenario.dice
    game.n_rolls[Stream.SOURCE] = 0
    for face in range(N_BASICS):
        game.source[face] = 0
    for _ in range(_MOST_REROLLS):
        game.source[Face.GOLD] = game.source[Face.BLACK] = 0
        roll_into_source(game, special)
        special = game.source[Face.GOLD] + game.source[Face.BLACK]
        if 2 * special <= dice:
            break
    note_source(table, game)


@compiled
def return_dice(game: Game, hero: Hero) -> None:
    """MK-G32. A reserved die is spent only once every token of its colour is."""
    turn = hero.turn
    if hero.reserved_die != NONE and not turn.mana.tokens[hero.reserved_die]:
        hero.reserved_die = NONE
        turn.dice_out += 1
    roll_into_source(game, turn.dice_out)
    for face in range(N_FACES):
        game.source[face] += turn.dice_turned[face]
        turn.dice_turned[face] = 0
    turn.dice_out = 0
