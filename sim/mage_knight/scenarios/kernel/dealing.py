"""Setting a game up (MK-G1 to MK-G7, MK-G83)."""

from sim.core.compiling import compiled
from sim.core.luck import below
from sim.core.references import copy_record
from sim.mage_knight.combat.kernel.terms import N_BASICS
from sim.mage_knight.scenarios.kernel.decisions import push
from sim.mage_knight.scenarios.kernel.heroes import add_unit, gain_card
from sim.mage_knight.scenarios.kernel.offers import deal_actions, deal_first_units, deal_spells
from sim.mage_knight.scenarios.kernel.piles import Stream, luck_of, shuffle, take_top
from sim.mage_knight.scenarios.kernel.rewards import learn_skill
from sim.mage_knight.scenarios.kernel.state import Dummy, Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import DUMMY, MAX_ROUNDS, NONE, Task
from sim.mage_knight.scenarios.kernel.tiles import lay_opening, stack_tiles


@compiled
def deal_game(table: Table, game: Game) -> None:
    """Fill a game that is clear but for `luck`, `bot_luck` and `is_logged`."""
    atlas, scenario = table.atlas, table.atlas.scenario
    game.answer = game.active = game.caller = game.turns_left = game.joint.hex = NONE
    game.n_seats = scenario.players
    _seat_heroes(table, game)
    copy_record(game.actions, atlas.actions)
    copy_record(game.spells, atlas.spells)
    copy_record(game.artifacts, atlas.artifacts)
    copy_record(game.regulars, atlas.regulars)
    copy_record(game.elites, atlas.elites)
    copy_record(game.ruins.pile, atlas.ruin_tokens)
    for pile in range(atlas.n_token_piles):
        copy_record(game.tokens[pile].pile, atlas.token_piles[pile])
    shuffle_supplies(table, game)
    deal_first_units(table, game)
    if scenario.has_dummy or not scenario.is_first_lesson:
        deal_actions(game)
        deal_spells(game)
    _give_gifts(table, game)
    stack_tiles(table, game)
    lay_opening(table, game)
    push(game, Task.ROUND, NONE, 0, 0)


@compiled
def shuffle_supplies(table: Table, game: Game) -> None:
    """Every face-down pile but the tiles and the decks of heroes and dummy."""
    atlas, luck = table.atlas, luck_of(game, Stream.DECKS, 0)
    shuffle(game, game.actions, atlas.card_hashes, luck)
    shuffle(game, game.spells, atlas.card_hashes, luck)
    shuffle(game, game.artifacts, atlas.card_hashes, luck)
    shuffle(game, game.regulars, atlas.unit_hashes, luck)
    shuffle(game, game.elites, atlas.unit_hashes, luck)
    shuffle(game, game.ruins.pile, atlas.ruin_hashes, luck)
    for pile in range(atlas.n_token_piles):
        shuffle(game, game.tokens[pile].pile, atlas.enemy_hashes, luck)
    luck = luck_of(game, Stream.SKILLS, 0)
    shuffle(game, game.dummy.skill_pile, atlas.skill_hashes, luck)
    for seat in range(game.n_seats):
        shuffle(game, game.heroes[seat].skill_pile, atlas.skill_hashes, luck)


@compiled
def _seat_heroes(table: Table, game: Game) -> None:
    """A seat is a place in the pick order, and is dealt at random."""
    atlas, scenario, pool = table.atlas, table.atlas.scenario, game.sifted
    copy_record(pool, atlas.hero_pool)
    shuffle(game, pool, atlas.hero_hashes, luck_of(game, Stream.HEROES, 0))
    for player in range(game.n_seats):
        other = below(luck_of(game, Stream.SEATS, player), player + 1)
        game.order[player] = game.order[other]
        game.order[other] = player
    for player in range(game.n_seats):
        named = scenario.named_heroes[player]
        _equip(table, game.heroes[game.order[player]], take_top(pool) if named == NONE else named)
    game.focus = 0 if scenario.named_heroes[0] == NONE else game.order[0]
    for seat in range(game.n_seats):
        game.order[seat] = seat
    game.n_order = game.n_seats + scenario.has_dummy
    game.dummy.kind = game.dummy.tactic = NONE
    if scenario.has_dummy:
        game.order[game.n_seats] = DUMMY
        _equip_dummy(table, game.dummy, take_top(pool))


@compiled
def _equip(table: Table, hero: Hero, kind: int) -> None:
    scenario = table.atlas.scenario
    hero.kind, hero.fame, hero.reputation = kind, scenario.start_fame, scenario.start_reputation
    hero.level = 1
    hero.tactic = hero.reserved_die = NONE
    for round_ in range(MAX_ROUNDS):
        hero.tactic_by_round[round_] = NONE
    copy_record(hero.deck, table.atlas.heroes[kind].deck)
    copy_record(hero.skill_pile, table.atlas.heroes[kind].skills)


@compiled
def _equip_dummy(table: Table, dummy: Dummy, kind: int) -> None:
    dummy.kind = kind
    copy_record(dummy.deck, table.atlas.heroes[kind].deck)
    copy_record(dummy.skill_pile, table.atlas.heroes[kind].skills)
    for colour in range(N_BASICS):
        dummy.crystals[colour] = table.atlas.heroes[kind].dummy_crystals[colour]


@compiled
def _give_gifts(table: Table, game: Game) -> None:
    scenario, seat = table.atlas.scenario, game.focus
    for place in range(scenario.gift_cards.n):
        gain_card(table, game, seat, scenario.gift_cards.kinds[place])
    for place in range(scenario.gift_units.n):
        add_unit(table, game, seat, scenario.gift_units.kinds[place], 0)
    for place in range(scenario.gift_skills.n):
        learn_skill(table, game, seat, scenario.gift_skills.kinds[place])
