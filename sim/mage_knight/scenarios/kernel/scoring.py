"""The final score (MK-G80 to MK-G82, MK-G116, MK-G117)."""

from sim.core.compiling import compiled
from sim.core.references import count_bits
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.conquests import cities_conquered
from sim.mage_knight.scenarios.kernel.heroes import count_crystals
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import (
    N_CATEGORIES,
    NONE,
    CardType,
    Category,
    Event,
    Goal,
)

SPELL_POINTS = 2
ACTION_POINTS = 1
ARTIFACT_POINTS = 2
SHIELD_POINTS = 2
WOUND_POINTS = -2
LEADER_POINTS = 7
CITIZEN_POINTS = 4
_TITLE, _SHARED_TITLE = 3, 1
_CITY_TITLE, _SHARED_CITY_TITLE = 5, 2


@compiled
def finish(table: Table, game: Game, ending: int) -> None:
    game.ending = ending
    for seat in range(game.n_seats):
        count_points(table, game, seat)
    if table.atlas.scenario.is_team:
        _score_team(table, game)
    else:
        _score_rivals(game)
    for seat in range(game.n_seats):
        note(table, game, Event.SCORE, seat, game.heroes[seat].score, 0)


@compiled
def card_points(table: Table, card: int) -> int:
    card_type = table.atlas.cards[card].type
    if card_type == CardType.WOUND:
        return WOUND_POINTS
    if card_type == CardType.SPELL:
        return SPELL_POINTS
    if card_type == CardType.ARTIFACT:
        return ARTIFACT_POINTS
    return ACTION_POINTS if card_type == CardType.ADVANCED_ACTION else 0


@compiled
def _count_card(table: Table, hero: Hero, card: int) -> None:
    card_type, points = table.atlas.cards[card].type, card_points(table, card)
    if card_type == CardType.WOUND:
        hero.points[Category.BEATING] += points
    elif card_type == CardType.ARTIFACT:
        hero.points[Category.LOOT] += points
    else:
        hero.points[Category.KNOWLEDGE] += points


@compiled
def _count_cards(table: Table, hero: Hero, pile: Pile) -> None:
    for place in range(pile.n):
        _count_card(table, hero, pile.kinds[place])


@compiled
def count_points(table: Table, game: Game, seat: int) -> None:
    """Fill `hero.points` as if the game ended now, without titles."""
    hero, points = game.heroes[seat], game.heroes[seat].points
    for category in range(N_CATEGORIES):
        points[category] = 0
    points[Category.LOOT] = count_crystals(hero) // 2
    points[Category.BEATING] = WOUND_POINTS * (hero.hand_wounds + hero.discard_wounds)
    _count_cards(table, hero, hero.hand)
    _count_cards(table, hero, hero.deck)
    _count_cards(table, hero, hero.discard)
    _count_cards(table, hero, hero.played)
    _count_cards(table, hero, hero.aside)
    _count_cards(table, hero, hero.banked)
    for place in range(hero.n_units):
        troop = hero.units[place]
        level = table.atlas.units[troop.unit].level
        points[Category.LEADER] += level // 2 if troop.wounds else level
        if troop.banner != NONE:
            _count_card(table, hero, troop.banner)
    points[Category.CONQUEROR] = SHIELD_POINTS * hero.conquests
    points[Category.ADVENTURER] = SHIELD_POINTS * hero.adventures
    for place in range(game.n_cities if table.atlas.scenario.scores_cities else 0):
        city = game.cities[place]
        if game.hexes[city.hex].is_won and city.shields[seat]:
            leads = game.hexes[city.hex].owner == seat
            points[Category.CITIES] += LEADER_POINTS if leads else CITIZEN_POINTS


@compiled
def _top(game: Game, category: int) -> int:
    """The most points, or for wounds the most lost."""
    top = 0
    for seat in range(game.n_seats):
        if abs(game.heroes[seat].points[category]) > abs(top):
            top = game.heroes[seat].points[category]
    return top


@compiled
def _score_rivals(game: Game) -> None:
    for category in range(N_CATEGORIES - 1):
        top, holders = _top(game, category), 0
        for seat in range(game.n_seats):
            holders += game.heroes[seat].points[category] == top
        if category == Category.CITIES:
            title = _CITY_TITLE if holders == 1 else _SHARED_CITY_TITLE
        else:
            title = _TITLE if holders == 1 else _SHARED_TITLE
        for seat in range(game.n_seats):
            points = game.heroes[seat].points
            if top and points[category] == top:
                points[Category.TITLES] += title if top > 0 else -title
    for seat in range(game.n_seats):
        hero = game.heroes[seat]
        hero.score = hero.fame
        for category in range(N_CATEGORIES):
            hero.score += hero.points[category]


@compiled
def _score_team(table: Table, game: Game) -> None:
    game.mission_points = _mission_points(table, game)
    score = game.heroes[0].fame
    for seat in range(game.n_seats):
        score = min(score, game.heroes[seat].fame)
    for category in range(N_CATEGORIES):
        score += _top(game, category)
    game.team_score = score + game.mission_points
    for seat in range(game.n_seats):
        game.heroes[seat].score = game.team_score


@compiled
def _mission_points(table: Table, game: Game) -> int:
    scenario, leaders = table.atlas.scenario, 0
    for place in range(game.n_cities):
        hex_ = game.hexes[game.cities[place].hex]
        leaders |= 1 << hex_.owner if hex_.is_won else 0
    cities = game.n_cities if scenario.goal == Goal.FIND_CITY else cities_conquered(game)
    return (
        scenario.city_points * cities
        + scenario.all_cities_points * game.goal_is_met
        + scenario.all_lead_points * (count_bits(leaders) == game.n_seats)
        + scenario.spare_round_points * (scenario.rounds - game.round)
        + scenario.dummy_card_points * game.dummy.deck.n
        + scenario.uncalled_points * (game.caller == NONE)
    )
