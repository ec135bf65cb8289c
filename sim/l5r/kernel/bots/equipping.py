"""What skill, keywords and attachments on a character are worth. It is added to `notes.tally`."""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.l5r.kernel.bots.brain import Brain
from sim.l5r.kernel.bots.notes import WORST, Notes
from sim.l5r.kernel.bots.prices import (
    power_of,
    readiness,
    ready_worth,
    rounds_left,
    score,
    side,
    skill_power,
    types_left,
)
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.opcodes import Mark
from sim.l5r.kernel.selecting import amount
from sim.l5r.kernel.stack import look_from
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import MILITARY, MOST_RESTRICTED, NONE, POLITICAL, Period, Phase, Type

FOR_GOOD = Period.ROUND + 1
MUTED = 1 << Mark.BLANK | 1 << Mark.SILENCED
_USUAL_POWER = 3.0


@compiled
def is_free(game: Game, slot: int) -> bool:
    """Whether a character will be ready after any conflict under way."""
    tired = game.bowed | game.fighting & ~game.marked[Mark.STAYS_READY]
    return not tired >> slot & 1


@compiled
def change_skills(
    brain: Brain, game: Game, notes: Notes, slot: int, military: int, political: int, until: int
) -> None:
    piece, tally = game.pieces[slot], notes.tally
    military = 0 if game.dashed[MILITARY] >> slot & 1 else max(0, piece.military + military)
    political = 0 if game.dashed[POLITICAL] >> slot & 1 else max(0, piece.political + political)
    sign, gain = side(notes, piece.seat), 0.0
    if (game.fighting & ~game.bowed) >> slot & 1:
        change = political - piece.political if game.conflict.type else military - piece.military
        tally.swing += sign * change
    if until > Period.CONFLICT and game.phase == Phase.CONFLICT and is_free(game, slot):
        gain += ready_worth(brain, notes, piece.seat, military, political, 0)
        gain -= ready_worth(brain, notes, piece.seat, piece.military, piece.political, 0)
    if until == FOR_GOOD:
        power = skill_power(brain, military, political)
        power -= skill_power(brain, piece.military, piece.political)
        gain += brain.body.gear * power * rounds_left(game, notes, piece.fate)
    tally.value += sign * gain


@compiled
def marks_worth(brain: Brain, game: Game, slot: int, marks: int) -> float:
    """To a character's controller, in each round."""
    piece, worth = game.pieces[slot], 0.0
    while marks:
        mark = lowest_bit(marks)
        marks &= marks - 1
        if mark == Mark.NEVER_MILITARY or mark == Mark.NEVER_POLITICAL:
            other = piece.political if mark == Mark.NEVER_MILITARY else piece.military
            worth += skill_power(brain, other, 0)
            worth -= skill_power(brain, piece.military, piece.political)
        elif MUTED >> mark & 1 or mark == Mark.EXTRA_USE:
            worth += brain.marks[mark] * brain.cards[piece.card].ability
        elif mark == Mark.SAFE_FROM_EVENTS:
            worth += brain.marks[mark] * power_of(brain, game, slot) / _USUAL_POWER
        else:
            worth += brain.marks[mark]
    return worth


@compiled
def _rounds_of_use(brain: Brain, game: Game, notes: Notes, slot: int) -> float:
    """With what is left of this conflict phase."""
    rounds = rounds_left(game, notes, game.pieces[slot].fate)
    if game.phase != Phase.CONFLICT or game.bowed >> slot & 1:
        return rounds
    fights = notes.live and game.fighting >> slot & 1 != 0
    return rounds + (brain.body.now if fights or types_left(game, 0) | types_left(game, 1) else 0.0)


@compiled
def equip(
    kit: Kit, game: Game, notes: Notes, seat: int, card: int, slot: int, direction: int
) -> None:
    """Put a seat's attachment on a character, or with -1 take it off."""
    brain, entry, host = kit.brains[notes.brain], kit.cards[card], game.pieces[slot]
    disguised, marks = entry.type == Type.CHARACTER, 0
    military, political = (0, 0) if disguised else (entry.military, entry.political)
    for pc in range(entry.first_constant, entry.end_constant):
        step = kit.code[pc]
        if step.flag == disguised and step.filter == NONE:
            look_from(game, notes.viewer, seat, card)
            notes.viewer.bearer = host.card
            military += amount(kit, game, notes.viewer, step.military)
            political += amount(kit, game, notes.viewer, step.political)
            marks |= step.marks
    if direction > 0 and (entry.restricted or marks) and _is_wasted(kit, game, card, slot, marks):
        return
    if military | political:
        military, political = direction * military, direction * political
        change_skills(brain, game, notes, slot, military, political, FOR_GOOD)
    worth = marks_worth(brain, game, slot, marks)
    if brain.cards[card].saves:
        _rescue(kit, game, notes, slot, direction)
    elif host.seat == seat:
        worth += brain.cards[card].ability
    if worth:
        worth *= _rounds_of_use(brain, game, notes, slot)
        notes.tally.value += direction * side(notes, host.seat) * worth
    if marks >> Mark.STAYS_READY & 1 and game.fighting >> slot & 1:
        worth = readiness(brain, game, notes, slot)
        notes.tally.value += direction * side(notes, host.seat) * worth


@compiled
def _rescue(kit: Kit, game: Game, notes: Notes, slot: int, direction: int) -> None:
    """An attachment that saves its bearer is one more round of life."""
    brain, host = kit.brains[notes.brain], game.pieces[slot]
    rounds = rounds_left(game, notes, host.fate + 1) - rounds_left(game, notes, host.fate)
    worth = brain.body.rescue * power_of(brain, game, slot) * rounds
    notes.tally.value += direction * side(notes, host.seat) * worth


@compiled
def _is_wasted(kit: Kit, game: Game, card: int, slot: int, marks: int) -> bool:
    """Whether an attachment would push another off, or give only what the character has."""
    entry, attached, restricted = kit.cards[card], game.pieces[slot].attached, 0
    while attached:
        restricted += kit.cards[game.pieces[lowest_bit(attached)].card].restricted
        attached &= attached - 1
    if entry.restricted:
        return restricted >= MOST_RESTRICTED
    return count_bits(marks) == 1 and game.marked[lowest_bit(marks)] >> slot & 1 != 0


@compiled
def likely_hosts(kit: Kit, game: Game, notes: Notes, seat: int, card: int, hosts: int) -> int:
    profile = kit.brains[notes.brain].cards[card]
    if profile.is_boon and hosts & game.sides[seat]:
        hosts &= game.sides[seat]
    if profile.only_skill and notes.live and hosts & game.fighting & ~game.bowed:
        hosts &= game.fighting & ~game.bowed
    return hosts


@compiled
def equip_best(kit: Kit, game: Game, notes: Notes, seat: int, card: int, hosts: int) -> None:
    brain, tally, most = kit.brains[notes.brain], notes.tally, WORST
    value = best_value = tally.value
    swing = best_swing = tally.swing
    hosts = likely_hosts(kit, game, notes, seat, card, hosts)
    while hosts:
        tally.value, tally.swing = value, swing
        equip(kit, game, notes, seat, card, lowest_bit(hosts), 1)
        hosts &= hosts - 1
        worth = side(notes, seat) * score(brain, notes, tally)
        if worth > most:
            best_value, best_swing, most = tally.value, tally.swing, worth
    tally.value, tally.swing = best_value, best_swing
