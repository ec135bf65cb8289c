"""The `novice` bot: sensible and greedy, with no thought for the next conflict or round.

It weighs cards and small decisions as `steady` does, with weights that were never fitted.
"""

from sim.core.compiling import compiled
from sim.l5r.kernel.bots.battles import ring_appeal
from sim.l5r.kernel.bots.notes import Notes
from sim.l5r.kernel.bots.prices import survey, total_skill, types_left
from sim.l5r.kernel.bots.steady import best_scored, choose_steadily
from sim.l5r.kernel.conflicts import able_attackers, able_defenders
from sim.l5r.kernel.constants import skill_of, strength_of
from sim.l5r.kernel.decisions import PASS, act_of, card_of, number_of
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.mind import Mind
from sim.l5r.kernel.stack import top_frame
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import MAX_BID, Act, Ask

_OWN_WAY = sum(
    1 << kind for kind in (Ask.DYNASTY, Ask.EXTRA_FATE, Ask.DECLARE, Ask.ATTACKER, Ask.DEFENDER)
)
_SAFE_HONOR = 5
_SKILL_FIRST = 100


@compiled
def choose_greedily(kit: Kit, game: Game, mind: Mind) -> int:
    notes, decision = mind.notes, game.decision
    if decision.kind == Ask.BID:
        # As many cards as leave it some honor whatever the opponent bids.
        return max(0, min(game.players[decision.seat].honor - _SAFE_HONOR, MAX_BID - 1))
    if not _OWN_WAY >> decision.kind & 1:
        return choose_steadily(kit, game, mind)
    survey(kit, game, notes)
    for index in range(decision.n_options):
        option = decision.options[index]
        notes.scores[index] = 0.0 if option == PASS else _score(kit, game, notes, option)
    return best_scored(game, notes)


@compiled
def _score(kit: Kit, game: Game, notes: Notes, option: int) -> float:
    kind, seat, type_ = game.decision.kind, notes.seat, game.conflict.type
    card, number = card_of(option), number_of(option)
    if kind == Ask.DYNASTY:
        return 0.0 if act_of(option) == Act.USE else 1.0 + kit.cards[card].cost
    if kind == Ask.EXTRA_FATE:
        return -abs(number - kit.cards[top_frame(game).card].cost // 2)
    if kind == Ask.DECLARE:
        skill = total_skill(game, able_attackers(game, seat, number >> 3), number >> 3)
        return _SKILL_FIRST * skill + ring_appeal(kit, game, notes, seat, number & 7)
    skill = skill_of(game, game.place[card], type_)
    if kind == Ask.ATTACKER:
        is_kept = types_left(game, seat) & ~(1 << type_) != 0
        return skill - (skill_of(game, game.place[card], 1 - type_) - 0.5 if is_kept else 0.0)
    return skill if _is_worth_defending(kit, game, seat) else 0.0


@compiled
def _is_worth_defending(kit: Kit, game: Game, seat: int) -> bool:
    """Whether more defenders could win the conflict, or else save the province."""
    conflict = game.conflict
    behind = game.players[1 - seat].total - game.players[seat].total
    at_best = behind - total_skill(game, able_defenders(game, seat, conflict.type), conflict.type)
    strength = strength_of(kit, game, seat, conflict.place)
    return at_best < 0 <= behind or at_best < strength <= behind
