"""Setting the desk up for one battle from one purse."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import clear_record, copy_record, lowest_bit
from sim.mage_knight.combat.kernel.facts import Fact
from sim.mage_knight.combat.kernel.records import State
from sim.mage_knight.combat.kernel.terms import ANY_COLOUR, N_BASICS, N_FACES, N_MEASURES, Rule
from sim.mage_knight.scenarios.kernel.fights.arming import lay_out
from sim.mage_knight.scenarios.kernel.fights.foes import field_enemies, limit_icons
from sim.mage_knight.scenarios.kernel.fights.pairing import pair_up
from sim.mage_knight.scenarios.kernel.fights.picking import pick_options
from sim.mage_knight.scenarios.kernel.fights.records import Armoury, Desk, Purse
from sim.mage_knight.scenarios.kernel.fights.terms import LEAST_PRICE, TURN_RULES, ItemSet
from sim.mage_knight.scenarios.kernel.heroes import bond_of, level_of
from sim.mage_knight.scenarios.kernel.state import Battle, Game, Hero, Mana
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE

_MOST_BUDGETS = 9


@compiled
def stage(table: Table, game: Game, desk: Desk, purse: Purse, battle: Battle) -> None:
    """The options are packed anew only if something that they depend on has changed."""
    armoury, arms, kit, orders = table.armoury, desk.arms, desk.kit, desk.orders
    hero, site = game.heroes[arms.seat], table.atlas.sites[battle.site]
    kit.night = kit.night_on_the_way = purse.night or site.night_rules
    given = arms.hero_facts | _lasting_facts(armoury, purse.mana)
    given |= Fact.NIGHT * (kit.night != 0) | Fact.UNITS_BARRED * (site.units_barred != 0)
    given |= Fact.TAKES_CHANCES * (orders.takes_chances != 0)
    given |= Fact.CUMBERSOME * field_enemies(table, game, desk, battle)
    skills = (purse.skills | ~hero.used_skills) & (1 << hero.n_skills) - 1
    has_changed = (given ^ arms.given) & arms.read or skills != arms.skills
    if (
        has_changed
        or not arms.is_packed
        or (arms.terrain != NONE and arms.terrain != battle.terrain)
    ):
        arms.given, arms.skills, arms.is_packed = given, skills, 1
        facts = given | lay_out(armoury, game, desk)
        pair_up(armoury, game, desk, battle.terrain)
        pick_options(armoury, desk, facts)
    limit_icons(armoury, desk)

    level = level_of(table, hero)
    kit.hero_armor, kit.hand_limit = level.armor, level.hand_limit
    kit.barred_units = _barred_units(table, hero, desk) if site.units_barred else 0
    kit.budget = orders.budget * min(max(1, 3 * battle.n_enemies - 3), _MOST_BUDGETS)
    kit.resumes = kit.logging = 0
    for measure in range(N_MEASURES):
        kit.aim.prices[measure] = max(orders.prices[measure], LEAST_PRICE)
    _open_purse(armoury, hero, desk, purse)
    _add_rules_in_force(desk)


@compiled
def _lasting_facts(armoury: Armoury, mana: Mana) -> Mask:
    """Of the effects that were played earlier in the turn."""
    facts = Fact.CARD_BONUS * (mana.attack_bonus + mana.block_bonus != 0)
    facts |= Fact.MOVE_BONUS * (mana.next_move_bonus + mana.move_bonus != 0)
    for colour in range(N_BASICS):
        facts |= Fact.COUNTS_SPELLS * (mana.spell_fame[colour] != 0)
    rules = mana.rules & TURN_RULES
    while rules:
        facts |= armoury.rule_facts[lowest_bit(rules)]
        rules &= rules - 1
    return facts


@compiled
def _barred_units(table: Table, hero: Hero, desk: Desk) -> Mask:
    """MK-C27. A recruit takes the bond if it is free, or has just become so."""
    bonded = 0
    for place in range(hero.n_units):
        bonded |= (hero.units[place].is_bonded != 0) << place
    joins_bond = bond_of(table, hero) != NONE or (bonded and not desk.arms.given & Fact.CAN_RECRUIT)
    return ((1 << hero.n_units) - 1 if joins_bond else desk.kit.units) & ~bonded


@compiled
def _open_purse(armoury: Armoury, hero: Hero, desk: Desk, purse: Purse) -> None:
    arms, kit, fight = desk.arms, desk.kit, desk.line.fight
    start = kit.start
    clear_record(start)
    shields = purse.shields & (1 << hero.n_units) - 1
    start.ready = purse.units & shields | (purse.skills & arms.skills) << arms.first_skill
    start.shields = shields & ~kit.barred_units
    start.offer, start.owed = arms.offer, purse.owed
    for place in range(hero.n_units):
        troop = hero.units[place]
        start.unit_wounds += 0 if shields >> place & 1 else troop.wounds
        start.banners[place] = 0 if troop.banner == NONE else armoury.entries[troop.banner].banner
    _take_mana(start, purse.mana)
    start.rules |= arms.hero_rules
    for colour in range(N_BASICS):
        start.crystals[colour] = purse.crystals[colour]
        start.own_crystals[colour] = (
            0 if start.rules & Rule.CRYSTALS_RETURN else purse.crystals[colour]
        )
    fight.hand = (purse.cards & arms.held >> arms.first_card) << arms.first_card
    fight.draw_pile, fight.hand_wounds = arms.deck, purse.hand_wounds
    for face in range(N_FACES):
        fight.dice[face] = purse.dice[face]


@compiled
def _take_mana(state: State, mana: Mana) -> None:
    state.rules, state.unlimited = mana.rules & TURN_RULES, mana.unlimited
    state.die_uses, state.wild_die_uses = mana.die_uses, mana.wild_die_uses
    state.fame_per_enemy = mana.fame_per_enemy
    state.attack_bonus, state.block_bonus = mana.attack_bonus, mana.block_bonus
    state.next_move_bonus, state.move_bonus = mana.next_move_bonus, mana.move_bonus
    copy_record(state.unit_bonus, mana.unit_bonus)
    for face in range(N_FACES):
        state.tokens[face] = mana.tokens[face]
    for colour in range(N_BASICS):
        state.spells_cast[colour] = mana.spells_cast[colour]
        state.spell_fame[colour] = mana.spell_fame[colour]


@compiled
def _add_rules_in_force(desk: Desk) -> None:
    arms, kit = desk.arms, desk.kit
    kit.possible_rules = arms.rules | kit.start.rules
    kit.ranged_items = arms.item_sets[ItemSet.RANGED_ITEMS]
    if kit.possible_rules & (Rule.ATTACKS_ARE_SIEGE | Rule.MOVE_AS_RANGED):
        kit.ranged_items |= kit.cards
    is_wild = kit.start.wild_die_uses or kit.start.rules & Rule.SPECIAL_DICE_ARE_WILD
    kit.useful_faces = ANY_COLOUR if is_wild else arms.useful_faces
