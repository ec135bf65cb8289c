"""What one instruction without a body is worth."""

from sim.aeons_end.kernel.amounts import amount_of
from sim.aeons_end.kernel.bots.harms import gravehold_cost, heal_worth, hurt_cost, token_cost
from sim.aeons_end.kernel.bots.holdings import destroying_worth, spare_breaches
from sim.aeons_end.kernel.bots.outlook import owning_worth, playing_worth, prices_of
from sim.aeons_end.kernel.bots.selections import selection_worth
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.opcodes import Aim, Flag, Op, Quantity
from sim.aeons_end.kernel.passives import count_on_table
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.terms import (
    MAX_AMOUNT,
    N_BREACHES,
    NEMESIS_TURN,
    NONE,
    CardType,
    Purse,
    Zone,
)
from sim.aeons_end.kernel.threats import counter_meant, latest_discard, n_token_minions
from sim.aeons_end.kernel.turn_order import spent_cards
from sim.core.compiling import compiled
from sim.core.references import count_bits

_SELECTING = sum(
    1 << op
    for op in (
        *(Op.MOVE, Op.MOVE_SPELLS, Op.CAST, Op.PLAY_GEM, Op.PREP),
        *(Op.FOCUS, Op.DESTROY_BREACH, Op.GAIN, Op.DEVOUR),
    )
)
_RESTRICTED_SHARE = 0.6


@compiled
def step_worth(
    kit: Kit, game: Game, mind: Mind, frame: Frame, instruction: Instruction, end: int
) -> float:
    op = instruction.op
    amount = amount_of(kit, game, frame, instruction, frame.seat)
    if instruction.flags & Flag.ALL:
        amount = MAX_AMOUNT
    if op == Op.HURT_GRAVEHOLD:
        return -gravehold_cost(kit, game, amount)
    if op == Op.HURT:
        if instruction.flags & Flag.TEAM:
            share = (amount + kit.n_players - 1) // kit.n_players
            return -kit.n_players * hurt_cost(kit, game, frame.seat, share)
        return -hurt_cost(kit, game, frame.seat, amount)
    if op == Op.DAMAGE:
        return _damage_worth(kit, game, frame, instruction, amount)
    if op >= Op.PEEK or op == Op.MINION:
        return _nemesis_step_worth(kit, game, frame, instruction, amount)
    if _SELECTING >> op & 1:
        return selection_worth(kit, game, mind, frame, instruction, end, amount)
    return _player_step_worth(kit, game, mind, frame, instruction, amount)


@compiled
def _damage_worth(kit: Kit, game: Game, frame: Frame, instruction: Instruction, amount: int) -> int:
    needs_minion = instruction.mode == Aim.MINION or instruction.mode == Aim.ANOTHER_MINION
    minions = count_bits(game.minions) + n_token_minions(kit, game)
    if needs_minion and minions <= (instruction.mode == Aim.ANOTHER_MINION):
        return 0
    return 0 if instruction.flags & Flag.ONLY_BONUS else amount + frame.bonus


@compiled
def _player_step_worth(
    kit: Kit, game: Game, mind: Mind, frame: Frame, instruction: Instruction, amount: int
) -> float:
    op, seat, weights = instruction.op, frame.seat, kit.brain.weights
    player = game.players[seat]
    if op == Op.HEAL:
        return heal_worth(kit, game, seat, amount)
    if op == Op.HEAL_GRAVEHOLD:
        return -gravehold_cost(kit, game, -amount)
    if op == Op.CURSE:
        corrupts = game.cursed & game.of_type[CardType.CORRUPTION]
        price = weights.curse_corruption if corrupts else weights.curse_card
        price += 0.0 if corrupts else weights.curse_scarce / (game.curses.n + 1)
        return -amount * price * (1 + 1 / (player.life + 1))
    prices = prices_of(kit, game, mind, seat)
    if op == Op.AETHER:
        share = 1.0 if instruction.mode == Purse.ANYTHING else _RESTRICTED_SHARE
        return share * amount * prices.aether if seat == game.active else 0.0
    if op == Op.PAY_AETHER:
        return -amount * prices.aether
    if op == Op.DISCOUNT:
        return _RESTRICTED_SHARE * amount * prices.aether if player.closed else 0.0
    if op == Op.CHARGE:
        return min(amount, player.capacity - player.charges) * prices.charge
    if op == Op.LOSE_CHARGES:
        return -min(amount, player.charges) * prices.charge
    if op == Op.DRAW:
        return amount * prices.draw
    if op == Op.UPGRADE_BREACH:
        gain = 0
        for breach in range(N_BREACHES):
            if (player.opened & instruction.mode) >> breach & 1:
                gain = max(gain, instruction.extra - player.bonuses[breach])
        return gain * prices.turns
    if op == Op.DOUBLE_PREP:
        return weights.turn_spell * max(-spare_breaches(game, seat), 1)
    if op != Op.MOVE_THIS or frame.card == NONE:
        return 0.0
    if instruction.to == Zone.GONE:
        return destroying_worth(kit, game, mind, frame.owner, frame.card)
    if instruction.to == Zone.DECK_TOP:
        return weights.turn_sooner * (playing_worth(kit, game, prices, frame.card) - prices.draw)
    kept = owning_worth(kit, game, prices_of(kit, game, mind, frame.owner), frame.card)
    return owning_worth(kit, game, prices, frame.card) - kept


@compiled
def _nemesis_step_worth(
    kit: Kit, game: Game, frame: Frame, instruction: Instruction, amount: int
) -> float:
    op, weights = instruction.op, kit.brain.weights
    if op == Op.ADD_TOKENS or op == Op.REMOVE_TOKENS:
        change = amount if op == Op.ADD_TOKENS else -amount
        return -token_cost(kit, game, counter_meant(kit, game, instruction), change)
    if op == Op.SIDE_ATTACK:
        return -weights.side_attack
    if op == Op.MINION or op == Op.ACTIVATE:
        return -weights.side_activation
    if op == Op.SUMMON:
        return -amount * weights.side_summon
    if op == Op.HEAL_NEMESIS:
        return -amount * weights.nemesis_heal
    if op == Op.LOSE:
        return -weights.life_defeat
    if op == Op.MILL:
        if kit.brain.minds_deck:
            return -amount * weights.nemesis_last_cards / max(game.deck.n, 1)
        return amount * weights.nemesis_mill
    if op == Op.REVIVE:
        place = latest_discard(kit, game, instruction.mode)
        life = kit.threats[game.discards.cards[place]].life if place != NONE else 0
        return -weights.nemesis_revive * amount * life
    if op == Op.EXTRA_DRAW or op == Op.REPEAT_ATTACK or op == Op.RESET_TURN_ORDER:
        return -weights.nemesis_turn
    if op == Op.SKIP_TURN_CARD:
        return -weights.nemesis_player_turn
    if op == Op.BURY_TURN_CARD:
        is_player = count_on_table(kit, game, Quantity.PLAYER_NEXT)
        return -weights.nemesis_delay if is_player else weights.nemesis_delay
    if op == Op.RETURN_TURN_CARD:
        cards = spent_cards(game) & instruction.extra
        frame.results.seat = NONE
        if cards >> NEMESIS_TURN:
            return -weights.nemesis_turn * min(amount, game.spent[NEMESIS_TURN])
        return weights.nemesis_player_turn if cards else 0.0
    if op == Op.ORDER_TURN_DECK:
        return weights.nemesis_delay
    return 0.0
