"""A battle's enemies as the kit's tokens, and what is known of the tokens not yet seen."""

from sim.core.compiling import compiled
from sim.core.references import copy_record, lowest_bit
from sim.mage_knight.combat.kernel.records import Token
from sim.mage_knight.combat.kernel.terms import MAX_ENEMIES, Ability, Defence, Per
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.fights.records import Armoury, Census, Desk
from sim.mage_knight.scenarios.kernel.fights.terms import MAX_SUMMONABLE, MAX_SUMMONS
from sim.mage_knight.scenarios.kernel.state import Battle, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NO_SITE


@compiled
def take_census(table: Table, game: Game, pile: int, census: Census) -> None:
    census.total = census.n = 0
    _count_pile(census, game.tokens[pile].pile)
    for number in range(game.n_hexes):
        hidden, enemies = game.hexes[number].hidden, game.hexes[number].enemies
        while hidden:
            if table.atlas.enemies[enemies.kinds[lowest_bit(hidden)]].pile == pile:
                _count(census, enemies.kinds[lowest_bit(hidden)])
            hidden &= hidden - 1
    if not census.total:
        _count_pile(census, game.tokens[pile].discard)


@compiled
def _count_pile(census: Census, pile: Pile) -> None:
    for place in range(pile.n):
        _count(census, pile.kinds[place])


@compiled
def _count(census: Census, kind: int) -> None:
    place = 0
    while place < census.n and census.kinds[place] < kind:
        place += 1
    if place == census.n or census.kinds[place] != kind:
        for later in range(census.n, place, -1):
            census.kinds[later] = census.kinds[later - 1]
            census.copies[later] = census.copies[later - 1]
        census.kinds[place], census.copies[place] = kind, 0
        census.n += 1
    census.copies[place] += 1
    census.total += 1


@compiled
def field_enemies(table: Table, game: Game, desk: Desk, battle: Battle) -> bool:
    """Return whether some token is cumbersome. Summons past the solver's room are left out."""
    armoury, kit, fight = table.armoury, desk.kit, desk.line.fight
    fight.n_enemies = battle.n_enemies
    kit.n_summon_kinds = summons = desk.arms.icons = 0
    is_cumbersome = False
    for foe in range(battle.n_enemies):
        start = armoury.defenders[battle.site if battle.defenders >> foe & 1 else NO_SITE]
        token = kit.tokens[foe]
        fight.enemies[foe] = foe
        is_cumbersome |= _field(desk, token, armoury.tokens[start + battle.enemies[foe]])
        token.summons = min(token.summons, MAX_SUMMONS - summons)
        token.first_summoned = MAX_ENEMIES + (MAX_SUMMONABLE if start else 0)
        summons += token.summons
    if summons and table.atlas.summoned_pile >= 0:
        census = desk.summonable
        take_census(table, game, table.atlas.summoned_pile, census)
        for place in range(census.n):
            kit.summon_copies[place] = census.copies[place]
            is_cumbersome |= add_summonable(armoury, desk, battle, census.kinds[place])
    return is_cumbersome


@compiled
def add_summonable(armoury: Armoury, desk: Desk, battle: Battle, enemy: int) -> bool:
    """MK-C47: with the bonus of whoever summons it, but behind no walls."""
    kit = desk.kit
    is_cumbersome = False
    for defends in range(2):
        token = kit.tokens[MAX_ENEMIES + MAX_SUMMONABLE * defends + kit.n_summon_kinds]
        start = armoury.defenders[battle.site * defends]
        is_cumbersome |= _field(desk, token, armoury.tokens[start + enemy])
        token.defences &= Defence.RESISTANCES
        token.summon_kind = kit.n_summon_kinds
    kit.n_summon_kinds += 1
    return is_cumbersome


@compiled
def _field(desk: Desk, token: Token, stance: Token) -> bool:
    copy_record(token, stance)
    desk.arms.icons = max(desk.arms.icons, token.icons)
    return token.strikes[0].abilities & Ability.CUMBERSOME != 0


@compiled
def limit_icons(armoury: Armoury, desk: Desk) -> None:
    """The solver's bounds are tighter if no option counts more icons than a token has."""
    arms, kit = desk.arms, desk.kit
    for place in range(kit.n_options if arms.counts_icons else 0):
        option = kit.options[place]
        if option.per == Per.ICON:
            limit = armoury.templates[arms.picks[arms.order[place]].template].option.counted_limit
            option.counted_limit = min(limit, option.bonus * arms.icons)
