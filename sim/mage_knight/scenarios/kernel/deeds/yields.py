"""What a use gives by its fields alone."""

from sim.core.compiling import compiled
from sim.mage_knight.combat.kernel.terms import N_BASICS, N_FACES
from sim.mage_knight.scenarios.kernel.deeds.gains import gain_crystals, gain_tokens, raised
from sim.mage_knight.scenarios.kernel.deeds.records import Use
from sim.mage_knight.scenarios.kernel.deeds.standing import take_overload
from sim.mage_knight.scenarios.kernel.deeds.terms import Boon, Partner, Told
from sim.mage_knight.scenarios.kernel.deeds.uses import influence_of, move_of
from sim.mage_knight.scenarios.kernel.heroes import draw, gain_fame, gain_reputation, take_wounds
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.state import Game, Mana
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import NONE, Cause

_MOST_POINTS = 9_999


@compiled
def gain_yield(table: Table, game: Game, seat: int, use: Use) -> None:
    hero, turn = game.heroes[seat], game.heroes[seat].turn
    wounds, fame = use.wounds, use.fame
    for colour in range(N_BASICS):
        wounds += use.wounds_per_crystal[colour] * hero.crystals[colour]
        fame += use.spell_fame[colour] * turn.mana.spells_cast[colour]
    take_wounds(table, game, seat, wounds, 0, Cause.OWN_CARD)
    if use.wounds_unit:
        hero.units[turn.effects.unit].wounds += 1
    if use.gives_move or use.gives_influence:
        _gain_points(table, game, seat, use)
    # MK-G28: a fight may have taken the points that were to give fame.
    turn.effects.boons[Boon.FAMED_HEALING] = min(
        turn.effects.boons[Boon.FAMED_HEALING], turn.healing
    )
    turn.healing = raised(turn.healing, use.healing)
    for face in range(N_FACES):
        gain_tokens(table, game, seat, face, use.tokens[face])
    for colour in range(N_BASICS):
        count = use.crystals[colour]
        if use.partner == Partner.TRASH:
            count += (
                use.own_crystals if colour == turn.effects.partner_colour else use.other_crystals
            )
        gain_crystals(table, game, seat, colour, count)
    _keep_in_force(turn.mana, use)
    if use.spell != NONE:
        turn.mana.spells_cast[use.spell] = raised(turn.mana.spells_cast[use.spell], 1)
        fame += turn.mana.spell_fame[use.spell]
    gain_fame(table, game, seat, fame)
    gain_reputation(table, game, seat, use.reputation)
    draw(table, game, seat, use.draws)


@compiled
def _gain_points(table: Table, game: Game, seat: int, use: Use) -> None:
    """A boost, an overload and the bonuses for move cards count once in a play."""
    turn = game.heroes[seat].turn
    effects = turn.effects
    extra = effects.boost + take_overload(table, game, seat)
    effects.boost = effects.powered_with = 0
    if use.gives_move:
        points = move_of(table, game, seat, use) + extra
        if effects.is_card:
            points += turn.mana.next_move_bonus + turn.mana.move_bonus
            effects.is_card = turn.mana.next_move_bonus = 0
        turn.move, extra = min(_MOST_POINTS, turn.move + points), 0
        note(table, game, Told.MOVE, seat, points, turn.move)
    if use.gives_influence:
        points = influence_of(table, game, seat, use) + extra
        turn.influence = min(_MOST_POINTS, turn.influence + points)
        note(table, game, Told.INFLUENCE, seat, points, turn.influence)


@compiled
def _keep_in_force(mana: Mana, use: Use) -> None:
    mana.rules |= use.rules
    mana.unlimited |= use.unlimited
    mana.die_uses = raised(mana.die_uses, use.extra_dice)
    mana.wild_die_uses = raised(mana.wild_die_uses, use.wild_dice)
    mana.fame_per_enemy = raised(mana.fame_per_enemy, use.fame_per_enemy)
    mana.attack_bonus = raised(mana.attack_bonus, use.attack_bonus)
    mana.block_bonus = raised(mana.block_bonus, use.block_bonus)
    mana.next_move_bonus = raised(mana.next_move_bonus, use.next_move_bonus)
    mana.move_bonus = raised(mana.move_bonus, use.move_bonus)
    mana.unit_bonus.points = raised(mana.unit_bonus.points, use.unit_points)
    mana.unit_bonus.armor = raised(mana.unit_bonus.armor, use.unit_armor)
    mana.unit_bonus.fame = raised(mana.unit_bonus.fame, use.unit_fame)
    for colour in range(N_BASICS):
        mana.spell_fame[colour] = raised(mana.spell_fame[colour], use.spell_fame[colour])
