"""Answering the decisions that arise in the middle of an effect, or outside the main phase."""

from sim.aeons_end.kernel.amounts import amount_of
from sim.aeons_end.kernel.bots.outlook import playing_worth, prices_of
from sim.aeons_end.kernel.bots.picks import WORST, consider, start
from sim.aeons_end.kernel.bots.selections import candidates, pick_worth, sequel_worth
from sim.aeons_end.kernel.bots.targets import (
    best_target,
    harm_of,
    note_firepower,
    prepped_damage,
    threat_worth,
)
from sim.aeons_end.kernel.bots.valuing import block_worth
from sim.aeons_end.kernel.breaches import spots_in, spots_of
from sim.aeons_end.kernel.damage import targets_for, token_life
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.opcodes import Op
from sim.aeons_end.kernel.options import branch_at
from sim.aeons_end.kernel.passives import aligned_breaches, threat_in
from sim.aeons_end.kernel.stack import top_frame
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import NEMESIS, NEMESIS_TURN, NONE, PASS, YES, Ask, Phase
from sim.core.compiling import compiled
from sim.core.references import copy_record, lowest_bit


@compiled
def answer(kit: Kit, game: Game, mind: Mind) -> int:
    decision = game.decision
    if decision.kind == Ask.TARGET:
        note_firepower(kit, game, mind)
        best_target(kit, game, mind, decision.options, decision.amount, top_frame(game).reach)
        return mind.target.option
    if decision.kind == Ask.DISCARD_ORDER or decision.kind == Ask.CORRUPTION:
        return _best_card(kit, game, mind)
    if decision.kind == Ask.ABILITY:
        return YES if _is_worth_stopping(kit, game, mind) else PASS
    options = decision.options
    mind.more_damage = NONE
    start(mind.pick)
    while options:
        option = lowest_bit(options)
        options &= options - 1
        consider(mind.pick, option, _option_worth(kit, game, mind, option))
    return mind.pick.option if mind.pick.value > WORST else lowest_bit(decision.options)


@compiled
def _best_card(kit: Kit, game: Game, mind: Mind) -> int:
    """The card that is discarded first is drawn first."""
    cards, prices = game.decision.options, prices_of(kit, game, mind, game.decision.seat)
    best, most = 0, WORST
    while cards:
        worth = playing_worth(kit, game, prices, lowest_bit(cards))
        best = lowest_bit(cards) if worth > most else best
        most = max(most, worth)
        cards &= cards - 1
    return best


@compiled
def _option_worth(kit: Kit, game: Game, mind: Mind, option: int) -> float:
    decision = game.decision
    kind, instruction = decision.kind, kit.code[decision.pc]
    if kind == Ask.BRANCH or kind == Ask.YES_NO:
        copy_record(mind.frame, top_frame(game))
        return block_worth(
            kit,
            game,
            mind,
            branch_at(kit, decision.pc, min(option, 1) if kind == Ask.YES_NO else option),
        )
    if option == PASS:
        return 0.0
    if kind == Ask.PLAYER:
        return _player_worth(kit, game, mind, instruction, option)
    if kind == Ask.WHOSE_TURN or kind == Ask.TURN_CARD:
        return _turn_worth(kit, game, option)
    if kind == Ask.AMOUNT:
        return _part_worth(kit, game, instruction, option)
    if kind == Ask.MINION:
        return -game.slots[option].life
    if kind == Ask.ORDER:
        threat = kit.threats[game.deck.cards[game.deck.n - 1 - option]]
        return -harm_of(kit, game, mind, threat.effect or threat.persistent, NONE)
    if instruction.op == Op.UPGRADE_BREACH:
        spots = spots_in(game, decision.seat, 1 << option)
        return -4.0 * game.players[decision.seat].bonuses[option] - prepped_damage(kit, game, spots)
    if kind == Ask.BREACH and instruction.op == Op.PREP:
        return breach_appeal(kit, game, decision.seat, option)
    return _picking_worth(kit, game, mind, instruction, decision.seat, option)


@compiled
def _picking_worth(
    kit: Kit, game: Game, mind: Mind, instruction: Instruction, seat: int, pick: int
) -> float:
    frame = top_frame(game)
    worth = pick_worth(kit, game, mind, frame, instruction, seat, pick)
    if instruction.op == Op.MOVE or instruction.op == Op.MOVE_SPELLS:
        card = pick if instruction.op == Op.MOVE else game.spells[pick]
        sequel = sequel_worth(kit, game, instruction, frame.end, card, frame.results.moved)
        if sequel > 0 and kit.code[instruction.end].op == Op.DAMAGE:
            so_far = amount_of(kit, game, frame, kit.code[instruction.end], seat) + frame.bonus
            sequel = _more_damage_worth(kit, game, mind, so_far, int(sequel))
        worth += sequel
    return worth


@compiled
def _more_damage_worth(kit: Kit, game: Game, mind: Mind, so_far: int, more: int) -> float:
    """Damage that is paid for may be lost to armor or overkill, or may just finish a minion."""
    if more != mind.more_damage:
        note_firepower(kit, game, mind)
        mind.more_damage = more
        mind.more_damage_worth = _hit_worth(kit, game, mind, so_far + more)
        mind.more_damage_worth -= _hit_worth(kit, game, mind, so_far)
    return mind.more_damage_worth


@compiled
def _hit_worth(kit: Kit, game: Game, mind: Mind, amount: int) -> float:
    if not amount:
        return 0.0
    best_target(kit, game, mind, targets_for(kit, game, amount), amount, top_frame(game).reach)
    return mind.target.value


@compiled
def _player_worth(kit: Kit, game: Game, mind: Mind, instruction: Instruction, seat: int) -> float:
    if instruction.op == Op.HURT:
        return game.players[seat].life
    if instruction.op == Op.MOVE:
        best, cards = WORST, candidates(kit, game, top_frame(game), instruction, seat)
        while cards:
            best = max(best, _picking_worth(kit, game, mind, instruction, seat, lowest_bit(cards)))
            cards &= cards - 1
        return best
    copy_record(mind.frame, top_frame(game))
    mind.frame.seat = mind.frame.results.seat = seat
    return block_worth(kit, game, mind, game.decision.pc)


@compiled
def _turn_worth(kit: Kit, game: Game, card: int) -> float:
    if card == NEMESIS_TURN:
        return -1.0
    if card >= kit.n_players:
        return 0.0
    player = game.players[card]
    return prepped_damage(kit, game, game.prepped & spots_of(card)) + player.hand.total


@compiled
def _part_worth(kit: Kit, game: Game, instruction: Instruction, part: int) -> float:
    """Of harm, the share that evens out the players' lives; of damage, just enough to kill."""
    frame = top_frame(game)
    wanted = frame.left
    if instruction.op == Op.HURT:
        life, seats, total = game.players[frame.held].life, 1, 0
        for seat in range(kit.n_players):
            if frame.pending >> seat & 1:
                seats += 1
                total += game.players[seat].life
        wanted = life - max((life + total - frame.left) // seats, 0)
    elif frame.held < NEMESIS:
        wanted = game.slots[frame.held].life
    elif frame.held > NEMESIS:
        wanted = token_life(kit, game)
    return -abs(part - wanted)


@compiled
def breach_appeal(kit: Kit, game: Game, seat: int, breach: int) -> float:
    """How good a breach is to prep in. Among equals the middle ones have more neighbours."""
    player = game.players[seat]
    appeal = (player.bonuses[breach] + 0.1) * (player.opened >> breach & 1) - 0.01 * abs(breach - 1)
    aligned = aligned_breaches(kit, game, NEMESIS) >> breach & 1
    return appeal + kit.brain.weights.breach_aligned * aligned


@compiled
def _is_worth_stopping(kit: Kit, game: Game, mind: Mind) -> bool:
    """Whether to spend an ability on the nemesis card just drawn, or on the turn that begins."""
    weights = kit.brain.weights
    patience = min(mind.outlook.nemesis_turns / 3, 1.0)
    if game.phase == Phase.CARD_SHOWN:
        harm = harm_of(kit, game, mind, kit.threats[game.drawn].effect, NONE)
        return harm >= patience * weights.charge_cancel
    if game.active != NONE:
        return False
    harm, slots = weights.nemesis_turn * game.tier, game.minions | game.powers
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        if game.minions >> slot & 1:
            harm += harm_of(kit, game, mind, threat_in(kit, game, slot).persistent, slot)
        elif game.slots[slot].life == 1:
            harm += threat_worth(kit, game, mind, slot)
    return (
        harm * prices_of(kit, game, mind, game.decision.seat).life
        >= patience * weights.charge_protect
    )
