"""The end of a turn (MK-G29, MK-G32, MK-G35)."""

from sim.core.compiling import compiled
from sim.core.references import clear_record
from sim.mage_knight.scenarios.kernel.conquests import hand_bonus
from sim.mage_knight.scenarios.kernel.decisions import (
    ask,
    ask_whether,
    first_of,
    offer_each,
    offer_pass,
    offer_pick,
    pop,
    push,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.heroes import (
    discard,
    draw,
    hand_size,
    level_of,
    put_in_discard,
    store_crystal,
    take_from_hand,
)
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.moving import withdraw
from sim.mage_knight.scenarios.kernel.piles import put, take_top
from sim.mage_knight.scenarios.kernel.rewards import pick_reward_unit
from sim.mage_knight.scenarios.kernel.source import return_dice
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.tactics import knack_of, may_recycle, use_tactic
from sim.mage_knight.scenarios.kernel.terms import NONE, Act, Ask, Event, Knack, Role, Stage, Task

_OWED, _TIDY, _SITE, _GAINS, _UNITS, _TRIM, _FORGET = range(7)


@compiled
def run_end_turn(table: Table, game: Game, frame: Frame) -> None:
    seat, hero, answer = frame.seat, game.heroes[frame.seat], take_answer(game)
    turn, step = hero.turn, frame.step
    if step == _OWED:
        turn.stage = Stage.DONE
        push(game, Task.DISCARD, seat, turn.owes_card and not hero.played.n, 0)
    elif step == _TIDY:
        return_dice(game, hero)
        withdraw(table, game, seat)
        push(game, Task.AFTER_EFFECTS, seat, 0, 0)
    elif step == _SITE:
        while hero.played.n:
            put_in_discard(hero, take_top(hero.played))
        _use_site(table, game, seat, answer)
    elif step == _GAINS:
        push(game, Task.LEVEL_UP, seat, 0, 0)
        push(game, Task.REWARDS, seat, 0, 0)
    elif step == _UNITS:
        if turn.reward.units:
            pick_reward_unit(table, game, seat, answer)
            return
    elif step == _TRIM:
        _trim_hand(table, game, seat, answer)
    else:
        pop(game)
        extra_turns = turn.goes_again
        clear_record(turn)
        turn.goes_again = extra_turns
    frame.step += not game.is_asking


@compiled
def run_discard(table: Table, game: Game, frame: Frame) -> None:
    hero, answer = game.heroes[frame.seat], take_answer(game)
    if answer != NONE:
        frame.first -= 1
        take_from_hand(hero, first_of(answer))
        put(hero.played, first_of(answer))
        note(table, game, Event.DISCARDS, frame.seat, first_of(answer), 0)
    if frame.first and hero.hand.n:
        offer_each(game, hero.hand)
        ask(game, Ask.DISCARD, frame.seat)
    else:
        pop(game)


@compiled
def _use_site(table: Table, game: Game, seat: int, answer: int) -> None:
    """MK-G59, MK-G60."""
    hero = game.heroes[seat]
    hex_ = game.hexes[hero.hex]
    if hex_.role == Role.MINE:
        note(table, game, Event.MINES, seat, 0, 0)
        store_crystal(table, game, seat, table.atlas.sites[hex_.site].colour)
    elif hex_.role == Role.GLADE and answer == NONE:
        offer_pass(game)
        if hero.hand_wounds:
            offer_pick(game, 0)
        if hero.discard_wounds:
            offer_pick(game, 1)
        ask(game, Ask.GLADE, seat)
    elif answer > Act.PASS:
        note(table, game, Event.GLADE_HEALS, seat, 0, 0)
        hero.hand_wounds -= 1 - first_of(answer)
        hero.discard_wounds -= first_of(answer)


@compiled
def _trim_hand(table: Table, game: Game, seat: int, answer: int) -> None:
    hero = game.heroes[seat]
    if answer > Act.PASS:
        discard(table, game, seat, first_of(answer))
    if answer != Act.PASS:
        offer_pass(game)
        offer_each(game, hero.hand)
        ask(game, Ask.TRIM_HAND, seat)
    elif not hero.turn.skips_draw:
        push(game, Task.DRAW_UP, seat, hand_limit(table, game, seat), 0)


@compiled
def hand_limit(table: Table, game: Game, seat: int) -> int:
    """For a draw made now."""
    hero = game.heroes[seat]
    limit = level_of(table, hero).hand_limit + hand_bonus(table, game, seat, hero.hex)
    if knack_of(table, hero) == Knack.PLAN:
        tactic = table.atlas.tactics[hero.tactic]
        limit += tactic.amount * (hand_size(hero) >= tactic.if_holding)
    return limit + hero.draw_bonus


@compiled
def run_draw_up(table: Table, game: Game, frame: Frame) -> None:
    """`first` is the limit. A bonus that the deck could not meet stays for the next round."""
    seat, hero, answer = frame.seat, game.heroes[frame.seat], take_answer(game)
    if answer > Act.PASS:
        use_tactic(table, game, seat)
    draw(table, game, seat, frame.first - hand_size(hero))
    unmet = max(0, frame.first - hand_size(hero))
    if unmet and answer == NONE and may_recycle(table, hero):
        ask_whether(game, Ask.RECYCLE, seat)
        return
    pop(game)
    if unmet < hero.draw_bonus:
        hero.draw_bonus = 0  # MK-G15
