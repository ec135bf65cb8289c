"""What a hero can do in a turn (MK-G25, MK-G26, MK-G30)."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.conquests import conquer
from sim.mage_knight.scenarios.kernel.decisions import (
    act_of,
    ask,
    first_of,
    offer,
    offer_pass,
    offer_pick,
    pop,
    push,
    second_of,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.deeds.hooks import can_pay, on_step
from sim.mage_knight.scenarios.kernel.deeds.offering import offer_plays
from sim.mage_knight.scenarios.kernel.deeds.playing import begin_play
from sim.mage_knight.scenarios.kernel.encounters import has_entrance, is_altar, offer_challenges
from sim.mage_knight.scenarios.kernel.heroes import hand_size
from sim.mage_knight.scenarios.kernel.interacting import (
    buy,
    interact,
    may_interact,
    offer_purchases,
)
from sim.mage_knight.scenarios.kernel.joint_assaults import offer_proposals, propose
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.moving import (
    explore,
    hero_on,
    may_attack,
    offer_exploring,
    offer_step,
    offer_steps,
    rampagers_around,
    start_action,
    step,
)
from sim.mage_knight.scenarios.kernel.sighting import reveal_around
from sim.mage_knight.scenarios.kernel.state import Frame, Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.tactics import may_use_tactic, use_tactic
from sim.mage_knight.scenarios.kernel.terms import NONE, Act, Ask, Event, Meeting, Stage, Task


@compiled
def run_main(table: Table, game: Game, frame: Frame) -> None:
    seat, answer = frame.seat, take_answer(game)
    stage = game.heroes[seat].turn.stage
    if answer == Act.PASS or stage == Stage.WAITING:
        pop(game)
    elif answer != NONE:
        _act(table, game, seat, answer)
    else:
        if stage == Stage.MOVING:
            reveal_around(table, game, seat)
            _offer_movement(table, game, seat)
        elif stage == Stage.JOINING:
            offer_step(table, game, seat, game.joint.hex)
            if not game.decision.n_options:
                offer_pass(game)
        else:
            offer(game, Act.REST if stage == Stage.RESTING else Act.PASS, 0, 0)
        if stage == Stage.INTERACTING:
            offer_purchases(table, game, seat)
        offer_effects(table, game, seat)
        ask(game, Ask.TURN, seat)


@compiled
def offer_effects(table: Table, game: Game, seat: int) -> None:
    if may_use_tactic(table, game, seat):
        offer(game, Act.TACTIC, 0, 0)
    offer_plays(table, game, seat)


@compiled
def use_effect(table: Table, game: Game, seat: int, chosen: int) -> None:
    if chosen == Act.TACTIC:
        use_tactic(table, game, seat)
    else:
        begin_play(table, game, seat, chosen)


@compiled
def _offer_movement(table: Table, game: Game, seat: int) -> None:
    """MK-G41: a hero stops on another's hex only to attack, or for want of a way on."""
    other = hero_on(game, seat, game.heroes[seat].hex)
    if other == NONE:
        offer_pass(game)
        _offer_actions(table, game, seat)
    elif may_attack(table, game, seat, other):
        offer(game, Act.ATTACK_HERO, other, 0)
    offer_steps(table, game, seat)
    if not game.decision.n_options:
        offer_pass(game)
    offer_exploring(game, seat)


@compiled
def _offer_actions(table: Table, game: Game, seat: int) -> None:
    hero = game.heroes[seat]
    hex_ = game.hexes[hero.hex]
    if not hero.turn.has_moved and hand_size(hero):
        offer(game, Act.REST, 0, 0)
    if may_interact(table, game, seat, hero.hex):
        offer(game, Act.INTERACT, 0, 0)
    if has_entrance(table, hex_):
        offer(game, Act.ENTER, 0, 0)
    elif is_altar(table, hex_):
        altar = table.atlas.ruins[hex_.ruin]
        if can_pay(table, game, seat, altar.colour, altar.mana):
            offer(game, Act.WORSHIP, 0, 0)
    offer_challenges(game, Act.CHALLENGE, rampagers_around(game, hero.hex))
    offer_proposals(table, game, seat)


@compiled
def _act(table: Table, game: Game, seat: int, chosen: int) -> None:
    act, first = act_of(chosen), first_of(chosen)
    if act >= Act.PLAY or act == Act.TACTIC:
        use_effect(table, game, seat, chosen)
    elif act >= Act.RECRUIT:
        buy(table, game, seat, chosen)
    elif act == Act.STEP:
        step(table, game, seat, first)
        on_step(table, game, seat)
    elif act == Act.EXPLORE:
        explore(table, game, seat, first, second_of(chosen))
    elif act == Act.INTERACT:
        interact(table, game, seat)
    elif act == Act.PROPOSE:
        propose(game, seat, first, second_of(chosen))
    else:
        start_action(game.heroes[seat].turn, Stage.DONE)
        if act == Act.REST:
            push(game, Task.REST, seat, 0, 0)
        elif act == Act.WORSHIP:
            _worship(table, game, seat)
        elif act == Act.ATTACK_HERO:
            push(game, Task.HERO_COMBAT, seat, first, 0)
        else:
            meeting = Meeting.ENTRY if act == Act.ENTER else Meeting.CHALLENGE
            push(game, Task.ENCOUNTER, seat, meeting, first)


@compiled
def _worship(table: Table, game: Game, seat: int) -> None:
    """MK-G73."""
    here = game.heroes[seat].hex
    altar = table.atlas.ruins[game.hexes[here].ruin]
    note(table, game, Event.WORSHIPS, seat, game.hexes[here].ruin, 0)
    conquer(table, game, seat, here)
    for _ in range(altar.mana):
        push(game, Task.PAY, seat, altar.colour, 0)


@compiled
def run_rest(table: Table, game: Game, frame: Frame) -> None:
    seat, hero, answer = frame.seat, game.heroes[frame.seat], take_answer(game)
    if answer == NONE:
        for wounds in range(hero.hand_wounds + 1 if hero.hand.n else 0):
            offer_pick(game, wounds)
        if not hero.hand.n:
            offer_pick(game, min(1, hero.hand_wounds))
        ask(game, Ask.REST_WOUNDS, seat)
        return
    note(table, game, Event.RESTS, seat, first_of(answer), 0)
    hero.hand_wounds -= first_of(answer)
    hero.discard_wounds += first_of(answer)
    hero.turn.owes_card = 0
    pop(game)
    push(game, Task.DISCARD, seat, 1, 0)
