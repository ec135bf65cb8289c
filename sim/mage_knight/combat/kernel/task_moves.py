"""The moves worth trying within an attack, a block or a payment of move."""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.effects import can_play, has_bonus, takes_bonus
from sim.mage_knight.combat.kernel.foes import strike_of
from sim.mage_knight.combat.kernel.offers import offer, offer_effects, offer_option
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.tasks import (
    INFLUENCE_RULES,
    can_fill,
    free_cards,
    is_met,
    move_per_attack,
    points_of,
    reaches,
    weight,
)
from sim.mage_knight.combat.kernel.terms import (
    Ability,
    Act,
    Job,
    Per,
    Points,
    Rule,
    Trait,
    Window,
)
from sim.mage_knight.combat.kernel.workspace import Frame, Workspace

UNUSABLE = -1
UNKNOWN_GAIN = 1 << 16


@compiled
def list_task_moves(kit: Kit, work: Workspace, frame: Frame) -> None:
    state, task = frame.state, frame.state.task
    met = is_met(state)
    effects_open = state.windows & Window.FRESH and task.job != Job.MOVE
    if effects_open and not met:
        offer_effects(kit, work, frame, Window.FRESH)
    end = frame.end_live if met or has_bonus(state) else _end_of_useful(kit, work, frame)
    for place in range(frame.first_live, end):
        index = work.live[place]
        option = kit.options[index]
        if index < state.cursor and not option.traits & Trait.ANY_ORDER:
            continue
        if met and not option.traits & Trait.ON_BLOCKED:
            continue
        gain = _gain(kit, state, option)
        if gain != UNUSABLE and not _is_outdone(kit, state, index, gain):
            offer_option(kit, work, frame, index)
            work.moves[frame.end_move - 1].gain = gain
    if not met and not task.barred and can_fill(state):
        reachable = free_cards(kit, state) * task.plain_weight >= task.deficit
        if reachable or has_bonus(state) or state.move_bonus:
            offer(work, frame, Act.FILL, 0, 0)
    if met or (task.job == Job.BLOCK and task.hinders and not (task.must_succeed or task.barred)):
        offer(work, frame, Act.CLOSE, 0, 0)


@compiled
def _is_outdone(kit: Kit, state: State, index: int, gain: int) -> bool:
    """Whether the same items give as much for no more. Among equals, the first one stands."""
    option = kit.options[index]
    if state.task.subtle or state.ready & (kit.any_order_items | kit.reopening_items):
        return False
    for place in range(option.n_rivals):
        rival = kit.options[option.rivals[place]]
        lead = _gain(kit, state, rival) - gain
        wins_ties = rival.n_costs < option.n_costs or option.rivals[place] < index
        if lead > 0 or (lead == 0 and wins_ties):
            return True
    return False


@compiled
def may_hinder(kit: Kit, state: State, strike: int) -> bool:
    """Whether a block that fails could still do some good."""
    cumbersome = strike_of(kit, state, strike).abilities & Ability.CUMBERSOME
    return cumbersome != 0 or state.ready & (kit.rider_items | kit.weakening_items) != 0


@compiled
def _end_of_useful(kit: Kit, work: Workspace, frame: Frame) -> int:
    """Options are played in order, so from some place on, all that is left cannot meet the task."""
    state, task = frame.state, frame.state.task
    filler = task.plain_weight if can_fill(state) else 0
    plain = free_cards(kit, state) * filler
    with_mana = most_for_mana = seen = 0
    if state.move_bonus or state.ready & kit.any_order_items:
        return frame.end_live
    for place in range(frame.end_live - 1, frame.first_live - 1, -1):
        if work.live[place] < state.cursor:
            break
        option = kit.options[work.live[place]]
        gain = _gain(kit, state, option)
        if gain == UNUSABLE:
            continue
        gain -= option.n_cards * filler
        if not option.n_needs:
            plain += max(0, gain) * free_cards(kit, state)
        else:
            copies = state.ready & option.needs[0]
            best = work.best_gains[lowest_bit(copies)]
            if not seen & copies:
                best.plain = best.with_mana = 0
            seen |= copies
            if not option.colours and gain > best.plain:
                plain += count_bits(copies) * (gain - best.plain)
                best.plain = gain
            if gain > best.with_mana:
                with_mana += count_bits(copies) * (gain - best.with_mana)
                best.with_mana = gain
                most_for_mana = max(most_for_mana, gain - best.plain)
        most = min(plain + frame.mana * most_for_mana, plain + with_mana)
        if most >= task.deficit:
            return place + 1
    return frame.first_live


@compiled
def _gain(kit: Kit, state: State, option: Option) -> int:
    """At most how many half points an option adds to the task, if it can be played in it."""
    task, points = state.task, option.points
    # These are played before the rules and the enemies have stopped changing.
    mixed = option.traits & Trait.MIXED or option.per >= Per.WOUND
    if task.job == Job.ATTACK:
        if points == Points.MOVE:
            may_convert = kit.possible_rules & (Rule.MOVE_AS_ATTACK | Rule.MOVE_AS_RANGED)
            suits = move_per_attack(state) > 0 or (mixed != 0 and may_convert != 0)
        else:
            suits = points == Points.ATTACK and (mixed != 0 or reaches(state, option.reach))
    elif task.job == Job.MOVE:
        suits = points == Points.MOVE
    elif points == Points.MOVE:
        suits = strike_of(kit, state, task.target).abilities & Ability.CUMBERSOME != 0
    elif points == Points.INFLUENCE:
        suits = (kit.possible_rules if mixed else state.rules) & INFLUENCE_RULES != 0
    else:
        suits = points == Points.BLOCK or points == Points.WEAKEN
    if not suits or not can_play(kit, state, option):
        return UNUSABLE
    if option.traits & Trait.FOR_BONUS and not takes_bonus(state, option):
        return UNUSABLE
    amount = points_of(kit, state, option)
    if not amount and not option.traits & (Trait.CARD | Trait.UNIT | Trait.MIXED):
        return UNUSABLE
    lowers_strike = task.job == Job.BLOCK and (points == Points.MOVE or points == Points.WEAKEN)
    if mixed or (lowers_strike and not task.must_succeed):
        return UNKNOWN_GAIN
    if lowers_strike:
        return 2 * amount << (strike_of(kit, state, task.target).abilities & Ability.SWIFT != 0)
    if points == Points.MOVE or points == Points.INFLUENCE:
        return amount * max(2, task.plain_weight)
    if option.traits & Trait.UNIT:
        amount += state.unit_bonus.points + kit.banners[state.banners[option.unit]].points
    return amount * weight(kit, state, option.element) << (option.traits & Trait.ANTISWIFT != 0)
