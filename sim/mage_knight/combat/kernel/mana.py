"""Gaining and paying mana (MK-C1 to MK-C9).

A payment is one number: a face, its origin, and whether a skill turns it into its opposite.
"""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import lowest_bit
from sim.mage_knight.combat.kernel.log import note
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.terms import (
    BASICS,
    MAX_CRYSTALS,
    N_BASICS,
    N_FACES,
    Event,
    Face,
    Measure,
    Origin,
    Phase,
    Rule,
    Trait,
    Window,
)

ORIGIN_SHIFT = 3
FACE_BITS = 0b111
POLARIZED = 1 << 6
SPECIAL_FACES = 1 << Face.GOLD | 1 << Face.BLACK


@compiled
def is_night(kit: Kit, state: State) -> bool:
    return (kit.night_on_the_way if state.phase == Phase.MOVE else kit.night) != 0


@compiled
def plain_faces(night: bool, rules: Mask, colour: int) -> Mask:
    """The faces that pay for a colour (MK-C7)."""
    if colour == Face.BLACK:
        return 1 << colour if night or rules & Rule.BLACK_USABLE else 0
    return 1 << colour | (1 << Face.GOLD if not night or rules & Rule.GOLD_USABLE else 0)


@compiled
def polarized_faces(night: bool, option: Option, colour: int) -> Mask:
    if colour == Face.BLACK:
        return 1 << Face.GOLD if night and option.traits & Trait.SPELL else 0
    return 1 << (colour ^ 1) | (0 if night else 1 << Face.BLACK)


@compiled
def faces_held(state: State, origin: int) -> Mask:
    if origin == Origin.UNLIMITED:
        return state.unlimited
    faces = 0
    if origin == Origin.TOKEN:
        for face in range(N_FACES):
            faces |= (state.tokens[face] > 0) << face
    elif origin == Origin.CRYSTAL:
        for face in range(N_BASICS):
            faces |= (state.crystals[face] > 0) << face
    elif state.die_uses if origin == Origin.DIE else state.wild_die_uses:
        faces = faces_showing(state)
    return faces


@compiled
def faces_showing(state: State) -> Mask:
    faces = 0
    for face in range(N_FACES):
        faces |= (state.dice[face] > 0) << face
    return 0 if state.rules & Rule.NO_DIE else faces


@compiled
def wild_faces(rules: Mask, origin: int, colour: int) -> Mask:
    """The faces of dice that an effect lets pay for any basic colour."""
    if colour == Face.BLACK or (origin != Origin.DIE and origin != Origin.WILD_DIE):
        return 0
    if rules & Rule.SPECIAL_DICE_ARE_WILD:
        return SPECIAL_FACES
    return 1 << Face.BLACK if origin == Origin.WILD_DIE else 0


@compiled
def colours_paid_by(faces: Mask, gold_usable: bool, black_usable: bool) -> Mask:
    colours = BASICS if gold_usable and faces >> Face.GOLD & 1 else faces & BASICS
    return colours | (faces & 1 << Face.BLACK if black_usable else 0)


@compiled
def pay(kit: Kit, state: State, payment: int) -> None:
    face = payment & FACE_BITS
    origin = payment >> ORIGIN_SHIFT & FACE_BITS
    if payment & POLARIZED:
        state.ready &= ~(1 << lowest_bit(state.ready & kit.polarizers))
    if origin == Origin.TOKEN:
        state.tokens[face] -= 1
        state.token_due = 0
    elif origin == Origin.CRYSTAL:
        state.crystals[face] -= 1
        if state.crystals[face] < state.own_crystals[face]:
            state.own_crystals[face] -= 1
            state.tally[Measure.CRYSTALS_SPENT] += 1
    elif origin != Origin.UNLIMITED:
        state.die_uses -= origin == Origin.DIE
        state.wild_die_uses -= origin == Origin.WILD_DIE
        _remove_die(kit, state, face)


@compiled
def take_die(kit: Kit, state: State, option: Option, face: int) -> None:
    note(kit, Event.DIE_TAKEN, face, 0)
    if option.traits & Trait.REROLLS_TAKEN:
        state.dice[face] -= 1
        state.source_rolls += 1
    else:
        _remove_die(kit, state, face)


@compiled
def _remove_die(kit: Kit, state: State, face: int) -> None:
    state.dice[face] -= 1
    state.rules |= Rule.DIE_USED
    if state.ready & kit.reroll_items:
        state.windows |= Window.DIE_SPENT


@compiled
def gain_crystals(state: State, colour: int, count: int) -> None:
    """MK-C3."""
    kept = min(count, MAX_CRYSTALS - state.crystals[colour])
    state.crystals[colour] += kept
    state.tokens[colour] += count - kept


@compiled
def gain_mana(state: State, option: Option) -> None:
    for face in range(N_FACES):
        state.tokens[face] += option.tokens[face]
        if option.traits & Trait.AT_ONCE and option.tokens[face]:
            state.token_due = 1 << face
    for colour in range(N_BASICS):
        gain_crystals(state, colour, option.crystals[colour])
        state.spell_fame[colour] += option.spell_fame[colour]
        state.tally[Measure.CARD_FAME] += option.spell_fame[colour] * state.spells_cast[colour]
    state.die_uses += option.extra_dice
    state.wild_die_uses += option.wild_dice
    state.unlimited |= option.unlimited
