"""Replays one of the solver's plays under the oracle's rules, and objects to anything wrong.

A `Use` does not record every choice, such as the element picked for Diplomacy. The referee keeps
each state that fits the steps so far, and accepts a play if all its branches follow from one.
"""

from collections import Counter
from math import isclose

from tests.oracle import deeds, foes, mana, rules
from tests.oracle.state import MEASURES, PHASES, Fight, State, distinct
from tests.oracle.verbs import Moment

EVERY_SORT = frozenset(("melee", "ranged", "siege", "block", "move", "influence", "weaken"))
ACTIONS_BY_PHASE = {
    "move": ("effect", "move", "crystals"),
    "ranged": ("effect", "move", "crystals", "attack"),
    "block": ("effect", "move", "crystals", "block", "hinder"),
    "damage": ("damage",),
    "attack": ("effect", "move", "crystals", "attack"),
    "after": ("effect",),
}


class IllegalPlayError(AssertionError):
    pass


def require(condition, objection):
    if not condition:
        raise IllegalPlayError(objection)


def for_each_that_fits(candidates, attempt):
    """All that `attempt` gives. It is an error only if every candidate is refused."""
    results, objection = [], None
    for candidate in candidates:
        try:
            results += attempt(candidate)
        except IllegalPlayError as error:
            objection = objection or error
    if not results:
        raise objection or IllegalPlayError("the rules do not allow it")
    return results


def referee(setup, play):
    """Checks a play of the fight given by the keyword arguments of `sim.combat`."""
    fight = Fight(**setup)
    check_play(fight, fight.start, play)


def check_play(fight, start, play):
    states = [start]
    for step in play.steps:
        try:
            states = distinct(for_each_that_fits(states, lambda s, t=step: take_step(fight, s, t)))
        except IllegalPlayError as error:
            raise IllegalPlayError(f"{error}, in {step}") from None
    check = check_branches if play.branches else check_ending
    for_each_that_fits(states, lambda state: [check(fight, state, play)])


def check_outcome(claimed, actual):
    for name, value in zip(MEASURES, actual, strict=True):
        stated = getattr(claimed, name)
        require(isclose(stated, value, abs_tol=1e-7), f"{name} is {value}, not {stated}")


def check_ending(fight, state, play):
    check_outcome(play.outcome, rules.outcome(fight, pass_until(fight, state, "over")))


def check_branches(fight, state, play):
    if not state.pending and state.phase in ("move", "opening", "ranged"):
        state = pass_until(fight, state, "block")
    require(state.pending, "the play branches where nothing is left to chance")
    name = state.pending[0][0].removesuffix("-plain")
    require(all(branch.chance == name for branch in play.branches), f"the chance is {name}")
    odds = rules.chance_results(fight, state)
    listed = sorted(tuple(sorted(branch.drawn)) for branch in play.branches)
    require(listed == sorted(odds), f"the results of chance are {sorted(odds)}, not {listed}")
    for branch in play.branches:
        chance = odds[tuple(sorted(branch.drawn))]
        require(isclose(branch.probability, chance), f"{branch.drawn} has probability {chance}")
        try:
            check_play(fight, rules.after_chance(fight, state, branch.drawn), branch.play)
        except IllegalPlayError as error:
            raise IllegalPlayError(f"after {branch.drawn}: {error}") from None
    means = [
        sum(branch.probability * getattr(branch.play.outcome, name) for branch in play.branches)
        for name in MEASURES
    ]
    check_outcome(play.outcome, means)


def pass_until(fight, state, phase):
    while state.phase != phase and (state.phase, phase) != ("opening", "ranged"):
        require(PHASES.index(state.phase) < PHASES.index(phase), f"the {phase} phase is over")
        after = rules.next_phase(fight, state)
        require(after, f"the {state.phase} phase cannot end yet")
        state = after
    return state


def take_step(fight, state, step):
    require(step.action in ACTIONS_BY_PHASE[step.phase], "wrong phase for this action")
    state = pass_until(fight, state, step.phase)
    if step.action == "crystals":
        require(state.pending and state.pending[0][0] == "choose-crystals", "no gold was rolled")
        chosen = sorted(step.crystals)
        return [after for choice, after in rules.crystal_choices(state) if sorted(choice) == chosen]
    require(not state.pending, f"{state.pending} must be settled first")
    if step.action in ("block", "hinder", "damage"):
        aim = (*step.enemies, step.attack)
        require(aim in foes.unanswered_attacks(state.enemies), "there is no such attack")
        if step.action == "damage":
            assignments = rules.damage_assignments(fight, state, *aim)
            return [after for units, after in assignments if units == tuple(step.units)]
    require(step.uses, "nothing is played")
    sequences = [()]
    for use in step.uses:
        sequences = for_each_that_fits(
            sequences, lambda played, u=use: continuations(fight, state, step, played, u)
        )
    return for_each_that_fits(sequences, lambda played: resolve(fight, state, step, played))


def continuations(fight, state, step, played, use):
    hero = played[-1].hero if played else state.hero
    moment = Moment(fight, state.phase, EVERY_SORT)
    if use.kind == "card":
        legal = deeds.card_deeds(moment, hero, use.id)
    elif use.kind == "skill":
        legal = deeds.skill_deeds(moment, hero, use.id)
    elif use.kind == "unit":
        require(use.unit in range(len(hero.units)), "there is no such unit")
        legal = deeds.unit_deeds(moment, hero, use.unit)
    else:
        legal = deeds.follow_up_deeds(moment, hero)
    fitting = {
        (deed.hero, deed.points, deed.effects, deed.chance): deed
        for deed in legal
        if same_choices(deed, use) and same_points(deed, use, state, step)
    }
    require(fitting, f"{use.id} cannot be played like this")
    return [(*played, deed) for deed in fitting.values()]


def same_choices(deed, use):
    name, kind, mode = deed.name
    if (name, kind) != (use.id, use.kind) or (kind == "card" and mode != use.mode):
        return False
    stated = Counter(("mana", (p.colour, p.origin, p.face, p.skill)) for p in use.mana)
    for field in ("others", "offer", "dice", "tokens", "crystals"):
        stated.update((field, item) for item in getattr(use, field))
    if use.unit is not None:
        stated["unit", use.unit] = 1
    return stated == Counter(deed.notes)


def same_points(deed, use, state, step):
    if not deed.points or use.points is None:
        return not deed.points and use.points is None
    if use.points != deed.points[0].kind:
        return False
    if use.points == "block" and step.action not in ("block", "hinder"):
        return False
    blocked = step.enemies[0] if use.points == "block" else None
    amount = sum(rules.counted(points, state.enemies, blocked) for points in deed.points)
    looks = [(points.element, points.reach) for points in deed.points]
    return use.amount == amount and (use.element, use.reach) in looks


def aimed_as_stated(step, played, picks):
    picks = iter(picks)
    for use, deed in zip(step.uses, played, strict=True):
        picked = [target for _ in deed.effects for target in next(picks)]
        if sorted(picked) != sorted(use.targets):
            return False
    return True


def cancels_the_stated_attack(state, step, played, enemies):
    return all(
        enemies[index].attacks[step.attack : step.attack + 1]
        != state.enemies[index].attacks[step.attack : step.attack + 1]
        for use, deed in zip(step.uses, played, strict=True)
        if any(effect.scope == "one-attack" for effect in deed.effects)
        for index in use.targets
    )


def resolve(fight, state, step, played):
    hero, chance = played[-1].hero, played[-1].chance
    points = tuple(points for deed in played for points in deed.points)
    effects = tuple(effect for deed in played for effect in deed.effects)
    require(not any(deed.chance for deed in played[:-1]), "play goes on before chance is settled")
    require(bool(points) == (step.action != "effect"), "points go with attacks, blocks and moves")
    require(not (points and chance), "chance comes between attacks and blocks")
    require(not (mana.owes_mana(hero) and (points or chance)), "a token must be spent at once")
    move = rules.total(points, "move") if step.action == "move" else 0
    aimed = [
        State(state.phase, hero, enemies, chance)
        for enemies, picks in foes.apply_effects(state.enemies, effects, move)
        if aimed_as_stated(step, played, picks)
        and cancels_the_stated_attack(state, step, played, enemies)
    ]
    require(aimed, "these targets cannot be picked")
    return for_each_that_fits(aimed, lambda ready: [conclude(fight, ready, step, points, effects)])


def conclude(fight, state, step, points, effects):
    if step.action == "effect":
        return rules.ended_if_won(state)
    if step.action == "move":
        require(all(p.kind == "move" for p in points), "only move pays for this")
        if state.phase != "move":
            require(any(e.scope == "paid-for" for e in effects), "there is nothing to pay for")
            return state
        after = rules.pay_reserve(fight, state, points)
        require(after, "the reserve is not paid")
        return after
    if step.action == "attack":
        group = tuple(sorted(step.enemies))
        require(group in rules.beaten_groups(state, points), "the attack fails")
        return rules.defeat(fight, state, points, effects, group)
    result = rules.block(state, points, effects, step.enemies[0], step.attack)
    require(result and result[0] == step.action, f"this is no {step.action}")
    return result[1]
