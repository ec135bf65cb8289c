"""Which options can still be played, and the best that they could make of the rules."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import clear_record, count_bits, lowest_bit
from sim.mage_knight.combat.kernel.effects import has_items
from sim.mage_knight.combat.kernel.flow import revisits
from sim.mage_knight.combat.kernel.mana import colours_paid_by, faces_held, faces_showing, is_night
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.terms import (
    ANY_COLOUR,
    BASICS,
    N_BASICS,
    N_FACES,
    Face,
    Origin,
    Phase,
    Rule,
    Stage,
    Trait,
    Window,
)
from sim.mage_knight.combat.kernel.workspace import Frame, Survey, Workspace


@compiled
def list_live(kit: Kit, work: Workspace, frame: Frame) -> None:
    """Narrow the frame's inherited list of options, and sum up their prospects."""
    state, prospects = frame.state, work.survey.prospects
    clear_record(prospects)
    prospects.items = state.ready | state.offer | state.arriving
    windows = _windows_ahead(kit, state)
    if _news_ahead(kit, work, frame, windows):
        windows |= Window.FRESH
        prospects.items |= state.draw_pile
    prospects.payable = _payable(kit, work, frame)
    prospects.rules = state.rules
    prospects.unlimited = state.unlimited
    first, end = frame.first_live, frame.end_live
    frame.first_live = end
    for place in range(first, end):
        index = work.live[place]
        option = kit.options[index]
        if option.colours & ~prospects.payable or not has_items(option, prospects.items):
            continue
        if _is_timely(state, option, index, windows):
            work.live[frame.end_live] = index
            frame.end_live += 1
            prospects.demanded |= option.colours
            prospects.spells |= option.needs[0] if option.spell_colour < N_BASICS else 0
            if not option.traits & Trait.PLAIN:
                _add_prospects(kit, state, work.survey, option)
            prospects.minds_wounds |= option.wounds | option.wound_discards
    if prospects.items & kit.mana_items and not prospects.items & kit.polarizers:
        _drop_idle_mana(kit, work, frame)


@compiled
def may_draw(kit: Kit, work: Workspace, frame: Frame) -> bool:
    state = frame.state
    for place in range(frame.first_live, frame.end_live):
        option = kit.options[work.live[place]]
        is_ahead = option.draws and option.phases >> state.phase
        if is_ahead and has_items(option, state.ready | state.offer | state.arriving):
            return True
    return state.draws > 0


@compiled
def _drop_idle_mana(kit: Kit, work: Workspace, frame: Frame) -> None:
    """Drop options that make a colour which nothing needs, where a twin makes a needed one."""
    demanded, end = work.survey.prospects.demanded, frame.end_live
    frame.end_live = frame.first_live
    for place in range(frame.first_live, end):
        index = work.live[place]
        better = 0
        for face in range(N_FACES if index < kit.n_mana_options else 0):
            better |= 0 if demanded >> face & 1 else kit.options[index].swaps[face]
        work.live[frame.end_live] = index
        frame.end_live += not better & demanded


@compiled
def _is_timely(state: State, option: Option, index: int, windows: Mask) -> bool:
    if not option.phases >> state.phase:
        return False
    open_now = state.windows if index >= state.cursor else 0
    return option.points != 0 or option.windows & (windows | open_now) != 0


@compiled
def _windows_ahead(kit: Kit, state: State) -> Mask:
    windows = Window.BETWEEN | Window.SALVAGE | Window.MANA_DUE
    if state.ready & kit.reroll_items:
        windows |= Window.DIE_SPENT
    if state.phase < Phase.BLOCK:
        windows |= Window.BLOCK_OPENING
    if state.phase < Phase.ATTACK:
        windows |= Window.ATTACK_OPENING | Window.HAND_LOST | Window.LANDED
        if state.ready & kit.effect_items and revisits(kit, state):
            windows |= Window.REVISIT
    elif state.ready & kit.wound_items:
        windows |= Window.HAND_LOST | Window.LANDED
    return windows


@compiled
def _news_ahead(kit: Kit, work: Workspace, frame: Frame, windows: Mask) -> bool:
    """Whether the fresh window may open again."""
    state = frame.state
    if state.summoners or state.phase == Phase.MOVE or state.stage == Stage.CHANCE:
        return True
    if state.ready & kit.reopening_items:
        for place in range(frame.first_live, frame.end_live):
            option = kit.options[work.live[place]]
            news = option.traits & (Trait.REOPENS | Trait.CHANCE)
            if not news or state.rules & option.barred_by & ~Rule.DAMAGE_ASSIGNED:
                continue
            if has_items(option, state.ready) and _is_timely(
                state, option, work.live[place], windows
            ):
                return True
    return False


@compiled
def _payable(kit: Kit, work: Workspace, frame: Frame) -> Mask:
    """The colours that could be paid at least once. Options that make mana come first."""
    state, items = frame.state, work.survey.prospects.items
    if items & kit.polarizers or state.source_rolls or state.crystal_rolls or state.gold_rolls:
        return ANY_COLOUR
    night = is_night(kit, state)
    gold = not night or state.rules & Rule.GOLD_USABLE != 0
    black = kit.night != 0 or state.rules & Rule.BLACK_USABLE != 0
    showing = faces_showing(state)
    by_dice = colours_paid_by(showing, gold, black)
    if (
        kit.wild_dice_items & items
        or state.wild_die_uses
        or state.rules & Rule.SPECIAL_DICE_ARE_WILD
    ):
        by_dice |= BASICS if showing >> Face.GOLD else 0
    held = faces_held(state, Origin.TOKEN) | faces_held(state, Origin.CRYSTAL) | state.unlimited
    payable = colours_paid_by(held, gold, black)
    if state.die_uses or state.wild_die_uses:
        payable |= by_dice
    before = -1
    while before != payable and items & kit.mana_items:
        before = payable
        for place in range(frame.first_live, frame.end_live):
            option = kit.options[work.live[place]]
            if work.live[place] >= kit.n_mana_options:
                break
            if not option.colours & ~payable and has_items(option, items):
                payable |= option.helps | (by_dice if option.extra_dice + option.wild_dice else 0)
    return payable


@compiled
def _add_prospects(kit: Kit, state: State, survey: Survey, option: Option) -> None:
    prospects = survey.prospects
    prospects.unlimited |= option.unlimited
    prospects.rerolls |= option.traits & (Trait.REROLLS_TAKEN | Trait.REROLLS_SOURCE)
    if not (option.traits & Trait.LASTING or option.fame or option.unlimited):
        return
    banner = kit.banners[option.banner]
    prospects.rules |= option.rules
    prospects.strips |= option.on_picked.strips | option.on_all.strips
    prospects.gainable |= option.offered | option.follow_up
    fame = option.fame + option.crystal_rolls + banner.fame
    fame += option.unit_bonus.fame * count_bits(prospects.items & kit.units)
    _add_bonuses(survey, option, fame + option.fame_per_enemy * state.n_enemies)
    prospects.banner_points = max(prospects.banner_points, banner.points)
    prospects.banner_armor = max(prospects.banner_armor, banner.armor)
    prospects.unit_resistances |= banner.resistances


@compiled
def _add_bonuses(survey: Survey, option: Option, fame: int) -> None:
    prospects, total = survey.prospects, survey.prospects.bonuses
    items = option.needs[0] & prospects.items
    copies, best = count_bits(items), survey.bonuses[lowest_bit(items)]
    if not prospects.credited & items:
        clear_record(best)
    prospects.credited |= items
    more = max(0, option.draws - best.draws)
    best.draws += more
    total.draws += copies * more
    more = max(0, option.unit_bonus.points - best.unit_points)
    best.unit_points += more
    total.unit_points += copies * more
    more = max(0, option.unit_bonus.armor - best.unit_armor)
    best.unit_armor += more
    total.unit_armor += copies * more
    more = max(0, option.move_bonus + option.next_move_bonus - best.move)
    best.move += more
    total.move += copies * more
    more = max(0, max(option.attack_bonus, option.block_bonus) - best.card)
    best.card += more
    total.card += copies * more
    more = max(0, fame - best.fame)
    best.fame += more
    total.fame += copies * more
    more = -best.spell_fame
    for colour in range(N_BASICS):
        more += option.spell_fame[colour]
    best.spell_fame += max(0, more)
    total.spell_fame += copies * max(0, more)
