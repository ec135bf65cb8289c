"""The `steady` bot: it gives each option a score, and takes the best."""

from sim.core.compiling import compiled
from sim.l5r.kernel.bots.actions import score_steps, score_window
from sim.l5r.kernel.bots.battles import (
    province_appeal,
    ring_appeal,
    score_declarations,
    score_party,
)
from sim.l5r.kernel.bots.bidding import choose_bid
from sim.l5r.kernel.bots.buying import score_extra_fate, score_purchases
from sim.l5r.kernel.bots.notes import Notes
from sim.l5r.kernel.bots.on_players import discard_loss, transfer_gain
from sim.l5r.kernel.bots.prices import row_worth, side, survey, total_skill
from sim.l5r.kernel.bots.valuing import ring_worth
from sim.l5r.kernel.conflicts import able_defenders
from sim.l5r.kernel.constants import skill_of
from sim.l5r.kernel.decisions import PASS, card_of, number_of
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.mind import Mind, roll
from sim.l5r.kernel.opcodes import Op, Picking
from sim.l5r.kernel.stack import top_frame
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import CONFLICT, Ask
from sim.l5r.kernel.zones import owner_of

_WINDOWS = 1 << Ask.ACTION | 1 << Ask.REACTION | 1 << Ask.INTERRUPT
_STEPS = sum(
    1 << kind for kind in (Ask.PICK, Ask.CHOOSE, Ask.MAY, Ask.HOST, Ask.NEW_HOST, Ask.RESTRICTED)
)
_SLIGHT = 1e-3


@compiled
def choose_steadily(kit: Kit, game: Game, mind: Mind) -> int:
    notes, decision = mind.notes, game.decision
    kind = decision.kind
    if kind == Ask.FADE:
        # All of them go, and a card that saves one is asked about each.
        return 0
    survey(kit, game, notes)
    if _WINDOWS >> kind & 1:
        score_window(kit, game, notes)
    elif _STEPS >> kind & 1:
        score_steps(kit, game, notes)
    elif kind == Ask.ATTACKER or kind == Ask.DEFENDER:
        score_party(kit, game, notes)
    elif kind == Ask.DECLARE:
        score_declarations(kit, game, notes)
    elif kind == Ask.DYNASTY:
        score_purchases(kit, game, notes)
    elif kind == Ask.EXTRA_FATE:
        score_extra_fate(kit, game, notes)
    elif kind == Ask.BID or kind == Ask.DUEL_BID:
        return choose_bid(kit, game, notes, roll(mind))
    else:
        for index in range(decision.n_options):
            option = decision.options[index]
            notes.scores[index] = 0.0 if option == PASS else _score(kit, game, notes, option)
    return best_scored(game, notes)


@compiled
def best_scored(game: Game, notes: Notes) -> int:
    best = 0
    for index in range(1, game.decision.n_options):
        if notes.scores[index] > notes.scores[best]:
            best = index
    return best


@compiled
def _score(kit: Kit, game: Game, notes: Notes, option: int) -> float:
    """The small decisions, against 0 for passing."""
    brain, kind, seat = kit.brains[notes.brain], game.decision.kind, notes.seat
    card, number, type_ = card_of(option), number_of(option), game.conflict.type
    if kind == Ask.PROVINCE:
        return province_appeal(kit, game, notes, game.place[card], type_)
    if kind == Ask.MULLIGAN and card >> 6 & 1 == CONFLICT:
        return brain.buy.mulligan - brain.cards[card].appeal
    if kind == Ask.MULLIGAN or kind == Ask.REGROUP:
        return -row_worth(kit, game, notes, card)
    if kind == Ask.RAZE:
        return row_worth(kit, game, notes, card)
    if kind == Ask.DISCARD or kind == Ask.SEARCH:
        appeal = side(notes, owner_of(card)) * brain.cards[card].appeal
        return -appeal if kind == Ask.DISCARD else brain.price.win + appeal
    if kind == Ask.COVERT:
        able = able_defenders(game, 1 - seat, type_) >> game.place[card] & 1
        return able * (1.0 + skill_of(game, game.place[card], type_))
    if kind == Ask.RING_EFFECT:
        return ring_worth(kit, game, notes, seat, number)
    if kind == Ask.FAVOR:
        return total_skill(game, game.fated & game.sides[seat], number) + _SLIGHT * number
    if kind == Ask.PAY_WITH_CARDS:
        cards = discard_loss(kit, game, notes, seat, number, Picking.OWN)
        return -cards - transfer_gain(kit, game, notes, seat, number)
    if kind == Ask.RING:
        return _score_ring(kit, game, notes, number)
    return 0.0


@compiled
def _score_ring(kit: Kit, game: Game, notes: Notes, ring: int) -> float:
    frame, seat = top_frame(game), notes.seat
    op = kit.code[frame.pc].op
    if op == Op.SWITCH_RING:
        attacker = game.conflict.attacker
        return side(notes, attacker) * ring_appeal(kit, game, notes, attacker, ring)
    if op == Op.EXCHANGE_RING and frame.step > 1:
        return game.ring_fate[ring]
    if op == Op.FORBID_RING:
        is_free = ~(game.players[0].claimed | game.players[1].claimed) >> ring & 1
        return is_free * ring_appeal(kit, game, notes, 1 - seat, ring)
    # The ring gets fate or is given back, for whoever attacks next.
    return side(notes, game.next_attacker) * ring_appeal(kit, game, notes, game.next_attacker, ring)
