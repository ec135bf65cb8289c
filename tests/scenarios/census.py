"""What no play can change: every card, unit, skill, token, tile and die is somewhere."""

from collections import Counter

from sim.core.outcomes import blank_outcomes
from sim.mage_knight.scenarios.kernel import entries
from sim.mage_knight.scenarios.kernel.deeds.terms import Op
from sim.mage_knight.scenarios.kernel.rows import Outcome
from sim.mage_knight.scenarios.kernel.terms import NONE, WOUND, Ending


def _kinds(*piles):
    return Counter(kind for pile in piles for kind in pile.kinds[: pile.n])


def census(game):
    """It holds while no card, unit or skill is on its way from one pile to another."""
    heroes, hexes, dummy = game.heroes[: game.n_seats], game.hexes[: game.n_hexes], game.dummy
    troops = [troop for hero in heroes for troop in hero.units[: hero.n_units]]
    cards = _kinds(game.actions, game.spells, game.artifacts, game.trashed, game.lessons)
    cards += _kinds(game.action_offer, game.spell_offer, dummy.deck, dummy.discard)
    cards += Counter(troop.banner for troop in troops if troop.banner != NONE)
    skills = _kinds(game.skill_pool, dummy.skill_pile)
    for hero in heroes:
        cards += _kinds(hero.hand, hero.deck, hero.discard, hero.played, hero.aside, hero.banked)
        skills += _kinds(hero.skill_pile) + Counter(hero.skills[: hero.n_skills])
    del cards[WOUND]
    units = _kinds(game.regulars, game.elites, game.unit_offer, game.disbanded)
    enemies = _kinds(*(pile for each in game.tokens for pile in (each.pile, each.discard)))
    ruins = Counter(hex_.ruin for hex_ in hexes if hex_.ruin != NONE)
    return {
        "cards": cards,
        "skills": skills,
        "units": units + Counter(troop.unit for troop in troops),
        "enemies": enemies + _kinds(*(hex_.enemies for hex_ in hexes)),
        "ruins": ruins + _kinds(game.ruins.pile, game.ruins.discard),
        "tiles": _kinds(game.tiles, game.tile_deck, game.spare_tiles),
    }


def dice_of(position):
    game, steps = position.game, position.packed.deeds.steps
    dice = sum(game.source)
    for hero in game.heroes[: game.n_seats]:
        standing = hero.effects.standing[: hero.effects.n_standing]
        dice += hero.turn.dice_out + sum(hero.turn.dice_turned) + (hero.reserved_die != NONE)
        dice += sum(steps[each.step].op == Op.HOLD_DIE for each in standing)
    return dice


def check_state(position, start):
    game, atlas = position.game, position.packed.atlas
    now = census(game)
    for what, counts in start.items():
        assert now[what] == counts, f"{what}: +{now[what] - counts}, -{counts - now[what]}"
    assert dice_of(position) == atlas.scenario.dice and min(game.source) >= 0
    for hero in game.heroes[: game.n_seats]:
        assert min(hero.hand_wounds, hero.discard_wounds, hero.fame, *hero.turn.mana.tokens) >= 0
        assert all(0 <= count <= 3 for count in hero.crystals) and abs(hero.reputation) <= 7
        assert WOUND not in _kinds(hero.hand, hero.discard)
        assert 0 <= hero.hex < game.n_hexes


def check_games(position, games):
    """Play whole games in the kernel, and compare each one's end with its start."""
    outcomes, room = blank_outcomes(Outcome, 0, range(games)), position.room
    for index in range(games):
        position.deal(0, index)
        start, outcome = census(position.game), outcomes[index : index + 1]
        entries.play(position.tables, room.games, room.desks, room.minds, outcome, False)
        try:
            assert -1 <= outcome["margin"][0] <= 1
            if position.game.ending != Ending.UNFINISHED:
                assert (outcome["margin"][0] > 0) == (position.game.ending == Ending.GOAL)
                check_state(position, start)
        except AssertionError as error:
            error.add_note(f"game {index} of {position.setup}")
            raise
    return outcomes
