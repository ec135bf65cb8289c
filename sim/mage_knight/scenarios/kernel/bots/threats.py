"""The fights on offer: who may be met, what a win brings, and a quick estimate of the outcome."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.records import Int16
from sim.core.references import clear_record, count_bits, lowest_bit
from sim.mage_knight.scenarios.kernel.atlas import Group
from sim.mage_knight.scenarios.kernel.bots.brain import Brain, Might
from sim.mage_knight.scenarios.kernel.bots.view import View, ramp
from sim.mage_knight.scenarios.kernel.bots.worths import clog_price, reward_worth
from sim.mage_knight.scenarios.kernel.clock import is_ending
from sim.mage_knight.scenarios.kernel.joint_assaults import partners_at
from sim.mage_knight.scenarios.kernel.scoring import SHIELD_POINTS
from sim.mage_knight.scenarios.kernel.state import Battle, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_BATTLE, NO_SITE, NONE, Role

MAX_LINEUPS = 12
_FIT_HAND = 3
_STRIDE = 0.618
"""Spreads the samples of one face-down token against those of the next."""


class Lineup:
    """One guess at all the enemies of a fight, with the sums of their `Foe` numbers."""

    chance: float
    armor: float
    resisted: float
    block: float
    elemental: float
    guard: float
    """The block that it takes to keep the hand (MK-C56, MK-C58)."""
    wounds: float
    """Taken into hand if nothing is blocked."""
    harm: float
    """The same, with poison and paralysis."""
    fame: float
    walls: int
    is_plain: int
    """This and the two below are from the last estimate, which the solver would hardly change."""
    worth: float
    done: float
    enemies: Annotated[list[Int16], MAX_BATTLE]


class Threat:
    battle: Battle
    """Its enemies are NONE where they lie face down."""
    piles: Annotated[list[Int16], MAX_BATTLE]
    prize: float
    """For defeating every enemy."""
    bounty: float
    """What their defeat brings beside fame, shared among them."""
    toll: float
    """Paid whatever the outcome."""
    n_lineups: int
    lineups: Annotated[list[Lineup], MAX_LINEUPS]


class Outcome:
    worth: float
    done: float
    """The share of the enemies that are expected to fall."""


@compiled
def begin_threat(game: Game, threat: Threat, ground: int) -> None:
    clear_record(threat.battle)
    threat.battle.site, threat.battle.terrain = NO_SITE, game.hexes[ground].terrain
    threat.prize = threat.bounty = threat.toll = 0.0
    threat.n_lineups = 0


@compiled
def _add_enemy(threat: Threat, kind: int, pile: int, home: int, defends: bool) -> None:
    battle = threat.battle
    place = battle.n_enemies
    if place < MAX_BATTLE:
        battle.enemies[place], battle.homes[place], threat.piles[place] = kind, home, pile
        battle.defenders |= int(defends) << place
        battle.n_enemies += 1


@compiled
def _add_fresh(threat: Threat, piles: Group, home: int) -> None:
    for place in range(piles.n):
        _add_enemy(threat, NONE, piles.kinds[place], home, True)


@compiled
def add_rampager(table: Table, game: Game, view: View, threat: Threat, home: int) -> None:
    enemies = game.hexes[home].enemies
    for place in range(enemies.n):
        enemy = table.atlas.enemies[enemies.kinds[place]]
        _add_enemy(threat, enemies.kinds[place], enemy.pile, home, False)
        threat.bounty += enemy.rampaging_reputation * view.reputation


@compiled
def _add_prize(
    table: Table, game: Game, brain: Brain, view: View, threat: Threat, home: int, share: float
) -> None:
    """`share` is the part of a city's defenders that the hero takes on."""
    here = game.hexes[home]
    if here.role == Role.CITY:
        threat.prize += view.city * share
        threat.bounty += view.defender * here.enemies.n * share
    elif here.role == Role.KEEP:
        threat.prize += SHIELD_POINTS + brain.price.keep_growth * view.future
    elif not here.is_won:
        reward = table.atlas.sites[here.site].reward
        if here.ruin != NONE:
            reward = table.atlas.ruins[here.ruin].reward
        threat.prize += SHIELD_POINTS + reward_worth(table, game, brain, view, reward)


@compiled
def allies_at(table: Table, game: Game, seat: int, where: int) -> int:
    """The seats, one bit each, that are fit to join an assault on a hex."""
    if game.hexes[where].role != Role.CITY or not table.atlas.scenario.is_team or is_ending(game):
        return 0
    return partners_at(game, seat, where, _FIT_HAND)


@compiled
def add_site(
    table: Table, game: Game, brain: Brain, view: View, threat: Threat, home: int, n_heroes: int
) -> None:
    """Allies share a city's defenders, so many heroes in all."""
    here = game.hexes[home]
    site = table.atlas.sites[here.site]
    threat.battle.site = here.site
    threat.toll -= site.reputation * view.reputation
    enemies = game.joint.defenders[view.seat] if game.joint.hex == home else here.enemies
    count = enemies.n
    if here.role == Role.CITY and table.atlas.scenario.is_team and game.joint.hex != home:
        count = (count + n_heroes - 1) // n_heroes
    for place in range(count):
        kind = enemies.kinds[place]
        seen = NONE if here.hidden >> place & 1 else kind
        _add_enemy(threat, seen, table.atlas.enemies[kind].pile, home, True)
    if not count:
        piles = site.garrisons[0] if here.ruin == NONE else table.atlas.ruins[here.ruin].garrison
        _add_fresh(threat, piles, home)
    _add_prize(table, game, brain, view, threat, home, count / max(1, here.enemies.n))


@compiled
def size_up_battle(table: Table, game: Game, brain: Brain, view: View, threat: Threat) -> float:
    """Write the stakes of the fight that has begun, and return the fame of its enemies."""
    battle, fame = game.battle, 0.0
    threat.prize = threat.bounty = 0.0
    for place in range(battle.n_enemies):
        enemy = table.atlas.enemies[battle.enemies[place]]
        fame += enemy.fame
        if not battle.defenders >> place & 1:
            threat.bounty += enemy.rampaging_reputation * view.reputation
    if battle.defenders:
        home = battle.homes[lowest_bit(battle.defenders)]
        share = count_bits(battle.defenders) / max(1, game.hexes[home].enemies.n)
        _add_prize(table, game, brain, view, threat, home, share)
    return fame


@compiled
def _sum_up(table: Table, brain: Brain, view: View, battle: Battle, lineup: Lineup) -> None:
    lineup.armor = lineup.block = lineup.wounds = lineup.harm = lineup.fame = 0.0
    lineup.resisted = lineup.elemental = lineup.guard = 0.0
    lineup.walls = 0
    for place in range(battle.n_enemies):
        kind = lineup.enemies[place]
        foe = brain.foes[kind]
        wounds = float(int((foe.damage + view.armor - 0.5) / view.armor))
        lineup.armor += foe.armor
        lineup.resisted += foe.resisted
        lineup.block += foe.block
        lineup.elemental += foe.elemental
        lineup.guard += (foe.block + foe.elemental) * min(1.0, foe.paralysis)
        lineup.wounds += wounds
        lineup.harm += wounds * foe.poison + foe.paralysis
        lineup.fame += table.atlas.enemies[kind].fame
        walls = table.atlas.sites[battle.site].fortified & battle.defenders >> place & 1
        lineup.walls = max(lineup.walls, walls + foe.is_fortified)
    excess = 1 - (view.hand_limit - 1) / max(1.0, lineup.wounds)
    lineup.guard = max(lineup.guard, (lineup.block + lineup.elemental) * excess)


@compiled
def line_up(table: Table, brain: Brain, view: View, threat: Threat) -> None:
    """One face-down token is tried as each kind. Several are sampled evenly."""
    battle = threat.battle
    n_hidden, n_samples = 0, 1
    for place in range(battle.n_enemies):
        if battle.enemies[place] == NONE:
            n_hidden += 1
            n_samples = view.unseen[threat.piles[place]].n
            if not n_samples:
                return
    if n_hidden > 1:
        n_samples = view.effort.lineups
    for sample in range(n_samples if battle.n_enemies else 0):
        lineup = threat.lineups[min(threat.n_lineups, MAX_LINEUPS - 1)]
        last = threat.lineups[max(0, threat.n_lineups - 1)]
        is_new = False
        spot = (sample + 0.5) / n_samples
        for place in range(battle.n_enemies):
            kind = battle.enemies[place]
            if kind == NONE:
                unseen = view.unseen[threat.piles[place]]
                kind = unseen.kinds[int(spot * unseen.n)]
                spot += _STRIDE * (sample + 1)
                spot -= int(spot)
            is_new |= kind != last.enemies[place]
            if threat.n_lineups < MAX_LINEUPS:
                lineup.enemies[place] = kind
        if not sample or (is_new and threat.n_lineups < MAX_LINEUPS):
            lineup.chance = 1 / n_samples
            _sum_up(table, brain, view, battle, lineup)
            threat.n_lineups += 1
        else:
            last.chance += 1 / n_samples


@compiled
def estimate(
    brain: Brain,
    view: View,
    threat: Threat,
    might: Might,
    stake: float,
    doubt: float,
    outcome: Outcome,
) -> None:
    """`stake` is the price of all the items behind the might. Attack is served before block."""
    outcome.worth, outcome.done = -threat.toll, 0.0
    n_enemies, weights = threat.battle.n_enemies, brain.fight
    for index in range(threat.n_lineups):
        lineup = threat.lineups[index]
        armor = lineup.armor + lineup.resisted * max(
            0.0, 1 - weights.magic * might.magic / lineup.armor
        )
        block = lineup.block + lineup.elemental * max(
            0.0, 1 - weights.ward * might.ward / max(1.0, lineup.block)
        )
        volley = might.ranged if not lineup.walls else might.siege if lineup.walls == 1 else 0.0
        shot = ramp(volley - armor + 0.5, doubt) * (volley > 0)
        attack = min(might.attack, might.total - weights.guard * lineup.guard)
        done = win = max(shot, ramp(attack - armor + 0.5, doubt))
        spare = min(might.block, might.total - win * armor)
        blocked = ramp(spare - block + 0.5, doubt)
        lead = max(volley - armor, min(attack - armor, spare - block))
        lineup.is_plain = n_enemies == 1 and max(lead, lineup.armor - might.attack) >= weights.sure
        if n_enemies > 1:
            done = max(win, min(1.0, attack / armor) - weights.partial / n_enemies)
            spare = min(might.block, might.total - done * armor)
            blocked = max(blocked, min(1.0, spare / max(1.0, block)) - weights.partial / n_enemies)
        hit = (1 - shot) * (1 - blocked)
        used = done * armor + (1 - shot) * blocked * block
        worth = win * threat.prize + done * (lineup.fame * view.fame + threat.bounty)
        worth -= hit * lineup.harm * view.wound + clog_price(brain, view, hit * lineup.wounds)
        lineup.worth, lineup.done = worth - stake * min(1.0, used / max(1.0, might.total)), done
        outcome.worth += lineup.chance * lineup.worth
        outcome.done += lineup.chance * done
