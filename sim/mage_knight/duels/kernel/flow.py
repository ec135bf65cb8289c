"""The course of a duel: `apply` makes a move, and runs on to the next decision."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import clear_record, lowest_bit
from sim.mage_knight.combat.kernel.damage import count_wounds, take_wounds
from sim.mage_knight.combat.kernel.mana import gain_crystals
from sim.mage_knight.combat.kernel.records import Kit
from sim.mage_knight.combat.kernel.tasks import card_bonus
from sim.mage_knight.combat.kernel.terms import N_FACES, Measure, Phase, Points, Reach, Rule
from sim.mage_knight.duels.kernel.exchanges import attack_elements, attack_value, block_value
from sim.mage_knight.duels.kernel.log import note, note_three
from sim.mage_knight.duels.kernel.records import Arena, Duel, Move
from sim.mage_knight.duels.kernel.terms import (
    AGGRESSOR,
    DEFENDER,
    NONE,
    THEFT_PRICE,
    Act,
    Event,
    Stage,
)
from sim.mage_knight.duels.kernel.units import is_behind_walls, wound_unit, wounding_price
from sim.mage_knight.duels.kernel.uses import (
    add_loose,
    drop_due_token,
    note_wounds,
    play,
    settle_chances,
)


@compiled
def start(arena: Arena, duel: Duel) -> None:
    """Begin a duel whose luck, states, decks and loose artifacts are set, and the rest zero."""
    duel.winner = NONE
    for seat in range(2):
        kit, fighter = arena.kits[seat], duel.fighters[seat]
        state = fighter.state
        fighter.held = state.ready & kit.cards
        if fighter.is_partial:
            fighter.benched = state.ready & ~(kit.cards | kit.units | _skills_out_of_turn(kit))
            state.ready ^= fighter.benched
            state.die_uses = state.wild_die_uses = 0
            state.rules |= Rule.NO_DIE
    _open_strike(arena, duel, DEFENDER)


@compiled
def _skills_out_of_turn(kit: Kit) -> Mask:
    """MK-G94. The draws that exclude each other are those that another's turn allows."""
    skills = 0
    for index in range(kit.n_options):
        if kit.options[index].rules & Rule.EXCLUSIVE_DRAW_USED:
            skills |= kit.options[index].needs[0]
    return skills


@compiled
def apply(arena: Arena, duel: Duel, move: Move) -> None:
    if move.act == Act.DONE:
        finish_go(arena, duel)
        return
    seat = duel.actor
    state = duel.fighters[seat].state
    if move.act == Act.PLAY:
        play(arena, duel, move)
    elif move.act == Act.SIDEWAYS:
        _lay_sideways(arena, duel, move.what)
    elif move.act == Act.DISCARD:
        note(arena, duel, Event.DISCARDED, seat, move.what, 0)
        state.ready ^= 1 << move.what
        state.owed -= 1
    elif move.act == Act.CRYSTAL:
        note(arena, duel, Event.CRYSTAL, seat, move.what, 0)
        gain_crystals(state, move.what, 1)
        state.gold_rolls -= 1
    else:
        _spend(arena, duel, move)
    if not state.owed:
        settle_chances(arena, duel)
    _share_source(duel, seat)
    _count_loose(arena, duel, seat)
    if duel.stage == Stage.STRIKE:
        _set_reach(arena, duel)


@compiled
def _share_source(duel: Duel, seat: int) -> None:
    """Each hero's state has a copy of the Source."""
    fighter, stale = duel.fighters[seat], duel.fighters[1 - seat].state.dice
    for face in range(N_FACES):
        fighter.n_dice_taken += stale[face] - fighter.state.dice[face]
        stale[face] = fighter.state.dice[face]


@compiled
def _lay_sideways(arena: Arena, duel: Duel, item: int) -> None:
    state, strikes = duel.fighters[duel.actor].state, duel.stage == Stage.STRIKE
    drop_due_token(state)
    amount = 1 + card_bonus(state, Points.ATTACK.value if strikes else Points.BLOCK.value)
    note(arena, duel, Event.SIDEWAYS, duel.actor, item, amount)
    state.ready ^= 1 << item
    state.tally[Measure.CARDS_PLAYED] += 1
    pool = duel.exchange.attack if strikes else duel.exchange.block
    pool.points[0] += amount


@compiled
def _count_loose(arena: Arena, duel: Duel, seat: int) -> None:
    corner, fighter = arena.corners[seat], duel.fighters[seat]
    gone = fighter.held & ~fighter.state.ready & corner.artifacts
    fighter.held = fighter.state.ready & arena.kits[seat].cards
    while gone:
        add_loose(fighter, corner.cards[lowest_bit(gone)])
        gone &= gone - 1


@compiled
def _wound_hero(arena: Arena, duel: Duel, seat: int, wounds: int, is_own: bool) -> None:
    kit, state = arena.kits[seat], duel.fighters[seat].state
    had, hand = state.wounds_taken, state.ready & kit.cards
    take_wounds(kit, state, wounds)
    note_wounds(arena, duel, seat, had, hand, is_own)
    _count_loose(arena, duel, seat)


@compiled
def _spend(arena: Arena, duel: Duel, move: Move) -> None:
    """MK-G98, MK-G99."""
    exchange, victim = duel.exchange, 1 - duel.striker
    fighter = duel.fighters[victim]
    if move.act == Act.WOUND_UNIT:
        exchange.damage -= wounding_price(arena, duel, victim, move.what, exchange.elements)
        wound_unit(arena, duel, victim, move.what)
    elif move.act == Act.WOUND_HERO:
        exchange.damage -= arena.kits[victim].hero_armor
        count_wounds(fighter.state, 1)
        _wound_hero(arena, duel, victim, 1, False)
    elif move.act == Act.RETREAT:
        note(arena, duel, Event.FORCED_RETREAT, duel.striker, arena.corners[victim].retreat_cost, 0)
        duel.winner, duel.stage = duel.striker, Stage.OVER
        duel.n_goes += 1
    else:
        _steal(arena, duel, move)


@compiled
def _steal(arena: Arena, duel: Duel, move: Move) -> None:
    """The artifact goes to the thief's discard pile, from where it can be stolen back."""
    thief, victim = duel.fighters[duel.striker], duel.fighters[1 - duel.striker]
    carrier = NONE
    if move.act == Act.STEAL:
        card = victim.loose[move.what]
        victim.n_loose -= 1
        victim.loose[move.what] = victim.loose[victim.n_loose]
    else:
        carrier = move.what
        card = arena.corners[1 - duel.striker].banner_cards[victim.state.banners[carrier]]
        victim.state.banners[carrier] = 0
    note(arena, duel, Event.STOLE, duel.striker, card, carrier)
    duel.exchange.damage -= THEFT_PRICE
    thief.n_thefts += 1
    add_loose(thief, card)


@compiled
def finish_go(arena: Arena, duel: Duel) -> None:
    seat = duel.actor
    state = duel.fighters[seat].state
    drop_due_token(state)
    duel.n_goes += 1
    if duel.stage == Stage.STRIKE:
        state.rules |= Rule.ATTACK_MADE
        _finish_strike(arena, duel)
    elif duel.stage == Stage.BLOCK:
        _finish_block(arena, duel)
    else:
        _open_strike(arena, duel, 1 - duel.striker)
    if state.due_wounds:
        _wound_hero(arena, duel, seat, state.due_wounds, True)
        state.due_wounds = 0


@compiled
def _finish_strike(arena: Arena, duel: Duel) -> None:
    """MK-G95, MK-G96."""
    striker, attack = duel.striker, attack_value(duel)
    if attack:
        note(arena, duel, Event.ATTACKED, striker, attack, attack_elements(duel))
        duel.passes = 0
        duel.n_attacks += 1
        duel.stage, duel.actor = Stage.BLOCK, 1 - striker
        duel.fighters[1 - striker].state.phase = Phase.BLOCK
        return
    note(arena, duel, Event.PASSED, striker, 0, 0)
    duel.passes += 1
    if duel.passes < 2:
        _open_strike(arena, duel, 1 - striker)
    elif duel.is_melee:
        duel.stage = Stage.OVER
    else:
        note(arena, duel, Event.MELEE, AGGRESSOR, 0, 0)
        duel.is_melee, duel.passes = 1, 0
        _open_strike(arena, duel, AGGRESSOR)


@compiled
def _finish_block(arena: Arena, duel: Duel) -> None:
    exchange, state = duel.exchange, duel.fighters[duel.actor].state
    attack, block = attack_value(duel), block_value(duel)
    exchange.damage, exchange.elements = max(0, attack - block), attack_elements(duel)
    note_three(arena, duel, Event.BLOCKED, duel.actor, block, exchange.damage, attack)
    prize = state.task.prize
    state.task.prize = 0
    if exchange.damage:
        duel.stage, duel.actor = Stage.SPEND, duel.striker
        return
    # MK-G102: only now has the block succeeded.
    state.ready |= prize
    state.offer &= ~prize
    while exchange.doomed:
        wound_unit(arena, duel, duel.striker, lowest_bit(exchange.doomed))
        exchange.doomed &= exchange.doomed - 1
    _open_strike(arena, duel, duel.actor)


@compiled
def _open_strike(arena: Arena, duel: Duel, seat: int) -> None:
    clear_record(duel.exchange)
    duel.stage, duel.striker, duel.actor = Stage.STRIKE, seat, seat
    for each in range(2):
        duel.fighters[each].state.phase = Phase.ATTACK if duel.is_melee else Phase.RANGED
    _set_reach(arena, duel)


@compiled
def _set_reach(arena: Arena, duel: Duel) -> None:
    task = duel.fighters[duel.striker].state.task
    task.reach_needed = Reach.MELEE
    if not duel.is_melee:
        task.reach_needed = Reach.RANGED + is_behind_walls(arena, duel, 1 - duel.striker)
