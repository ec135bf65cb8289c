"""The steps that ask their own hero. A STEP frame counts its answers in `step`."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import BASICS, N_FACES
from sim.mage_knight.scenarios.kernel.decisions import (
    ask,
    first_of,
    offer,
    offer_each,
    offer_pass,
    offer_pick,
    pop,
    push,
    second_of,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.deeds.gains import (
    gain_crystals,
    gain_tokens,
    heal_unit,
    place_card,
    ready_unit,
)
from sim.mage_knight.scenarios.kernel.deeds.leaps import find_leaps, leap
from sim.mage_knight.scenarios.kernel.deeds.partners import offer_of
from sim.mage_knight.scenarios.kernel.deeds.records import Step
from sim.mage_knight.scenarios.kernel.deeds.rivals import run_on_rivals
from sim.mage_knight.scenarios.kernel.deeds.terms import Mend, Op, Place, Query, Told
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.offers import take_action, take_spell
from sim.mage_knight.scenarios.kernel.piles import pick_at_random, place_of, put, take
from sim.mage_knight.scenarios.kernel.rewards import offer_recruits
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, WOUND, Act, CardType, Task


@compiled
def run_step(table: Table, game: Game, frame: Frame) -> None:
    step, answer = table.deeds.steps[frame.second], take_answer(game)
    op = step.op
    if op >= Op.GIVE_WOUND:
        run_on_rivals(table, game, frame, step, answer)
    elif answer == Act.PASS:
        pop(game)
    elif op == Op.TOKENS or op == Op.CRYSTALS:
        _pick_mana(table, game, frame, step, answer)
    elif op == Op.READY:
        _mend(table, game, frame, step, answer)
    elif op == Op.RECALL:
        _recall(table, game, frame, step, answer)
    elif answer == NONE:
        _ask_once(table, game, frame, step)
    else:
        pop(game)
        _settle(table, game, frame, step, first_of(answer), second_of(answer))


@compiled
def _pick_mana(table: Table, game: Game, frame: Frame, step: Step, answer: int) -> None:
    is_token = step.op == Op.TOKENS
    if answer == NONE:
        for face in range(N_FACES):
            if (step.mask or BASICS) >> face & 1:
                offer_pick(game, face)
        ask(game, Query.TOKEN if is_token else Query.CRYSTAL, frame.seat)
        return
    if is_token:
        gain_tokens(table, game, frame.seat, first_of(answer), 1)
    else:
        gain_crystals(table, game, frame.seat, first_of(answer), 1)
    frame.step += 1
    if frame.step == step.amount:
        pop(game)


@compiled
def _mend(table: Table, game: Game, frame: Frame, step: Step, answer: int) -> None:
    """Under LEVELS, the frame's `step` counts those readied."""
    seat, hero, mend = frame.seat, game.heroes[frame.seat], step.detail
    if answer == NONE:
        offer_pass(game)
        for place in range(hero.n_units):
            troop = hero.units[place]
            fits = frame.step + table.atlas.units[troop.unit].level <= step.amount
            if fits and place != hero.turn.effects.unit:
                if troop.is_spent or (troop.wounds and mend == Mend.READY_AND_HEAL):
                    offer(game, Act.PICK, place, 0)
                if troop.wounds and mend == Mend.READY_OR_HEAL:
                    offer(game, Act.PICK, place, 1)
        ask(game, Query.UNIT, seat)
        return
    place = first_of(answer)
    if not second_of(answer):
        ready_unit(table, game, seat, place)
    if hero.units[place].wounds and (second_of(answer) or mend == Mend.READY_AND_HEAL):
        heal_unit(table, game, seat, place)
    frame.step += table.atlas.units[hero.units[place].unit].level
    if mend != Mend.LEVELS:
        pop(game)


@compiled
def _recall(table: Table, game: Game, frame: Frame, step: Step, answer: int) -> None:
    """The end of the deck is named first, and kept in `third`."""
    seat, hero = frame.seat, game.heroes[frame.seat]
    size = hero.discard.n + hero.discard_wounds
    if not size or frame.step == step.amount:
        pop(game)
    elif not frame.third and answer == NONE:
        offer_pick(game, 0)
        offer_pick(game, 1)
        ask(game, Query.DECK_END, seat)
    elif not frame.third:
        frame.third = Place.DECK_TOP + first_of(answer)
    elif step.detail and answer == NONE:
        offer_each(game, hero.discard)
        if hero.discard_wounds:
            offer_pick(game, WOUND)
        ask(game, Query.RECALL, seat)
    else:
        card = first_of(answer)
        if not step.detail:
            place = pick_at_random(game, size)
            card = hero.discard.kinds[place] if place < hero.discard.n else WOUND
        if card == WOUND:
            hero.discard_wounds -= 1
        else:
            take(hero.discard, card)
        place_card(table, game, seat, card, frame.third)
        frame.step += 1


@compiled
def _ask_once(table: Table, game: Game, frame: Frame, step: Step) -> None:
    seat, hero = frame.seat, game.heroes[frame.seat]
    if step.op == Op.BANNER:
        for place in range(hero.n_units):
            offer_pick(game, place)
        ask(game, Query.BANNER, seat)
    elif step.op == Op.LEAP:
        find_leaps(table, game, seat, table.deeds.uses[frame.first], True)
        ask(game, Query.LEAP, seat)
    elif step.op == Op.GAIN:
        cards = offer_of(game, step.amount)
        colours = step.mask or 1 << hero.turn.effects.partner_colour
        for place in range(cards.n):
            if colours >> table.atlas.cards[cards.kinds[place]].colour & 1:
                offer_pick(game, cards.kinds[place])
        ask(game, Query.GAIN, seat)
    elif step.op == Op.RECRUIT:
        offer_recruits(table, game, hero)
        ask(game, Query.RECRUIT, seat)
    else:
        for count in range(min(step.amount, hero.hand_wounds) + 1):
            offer_pick(game, count)
        ask(game, Query.TRASH_WOUNDS, seat)


@compiled
def _settle(table: Table, game: Game, frame: Frame, step: Step, first: int, second: int) -> None:
    seat, hero, use = frame.seat, game.heroes[frame.seat], table.deeds.uses[frame.first]
    if step.op == Op.BANNER:
        _attach(table, game, seat, use.kind, first)
    elif step.op == Op.LEAP:
        leap(table, game, seat, use, first, second)
    elif step.op == Op.GAIN:
        if step.amount == CardType.SPELL:
            take_spell(game, first)
        else:
            take_action(game, first)
        place_card(table, game, seat, first, step.detail)
    elif step.op == Op.RECRUIT:
        take(game.unit_offer, first)
        push(game, Task.RECRUIT, seat, first, second)
    else:
        hero.hand_wounds -= first
        hero.turn.effects.wounds_trashed = first
        for _ in range(first):
            note(table, game, Told.TRASHES, seat, WOUND, 0)


@compiled
def _attach(table: Table, game: Game, seat: int, card: int, place: int) -> None:
    """MK-C21."""
    hero = game.heroes[seat]
    troop = hero.units[place]
    if place_of(hero.played, card) != NONE:
        take(hero.played, card)
        if troop.banner != NONE:
            put(hero.discard, troop.banner)
        troop.banner, troop.banner_is_used = card, 0
        note(table, game, Told.ATTACHES, seat, card, troop.unit)
