"""The clock, and the prices that follow from it. Every worth is in points of score."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.records import Int8
from sim.core.references import clear_record
from sim.mage_knight.combat.kernel.terms import N_BASICS
from sim.mage_knight.scenarios.kernel.atlas import Pile
from sim.mage_knight.scenarios.kernel.bots.brain import FAR, Brain, Effort, Might, Profile
from sim.mage_knight.scenarios.kernel.conquests import cities_conquered
from sim.mage_knight.scenarios.kernel.dummy import DUMMY_CARDS
from sim.mage_knight.scenarios.kernel.heroes import count_crystals, level_of
from sim.mage_knight.scenarios.kernel.piles import put, put_in_order
from sim.mage_knight.scenarios.kernel.scoring import WOUND_POINTS
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table, brain_of
from sim.mage_knight.scenarios.kernel.terms import (
    MAX_KINDS,
    MAX_TOKEN_PILES,
    NONE,
    Goal,
)

TURNS_A_ROUND = 5.5
_RIVAL_CARDS = 3.0
_USUAL_FAME = 4
_FEWEST_CARDS_A_TURN = 2.0


class View:
    """How things stand for one hero."""

    effort: Effort
    """Of whoever looks. The caller sets it."""
    seat: int
    facts: int
    turns: float
    """Expected in this round, after the present one."""
    goes_on: float
    """The chance of at least one."""
    future: float
    """The share of the game that is still to come."""
    horizon: float
    """How much a place for later turns matters."""
    scarcity: float
    """The share of a card's worth that is lost when it is used up for the round."""
    deck_quality: float
    fame: float
    reputation: float
    wound: float
    clog: float
    crystal: float
    explore: float
    defender: float
    city: float
    least_card: float
    """The price of the cheapest card in hand. Only a plan sets it."""
    next_tile: int
    has_stronghold: int
    fight_is_next: int
    is_opening: int
    """The last play outside a plan was made before the turn was planned."""
    demand: Annotated[list[float], N_BASICS]
    """The quality in a usual hand that each colour powers."""
    armor: int
    hand_limit: int
    usual: Might
    """Of a later turn, without units."""
    army: Might
    unseen: Annotated[list[Pile], MAX_TOKEN_PILES]
    """The tokens that a face-down one may be, in the order of their kinds."""
    counts: Annotated[list[Int8], MAX_KINDS]


@compiled
def ramp(margin: float, doubt: float) -> float:
    """A chance that rises from 0 to 1 as a margin goes from `-doubt` to `doubt`."""
    return min(1.0, max(0.0, 0.5 + 0.5 * margin / doubt))


@compiled
def add_might(total: Might, part: Might, share: float) -> None:
    total.attack += share * part.attack
    total.block += share * part.block
    total.total += share * part.total
    total.ranged += share * part.ranged
    total.siege += share * part.siege
    total.magic += share * part.magic
    total.ward += share * part.ward
    total.move += share * part.move
    total.influence += share * part.influence


@compiled
def add_shield(table: Table, brain: Brain, might: Might, unit: int) -> None:
    """A unit can take damage, whether it is spent or not."""
    soak = brain.fight.soak * table.atlas.units[unit].armor
    might.block += soak
    might.total += soak


@compiled
def add_item(total: Might, profile: Profile, share: float, powered: float) -> None:
    add_might(total, profile.plain, share * (1 - powered))
    add_might(total, profile.powered, share * powered)


@compiled
def _add_cards(brain: Brain, view: View, pile: Pile, share: float, powered: float) -> None:
    for place in range(pile.n):
        profile = brain.cards[pile.kinds[place]]
        add_item(view.usual, profile, share, powered)
        if profile.colour != NONE:
            view.demand[profile.colour] += share * profile.quality


@compiled
def _turns_in_round(table: Table, game: Game, seat: int) -> float:
    if game.turns_left != NONE:
        return 0.0
    turns = 2 * TURNS_A_ROUND
    if table.atlas.scenario.has_dummy:
        pace = float(DUMMY_CARDS)
        for colour in range(N_BASICS):
            pace += game.dummy.crystals[colour] / N_BASICS
        turns = 1.0 + (max(1.0, game.dummy.deck.n / pace + 0.4) if game.dummy.deck.n else 0.0)
    for other in range(game.n_seats):
        if other != seat:
            turns = min(turns, 1.5 + game.heroes[other].deck.n / _RIVAL_CARDS)
    return turns


@compiled
def _count_unseen(table: Table, game: Game, brain: Brain, view: View) -> None:
    """Counting forgets where each token lies, which is all that a player does not know."""
    counts = view.counts
    for kind in range(brain.n_enemies):
        counts[kind] = 0
    for colour in range(table.atlas.n_token_piles):
        view.unseen[colour].n = 0
        tokens = game.tokens[colour]
        pile = tokens.pile if tokens.pile.n else tokens.discard
        for place in range(pile.n):
            counts[pile.kinds[place]] += 1
    for index in range(game.n_hexes):
        here = game.hexes[index]
        for place in range(here.enemies.n):
            counts[here.enemies.kinds[place]] += here.hidden >> place & 1
    for kind in range(brain.n_enemies):
        for _ in range(counts[kind]):
            put(view.unseen[table.atlas.enemies[kind].pile], kind)


@compiled
def _size_up(table: Table, brain: Brain, hero: Hero, view: View) -> None:
    """Sums over the deck go by kind, so that not even their rounding tells its order."""
    powered = min(1.0, brain.fight.mana + brain.fight.crystal_mana * count_crystals(hero))
    cards = hero.deck.n + hero.hand.n + hero.discard.n + hero.played.n + hero.banked.n
    share = view.hand_limit * brain.fight.cards
    share /= max(view.hand_limit, cards + hero.hand_wounds + hero.discard_wounds)
    unknown = view.unseen[0]
    unknown.n = 0
    for place in range(hero.deck.n):
        put_in_order(unknown, hero.deck.kinds[place])
    for place in range(hero.banked.n):
        put_in_order(unknown, hero.banked.kinds[place])
    view.deck_quality = 0.0
    for place in range(unknown.n):
        view.deck_quality += brain.cards[unknown.kinds[place]].quality / unknown.n
    clear_record(view.usual)
    clear_record(view.army)
    for colour in range(N_BASICS):
        view.demand[colour] = 0.0
    _add_cards(brain, view, unknown, share, powered)
    _add_cards(brain, view, hero.hand, share, powered)
    _add_cards(brain, view, hero.discard, share, powered)
    _add_cards(brain, view, hero.played, share, powered)
    for place in range(hero.n_skills):
        add_item(view.usual, brain.skills[hero.skills[place]], 1.0, 0.0)
    for place in range(hero.n_units):
        troop = hero.units[place]
        if not troop.wounds:
            add_item(view.army, brain.units[troop.unit], brain.fight.units, powered)
            add_shield(table, brain, view.army, troop.unit)


@compiled
def _tiles_needed(table: Table, game: Game) -> int:
    scenario = table.atlas.scenario
    wanted = 1 if scenario.goal == Goal.FIND_CITY else scenario.n_cities
    return 0 if game.goal_is_met or game.n_cities >= wanted else game.tile_deck.n


@compiled
def look_ahead(table: Table, game: Game, seat: int, view: View) -> None:
    brain, hero, scenario = brain_of(table, game, seat), game.heroes[seat], table.atlas.scenario
    price, drive = brain.price, brain.drives[scenario.goal]
    view.seat = seat
    view.armor = level_of(table, hero).armor
    view.hand_limit = level_of(table, hero).hand_limit
    _size_up(table, brain, hero, view)
    _count_unseen(table, game, brain, view)

    turns = _turns_in_round(table, game, seat) + hero.turn.goes_again
    supply = hero.deck.n + hero.banked.n + 0.5 * hero.hand.n
    rounds = 0 if game.goal_is_met else scenario.rounds - game.round
    useful_turns = min(turns, supply / _FEWEST_CARDS_A_TURN)
    turns_in_game = useful_turns + rounds * TURNS_A_ROUND
    view.turns, view.goes_on = turns, min(1.0, turns)
    to_come = turns_in_game / (scenario.rounds * TURNS_A_ROUND)
    view.future = to_come**price.fading
    view.horizon = min(1.0, turns_in_game / brain.pull.horizon)
    room = turns * view.hand_limit * price.plenty
    view.scarcity = room**3 / (room**3 + supply**3 + 1e-9)

    future = view.future
    view.fame = 1 + price.fame_growth * future
    if hero.level < table.atlas.n_levels:
        is_near = table.atlas.levels[hero.level].fame - hero.fame <= _USUAL_FAME
        view.fame *= 1 + price.level * future * is_near
    view.reputation = (
        price.reputation_growth * future * (1 + price.ill_repute * max(0, -hero.reputation))
    )
    view.wound = price.wound_growth * future**price.wound_fading - WOUND_POINTS
    view.clog = price.clog * min(useful_turns, 2.0) / 2
    view.crystal = price.crystal + price.crystal_growth * min(1.0, 3 * future)
    needed = _tiles_needed(table, game)
    hurry = needed / (max(1.0, turns_in_game - drive.reserve) * game.n_seats**0.5)
    view.explore = scenario.exploring_fame * view.fame + drive.explore * future
    view.explore += drive.urgency * min(1.0, hurry) ** 2
    if scenario.goal == Goal.FIND_CITY and 0 < needed <= scenario.n_core + scenario.n_cities:
        view.explore -= drive.ending * max(0.0, turns_in_game - drive.reserve) / needed
    view.next_tile = min(FAR, int(drive.next_tile + 0.5))
    view.has_stronghold = hero.conquests + game.n_cities
    view.fight_is_next = 0
    lateness = 1 + drive.late * (1 - to_come) ** 2
    if scenario.is_team and cities_conquered(game) == scenario.n_cities - 1:
        lateness *= drive.last
    view.defender, view.city = drive.defender * lateness, drive.city * lateness
