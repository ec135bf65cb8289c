"""Where the world's rules give cards, units, skills and mana their say."""

from sim.core.compiling import compiled
from sim.core.records import Mask
from sim.core.references import lowest_bit
from sim.mage_knight.combat.kernel.terms import Rule
from sim.mage_knight.scenarios.kernel.decisions import push
from sim.mage_knight.scenarios.kernel.deeds.aftermath import (
    run_after_effects,
    run_freeze_ends,
    run_harvest,
)
from sim.mage_knight.scenarios.kernel.deeds.choices import run_step
from sim.mage_knight.scenarios.kernel.deeds.gains import raised
from sim.mage_knight.scenarios.kernel.deeds.leaps import offer_harvest
from sim.mage_knight.scenarios.kernel.deeds.paying import can_afford, one_mana, run_pay
from sim.mage_knight.scenarios.kernel.deeds.playing import (
    FIRST_STEP,
    run_repeat,
    run_resolve,
    run_spend,
    run_take_die,
)
from sim.mage_knight.scenarios.kernel.deeds.standing import (
    feel_standing,
    settle_loan,
)
from sim.mage_knight.scenarios.kernel.deeds.terms import Job, Play
from sim.mage_knight.scenarios.kernel.deeds.uses import at_stage, facts_of
from sim.mage_knight.scenarios.kernel.heroes import gain_fame, gain_reputation
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_FRAMES, NONE, Stage

_SPARE_FRAMES = 8


@compiled
def run_deed(table: Table, game: Game, frame: Frame) -> None:
    """A frame whose task is from PAY up to FIGHT."""
    job = frame.task
    if job == Job.RESOLVE:
        run_resolve(table, game, frame)
    elif job == Job.PAY:
        run_pay(table, game, frame)
    elif job == Job.AFTER_EFFECTS:
        run_after_effects(table, game, frame)
    elif job == Job.STEP:
        run_step(table, game, frame)
    elif job == Job.SPEND:
        run_spend(table, game, frame)
    elif job == Job.TAKE_DIE:
        run_take_die(table, game, frame)
    elif job == Job.REPEAT:
        run_repeat(table, game, frame)
    elif job == Job.HARVEST:
        run_harvest(table, game, frame)
    elif job == Job.RIDE:
        _ride(game, frame)
    else:
        run_freeze_ends(table, game, frame)


@compiled
def can_pay(table: Table, game: Game, seat: int, colour: int, count: int) -> bool:
    """Whether so many PAY tasks can be met from the mana at hand, however the first are paid."""
    return can_afford(table, game, seat, count * one_mana(colour))


@compiled
def on_round_start(table: Table, game: Game, seat: int) -> None:
    """Lasting effects lapse. Skills, units and dice are reset by the caller."""
    effects = game.heroes[seat].effects
    effects.n_standing = effects.drew_before = 0


@compiled
def on_turn_start(table: Table, game: Game, seat: int) -> None:
    """Also for a turn taken early. `turn.costs` and one die use are set, and may be changed."""
    hero = game.heroes[seat]
    hero.turn.wounds_to_hand = hero.turn.wounds_to_discard = 0
    for place in range(hero.n_skills):
        if table.deeds.skills[hero.skills[place]].each_turn:
            hero.used_skills &= ~(1 << place)
    if hero.effects.drew_before:
        hero.turn.mana.rules |= Rule.EXCLUSIVE_DRAW_USED
    feel_standing(table, game, seat)


@compiled
def on_step(table: Table, game: Game, seat: int) -> None:
    """The hero has entered a hex."""
    turn, terrain = game.heroes[seat].turn, game.hexes[game.heroes[seat].hex].terrain
    if turn.effects.lowered_once >> terrain & 1:
        turn.effects.lowered_once ^= 1 << terrain
        turn.costs[terrain] = turn.effects.later_costs[terrain]
    offer_harvest(game, seat)


@compiled
def on_recruit(table: Table, game: Game, seat: int) -> None:
    """A unit has joined."""
    hero, effects = game.heroes[seat], game.heroes[seat].turn.effects
    unit = table.deeds.units[hero.units[hero.n_units - 1].unit]
    reputation = unit.recruit_reputation + effects.recruit_reputation
    if hero.turn.stage == Stage.INTERACTING:
        reputation += effects.discount_reputation
    effects.n_recruited, effects.discount_reputation = raised(effects.n_recruited, 1), 0
    gain_fame(table, game, seat, unit.recruit_fame + effects.recruit_fame)
    gain_reputation(table, game, seat, reputation)


@compiled
def on_fight_play(
    table: Table, game: Game, seat: int, act: int, kind: int, side: int, faces: Mask
) -> None:
    """A fight has played a card's side, a unit or a skill, by its `Play`. This may push a frame.

    `faces` are those of the tokens and crystals that the play gained.
    """
    if act == Play.SKILL and kind >= table.deeds.first_loan:
        settle_loan(table, game, seat, kind)
    span = table.deeds.cards[kind].riders[side]
    if act != Play.CARD:
        span = (
            table.deeds.units[kind].riders if act == Play.UNIT else table.deeds.skills[kind].riders
        )
    for index in range(span.start, span.stop if game.n_frames + _SPARE_FRAMES < MAX_FRAMES else 0):
        use, facts = table.deeds.uses[index], at_stage(facts_of(table, game, seat), Stage.DONE)
        fits = use.colour == NONE or faces >> use.colour & 1
        if fits and not use.needs & ~facts and not use.bars & facts:
            push(game, Job.RIDE, seat, index, faces)
            return


@compiled
def _ride(game: Game, frame: Frame) -> None:
    """The frame becomes the RESOLVE of a use with only its steps left."""
    effects = game.heroes[frame.seat].turn.effects
    effects.faces_gained = frame.second
    effects.taken_face = lowest_bit(frame.second) if frame.second else NONE
    frame.task, frame.step, frame.second = Job.RESOLVE, FIRST_STEP, 0
