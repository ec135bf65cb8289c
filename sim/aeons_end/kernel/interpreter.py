"""Running the effect on top of the stack, one instruction at a time."""

from sim.aeons_end.kernel.amounts import amount_of
from sim.aeons_end.kernel.do_breaches import (
    do_cast,
    do_destroy_breach,
    do_focus,
    do_prep,
    do_upgrade_breach,
)
from sim.aeons_end.kernel.do_cards import (
    do_curse,
    do_devour,
    do_gain,
    do_move,
    do_move_spells,
    do_move_this,
    do_play_gem,
)
from sim.aeons_end.kernel.do_control import (
    do_choose,
    do_if,
    do_may,
    do_minion,
    do_player,
    do_times,
    do_unleash,
    do_while,
)
from sim.aeons_end.kernel.do_hits import do_damage, do_team_hurt
from sim.aeons_end.kernel.do_nemesis import (
    do_activate,
    do_bring_in,
    do_dismiss,
    do_heal_nemesis,
    do_join_side,
    do_mill,
    do_mill_side,
    do_minion_life,
    do_order_nemesis_deck,
    do_repeat_attack,
    do_reshuffle_side,
    do_side_attack,
    do_tokens,
)
from sim.aeons_end.kernel.do_turn_order import (
    do_order_turn_deck,
    do_reset_turn_order,
    do_return_turn_card,
    do_top_turn_card,
)
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.life import add_charges, heal, heal_gravehold, hurt, hurt_gravehold
from sim.aeons_end.kernel.log import end_game
from sim.aeons_end.kernel.opcodes import Flag, Op
from sim.aeons_end.kernel.stack import leave, top_frame
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.supply import OTHER_USE, add_aether, aether_for, pay
from sim.aeons_end.kernel.terms import MAX_AMOUNT, Ending, Zone
from sim.aeons_end.kernel.zones import draw, shuffle_deck
from sim.core.compiling import compiled

_MOST = 99


@compiled
def run_instruction(kit: Kit, game: Game) -> None:
    frame, depth = top_frame(game), game.depth
    if frame.pc < frame.end:
        instruction = kit.code[frame.pc]
        if not _perform(kit, game, frame, instruction):
            return
        frame.pc = instruction.end
        frame.step = 0
    if frame.pc >= frame.end and game.depth == depth:
        leave(game, frame)


@compiled
def _perform(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    """Do an instruction, or as much as needs no decision. Returns whether it is finished."""
    op = instruction.op
    if op == Op.DAMAGE:
        return do_damage(kit, game, frame, instruction)
    if op == Op.CHOOSE:
        return do_choose(kit, game, frame)
    if op == Op.MAY:
        return do_may(kit, game, frame, instruction)
    if op == Op.IF:
        return do_if(kit, game, frame, instruction)
    if op == Op.WHILE:
        return do_while(kit, game, frame, instruction)
    if op == Op.PLAYER:
        return do_player(kit, game, frame, instruction)
    if op == Op.MINION:
        return do_minion(kit, game, frame, instruction)
    if op == Op.UNLEASH:
        return do_unleash(kit, game, frame, instruction)
    if op == Op.MOVE:
        return do_move(kit, game, frame, instruction)
    if op == Op.MOVE_SPELLS:
        return do_move_spells(kit, game, frame, instruction)
    if op == Op.PLAY_GEM:
        return do_play_gem(kit, game, frame, instruction)
    if op == Op.GAIN:
        return do_gain(kit, game, frame, instruction)
    if op == Op.DEVOUR:
        return do_devour(kit, game, frame, instruction)
    if op == Op.FOCUS:
        return do_focus(kit, game, frame, instruction)
    if op == Op.DESTROY_BREACH:
        return do_destroy_breach(kit, game, frame, instruction)
    if op == Op.UPGRADE_BREACH:
        return do_upgrade_breach(kit, game, frame, instruction)
    if op == Op.PREP:
        return do_prep(kit, game, frame, instruction)
    if op == Op.CAST:
        return do_cast(kit, game, frame, instruction)
    if op == Op.RETURN_TURN_CARD:
        return do_return_turn_card(kit, game, frame, instruction)
    if op == Op.RESET_TURN_ORDER:
        return do_reset_turn_order(kit, game, frame)
    if op == Op.ORDER_TURN_DECK:
        return do_order_turn_deck(kit, game, frame)
    if op == Op.ORDER_NEMESIS_DECK:
        return do_order_nemesis_deck(kit, game, frame, instruction)
    if op == Op.REVIVE or op == Op.SUMMON:
        return do_bring_in(kit, game, frame, instruction)
    if op == Op.JOIN_SIDE:
        return do_join_side(kit, game, frame)
    if op == Op.HURT and instruction.flags & Flag.TEAM:
        return do_team_hurt(kit, game, frame, instruction)
    amount = amount_of(kit, game, frame, instruction, frame.seat)
    if instruction.flags & Flag.ALL:
        amount = MAX_AMOUNT
    if op == Op.REPEAT or op == Op.RUN:
        do_times(kit, game, frame, frame.pc if op == Op.REPEAT else instruction.link, amount)
    elif op < Op.PEEK:
        _affect_players(kit, game, frame, instruction, amount)
    else:
        _affect_nemesis(kit, game, frame, instruction, amount)
    return True


@compiled
def _affect_players(
    kit: Kit, game: Game, frame: Frame, instruction: Instruction, amount: int
) -> None:
    op, seat, turn = instruction.op, frame.seat, game.turn
    if op == Op.CHARGE:
        add_charges(kit, game, seat, amount)
    elif op == Op.LOSE_CHARGES:
        add_charges(kit, game, seat, -amount)
    elif op == Op.HEAL:
        heal(kit, game, seat, amount)
    elif op == Op.HURT:
        hurt(kit, game, seat, amount)
    elif op == Op.HEAL_GRAVEHOLD:
        heal_gravehold(kit, game, amount)
    elif op == Op.HURT_GRAVEHOLD:
        hurt_gravehold(kit, game, amount)
    elif op == Op.TROPHY:
        game.players[seat].trophies = min(game.players[seat].trophies + amount, _MOST)
    elif op == Op.PROTECT:
        turn.protected = True
    elif op == Op.DRAW:
        draw(kit, game, seat, amount)
    elif op == Op.MOVE_THIS:
        do_move_this(kit, game, frame, instruction)
    elif op == Op.SHUFFLE_DECK:
        shuffle_deck(kit, game, seat)
    elif op == Op.CURSE:
        do_curse(kit, game, seat, instruction.to, amount)
    elif op == Op.KEEP_CURSES:
        game.n_destroyed += max(game.curses.n - amount, 0)
        game.curses.n = min(game.curses.n, amount)
    elif seat != game.active:  # AE-35: the rest lasts for the active player's turn
        return
    elif op == Op.AETHER:
        add_aether(kit, game, amount, instruction.mode)
    elif op == Op.PAY_AETHER:
        pay(kit, game, min(amount, aether_for(game, OTHER_USE)), OTHER_USE)
    elif op == Op.DISCOUNT:
        turn.discount = min(turn.discount + amount, _MOST)
    elif op == Op.DOUBLE_PREP:
        turn.doubled = True
    elif op == Op.NEXT_GAIN and turn.next_gain != Zone.ALLY_DISCARD:
        turn.next_gain = instruction.to


@compiled
def _affect_nemesis(
    kit: Kit, game: Game, frame: Frame, instruction: Instruction, amount: int
) -> None:
    op, turn = instruction.op, game.turn
    if op <= Op.SKIP_TURN_CARD:
        do_top_turn_card(kit, game, op)
    elif op <= Op.SET_TOKENS:
        do_tokens(kit, game, frame, instruction, amount)
    elif op == Op.HEAL_NEMESIS:
        do_heal_nemesis(kit, game, amount)
    elif op <= Op.SET_MINION_LIFE:
        do_minion_life(kit, game, frame, op, amount)
    elif op == Op.REPEAT_ATTACK:
        do_repeat_attack(kit, game)
    elif op == Op.MILL:
        do_mill(kit, game, frame, amount)
    elif op == Op.RECYCLE:
        turn.recycled = True
    elif op == Op.EXTRA_DRAW:
        turn.draws = min(turn.draws + amount, _MOST)
    elif op == Op.CANCEL_CARD:
        turn.cancelled = True
    elif op == Op.LOSE:
        end_game(kit, game, Ending.NEMESIS_GOAL)
    elif op == Op.SIDE_ATTACK:
        do_side_attack(kit, game)
    elif op == Op.MILL_SIDE:
        do_mill_side(kit, game, amount)
    elif op == Op.RESHUFFLE_SIDE:
        do_reshuffle_side(game, amount)
    elif op == Op.ACTIVATE:
        do_activate(kit, game, frame, instruction)
    elif op == Op.DISMISS:
        do_dismiss(kit, game, frame, instruction)
