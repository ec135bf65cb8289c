"""The `steady` bot's own turn."""

from sim.aeons_end.kernel.bots.answers import answer, breach_appeal
from sim.aeons_end.kernel.bots.brain import GRAIN
from sim.aeons_end.kernel.bots.holdings import spare_breaches, spell_worth
from sim.aeons_end.kernel.bots.outlook import (
    look_around,
    prices_of,
    profile_of,
)
from sim.aeons_end.kernel.bots.picks import WORST, consider, start
from sim.aeons_end.kernel.bots.spending import best_purchase, costs_aether, relief
from sim.aeons_end.kernel.bots.targets import best_target, note_firepower, prepped_damage
from sim.aeons_end.kernel.bots.valuing import block_worth, fresh_frame
from sim.aeons_end.kernel.breaches import breach_bonus, breaches_of
from sim.aeons_end.kernel.casting import mage_of
from sim.aeons_end.kernel.damage import targets_for
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.margins import job_left
from sim.aeons_end.kernel.mind import Mind
from sim.aeons_end.kernel.moves import (
    breaches_to_prep,
    can_buy_off,
    can_use_ability,
    move,
    playable_cards,
    spells_in_hand,
    usable_spells,
)
from sim.aeons_end.kernel.passives import threat_in
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import NONE, PASS, Act, Ask, Zone
from sim.aeons_end.kernel.threats import n_token_minions
from sim.aeons_end.kernel.zones import card_of
from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit

_FIRST = 100.0
"""Enough to put a spell ahead of all others in the order of casting."""


@compiled
def choose_steadily(kit: Kit, game: Game, mind: Mind) -> int:
    look_around(kit, game, mind)
    if game.decision.kind == Ask.MOVE:
        return _next_move(kit, game, mind)
    if game.decision.kind == Ask.CAST:
        return _next_cast(kit, game, mind)
    return answer(kit, game, mind)


@compiled
def _next_cast(kit: Kit, game: Game, mind: Mind) -> int:
    """The spell whose best hit gains most over its plain damage. Those that count others lead."""
    spots = game.decision.options & ~(1 << PASS)
    n_kept = spare_breaches(game, game.active)
    if n_kept <= 0 and not spots & spots - 1:
        return lowest_bit(spots)
    contested = game.minions or game.rules or n_token_minions(kit, game)
    if contested:
        note_firepower(kit, game, mind)
    start(mind.pick)
    aimed, gain = NONE, 0.0
    while spots:
        spot = lowest_bit(spots)
        spots &= spots - 1
        profile = profile_of(kit, game, game.spells[spot])
        expected = profile.damage + breach_bonus(game, spot)
        damage = int(expected + 0.5)
        if contested and (game.rules or aimed != int(GRAIN * expected)):
            aimed = int(GRAIN * expected)
            gain = _aiming_gain(kit, game, mind, spot, expected)
        if n_kept > 0 and _is_better_kept(kit, game, mind, spot, gain):
            n_kept -= count_bits(breaches_of(game, spot))
            continue
        order = gain - kit.brain.weights.token_armor_order * mind.outlook.armor * damage
        consider(mind.pick, spot, order + _FIRST * profile.counts_spells)
    return mind.pick.option


@compiled
def _aiming_gain(kit: Kit, game: Game, mind: Mind, spot: int, expected: float) -> float:
    damage = int(expected + 0.5)
    mind.own_damage -= expected
    mind.team_damage -= expected
    best_target(kit, game, mind, targets_for(kit, game, damage), damage, breaches_of(game, spot))
    mind.own_damage += expected
    mind.team_damage += expected
    return mind.target.value - damage


@compiled
def _is_better_kept(kit: Kit, game: Game, mind: Mind, spot: int, gain: float) -> bool:
    """A spell in a breach that nothing else needs can work from there, or stay out of the deck."""
    weights, seat, card = kit.brain.weights, game.active, game.spells[spot]
    kept = weights.turn_keep * profile_of(kit, game, card).held
    kept += weights.turn_keep_thin * prices_of(kit, game, mind, seat).draw
    if kept <= spell_worth(kit, game, spot) + gain:
        return False
    if breaches_of(game, spot) & game.players[seat].closed:
        return False
    return job_left(kit, game) > prepped_damage(kit, game, game.prepped) + weights.turn_last_push


@compiled
def _next_move(kit: Kit, game: Game, mind: Mind) -> int:
    choice = best_prep(kit, game, mind) if spells_in_hand(game) else 0
    if not choice and game.powers & ~mind.outlook.declined_slots:
        choice = _buy_off_with_cards(kit, game, mind)
    if not choice:
        choice = _next_card(kit, game, mind)
    if not choice and game.watchful:
        choice = _use_spell(kit, game, mind)
    if not choice:
        choice = _use_ability(kit, game, mind)
    if not choice and game.turn.aether + game.turn.restricted + game.turn.discount > 1:
        choice = best_purchase(kit, game, mind)
    return choice


@compiled
def best_prep(kit: Kit, game: Game, mind: Mind) -> int:
    """The best spell that fits goes to the best breach. END if none fits."""
    spells, seat = spells_in_hand(game), game.active
    best, breaches, most = 0, 0, WORST
    while spells:
        card = lowest_bit(spells)
        spells &= spells - 1
        profile, room = profile_of(kit, game, card), breaches_to_prep(kit, game, card)
        if room and profile.damage + profile.support > most:
            best, breaches, most = card, room, profile.damage + profile.support
    if not breaches & breaches - 1:
        return move(Act.PREP, best, lowest_bit(breaches)) if breaches else Act.END.value
    # A spell that fits any breach leaves the good ones to those that wait.
    sign = -1 if card_of(kit, game, best).any_breach and spare_breaches(game, seat) < 0 else 1
    start(mind.pick)
    while breaches:
        breach = lowest_bit(breaches)
        breaches &= breaches - 1
        consider(mind.pick, breach, sign * breach_appeal(kit, game, seat, breach))
    return move(Act.PREP, best, mind.pick.option)


@compiled
def _buy_off_with_cards(kit: Kit, game: Game, mind: Mind) -> int:
    """These prices are paid before the hand is played."""
    slots = game.powers & ~mind.outlook.declined_slots
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        price = threat_in(kit, game, slot).to_discard
        if price and not costs_aether(kit, game, slot) and can_buy_off(kit, game, slot):
            worth = relief(kit, game, mind, slot)
            fresh_frame(mind, game.active).slot = slot
            if worth + block_worth(kit, game, mind, price) > 0:
                return move(Act.BUY_OFF, slot, 0)
        mind.outlook.declined_slots |= 1 << slot
    return Act.END.value


@compiled
def _next_card(kit: Kit, game: Game, mind: Mind) -> int:
    """Cards that use the hand go first, then the plain gems, and then the rest."""
    cards = playable_cards(game) & ~mind.outlook.declined_cards
    plain = cards & game.plain
    cards ^= plain
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        profile = profile_of(kit, game, card)
        if plain and not profile.uses_hand:
            continue
        if not profile.is_risky or _is_worth_playing(kit, game, mind, card):
            return move(Act.PLAY, card, 0)
        mind.outlook.declined_cards |= 1 << card
    return Act.PLAY_PLAIN.value if plain else Act.END.value


@compiled
def _is_worth_playing(kit: Kit, game: Game, mind: Mind, card: int) -> bool:
    """A card that is not played clogs the next hand."""
    frame = fresh_frame(mind, game.active)
    frame.card, frame.home = card, Zone.PLAYED.value
    worth = block_worth(kit, game, mind, card_of(kit, game, card).effect)
    return worth > -kit.brain.weights.turn_unplayed * prices_of(kit, game, mind, game.active).draw


@compiled
def _use_spell(kit: Kit, game: Game, mind: Mind) -> int:
    spots = usable_spells(kit, game) & ~mind.outlook.declined_spots
    while spots:
        spot = lowest_bit(spots)
        spots &= spots - 1
        frame = fresh_frame(mind, game.active)
        frame.card, frame.spot = game.spells[spot], spot
        if block_worth(kit, game, mind, card_of(kit, game, frame.card).use) > 0:
            return move(Act.USE, spot, 0)
        mind.outlook.declined_spots |= 1 << spot
    return Act.END.value


@compiled
def _use_ability(kit: Kit, game: Game, mind: Mind) -> int:
    """An ability waits until it gives a fair share of its usual worth, unless time is short."""
    outlook = mind.outlook
    for seat in range(kit.n_players):
        if can_use_ability(kit, game, seat) and not outlook.declined_seats >> seat & 1:
            usual = prices_of(kit, game, mind, seat).ability
            patience = kit.brain.weights.charge_patience * min(outlook.nemesis_turns / 3, 1.0)
            fresh_frame(mind, seat)
            if block_worth(kit, game, mind, mage_of(kit, game, seat).ability) > patience * usual:
                return move(Act.ABILITY, seat, 0)
            outlook.declined_seats |= 1 << seat
    return Act.END.value
