"""Writing a plan out as options, and following it."""

from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.references import count_bits
from sim.mage_knight.combat.kernel.terms import N_FACES
from sim.mage_knight.scenarios.kernel.bots.notes import MAX_LINES, Line, Notes, Script
from sim.mage_knight.scenarios.kernel.bots.outlays import MOVE, SIDEWAYS, Planned
from sim.mage_knight.scenarios.kernel.decisions import act_of, option
from sim.mage_knight.scenarios.kernel.deeds.terms import (
    SIDEWAYS_INFLUENCE,
    SIDEWAYS_MOVE,
    Play,
    Query,
)
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.terms import NONE, Act


@compiled
def news_of(game: Game, seat: int) -> int:
    """It changes when a turn starts, a tile is laid, a token is turned up or a card is drawn."""
    hero = game.heroes[seat]
    hidden = 0
    for index in range(game.n_hexes):
        hidden += count_bits(game.hexes[index].hidden) + game.hexes[index].ruin_is_hidden
    turn = (hero.n_turns << 8 | hero.turn.stage) << 8 | seat
    return mix(turn, (game.n_hexes << 16 | hidden) << 16 | hero.deck.n) | 1


@compiled
def index_of(game: Game, chosen: int) -> int:
    for index in range(game.decision.n_options):
        if game.decision.options[index] == chosen:
            return index
    return NONE


@compiled
def _write(script: Script, chosen: int) -> Line:
    script.n_lines = min(script.n_lines + 1, MAX_LINES)
    line = script.lines[script.n_lines - 1]
    line.option, line.partner, line.lent_use, line.detail = chosen, NONE, 0, NONE
    line.leap = NONE
    return line


@compiled
def _write_play(hero: Hero, notes: Notes, planned: Planned, sideways: int) -> int:
    """Returns the move that it gives."""
    if planned.way == SIDEWAYS:
        _write(notes.script, option(Play.SIDEWAYS, hero.hand.kinds[planned.card], sideways, 0))
        return 1
    way = notes.till.means.ways[planned.way]
    line = _write(notes.script, way.option)
    line.detail = hero.hand.kinds[planned.card] if way.discards else planned.card
    if way.partner != NONE:
        line.partner, line.lent_use = hero.hand.kinds[way.partner], way.lent_use
    return way.points[MOVE]


@compiled
def write_script(game: Game, seat: int, notes: Notes) -> None:
    """Each card is played as late as it can be, since a step may bring news."""
    hero, plan, script = game.heroes[seat], notes.best, notes.script
    outlay = plan.basket.outlay
    script.next_line = script.n_lines = 0
    script.n_payments = outlay.n_payments
    for index in range(outlay.n_payments):
        script.payments[index] = outlay.payments[index]
    move, n_played = hero.turn.move, 0
    for index in range(plan.n_legs - 1, -1, -1):
        leg = plan.legs[index]
        is_leap = act_of(leg.option) == Act.PICK
        n_played = plan.has_opener if is_leap else n_played
        while n_played < plan.outlay.n_plays and (move < leg.cost or n_played < plan.has_opener):
            move += _write_play(hero, notes, outlay.plays[n_played], SIDEWAYS_MOVE)
            n_played += 1
        move -= leg.cost
        if is_leap:
            for opener in range(plan.has_opener):
                _write_play(hero, notes, outlay.plays[opener], SIDEWAYS_MOVE)
            script.lines[script.n_lines - 1].leap = leg.option
        else:
            _write(script, leg.option)
    if plan.action == Act.INTERACT:
        _write(script, plan.action)
    for index in range(plan.outlay.n_plays, outlay.n_plays):
        _write_play(hero, notes, outlay.plays[index], SIDEWAYS_INFLUENCE)
    for index in range(plan.basket.n):
        _write(script, plan.basket.purchases[index])
    if plan.action != Act.INTERACT and plan.action != Act.PASS:
        _write(script, plan.action)


@compiled
def follow(game: Game, script: Script) -> int:
    """The index of the next line's option, or NONE if the script is over or no longer fits."""
    if script.next_line >= script.n_lines:
        return NONE
    index = index_of(game, script.lines[script.next_line].option)
    script.next_line += index != NONE
    return index


@compiled
def scripted_answer(game: Game, script: Script) -> int:
    """To a question of the line just taken, or NONE."""
    line, kind = script.lines[script.next_line - 1], game.decision.kind
    if kind == Query.PAY:
        for place in range(script.n_payments):
            paid = script.payments[place]
            index = index_of(game, option(Act.PICK, paid % N_FACES, paid // N_FACES, 0))
            if paid != NONE and index != NONE:
                script.payments[place] = NONE
                return index
    elif kind == Query.LEAP:
        return index_of(game, line.leap)
    elif kind == Query.PARTNER:
        return index_of(game, option(Act.PICK, line.partner, line.lent_use, 0))
    elif kind == Query.SPEND or kind == Query.TOKEN or kind == Query.CRYSTAL:
        return index_of(game, option(Act.PICK, line.detail, 0, 0))
    return NONE
