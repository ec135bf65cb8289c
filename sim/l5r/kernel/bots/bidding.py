"""Honor bids, as a mixed strategy against a guess at the opponent's."""

from sim.core.compiling import compiled
from sim.core.luck import below
from sim.core.references import clear_record, copy_record, count_bits
from sim.l5r.kernel.bots.notes import WORST, Notes
from sim.l5r.kernel.bots.on_players import transfer_gain
from sim.l5r.kernel.bots.prices import honor_gain, side
from sim.l5r.kernel.bots.valuing import duel_result, weigh_stakes
from sim.l5r.kernel.constants import skill_of
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import CONFLICT, MAX_BID, Ask
from sim.l5r.kernel.zones import hand_of

_STEPS = 1 << 20


@compiled
def _cards_gain(kit: Kit, game: Game, notes: Notes, seat: int, bid: int) -> float:
    brain, hand = kit.brains[notes.brain], count_bits(hand_of(game, seat))
    each = brain.bid.card * (1 + brain.bid.late * notes.lateness)
    gain = each * bid / (1 + brain.price.crowd * (hand + bid / 2))
    left = game.piles[2 * seat + CONFLICT].n_deck - bid
    if left < MAX_BID:
        share = 1.0 if left < 0 else min(1.0, brain.bid.deck) / (1 + left)
        gain += share * honor_gain(kit, game, notes, seat, -kit.reshuffle_honor)
    return gain


@compiled
def _fill_payoffs(kit: Kit, game: Game, notes: Notes) -> None:
    """For each pair of bids, the seat's own first, what the seat gains and the opponent loses."""
    seat, won, lost, lead = notes.seat, 0.0, 0.0, 0
    is_duel = game.decision.kind == Ask.DUEL_BID
    if is_duel:
        duel, frame = game.duel, game.stack[game.depth - 2]
        weigh_stakes(kit, game, notes)
        copy_record(notes.frame, frame)
        clear_record(notes.tally)
        won = duel_result(kit, game, notes, frame.pc, duel.challenged, frame.seat == seat)
        lost = duel_result(kit, game, notes, frame.pc, duel.challenged, frame.seat != seat)
        lead = skill_of(game, game.place[duel.challenger], duel.skill)
        lead -= skill_of(game, game.place[duel.challenged], duel.skill)
        lead *= int(side(notes, frame.seat))
    for theirs in range(MAX_BID):
        notes.odds[theirs] = 0.0 if is_duel else _cards_gain(kit, game, notes, 1 - seat, theirs + 1)
    for mine in range(MAX_BID):
        cards = 0.0 if is_duel else _cards_gain(kit, game, notes, seat, mine + 1)
        for theirs in range(MAX_BID):
            margin = lead + mine - theirs
            payoff = cards - notes.odds[theirs] + (won if margin > 0 else lost if margin else 0.0)
            payoff += transfer_gain(kit, game, notes, seat, mine - theirs)
            notes.payoffs[MAX_BID * mine + theirs] = payoff


@compiled
def _spread(notes: Notes, width: float) -> None:
    """Turn `scores` into `odds`, which fall to nothing at `width` below the best."""
    most, total = WORST, 0.0
    for bid in range(MAX_BID):
        most = max(most, notes.scores[bid])
    for bid in range(MAX_BID):
        notes.odds[bid] = max(0.0, 1 - (most - notes.scores[bid]) / width)
        total += notes.odds[bid]
    for bid in range(MAX_BID):
        notes.odds[bid] /= total


@compiled
def choose_bid(kit: Kit, game: Game, notes: Notes, luck: int) -> int:
    """The opponent is taken to answer a random bid, and to lean to their earlier bids."""
    weights, rival = kit.brains[notes.brain].bid, game.players[1 - notes.seat]
    _fill_payoffs(kit, game, notes)
    for theirs in range(MAX_BID):
        notes.scores[theirs] = 0.0
        for mine in range(MAX_BID):
            notes.scores[theirs] -= notes.payoffs[MAX_BID * mine + theirs] / MAX_BID
        if rival.bids_made and game.decision.kind == Ask.BID:
            habit = rival.bids_total / rival.bids_made
            notes.scores[theirs] -= weights.habit * abs(theirs + 1 - habit)
    _spread(notes, weights.guess)
    for mine in range(MAX_BID):
        notes.scores[mine] = 0.0
        for theirs in range(MAX_BID):
            notes.scores[mine] += notes.odds[theirs] * notes.payoffs[MAX_BID * mine + theirs]
    _spread(notes, weights.spread)
    left, last = below(luck, _STEPS) / _STEPS, 0
    for bid in range(MAX_BID):
        if notes.odds[bid] and left >= 0:
            last = bid
        left -= notes.odds[bid]
    return last
