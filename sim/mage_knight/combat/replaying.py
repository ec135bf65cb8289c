"""Replaying a plan in the kernel, and turning its log into a play."""

from dataclasses import astuple
from itertools import chain

import numpy as np

from sim.core.records import Records, layout, zeros
from sim.mage_knight.combat.kernel.chance import chance_due
from sim.mage_knight.combat.kernel.records import Move, State
from sim.mage_knight.combat.kernel.solver import replay
from sim.mage_knight.combat.kernel.terms import DRAW_BITS, Chance
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.narration import Events, Narrator
from sim.mage_knight.combat.play import Branch, ChanceName, Outcome, Play
from sim.mage_knight.combat.situation import Lineup
from sim.mage_knight.combat.solving import MoveRow, Plan
from sim.mage_knight.combat.wording import Scene
from sim.mage_knight.content import FACES


def play_of(packed: PackedSituation, lineup: Lineup, fight: Records, plan: Plan) -> Play:
    kit = packed.copy_array()
    kit["logging"] = 1
    return _Replayer(packed, kit, fight).play(zeros(State), Scene(packed, lineup), plan)


class _Replayer:
    def __init__(self, packed: PackedSituation, kit: Records, fight: Records) -> None:
        self._packed, self._kit, self._fight = packed, kit, fight

    def play(self, state: Records, scene: Scene, plan: Plan) -> Play:
        moves, results = list(plan.moves), plan.results
        events = self._run(state, moves)
        # An empty pile summons nothing, which is no chance at all.
        while results and _chance_due(state) == Chance.SUMMON and not results[0].moves[0][1]:
            events += self._run(state, results[0].moves)
            results = results[0].results
        steps = Narrator(self._packed, scene, events, int(state["ready"][0])).steps()
        if not results:
            n_enemies = int(state["n_enemies"][0])
            won = not state["alive"][0] & (1 << n_enemies) - 1
            outcome = Outcome(float(won), *map(float, state["tally"][0][1:]))
            return Play(steps, (), outcome, scene.ending(outcome))
        branches = tuple(self._branch(state, scene, result) for result in results)
        outcomes = np.array([astuple(branch.play.outcome) for branch in branches])
        means = np.array([branch.probability for branch in branches]) @ outcomes
        return Play(steps, branches, Outcome(*means.tolist()))

    def _run(self, state: Records, moves: list[MoveRow]) -> Events:
        self._kit["n_logged"] = 0
        replay(self._kit, self._fight, state, np.array(moves, layout(Move)))
        kit = self._kit[0]
        events: Events = kit["log"][: kit["n_logged"]].tolist()
        return events

    def _branch(self, state: Records, scene: Scene, plan: Plan) -> Branch:
        _, count, _, packed_kinds, probability = plan.moves[0]
        kinds = [packed_kinds >> place * DRAW_BITS & (1 << DRAW_BITS) - 1 for place in range(count)]
        chance = _chance_due(state)
        name: ChanceName
        if chance == Chance.WOUNDS:
            safe = int(state["wound_rolls"][0]) - count
            name, drawn = "wounds", tuple(chain(["wound"] * count, ["safe"] * safe))
        elif chance == Chance.DRAW:
            name, drawn = "draw", tuple(self._packed.items[kind].id for kind in kinds)
        elif chance == Chance.SUMMON:
            name, drawn = "summon", tuple(list(self._packed.tokens.summonable)[k] for k in kinds)
        else:
            name = "source" if chance == Chance.SOURCE else "crystals"
            drawn = tuple(FACES[kind] for kind in kinds)
        play = self.play(state.copy(), scene.fork(), plan)
        return Branch(name, drawn, probability, scene.luck(name, drawn), play)


def _chance_due(state: Records) -> int:
    return chance_due(state.view(np.recarray)[0])
