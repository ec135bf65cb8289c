"""What it is worth to move a player's cards and spells, and to work on their breaches."""

from sim.aeons_end.kernel.bots.harms import hurt_cost
from sim.aeons_end.kernel.bots.outlook import owning_worth, playing_worth, prices_of, profile_of
from sim.aeons_end.kernel.breaches import breach_bonus, empty_breaches, spots_in
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.opcodes import Flag
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import LAST_STEP, CardType, Phase, Zone
from sim.aeons_end.kernel.zones import card_of, count_in
from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit


@compiled
def spare_breaches(game: Game, seat: int) -> int:
    """The open breaches left once the spells in hand are prepped; negative if some must wait."""
    player = game.players[seat]
    breaches = player.opened
    if seat == game.active and game.phase == Phase.MAIN:
        breaches &= empty_breaches(game, seat)
    return count_bits(breaches) - count_in(player.hand, game.of_type[CardType.SPELL])


@compiled
def hand_worth(kit: Kit, game: Game, mind: Mind, seat: int, card: int, arriving: bool) -> float:
    """What having a card in hand is worth."""
    weights, worth = (
        kit.brain.weights,
        playing_worth(kit, game, prices_of(kit, game, mind, seat), card),
    )
    if not game.of_type[CardType.SPELL] >> card & 1:
        return worth
    has_room = spare_breaches(game, seat) >= arriving
    return worth * (weights.turn_spell if has_room else weights.turn_stuck_spell)


@compiled
def destroying_worth(kit: Kit, game: Game, mind: Mind, seat: int, card: int) -> float:
    weights = kit.brain.weights
    worth = weights.deck_destroying - owning_worth(
        kit, game, prices_of(kit, game, mind, seat), card
    )
    if game.cursed >> card & 1:
        worth += weights.curse_destroying + weights.curse_return / (game.curses.n + 1)
    return worth - (hurt_cost(kit, game, seat, 1) if card_of(kit, game, card).on_destroy else 0.0)


@compiled
def moving_worth(
    kit: Kit, game: Game, mind: Mind, instruction: Instruction, seat: int, card: int
) -> float:
    """For one card of a MOVE."""
    source, goal, sooner = instruction.mode, instruction.to, kit.brain.weights.turn_sooner
    prices = prices_of(kit, game, mind, seat)
    worth = 0.0
    if source == Zone.HAND:
        worth -= hand_worth(kit, game, mind, seat, card, False)
    elif source == Zone.DECK_TOP:
        worth -= sooner * (playing_worth(kit, game, prices, card) - prices.draw)
    if goal == Zone.GONE:
        worth += destroying_worth(kit, game, mind, seat, card)
    elif goal == Zone.HAND or goal == Zone.YOUR_HAND:
        worth += hand_worth(kit, game, mind, seat, card, True)
    elif goal == Zone.DECK_TOP:
        worth += sooner * (playing_worth(kit, game, prices, card) - prices.draw)
    return worth


@compiled
def spell_worth(kit: Kit, game: Game, spot: int) -> float:
    """What casting a prepped spell typically gives."""
    profile = profile_of(kit, game, game.spells[spot])
    return profile.damage + profile.support - profile.held + breach_bonus(game, spot)


@compiled
def unprepping_worth(kit: Kit, game: Game, mind: Mind, goal: int, spot: int) -> float:
    worth = -kit.brain.weights.turn_lost_spell * spell_worth(kit, game, spot)
    if goal == Zone.GONE:
        worth += destroying_worth(kit, game, mind, spot >> 3, game.spells[spot])
    return worth


@compiled
def casting_worth(kit: Kit, game: Game, instruction: Instruction, spot: int) -> float:
    """A spell that is used up would have been cast anyway, so it gains only time and room."""
    weights, worth = kit.brain.weights, spell_worth(kit, game, spot)
    share = weights.turn_early_cast
    if instruction.to == Zone.PREPPED or instruction.flags & Flag.TWICE:
        share = 1.0
    elif instruction.to != Zone.DISCARD and instruction.to != Zone.GONE:
        share += weights.turn_spell
    elif spare_breaches(game, spot >> 3) < 0:
        share += weights.breach_tempo
    return share * worth + instruction.extra


@compiled
def opening_worth(kit: Kit, game: Game, mind: Mind, seat: int, breach: int) -> float:
    prices = prices_of(kit, game, mind, seat)
    bonus = game.players[seat].bonuses[breach]
    return prices.breach + kit.brain.weights.breach_bonus * bonus * prices.turns


@compiled
def prepping_worth(kit: Kit, game: Game, mind: Mind, seat: int, breach: int) -> float:
    """What it gives that a closed breach can take a waiting spell in this turn."""
    spells = game.players[seat].hand.kinds & game.of_type[CardType.SPELL]
    if not spells or seat != game.active or spare_breaches(game, seat) >= 0:
        return 0.0
    if game.turn.focused >> breach & 1 or spots_in(game, seat, 1 << breach):
        return 0.0
    prices, best = prices_of(kit, game, mind, seat), 0.0
    while spells:
        best = max(best, playing_worth(kit, game, prices, lowest_bit(spells)))
        spells &= spells - 1
    return kit.brain.weights.breach_tempo * (best + prices.draw)


@compiled
def focusing_worth(kit: Kit, game: Game, mind: Mind, seat: int, breach: int) -> float:
    step, costs = game.players[seat].steps[breach], kit.breaches[breach].open_costs
    share = 1.0
    if step < LAST_STEP:
        saved = (costs[step] - costs[step + 1]) / max(costs[step], 1)
        share = kit.brain.weights.breach_focus * saved
    worth = share * opening_worth(kit, game, mind, seat, breach)
    return worth + prepping_worth(kit, game, mind, seat, breach)


@compiled
def breach_loss(kit: Kit, game: Game, mind: Mind, seat: int, breach: int) -> float:
    player = game.players[seat]
    loss = 1 + opening_worth(kit, game, mind, seat, breach)
    if player.closed >> breach & 1:
        loss /= 1 + kit.breaches[breach].open_costs[player.steps[breach]]
    spots = spots_in(game, seat, 1 << breach)
    return loss + (spell_worth(kit, game, lowest_bit(spots)) if spots else 0.0)
