"""Playing out `game.battle`."""

from sim.core.compiling import compiled
from sim.core.references import clear_record, copy_record
from sim.mage_knight.combat.kernel.calls import solve_at, step_at
from sim.mage_knight.combat.kernel.records import State
from sim.mage_knight.combat.kernel.terms import (
    MAX_ENEMIES,
    MAX_ITEMS,
    N_BASICS,
    N_FACES,
    Act,
    Measure,
    Stage,
)
from sim.mage_knight.scenarios.kernel.decisions import ask, offer_pass, pop, push, take_answer
from sim.mage_knight.scenarios.kernel.deeds.hooks import on_fight_play, on_recruit
from sim.mage_knight.scenarios.kernel.deeds.standing import punish_mana
from sim.mage_knight.scenarios.kernel.deeds.terms import Play
from sim.mage_knight.scenarios.kernel.fights.following import follow
from sim.mage_knight.scenarios.kernel.fights.fortune import try_luck
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.fights.staging import stage
from sim.mage_knight.scenarios.kernel.fights.terms import TURN_RULES, Code
from sim.mage_knight.scenarios.kernel.fights.weighing import arm, fill_purse
from sim.mage_knight.scenarios.kernel.heroes import (
    add_unit,
    bond_of,
    gain_fame,
    gain_reputation,
    lose_unit,
    take_wounds,
)
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.piles import deal
from sim.mage_knight.scenarios.kernel.state import Frame, Game, Mana
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import (
    MAX_KINDS,
    MAX_PILE,
    NONE,
    Ask,
    Cause,
    Event,
    Task,
)

_MOST_CHANCES = MAX_ITEMS + MAX_ENEMIES


@compiled
def run_fight(table: Table, game: Game, desk: Desk, frame: Frame) -> None:
    """A frame whose task is from FIGHT up to DUEL.

    It sets `battle.defeated`, and applies all that befalls the hero, the units and the Source. The
    enemies' fame and reputation, and their tokens, are left to the caller.
    """
    seat = frame.seat
    if take_answer(game) == NONE:
        offer_pass(game)
        ask(game, Ask.FIGHT, seat)
        return
    pop(game)
    arm(table, game, desk, seat, game.heroes[seat].hand)
    fill_purse(game, seat, desk.purse)
    stage(table, game, desk, desk.purse, game.battle)
    open_course(game, desk)
    _play(table, game, desk)
    settle(table, game, desk)


@compiled
def settle(table: Table, game: Game, desk: Desk) -> None:
    """Give the hero at the desk what the course and the last state say. This may push frames."""
    seat = desk.arms.seat
    _settle_hero(table, game, desk)
    _settle_units(table, game, desk)
    _settle_mana(table, game, desk)
    for colour in range(N_FACES):
        if desk.course.colours_paid >> colour & 1:
            punish_mana(table, game, seat, colour)
    for number in range(desk.course.n_plays - 1, -1, -1):
        played = desk.course.plays[number]
        if played.code < Code.EARNED:
            is_card, is_unit = played.code < Code.UNIT, played.code < Code.SKILL
            act = Play.CARD if is_card else Play.UNIT if is_unit else Play.SKILL
            on_fight_play(
                table, game, seat, act, played.code % MAX_KINDS, played.side, played.faces
            )
    if desk.line.state.owed:
        push(game, Task.DISCARD, seat, desk.line.state.owed, 0)


@compiled
def open_course(game: Game, desk: Desk) -> None:
    course, arms, battle = desk.course, desk.arms, game.battle
    hero = game.heroes[arms.seat]
    clear_record(course)
    course.n_foes = battle.n_enemies
    for foe in range(battle.n_enemies):
        course.tokens[foe], course.enemies[foe] = foe, battle.enemies[foe]
    for unit in range(arms.n_units):
        troop = course.troops[unit]
        if unit < hero.n_units:
            copy_record(troop, hero.units[unit])
        else:
            troop.unit, troop.banner = arms.codes[unit] - Code.UNIT, NONE
    course.rules_before = desk.kit.start.rules


@compiled
def _play(table: Table, game: Game, desk: Desk) -> None:
    """Follow the plan up to a chance. What is left after that gets a search of its own."""
    kit, line, work = desk.kit, desk.line, desk.work
    for _ in range(_MOST_CHANCES + 1):
        kit.logging = 0
        solve_at(line, kit, work)
        kit.logging = 1
        cell = line.verdict.plan
        while cell and work.cells[cell].move.act != Act.LUCK:
            copy_record(line.move, work.cells[cell].move)
            _step(table, game, desk)
            cell = work.cells[cell].then
        while line.state.stage == Stage.CHANCE:
            try_luck(table, game, desk)
            _step(table, game, desk)
        if line.state.stage == Stage.END:
            return
        copy_record(kit.start, line.state)
        kit.resumes = 1


@compiled
def _step(table: Table, game: Game, desk: Desk) -> None:
    kit = desk.kit
    kit.n_logged = 0
    step_at(desk.line, kit, desk.work)
    for number in range(kit.n_logged):
        entry = kit.log[number]
        follow(table, game, desk, entry.event, entry.first, entry.second)


@compiled
def _settle_hero(table: Table, game: Game, desk: Desk) -> None:
    course, state, seat, battle = desk.course, desk.line.state, desk.arms.seat, game.battle
    hero = game.heroes[seat]
    battle.defeated = ~state.alive & (1 << battle.n_enemies) - 1
    take_wounds(table, game, seat, course.to_hand, course.to_discard, battle.cause)
    own_wounds = state.hand_wounds + state.due_wounds + course.wounds_spent - hero.hand_wounds
    take_wounds(table, game, seat, own_wounds, 0, Cause.OWN_CARD)
    hero.hand_wounds -= course.wounds_spent
    hero.discard_wounds += course.wounds_spent
    hero.used_skills |= desk.arms.skills & ~(state.ready >> desk.arms.first_skill)
    gain_fame(table, game, seat, state.tally[Measure.CARD_FAME])
    gain_reputation(table, game, seat, course.reputation)
    if course.summoned.n:
        deal(course.summoned, game.tokens[table.atlas.summoned_pile].discard, MAX_PILE)


@compiled
def _settle_units(table: Table, game: Game, desk: Desk) -> None:
    """Losses come first, since a recruit may take the command token of a unit that fell."""
    course, seat = desk.course, desk.arms.seat
    hero = game.heroes[seat]
    for unit in range(hero.n_units - 1, -1, -1):
        copy_record(hero.units[unit], course.troops[unit])
        if course.destroyed >> unit & 1:
            lose_unit(table, game, seat, unit)
    for unit in range(desk.arms.n_units):
        if course.recruited >> unit & 1:
            troop = course.troops[unit]
            troop.is_bonded = bond_of(table, hero) != NONE
            add_unit(table, game, seat, troop.unit, troop.is_bonded)
            copy_record(hero.units[hero.n_units - 1], troop)
            on_recruit(table, game, seat)
            if course.destroyed >> unit & 1:
                lose_unit(table, game, seat, hero.n_units - 1)


@compiled
def _settle_mana(table: Table, game: Game, desk: Desk) -> None:
    state, hero = desk.line.state, game.heroes[desk.arms.seat]
    for face in range(N_FACES):
        hero.turn.dice_out += game.source[face] - state.dice[face]
        game.source[face] = state.dice[face]
    for colour in range(N_BASICS):
        for _ in range(state.crystals[colour] - hero.crystals[colour]):
            note(table, game, Event.CRYSTAL, desk.arms.seat, colour, 0)
        hero.crystals[colour] = state.crystals[colour]
    hero.turn.mana.rules |= state.rules & ~desk.course.rules_before & TURN_RULES
    _leave_mana(hero.turn.mana, state)


@compiled
def _leave_mana(mana: Mana, state: State) -> None:
    mana.die_uses, mana.wild_die_uses = state.die_uses, state.wild_die_uses
    mana.unlimited, mana.fame_per_enemy = state.unlimited, state.fame_per_enemy
    mana.attack_bonus, mana.block_bonus = state.attack_bonus, state.block_bonus
    mana.next_move_bonus, mana.move_bonus = state.next_move_bonus, state.move_bonus
    copy_record(mana.unit_bonus, state.unit_bonus)
    for face in range(N_FACES):
        mana.tokens[face] = state.tokens[face]
    for colour in range(N_BASICS):
        mana.spell_fame[colour] = state.spell_fame[colour]
