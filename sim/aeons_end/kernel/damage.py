"""Damage dealt by the players (AE-24, AE-25).

A `reach` is the mask of breaches that a spell was cast from, and 0 for other damage.
"""

from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.life import hurt
from sim.aeons_end.kernel.log import end_game, log
from sim.aeons_end.kernel.opcodes import Rule
from sim.aeons_end.kernel.passives import (
    aligned_breaches,
    has_rule,
    holders_of,
    own_rule,
    threat_in,
    total_rule,
)
from sim.aeons_end.kernel.stack import push_slot, push_times
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import (
    MAX_AMOUNT,
    NEMESIS,
    NONE,
    SWEEP,
    TOKEN,
    TOKEN_SUBJECT,
    Ending,
    Event,
)
from sim.aeons_end.kernel.threats import kill, leave_play, move_counter, n_token_minions
from sim.core.compiling import compiled, compiled_apart
from sim.core.records import Mask
from sim.core.references import lowest_bit


@compiled
def token_life(kit: Kit, game: Game) -> int:
    return kit.nemesis.token_life + total_rule(kit, game, Rule.TOKEN_LIFE)


@compiled
def targets_for(kit: Kit, game: Game, amount: int) -> Mask:
    targets = game.minions | 1 << NEMESIS
    n_tokens = n_token_minions(kit, game)
    if n_tokens:
        targets |= 1 << TOKEN
        spills = n_tokens > 1 and amount > token_life(kit, game) - game.turn.token_wounds
        if spills and kit.nemesis.sweep_price != NONE:
            targets |= 1 << SWEEP
    if game.rules:
        taunting = holders_of(kit, game, Rule.TAUNT) & targets
        if holders_of(kit, game, Rule.SIDE_TAUNT):
            taunting |= game.side_minions
        if taunting:
            return taunting
    return targets


@compiled
def damage_through(kit: Kit, game: Game, target: int, amount: int, reach: Mask) -> int:
    """What is left of a hit after the target's passives."""
    return _soften(kit, game, target, amount, reach) if game.rules and target <= NEMESIS else amount


@compiled_apart
def _soften(kit: Kit, game: Game, target: int, amount: int, reach: Mask) -> int:
    if target != NEMESIS and not threat_in(kit, game, target).rules:
        return amount
    if own_rule(kit, game, target, Rule.IMMUNE):
        return 0
    if target == NEMESIS and holders_of(kit, game, Rule.SHIELDS_NEMESIS):
        return 0
    if reach and not reach & aligned_breaches(kit, game, target):
        cap = total_rule(kit, game, Rule.MISALIGNED_CAP)
        amount = min(amount, cap) if cap else (amount + 1) // 2
    amount = max(amount - own_rule(kit, game, target, Rule.ARMOR), 0)
    cap = own_rule(kit, game, target, Rule.HIT_CAP)
    return min(amount, cap) if cap else amount


@compiled
def hit(kit: Kit, game: Game, seat: int, target: int, amount: int, reach: Mask) -> bool:
    """Deal one instance of damage. Returns whether it killed a minion of the nemesis deck."""
    amount = damage_through(kit, game, target, amount, reach)
    game.turn.dealt = min(game.turn.dealt + amount, MAX_AMOUNT)
    if target == NEMESIS:
        _hit_nemesis(kit, game, seat, amount)
        return False
    if target > NEMESIS:
        _hit_tokens(kit, game, seat, amount, target == SWEEP)
        return False
    minion, card = game.slots[target], threat_in(kit, game, target)
    minion.life = max(minion.life - amount, 0)
    log(kit, game, Event.DAMAGE, seat, minion.threat, amount, minion.life)
    if not minion.life:
        kill(kit, game, target, seat)
    push_slot(kit, game, card.on_hit, seat, target)
    return minion.life == 0 and card.tier > 0


@compiled
def _hit_nemesis(kit: Kit, game: Game, seat: int, amount: int) -> None:
    game.nemesis_life = max(game.nemesis_life - amount, 0)
    log(kit, game, Event.DAMAGE, seat, NONE, amount, game.nemesis_life)
    if not game.nemesis_life:
        end_game(kit, game, Ending.NEMESIS_SLAIN)
    if amount and has_rule(game.rules, Rule.FRAGILE):
        fragile = holders_of(kit, game, Rule.FRAGILE) & ~(1 << NEMESIS)
        while fragile:
            leave_play(kit, game, lowest_bit(fragile), False)
            fragile &= fragile - 1
    push_times(kit, game, kit.nemesis.on_hit, seat, 1)


@compiled
def _hit_tokens(kit: Kit, game: Game, seat: int, amount: int, sweeping: bool) -> None:
    """Hits go to the one wounded token minion first."""
    life, wounds = token_life(kit, game), game.turn.token_wounds + amount
    reached = n_token_minions(kit, game) if sweeping else 1
    killed = min(wounds // life, reached)
    game.turn.token_wounds = wounds - killed * life if killed < reached else 0
    log(kit, game, Event.DAMAGE, seat, TOKEN_SUBJECT, amount, killed)
    move_counter(kit, game, kit.nemesis.token_counter, -killed, seat)
    if sweeping:
        hurt(kit, game, seat, kit.nemesis.sweep_price)
