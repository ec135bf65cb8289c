"""Doing in the game what the solver's log says of each move."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import lowest_bit
from sim.mage_knight.combat.kernel.mana import FACE_BITS, ORIGIN_SHIFT
from sim.mage_knight.combat.kernel.records import Option
from sim.mage_knight.combat.kernel.terms import (
    MAX_STRIKES,
    N_BASICS,
    N_FACES,
    Ability,
    Event,
    Job,
    Origin,
    Trait,
)
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.fights.terms import Code, Report
from sim.mage_knight.scenarios.kernel.heroes import take_from_hand
from sim.mage_knight.scenarios.kernel.log import note, note_three
from sim.mage_knight.scenarios.kernel.offers import take_action, take_spell
from sim.mage_knight.scenarios.kernel.piles import put, take
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, WOUND, CardType

_WOUNDED = 1
_DESTROYED = 2


@compiled
def follow(table: Table, game: Game, desk: Desk, event: int, first: int, second: int) -> None:
    course, seat = desk.course, desk.arms.seat
    hero = game.heroes[seat]
    if event == Event.BEGUN:
        _begin(table, game, desk, first, second)
    elif event == Event.PAID:
        face, origin = second & FACE_BITS, second >> ORIGIN_SHIFT & FACE_BITS
        note(table, game, Report.PAYS, seat, face, origin)
        if origin == Origin.CRYSTAL:
            hero.turn.crystals_spent[face] += 1
            hero.crystals[face] -= 1
        course.colours_paid |= 1 << first
    elif event == Event.OPENED:
        course.job, course.target = first, second
    elif event == Event.FILLED:
        note(table, game, Report.SIDEWAYS, seat, 1, 0)
    elif event == Event.NEEDED:
        course.needed = first
    elif event == Event.CLOSED:
        course.reached = second if course.job == Job.ATTACK else 0
        if first and course.job == Job.BLOCK:
            enemy = course.enemies[course.target // MAX_STRIKES]
            note_three(table, game, Report.BLOCKS, seat, enemy, second, course.needed)
    elif event == Event.DEFEATED:
        reached, course.reached = course.reached, 0
        for foe in range(course.n_foes if game.is_logged else 0):
            if first >> foe & 1:
                enemy = course.enemies[foe]
                note_three(table, game, Report.STRIKES_DOWN, seat, enemy, reached, course.needed)
    elif event == Event.SETTLED:
        _lay_down(desk, hero, first, hero.played)
    elif event == Event.HAND_LOST:
        note(table, game, Report.HAND_LOST, seat, second, 0)
        _lay_down(desk, hero, first, hero.discard)
    elif event == Event.PHASE:
        note(table, game, Report.PHASE, seat, first, 0)
    else:
        _follow_harm(table, game, desk, event, first, second)


@compiled
def _follow_harm(table: Table, game: Game, desk: Desk, event: int, first: int, second: int) -> None:
    course, tokens, seat = desk.course, desk.kit.tokens, desk.arms.seat
    if event == Event.SUMMONED:
        enemy = desk.summonable.kinds[tokens[first].summon_kind]
        course.tokens[course.n_foes], course.enemies[course.n_foes] = first, enemy
        course.n_foes += 1
        note(table, game, Report.SUMMONED, seat, enemy, 0)
    elif event == Event.STRUCK:
        token = tokens[course.tokens[first // MAX_STRIKES]]
        course.abilities = token.strikes[first % MAX_STRIKES].abilities
        note(table, game, Report.STRUCK, seat, course.enemies[first // MAX_STRIKES], second)
    elif event == Event.SHIELDED:
        note(table, game, Report.UNIT_HIT, seat, course.troops[first].unit, second)
        course.destroyed |= (second == _DESTROYED) << first
        if second == _WOUNDED:
            course.troops[first].wounds += 2 if course.abilities & Ability.POISON else 1
    elif event == Event.HERO_HIT:
        course.to_hand += first
        course.to_discard += second


@compiled
def _lay_down(desk: Desk, hero: Hero, items: Mask, pile: Pile) -> None:
    while items:
        card = desk.arms.codes[lowest_bit(items)]
        take_from_hand(hero, card)
        put(pile, card)
        items &= items - 1


@compiled
def _begin(table: Table, game: Game, desk: Desk, index: int, used: Mask) -> None:
    arms, course, option, seat = desk.arms, desk.course, desk.kit.options[index], desk.arms.seat
    hero, pick = game.heroes[seat], arms.picks[arms.order[index]]
    template = table.armoury.templates[pick.template]
    for need in range(option.n_needs):
        item = lowest_bit(used & option.needs[need])
        used ^= 1 << item
        code, is_trashed = arms.codes[item], template.trashed >> need & 1
        if template.played >> need & 1:
            side = template.powered >> need & 1
            note_three(table, game, Report.PLAYS, seat, code, side, is_trashed)
            played = course.plays[course.n_plays]
            played.code, played.side, played.faces = code, side, _faces_gained(option)
            course.n_plays += 1
        else:
            note(table, game, Report.SPENDS, seat, code, is_trashed)
        if item < arms.n_units:
            course.troops[item].is_spent = 1
            course.troops[item].wounds += option.traits & Trait.WOUNDS_UNIT != 0
        elif code < Code.UNIT and (need or not option.banner):
            _lay_down(desk, hero, 1 << item, game.trashed if is_trashed else hero.played)
    if option.banner:
        _attach(desk, hero, option.unit, table.armoury.banner_cards[option.banner])
    if option.discards:
        note(table, game, Report.SIDEWAYS, seat, option.discards, option.n_needs)
    for _ in range(option.wound_discards):
        note(table, game, Report.SPENDS, seat, WOUND, 0)
        hero.turn.owes_card = 0
        course.wounds_spent += 1
    if template.spell < N_BASICS:
        hero.turn.mana.spells_cast[template.spell] += 1
    course.reputation += template.reputation
    if option.offered:
        _gain(table, game, desk, lowest_bit(option.offered))


@compiled
def _faces_gained(option: Option) -> Mask:
    faces = 0
    for face in range(N_FACES):
        faces |= (
            option.tokens[face] > 0 or (face < N_BASICS and option.crystals[face] > 0)
        ) << face
    return faces


@compiled
def _attach(desk: Desk, hero: Hero, unit: int, card: int) -> None:
    """MK-C21."""
    troop = desk.course.troops[unit]
    take_from_hand(hero, card)
    if troop.banner != NONE:
        put(hero.discard, troop.banner)
    troop.banner, troop.banner_is_used = card, 0


@compiled
def _gain(table: Table, game: Game, desk: Desk, item: int) -> None:
    code = desk.arms.codes[item]
    if item < desk.arms.n_units:
        take(game.unit_offer, code - Code.UNIT)
        desk.course.recruited |= 1 << item
        return
    if table.atlas.cards[code].type == CardType.SPELL:
        take_spell(game, code)
    else:
        take_action(game, code)
    put(game.heroes[desk.arms.seat].hand, code)
    note(table, game, Report.TAKES, desk.arms.seat, code, 0)
