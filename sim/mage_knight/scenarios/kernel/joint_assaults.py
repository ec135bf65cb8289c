"""Allies assaulting a city together (MK-G105 to MK-G107)."""

from sim.core.compiling import compiled
from sim.core.references import count_bits
from sim.mage_knight.scenarios.kernel.clock import is_ending
from sim.mage_knight.scenarios.kernel.decisions import ask_whether, offer, pop, push, take_answer
from sim.mage_knight.scenarios.kernel.hexes import distance
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.moving import step_back
from sim.mage_knight.scenarios.kernel.piles import Stream, join, luck_of, put, shuffle, take_top
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import DUMMY, NONE, Act, Ask, Event, Stage, Task
from sim.mage_knight.scenarios.kernel.turn_start import start_turn

SHARE_BITS = 4
_AGREE, _FIGHT, _END = range(3)


@compiled
def partners_at(game: Game, seat: int, city: int, fewest_cards: int) -> int:
    """The seats, one bit each, that could join with so many cards in hand."""
    seats = 0
    for other in range(game.n_seats):
        hero = game.heroes[other]
        if other != seat and hero.hand.n >= fewest_cards and not hero.is_face_down:
            seats |= (distance(game, hero.hex, city) == 1) << other
    return seats


@compiled
def offer_proposals(table: Table, game: Game, seat: int) -> None:
    hero, scenario = game.heroes[seat], table.atlas.scenario
    if not scenario.is_team or scenario.cities_closed or is_ending(game) or hero.turn.has_proposed:
        return
    for other in range(game.n_seats):
        if other != seat and game.heroes[other].hex == hero.hex:
            return
    for place in range(game.n_cities):
        city = game.cities[place].hex
        if distance(game, hero.hex, city) == 1 and partners_at(game, seat, city, 1):
            _offer_shares(game, seat, city)


@compiled
def _offer_shares(game: Game, seat: int, city: int) -> None:
    """Counts through the partners' shares, and leaves the proposer the rest."""
    partners, defenders = partners_at(game, seat, city, 1), game.hexes[city].enemies.n
    n_splits = 1
    for _ in range(count_bits(partners)):
        n_splits *= defenders
    for split in range(1, n_splits):
        shares = taken = 0
        digits = split
        for other in range(game.n_seats):
            if partners >> other & 1:
                shares |= digits % defenders << SHARE_BITS * other
                taken += digits % defenders
                digits //= defenders
        if taken < defenders:
            offer(game, Act.PROPOSE, city, shares | defenders - taken << SHARE_BITS * seat)


@compiled
def propose(game: Game, seat: int, city: int, shares: int) -> None:
    game.heroes[seat].turn.has_proposed = 1
    game.joint.hex = city
    for other in range(game.n_seats):
        game.joint.shares[other] = shares >> SHARE_BITS * other & (1 << SHARE_BITS) - 1
    push(game, Task.JOINT_ASSAULT, seat, 0, 0)


@compiled
def _next_member(game: Game, frame: Frame) -> int:
    """In track order from the proposer, counted in `frame.first`; NONE after the last."""
    start = 0
    while game.order[start] != frame.seat:
        start += 1
    while frame.first < game.n_order:
        seat = game.order[(start + frame.first) % game.n_order]
        frame.first += 1
        if seat != DUMMY and game.joint.shares[seat]:
            return seat
    return NONE


@compiled
def run_joint_assault(table: Table, game: Game, frame: Frame) -> None:
    refused = take_answer(game) == Act.PASS
    seat = _next_member(game, frame)
    if refused or (seat == NONE and frame.step == _END):
        game.joint.hex = NONE
        pop(game)
    elif seat == NONE:
        if frame.step == _AGREE:
            _deal_defenders(table, game)
        else:
            _fall_back(table, game)
        frame.step += 1
        frame.first = 0
    elif frame.step == _END:
        push(game, Task.END_TURN, seat, 0, 0)
    elif frame.step == _AGREE:
        if seat != frame.seat:
            ask_whether(game, Ask.AGREE, seat)
    else:
        push(game, Task.MAIN, seat, 0, 0)
        if seat == frame.seat:
            game.heroes[seat].turn.stage = Stage.JOINING
        else:
            game.heroes[seat].is_face_down = 1
            start_turn(table, game, seat, Stage.JOINING)
        note(table, game, Event.JOINS, seat, game.joint.hex, game.joint.shares[seat])


@compiled
def _deal_defenders(table: Table, game: Game) -> None:
    enemies, dealt = game.hexes[game.joint.hex].enemies, game.sifted
    dealt.n = 0
    for place in range(enemies.n):
        put(dealt, enemies.kinds[place])
    luck = luck_of(game, Stream.JOINT_ASSAULT, game.n_decisions)
    shuffle(game, dealt, table.atlas.enemy_hashes, luck)
    for seat in range(game.n_seats):
        game.joint.defenders[seat].n = 0
        for _ in range(game.joint.shares[seat]):
            join(game.joint.defenders[seat], take_top(dealt))


@compiled
def _fall_back(table: Table, game: Game) -> None:
    for seat in range(game.n_seats):
        if game.heroes[seat].hex == game.joint.hex and not game.hexes[game.joint.hex].is_won:
            step_back(table, game, seat)
