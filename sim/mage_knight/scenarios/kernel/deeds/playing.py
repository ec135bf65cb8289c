"""Carrying out a play: its partner, its costs, its gains and its steps."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import N_FACES, Rule
from sim.mage_knight.scenarios.kernel.decisions import (
    act_of,
    ask,
    first_of,
    offer_each,
    offer_pick,
    pop,
    push,
    second_of,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.deeds.gains import (
    heal_hand,
    heal_unit,
    place_card,
    ready_unit,
    spend_healing,
    trash,
)
from sim.mage_knight.scenarios.kernel.deeds.partners import (
    find_lent,
    find_partners,
    lent_bill,
    waives_side,
)
from sim.mage_knight.scenarios.kernel.deeds.paying import (
    ONE_CARD,
    can_afford,
    due,
    mark_skill,
    one_mana,
)
from sim.mage_knight.scenarios.kernel.deeds.records import Use
from sim.mage_knight.scenarios.kernel.deeds.standing import take_up
from sim.mage_knight.scenarios.kernel.deeds.steps import take_step
from sim.mage_knight.scenarios.kernel.deeds.terms import (
    POWERED,
    Bill,
    Job,
    Op,
    Partner,
    Play,
    Query,
    Told,
)
from sim.mage_knight.scenarios.kernel.deeds.uses import facts_of
from sim.mage_knight.scenarios.kernel.deeds.yields import gain_yield
from sim.mage_knight.scenarios.kernel.heroes import discard, take_from_hand
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.offers import take_action
from sim.mage_knight.scenarios.kernel.piles import put
from sim.mage_knight.scenarios.kernel.source import note_source, roll_into_source
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, WOUND, Act, Stage

_PARTNER, _COSTS, _GAINS, FIRST_STEP = range(4)
"""A RESOLVE frame's steps. Its `third` is the use that its partner lends, or 0."""


@compiled
def begin_play(table: Table, game: Game, seat: int, chosen: int) -> None:
    """Carry out an option of `offer_plays`, pushing frames for what needs further choices."""
    act, first, index = act_of(chosen), first_of(chosen), second_of(chosen)
    if act > Play.FOLLOW_UP:
        _purchase(table, game, seat, act, first)
        return
    hero, use = game.heroes[seat], table.deeds.uses[index]
    effects = hero.turn.effects
    effects.owed, effects.is_card = use.bill, use.is_card or act == Play.SIDEWAYS
    effects.boost = effects.powered_with = effects.faces_gained = 0
    effects.unit = NONE
    if act == Play.SIDEWAYS:
        note(table, game, Told.SIDEWAYS, seat, first, index)
    else:
        note(table, game, Told.USES, seat, index, 0)
    if act == Play.UNIT:
        hero.units[first].is_spent, effects.unit = 1, first
    elif act == Play.SKILL:
        mark_skill(hero, first)
    elif act == Play.FOLLOW_UP:
        _take_follow_up(table, game, first, index)
        effects.lender = first
    else:
        take_from_hand(hero, first)
        put(game.trashed if use.is_trashed else hero.played, first)
        if use.side == POWERED and not use.is_trashed:
            effects.powered_with = 1 << table.atlas.cards[first].colour
    if use.rules & Rule.EXCLUSIVE_DRAW_USED and hero.turn.stage == Stage.WAITING:
        hero.effects.drew_before = 1
    if use.bill or use.partner or use.ops:
        push(game, Job.RESOLVE, seat, index, 0)
    else:
        gain_yield(table, game, seat, use)


@compiled
def _take_follow_up(table: Table, game: Game, owner: int, index: int) -> None:
    effects = game.heroes[owner].effects
    for place in range(effects.n_standing):
        step = table.deeds.steps[effects.standing[place].step]
        if step.op == Op.PASS_ON and step.amount <= index < step.detail:
            take_up(table, game, owner, place)
            return


@compiled
def _purchase(table: Table, game: Game, seat: int, act: int, first: int) -> None:
    hero, turn = game.heroes[seat], game.heroes[seat].turn
    if act == Play.HEAL_HERO:
        heal_hand(table, game, seat)
    elif act == Play.STUDY:
        turn.effects.n_studies -= 1
        turn.influence -= turn.effects.study_price
        note(table, game, Told.BUYS_WITH_INFLUENCE, seat, turn.effects.study_price, 0)
        take_action(game, first)
        place_card(table, game, seat, first, turn.effects.study_place)
    elif act == Play.HEAL_UNIT:
        heal_unit(table, game, seat, first)
        spend_healing(table, game, seat, table.atlas.units[hero.units[first].unit].level)
    else:
        if act == Play.RALLY:
            price = turn.effects.rally_price * table.atlas.units[hero.units[first].unit].level
            turn.influence -= price
            note(table, game, Told.BUYS_WITH_INFLUENCE, seat, price, 0)
        else:
            hero.units[first].banner_is_used = 1
        ready_unit(table, game, seat, first)


@compiled
def run_resolve(table: Table, game: Game, frame: Frame) -> None:
    seat, use, answer = frame.seat, table.deeds.uses[frame.first], take_answer(game)
    effects = game.heroes[seat].turn.effects
    bill = use.bill - (use.side_bill if frame.second else 0)
    if frame.step == _PARTNER and use.partner:
        if answer == NONE:
            facts = facts_of(table, game, seat)
            find_partners(table, game, seat, use, facts, effects.owed, NONE, True)
            ask(game, Query.PARTNER, seat)
            return
        if answer == Act.PASS:
            effects.owed -= bill
            pop(game)
            return
        frame.third = second_of(answer)
        _take_partner(table, game, seat, use, first_of(answer), frame.third)
    if frame.step < _GAINS:
        frame.step = _GAINS
        _push_costs(table, game, seat, use, bill)
    elif frame.step == _GAINS:
        frame.step = FIRST_STEP
        gain_yield(table, game, seat, use)
    elif frame.step - FIRST_STEP < use.steps.stop - use.steps.start:
        index = use.steps.start + frame.step - FIRST_STEP
        frame.step += 1
        take_step(table, game, seat, frame.first, index)
    else:
        index, lent = frame.first, frame.third
        pop(game)
        for _ in range(use.repeats - 1):
            push(game, Job.REPEAT, seat, index, lent)
        if lent:
            _push_lent(table, game, seat, use, lent)


@compiled
def _take_partner(table: Table, game: Game, seat: int, use: Use, kind: int, lent: int) -> None:
    hero, effects = game.heroes[seat], game.heroes[seat].turn.effects
    effects.boost += use.boost
    if lent:
        effects.owed += use.repeats * lent_bill(use, table.deeds.uses[lent])
    if use.partner == Partner.CAST:
        discard(table, game, seat, kind)
    elif use.partner != Partner.BORROW:
        take_from_hand(hero, kind)
        effects.partner_colour = table.atlas.cards[kind].colour
        if use.partner == Partner.REPEAT or use.partner == Partner.TRASH:
            trash(table, game, seat, kind)
        else:
            put(hero.played, kind)
        if use.partner == Partner.SIDEWAYS:
            note(table, game, Told.SIDEWAYS, seat, kind, use.gives_influence)


@compiled
def _push_lent(table: Table, game: Game, seat: int, use: Use, lent: int) -> None:
    note(table, game, Told.USES, seat, lent, 0)
    push(game, Job.RESOLVE, seat, lent, int(waives_side(use)))


@compiled
def _push_costs(table: Table, game: Game, seat: int, use: Use, bill: int) -> None:
    """Mana moves from `owed` to frames of its own. Dice and cards stay there until they go."""
    effects, is_spell = game.heroes[seat].turn.effects, bill >> Bill.SPELLS
    effects.owed -= is_spell << Bill.SPELLS | use.wound_discards << Bill.WOUNDS
    for _ in range(min(use.wound_discards, game.heroes[seat].hand_wounds)):
        discard(table, game, seat, WOUND)
    for face in range(NONE, N_FACES if use.takes_dice else NONE):
        for _ in range(due(bill, Bill.ANY_DIE if face == NONE else Bill.DICE + 4 * face)):
            push(game, Job.TAKE_DIE, seat, face, use.rerolls_dice)
    for face in range(N_FACES - 1, -1, -1):
        for _ in range(due(bill, 4 * face)):
            effects.owed -= one_mana(face)
            push(game, Job.PAY, seat, face, is_spell)
    for _ in range(use.discards):
        push(game, Job.SPEND, seat, 0, 0)


@compiled
def run_spend(table: Table, game: Game, frame: Frame) -> None:
    hero, answer = game.heroes[frame.seat], take_answer(game)
    if answer == NONE:
        offer_each(game, hero.hand)
        ask(game, Query.SPEND, frame.seat)
        return
    pop(game)
    hero.turn.effects.owed -= ONE_CARD
    if answer != Act.PASS:
        discard(table, game, frame.seat, first_of(answer))


@compiled
def run_take_die(table: Table, game: Game, frame: Frame) -> None:
    seat, turn, answer = frame.seat, game.heroes[frame.seat].turn, take_answer(game)
    if answer == NONE:
        turn.effects.owed -= 1 << (
            Bill.ANY_DIE if frame.first == NONE else Bill.DICE + 4 * frame.first
        )
        for face in range(N_FACES):
            if game.source[face] and (frame.first == NONE or frame.first == face):
                bill = turn.effects.owed + (1 << Bill.DICE + 4 * face)
                if can_afford(table, game, seat, bill):
                    offer_pick(game, face)
        ask(game, Query.TAKE_DIE, seat)
        return
    pop(game)
    turn.effects.taken_face = NONE if answer == Act.PASS else first_of(answer)
    if answer == Act.PASS:
        return
    game.source[first_of(answer)] -= 1
    note(table, game, Told.TAKES_DIE, seat, first_of(answer), frame.second)
    if frame.second:
        roll_into_source(game, 1)
        note_source(table, game)
    else:
        turn.dice_out += 1
        turn.mana.rules |= Rule.DIE_USED


@compiled
def run_repeat(table: Table, game: Game, frame: Frame) -> None:
    """Each repeat makes its own choice. One that can no longer be paid lapses."""
    seat, answer = frame.seat, take_answer(game)
    use, first = table.deeds.uses[frame.first], table.deeds.uses[frame.second]
    effects = game.heroes[seat].turn.effects
    if answer == NONE:
        effects.owed -= lent_bill(use, first)
        span, facts = table.deeds.cards[first.kind].sides[first.side], facts_of(table, game, seat)
        find_lent(
            table, game, seat, use, first.kind, span, facts, effects.owed, NONE, NONE, 1, True
        )
        ask(game, Query.REPEAT, seat)
        return
    pop(game)
    if answer != Act.PASS:
        effects.owed += lent_bill(use, table.deeds.uses[second_of(answer)])
        _push_lent(table, game, seat, use, second_of(answer))
