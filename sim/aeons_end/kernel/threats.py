"""The nemesis's side of the table: its deck, its cards in play, and its counters."""

from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.log import end_game, log, log_threat
from sim.aeons_end.kernel.opcodes import Rule
from sim.aeons_end.kernel.passives import has_rule, threat_in, total_rule
from sim.aeons_end.kernel.rows import put_at_bottom, put_on_top, take_top
from sim.aeons_end.kernel.stack import push_slot, push_times
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import MAX_SLOTS, NONE, Ending, Event, ThreatType
from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit


@compiled
def show(kit: Kit, game: Game, threat: int) -> None:
    card = kit.threats[threat]
    game.seen[card.tier - 1] |= 1 << card.rank


@compiled
def is_seen(kit: Kit, game: Game, threat: int) -> bool:
    card = kit.threats[threat]
    return game.seen[card.tier - 1] >> card.rank & 1 != 0


@compiled
def take_top_threat(kit: Kit, game: Game) -> int:
    threat = take_top(game.deck)
    show(kit, game, threat)
    game.tier = max(game.tier, kit.threats[threat].tier)  # AE-49
    return threat


@compiled
def discard_threat(kit: Kit, game: Game, threat: int, recycled: bool) -> None:
    card = kit.threats[threat]
    if recycled or has_rule(card.rules, Rule.RECYCLES):
        put_at_bottom(game.deck if card.tier else game.side_deck, threat)
        log_threat(kit, game, Event.RECYCLE, threat, 0)
    else:
        put_on_top(game.discards if card.tier else game.side_discards, threat)
        log_threat(kit, game, Event.LEAVE, threat, 0)


@compiled
def latest_discard(kit: Kit, game: Game, threat_type: int) -> int:
    """The place of the topmost discarded threat of a type, or NONE."""
    for place in range(game.discards.n - 1, -1, -1):
        if kit.threats[game.discards.cards[place]].type == threat_type:
            return place
    return NONE


@compiled
def oldest(game: Game, slots: Mask) -> int:
    best = lowest_bit(slots)
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        if game.slots[slot].entered < game.slots[best].entered:
            best = slot
    return best


@compiled
def kin_of(game: Game, kin: int) -> Mask:
    found, rest = 0, game.side_minions
    while rest:
        slot = lowest_bit(rest)
        rest &= rest - 1
        if game.slots[slot].kin == kin:
            found |= 1 << slot
    return found


@compiled
def side_life(kit: Kit, game: Game, threat: int) -> int:
    return kit.threats[threat].life + total_rule(kit, game, Rule.SIDE_LIFE)


@compiled
def enter_play(kit: Kit, game: Game, threat: int) -> int:
    """Put a minion or power into play, and return its slot."""
    card = kit.threats[threat]
    free = ~(game.minions | game.powers) & (1 << MAX_SLOTS) - 1
    if not free:
        end_game(kit, game, Ending.UNFINISHED)
        return 0
    # Slots are taken in turn, so that an effect can still read a card that has just left play.
    later = free & -2 << game.last_slot
    slot = lowest_bit(later if later else free)
    entrant = game.slots[slot]
    game.last_slot = slot
    game.n_entered += 1
    entrant.threat = entrant.kin = threat
    entrant.entered = game.n_entered
    entrant.life = entrant.full_life = card.life if card.tier else side_life(kit, game, threat)
    if card.type == ThreatType.POWER:
        game.powers |= 1 << slot
    else:
        game.minions |= 1 << slot
        if not card.tier:
            game.side_minions |= 1 << slot
    entrant.arrival = count_bits(kin_of(game, threat))
    game.rules |= card.rules
    game.turn.newcomers |= 1 << slot
    log_threat(kit, game, Event.ENTER, threat, entrant.life)
    push_slot(kit, game, card.immediately, game.active, slot)
    return slot


@compiled
def leave_play(kit: Kit, game: Game, slot: int, recycled: bool) -> None:
    others = ~(1 << slot)
    game.minions &= others
    game.powers &= others
    game.side_minions &= others
    game.turn.to_act &= others
    discard_threat(kit, game, game.slots[slot].threat, recycled)
    if threat_in(kit, game, slot).rules:
        game.rules = kit.nemesis.rules
        rest = game.minions | game.powers
        while rest:
            game.rules |= threat_in(kit, game, lowest_bit(rest)).rules
            rest &= rest - 1


@compiled
def kill(kit: Kit, game: Game, slot: int, seat: int) -> None:
    card = threat_in(kit, game, slot)
    leave_play(kit, game, slot, False)
    if not card.tier:
        push_times(kit, game, kit.nemesis.on_side_death, seat, 1)
    push_slot(kit, game, card.on_death, seat, slot)


@compiled
def set_minion_life(kit: Kit, game: Game, slot: int, life: int) -> None:
    """Change a minion's life by the nemesis's own doing, which is not a hit."""
    minion = game.slots[slot]
    life = min(max(life, 0), minion.full_life)
    if life != minion.life:
        log(kit, game, Event.MINION_LIFE, NONE, minion.threat, life - minion.life, life)
        minion.life = life
    if not life:
        kill(kit, game, slot, game.active)


@compiled
def n_token_minions(kit: Kit, game: Game) -> int:
    counter = kit.nemesis.token_counter
    return game.counters[counter] if counter != NONE else 0


@compiled
def counter_meant(kit: Kit, game: Game, instruction: Instruction) -> int:
    if instruction.mode != NONE:
        return instruction.mode
    for counter in range(kit.nemesis.n_counters):
        if game.counters[counter] < kit.nemesis.counters[counter].most:
            return counter
    return 0


@compiled
def move_counter(kit: Kit, game: Game, index: int, change: int, seat: int) -> int:
    """Move a counter within its bounds, start the marks that it reaches, and return how far."""
    counter, before = kit.nemesis.counters[index], game.counters[index]
    after = min(max(before + change, counter.least), counter.most)
    game.counters[index] = after
    if after != before:
        log(kit, game, Event.TOKENS, NONE, index, after - before, after)
    push_times(kit, game, counter.overflow, seat, before + change - after)
    for number in range(counter.n_marks):
        # The marks are in rising order, and the first one reached is pushed last.
        mark = counter.marks[counter.n_marks - 1 - number if change > 0 else number]
        if before < mark.at <= after or after <= mark.at < before:
            push_times(kit, game, mark.effect, seat, 1)
    return abs(after - before)
