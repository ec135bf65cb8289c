"""What a hero holds, gains and loses."""

from sim.core.compiling import compiled
from sim.core.references import clear_record, copy_record
from sim.mage_knight.combat.kernel.terms import N_BASICS
from sim.mage_knight.scenarios.kernel.atlas import Level
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.piles import (
    Stream,
    luck_of,
    put,
    shuffle,
    take,
    take_top,
)
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import (
    MAX_CRYSTALS,
    MAX_REPUTATION,
    MAX_UNITS,
    NONE,
    WOUND,
    Event,
)


@compiled
def level_of(table: Table, hero: Hero) -> Level:
    return table.atlas.levels[hero.level - 1]


@compiled
def level_at(table: Table, fame: int) -> int:
    level = 1
    while level < table.atlas.n_levels and fame >= table.atlas.levels[level].fame:
        level += 1
    return level


@compiled
def are_rivals(table: Table, seat: int, other: int) -> bool:
    return seat != other and not table.atlas.scenario.is_team


@compiled
def gain_fame(table: Table, game: Game, seat: int, amount: int) -> None:
    """MK-G115: the fame for a threshold can cross the next one."""
    hero = game.heroes[seat]
    while amount > 0:
        before = level_at(table, hero.fame)
        hero.fame += amount
        note(table, game, Event.FAME, seat, amount, hero.fame)
        amount = (level_at(table, hero.fame) - before) * table.atlas.scenario.level_fame


@compiled
def gain_reputation(table: Table, game: Game, seat: int, amount: int) -> None:
    hero = game.heroes[seat]
    change = max(-MAX_REPUTATION, min(MAX_REPUTATION, hero.reputation + amount)) - hero.reputation
    if change:
        hero.reputation += change
        note(table, game, Event.REPUTATION, seat, change, hero.reputation)


@compiled
def count_crystals(hero: Hero) -> int:
    count = 0
    for colour in range(N_BASICS):
        count += hero.crystals[colour]
    return count


@compiled
def store_crystal(table: Table, game: Game, seat: int, colour: int) -> bool:
    """Whether there was room. In a turn, the caller makes a fourth crystal a token."""
    hero = game.heroes[seat]
    if hero.crystals[colour] >= MAX_CRYSTALS:
        note(table, game, Event.NO_ROOM, seat, colour, 0)
        return False
    hero.crystals[colour] += 1
    note(table, game, Event.CRYSTAL, seat, colour, 0)
    return True


@compiled
def take_wounds(
    table: Table, game: Game, seat: int, to_hand: int, to_discard: int, cause: int
) -> None:
    hero = game.heroes[seat]
    if to_hand + to_discard:
        hero.hand_wounds += to_hand
        hero.discard_wounds += to_discard
        hero.turn.wounds_to_hand += to_hand
        hero.turn.wounds_to_discard += to_discard
        hero.wounds_by_cause[cause] += to_hand + to_discard
        note(table, game, Event.WOUNDS, seat, to_hand + to_discard, cause)


@compiled
def hand_size(hero: Hero) -> int:
    return hero.hand.n + hero.hand_wounds


@compiled
def put_in_hand(hero: Hero, card: int) -> None:
    if card == WOUND:
        hero.hand_wounds += 1
    else:
        put(hero.hand, card)


@compiled
def take_from_hand(hero: Hero, card: int) -> None:
    hero.turn.owes_card = 0
    if card == WOUND:
        hero.hand_wounds -= 1
    else:
        take(hero.hand, card)


@compiled
def put_in_discard(hero: Hero, card: int) -> None:
    if card == WOUND:
        hero.discard_wounds += 1
    else:
        put(hero.discard, card)


@compiled
def discard(table: Table, game: Game, seat: int, card: int) -> None:
    take_from_hand(game.heroes[seat], card)
    put_in_discard(game.heroes[seat], card)
    note(table, game, Event.DISCARDS, seat, card, 0)


@compiled
def draw(table: Table, game: Game, seat: int, count: int) -> None:
    """MK-G35: an empty deck is not reshuffled."""
    hero = game.heroes[seat]
    for _ in range(min(count, hero.deck.n)):
        card = take_top(hero.deck)
        put_in_hand(hero, card)
        note(table, game, Event.DRAWS, seat, card, 0)


@compiled
def shuffle_deck(table: Table, game: Game, seat: int) -> None:
    """Counted within the round, so that a tactic's shuffle leaves later rounds' luck alone."""
    hero = game.heroes[seat]
    hero.n_shuffles += 1
    luck = luck_of(game, Stream.HERO_DECK + seat, game.round << 16 | hero.n_shuffles)
    shuffle(game, hero.deck, table.atlas.card_hashes, luck)


@compiled
def gain_card(table: Table, game: Game, seat: int, card: int) -> None:
    """MK-G54: on top of the deck."""
    put(game.heroes[seat].deck, card)
    note(table, game, Event.GAINS, seat, card, 0)


@compiled
def bond_of(table: Table, hero: Hero) -> int:
    """The skill whose command token is free, or NONE."""
    taken = 0
    for place in range(hero.n_units):
        taken += hero.units[place].is_bonded
    for place in range(hero.n_skills):
        taken -= table.atlas.skills[hero.skills[place]].bonds
        if taken < 0 and hero.n_units < MAX_UNITS:
            return hero.skills[place]
    return NONE


@compiled
def free_command_tokens(table: Table, hero: Hero) -> int:
    """Those of the hero's level."""
    free = level_of(table, hero).command_tokens
    for place in range(hero.n_units):
        free -= not hero.units[place].is_bonded
    return min(free, MAX_UNITS - hero.n_units)


@compiled
def has_room(table: Table, hero: Hero, is_bonded: int) -> bool:
    """For one more unit, if need be by disbanding another."""
    if is_bonded:
        return bond_of(table, hero) != NONE
    for place in range(hero.n_units):
        if not hero.units[place].is_bonded:
            return True
    return free_command_tokens(table, hero) > 0


@compiled
def lose_unit(table: Table, game: Game, seat: int, place: int) -> None:
    """Disbanded or destroyed. Later units move up, and its banner goes to the discard pile."""
    hero = game.heroes[seat]
    troop = hero.units[place]
    note(table, game, Event.DISBANDS, seat, troop.unit, 0)
    put(game.disbanded, troop.unit)
    if troop.banner != NONE:
        put(hero.discard, troop.banner)
    hero.n_units -= 1
    for later in range(place, hero.n_units):
        copy_record(hero.units[later], hero.units[later + 1])


@compiled
def add_unit(table: Table, game: Game, seat: int, unit: int, is_bonded: int) -> None:
    hero = game.heroes[seat]
    troop = hero.units[hero.n_units]
    clear_record(troop)
    troop.unit, troop.banner, troop.is_bonded = unit, NONE, is_bonded
    hero.n_units += 1
    note(table, game, Event.RECRUITS, seat, unit, 0)
