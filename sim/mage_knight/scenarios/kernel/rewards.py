"""Rewards and level-ups (MK-G33, MK-G34)."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import N_BASICS, Face
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.decisions import (
    ask,
    first_of,
    is_first_copy,
    offer,
    offer_each,
    offer_pass,
    offer_pick,
    pop,
    push,
    second_of,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.deeds.gains import gain_tokens
from sim.mage_knight.scenarios.kernel.heroes import (
    gain_card,
    gain_fame,
    has_room,
    level_at,
    store_crystal,
)
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.offers import deal_actions, deal_spells
from sim.mage_knight.scenarios.kernel.piles import Stream, deal, put_under, roll, take, take_top
from sim.mage_knight.scenarios.kernel.state import Frame, Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_SKILLS, NONE, Act, Ask, Event, Task

_SKILLS_SHOWN = 2
_RISE, _SKILL, _ACTION = range(3)


@compiled
def run_random_crystals(table: Table, game: Game, frame: Frame) -> None:
    seat, answer = frame.seat, take_answer(game)
    if answer == NONE and not frame.first:
        pop(game)
        return
    frame.first -= answer == NONE
    face = roll(game, Stream.SPARE_DIE) if answer == NONE else first_of(answer)
    if face == Face.BLACK:
        gain_fame(table, game, seat, 1)
    elif face == Face.GOLD:
        for colour in range(N_BASICS):
            offer_pick(game, colour)
        ask(game, Ask.CRYSTAL, seat)
    elif not store_crystal(table, game, seat, face) and frame.second:
        gain_tokens(table, game, seat, face, 1)


@compiled
def run_rewards(table: Table, game: Game, frame: Frame) -> None:
    """All but units, which wait for the level-ups."""
    seat, due, answer = frame.seat, game.heroes[frame.seat].turn.reward, take_answer(game)
    if due.crystal_sets:
        due.crystal_sets -= 1
        for colour in range(N_BASICS):
            store_crystal(table, game, seat, colour)
    elif due.random_crystals:
        push(game, Task.RANDOM_CRYSTALS, seat, due.random_crystals, 0)
        due.random_crystals = 0
    elif due.treasures:
        is_spell = roll(game, Stream.SPARE_DIE) >= Face.GOLD
        due.treasures -= 1
        due.spells += is_spell
        due.artifacts += not is_spell
    elif due.artifacts:
        _pick_artifact(table, game, seat, answer)
    elif due.spells:
        deal_spells(game)
        due.spells -= _pick_card(table, game, seat, game.spell_offer, game.spells, answer)
    elif due.actions:
        deal_actions(game)
        due.actions -= _pick_card(table, game, seat, game.action_offer, game.actions, answer)
    else:
        pop(game)


@compiled
def _pick_card(table: Table, game: Game, seat: int, cards: Pile, deck: Pile, answer: int) -> bool:
    """Ask for a card of an offer, or take the one picked and say so."""
    if answer == NONE:
        offer_each(game, cards)
        ask(game, Ask.GAIN_CARD, seat)
    elif answer != Act.PASS:
        take(cards, first_of(answer))
        deal(deck, cards, 1)
        gain_card(table, game, seat, first_of(answer))
    return answer != NONE


@compiled
def _pick_artifact(table: Table, game: Game, seat: int, answer: int) -> None:
    due = game.heroes[seat].turn.reward
    if answer == NONE:
        deal(game.artifacts, game.shown, due.artifacts + 1 - game.shown.n)
        offer_each(game, game.shown)
        ask(game, Ask.GAIN_CARD, seat)
        return
    due.artifacts -= 1
    if answer != Act.PASS:
        take(game.shown, first_of(answer))
        gain_card(table, game, seat, first_of(answer))
    if not due.artifacts and game.shown.n:
        put_under(game.artifacts, take_top(game.shown))


@compiled
def offer_recruits(table: Table, game: Game, hero: Hero) -> None:
    """A PICK of each unit on offer that the hero has room for, and whether it is bonded."""
    for place in range(game.unit_offer.n):
        for is_bonded in range(2 if is_first_copy(game.unit_offer, place) else 0):
            if has_room(table, hero, is_bonded):
                offer(game, Act.PICK, game.unit_offer.kinds[place], is_bonded)


@compiled
def pick_reward_unit(table: Table, game: Game, seat: int, answer: int) -> None:
    hero = game.heroes[seat]
    if answer == NONE:
        offer_pass(game)
        offer_recruits(table, game, hero)
        ask(game, Ask.GAIN_UNIT, seat)
        return
    hero.turn.reward.units -= 1
    if answer != Act.PASS:
        take(game.unit_offer, first_of(answer))
        push(game, Task.RECRUIT, seat, first_of(answer), second_of(answer))


@compiled
def run_level_up(table: Table, game: Game, frame: Frame) -> None:
    seat, hero, answer = frame.seat, game.heroes[frame.seat], take_answer(game)
    if frame.step == _SKILL:
        frame.step = _ACTION
        _take_skill(table, game, seat, answer)
        if second_of(answer) and game.action_offer.n:
            offer_pick(game, game.action_offer.kinds[0])
            ask(game, Ask.GAIN_CARD, seat)
    elif frame.step == _ACTION:
        if _pick_card(table, game, seat, game.action_offer, game.actions, answer):
            frame.step = _RISE
    elif hero.level >= level_at(table, hero.fame):
        pop(game)
    else:
        hero.level += 1
        note(table, game, Event.LEVEL, seat, hero.level, 0)
        if hero.level % 2 == 0:
            frame.step = _SKILL
            deal_actions(game)
            _offer_skills(table, game, seat)


@compiled
def _offer_skills(table: Table, game: Game, seat: int) -> None:
    hero = game.heroes[seat]
    if hero.n_skills < MAX_SKILLS:
        deal(hero.skill_pile, game.shown, _SKILLS_SHOWN)
        offer_each(game, game.shown)
        for place in range(game.skill_pool.n):
            if table.atlas.skills[game.skill_pool.kinds[place]].hero != hero.kind:
                offer(game, Act.PICK, game.skill_pool.kinds[place], 1)
    ask(game, Ask.SKILL, seat)


@compiled
def _take_skill(table: Table, game: Game, seat: int, answer: int) -> None:
    if answer == Act.PASS:
        return
    take(game.skill_pool if second_of(answer) else game.shown, first_of(answer))
    deal(game.shown, game.skill_pool, _SKILLS_SHOWN)
    learn_skill(table, game, seat, first_of(answer))
    if game.n_seats == 1:
        deal(game.dummy.skill_pile, game.skill_pool, 1)  # MK-G87


@compiled
def learn_skill(table: Table, game: Game, seat: int, skill: int) -> None:
    hero = game.heroes[seat]
    note(table, game, Event.SKILL, seat, skill, 0)
    hero.skills[hero.n_skills] = skill
    hero.n_skills += 1
    deal(game.regulars, game.unit_offer, table.atlas.skills[skill].bond_units)
