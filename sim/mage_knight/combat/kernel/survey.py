"""An upper estimate of the points that the hero can still bring to bear.

Each item counts for its best option, without mana and with it. Mana then goes where it adds most,
whatever its colour. Worth and cost are in the unit of `Rates`.
"""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import clear_record, copy_record, count_bits, lowest_bit
from sim.mage_knight.combat.kernel.mana import faces_showing
from sim.mage_knight.combat.kernel.ranking import rank, sum_of_top
from sim.mage_knight.combat.kernel.rates import appraise, appraise_sideways, set_rates
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.terms import (
    BASICS,
    MAX_ITEMS,
    N_BASICS,
    N_FACES,
    Face,
    Phase,
    Points,
    Rule,
)
from sim.mage_knight.combat.kernel.workspace import N_USES, Frame, Survey, Use, Workspace


@compiled
def take_survey(kit: Kit, work: Workspace, frame: Frame) -> None:
    state, survey = frame.state, work.survey
    set_rates(kit, state, survey)
    appraise_sideways(kit, state, survey)
    items = survey.prospects.items
    while items:
        item = lowest_bit(items)
        items &= items - 1
        clear_record(survey.with_mana[item])
        clear_record(survey.plain[item])
        if kit.cards >> item & 1:
            copy_record(survey.plain[item], survey.sideways)
    # An option that needs several items is worth what it adds to the others, so they go first.
    several = False
    for place in range(frame.first_live, frame.end_live):
        option = kit.options[work.live[place]]
        several |= option.n_needs > 1
        if option.n_needs == 1:
            _credit(kit, state, survey, option)
    for place in range(frame.first_live, frame.end_live if several else 0):
        option = kit.options[work.live[place]]
        if option.n_needs > 1:
            _credit(kit, state, survey, option)
    _count_mana(kit, state, survey)
    frame.mana = survey.free_mana + survey.own_crystals
    last_use = Use.SIEGE if state.phase < Phase.BLOCK else Use.KEPT
    for use in range(0 if state.phase >= Phase.ATTACK else last_use, -1, -1):
        _total(kit, state, survey, use)
    if state.phase >= Phase.ATTACK:
        survey.totals.uses[Use.ATTACK] = survey.totals.uses[Use.EITHER]


@compiled
def _credit(kit: Kit, state: State, survey: Survey, option: Option) -> None:
    """Raise the worth of the option's first item."""
    worth, items = survey.option, survey.prospects.items
    appraise(kit, state, survey, option)
    copies = items & option.needs[0]
    if option.points == Points.WEAKEN:
        survey.weakening += count_bits(copies) * (option.amount + option.counted_limit)
    elif option.points == Points.MOVE:
        survey.movement += count_bits(copies) * (option.amount + option.counted_limit)
    for use in range(N_USES if option.discards else 0):
        worth.uses[use] -= option.discards * survey.sideways.uses[use]
    for need in range(1, option.n_needs):
        if option.needs[need] != option.needs[0]:
            other = survey.plain[lowest_bit(items & option.needs[need])]
            for use in range(N_USES):
                worth.uses[use] -= other.uses[use]
    while copies:
        item = lowest_bit(copies)
        copies &= copies - 1
        best = survey.with_mana[item] if option.colours else survey.plain[item]
        for use in range(N_USES):
            best.uses[use] = max(best.uses[use], worth.uses[use])


@compiled
def _at_hand(state: State, survey: Survey) -> Mask:
    return state.ready | state.arriving | (state.offer & survey.prospects.gainable)


@compiled
def _count_mana(kit: Kit, state: State, survey: Survey) -> None:
    prospects = survey.prospects
    wanted = prospects.demanded | (1 << Face.GOLD if prospects.demanded & BASICS else 0)
    if prospects.items & kit.polarizers:
        wanted = -1
    free = state.crystal_rolls + state.gold_rolls
    if faces_showing(state) or state.source_rolls:
        free += state.die_uses + state.wild_die_uses
    own = 0
    for face in range(N_FACES):
        free += state.tokens[face] * (wanted >> face & 1)
    for colour in range(N_BASICS):
        free += (state.crystals[colour] - state.own_crystals[colour]) * (wanted >> colour & 1)
        own += state.own_crystals[colour] * (wanted >> colour & 1)
    makers = prospects.items & kit.mana_items
    while makers:
        item = lowest_bit(makers)
        makers &= makers - 1
        free += max(survey.plain[item].uses[Use.MANA], survey.with_mana[item].uses[Use.MANA])
    if prospects.rules & Rule.CRYSTALS_RETURN:
        free, own = free + own, 0
    survey.free_mana = 8 * MAX_ITEMS if prospects.unlimited else free
    survey.own_crystals = own


@compiled
def _total(kit: Kit, state: State, survey: Survey, use: int) -> None:
    """Sum up one use. The rankings that this leaves behind serve the bound for `Use.EITHER`."""
    survey.cards.count = survey.units.count = survey.gains.count = 0
    rates = survey.rates
    best_rate = max(rates.best_attack, rates.best_block)
    bonus = survey.prospects.bonuses.card + max(state.attack_bonus, state.block_bonus)
    loose = bonus * best_rate
    items = _at_hand(state, survey)
    while items:
        item = lowest_bit(items)
        items &= items - 1
        plain = survey.plain[item].uses[use]
        if survey.with_mana[item].uses[use] > plain:
            rank(survey.gains, survey.with_mana[item].uses[use] - plain)
        if kit.cards >> item & 1:
            rank(survey.cards, plain)
        elif kit.units >> item & 1:
            rank(survey.units, plain)
        else:
            loose += plain
    best_draw = 0
    drawn_for = Use.ATTACK if use == Use.KEPT else use
    items = survey.prospects.items & state.draw_pile
    while items:
        item = lowest_bit(items)
        items &= items - 1
        best_draw = max(best_draw, survey.plain[item].uses[drawn_for])
        best_draw = max(best_draw, survey.with_mana[item].uses[drawn_for])
    survey.loose = loose + best_draw * (survey.prospects.bonuses.draws + state.draws)
    survey.cards.count -= state.owed
    total = survey.loose + sum_of_top(survey.cards, MAX_ITEMS) + sum_of_top(survey.units, MAX_ITEMS)
    survey.totals.uses[use] = total + sum_of_top(
        survey.gains, survey.free_mana + survey.own_crystals
    )
