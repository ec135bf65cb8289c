"""Summons, draws and rolls: what each is drawn from, and what its result does."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.damage import count_wounds
from sim.mage_knight.combat.kernel.foes import enter
from sim.mage_knight.combat.kernel.log import note
from sim.mage_knight.combat.kernel.mana import gain_crystals
from sim.mage_knight.combat.kernel.records import Kit, State
from sim.mage_knight.combat.kernel.terms import (
    DRAW_BITS,
    MAX_KINDS,
    N_BASICS,
    N_FACES,
    Chance,
    Event,
    Face,
    Measure,
    Phase,
    Rule,
    Window,
)

WOUND_ODDS = 1 / 3


class Urn:
    """What a chance draws from. Dice are drawn with replacement."""

    draws: int
    replaces: int
    n_kinds: int
    kinds: Annotated[list[int], MAX_KINDS]
    copies: Annotated[list[int], MAX_KINDS]


@compiled
def chance_due(state: State) -> int:
    if state.wound_rolls and state.phase != Phase.BLOCK:
        return Chance.WOUNDS
    if state.draws:
        return Chance.DRAW
    if state.source_rolls:
        return Chance.SOURCE
    if state.crystal_rolls:
        return Chance.CRYSTALS
    return Chance.SUMMON if state.summoners and state.phase == Phase.BLOCK else Chance.NONE


@compiled
def tokens_left(kit: Kit, state: State, kind: int) -> int:
    left = kit.summon_copies[kind]
    for foe in range(state.n_foes):
        left -= kit.tokens[state.foes[foe]].summon_kind == kind
    return max(0, left)


@compiled
def next_summoners(kit: Kit, state: State) -> Mask:
    """The summoners that draw together, since the site gives their tokens the same bonus."""
    first = kit.tokens[state.foes[lowest_bit(state.summoners)]].first_summoned
    together = 0
    for foe in range(state.n_enemies):
        together |= (kit.tokens[state.foes[foe]].first_summoned == first) << foe
    return together & state.summoners


@compiled
def _put(urn: Urn, kind: int, copies: int) -> None:
    urn.kinds[urn.n_kinds] = kind
    urn.copies[urn.n_kinds] = copies
    urn.n_kinds += copies > 0


@compiled
def fill_urn(kit: Kit, state: State, chance: int, urn: Urn) -> None:
    urn.n_kinds = 0
    urn.replaces = 0
    if chance == Chance.DRAW:
        urn.draws = state.draws
        pile = state.draw_pile
        while pile:
            copies = pile & kit.copies[lowest_bit(pile)]
            _put(urn, lowest_bit(pile), count_bits(copies))
            pile ^= copies
    elif chance == Chance.SUMMON:
        wanted = left = 0
        for kind in range(kit.n_summon_kinds):
            copies = tokens_left(kit, state, kind)
            _put(urn, kind, copies)
            left += copies
        summoners = next_summoners(kit, state)
        for foe in range(state.n_enemies):
            wanted += kit.tokens[state.foes[foe]].summons * (summoners >> foe & 1)
        urn.draws = min(wanted, left)
    else:
        urn.draws = state.source_rolls if chance == Chance.SOURCE else state.crystal_rolls
        urn.replaces = 1
        for face in range(N_FACES):
            _put(urn, face, 1)


@compiled
def befall(kit: Kit, state: State, count: int, drawn: int) -> None:
    """Apply a result: the `count` kinds packed in `drawn`, or so many wounds."""
    chance = chance_due(state)
    state.cursor = 0
    if count or chance != Chance.SUMMON:
        state.windows |= Window.FRESH
    if chance == Chance.WOUNDS:
        state.wound_rolls = 0
        state.due_wounds = count
        count_wounds(state, count)
        state.rules |= Rule.LANDING | Rule.SALVAGED
    elif chance == Chance.SUMMON:
        _summon(kit, state, count, drawn)
    else:
        for place in range(count):
            _receive(kit, state, chance, drawn >> place * DRAW_BITS & (1 << DRAW_BITS) - 1)


@compiled
def _receive(kit: Kit, state: State, chance: int, kind: int) -> None:
    if chance == Chance.DRAW:
        copies = state.draw_pile & kit.copies[kind]
        state.draw_pile ^= copies & -copies
        state.ready |= copies & -copies & kit.cards
        state.hand_wounds += not copies & kit.cards
        state.draws -= 1
    elif chance == Chance.SOURCE:
        state.dice[kind] += 1
        state.source_rolls -= 1
    else:
        state.crystal_rolls -= 1
        state.gold_rolls += kind == Face.GOLD
        state.tally[Measure.CARD_FAME] += kind == Face.BLACK
        if kind < N_BASICS:
            gain_crystals(state, kind, 1)


@compiled
def _summon(kit: Kit, state: State, count: int, drawn: int) -> None:
    """MK-C47, MK-C67."""
    summoners = next_summoners(kit, state)
    state.summoners ^= summoners
    while summoners and count:
        token = kit.tokens[state.foes[lowest_bit(summoners)]]
        state.hidden |= summoners & -summoners
        summoners &= summoners - 1
        for _ in range(min(count, token.summons)):
            state.foes[state.n_foes] = token.first_summoned + (drawn & (1 << DRAW_BITS) - 1)
            note(kit, Event.SUMMONED, state.foes[state.n_foes], 0)
            enter(kit, state, state.n_foes)
            state.n_foes += 1
            drawn >>= DRAW_BITS
            count -= 1
