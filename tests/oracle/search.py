"""A brute force: expectimax over every legal step, memoised on the whole state.

No play is dropped for being worse than another. The search leaves out only points that nothing
could spend, mana of a colour that nothing asks for, and the order in which attacks deal damage.
"""

from typing import NamedTuple

from tests.oracle import foes, mana, rules
from tests.oracle.cards import CARDS
from tests.oracle.deeds import all_deeds
from tests.oracle.notation import FACES
from tests.oracle.state import MEASURES, Fight, State
from tests.oracle.troops import UNITS
from tests.oracle.verbs import Moment

MAXIMISED = ("win", "enemy_fame", "card_fame")
HARMS = ("wounds", "units_destroyed", "units_wounded")
GOALS = {"win": MEASURES, "safe": (*HARMS, *(name for name in MEASURES if name not in HARMS))}
PLAYED_AFTER_THE_FIGHT = {"banner-of-protection", "crystal-mastery"}


class TooLargeError(Exception):
    """The search has done as much work as it was allowed."""


class Value(NamedTuple):
    score: tuple
    """The measures in the goal's order, signed so that more is better."""
    p_clean: object
    best: tuple = ()
    """The best step and the state that it leads to."""


def colours_asked_for(hero):
    if {"polarization", "universal-power"} & set(hero.skills):
        return FACES
    asked, options = {"gold"}, []
    for name in (*hero.hand, *hero.draw_pile, *hero.offer, *(unit.id for unit in hero.units)):
        if name in UNITS:
            options += UNITS[name].abilities
        elif name in CARDS:
            card = CARDS[name]
            asked |= {card.colour, "black"} if card.type == "spell" else {card.colour}
            options += card.basic + card.powered
    return asked | {clause[1] for option in options for clause in option if clause[0] == "pay"}


class BruteForce:
    """Solves the fight given by the keyword arguments of `sim.combat`."""

    def __init__(self, setup, work_limit=10**7):
        self.fight = Fight(**setup)
        self.fight.colours_to_choose = colours_asked_for(self.fight.start.hero)
        self.order = [
            (MEASURES.index(name), 1 if name in MAXIMISED else -1)
            for name in GOALS[self.fight.goal]
        ]
        self.work_left = work_limit
        self.values, self.known_deeds, self.known_bundles = {}, {}, {}

    def solve(self):
        """The expected measures and `p_clean` by name, or None if the reserve cannot be paid."""
        value = self.value(self.fight.start)
        if value is None:
            return None
        signed = zip(self.order, value.score, strict=True)
        return {MEASURES[i]: sign * n for (i, sign), n in signed} | {"p_clean": value.p_clean}

    def work(self, amount):
        self.work_left -= amount
        if self.work_left < 0:
            raise TooLargeError

    def value(self, state):
        """None stands for a dead end, such as a reserve that can no longer be paid."""
        value = self.values.get(state, self)
        if value is self:
            self.work(1)
            if state.phase == "over":
                value = self.final_value(state)
            elif state.pending and state.pending[0][0] != "choose-crystals":
                value = self.mean_value(state)
            else:
                value = self.best_value(state)
            self.values[state] = value
        return value

    def final_value(self, state):
        measures = rules.outcome(self.fight, state)
        win, _, wounds, units_destroyed, units_wounded, *_ = measures
        clean = win and not (wounds or units_destroyed or units_wounded)
        return Value(tuple([sign * measures[i] for i, sign in self.order]), int(clean))

    def mean_value(self, state):
        score, p_clean = [0] * len(MEASURES), 0
        for drawn, chance in rules.chance_results(self.fight, state).items():
            value = self.value(rules.after_chance(self.fight, state, drawn))
            if value is None:
                return None
            score = [
                so_far + chance * n if n else so_far
                for so_far, n in zip(score, value.score, strict=True)
            ]
            p_clean += chance * value.p_clean
        return Value(tuple(score), p_clean)

    def best_value(self, state):
        score, p_clean, best = None, 0, ()
        for step, after in self.steps(state):
            value = self.value(after) if after else None
            if value is not None:
                p_clean = max(p_clean, value.p_clean)
                if score is None or value.score > score:
                    score, best = value.score, (step, after)
        return None if score is None else Value(score, p_clean, best)

    def steps(self, state):
        """Each step, as its action, deeds and targets, with the state that it leads to."""
        if state.pending:
            for choice, after in rules.crystal_choices(state):
                yield ("crystals", (), choice), after
            return
        yield ("pass", (), ()), rules.next_phase(self.fight, state)
        if state.phase == "damage":
            for attack in foes.unanswered_attacks(state.enemies)[:1]:
                for units, after in rules.damage_assignments(self.fight, state, *attack):
                    yield ("damage", (), (attack, units)), after
        elif state.phase == "after":
            if PLAYED_AFTER_THE_FIGHT.intersection(state.hero.hand):
                yield from self.effects(state)
        else:
            yield from self.effects(state)
            yield from self.payments(state)
            if state.phase == "block":
                yield from self.blocks(state)
            elif state.phase != "move":
                yield from self.attacks(state)

    def effects(self, state):
        for deed in self.deeds(state.hero, state.phase, frozenset()):
            if deed.chance and (state.phase == "after" or mana.owes_mana(deed.hero)):
                continue
            for enemies, picks in foes.apply_effects(state.enemies, deed.effects):
                after = State(state.phase, deed.hero, enemies, deed.chance)
                yield ("effect", (deed,), picks), rules.ended_if_won(after)

    def payments(self, state):
        if state.phase == "move":
            for ready, points, _, deeds, _ in self.assembled(state, {"move"}):
                yield ("move", deeds, ()), rules.pay_reserve(self.fight, ready, points)
        elif "wings-of-wind" in state.hero.hand + state.hero.offer:
            for ready, _, effects, deeds, picks in self.assembled(state, {"move"}, paying=True):
                if any(effect.scope == "paid-for" for effect in effects):
                    yield ("move", deeds, picks), ready

    def attacks(self, state):
        hero = state.hero
        sorts = {"ranged", "siege"}
        if state.phase == "attack" or "all-siege" in hero.lasting:
            sorts.add("melee")
        if "agility" in hero.lasting + hero.hand:
            sorts.add("move")
        for ready, points, effects, deeds, picks in self.assembled(state, sorts):
            for group in rules.beaten_groups(ready, points):
                after = rules.defeat(self.fight, ready, points, effects, group)
                yield ("attack", deeds, (group, *picks)), after

    def blocks(self, state):
        diplomatic = any("diplomacy" in name for name in state.hero.lasting + state.hero.hand)
        for index, number in foes.unanswered_attacks(state.enemies, ("open",)):
            sorts = {"block", "weaken", "influence"} if diplomatic else {"block", "weaken"}
            if foes.has(state.enemies[index], "cumbersome"):
                sorts.add("move")
            for ready, points, effects, deeds, picks in self.assembled(state, sorts):
                if result := rules.block(ready, points, effects, index, number):
                    action, after = result
                    yield (action, deeds, ((index, number), *picks)), after

    def assembled(self, state, sorts, paying=False):
        """Each bundle that gives points, with the state once its effects have found targets."""
        bundles = self.bundles(state.hero, state.phase, frozenset(sorts))
        self.work(len(bundles))
        for (hero, points, effects), deeds in bundles.items():
            if points and not mana.owes_mana(hero):
                move = rules.total(points, "move") if paying else 0
                for enemies, picks in foes.apply_effects(state.enemies, effects, move):
                    yield State(state.phase, hero, enemies), points, effects, deeds, picks

    def bundles(self, hero, phase, sorts):
        """Every sequence of deeds without chance, by the hero, points and effects that it gives."""
        key = hero, phase, sorts
        if key not in self.known_bundles:
            found = {(hero, (), ()): ()}
            for deed in self.deeds(hero, phase, sorts):
                if not deed.chance:
                    rests = self.bundles(deed.hero, phase, sorts)
                    self.work(len(rests) / 4)
                    for (last, points, effects), rest in rests.items():
                        whole = last, tuple(sorted(deed.points + points)), deed.effects + effects
                        found.setdefault(whole, (deed, *rest))
            self.known_bundles[key] = found
        return self.known_bundles[key]

    def deeds(self, hero, phase, sorts):
        key = hero, phase, sorts
        if key not in self.known_deeds:
            deeds = all_deeds(Moment(self.fight, phase, sorts), hero)
            self.work(2 + 2 * len(deeds))
            by_result = {(d.hero, d.points, d.effects, d.chance): d for d in deeds}
            self.known_deeds[key] = list(by_result.values())
        return self.known_deeds[key]

    def best_line(self, state=None, indent=""):
        """The best play of a solved fight, as short lines."""
        state = state or self.fight.start
        while self.values[state].best:
            (action, deeds, targets), after = self.values[state].best
            if action != "pass":
                played = ", ".join(describe(deed) for deed in deeds)
                yield f"{indent}{state.phase}: {action} {targets or ''} {played}"
            state = after
        for drawn in rules.chance_results(self.fight, state) if state.pending else ():
            yield f"{indent}if {state.pending[0][0]} {' '.join(drawn)}:"
            yield from self.best_line(rules.after_chance(self.fight, state, drawn), indent + "  ")


def describe(deed):
    name, _, mode = deed.name
    points = [f"{p.element} {p.sort} {p.amount + p.bonus}{p.trait}" for p in deed.points]
    notes = [
        f"{field}={' '.join(filter(None, item[1:])) if field == 'mana' else item}"
        for field, item in deed.notes
    ]
    return f"{name} {mode} [{'; '.join(points + notes)}]".replace("physical ", "")
