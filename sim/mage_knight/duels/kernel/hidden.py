"""What a hero cannot see: the other's hand, the order of the decks, and rolls to come."""

from sim.core.compiling import compiled
from sim.core.luck import below, mix
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.duels.kernel.records import Arena, Duel, Fighter


@compiled
def _pick(items: Mask, luck: int) -> int:
    for _ in range(below(luck, count_bits(items))):
        items &= items - 1
    return lowest_bit(items)


@compiled
def guess_hand(arena: Arena, duel: Duel, seat: int, luck: int) -> Mask:
    """As many cards as the hero holds, from all that the other has not seen."""
    cards, state = arena.kits[seat].cards, duel.fighters[seat].state
    unseen, hand = (state.ready | state.draw_pile) & cards, 0
    for place in range(count_bits(state.ready & cards)):
        hand |= 1 << _pick(unseen & ~hand, mix(luck, place))
    return hand


@compiled
def _shuffle(fighter: Fighter, luck: int) -> None:
    left = fighter.state.draw_pile
    for place in range(fighter.n_drawn, fighter.n_deck):
        fighter.deck[place] = _pick(left, mix(luck, place))
        left ^= 1 << fighter.deck[place]


@compiled
def resample_hidden(arena: Arena, duel: Duel, luck: int) -> None:
    """Deal again all that the actor cannot see."""
    other = 1 - duel.actor
    fighter, hand = duel.fighters[other], guess_hand(arena, duel, other, luck)
    state = fighter.state
    state.draw_pile = (state.draw_pile | state.ready & arena.kits[other].cards) & ~hand
    state.ready = state.ready & ~arena.kits[other].cards | hand
    fighter.held = hand
    duel.luck = mix(luck, -1)
    for seat in range(2):
        _shuffle(duel.fighters[seat], mix(duel.luck, ~seat))
