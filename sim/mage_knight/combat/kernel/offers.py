"""Adding moves to a frame's list, an option once for each choice of targets."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.effects import can_play
from sim.mage_knight.combat.kernel.foes import is_affected, strikes_of, within_reach
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.terms import Act, Defence, Job, Trait
from sim.mage_knight.combat.kernel.workspace import MAX_MOVES, Frame, Workspace


@compiled
def offer(work: Workspace, frame: Frame, act: int, what: int, target: Mask) -> None:
    # The room held back is for the results of chance, and for a last move at every depth.
    crowded = frame.end_move > MAX_MOVES // 2 and frame.end_move > frame.first_move
    if crowded and act != Act.LUCK:
        frame.end_move -= 1
        frame.cut_short = 1
    move = work.moves[frame.end_move]
    move.act = act
    move.what = what
    move.target = target
    move.gain = 0
    frame.end_move += 1


@compiled
def offer_effects(kit: Kit, work: Workspace, frame: Frame, windows: Mask) -> None:
    """The options without points whose moment has come."""
    state = frame.state
    barred = Trait.STANDS_ALONE | Trait.BEFORE_REROLL if state.task.job != Job.NONE else 0
    if not state.ready & kit.reroll_items:
        barred |= Trait.BEFORE_REROLL
    for place in range(frame.first_live, frame.end_live):
        index = work.live[place]
        option = kit.options[index]
        timely = option.windows & windows and (
            index >= state.cursor or option.traits & Trait.ANY_ORDER
        )
        if timely and not option.traits & barred and can_play(kit, state, option):
            offer_option(kit, work, frame, index)


@compiled
def offer_option(kit: Kit, work: Workspace, frame: Frame, index: int) -> None:
    state, option = frame.state, kit.options[index]
    if not option.picks:
        offer(work, frame, Act.PLAY, index, 0)
        return
    foes = _worthwhile_targets(kit, state, option)
    if option.traits & Trait.CANCELS:
        strikes = 0
        for foe in range(state.n_foes):
            strikes |= state.strikes & strikes_of(foe) if foes >> foe & 1 else 0
        while strikes:
            offer(work, frame, Act.PLAY, index, strikes & -strikes)
            strikes &= strikes - 1
    elif foes:
        chosen = foes
        while chosen:
            work.effort += 1
            if count_bits(chosen) <= option.picks:
                offer(work, frame, Act.PLAY, index, chosen)
            chosen = chosen - 1 & foes
    elif option.points or option.on_all.acts:
        offer(work, frame, Act.PLAY, index, within_reach(state) & -within_reach(state))


@compiled
def _worthwhile_targets(kit: Kit, state: State, option: Option) -> Mask:
    effect = option.on_picked
    worthwhile = 0
    foes = within_reach(state)
    while foes:
        foe = lowest_bit(foes)
        foes &= foes - 1
        threatens = state.strikes & strikes_of(foe) or state.summoners >> foe & 1
        icons = kit.tokens[state.foes[foe]].defences & Defence.RESISTANCES
        cuts = effect.cut or effect.cut_if_fortified or (effect.cut_per_resistance and icons)
        changes = (
            effect.destroys
            or ((effect.stops or option.traits & Trait.CANCELS) and threatens)
            or (foe < state.n_enemies and cuts)
            or effect.strips & state.defences[foe]
        )
        if changes and is_affected(kit, state, option, foe):
            worthwhile |= 1 << foe
    return worthwhile
