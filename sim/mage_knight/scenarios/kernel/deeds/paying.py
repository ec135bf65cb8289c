"""Whether a bill can be met, and paying its mana (MK-C2 to MK-C8)."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.mage_knight.combat.kernel.mana import plain_faces, wild_faces
from sim.mage_knight.combat.kernel.terms import N_BASICS, N_FACES, Face, Rule
from sim.mage_knight.scenarios.kernel.decisions import (
    ask,
    first_of,
    offer_option,
    option,
    pop,
    push,
    second_of,
    take_answer,
    third_of,
)
from sim.mage_knight.scenarios.kernel.deeds.standing import punish_mana
from sim.mage_knight.scenarios.kernel.deeds.terms import Bill, Job, Purse, Query, Told
from sim.mage_knight.scenarios.kernel.heroes import discard
from sim.mage_knight.scenarios.kernel.log import note, note_three
from sim.mage_knight.scenarios.kernel.state import Frame, Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, WOUND, Act

ONE_CARD = 1 << Bill.CARDS


@compiled
def due(bill: int, shift: int) -> int:
    return bill >> shift & 0xF


@compiled
def one_mana(face: int) -> int:
    """As a bill."""
    return 1 << 4 * face


@compiled
def can_afford(table: Table, game: Game, seat: int, bill: int) -> bool:
    """A card that is played from the hand counts among the bill's cards."""
    hero = game.heroes[seat]
    black = due(bill, 4 * Face.BLACK)
    if black and not plain_faces(game.night != 0, hero.turn.mana.rules, Face.BLACK):
        return False
    if _covers(game, hero, bill):
        return True
    polarizes = _polarizer(table, hero) != 0
    if polarizes and _covers_polarized(game, hero, bill):
        return True
    for place in range(hero.n_skills):
        span = table.deeds.skills[hero.skills[place]].payments
        for index in range(span.start, span.start if hero.used_skills >> place & 1 else span.stop):
            use = table.deeds.uses[index]
            if use.colour != NONE and due(bill, 4 * use.colour):
                rest = bill - one_mana(use.colour) + use.bill
                if _covers(game, hero, rest) or (polarizes and _covers_polarized(game, hero, rest)):
                    return True
    return False


@compiled
def _covers(game: Game, hero: Hero, bill: int) -> bool:
    """Without skills. Here gold and black are due as those very faces."""
    if due(bill, Bill.CARDS) > hero.hand.n or due(bill, Bill.WOUNDS) > hero.hand_wounds:
        return False
    mana = hero.turn.mana
    gold_pays = not game.night or mana.rules & Rule.GOLD_USABLE != 0
    all_are_wild = mana.rules & Rule.SPECIAL_DICE_ARE_WILD != 0
    n_dice, short, fitting, promised = -due(bill, Bill.ANY_DIE), 0, 0, 0
    for face in range(N_FACES):
        dice = game.source[face] - due(bill, Bill.DICE + 4 * face)
        lack = 0 if mana.unlimited >> face & 1 else due(bill, 4 * face)
        lack -= mana.tokens[face] + (hero.crystals[face] if face < N_BASICS else 0)
        n_dice += dice
        if dice < 0 or (face >= N_BASICS and lack > dice):
            return False
        if face < N_BASICS:
            short += max(0, lack)
            fitting += min(dice, max(0, lack))
            continue
        promised += max(0, lack)
        dice -= max(0, lack)
        if face == Face.GOLD:
            short += min(0, lack) if gold_pays else 0
            fitting += dice if gold_pays or all_are_wild else 0
        else:
            fitting += dice if all_are_wild else min(dice, mana.wild_die_uses)
    uses = 0 if mana.rules & Rule.NO_DIE else mana.die_uses + mana.wild_die_uses
    uses = min(n_dice, uses) - promised
    return uses >= 0 and short <= min(uses, fitting)


@compiled
def _polarizer(table: Table, hero: Hero) -> int:
    """The use of an unused skill that turns mana, or 0."""
    for place in range(hero.n_skills):
        span = table.deeds.skills[hero.skills[place]].payments
        is_there = span.start < span.stop and not hero.used_skills >> place & 1
        if is_there and table.deeds.uses[span.start].colour == NONE:
            return span.start
    return 0


@compiled
def _polarized_faces(game: Game, colour: int, is_for_spell: int) -> Mask:
    if colour == Face.BLACK:
        return 1 << Face.GOLD if game.night and is_for_spell else 0
    return 1 << (colour ^ 1) | (0 if game.night else 1 << Face.BLACK)


@compiled
def _covers_polarized(game: Game, hero: Hero, bill: int) -> bool:
    for colour in range(N_FACES):
        faces = _polarized_faces(game, colour, bill >> Bill.SPELLS) if due(bill, 4 * colour) else 0
        for face in range(N_FACES):
            if faces >> face & 1 and _covers(game, hero, bill - one_mana(colour) + one_mana(face)):
                return True
    return False


@compiled
def mark_skill(hero: Hero, skill: int) -> None:
    """As used, or as unused again."""
    for place in range(hero.n_skills):
        if hero.skills[place] == skill:
            hero.used_skills ^= 1 << place
            return


@compiled
def run_pay(table: Table, game: Game, frame: Frame) -> None:
    seat, colour, answer = frame.seat, frame.first, take_answer(game)
    if answer == NONE:
        _offer_payments(table, game, frame)
        ask(game, Query.PAY, seat)
        return
    pop(game)
    if answer == Act.PASS:
        return
    hero, face, purse = game.heroes[seat], first_of(answer), second_of(answer)
    if third_of(answer):
        use = table.deeds.uses[third_of(answer)]
        note(table, game, Told.USES, seat, third_of(answer), 0)
        mark_skill(hero, use.kind)
        hero.turn.effects.owed += use.discards * ONE_CARD
        for _ in range(use.wound_discards):
            discard(table, game, seat, WOUND)
        for _ in range(use.discards):
            push(game, Job.SPEND, seat, 0, 0)
    _take(game, hero, face, purse, 1)
    if purse == Purse.CRYSTAL:
        hero.turn.crystals_spent[face] += 1
    elif purse == Purse.DIE or purse == Purse.WILD_DIE:
        hero.turn.dice_out += 1
        hero.turn.mana.rules |= Rule.DIE_USED
    note_three(table, game, Told.PAYS, seat, face, purse, colour)
    punish_mana(table, game, seat, colour)


@compiled
def _take(game: Game, hero: Hero, face: int, purse: int, count: int) -> None:
    mana = hero.turn.mana
    if purse == Purse.TOKEN:
        mana.tokens[face] -= count
    elif purse == Purse.CRYSTAL:
        hero.crystals[face] -= count
    elif purse == Purse.DIE:
        game.source[face] -= count
        mana.die_uses -= count
    elif purse == Purse.WILD_DIE:
        game.source[face] -= count
        mana.wild_die_uses -= count


@compiled
def _holds(game: Game, hero: Hero, face: int, purse: int) -> bool:
    """A wild die's use is kept for last, unless it is what makes the die fit."""
    mana = hero.turn.mana
    if purse == Purse.UNLIMITED:
        return mana.unlimited >> face & 1 != 0
    if purse == Purse.TOKEN:
        return mana.tokens[face] > 0
    if purse == Purse.CRYSTAL:
        return face < N_BASICS and hero.crystals[face] > 0
    if not game.source[face] or mana.rules & Rule.NO_DIE:
        return False
    if purse == Purse.DIE:
        return mana.die_uses > 0
    return mana.wild_die_uses > 0 and (face == Face.BLACK or not mana.die_uses)


@compiled
def _still_due(game: Game, hero: Hero) -> int:
    """The bill that is left once the top frame is paid."""
    bill = hero.turn.effects.owed
    for depth in range(game.n_frames - 2, -1, -1):
        frame = game.frames[depth]
        if frame.task != Job.PAY:
            break
        bill = bill + one_mana(frame.first) | frame.second << Bill.SPELLS
    return bill


@compiled
def _offer_payments(table: Table, game: Game, frame: Frame) -> None:
    seat, colour, hero = frame.seat, frame.first, game.heroes[frame.seat]
    rules, rest, polarizer = hero.turn.mana.rules, _still_due(game, hero), _polarizer(table, hero)
    turned = _polarized_faces(game, colour, frame.second) if polarizer else 0
    for purse in range(Purse.CRYSTAL + 1):
        fitting = plain_faces(game.night != 0, rules, colour) | wild_faces(rules, purse, colour)
        for face in range(N_FACES):
            if (fitting | turned) >> face & 1 and _holds(game, hero, face, purse):
                _try(table, game, seat, face, purse, 0 if fitting >> face & 1 else polarizer, rest)
    for place in range(hero.n_skills):
        span = table.deeds.skills[hero.skills[place]].payments
        for index in range(span.start, span.start if hero.used_skills >> place & 1 else span.stop):
            use = table.deeds.uses[index]
            if use.colour == colour:
                _try(table, game, seat, colour, Purse.INVOKED, index, rest + use.bill)


@compiled
def _try(table: Table, game: Game, seat: int, face: int, purse: int, index: int, rest: int) -> None:
    """Offer a payment, perhaps by a skill's use, if the rest could still be paid after it."""
    hero, skill = game.heroes[seat], table.deeds.uses[index].kind if index else NONE
    _take(game, hero, face, purse, 1)
    mark_skill(hero, skill)
    if not rest or can_afford(table, game, seat, rest):
        offer_option(game, option(Act.PICK, face, purse, index))
    mark_skill(hero, skill)
    _take(game, hero, face, purse, -1)
