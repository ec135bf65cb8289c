"""Playing out a fight between two heroes, and doing in the game what its log says."""

from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.references import clear_record, copy_record
from sim.mage_knight.combat.kernel.terms import N_FACES
from sim.mage_knight.combat.kernel.terms import Event as Step
from sim.mage_knight.duels.kernel.calls import fight_out_at
from sim.mage_knight.duels.kernel.records import LogEntry
from sim.mage_knight.duels.kernel.terms import AGGRESSOR, DEFENDER, Event
from sim.mage_knight.scenarios.kernel.decisions import pop
from sim.mage_knight.scenarios.kernel.fights.duel_setting import nearest_refuge, take_corner
from sim.mage_knight.scenarios.kernel.fights.fighting import settle
from sim.mage_knight.scenarios.kernel.fights.following import follow
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.fights.terms import FIRST_DUEL_EVENT
from sim.mage_knight.scenarios.kernel.heroes import draw
from sim.mage_knight.scenarios.kernel.log import note_three
from sim.mage_knight.scenarios.kernel.piles import Stream, luck_of, place_of, put, take
from sim.mage_knight.scenarios.kernel.state import Frame, Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NO_SITE, NONE, Cause

_TOLD = (
    1 << Event.ATTACKED
    | 1 << Event.BLOCKED
    | 1 << Event.STOLE
    | 1 << Event.FORCED_RETREAT
    | 1 << Event.MELEE
)
"""The events that no fight against enemies has."""


@compiled
def run_duel(table: Table, game: Game, desk: Desk, frame: Frame) -> None:
    """A frame whose task is DUEL or above: MK-G95 to MK-G99, and MK-G101 to MK-G103.

    It sets `game.duel`, and applies cards, mana, wounds and thefts. The caller moves the heroes
    and gives the winner's fame.
    """
    ring, duel, battle = desk.ring, desk.ring.duel, game.battle
    seats, where = frame.seat + frame.first, game.heroes[frame.seat].hex
    clear_record(battle)
    battle.site, battle.terrain, battle.cause = NO_SITE, game.hexes[where].terrain, Cause.RIVAL
    clear_record(duel)
    for role in range(2):
        seat = frame.first if role else frame.seat
        take_corner(table, game, desk, role, seat, seats - seat)
    duel.fighters[DEFENDER].is_partial = not frame.second
    pop(game)
    duel.luck = luck_of(game, Stream.SPARE_DIE, ~game.n_decisions)
    duel.bot_luck = mix(game.bot_luck, ~game.n_decisions)
    duel.is_logged, ring.arena.n_logged = 1, 0
    fight_out_at(table.duel_address, ring.arena, duel, ring.mind)

    ring.seated = DEFENDER
    for number in range(ring.arena.n_logged):
        _follow(table, game, desk, ring.arena.log[number])
    for face in range(N_FACES):
        game.source[face] = duel.fighters[AGGRESSOR].state.dice[face]
    for role in range(2):
        _settle(table, game, desk, role)
    if duel.winner != NONE:
        game.duel.winner = ring.arms[duel.winner].seat
        game.duel.retreat = nearest_refuge(table, game, seats - game.duel.winner, where)


@compiled
def _seat_at_desk(desk: Desk, role: int) -> None:
    """What follows and settles a fight knows of one hero: the one at the desk."""
    ring = desk.ring
    if role != ring.seated:
        copy_record(ring.courses[ring.seated], desk.course)
        copy_record(desk.course, ring.courses[role])
        copy_record(desk.arms, ring.arms[role])
        ring.seated = role


@compiled
def _follow(table: Table, game: Game, desk: Desk, entry: LogEntry) -> None:
    event, first, second = entry.event, entry.first, entry.second
    _seat_at_desk(desk, entry.seat)
    step = NONE
    if event == Event.PLAYED:
        copy_record(desk.kit.options[first], desk.ring.arena.kits[entry.seat].options[first])
        step = Step.BEGUN.value
    elif event == Event.PAID:
        step = Step.PAID.value
    elif event == Event.SIDEWAYS or event == Event.DISCARDED:
        if event == Event.SIDEWAYS:
            follow(table, game, desk, Step.FILLED, 0, 0)
        step, first = Step.SETTLED.value, 1 << first
    elif event == Event.KNOCKED_OUT:
        step, second = Step.HAND_LOST.value, 1
    elif event == Event.WOUNDED and not second:
        step = Step.HERO_HIT.value
    elif event == Event.UNIT_WOUNDED and not second:
        step, second = Step.SHIELDED.value, 1
    elif event == Event.DREW:
        draw(table, game, desk.arms.seat, 1)
    elif event == Event.STOLE:
        _steal(game, desk, first, second)
    if step != NONE:
        follow(table, game, desk, step, first, second)
    if _TOLD >> event & 1:
        teller = NONE if event == Event.MELEE else desk.arms.seat
        note_three(table, game, FIRST_DUEL_EVENT + event, teller, first, second, entry.third)


@compiled
def _steal(game: Game, desk: Desk, card: int, carrier: int) -> None:
    """MK-G99. The thief is at the desk."""
    role = 1 - desk.ring.seated
    victim = game.heroes[desk.ring.arms[role].seat]
    if carrier != NONE:
        desk.ring.courses[role].troops[carrier].banner = NONE
    else:
        take(victim.played if place_of(victim.discard, card) == NONE else victim.discard, card)
    put(game.heroes[desk.arms.seat].discard, card)


@compiled
def _settle(table: Table, game: Game, desk: Desk, role: int) -> None:
    _seat_at_desk(desk, role)
    fighter, hero = desk.ring.duel.fighters[role], game.heroes[desk.arms.seat]
    copy_record(desk.line.state, fighter.state)
    desk.line.state.ready |= fighter.benched
    hero.turn.dice_out += fighter.n_dice_taken
    settle(table, game, desk)
    if fighter.is_partial:
        _keep_only_tokens(hero, desk)


@compiled
def _keep_only_tokens(hero: Hero, desk: Desk) -> None:
    """MK-G94."""
    clear_record(hero.turn.mana)
    for face in range(N_FACES):
        hero.turn.mana.tokens[face] = desk.line.state.tokens[face]
