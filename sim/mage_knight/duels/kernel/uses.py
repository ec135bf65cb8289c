"""Playing a card, unit or skill, and the draws and rolls that follow."""

from sim.core.compiling import compiled
from sim.core.luck import below, mix
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.chance import befall, chance_due
from sim.mage_knight.combat.kernel.damage import count_wounds
from sim.mage_knight.combat.kernel.effects import begin, change_rules, gain_items, take_harm
from sim.mage_knight.combat.kernel.mana import gain_mana, pay, take_die
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.tasks import card_bonus, points_of
from sim.mage_knight.combat.kernel.terms import (
    N_BASICS,
    N_FACES,
    TAKE_DIE,
    Chance,
    Element,
    Face,
    Measure,
    Per,
    Points,
    Trait,
)
from sim.mage_knight.duels.kernel.exchanges import attack_elements
from sim.mage_knight.duels.kernel.log import note, note_three
from sim.mage_knight.duels.kernel.records import Arena, Duel, Fighter, Move
from sim.mage_knight.duels.kernel.terms import MAX_LOOSE, PAYMENT_BITS, Event, Stage
from sim.mage_knight.duels.kernel.units import affect, count_enemies, lower_share


@compiled
def play(arena: Arena, duel: Duel, move: Move) -> None:
    seat = duel.actor
    kit, state = arena.kits[seat], duel.fighters[seat].state
    option = kit.options[move.what]
    used = state.ready
    begin(kit, state, move.what, 0)
    state.n_pending = 0
    used ^= state.ready
    note_three(arena, duel, Event.PLAYED, seat, move.what, used, move.target)
    _pay_costs(arena, duel, option, move.payments)
    _put_away(arena, duel, option, used)
    if option.points:
        _add_points(arena, duel, option, move.target)
    _suffer(arena, duel, option)
    if option.traits & Trait.MAKES_MANA:
        gain_mana(state, option)
    if option.traits & Trait.LASTING:
        change_rules(kit, state, option)
        gain_items(kit, state, option)
        _change_units(arena, duel, option, move.target)
    state.tally[Measure.CARD_FAME] += option.fame
    if option.spell_colour < N_BASICS:
        state.spells_cast[option.spell_colour] += 1
        state.tally[Measure.CARD_FAME] += state.spell_fame[option.spell_colour]


@compiled
def pay_cost(kit: Kit, state: State, option: Option, cost: int, payment: int) -> None:
    if cost >= TAKE_DIE:
        take_die(kit, state, option, payment)
    else:
        pay(kit, state, payment)


@compiled
def _pay_costs(arena: Arena, duel: Duel, option: Option, payments: int) -> None:
    seat = duel.actor
    state = duel.fighters[seat].state
    due = state.token_due
    had = state.tokens[lowest_bit(due)] if due else 0
    for place in range(option.n_costs):
        cost = option.costs[place]
        payment = payments >> place * PAYMENT_BITS & (1 << PAYMENT_BITS) - 1
        if cost >= TAKE_DIE:
            note(arena, duel, Event.DIE_TAKEN, seat, payment, 0)
        else:
            note(arena, duel, Event.PAID, seat, cost, payment)
        pay_cost(arena.kits[seat], state, option, cost, payment)
    state.token_due = due if due and state.tokens[lowest_bit(due)] == had else 0
    drop_due_token(state)


@compiled
def drop_due_token(state: State) -> None:
    """A token that had to be spent at once, and was not, is lost."""
    if state.token_due:
        state.tokens[lowest_bit(state.token_due)] -= 1
        state.token_due = 0


@compiled
def add_loose(fighter: Fighter, card: int) -> None:
    if fighter.n_loose < MAX_LOOSE:
        fighter.loose[fighter.n_loose] = card
        fighter.n_loose += 1


@compiled
def _put_away(arena: Arena, duel: Duel, option: Option, used: Mask) -> None:
    """An artifact that is trashed or attached cannot be stolen, but a banner that gives way can."""
    corner, fighter = arena.corners[duel.actor], duel.fighters[duel.actor]
    others = used & arena.kits[duel.actor].cards & ~corner.artifacts
    if option.banner or option.trashed > count_bits(others):
        fighter.held &= ~used
    if option.banner and fighter.state.banners[option.unit]:
        add_loose(fighter, corner.banner_cards[fighter.state.banners[option.unit]])


@compiled
def _counted_points(arena: Arena, duel: Duel, option: Option) -> int:
    if option.per == Per.ENEMY:
        count = count_enemies(arena, duel)
    elif option.per == Per.ICON:
        elements = attack_elements(duel) if duel.stage == Stage.BLOCK else 0
        count = count_bits(elements >> Element.FIRE) + (elements >> Element.COLDFIRE)
    else:
        return points_of(arena.kits[duel.actor], duel.fighters[duel.actor].state, option)
    return option.amount + min(option.counted_limit, option.bonus * count)


@compiled
def _add_points(arena: Arena, duel: Duel, option: Option, target: Mask) -> None:
    kit, state, exchange = arena.kits[duel.actor], duel.fighters[duel.actor].state, duel.exchange
    points, amount = option.points, _counted_points(arena, duel, option)
    if option.traits & Trait.CARD:
        amount += card_bonus(state, points)
    if option.traits & Trait.UNIT and (points == Points.ATTACK or points == Points.BLOCK):
        banner = kit.banners[state.banners[option.unit]]
        amount += state.unit_bonus.points + banner.points
        state.tally[Measure.CARD_FAME] += state.unit_bonus.fame + banner.fame
    note(arena, duel, Event.SCORED, duel.actor, amount, 0)
    if points == Points.MOVE and duel.stage == Stage.STRIKE:
        exchange.attack_move += amount
    elif points == Points.MOVE:
        exchange.block_move += amount
    elif points == Points.INFLUENCE:
        exchange.influence += amount
    elif points == Points.WEAKEN:
        lower_share(duel, lowest_bit(target), amount)
    else:
        pool = exchange.swift_block if option.traits & Trait.ANTISWIFT else exchange.block
        pool = exchange.attack if points == Points.ATTACK else pool
        pool.points[option.element] += amount
        pool.points[option.extra_element] += option.extra
        if option.traits & Trait.UNIT and points == Points.ATTACK:
            exchange.attackers |= 1 << option.unit
            exchange.shares[option.unit].points[option.element] += amount
            exchange.shares[option.unit].points[option.extra_element] += option.extra


@compiled
def _roll(duel: Duel) -> int:
    duel.n_chances += 1
    return below(mix(duel.luck, duel.n_chances), N_FACES)


@compiled
def _suffer(arena: Arena, duel: Duel, option: Option) -> None:
    """The wounds of an option that gives points land when the go ends."""
    seat = duel.actor
    kit, state = arena.kits[seat], duel.fighters[seat].state
    wounds, hand = state.wounds_taken, state.ready & kit.cards
    take_harm(kit, state, option)
    note_wounds(arena, duel, seat, wounds, hand, True)
    while state.wound_rolls:
        state.wound_rolls -= 1
        face = _roll(duel)
        note(arena, duel, Event.ROLLED, seat, Chance.WOUNDS, face)
        if face == Face.RED or face == Face.BLACK:
            state.due_wounds += 1
            count_wounds(state, 1)
    if option.traits & Trait.WOUNDS_UNIT:
        note(arena, duel, Event.UNIT_WOUNDED, seat, option.unit, 1)


@compiled
def note_wounds(arena: Arena, duel: Duel, seat: int, had: int, hand: Mask, is_own: bool) -> None:
    """Tell what has become of a hero who had so many wounds, and this hand."""
    taken = duel.fighters[seat].state.wounds_taken
    if taken > had:
        note(arena, duel, Event.WOUNDED, seat, taken - had, is_own)
    if had < arena.kits[seat].hand_limit <= taken:
        note(arena, duel, Event.KNOCKED_OUT, seat, hand, 0)


@compiled
def _change_units(arena: Arena, duel: Duel, option: Option, target: Mask) -> None:
    if option.traits & Trait.RISING_MOVE:
        picked = count_bits(target)
        duel.exchange.block_move -= picked * (picked - 1) // 2
    if option.on_picked.acts or option.traits & Trait.CANCELS:
        affect(arena, duel, option, option.on_picked, target)
    if option.on_all.acts:
        affect(arena, duel, option, option.on_all, duel.fighters[1 - duel.actor].state.shields)


@compiled
def settle_chances(arena: Arena, duel: Duel) -> None:
    """Draws, rolls and gains. They wait until the option's discards are made."""
    seat = duel.actor
    kit, fighter = arena.kits[seat], duel.fighters[seat]
    state = fighter.state
    state.ready |= state.arriving
    state.shields |= state.arriving & kit.units
    state.arriving = 0
    while chance_due(state):
        if state.draws:
            drawn = fighter.deck[fighter.n_drawn]
            fighter.n_drawn += 1
            duel.n_chances += 1
            note(arena, duel, Event.DREW, seat, drawn, 0)
        else:
            drawn = _roll(duel)
            note(arena, duel, Event.ROLLED, seat, chance_due(state), drawn)
        befall(kit, state, 1, drawn)
