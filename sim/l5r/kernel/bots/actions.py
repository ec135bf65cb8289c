"""Scoring the options of a window, and the decisions inside an ability."""

from sim.core.compiling import compiled
from sim.core.references import clear_record, copy_record, count_bits, lowest_bit
from sim.l5r.kernel.abilities import describe_use, is_played
from sim.l5r.kernel.bots.brain import Brain
from sim.l5r.kernel.bots.notes import WORST, Notes
from sim.l5r.kernel.bots.on_cards import add_fate, bring_in, equip, equip_best
from sim.l5r.kernel.bots.prices import card_power, hold_price, score, side
from sim.l5r.kernel.bots.valuing import run, try_pick, walk, weigh, weigh_stakes
from sim.l5r.kernel.constants import has_rule
from sim.l5r.kernel.decisions import PASS, ability_of, act_of, card_of, happening_of, number_of
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.opcodes import Fact, Op, Rule, Trigger
from sim.l5r.kernel.pieces import twin_in_play
from sim.l5r.kernel.plays import affordable_hosts, cost_of
from sim.l5r.kernel.rounds import glory_count
from sim.l5r.kernel.stack import top_frame
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import NONE, Act, Ask, Phase, Task, Zone
from sim.l5r.kernel.zones import hand_of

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
def _can_wait(brain: Brain, game: Game, notes: Notes, option: int) -> bool:
    """Skill is kept as a surprise, until the seat is behind in a conflict."""
    if notes.live and max(notes.stakes.win_gap, notes.stakes.province_gap) > 0:
        return False
    if act_of(option) == Act.USE:
        return brain.abilities[ability_of(option)].only_swings != 0
    is_over = not (notes.live or game.players[0].opportunities or game.players[1].opportunities)
    return act_of(option) == Act.ATTACH and (
        is_over or brain.cards[card_of(option)].only_skill != 0
    )


@compiled
def _weigh_option(kit: Kit, game: Game, notes: Notes, option: int) -> None:
    brain, seat = kit.brains[notes.brain], notes.seat
    act, card = act_of(option), card_of(option)
    if act == Act.USE and happening_of(option) != NONE:
        happening = game.happened[happening_of(option)]
        if happening.trigger == Trigger.TAKING_EFFECT:
            _weigh_cancelled(kit, game, notes, happening.detail)
    clear_record(notes.tally)
    if game.decision.kind == Ask.ACTION and _can_wait(brain, game, notes, option):
        notes.tally.value = WORST
    elif act == Act.USE:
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
        if game.players[seat].fate > kit.cards[card].cost:
            second_round = notes.persist * card_power(kit, brain, card)
            notes.tally.value += max(0.0, second_round - brain.price.fate)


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
    reach, hand = 0.0, hand_of(game, notes.seat)
    for index in range(1, decision.n_options):
        card = card_of(decision.options[index])
        _weigh_option(kit, game, notes, decision.options[index])
        copy_record(notes.tallies[index], notes.tally)
        copies = count_bits(kit.cards[card].copies & hand) if game.zone[card] == Zone.HAND else 1
        reach += copies * max(0.0, notes.tally.swing)
    if not is_answer:
        notes.stakes.reach = reach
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
    elif not is_answer and game.conflict.active and not game.players[notes.seat].acted:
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
    """An action that will be cancelled is worth only clearing the way for the best other one."""
    if not has_rule(game, notes.seat, Rule.FIRST_ACTION_CANCELLED):
        return
    decision, best, first, second = game.decision, NONE, 0.0, 0.0
    for index in range(1, decision.n_options):
        if act_of(decision.options[index]) == Act.USE:
            second = max(second, min(first, notes.scores[index]))
            if notes.scores[index] > first:
                best, first = index, notes.scores[index]
    for index in range(1, decision.n_options):
        option = decision.options[index]
        if act_of(option) == Act.USE:
            clear_record(notes.tally)
            _start_use(kit, game, notes, option)
            run(kit, game, notes, notes.frame.pc, kit.abilities[ability_of(option)].targets)
            notes.scores[index] = score(kit.brains[notes.brain], notes, notes.tally)
            notes.scores[index] += second if index == best else first


@compiled
def score_steps(kit: Kit, game: Game, notes: Notes) -> None:
    """A pick, a branch or a host, each with all that follows from it."""
    decision, frame = game.decision, top_frame(game)
    weigh_stakes(kit, game, notes)
    if frame.happening != NONE and game.happened[frame.happening].trigger == Trigger.TAKING_EFFECT:
        _weigh_cancelled(kit, game, notes, game.happened[frame.happening].detail)
    for index in range(decision.n_options):
        option = decision.options[index]
        card = card_of(option)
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
