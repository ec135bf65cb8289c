"""What a bot can learn of a fight before it picks one. Nothing here reads what is hidden.

    arm(table, game, desk, seat, hero.hand)
    fill_purse(game, seat, purse)
    purse.cards &= ~spent_on_moving
    weigh(table, game, desk, purse, battle, outlook)

One `arm` serves any number of purses and battles, until the hand, units or skills change or a real
fight is played at the desk. Against a face-down token, weigh each kind that it can be.
"""

from sim.core.compiling import compiled
from sim.core.references import clear_record, copy_record
from sim.mage_knight.combat.kernel.calls import solve_at
from sim.mage_knight.combat.kernel.facts import Fact
from sim.mage_knight.combat.kernel.terms import MAX_ITEMS, N_BASICS, N_FACES, Measure, Rule
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.deeds.terms import Fact as Standing
from sim.mage_knight.scenarios.kernel.deeds.uses import facts_of
from sim.mage_knight.scenarios.kernel.fights.records import Desk, Outlook, Purse
from sim.mage_knight.scenarios.kernel.fights.staging import stage
from sim.mage_knight.scenarios.kernel.heroes import bond_of, free_command_tokens
from sim.mage_knight.scenarios.kernel.state import Battle, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE


@compiled
def arm(table: Table, game: Game, desk: Desk, seat: int, hand: Pile) -> None:
    """Take up the seat's units and skills, with its real hand or an imagined one.

    The work waits for the first `weigh`.
    """
    arms, hero, standing = desk.arms, game.heroes[seat], facts_of(table, game, seat)
    arms.seat, arms.is_packed = seat, 0
    copy_record(arms.hand, hand)
    can_recruit = free_command_tokens(table, hero) > 0 or bond_of(table, hero) != NONE
    arms.hero_facts = Fact.LAST_IN_FAME * (standing >> Standing.LAST_IN_FAME & 1)
    arms.hero_facts |= Fact.CAN_RECRUIT * can_recruit
    arms.hero_rules = Rule.EXCLUSIVE_DRAW_USED * (standing >> Standing.DREW & 1)


@compiled
def fill_purse(game: Game, seat: int, purse: Purse) -> None:
    """All that the hero has now, in the hero's turn."""
    hero = game.heroes[seat]
    clear_record(purse)
    purse.cards, purse.hand_wounds = (1 << min(hero.hand.n, MAX_ITEMS)) - 1, hero.hand_wounds
    purse.skills, purse.night = (1 << hero.n_skills) - 1 & ~hero.used_skills, game.night
    for place in range(hero.n_units):
        troop = hero.units[place]
        purse.shields |= (troop.wounds == 0) << place
        purse.units |= (troop.wounds + troop.is_spent == 0) << place
    for face in range(N_FACES):
        purse.dice[face] = game.source[face]
    for colour in range(N_BASICS):
        purse.crystals[colour] = hero.crystals[colour]
    copy_record(purse.mana, hero.turn.mana)


@compiled
def weigh(
    table: Table, game: Game, desk: Desk, purse: Purse, battle: Battle, outlook: Outlook
) -> None:
    """Solve a battle from a purse, at `desk.orders`.

    Of the battle it reads `site`, `terrain`, `defenders` and the enemies. It is quickest to weigh
    all battles under night rules together.
    """
    stage(table, game, desk, purse, battle)
    solve_at(desk.line, desk.kit, desk.work)
    verdict = desk.line.verdict
    parts = verdict.value.parts
    outlook.win, outlook.fame = parts[Measure.WIN], parts[Measure.ENEMY_FAME]
    outlook.wounds, outlook.worth = -parts[Measure.WOUNDS], parts[Measure.WORTH]
    outlook.is_exact, outlook.nodes = verdict.exact, verdict.nodes
