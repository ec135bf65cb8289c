"""Picking the templates that suit the facts, and writing them into the kit as options."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import copy_record, count_bits, lowest_bit
from sim.mage_knight.combat.kernel.facts import Fact, wanted_faces
from sim.mage_knight.combat.kernel.records import Kit, Option
from sim.mage_knight.combat.kernel.terms import (
    ANY_COLOUR,
    MAX_OPTIONS,
    N_BASICS,
    N_FACES,
    Per,
    Rule,
    Trait,
)
from sim.mage_knight.scenarios.kernel.fights.records import (
    Armoury,
    Arms,
    Clause,
    Desk,
    Pairing,
    Template,
)
from sim.mage_knight.scenarios.kernel.fights.terms import N_ITEM_SETS, ItemSet, Pass

_ALWAYS_READ = ~Fact.UNITS_BARRED


@compiled
def pick_options(armoury: Armoury, desk: Desk, facts: Mask) -> None:
    arms, kit = desk.arms, desk.kit
    arms.read = _ALWAYS_READ
    for in_pass in range(Pass.OPTIONS):
        facts |= _facts_given(armoury, arms, in_pass, facts)
        if in_pass == Pass.COSTS:
            facts = facts & ~ANY_COLOUR | wanted_faces(facts, not facts & Fact.NIGHT)
    arms.n_picks = 0
    for number in range(arms.n_pairings):
        _pick(armoury, desk, number, facts)
    for place in range(arms.n_picks):
        arms.picks[arms.order[place]].place = place

    kit.n_options = arms.n_picks
    kit.n_mana_options = arms.rules = arms.counts_icons = 0
    for item_set in range(N_ITEM_SETS):
        arms.item_sets[item_set] = 0
    for place in range(arms.n_picks):
        _write_option(armoury, desk, place, facts)
    _write_item_sets(kit, arms)
    is_wild = kit.wild_dice_items or arms.rules & Rule.SPECIAL_DICE_ARE_WILD or kit.polarizers
    arms.useful_faces = ANY_COLOUR if is_wild else facts & ANY_COLOUR


@compiled
def _holds(clause: Clause, facts: Mask) -> bool:
    if clause.needs & ~facts or clause.bars & facts:
        return False
    return not clause.serves or clause.serves & facts != 0


@compiled
def _facts_given(armoury: Armoury, arms: Arms, in_pass: int, facts: Mask) -> Mask:
    given = 0
    for number in range(arms.n_pairings):
        family = armoury.families[arms.pairings[number].family]
        for place in range(family.clauses[in_pass], family.clauses[in_pass + 1]):
            clause = armoury.clauses[place]
            given |= clause.gives if _holds(clause, facts) else 0
    return given


@compiled
def _pick(armoury: Armoury, desk: Desk, number: int, facts: Mask) -> None:
    """Each pick goes into `arms.order` behind those of its rank."""
    arms = desk.arms
    pairing = arms.pairings[number]
    family = armoury.families[pairing.family]
    pairing.first_pick = arms.n_picks
    last = -1
    for place in range(family.clauses[Pass.OPTIONS], family.clauses[Pass.OPTIONS + 1]):
        clause = armoury.clauses[place]
        arms.read |= clause.needs | clause.bars
        if clause.gives == last or not _holds(clause, facts) or arms.n_picks == MAX_OPTIONS:
            continue
        last = clause.gives
        template = armoury.templates[last]
        if template.option.n_cards > count_bits(desk.kit.cards) or _is_idle(template, facts):
            continue
        pick = arms.picks[arms.n_picks]
        pick.template, pick.pairing, pick.rank = last, number, template.rank
        gap = arms.n_picks
        while gap and arms.picks[arms.order[gap - 1]].rank > template.rank:
            arms.order[gap] = arms.order[gap - 1]
            gap -= 1
        arms.order[gap] = arms.n_picks
        arms.n_picks += 1
    pairing.end_pick = arms.n_picks


@compiled
def _swaps(template: Template, face: int, facts: Mask) -> Mask:
    if facts & Fact.COUNTS_CRYSTALS:
        return template.counted_swaps[face]
    return template.option.swaps[face]


@compiled
def _is_idle(template: Template, facts: Mask) -> bool:
    """Whether it makes a face that is not wanted, where a twin makes one that is."""
    for face in range(N_FACES if template.option.traits & Trait.MAKES_MANA else 0):
        if not facts >> face & 1 and _swaps(template, face, facts) & facts:
            return True
    return False


@compiled
def _write_option(armoury: Armoury, desk: Desk, place: int, facts: Mask) -> None:
    arms, kit = desk.arms, desk.kit
    pick, option = arms.picks[arms.order[place]], kit.options[place]
    template, pairing = armoury.templates[pick.template], arms.pairings[pick.pairing]
    family = armoury.families[pairing.family]
    copy_record(option, template.option)
    for need in range(family.n_needs):
        option.needs[need] = pairing.needs[need]
    option.unit = pairing.unit
    if option.offered:
        option.offered = arms.items[family.gains] & arms.offer
    if option.follow_up:
        option.follow_up = arms.items[family.earns]
    if not facts & Fact.COUNTS_SPELLS:
        option.spell_colour = N_BASICS
    if option.traits & Trait.MAKES_MANA:
        kit.n_mana_options += 1
        for face in range(N_FACES):
            option.swaps[face] = _swaps(template, face, facts)
    _find_rivals(armoury, arms, pairing, option)
    arms.rules |= option.rules
    arms.counts_icons |= option.per == Per.ICON
    item_sets = template.item_sets
    while item_sets:
        arms.item_sets[lowest_bit(item_sets)] |= pairing.needs[0]
        item_sets &= item_sets - 1


@compiled
def _find_rivals(armoury: Armoury, arms: Arms, pairing: Pairing, option: Option) -> None:
    n_named = option.n_rivals
    option.n_rivals = 0
    for named in range(n_named):
        for number in range(pairing.first_pick, pairing.end_pick):
            if armoury.templates[arms.picks[number].template].way == option.rivals[named]:
                option.rivals[option.n_rivals] = arms.picks[number].place
                option.n_rivals += 1
                break


@compiled
def _write_item_sets(kit: Kit, arms: Arms) -> None:
    """All but `ranged_items`, which also depend on the rules in force."""
    sets = arms.item_sets
    kit.subtle_items = sets[ItemSet.SUBTLE_ITEMS] | kit.polarizers
    kit.spending_items = sets[ItemSet.SPENDING_ITEMS]
    kit.effect_items = sets[ItemSet.EFFECT_ITEMS]
    kit.salvage_items = sets[ItemSet.SALVAGE_ITEMS]
    kit.rider_items = sets[ItemSet.RIDER_ITEMS]
    kit.weakening_items = sets[ItemSet.WEAKENING_ITEMS]
    kit.chance_items = sets[ItemSet.CHANCE_ITEMS]
    kit.reopening_items = sets[ItemSet.REOPENING_ITEMS]
    kit.reroll_items = sets[ItemSet.REROLL_ITEMS]
    kit.mana_items = sets[ItemSet.MANA_ITEMS]
    kit.dice_items = sets[ItemSet.DICE_ITEMS]
    kit.wild_dice_items = sets[ItemSet.WILD_DICE_ITEMS]
    kit.any_order_items = sets[ItemSet.ANY_ORDER_ITEMS]
    kit.attack_orderers = sets[ItemSet.ATTACK_ORDERERS]
    kit.block_orderers = sets[ItemSet.BLOCK_ORDERERS]
    kit.wound_items = sets[ItemSet.WOUND_ITEMS]
    kit.wound_trashers = sets[ItemSet.WOUND_TRASHERS]
    kit.aftermath_items = sets[ItemSet.AFTERMATH_ITEMS]
