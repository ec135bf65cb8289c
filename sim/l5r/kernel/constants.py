"""All that follows from the rest of the state: skills, marks, rules, facts and totals.

It is worked out from the start (L5R-46, L5R-65) after any change that sets `game.stale`.
"""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.l5r.kernel.kit import Instruction, Kit
from sim.l5r.kernel.opcodes import N_MARKS, SHARED_FACTS, Change, Fact, Mark, Op, Rule, Who
from sim.l5r.kernel.selecting import amount, attacked_province, has_facts, holds, select, slot_bit
from sim.l5r.kernel.stack import look_from
from sim.l5r.kernel.state import Game, Lasting
from sim.l5r.kernel.terms import (
    KEEP,
    MAX_AMOUNT,
    MILITARY,
    N_PROVINCES,
    NONE,
    POLITICAL,
    STRONGHOLD,
    Phase,
    Type,
    Zone,
)
from sim.l5r.kernel.zones import owner_of

_MOST_DOUBLINGS = 10
_LOCAL = ~SHARED_FACTS
"""Facts about a card, all of which need a conflict."""


@compiled
def has_rule(game: Game, seat: int, rule: int) -> bool:
    return game.players[seat].rules >> rule & 1 != 0


@compiled
def is_blank_province(game: Game, card: int) -> bool:
    return has_rule(game, owner_of(card), Rule.BLANK_PROVINCE) and card == attacked_province(game)


@compiled
def skill_of(game: Game, slot: int, skill: int) -> int:
    return game.pieces[slot].military if skill == MILITARY else game.pieces[slot].political


@compiled
def strength_of(kit: Kit, game: Game, seat: int, place: int) -> int:
    """L5R-34. This reads the province's card, even if it is facedown."""
    province = game.players[seat].provinces[place]
    strength = kit.cards[province.card].strength + province.bonus
    if place == KEEP:
        strength += kit.cards[seat << 7 | STRONGHOLD].strength
    elif province.holds != NONE and game.zone[province.holds] == Zone.FACEUP:
        strength += kit.cards[province.holds].strength
    return max(0, strength)


@compiled
def refresh(kit: Kit, game: Game) -> None:
    game.stale = False
    game.shaken |= kit.fickle
    _note_facts(game)
    _reset(kit, game)
    for index in range(game.n_lasting):
        _apply_lasting(kit, game, game.lasting[index], True)
    if game.early:
        _radiate(kit, game, game.early & game.attachments, True)
        _radiate(kit, game, game.early & game.characters, True)
    for index in range(game.n_lasting):
        _apply_lasting(kit, game, game.lasting[index], False)
    _radiate(kit, game, game.radiant, False)
    for seat in range(2):
        zones = game.piles[2 * seat].zones
        cards = kit.packs[2 * seat].radiant & (zones[Zone.TABLE] | zones[Zone.FACEUP])
        while cards:
            card = seat << 7 | lowest_bit(cards)
            cards &= cards - 1
            if not is_blank_province(game, card):
                _apply_constants(kit, game, seat, card, False, False)
    _add_up(kit, game)


@compiled
def _note_facts(game: Game) -> None:
    conflict = game.conflict
    shared = int(game.phase == Phase.CONFLICT) << Fact.CONFLICT_PHASE
    if conflict.active:
        conflict.elements = 1 << conflict.ring
        shared |= 1 << Fact.CONFLICT | 1 << Fact.MILITARY + conflict.type
        shared |= conflict.elements << Fact.AIR | conflict.unopposed << Fact.UNOPPOSED
    else:
        shared |= 1 << Fact.NO_CONFLICT
    for seat in range(2):
        player, other = game.players[seat], game.players[1 - seat]
        player.facts = (
            shared
            | conflict.active << Fact.ATTACKER + (seat ^ conflict.attacker)
            | int(game.first == seat) << Fact.FIRST_PLAYER
            | int(player.honor > other.honor) << Fact.MORE_HONOR
            | int(player.honor < other.honor) << Fact.LESS_HONOR
            | int(game.favor == 1 - seat) << Fact.OPPONENT_HAS_FAVOR
            | player.claimed << Fact.CLAIMED_AIR
        )


@compiled
def _reset(kit: Kit, game: Game) -> None:
    for mark in range(N_MARKS):
        game.marked[mark] = 0
    for seat in range(2):
        game.marked[Mark.NEVER_MILITARY + seat] = game.dashed[seat]
        game.shielded[seat] = game.players[seat].rules = game.players[seat].total = 0
        for place in range(N_PROVINCES):
            game.players[seat].provinces[place].bonus = 0
    slots = game.characters
    while slots:
        piece = game.pieces[lowest_bit(slots)]
        slots &= slots - 1
        entry = kit.cards[piece.card]
        piece.traits = entry.traits
        piece.base_military, piece.base_political = entry.military, entry.political
        piece.military = piece.political = piece.doublings = 0
        piece.glory = entry.glory


@compiled
def _mark(game: Game, seat: int, marks: int, slots: int) -> None:
    if marks & 1 << Mark.SAFE_FROM_EVENTS:
        game.shielded[1 - seat] |= slots
    while marks:
        game.marked[lowest_bit(marks)] |= slots
        marks &= marks - 1


@compiled
def _add(game: Game, slot: int, military: int, political: int, glory: int) -> None:
    piece = game.pieces[slot]
    piece.military += military
    piece.political += political
    piece.glory += glory


@compiled
def _impose(game: Game, seat: int, step: Instruction) -> None:
    if step.who != Who.OPPONENT:
        game.players[seat].rules |= step.rules
    if step.who != Who.ME:
        game.players[1 - seat].rules |= step.rules


@compiled
def _apply_lasting(kit: Kit, game: Game, lasting: Lasting, early: bool) -> None:
    step = kit.code[lasting.pc]
    if step.early != early:
        return
    if step.op == Op.IMPOSE:
        _impose(game, lasting.seat, step)
    slots = lasting.targets if step.op == Op.MODIFY else 0
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        piece = game.pieces[slot]
        if step.condition.facts:
            look_from(game, game.viewer, lasting.seat, piece.card)
            if not has_facts(game, game.viewer, step.condition.facts):
                continue
        _mark(game, lasting.seat, step.marks, 1 << slot)
        _add(game, slot, lasting.military, lasting.political, lasting.glory)
        if step.mode == Change.DOUBLE_BASE_MILITARY:
            piece.base_military = min(2 * piece.base_military, MAX_AMOUNT)
        elif step.mode == Change.SWAP_BASE_SKILLS:
            piece.base_military, piece.base_political = piece.base_political, piece.base_military
        elif step.mode == Change.DOUBLE_MILITARY:
            piece.doublings = min(piece.doublings + 1, _MOST_DOUBLINGS)


@compiled
def _radiate(kit: Kit, game: Game, slots: int, early: bool) -> None:
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        if not game.marked[Mark.BLANK] >> slot & 1:
            piece = game.pieces[slot]
            disguised = piece.host != NONE and kit.cards[piece.card].type == Type.CHARACTER
            _apply_constants(kit, game, piece.seat, piece.card, early, disguised)


@compiled
def _apply_constants(
    kit: Kit, game: Game, seat: int, card: int, early: bool, disguised: bool
) -> None:
    view, entry = game.viewer, kit.cards[card]
    absent = SHARED_FACTS & ~game.players[seat].facts | (0 if game.conflict.active else _LOCAL)
    for pc in range(entry.first_constant, entry.end_constant):
        step = kit.code[pc]
        if step.condition.facts & absent or step.early != early or step.flag != disguised:
            continue
        look_from(game, view, seat, card)
        if not holds(kit, game, view, step.condition):
            continue
        _impose(game, seat, step)
        if step.amount:
            province = game.players[seat].provinces[game.place[card]]
            province.bonus += amount(kit, game, view, step.amount)
        if step.mode and game.conflict.active:
            game.conflict.elements |= step.mode
            game.players[0].facts |= step.mode << Fact.AIR
            game.players[1].facts |= step.mode << Fact.AIR
        slots = slot_bit(game, view.bearer)
        if step.filter != NONE:
            slots = select(kit, game, view, step.filter)
        _mark(game, seat, step.marks, slots)
        if slots and step.traits | step.military | step.political | step.glory:
            military = amount(kit, game, view, step.military)
            political = amount(kit, game, view, step.political)
            glory = amount(kit, game, view, step.glory)
            while slots:
                _add(game, lowest_bit(slots), military, political, glory)
                game.pieces[lowest_bit(slots)].traits |= step.traits
                slots &= slots - 1


@compiled
def _add_up(kit: Kit, game: Game) -> None:
    slots = game.attachments
    while slots:
        piece = game.pieces[lowest_bit(slots)]
        slots &= slots - 1
        _add(game, piece.host, piece.military, piece.political, 0)
    slots = game.characters
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        piece = game.pieces[slot]
        marks = kit.cards[piece.card].marks
        if marks and not game.marked[Mark.BLANK] >> slot & 1:
            _mark(game, piece.seat, marks, 1 << slot)
        piece.glory = max(0, piece.glory)
        status = piece.glory * ((game.honored >> slot & 1) - (game.dishonored >> slot & 1))
        military = max(0, piece.base_military + piece.military + status) << piece.doublings
        political = max(0, piece.base_political + piece.political + status)
        piece.military = min(military, MAX_AMOUNT) * (~game.dashed[MILITARY] >> slot & 1)
        piece.political = min(political, MAX_AMOUNT) * (~game.dashed[POLITICAL] >> slot & 1)
    slots = game.fighting & ~game.bowed
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        player = game.players[game.pieces[slot].seat]
        player.total = min(player.total + skill_of(game, slot, game.conflict.type), MAX_AMOUNT)
    # L5R-49
    favored = game.favor != NONE and game.favor_type == game.conflict.type
    if favored and game.fighting & game.sides[game.favor]:
        game.players[game.favor].total += 1


@compiled
def unable(game: Game) -> int:
    """L5R-47: the characters that cannot be in this conflict by any route."""
    barred = game.marked[Mark.NEVER_ATTACKS] & game.sides[game.conflict.attacker]
    return barred | game.marked[Mark.NEVER_MILITARY + game.conflict.type]


@compiled
def marks_on_entry(kit: Kit, game: Game, seat: int, card: int) -> int:
    """The marks that a character outside play would give itself."""
    entry = kit.cards[card]
    marks = entry.dashes << Mark.NEVER_MILITARY
    for pc in range(entry.first_constant, entry.end_constant):
        step = kit.code[pc]
        if step.marks and step.filter == NONE and not step.flag:
            look_from(game, game.viewer, seat, card)
            if holds(kit, game, game.viewer, step.condition):
                marks |= step.marks
    return marks


@compiled
def can_enter_conflict(kit: Kit, game: Game, seat: int, card: int) -> bool:
    conflict = game.conflict
    barred = 1 << Mark.NEVER_MILITARY + conflict.type
    barred |= int(seat == conflict.attacker) << Mark.NEVER_ATTACKS
    return conflict.active != 0 and not marks_on_entry(kit, game, seat, card) & barred
