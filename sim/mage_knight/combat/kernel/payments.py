"""The moves worth trying when a cost is due. Mana is made only at the moment it is needed."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import lowest_bit
from sim.mage_knight.combat.kernel.effects import can_play
from sim.mage_knight.combat.kernel.mana import (
    ORIGIN_SHIFT,
    POLARIZED,
    SPECIAL_FACES,
    faces_held,
    faces_showing,
    is_night,
    plain_faces,
    polarized_faces,
    wild_faces,
)
from sim.mage_knight.combat.kernel.offers import offer
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.terms import (
    MAX_PENDING,
    N_BASICS,
    N_FACES,
    TAKE_ANY_DIE,
    TAKE_DIE,
    Act,
    Fed,
    Origin,
    Phase,
    Rule,
    Trait,
    Window,
)
from sim.mage_knight.combat.kernel.workspace import Frame, Workspace


@compiled
def list_payments(kit: Kit, work: Workspace, frame: Frame) -> None:
    state = frame.state
    pending = state.pending[state.n_pending - 1]
    option = kit.options[pending.option]
    colour = option.costs[pending.paid]
    subtle = state.ready & kit.subtle_items != 0
    subtle |= state.phase == Phase.MOVE and kit.night != kit.night_on_the_way
    if colour >= TAKE_DIE:
        _list_dice(kit, work, frame, option, colour, subtle)
        return
    if state.token_due:
        _offer_faces(kit, work, frame, option, colour, Origin.TOKEN, state.token_due, subtle)
        return
    # Mana of just this colour that costs nothing is spent before anything more flexible.
    origin = Origin.DIE.value
    if state.unlimited >> colour & 1:
        origin = Origin.UNLIMITED.value
    elif state.tokens[colour] and not subtle:
        origin = Origin.TOKEN.value
    elif colour < N_BASICS and state.crystals[colour] > state.own_crystals[colour] and not subtle:
        origin = Origin.CRYSTAL.value
    if origin != Origin.DIE and plain_faces(is_night(kit, state), state.rules, colour):
        offer(work, frame, Act.PAY, origin << ORIGIN_SHIFT | colour, 0)
        if not subtle:
            # Unless it can go towards making more of itself.
            if origin != Origin.UNLIMITED and not pending.fed and state.ready & kit.mana_items:
                _list_makers(kit, work, frame, colour, True)
            return
    for origin in range(Origin.DIE if pending.fed == Fed.MANA else Origin.CRYSTAL):
        _offer_faces(kit, work, frame, option, colour, origin, faces_held(state, origin), subtle)
    if state.ready & kit.mana_items and (subtle or not pending.fed):
        _list_makers(kit, work, frame, colour, False)
    crystals = faces_held(state, Origin.CRYSTAL)
    for face in range(N_BASICS if pending.fed == Fed.MANA else 0):
        crystals &= ~((state.crystals[face] == state.own_crystals[face]) << face)
    _offer_faces(kit, work, frame, option, colour, Origin.CRYSTAL, crystals, subtle)


@compiled
def _offer_faces(
    kit: Kit,
    work: Workspace,
    frame: Frame,
    option: Option,
    colour: int,
    origin: int,
    held: Mask,
    subtle: bool,
) -> None:
    state = frame.state
    night = is_night(kit, state)
    faces = held & (
        plain_faces(night, state.rules, colour) | wild_faces(state.rules, origin, colour)
    )
    if faces >> colour & 1 and not subtle and not wild_faces(state.rules, origin, colour):
        faces = 1 << colour
    if state.ready & kit.polarizers:
        faces |= (held & polarized_faces(night, option, colour)) << N_FACES
    while faces:
        face = lowest_bit(faces)
        faces &= faces - 1
        payment = face if face < N_FACES else face - N_FACES | POLARIZED
        offer(work, frame, Act.PAY, origin << ORIGIN_SHIFT | payment, 0)


@compiled
def _list_makers(kit: Kit, work: Workspace, frame: Frame, colour: int, paid_only: bool) -> None:
    state = frame.state
    if state.n_pending == MAX_PENDING:
        frame.cut_short = 1
        return
    usable = plain_faces(is_night(kit, state), state.rules, colour)
    if state.rules & Rule.SPECIAL_DICE_ARE_WILD:
        usable |= SPECIAL_FACES
    pending = state.pending[state.n_pending - 1]
    turned = 0
    if state.ready & kit.polarizers:
        turned = polarized_faces(is_night(kit, state), kit.options[pending.option], colour)
        usable |= turned
    for place in range(frame.first_live, frame.end_live):
        index = work.live[place]
        if index >= kit.n_mana_options:
            break
        option = kit.options[index]
        if not option.windows & Window.MANA_DUE or (paid_only and not option.colours):
            continue
        # Mana is made before any of it is paid, so a crystal that is paid would still be counted.
        if option.wounds_per_crystal < N_BASICS and _has_begun_to_pay(state):
            continue
        counts_crystals = option.held or option.wounds_per_crystal < N_BASICS
        if pending.fed == Fed.MANA and not counts_crystals:
            continue
        helps = option.helps & (1 << colour | turned) != 0 or option.wounds_per_crystal < N_BASICS
        if option.extra_dice and not state.die_uses:
            helps |= faces_showing(state) & usable != 0
        if option.wild_dice:
            helps |= faces_showing(state) & (usable | SPECIAL_FACES) != 0
        if helps and can_play(kit, state, option):
            offer(work, frame, Act.PLAY, index, 0)


@compiled
def _has_begun_to_pay(state: State) -> bool:
    for waiting in range(state.n_pending):
        if state.pending[waiting].paid:
            return True
    return False


@compiled
def _list_dice(
    kit: Kit, work: Workspace, frame: Frame, option: Option, cost: int, subtle: bool
) -> None:
    state = frame.state
    faces = 0
    for face in range(N_FACES):
        faces |= (
            state.dice[face] > 0 and (cost == TAKE_ANY_DIE or cost == TAKE_DIE + face)
        ) << face
    if state.rules & Rule.NO_DIE and not option.traits & Trait.REROLLS_TAKEN:
        return
    useless = faces & ~kit.useful_faces
    if useless:
        faces = useless & -useless
    while faces:
        offer(work, frame, Act.TAKE_DIE, lowest_bit(faces), 0)
        faces &= faces - 1
