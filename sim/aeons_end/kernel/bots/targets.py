"""What the nemesis's cards in play threaten, and where damage does the most good."""

from sim.aeons_end.kernel.bots.harms import hurt_cost, token_cost
from sim.aeons_end.kernel.bots.outlook import profile_of
from sim.aeons_end.kernel.bots.picks import consider, start
from sim.aeons_end.kernel.bots.valuing import block_worth, fresh_frame
from sim.aeons_end.kernel.breaches import breach_bonus, spots_of
from sim.aeons_end.kernel.damage import damage_through, token_life
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.opcodes import Rule
from sim.aeons_end.kernel.passives import has_rule, holders_of, threat_in
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import NEMESIS, NONE, SWEEP, Phase
from sim.aeons_end.kernel.threats import kin_of, n_token_minions
from sim.core.compiling import compiled, compiled_apart
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit


@compiled
def harm_of(kit: Kit, game: Game, mind: Mind, effect: int, slot: int) -> float:
    return _weigh_harm(kit, game, mind, effect, slot) if effect else 0.0


@compiled_apart
def _weigh_harm(kit: Kit, game: Game, mind: Mind, effect: int, slot: int) -> float:
    fresh_frame(mind, game.active).slot = slot
    return -block_worth(kit, game, mind, effect)


@compiled
def threat_worth(kit: Kit, game: Game, mind: Mind, slot: int) -> float:
    """What it is worth to be rid of a minion or power."""
    outlook = mind.outlook
    if not outlook.weighed >> slot & 1:
        outlook.weighed |= 1 << slot
        if game.powers >> slot & 1:
            outlook.threats[slot] = harm_of(
                kit, game, mind, threat_in(kit, game, slot).effect, slot
            )
        else:
            outlook.threats[slot] = _minion_worth(kit, game, mind, slot)
    return outlook.threats[slot]


@compiled_apart
def _minion_worth(kit: Kit, game: Game, mind: Mind, slot: int) -> float:
    weights, card, race = kit.brain.weights, threat_in(kit, game, slot), mind.outlook.race
    if _is_the_job(kit, game, slot):
        return weights.side_job + weights.side_job_harm * harm_of(
            kit, game, mind, card.effect, slot
        )
    harm = weights.minion_harm * harm_of(kit, game, mind, card.persistent, slot)
    harm += weights.minion_passive if card.rules else 0.0
    worth = harm * race * weights.minion_turns / (race + weights.minion_turns)
    worth -= harm_of(kit, game, mind, card.on_death, slot)
    if kit.nemesis.can_be_outlasted and game.deck.n < race:
        worth += weights.minion_outlast * game.slots[slot].life / (game.deck.n + 1)
    return worth + (0.0 if game.side_minions >> slot & 1 else weights.minion_base)


@compiled
def _is_the_job(kit: Kit, game: Game, slot: int) -> bool:
    return game.side_minions >> slot & 1 != 0 and has_rule(game.rules, Rule.FALLS_WITH_SIDE_DECK)


@compiled
def prepped_damage(kit: Kit, game: Game, spots: Mask) -> float:
    total = 0.0
    while spots:
        spot = lowest_bit(spots)
        spots &= spots - 1
        total += profile_of(kit, game, game.spells[spot]).damage + breach_bonus(game, spot)
    return total


@compiled
def note_firepower(kit: Kit, game: Game, mind: Mind) -> None:
    """The damage that can follow in this turn, and that the whole team has prepped."""
    own = game.prepped & spots_of(game.active) if game.phase == Phase.CASTING else 0
    mind.own_damage = prepped_damage(kit, game, own)
    others = game.prepped & ~own if game.minions else 0
    mind.team_damage = mind.own_damage + prepped_damage(kit, game, others)


@compiled
def best_target(kit: Kit, game: Game, mind: Mind, targets: Mask, amount: int, reach: Mask) -> None:
    """Put it in `mind.target`. `note_firepower` comes first."""
    start(mind.target)
    while targets:
        target = lowest_bit(targets)
        targets &= targets - 1
        through = damage_through(kit, game, target, amount, reach)
        if target == NEMESIS:
            worth = _nemesis_hit_worth(kit, game, mind, through)
        elif target > NEMESIS:
            worth = _token_hit_worth(kit, game, through, target == SWEEP)
        else:
            worth = _minion_hit_worth(kit, game, mind, target, through)
        consider(mind.target, target, worth)


@compiled
def _nemesis_hit_worth(kit: Kit, game: Game, mind: Mind, amount: int) -> float:
    weights, life = kit.brain.weights, game.nemesis_life
    worth = amount * (1 + weights.race_finish / life)
    if amount and amount + (0.0 if mind.outlook.armor else mind.own_damage) >= life:
        worth += 2 * weights.life_defeat
    worth -= harm_of(kit, game, mind, kit.nemesis.on_hit, NONE)
    fragile = holders_of(kit, game, Rule.FRAGILE) & game.powers if amount else 0
    while fragile:
        worth += weights.power_fragile * threat_worth(kit, game, mind, lowest_bit(fragile))
        fragile &= fragile - 1
    return worth


@compiled
def _token_hit_worth(kit: Kit, game: Game, amount: int, sweeping: bool) -> float:
    reached = n_token_minions(kit, game) if sweeping else 1
    killed = min((game.turn.token_wounds + amount) // token_life(kit, game), reached)
    worth = -token_cost(kit, game, kit.nemesis.token_counter, -killed)
    if sweeping:
        worth -= hurt_cost(kit, game, max(game.active, 0), kit.nemesis.sweep_price)
    return worth


@compiled
def _wounding_worth(kit: Kit, game: Game, mind: Mind, slot: int, left: int) -> float:
    """A wound weakens some minions and enrages others. It is tried, and taken back."""
    minion, effect = game.slots[slot], threat_in(kit, game, slot).persistent
    life, before = minion.life, harm_of(kit, game, mind, effect, slot)
    minion.life = left
    after = harm_of(kit, game, mind, effect, slot)
    minion.life = life
    weights = kit.brain.weights
    return (before - after) * (
        weights.minion_enraging if after > before else weights.minion_wounding
    )


@compiled
def _minion_hit_worth(kit: Kit, game: Game, mind: Mind, slot: int, amount: int) -> float:
    weights, minion = kit.brain.weights, game.slots[slot]
    worth, dealt = threat_worth(kit, game, mind, slot), min(amount, minion.life)
    is_the_job = _is_the_job(kit, game, slot)
    if game.side_minions >> slot & 1 and not is_the_job:
        worth += weights.side_minion + weights.side_crowd * count_bits(game.side_minions)
        worth += weights.side_kin * count_bits(kin_of(game, minion.kin))
    left = minion.life - dealt
    if left:
        share = weights.minion_partial
        if left <= mind.team_damage:
            share = (
                weights.minion_own_finish if left <= mind.own_damage else weights.minion_team_finish
            )
        worth *= share * dealt / minion.life
        if left > mind.own_damage and kit.brain.minds_life[minion.threat]:
            worth += _wounding_worth(kit, game, mind, slot, left)
    worth -= harm_of(kit, game, mind, threat_in(kit, game, slot).on_hit, slot)
    return worth + dealt if is_the_job else worth
