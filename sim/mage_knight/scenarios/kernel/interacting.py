"""Interaction, recruiting and plundering (MK-G49 to MK-G56)."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.atlas import Pile, Site
from sim.mage_knight.scenarios.kernel.decisions import (
    act_of,
    ask,
    first_of,
    is_first_copy,
    offer,
    offer_pick,
    pop,
    push,
    second_of,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.deeds.hooks import can_pay, on_recruit
from sim.mage_knight.scenarios.kernel.heroes import (
    add_unit,
    bond_of,
    draw,
    free_command_tokens,
    gain_card,
    gain_reputation,
    has_room,
    lose_unit,
)
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.moving import start_action, starts_assault
from sim.mage_knight.scenarios.kernel.offers import (
    deal_actions,
    deal_spells,
    take_action,
    take_spell,
)
from sim.mage_knight.scenarios.kernel.piles import deal, take, take_top
from sim.mage_knight.scenarios.kernel.state import Frame, Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import (
    MAX_REPUTATION,
    NONE,
    WOUND,
    Act,
    Ask,
    Event,
    Role,
    Stage,
    Task,
)


@compiled
def may_interact(table: Table, game: Game, seat: int, number: int) -> bool:
    role = game.hexes[number].role
    if game.heroes[seat].reputation == -MAX_REPUTATION:
        return False
    if role == Role.KEEP or role == Role.TOWER or role == Role.CITY:
        return not starts_assault(table, game, seat, number)
    return role == Role.VILLAGE or role == Role.MONASTERY


@compiled
def standing(table: Table, game: Game, seat: int, number: int) -> int:
    """MK-G51: the influence that an interaction starts with."""
    hex_ = game.hexes[number]
    shields = game.cities[hex_.city].shields[seat] if hex_.role == Role.CITY else 0
    reputation = game.heroes[seat].reputation
    return table.atlas.influence_by_reputation[reputation + MAX_REPUTATION] + shields


@compiled
def _site_under(table: Table, game: Game, seat: int) -> Site:
    return table.atlas.sites[game.hexes[game.heroes[seat].hex].site]


@compiled
def interact(table: Table, game: Game, seat: int) -> None:
    hero, site = game.heroes[seat], _site_under(table, game, seat)
    start_action(hero.turn, Stage.INTERACTING)
    hero.turn.influence = standing(table, game, seat, hero.hex)
    note(table, game, Event.INTERACTS, seat, game.hexes[hero.hex].site, hero.turn.influence)
    if site.spell_price:
        deal_spells(game)
    if site.action_price:
        deal_actions(game)


@compiled
def recruit_price(table: Table, hero: Hero, unit: int, is_bonded: int) -> int:
    bond = table.atlas.skills[bond_of(table, hero)].bond_discount if is_bonded else 0
    return max(0, table.atlas.units[unit].cost - hero.turn.unit_discount - bond)


@compiled
def _is_hurt(hero: Hero) -> bool:
    for place in range(hero.n_units):
        if hero.units[place].wounds:
            return True
    return hero.hand_wounds > 0


@compiled
def _offer_cards(game: Game, act: int, cards: Pile) -> None:
    for place in range(cards.n):
        offer(game, act, cards.kinds[place], 0)


@compiled
def offer_purchases(table: Table, game: Game, seat: int) -> None:
    hero, site = game.heroes[seat], _site_under(table, game, seat)
    influence = hero.turn.influence
    for place in range(game.unit_offer.n):
        unit = game.unit_offer.kinds[place]
        if table.atlas.units[unit].icons & site.recruits and is_first_copy(game.unit_offer, place):
            for bonded in range(2):
                if (
                    has_room(table, hero, bonded)
                    and recruit_price(table, hero, unit, bonded) <= influence
                ):
                    offer(game, Act.RECRUIT, unit, bonded)
    if 0 < site.healing_price <= influence and _is_hurt(hero):
        offer(game, Act.BUY_HEALING, 0, 0)
    for place in range(game.spell_offer.n if 0 < site.spell_price <= influence else 0):
        spell = game.spell_offer.kinds[place]
        if can_pay(table, game, seat, table.atlas.cards[spell].colour, 1):
            offer(game, Act.BUY_SPELL, spell, 0)
    if 0 < site.lesson_price <= influence:
        _offer_cards(game, Act.BUY_LESSON, game.lessons)
    if 0 < site.action_price <= influence:
        _offer_cards(game, Act.BUY_ACTION, game.action_offer)
        if game.actions.n:
            offer(game, Act.BUY_ACTION, WOUND, 0)
    if 0 < site.artifact_price <= influence and game.artifacts.n > hero.turn.reward.artifacts:
        offer(game, Act.BUY_ARTIFACT, 0, 0)
    if 0 < site.elite_price <= influence and game.elites.n:
        offer(game, Act.BUY_ELITE, 0, 0)


@compiled
def _price(table: Table, hero: Hero, site: Site, chosen: int) -> int:
    act = act_of(chosen)
    if act == Act.RECRUIT:
        return recruit_price(table, hero, first_of(chosen), second_of(chosen))
    if act == Act.BUY_HEALING:
        return site.healing_price
    if act == Act.BUY_SPELL:
        return site.spell_price
    if act == Act.BUY_LESSON:
        return site.lesson_price
    if act == Act.BUY_ACTION:
        return site.action_price
    return site.artifact_price if act == Act.BUY_ARTIFACT else site.elite_price


@compiled
def buy(table: Table, game: Game, seat: int, chosen: int) -> None:
    hero, act, kind = game.heroes[seat], act_of(chosen), first_of(chosen)
    price = _price(table, hero, _site_under(table, game, seat), chosen)
    hero.turn.influence -= price
    note(table, game, Event.BUYS, seat, act, price)
    if act == Act.RECRUIT:
        take(game.unit_offer, kind)
        push(game, Task.RECRUIT, seat, kind, second_of(chosen))
    elif act == Act.BUY_HEALING:
        hero.turn.healing += 1
    elif act == Act.BUY_ARTIFACT:
        hero.turn.reward.artifacts += 1
    elif act == Act.BUY_ELITE:
        deal(game.elites, game.unit_offer, 1)
    else:
        if act == Act.BUY_SPELL:
            take_spell(game, kind)
            push(game, Task.PAY, seat, table.atlas.cards[kind].colour, 0)
        elif act == Act.BUY_LESSON:
            take(game.lessons, kind)
        elif kind == WOUND:
            kind = take_top(game.actions)
        else:
            take_action(game, kind)
        gain_card(table, game, seat, kind)


@compiled
def run_recruit(table: Table, game: Game, frame: Frame) -> None:
    """MK-G52."""
    seat, hero, answer = frame.seat, game.heroes[frame.seat], take_answer(game)
    if answer != NONE:
        lose_unit(table, game, seat, first_of(answer))
    elif not frame.second and free_command_tokens(table, hero) <= 0:
        for place in range(hero.n_units):
            if not hero.units[place].is_bonded:
                offer_pick(game, place)
        ask(game, Ask.DISBAND, seat)
        return
    pop(game)
    add_unit(table, game, seat, frame.first, frame.second)
    on_recruit(table, game, seat)
    hero.turn.unit_discount = 0


@compiled
def may_plunder(table: Table, game: Game, seat: int) -> bool:
    return _site_under(table, game, seat).plunder_draws > 0


@compiled
def plunder(table: Table, game: Game, seat: int) -> None:
    note(table, game, Event.PLUNDERS, seat, 0, 0)
    gain_reputation(table, game, seat, -1)
    draw(table, game, seat, _site_under(table, game, seat).plunder_draws)
