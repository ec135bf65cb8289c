"""What cards do later: on entering a hex, as a turn ends, and as the next one comes."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import N_BASICS, Rule
from sim.mage_knight.scenarios.kernel.decisions import (
    ask,
    first_of,
    is_first_copy,
    offer,
    offer_pass,
    offer_pick,
    pop,
    second_of,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.deeds.gains import gain_crystals, place_card
from sim.mage_knight.scenarios.kernel.deeds.records import Step
from sim.mage_knight.scenarios.kernel.deeds.standing import return_loans
from sim.mage_knight.scenarios.kernel.deeds.terms import Boon, Op, Place, Query, Told
from sim.mage_knight.scenarios.kernel.heroes import discard, store_crystal
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.piles import place_of, put, take, take_top
from sim.mage_knight.scenarios.kernel.state import Frame, Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, WOUND, Act

_ALSO_A_WOUND = 2


@compiled
def run_harvest(table: Table, game: Game, frame: Frame) -> None:
    seat, hero, answer = frame.seat, game.heroes[frame.seat], take_answer(game)
    if answer == NONE:
        offer_pass(game)
        for place in range(hero.hand.n):
            own = table.atlas.cards[hero.hand.kinds[place]].colour
            for colour in range(N_BASICS * is_first_copy(hero.hand, place)):
                if own == colour or own == NONE:
                    offer(game, Act.PICK, hero.hand.kinds[place], colour)
        ask(game, Query.HARVEST, seat)
        return
    pop(game)
    if answer != Act.PASS:
        hero.turn.effects.boons[Boon.HARVESTS] -= 1
        discard(table, game, seat, first_of(answer))
        gain_crystals(table, game, seat, second_of(answer), 1)


@compiled
def run_freeze_ends(table: Table, game: Game, frame: Frame) -> None:
    answer = take_answer(game)
    if answer == NONE:
        for colour in range(N_BASICS):
            if game.source[colour]:
                offer_pick(game, colour)
        ask(game, Query.CRYSTAL, frame.seat)
        return
    pop(game)
    if answer != Act.PASS:
        gain_crystals(table, game, frame.seat, first_of(answer), 1)


@compiled
def run_after_effects(table: Table, game: Game, frame: Frame) -> None:
    """`step` is the next of the cards that may come back."""
    seat, hero, answer = frame.seat, game.heroes[frame.seat], take_answer(game)
    effects = hero.turn.effects
    if frame.step == effects.n_returns:
        pop(game)
        return_loans(table, hero)
        _bend_time(table, game, seat)
        _restore(table, game, seat)
        is_new = hero.turn.mana.rules & Rule.EXCLUSIVE_DRAW_USED and not hero.effects.drew_before
        hero.effects.drew_before = 1 if is_new else 0
        return
    due = effects.returns[frame.step]
    card, step = due.card, table.deeds.steps[due.step]
    if answer == NONE and step.op == Op.RETURN_CARD and place_of(hero.played, card) != NONE:
        _offer_return(game, hero, card, step)
        ask(game, Query.RETURN, seat)
        return
    frame.step += 1
    if answer > Act.PASS:
        if step.detail:
            discard(table, game, seat, second_of(answer))
        take(hero.played, card)
        place_card(table, game, seat, card, step.amount)


@compiled
def _offer_return(game: Game, hero: Hero, card: int, step: Step) -> None:
    offer_pass(game)
    if step.amount == Place.DECK_BOTTOM and not hero.deck.n:
        return
    for place in range(hero.hand.n if step.detail else 0):
        if is_first_copy(hero.hand, place):
            offer(game, Act.PICK, card, hero.hand.kinds[place])
    if not step.detail or (step.detail == _ALSO_A_WOUND and hero.hand_wounds):
        offer(game, Act.PICK, card, WOUND)


@compiled
def _bend_time(table: Table, game: Game, seat: int) -> None:
    hero, turn, turns = game.heroes[seat], game.heroes[seat].turn, 0
    for place in range(turn.effects.n_returns):
        card = turn.effects.returns[place].card
        if table.deeds.steps[turn.effects.returns[place].step].op == Op.EXTRA_TURN:
            turns = 1
            if place_of(hero.played, card) != NONE:
                take(hero.played, card)
                put(hero.aside, card)
    if turns:
        turn.goes_again += 1
        turn.skips_draw = 1
        while hero.played.n:
            place_card(table, game, seat, take_top(hero.played), Place.HAND)


@compiled
def _restore(table: Table, game: Game, seat: int) -> None:
    hero, turn = game.heroes[seat], game.heroes[seat].turn
    if turn.mana.rules & Rule.CRYSTALS_RETURN:
        for colour in range(N_BASICS):
            for _ in range(turn.crystals_spent[colour]):
                store_crystal(table, game, seat, colour)
    if turn.mana.rules & Rule.WOUNDS_ARE_TRASHED:
        from_hand = min(hero.hand_wounds, turn.wounds_to_hand)
        from_discard = min(hero.discard_wounds, turn.wounds_to_discard)
        hero.hand_wounds -= from_hand
        hero.discard_wounds -= from_discard
        for _ in range(from_hand + from_discard):
            note(table, game, Told.TRASHES, seat, WOUND, 0)
