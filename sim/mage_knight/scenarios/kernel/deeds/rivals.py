"""The steps that act on rivals. A frame's `step` is the seat whose turn it is to suffer."""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.mage_knight.scenarios.kernel.decisions import (
    ask,
    first_of,
    is_first_copy,
    offer,
    offer_pass,
    offer_pick,
    pop,
    second_of,
)
from sim.mage_knight.scenarios.kernel.deeds.gains import gain_crystals, place_card
from sim.mage_knight.scenarios.kernel.deeds.records import Step
from sim.mage_knight.scenarios.kernel.deeds.terms import Op, Place, Query, Told
from sim.mage_knight.scenarios.kernel.heroes import are_rivals, count_crystals, discard, take_wounds
from sim.mage_knight.scenarios.kernel.hexes import distance
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.piles import pick_at_random, take
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_HEXES, NONE, Act, CardType, Cause


@compiled
def run_on_rivals(table: Table, game: Game, frame: Frame, step: Step, answer: int) -> None:
    seat, other = frame.seat, frame.step
    if step.op == Op.GIVE_WOUND:
        _give_wound(table, game, seat, answer)
    elif other == game.n_seats:
        _take_spoils(table, game, seat, step, answer)
    else:
        game.heroes[seat].turn.effects.yielded[other] = NONE
        if are_rivals(table, seat, other):
            if step.op == Op.DRAIN:
                _drain(table, game, seat, other)
            elif step.op == Op.RIVALS_DISCARD:
                _yield_card(table, game, seat, other, answer)
            else:
                _tire(table, game, seat, other, step.amount, answer)
        frame.step += not game.is_asking


@compiled
def _give_wound(table: Table, game: Game, seat: int, answer: int) -> None:
    hero = game.heroes[seat]
    if answer != NONE or not hero.turn.effects.wounds_trashed:
        pop(game)
        if answer > Act.PASS:
            take_wounds(table, game, first_of(answer), 1, 0, Cause.RIVAL)
        return
    nearest = MAX_HEXES
    for other in range(game.n_seats):
        if are_rivals(table, seat, other):
            nearest = min(nearest, distance(game, hero.hex, game.heroes[other].hex))
    for other in range(game.n_seats):
        is_nearest = distance(game, hero.hex, game.heroes[other].hex) == nearest
        if is_nearest and are_rivals(table, seat, other):
            offer_pick(game, other)
    ask(game, Query.VICTIM, seat)


@compiled
def _drain(table: Table, game: Game, seat: int, other: int) -> None:
    crystals, held = game.heroes[other].crystals, count_crystals(game.heroes[other])
    if not held:
        take_wounds(table, game, other, 1, 0, Cause.RIVAL)
        return
    picked, colour = pick_at_random(game, held), 0
    while picked >= crystals[colour]:
        picked -= crystals[colour]
        colour += 1
    crystals[colour] -= 1
    game.heroes[seat].turn.effects.yielded[other] = colour
    note(table, game, Told.LOSES_CRYSTAL, other, colour, 0)


@compiled
def _yield_card(table: Table, game: Game, seat: int, other: int, answer: int) -> None:
    effects, hand = game.heroes[seat].turn.effects, game.heroes[other].hand
    if answer == NONE:
        for place in range(hand.n):
            colour = table.atlas.cards[hand.kinds[place]].colour
            if colour == lowest_bit(effects.faces_gained) and is_first_copy(hand, place):
                offer_pick(game, hand.kinds[place])
        ask(game, Query.YIELD_CARD, other)
    elif answer != Act.PASS:
        effects.yielded[other] = first_of(answer)
        discard(table, game, other, first_of(answer))


@compiled
def _tire(table: Table, game: Game, seat: int, other: int, level: int, answer: int) -> None:
    rival = game.heroes[other]
    if answer == NONE:
        offer_pass(game)
        for place in range(rival.n_units):
            troop = rival.units[place]
            if not troop.is_spent and table.atlas.units[troop.unit].level <= level:
                offer(game, Act.PICK, place, other)
        ask(game, Query.TIRE, seat)
    elif answer != Act.PASS:
        rival.units[first_of(answer)].is_spent = 1
        note(table, game, Told.TIRES, other, rival.units[first_of(answer)].unit, 0)


@compiled
def _take_spoils(table: Table, game: Game, seat: int, step: Step, answer: int) -> None:
    drains = step.op == Op.DRAIN
    if answer == NONE and (drains or (step.op == Op.RIVALS_DISCARD and step.amount)):
        offer_pass(game)
        for other in range(game.n_seats):
            lost = game.heroes[seat].turn.effects.yielded[other]
            if lost != NONE and (drains or table.atlas.cards[lost].type != CardType.SPELL):
                offer(game, Act.PICK, lost, other)
        ask(game, Query.KEEP_CRYSTAL if drains else Query.STEAL, seat)
        return
    pop(game)
    if answer > Act.PASS and drains:
        gain_crystals(table, game, seat, first_of(answer), 1)
    elif answer > Act.PASS:
        take(game.heroes[second_of(answer)].discard, first_of(answer))
        place_card(table, game, seat, first_of(answer), Place.HAND)
