"""The dynasty phase: which characters to buy, how much fate to put on them, and when to pass."""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.l5r.kernel.bots.actions import score_window
from sim.l5r.kernel.bots.notes import WORST, Notes
from sim.l5r.kernel.bots.prices import card_power
from sim.l5r.kernel.constants import marks_on_entry
from sim.l5r.kernel.decisions import act_of, card_of
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.opcodes import Mark
from sim.l5r.kernel.plays import cost_of, may_play
from sim.l5r.kernel.stack import top_frame
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import CONFLICT, KEEP, NONE, Act, Phase, Type, Zone
from sim.l5r.kernel.zones import hand_of

_MOST_DEMAND = 6


@compiled
def _reserve(kit: Kit, game: Game, notes: Notes) -> float:
    """What the last fate in the pool is worth beyond any other, given the costs in hand."""
    buy, hand, demand = kit.brains[notes.brain].buy, hand_of(game, notes.seat), 0
    while hand:
        demand += kit.cards[(2 * notes.seat + CONFLICT) << 6 | lowest_bit(hand)].cost
        hand &= hand - 1
    return buy.reserve + buy.demand * min(demand, _MOST_DEMAND)


@compiled
def _offer(kit: Kit, game: Game, notes: Notes, number: int, card: int, cost: int) -> None:
    brain, offer = kit.brains[notes.brain], notes.offers[number]
    marks = marks_on_entry(kit, game, notes.seat, card)
    offer.cost = cost
    offer.power = 0.0 if marks >> Mark.DOOMED & 1 else card_power(kit, brain, card)
    offer.persist = 0.0 if marks >> Mark.NO_EXTRA_FATE & 1 else notes.persist


@compiled
def _spend(kit: Kit, notes: Notes, chosen: int, fate: int, reserve: float, haste: float) -> float:
    """The gain from buying these offers, with each fate left over put where it does most.

    `notes.extra_fate` is what goes on the first offer.
    """
    brain, gain, left, rest = kit.brains[notes.brain], 0.0, fate, chosen
    spare = brain.buy.spare / (1 + brain.buy.spare_late * notes.lateness)
    notes.extra_fate = 0
    while rest:
        offer = notes.offers[lowest_bit(rest)]
        rest &= rest - 1
        offer.next_round = brain.buy.invest * offer.power * offer.persist
        gain += offer.power - haste
        left -= offer.cost
    if left < 0:
        return WORST
    for held in range(fate, 0, -1):
        price = spare + reserve / (1 + brain.buy.reserve_fade * (held - 1) * (held - 1))
        if held <= left:
            best, most, rest = NONE, price, chosen
            while rest:
                if notes.offers[lowest_bit(rest)].next_round > most:
                    best = lowest_bit(rest)
                    most = notes.offers[best].next_round
                rest &= rest - 1
            if best == NONE:
                break
            gain += most
            notes.offers[best].next_round *= notes.offers[best].persist
            notes.extra_fate += int(best == 0)
        gain -= price
    return gain


@compiled
def score_purchases(kit: Kit, game: Game, notes: Notes) -> None:
    """Each character scores as the best purchase that it is the strongest part of."""
    brain, decision, seat = kit.brains[notes.brain], game.decision, notes.seat
    haste = 0.0 if top_frame(game).count else brain.buy.haste * kit.passing_fate
    score_window(kit, game, notes)
    count = 0
    for index in range(1, decision.n_options):
        card = card_of(decision.options[index])
        if act_of(decision.options[index]) == Act.PLAY:
            _offer(kit, game, notes, count, card, cost_of(kit, game, seat, card, NONE))
            notes.offers[count].index = index
            count += 1
        else:
            notes.scores[index] -= haste
    reserve = _reserve(kit, game, notes)
    for chosen in range(1, 1 << count):
        first = lowest_bit(chosen)
        for number in range(count):
            if chosen >> number & 1 and notes.offers[number].power > notes.offers[first].power:
                first = number
        gain = _spend(kit, notes, chosen, game.players[seat].fate, reserve, haste)
        index = notes.offers[first].index
        notes.scores[index] = max(notes.scores[index], notes.scores[0] + gain)


@compiled
def score_extra_fate(kit: Kit, game: Game, notes: Notes) -> None:
    """It leaves enough for the other characters that are worth buying."""
    brain, seat, card = kit.brains[notes.brain], notes.seat, top_frame(game).card
    _offer(kit, game, notes, 0, card, 0)
    count = 1
    for place in range(KEEP if game.phase == Phase.DYNASTY else 0):
        other = game.players[seat].provinces[place].holds
        if other == NONE or other == card or game.zone[other] != Zone.FACEUP:
            continue
        if kit.cards[other].type == Type.CHARACTER and may_play(kit, game, seat, other):
            _offer(kit, game, notes, count, other, cost_of(kit, game, seat, other, NONE))
            count += 1
    has_passed = game.stack[game.depth - 2].count != 0
    haste = 0.0 if has_passed else brain.buy.haste * kit.passing_fate
    reserve, best, most = _reserve(kit, game, notes), 0, WORST
    for chosen in range(1, 1 << count, 2):
        gain = _spend(kit, notes, chosen, game.players[seat].fate, reserve, haste)
        if gain > most:
            best, most = notes.extra_fate, gain
    for extra in range(game.decision.n_options):
        notes.scores[extra] = -abs(extra - best)
