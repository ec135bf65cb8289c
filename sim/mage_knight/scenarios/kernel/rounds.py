"""A round, from its preparation to its last turn (MK-G8 to MK-G20)."""

from sim.core.compiling import compiled
from sim.core.references import clear_record
from sim.mage_knight.scenarios.kernel.clock import is_ending
from sim.mage_knight.scenarios.kernel.decisions import (
    ask,
    first_of,
    offer_pass,
    offer_pick,
    pop,
    push,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.deeds.hooks import on_round_start
from sim.mage_knight.scenarios.kernel.dummy import play_dummy, shuffle_dummy
from sim.mage_knight.scenarios.kernel.heroes import draw
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.offers import renew_cards, renew_units
from sim.mage_knight.scenarios.kernel.piles import deal, put
from sim.mage_knight.scenarios.kernel.scoring import finish
from sim.mage_knight.scenarios.kernel.sighting import reveal_around, reveal_ruin
from sim.mage_knight.scenarios.kernel.source import roll_source
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.tactics import (
    deal_dummy_tactic,
    lay_out_tactics,
    next_to_pick,
    offer_tactics,
    shuffle_in_discards,
    sort_order,
)
from sim.mage_knight.scenarios.kernel.terms import (
    DUMMY,
    MAX_PILE,
    NONE,
    Act,
    Ask,
    Ending,
    Event,
    Task,
)
from sim.mage_knight.scenarios.kernel.turn_end import hand_limit

_PREPARE, _DRAW, _TACTICS, _TURNS, _RETIRE = range(5)


@compiled
def run_round(table: Table, game: Game, frame: Frame) -> None:
    """`first` holds the seats that have picked a tactic, and then counts the turns."""
    scenario = table.atlas.scenario
    if frame.step == _PREPARE:
        frame.step, frame.first = _DRAW, 0
        _prepare(table, game)
    elif frame.step == _DRAW:
        frame.step = _TACTICS
        for seat in range(game.n_seats):
            _deal_hand(table, game, seat)
        if scenario.has_dummy and game.n_seats > 1:
            deal_dummy_tactic(table, game)
    elif frame.step == _TACTICS:
        _pick_tactics(table, game, frame)
    elif frame.step == _TURNS and game.turns_left:
        game.turns_left -= is_ending(game)
        game.active = game.order[frame.first % game.n_order]
        frame.first += 1
        if game.active == DUMMY:
            play_dummy(table, game)
        else:
            push(game, Task.TURN, game.active, 0, 0)
    elif frame.step == _TURNS:
        frame.step = _RETIRE
        _close(table, game)
    else:
        frame.step = _PREPARE
        answer = take_answer(game)
        if answer > Act.PASS:
            game.retired_tactics |= 1 << first_of(answer)


@compiled
def _prepare(table: Table, game: Game) -> None:
    game.night = game.round % 2
    game.round += 1
    game.caller = game.turns_left = NONE
    note(table, game, Event.ROUND, NONE, game.round, game.night)
    roll_source(table, game)
    lay_out_tactics(table, game)
    if game.round > 1:
        renew_units(table, game)
        renew_cards(table, game)
    shuffle_dummy(table, game)
    for number in range(0 if game.night else game.n_hexes):
        reveal_ruin(table, game, number)
    for seat in range(game.n_seats):
        _refresh(table, game, seat)
        reveal_around(table, game, seat)
        push(game, Task.RETURN_BANNERS, seat, 0, 0)


@compiled
def _refresh(table: Table, game: Game, seat: int) -> None:
    """MK-G13."""
    hero = game.heroes[seat]
    on_round_start(table, game, seat)
    clear_record(hero.turn)
    hero.tactic = hero.reserved_die = NONE
    hero.tactic_is_spent = hero.is_face_down = hero.used_skills = hero.n_shuffles = 0
    for place in range(hero.n_units):
        hero.units[place].is_spent = hero.units[place].banner_is_used = 0


@compiled
def run_return_banners(game: Game, frame: Frame) -> None:
    hero, answer = game.heroes[frame.seat], take_answer(game)
    if answer == Act.PASS:
        pop(game)
        return
    if answer != NONE:
        put(hero.deck, hero.units[first_of(answer)].banner)
        hero.units[first_of(answer)].banner = NONE
    offer_pass(game)
    for place in range(hero.n_units):
        if hero.units[place].banner != NONE:
            offer_pick(game, place)
    ask(game, Ask.RETURN_BANNER, frame.seat)


@compiled
def _deal_hand(table: Table, game: Game, seat: int) -> None:
    """MK-G13 to MK-G15."""
    hero = game.heroes[seat]
    deal(hero.hand, hero.deck, MAX_PILE)
    deal(hero.played, hero.deck, MAX_PILE)
    deal(hero.aside, hero.deck, MAX_PILE)
    deal(hero.banked, hero.deck, MAX_PILE)
    hero.discard_wounds += hero.hand_wounds
    hero.hand_wounds = 0
    shuffle_in_discards(table, game, seat)
    draw(table, game, seat, hand_limit(table, game, seat))
    hero.draw_bonus = 0


@compiled
def _pick_tactics(table: Table, game: Game, frame: Frame) -> None:
    seat = next_to_pick(game, frame.first)
    if seat != NONE:
        frame.first |= 1 << seat
        push(game, Task.PICK_TACTIC, seat, 0, 0)
        return
    if table.atlas.scenario.has_dummy and game.n_seats == 1:
        deal_dummy_tactic(table, game)
    sort_order(table, game)
    frame.step, frame.first = _TURNS, 0


@compiled
def _close(table: Table, game: Game) -> None:
    """MK-G88, MK-G89: tactics leave the game, where a later round could miss them."""
    scenario, used = table.atlas.scenario, 0
    for seat in range(game.n_seats):
        hero = game.heroes[seat]
        for later in range(game.round - 1, scenario.rounds):
            hero.fame_by_round[later] = hero.fame
        used |= 0 if hero.tactic == NONE else 1 << hero.tactic
    if game.goal_is_met or game.round == scenario.rounds:
        finish(table, game, Ending.GOAL if game.goal_is_met else Ending.OUT_OF_ROUNDS)
    elif scenario.has_dummy and game.n_seats == 1:
        game.retired_tactics |= used | (0 if game.dummy.tactic == NONE else 1 << game.dummy.tactic)
    elif scenario.has_dummy and game.round + 2 <= scenario.rounds:
        offer_tactics(game, used)
        ask(game, Ask.RETIRE_TACTIC, game.order[0] if game.order[0] != DUMMY else game.order[1])
