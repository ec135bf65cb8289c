"""The loop that runs a game from one decision to the next."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.actions import run_main, run_rest
from sim.mage_knight.scenarios.kernel.decisions import top_frame
from sim.mage_knight.scenarios.kernel.deeds.hooks import run_deed
from sim.mage_knight.scenarios.kernel.encounters import run_encounter
from sim.mage_knight.scenarios.kernel.fights.duelling import run_duel
from sim.mage_knight.scenarios.kernel.fights.fighting import run_fight
from sim.mage_knight.scenarios.kernel.fights.records import Desk
from sim.mage_knight.scenarios.kernel.hero_combat import run_hero_combat
from sim.mage_knight.scenarios.kernel.interacting import run_recruit
from sim.mage_knight.scenarios.kernel.joint_assaults import run_joint_assault
from sim.mage_knight.scenarios.kernel.rewards import run_level_up, run_random_crystals, run_rewards
from sim.mage_knight.scenarios.kernel.rounds import run_return_banners, run_round
from sim.mage_knight.scenarios.kernel.scoring import finish
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.tactics import run_pick, run_tactic
from sim.mage_knight.scenarios.kernel.terms import MAX_DECISIONS, Ask, Ending, Task
from sim.mage_knight.scenarios.kernel.turn_end import run_discard, run_draw_up, run_end_turn
from sim.mage_knight.scenarios.kernel.turns import run_turn, run_window


@compiled
def advance(table: Table, game: Game, desk: Desk) -> None:
    """Run until the game is over, or `game.decision` is due."""
    while not game.ending:
        decision = game.decision
        if game.n_decisions >= MAX_DECISIONS:
            finish(table, game, Ending.UNFINISHED)
        elif not game.is_asking:
            _run(table, game, desk, top_frame(game))
        elif decision.n_options > 1 or decision.kind == Ask.FIGHT:
            return
        else:
            apply(game, 0)


@compiled
def apply(game: Game, index: int) -> None:
    """Answer the decision with one of its options."""
    decision = game.decision
    game.answer = decision.options[index] if decision.n_options else 0
    game.is_asking = decision.n_options = 0
    game.n_decisions += 1


@compiled
def _run(table: Table, game: Game, desk: Desk, frame: Frame) -> None:
    task = frame.task
    if task == Task.MAIN:
        run_main(table, game, frame)
    elif task >= Task.DUEL:
        run_duel(table, game, desk, frame)
    elif task >= Task.FIGHT:
        run_fight(table, game, desk, frame)
    elif task >= Task.PAY:
        run_deed(table, game, frame)
    elif task == Task.END_TURN:
        run_end_turn(table, game, frame)
    elif task == Task.TURN:
        run_turn(table, game, frame)
    elif task == Task.ROUND:
        run_round(table, game, frame)
    elif task == Task.WINDOW:
        run_window(table, game, frame)
    elif task == Task.DISCARD:
        run_discard(table, game, frame)
    elif task == Task.DRAW_UP:
        run_draw_up(table, game, frame)
    elif task == Task.REWARDS:
        run_rewards(table, game, frame)
    elif task == Task.LEVEL_UP:
        run_level_up(table, game, frame)
    elif task == Task.ENCOUNTER:
        run_encounter(table, game, frame)
    elif task == Task.PICK_TACTIC:
        run_pick(table, game, frame)
    elif task == Task.USE_TACTIC:
        run_tactic(table, game, frame)
    elif task == Task.RETURN_BANNERS:
        run_return_banners(game, frame)
    elif task == Task.REST:
        run_rest(table, game, frame)
    elif task == Task.RECRUIT:
        run_recruit(table, game, frame)
    elif task == Task.RANDOM_CRYSTALS:
        run_random_crystals(table, game, frame)
    elif task == Task.JOINT_ASSAULT:
        run_joint_assault(table, game, frame)
    else:
        run_hero_combat(table, game, frame)
