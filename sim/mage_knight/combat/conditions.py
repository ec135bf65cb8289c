"""The plays for one row, as a list to read from the top: the first whose dice show is the best."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import or_

import numpy as np

from sim.core.english import listing, tallied
from sim.core.streams import Indices
from sim.mage_knight.combat.advice import trades
from sim.mage_knight.combat.aims import RANKINGS
from sim.mage_knight.combat.estimating import Solved
from sim.mage_knight.combat.kernel.terms import Measure
from sim.mage_knight.combat.merging import exact_fight
from sim.mage_knight.combat.odds import ConditionalPlay
from sim.mage_knight.combat.play import Outcome, Play
from sim.mage_knight.combat.replaying import play_of
from sim.mage_knight.combat.solving import solve_with_plan
from sim.mage_knight.content import BASIC_COLOURS, FACES


def conditional_plays(
    solved: Solved, other_goal: Solved | None, chosen: Indices
) -> tuple[ConditionalPlay, ...]:
    """`chosen` are the row's deals. Of dealt or sampled ones, one example stands for all."""
    deals, situation = solved.deals, solved.packed.situation
    if situation.hand is None or (solved.sampled and situation.source is None):
        typical = _most_typical(solved, chosen)
        example = _conditional_play(solved, other_goal, typical)
        cards = listing(tallied(map(situation.content.card_name, example.hand))) or "nothing"
        holding = f"holding {cards}, " if situation.hand is None else ""
        dice = listing(example.source) or "no dice"
        chance = float(deals.weight[typical] / deals.weight[chosen].sum())
        condition = f"For example, {holding}with {dice} in the Source"
        return (replace(example, condition=condition, probability=chance),)
    left = _best_first(solved, chosen)
    plays: list[ConditionalPlay] = []
    while left:
        entry = _conditional_play(solved, other_goal, left[0])
        needs = _Needs(solved, entry)
        covered = [left[0], *(deal for deal in left[1:] if needs.are_met(deal))]
        left = [deal for deal in left if deal not in covered]
        condition = needs.in_words(covered) if left else "Otherwise" if plays else ""
        condition = condition.replace("If", "Else if", 1) if plays else condition
        chance = float(deals.weight[covered].sum() / deals.weight[chosen].sum())
        plays.append(replace(entry, condition=condition, probability=round(chance, 12)))
    return tuple(plays)


def _most_typical(solved: Solved, chosen: Indices) -> int:
    """The likeliest deal among those nearest to the row's mean result."""
    weights = solved.deals.weight[chosen]
    results = solved.results[solved.fight_of[chosen]][:, [Measure.WIN, Measure.WOUNDS]]
    distance = np.abs(results - weights @ results / weights.sum()) @ [10, 1]
    return int(chosen[np.lexsort((-weights, distance.round(9)))[0]])


def _best_first(solved: Solved, chosen: Indices) -> list[int]:
    situation, deals = solved.packed.situation, solved.deals
    ranking = RANKINGS[situation.goal] if situation.prices is None else (Measure.WORTH,)
    values = solved.verdicts["value"]["parts"][solved.fight_of[chosen]][:, list(ranking)].round(9)

    def order(place: int) -> tuple[float, ...]:
        # The plainest Source comes first, so that a play names no die that it can do without.
        source = deals.sources[deals.source[chosen[place]]]
        return (*-values[place], source.count("gold"), len({*source} - {"black"}))

    return [int(chosen[place]) for place in sorted(range(len(chosen)), key=order)]


def _play(solved: Solved, deal: int) -> Play:
    deals = solved.deals
    lineup = deals.lineups[deals.lineup[deal]]
    hand, source = deals.hands[deals.hand[deal]], deals.sources[deals.source[deal]]
    fight = exact_fight(solved.packed, lineup, hand, source)
    plan = solved.plan or solve_with_plan(solved.packed, fight)[1]
    assert plan is not None
    return play_of(solved.packed, lineup, fight, plan)


def _outcome(solved: Solved, deal: int) -> Outcome:
    return Outcome(*solved.results[solved.fight_of[deal], :-1].tolist())


def _conditional_play(solved: Solved, other_goal: Solved | None, deal: int) -> ConditionalPlay:
    alternative = None
    if other_goal and trades(_outcome(solved, deal), _outcome(other_goal, deal)):
        alternative = _play(other_goal, deal)
    return ConditionalPlay(
        condition="",
        probability=1.0,
        hand=solved.deals.hands[solved.deals.hand[deal]],
        source=solved.deals.sources[solved.deals.source[deal]],
        play=_play(solved, deal),
        alternative=alternative,
    )


class _Needs:
    """The dice that a play uses. If it rerolls any, it holds for its own Source alone."""

    def __init__(self, solved: Solved, entry: ConditionalPlay) -> None:
        packed = solved.packed
        self._deals, self._source = solved.deals, entry.source
        self._takes_by_colour = any({*way.takes} - {"any"} for way in packed.ways)
        faces_matter = self._takes_by_colour or packed.repertoire.polarizers
        self._gold_stands_in = not (packed.situation.night_rules or faces_matter)
        self._whole_source = False
        self._lines = list(self._dice_by_line(entry.play, Counter()))

    def _dice_by_line(self, play: Play, used: Counter[str]) -> Iterator[Counter[str]]:
        uses = [use for step in play.steps for use in step.uses]
        used = used + Counter(p.face for use in uses for p in use.mana if p.origin == "die")
        used += Counter(face for use in uses for face in use.dice if self._takes_by_colour)
        if not play.branches:
            yield used
        for branch in play.branches:
            self._whole_source |= branch.chance == "source"
            yield from self._dice_by_line(branch.play, used)

    def are_met(self, deal: int, gold_stands_in: bool = True) -> bool:
        source = self._deals.sources[self._deals.source[deal]]
        if self._whole_source:
            return bool(source == self._source)
        gold = source.count("gold") if gold_stands_in and self._gold_stands_in else 0
        for dice in self._lines:
            missing = dice - Counter(source)
            if missing.keys() - {*BASIC_COLOURS} or missing.total() > max(0, gold - dice["gold"]):
                return False
        return True

    def in_words(self, covered: list[int]) -> str:
        if self._whole_source:
            return f"If the Source is exactly {listing(self._source)}"
        faces = listing(sorted(reduce(or_, self._lines).elements(), key=FACES.index))
        if all(self.are_met(deal, gold_stands_in=False) for deal in covered):
            return f"If the Source shows {faces}"
        if max(line.total() for line in self._lines) == 1:
            return f"If the Source shows {faces}{',' * (' ' in faces)} or gold"
        return f"If the Source shows {faces}, gold standing in for any"
