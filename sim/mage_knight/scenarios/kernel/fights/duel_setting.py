"""Setting up a fight between two heroes for the kernel of duels."""

from sim.core.compiling import compiled
from sim.core.references import clear_record, copy_record, lowest_bit
from sim.mage_knight.combat.kernel.terms import MAX_ITEMS, N_FACES
from sim.mage_knight.duels.kernel.records import Corner, Fighter
from sim.mage_knight.duels.kernel.terms import MOST_ICONS
from sim.mage_knight.duels.kernel.uses import add_loose
from sim.mage_knight.duels.kernel.victory import winners_fame
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.fights.fighting import open_course
from sim.mage_knight.scenarios.kernel.fights.foes import limit_icons
from sim.mage_knight.scenarios.kernel.fights.records import Arms, Desk
from sim.mage_knight.scenarios.kernel.fights.staging import stage
from sim.mage_knight.scenarios.kernel.fights.terms import Code
from sim.mage_knight.scenarios.kernel.fights.weighing import arm, fill_purse
from sim.mage_knight.scenarios.kernel.moving import is_safe, usual_cost
from sim.mage_knight.scenarios.kernel.piles import put_in_order
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table, brain_of
from sim.mage_knight.scenarios.kernel.terms import CLOSED, N_SIDES, NONE, CardType, Role

_SPARE_ITEMS = 14
"""Kept for recruits, and for the attacks that blocks earn."""


@compiled
def nearest_refuge(table: Table, game: Game, seat: int, where: int) -> int:
    """MK-G99: the safe hex beside this one that is cheapest to enter, or NONE."""
    best, least = NONE, CLOSED
    for side in range(N_SIDES):
        beside = game.hexes[where].neighbours[side]
        is_open = beside != NONE and is_safe(table, game, seat, beside)
        if is_open and usual_cost(table, game, beside) < least:
            best, least = beside, usual_cost(table, game, beside)
    return best


@compiled
def fame_for_beating(winner: Hero, loser: Hero) -> int:
    return winners_fame(winner.level, winner.fame, loser.level, loser.fame)


@compiled
def take_corner(table: Table, game: Game, desk: Desk, role: int, seat: int, other: int) -> None:
    """Pack one hero's kit at the desk, and move it into the ring."""
    ring, hero = desk.ring, game.heroes[seat]
    fighter, corner = ring.duel.fighters[role], ring.arena.corners[role]
    has_deck = _list_unseen(hero, ring.unseen)
    arm(table, game, desk, seat, ring.unseen)
    fill_purse(game, seat, desk.purse)
    desk.orders.takes_chances = 1
    stage(table, game, desk, desk.purse, game.battle)
    desk.arms.icons = MOST_ICONS
    limit_icons(table.armoury, desk)
    open_course(game, desk)
    copy_record(ring.arena.kits[role], desk.kit)
    copy_record(ring.arms[role], desk.arms)
    copy_record(ring.courses[role], desk.course)

    copy_record(fighter.state, desk.kit.start)
    for face in range(N_FACES):
        fighter.state.dice[face] = game.source[face]
    _deal(hero, desk.arms, fighter, has_deck)
    _list_artifacts(table, hero.discard, fighter)
    _list_artifacts(table, hero.played, fighter)
    _name_cards(table, desk.arms, corner)
    refuge = nearest_refuge(table, game, seat, hero.hex)
    corner.retreat_cost = NONE if refuge == NONE else usual_cost(table, game, refuge)
    corner.is_fortified = role != 0 and table.atlas.sites[game.hexes[hero.hex].site].fortified != 0
    _name_stakes(table, game, corner, seat, other)


@compiled
def _list_unseen(hero: Hero, unseen: Pile) -> bool:
    """Hand and deck by kind, so that no item's number tells where it is. Say if the deck fits."""
    clear_record(unseen)
    room = MAX_ITEMS - _SPARE_ITEMS - hero.n_units - hero.n_skills
    has_deck = hero.hand.n + hero.deck.n <= room
    for place in range(hero.hand.n):
        put_in_order(unseen, hero.hand.kinds[place])
    for place in range(hero.deck.n if has_deck else 0):
        put_in_order(unseen, hero.deck.kinds[place])
    return has_deck


@compiled
def _deal(hero: Hero, arms: Arms, fighter: Fighter, has_deck: bool) -> None:
    state, left = fighter.state, arms.held
    state.hand_wounds = hero.hand_wounds
    for place in range(hero.hand.n):
        copies = arms.items[hero.hand.kinds[place]] & left
        state.ready |= copies & -copies
        left ^= copies & -copies
    for place in range(hero.deck.n - 1 if has_deck else -1, -1, -1):
        item = lowest_bit(arms.items[hero.deck.kinds[place]] & left)
        fighter.deck[fighter.n_deck] = item
        fighter.n_deck += 1
        state.draw_pile |= 1 << item
        left ^= 1 << item


@compiled
def _list_artifacts(table: Table, pile: Pile, fighter: Fighter) -> None:
    for place in range(pile.n):
        if table.atlas.cards[pile.kinds[place]].type == CardType.ARTIFACT:
            add_loose(fighter, pile.kinds[place])


@compiled
def _name_cards(table: Table, arms: Arms, corner: Corner) -> None:
    corner.artifacts = 0
    for item in range(arms.n_items):
        code = arms.codes[item]
        corner.cards[item] = code
        if code < Code.UNIT and table.atlas.cards[code].type == CardType.ARTIFACT:
            corner.artifacts |= 1 << item
    for banner in range(table.armoury.n_banners + 1):
        corner.banner_cards[banner] = table.armoury.banner_cards[banner]


@compiled
def _name_stakes(table: Table, game: Game, corner: Corner, seat: int, other: int) -> None:
    """In a whole game, a win is worth only what it brings."""
    hero, rival, brain = game.heroes[seat], game.heroes[other], corner.brain
    copy_record(brain, brain_of(table, game, seat).duel)
    price, stakes, here = brain.price, brain.stakes, game.hexes[hero.hex]
    keep = stakes.keep if here.role == Role.KEEP else 0.0
    price.win = stakes.ground + price.fame * fame_for_beating(hero, rival)
    price.loss = stakes.ground + price.fame * fame_for_beating(rival, hero) * brain.judgement.spite
    if here.owner == seat:
        price.loss += keep
    else:
        price.win += keep
