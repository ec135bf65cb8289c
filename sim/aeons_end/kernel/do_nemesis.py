"""Instructions about the nemesis, its deck and its side deck."""

from sim.aeons_end.kernel.amounts import begin_counting
from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.log import log, log_threat
from sim.aeons_end.kernel.luck import shuffle_face_down
from sim.aeons_end.kernel.opcodes import Flag, Op, Rule
from sim.aeons_end.kernel.passives import has_rule
from sim.aeons_end.kernel.rows import put_on_top, take_at, take_top
from sim.aeons_end.kernel.stack import ask, push
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.terms import (
    FACE,
    MAX_NEMESIS_LIFE,
    NONE,
    PASS,
    WAIT,
    Ask,
    Event,
    Stream,
    ThreatType,
    Zone,
)
from sim.aeons_end.kernel.threats import (
    counter_meant,
    discard_threat,
    enter_play,
    kin_of,
    latest_discard,
    leave_play,
    move_counter,
    set_minion_life,
    show,
    take_top_threat,
)
from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit


@compiled
def do_tokens(kit: Kit, game: Game, frame: Frame, instruction: Instruction, amount: int) -> None:
    counter = counter_meant(kit, game, instruction)
    if instruction.op == Op.REMOVE_TOKENS:
        amount = -amount
    elif instruction.op == Op.SET_TOKENS:
        amount -= game.counters[counter]
    frame.results.moved = move_counter(kit, game, counter, amount, frame.seat)


@compiled
def do_heal_nemesis(kit: Kit, game: Game, amount: int) -> None:
    cap = MAX_NEMESIS_LIFE if has_rule(game.rules, Rule.NO_LIFE_CAP) else kit.nemesis.life
    amount = min(amount, cap - game.nemesis_life)
    if amount > 0:
        game.nemesis_life += amount
        log(kit, game, Event.HEAL_NEMESIS, NONE, NONE, amount, game.nemesis_life)


@compiled
def _has_minion(game: Game, frame: Frame) -> bool:
    return frame.slot != NONE and game.minions >> frame.slot & 1 != 0


@compiled
def do_minion_life(kit: Kit, game: Game, frame: Frame, op: int, amount: int) -> None:
    if not _has_minion(game, frame):
        return
    minion = game.slots[frame.slot]
    if op == Op.SET_MINION_LIFE:
        minion.full_life = amount
        set_minion_life(kit, game, frame.slot, amount)
    elif op == Op.HEAL_MINION:
        set_minion_life(kit, game, frame.slot, minion.life + amount)
    elif not frame.spared:
        set_minion_life(kit, game, frame.slot, minion.life - amount)


@compiled
def do_bring_in(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    """Revive discarded cards or summon side cards, each resolving its entry before the next."""
    begin_counting(kit, game, frame, instruction)
    reviving = instruction.op == Op.REVIVE
    place = latest_discard(kit, game, instruction.mode) if reviving else game.side_deck.n - 1
    if not frame.left or place == NONE:
        return True
    frame.left -= 1
    threat = take_at(game.discards if reviving else game.side_deck, place)
    if kit.threats[threat].type == ThreatType.ATTACK:
        put_on_top(game.side_discards, threat)
        _resolve(kit, game, threat)
    else:
        enter_play(kit, game, threat)
    return frame.left == 0


@compiled
def _resolve(kit: Kit, game: Game, threat: int) -> None:
    if game.blame == NONE:
        game.blame = threat
    log_threat(kit, game, Event.RESOLVE, threat, 0)
    push(kit, game, kit.threats[threat].effect, game.active)


@compiled
def do_repeat_attack(kit: Kit, game: Game) -> None:
    """An attack that repeats attacks is passed over, or it would repeat itself for ever."""
    for place in range(game.discards.n - 1, -1, -1):
        threat = game.discards.cards[place]
        card = kit.threats[threat]
        if card.type == ThreatType.ATTACK and kit.code[card.effect + 1].op != Op.REPEAT_ATTACK:
            _resolve(kit, game, threat)
            return


@compiled
def do_mill(kit: Kit, game: Game, frame: Frame, amount: int) -> None:
    frame.results.moved = frame.results.cost = 0
    for _ in range(min(amount, game.deck.n)):
        threat = take_top_threat(kit, game)
        log_threat(kit, game, Event.MILL, threat, 0)
        discard_threat(kit, game, threat, False)
        frame.results.moved = kit.threats[threat].type == ThreatType.ATTACK
        frame.results.cost = kit.threats[threat].tier


@compiled
def do_order_nemesis_deck(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    """The cards are picked from the top down; `held` have been placed, and `left` have not."""
    deck = game.deck
    if not frame.step:
        begin_counting(kit, game, frame, instruction)
        frame.left = min(frame.left, deck.n)
        frame.held = 0
        for depth in range(frame.left):
            show(kit, game, deck.cards[deck.n - 1 - depth])
    depth = ask(game, Ask.ORDER, frame.seat, (1 << frame.left) - 1 << frame.held, frame.left)
    if depth == WAIT or depth == PASS:
        return depth == PASS
    here, there = deck.n - 1 - frame.held, deck.n - 1 - depth
    deck.cards[here], deck.cards[there] = deck.cards[there], deck.cards[here]
    frame.held += 1
    frame.left -= 1
    return frame.left == 0


@compiled
def do_side_attack(kit: Kit, game: Game) -> None:
    """The card is shuffled straight back, so the deck is left as it is."""
    deck = game.side_deck
    if deck.n:
        shuffle_face_down(game, deck, Stream.SIDE_DECK)
        _resolve(kit, game, deck.cards[deck.n - 1] & FACE)
        shuffle_face_down(game, deck, Stream.SIDE_DECK)


@compiled
def do_mill_side(kit: Kit, game: Game, amount: int) -> None:
    for _ in range(min(amount, game.side_deck.n)):
        threat = take_top(game.side_deck)
        put_on_top(game.side_discards, threat)
        log_threat(kit, game, Event.MILL, threat, 0)


@compiled
def do_reshuffle_side(game: Game, amount: int) -> None:
    for _ in range(min(amount, game.side_discards.n)):
        put_on_top(game.side_deck, take_top(game.side_discards))
    shuffle_face_down(game, game.side_deck, Stream.SIDE_DECK)


@compiled
def do_activate(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> None:
    on_entry = instruction.flags & Flag.ENTRY
    if frame.slot == NONE or not (on_entry or _has_minion(game, frame)):
        return
    threat = game.slots[frame.slot].threat
    card = kit.threats[threat]
    if game.blame == NONE:
        game.blame = threat
    log_threat(kit, game, Event.RESOLVE, threat, 0)
    activation = push(kit, game, card.immediately if on_entry else card.effect, game.active)
    activation.slot = frame.slot
    activation.spared = instruction.flags & Flag.SPARE != 0


@compiled
def do_dismiss(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> None:
    if _has_minion(game, frame):
        leave_play(kit, game, frame.slot, instruction.to == Zone.DECK_BOTTOM)


@compiled
def do_join_side(kit: Kit, game: Game, frame: Frame) -> bool:
    """The minion becomes one of the most numerous kin, each of which is offered by one slot."""
    if not _has_minion(game, frame):
        return True
    options, most, rest = 0, 0, game.side_minions
    while rest:
        slot = lowest_bit(rest)
        kin = kin_of(game, game.slots[slot].kin)
        rest &= ~kin
        if count_bits(kin) > most:
            options, most = 0, count_bits(kin)
        if count_bits(kin) == most:
            options |= 1 << slot
    slot = ask(game, Ask.MINION, frame.seat, options, most)
    if slot == WAIT:
        return False
    if slot != PASS:
        game.slots[frame.slot].kin = game.slots[slot].kin
    game.side_minions |= 1 << frame.slot
    return True
