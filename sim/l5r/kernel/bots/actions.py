"""Scoring the options of a window, and the decisions inside an ability."""

from sim.core.compiling import compiled
from sim.core.references import clear_record, copy_record, count_bits, lowest_bit
from sim.l5r.kernel.abilities import describe_use, is_played
from sim.l5r.kernel.bots.brain import Brain, Heeded
from sim.l5r.kernel.bots.equipping import equip, equip_best, likely_hosts
from sim.l5r.kernel.bots.notes import WORST, Notes, Tally
from sim.l5r.kernel.bots.on_cards import add_fate, bring_in
from sim.l5r.kernel.bots.on_players import ring_fate
from sim.l5r.kernel.bots.prices import card_power, hold_price, score, side
from sim.l5r.kernel.bots.valuing import meant_for, run, try_pick, walk, weigh, weigh_stakes
from sim.l5r.kernel.constants import has_rule
from sim.l5r.kernel.decisions import PASS, ability_of, act_of, card_of, happening_of, number_of
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.moments import moment_of
from sim.l5r.kernel.opcodes import Fact, Op, Rule, Trigger
from sim.l5r.kernel.pieces import twin_in_play
from sim.l5r.kernel.plays import affordable_hosts, cost_of
from sim.l5r.kernel.rounds import glory_count
from sim.l5r.kernel.selecting import slot_bit
from sim.l5r.kernel.stack import top_frame
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import KEEP, MAX_AMOUNT, NONE, Act, Ask, Moment, Phase, Task, Zone
from sim.l5r.kernel.zones import bit_of, hand_of

_ANYTHING = 1e-6
"""An answer has only this one chance, so it needs to gain no more than this."""


@compiled
def _pay(kit: Kit, game: Game, notes: Notes, card: int, host: int) -> None:
    cost = cost_of(kit, game, notes.seat, card, host) if kit.cards[card].cost else 0
    notes.tally.value -= kit.brains[notes.brain].price.fate * cost
    if game.zone[card] == Zone.HAND:
        notes.tally.value -= hold_price(kit, game, notes, card)


@compiled
def _start_use(kit: Kit, game: Game, notes: Notes, option: int) -> None:
    if is_played(kit, card_of(option)):
        _pay(kit, game, notes, card_of(option), NONE)
    describe_use(kit, game, notes.frame, notes.seat, option)


@compiled
def _weigh_cancelled(kit: Kit, game: Game, notes: Notes, depth: int) -> None:
    """The ability at this depth of the stack is about to take effect."""
    frame = game.stack[depth]
    copy_record(notes.frame, frame)
    clear_record(notes.tally)
    # If that is a cancel too, it is taken to be worth a card to its user.
    notes.cancelled.value = -side(notes, frame.seat) * kit.brains[notes.brain].price.draw
    notes.cancelled.swing = 0.0
    walk(kit, game, notes, frame.pc)
    copy_record(notes.cancelled, notes.tally)


@compiled
def _is_heeded(heeded: Heeded, game: Game, option: int) -> bool:
    act, card = act_of(option), card_of(option)
    if act != Act.USE:
        # At home a character would do nothing before the next window.
        can_wait = act == Act.PLAY and game.conflict.active != 0
        return heeded.plays[card >> 6] & bit_of(card) != 0 and not can_wait
    borrows = game.borrowers & slot_bit(game, card) != 0
    if borrows and ability_of(option) == game.pieces[game.place[card]].borrowed:
        return True
    return heeded.uses[card >> 6] & bit_of(card) != 0


@compiled
def _weigh_option(kit: Kit, game: Game, notes: Notes, option: int) -> None:
    brain, seat = kit.brains[notes.brain], notes.seat
    act, card = act_of(option), card_of(option)
    if act == Act.USE and happening_of(option) != NONE:
        happening = game.happened[happening_of(option)]
        if happening.trigger == Trigger.TAKING_EFFECT:
            _weigh_cancelled(kit, game, notes, happening.detail)
    clear_record(notes.tally)
    if act == Act.USE:
        _start_use(kit, game, notes, option)
        weigh(kit, game, notes, notes.frame.pc)
    elif act == Act.DUPLICATE:
        add_fate(kit, game, notes, twin_in_play(kit, game, seat, card), 1)
        if game.zone[card] == Zone.HAND:
            notes.tally.value -= hold_price(kit, game, notes, card)
    elif game.phase != Phase.CONFLICT:
        # Nothing from the hand counts before the conflicts, and `buying` weighs the provinces.
        notes.tally.value = WORST
    elif act == Act.ATTACH:
        hosts = affordable_hosts(kit, game, seat, card)
        _pay(kit, game, notes, card, lowest_bit(hosts))
        equip_best(kit, game, notes, seat, card, hosts)
    else:
        _pay(kit, game, notes, card, NONE)
        bring_in(kit, game, notes, seat, card, act == Act.PLAY_INTO_CONFLICT)
        if not game.conflict.active and not game.characters & game.sides[seat] & ~game.bowed:
            # Without it, there would be no attack.
            prize = brain.price.ring + brain.price.fate * ring_fate(game, 1)
            notes.tally.value += brain.ready.only * prize
        if game.players[seat].fate > kit.cards[card].cost:
            second_round = notes.persist * card_power(kit, brain, card)
            notes.tally.value += max(0.0, second_round - brain.price.fate)


@compiled
def _is_plain_gain(brain: Brain, tally: Tally) -> bool:
    """Such an action is taken at once. The others can be weighed at the seat's next turn."""
    return tally.value > brain.stake.threshold + brain.stake.patience and tally.swing >= 0


@compiled
def _is_first_cancelled(game: Game, seat: int) -> bool:
    is_first = game.conflict.active != 0 and not game.players[seat].acted
    return is_first and has_rule(game, seat, Rule.FIRST_ACTION_CANCELLED)


@compiled
def _reach(kit: Kit, game: Game, notes: Notes) -> float:
    """The swing of all the options that the seat could take together."""
    seat, free, paid, costs = notes.seat, 0.0, 0.0, 0
    if game.conflict.place == KEEP and seat != game.conflict.attacker:
        # There is nothing left to save a card for.
        return MAX_AMOUNT
    for index in range(1, game.decision.n_options):
        option, swing = game.decision.options[index], notes.tallies[index].swing
        card, copies, cost = card_of(option), 1, 0
        if swing <= 0:
            continue
        if game.zone[card] == Zone.HAND:
            copies = count_bits(kit.cards[card].copies & hand_of(game, seat))
            cost = kit.cards[card].cost
        if act_of(option) == Act.USE and kit.abilities[ability_of(option)].most:
            copies = min(copies, kit.abilities[ability_of(option)].most)
        if cost:
            paid, costs = paid + copies * swing, costs + copies * cost
        else:
            free += copies * swing
    return free + paid * min(1.0, game.players[seat].fate / max(1, costs))


@compiled
def score_window(kit: Kit, game: Game, notes: Notes) -> None:
    """Skill counts only towards what all the seat's options could reach together."""
    brain, decision = kit.brains[notes.brain], game.decision
    is_answer = decision.kind == Ask.REACTION or decision.kind == Ask.INTERRUPT
    to_come = game.players[0].opportunities + game.players[1].opportunities
    if game.phase == Phase.CONFLICT and not to_come and not game.conflict.active:
        lead = glory_count(game, notes.seat) - glory_count(game, 1 - notes.seat)
        notes.glory = brain.price.favor / (2 + lead * lead) if lead <= 0 else 0.0
    weigh_stakes(kit, game, notes)
    moment = Moment.ANY.value if is_answer else moment_of(kit, game, notes.seat)
    may_hurry = decision.kind == Ask.ACTION and not _is_first_cancelled(game, notes.seat)
    is_found = False
    for index in range(1, decision.n_options):
        if not is_found and _is_heeded(brain.heeded[moment], game, decision.options[index]):
            _weigh_option(kit, game, notes, decision.options[index])
            is_found = may_hurry and _is_plain_gain(brain, notes.tally)
        else:
            clear_record(notes.tally)
            notes.tally.value = WORST
        copy_record(notes.tallies[index], notes.tally)
    if notes.live and not is_answer:
        notes.stakes.reach = _reach(kit, game, notes)
    notes.scores[0] = _ANYTHING if is_answer else brain.stake.threshold
    for index in range(1, decision.n_options):
        notes.scores[index] = score(brain, notes, notes.tallies[index])
        card = card_of(decision.options[index])
        must_be_early = kit.cards[card].play_if.facts >> Fact.NO_CONFLICT & 1
        could_wait = game.zone[card] == Zone.HAND and not must_be_early
        if could_wait and to_come and not is_answer and not game.conflict.active:
            notes.scores[index] -= brain.stake.patience
    if is_answer and _is_paying(kit, game, notes.seat):
        notes.scores[0] = brain.price.win
    elif not is_answer and _is_first_cancelled(game, notes.seat):
        _score_baits(kit, game, notes)


@compiled
def _is_paying(kit: Kit, game: Game, seat: int) -> bool:
    """Whether this interrupt is to one of the seat's own costs, which it would leave unpaid."""
    if game.decision.kind != Ask.INTERRUPT or game.depth < 3:
        return False
    task, payer = game.stack[game.depth - 2].task, game.stack[game.depth - 3]
    if (task != Task.LEAVE and task != Task.STATUS) or payer.task != Task.ABILITY:
        return False
    return payer.seat == seat and kit.code[payer.pc].is_cost != 0


@compiled
def _score_baits(kit: Kit, game: Game, notes: Notes) -> None:
    """An action that will be cancelled is worth its costs, and freeing the best other one."""
    decision, best, first, second = game.decision, NONE, 0.0, 0.0
    for index in range(1, decision.n_options):
        if act_of(decision.options[index]) == Act.USE:
            second = max(second, min(first, notes.scores[index]))
            if notes.scores[index] > first:
                best, first = index, notes.scores[index]
    for index in range(1, decision.n_options):
        option = decision.options[index]
        if act_of(option) == Act.USE and notes.tallies[index].value > WORST:
            clear_record(notes.tally)
            _start_use(kit, game, notes, option)
            run(kit, game, notes, notes.frame.pc, kit.abilities[ability_of(option)].targets)
            notes.scores[index] = score(kit.brains[notes.brain], notes, notes.tally)
            notes.scores[index] += second if index == best else first


@compiled
def _unlikely(kit: Kit, game: Game, notes: Notes) -> int:
    """The pieces on offer that are not worth weighing."""
    decision, frame, slots = game.decision, top_frame(game), 0
    if decision.kind != Ask.PICK and decision.kind != Ask.HOST:
        return 0
    for index in range(decision.n_options):
        slots |= slot_bit(game, card_of(decision.options[index]))
    if decision.kind == Ask.HOST:
        return slots & ~likely_hosts(kit, game, notes, notes.seat, frame.card, slots)
    copy_record(notes.frame, frame)
    return slots & ~meant_for(kit, game, notes, frame.pc, slots)


@compiled
def score_steps(kit: Kit, game: Game, notes: Notes) -> None:
    """A pick, a branch or a host, each with all that follows from it."""
    decision, frame = game.decision, top_frame(game)
    weigh_stakes(kit, game, notes)
    if frame.happening != NONE and game.happened[frame.happening].trigger == Trigger.TAKING_EFFECT:
        _weigh_cancelled(kit, game, notes, game.happened[frame.happening].detail)
    unlikely = _unlikely(kit, game, notes)
    for index in range(decision.n_options):
        option = decision.options[index]
        card = card_of(option)
        if unlikely and unlikely & slot_bit(game, card):
            notes.scores[index] = WORST
            continue
        copy_record(notes.frame, frame)
        clear_record(notes.tally)
        if decision.kind == Ask.HOST:
            _pay(kit, game, notes, frame.card, game.place[card])
            equip(kit, game, notes, notes.seat, frame.card, game.place[card], 1)
        elif decision.kind == Ask.NEW_HOST:
            equip(kit, game, notes, notes.seat, frame.held, game.place[card], 1)
        elif decision.kind == Ask.RESTRICTED:
            piece = game.pieces[game.place[card]]
            equip(kit, game, notes, piece.seat, card, piece.host, -1)
        else:
            pc, step = number_of(option), kit.code[frame.pc]
            if step.op == Op.PICK:
                pc = frame.pc + 1
                if option != PASS:
                    try_pick(notes.frame, step.ref, card)
            elif option == PASS:
                pc = step.end
            weigh(kit, game, notes, pc)
        notes.scores[index] = score(kit.brains[notes.brain], notes, notes.tally)
