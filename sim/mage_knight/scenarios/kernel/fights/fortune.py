"""Settling a fight's chances from the game's own dice, deck and tokens."""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.mage_knight.combat.kernel.chance import chance_due, next_summoners
from sim.mage_knight.combat.kernel.records import Move
from sim.mage_knight.combat.kernel.terms import DRAW_BITS, Act, Chance, Face
from sim.mage_knight.scenarios.kernel.fights.foes import add_summonable, limit_icons
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.heroes import draw
from sim.mage_knight.scenarios.kernel.piles import Stream, put, roll
from sim.mage_knight.scenarios.kernel.sighting import draw_enemy
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE


@compiled
def try_luck(table: Table, game: Game, desk: Desk) -> None:
    """Put the result of the chance that is due into the line's move."""
    state, move, seat = desk.line.state, desk.line.move, desk.arms.seat
    move.act, move.what, move.target = Act.LUCK, 0, 0
    chance = chance_due(state)
    if chance == Chance.WOUNDS:
        for _ in range(state.wound_rolls):
            face = roll(game, Stream.SPARE_DIE)
            move.what += face == Face.RED or face == Face.BLACK
    elif chance == Chance.DRAW:
        deck = game.heroes[seat].deck
        for _ in range(state.draws):
            _add_result(move, lowest_bit(desk.arms.items[deck.kinds[deck.n - 1]]))
            draw(table, game, seat, 1)
    elif chance == Chance.SUMMON:
        _summon(table, game, desk)
    else:
        is_source = chance == Chance.SOURCE
        for _ in range(state.source_rolls if is_source else state.crystal_rolls):
            _add_result(move, roll(game, Stream.SOURCE if is_source else Stream.SPARE_DIE))


@compiled
def _add_result(move: Move, kind: int) -> None:
    move.target |= kind << move.what * DRAW_BITS
    move.what += 1


@compiled
def _summon(table: Table, game: Game, desk: Desk) -> None:
    kit, state, pile = desk.kit, desk.line.state, table.atlas.summoned_pile
    summoners = next_summoners(kit, state)
    while summoners and pile != NONE:
        for _ in range(kit.tokens[state.foes[lowest_bit(summoners)]].summons):
            enemy = draw_enemy(table, game, pile)
            if enemy != NONE:
                put(desk.course.summoned, enemy)
                _add_result(desk.line.move, _summoned_kind(table, game, desk, enemy))
        summoners &= summoners - 1


@compiled
def _summoned_kind(table: Table, game: Game, desk: Desk, enemy: int) -> int:
    """A pile that is made anew can give a token that the solver did not expect."""
    kinds, kit = desk.summonable.kinds, desk.kit
    for place in range(kit.n_summon_kinds):
        if kinds[place] == enemy:
            return place
    kinds[kit.n_summon_kinds], kit.summon_copies[kit.n_summon_kinds] = enemy, 0
    add_summonable(table.armoury, desk, game.battle, enemy)
    limit_icons(table.armoury, desk)
    return kit.n_summon_kinds - 1
