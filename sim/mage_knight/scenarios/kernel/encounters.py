"""Who stands in a fight, and what becomes of the tokens and the site (MK-G39, MK-G61 to MK-G75)."""

from sim.core.compiling import compiled
from sim.core.references import clear_record, lowest_bit
from sim.mage_knight.scenarios.kernel.atlas import Group
from sim.mage_knight.scenarios.kernel.conquests import add_shield, conquer
from sim.mage_knight.scenarios.kernel.decisions import (
    ask,
    first_of,
    offer,
    offer_pass,
    pop,
    push,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.heroes import gain_fame, gain_reputation
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.moving import rampagers_around, step_back
from sim.mage_knight.scenarios.kernel.sighting import (
    discard_enemy,
    garrison,
    reveal_enemies,
    station,
)
from sim.mage_knight.scenarios.kernel.state import Battle, Frame, Game, Hex
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import (
    MAX_BATTLE,
    NONE,
    Act,
    Ask,
    Cause,
    Event,
    Meeting,
    Role,
    Task,
)
from sim.mage_knight.scenarios.kernel.tiles import clear_site

_MUSTER, _CHALLENGE, _AFTERMATH = range(3)


@compiled
def is_altar(table: Table, hex_: Hex) -> bool:
    return hex_.ruin != NONE and table.atlas.ruins[hex_.ruin].mana > 0


@compiled
def has_entrance(table: Table, hex_: Hex) -> bool:
    """Whether ENTER would start a fight here. A ruin token must be face up."""
    if hex_.role == Role.RUINS:
        return hex_.ruin != NONE and not is_altar(table, hex_)
    if hex_.role == Role.LAIR:
        return not hex_.is_won
    return hex_.role == Role.DUNGEON or hex_.role == Role.MONASTERY


@compiled
def offer_challenges(game: Game, act: int, sides: int) -> None:
    """Each choice of one or more of these sides."""
    chosen = -sides & sides
    while chosen:
        offer(game, act, chosen, 0)
        chosen = chosen - sides & sides


@compiled
def run_encounter(table: Table, game: Game, frame: Frame) -> None:
    seat, meeting = frame.seat, frame.first
    here = game.heroes[seat].hex
    if frame.step == _MUSTER:
        _muster(table, game, seat, meeting)
        _add_rampagers(game, here, frame.second)
        offer_pass(game)
        if meeting <= Meeting.PROVOKED:
            offer_challenges(game, Act.PICK, rampagers_around(game, here) & ~frame.second)
        ask(game, Ask.CHALLENGE, seat)
    elif frame.step == _CHALLENGE:
        _add_rampagers(game, here, first_of(take_answer(game)))
        _begin_fight(table, game, seat)
    else:
        pop(game)
        _count_the_fallen(table, game, seat)
        if meeting == Meeting.ASSAULT or meeting == Meeting.ENTRY:
            _settle_site(table, game, seat, meeting)
    frame.step += 1


@compiled
def _enlist(battle: Battle, enemies: Group, home: int, defends: bool) -> None:
    for place in range(min(enemies.n, MAX_BATTLE - battle.n_enemies)):
        battle.enemies[battle.n_enemies] = enemies.kinds[place]
        battle.homes[battle.n_enemies] = home
        battle.defenders |= defends << battle.n_enemies
        battle.n_enemies += 1


@compiled
def _add_rampagers(game: Game, here: int, sides: int) -> None:
    while sides:
        home = game.hexes[here].neighbours[lowest_bit(sides)]
        _enlist(game.battle, game.hexes[home].enemies, home, False)
        sides &= sides - 1


@compiled
def _muster(table: Table, game: Game, seat: int, meeting: int) -> None:
    here, battle = game.heroes[seat].hex, game.battle
    hex_, site = game.hexes[here], table.atlas.sites[game.hexes[here].site]
    clear_record(battle)
    battle.terrain = hex_.terrain
    if meeting == Meeting.PROVOKED or meeting == Meeting.CHALLENGE:
        return
    battle.site, battle.cause = hex_.site, _cause_at(hex_.role)
    if meeting == Meeting.ENTRY:
        gain_reputation(table, game, seat, site.reputation)
    if not hex_.enemies.n and hex_.role != Role.CITY:
        piles = site.garrisons[0] if hex_.ruin == NONE else table.atlas.ruins[hex_.ruin].garrison
        garrison(table, game, here, piles)
    reveal_enemies(table, game, here)
    _enlist(
        battle, game.joint.defenders[seat] if game.joint.hex == here else hex_.enemies, here, True
    )


@compiled
def _cause_at(role: int) -> int:
    if role == Role.CITY:
        return Cause.CITY
    is_held = role == Role.KEEP or role == Role.TOWER or role == Role.MONASTERY
    return Cause.STRONGHOLD if is_held else Cause.ADVENTURE


@compiled
def _begin_fight(table: Table, game: Game, seat: int) -> None:
    battle, hero = game.battle, game.heroes[seat]
    note(table, game, Event.BATTLE, seat, battle.site, hero.hex)
    for place in range(battle.n_enemies):
        note(table, game, Event.FACES, seat, battle.enemies[place], battle.defenders >> place & 1)
    hero.turn.healing = 0  # MK-G28
    if battle.n_enemies:
        hero.n_fights += 1
        push(game, Task.FIGHT, seat, 0, 0)


@compiled
def _remove(group: Group, kind: int) -> None:
    place = 0
    while group.kinds[place] != kind:
        place += 1
    group.n -= 1
    group.kinds[place] = group.kinds[group.n]


@compiled
def _count_the_fallen(table: Table, game: Game, seat: int) -> None:
    battle, fame = game.battle, 0
    for place in range(battle.n_enemies):
        if not battle.defeated >> place & 1:
            continue
        kind, home = battle.enemies[place], game.hexes[battle.homes[place]]
        enemy = table.atlas.enemies[kind]
        note(table, game, Event.DEFEATS, seat, kind, 0)
        game.heroes[seat].n_defeated += 1
        _remove(home.enemies, kind)
        discard_enemy(table, game, kind)
        is_hired = home.role == Role.KEEP and home.is_won  # MK-G63
        fame += (enemy.fame + 1) // 2 if is_hired else enemy.fame
        rampaging = enemy.rampaging_reputation if home.role == Role.RAMPAGER else 0
        gain_reputation(table, game, seat, enemy.reputation + rampaging)
        if home.role == Role.CITY:
            add_shield(game.cities[home.city], seat)
        elif home.role == Role.RAMPAGER and not home.enemies.n:
            clear_site(home)
    gain_fame(table, game, seat, fame)


@compiled
def _settle_site(table: Table, game: Game, seat: int, meeting: int) -> None:
    here, battle = game.heroes[seat].hex, game.battle
    hex_ = game.hexes[here]
    if not hex_.enemies.n:
        conquer(table, game, seat, here)
        return
    if hex_.role == Role.DUNGEON or hex_.role == Role.MONASTERY or hex_.is_won:
        for place in range(hex_.enemies.n):
            discard_enemy(table, game, hex_.enemies.kinds[place])
        hex_.enemies.n = 0
    elif hex_.role == Role.LAIR:
        for place in range(battle.n_enemies):
            if battle.defeated >> place & 1:
                station(table, game, here, table.atlas.enemies[battle.enemies[place]].pile)
    if meeting == Meeting.ASSAULT and game.joint.hex == NONE:
        step_back(table, game, seat)
