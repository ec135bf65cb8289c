"""Running an ability's code, one instruction at a time (L5R-61)."""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.l5r.kernel.abilities import is_played
from sim.l5r.kernel.changes import can_pay, seat_for, would_change
from sim.l5r.kernel.constants import has_rule
from sim.l5r.kernel.decisions import PASS, ask, begin, number_of, offer_number
from sim.l5r.kernel.do_cards import step_on_cards
from sim.l5r.kernel.do_players import step_on_players
from sim.l5r.kernel.kit import Instruction, Kit
from sim.l5r.kernel.lasting import add_lasting, add_use, remove_lasting
from sim.l5r.kernel.log import log
from sim.l5r.kernel.opcodes import Fact, Op, Ref, Rule, Trigger
from sim.l5r.kernel.picking import add_pick, step_pick
from sim.l5r.kernel.plays import pay_for
from sim.l5r.kernel.selecting import holds, ref_slots
from sim.l5r.kernel.settling import settle
from sim.l5r.kernel.stack import happen_so, interrupt, pop, push
from sim.l5r.kernel.state import Frame, Game
from sim.l5r.kernel.terms import N_CARDS, NONE, Ask, Event, Task, Zone
from sim.l5r.kernel.zones import bit_of, move


@compiled
def step_ability(kit: Kit, game: Game, frame: Frame) -> None:
    step = kit.code[frame.pc]
    op, after = step.op, step.end
    if op > Op.BREAK:
        after = after if step_on_players(kit, game, frame, step) else NONE
    elif op >= Op.DUEL:
        after = step_on_cards(kit, game, frame, step)
    elif op == Op.PICK:
        after = frame.pc + 1 if step_pick(kit, game, frame, step) else NONE
    elif op == Op.END:
        pop(game)
        if frame.ability != NONE and game.zone[frame.source] == Zone.ASIDE:
            move(kit, game, frame.source, Zone.DISCARD)
        return
    elif op == Op.COMMIT:
        after = after if _commit(kit, game, frame) else NONE
    elif op == Op.INITIATE:
        after = _initiate(kit, game, frame, step)
    elif op == Op.CHOOSE or op == Op.MAY:
        after = _branch(kit, game, frame, step)
    elif op == Op.OPTION:
        after = step.other
    elif op == Op.IF:
        after = frame.pc + 1 if holds(kit, game, frame, step.condition) else step.other
    elif op == Op.LATER and game.conflict.active:
        add_lasting(kit, game, frame, ref_slots(game, frame, Ref.TARGET))
    if after != NONE:
        frame.pc = step.other if step.is_cost and frame.failed and op != Op.PICK else after
        frame.step = frame.cursor = frame.failed = 0


@compiled
def _commit(kit: Kit, game: Game, frame: Frame) -> bool:
    """The other costs are paid, so the use counts and an event is played. Reactions follow."""
    if frame.step:
        return not settle(kit, game)
    frame.step = 1
    seat, card, ability = frame.seat, frame.source, kit.abilities[frame.ability]
    game.piles[card >> 6].used |= bit_of(card)
    if is_played(kit, card):
        facts = 1 << Fact.AN_EVENT | int(game.zone[card] != Zone.DISCARD) << Fact.FROM_HAND
        pay_for(kit, game, seat, card, NONE)
        move(kit, game, card, Zone.ASIDE)
        happen_so(kit, game, Trigger.CARD_PLAYED, seat, card, facts, NONE)
    if ability.limit:
        game.piles[card >> 6].spent |= bit_of(card)
        if frame.ability == kit.cards[card].first_ability:
            game.piles[card >> 6].exhausted |= kit.packs[card >> 6].once & bit_of(card)
        add_use(kit, game, card, frame.ability, ability.per)
    if ability.most:
        add_use(kit, game, N_CARDS + seat, frame.ability, ability.most_per)
    return False


@compiled
def _initiate(kit: Kit, game: Game, frame: Frame, step: Instruction) -> int:
    """The chance to cancel."""
    seat, card = frame.seat, frame.source
    if not frame.step:
        frame.step = 1
        if game.conflict.active and frame.happening == NONE and not game.players[seat].acted:
            game.players[seat].acted = True
            if has_rule(game, seat, Rule.FIRST_ACTION_CANCELLED):
                game.prevented = True
                return NONE
        facts = int(is_played(kit, card)) << Fact.AN_EVENT
        interrupt(kit, game, Trigger.TAKING_EFFECT, seat, card, facts, game.depth - 1)
        return NONE
    if not game.prevented:
        return step.end
    log(kit, game, Event.CANCEL, seat, card, 0)
    return step.other


@compiled
def _branch(kit: Kit, game: Game, frame: Frame, step: Instruction) -> int:
    """An option's number is where its code starts."""
    if frame.step:
        return step.end if game.answer == PASS else number_of(game.answer)
    frame.step, pc = 1, frame.pc + 1
    begin(game, step.op == Op.MAY)
    if step.op == Op.MAY:
        if can_pay(kit, game, frame, pc) and would_change(kit, game, frame, step.other, step.end):
            offer_number(game, pc)
        ask(game, Ask.MAY, frame.seat)
        return NONE
    while pc < step.end:
        if would_change(kit, game, frame, pc + 1, kit.code[pc].end):
            offer_number(game, pc + 1)
        pc = kit.code[pc].end
    ask(game, Ask.CHOOSE, seat_for(game, frame, step.who))
    return NONE


@compiled
def start_delayed(kit: Kit, game: Game, trigger: int, seat: int) -> bool:
    """Start one effect that waits for a trigger of a seat's, or with NONE of anyone's."""
    for index in range(game.n_lasting):
        lasting = game.lasting[index]
        step, targets = kit.code[lasting.pc], lasting.targets
        if step.op != Op.LATER or step.mode != trigger or lasting.seat == 1 - seat:
            continue
        if targets or not step.flag:
            frame = push(kit, game, Task.ABILITY, lasting.seat, lasting.card)
            frame.pc = lasting.pc + 1
            while targets:
                add_pick(kit, game, frame, Ref.TARGET, game.pieces[lowest_bit(targets)].card)
                targets &= targets - 1
            remove_lasting(game, index)
            return True
    return False
