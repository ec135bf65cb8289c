"""Effects that stay in force beyond their turn: on rivals, and those passed on."""

from sim.core.compiling import compiled
from sim.core.references import copy_record
from sim.mage_knight.combat.kernel.terms import N_BASICS
from sim.mage_knight.scenarios.kernel.decisions import push
from sim.mage_knight.scenarios.kernel.deeds.gains import gain_tokens
from sim.mage_knight.scenarios.kernel.deeds.records import Standing
from sim.mage_knight.scenarios.kernel.deeds.terms import MAX_STANDING, Job, Op
from sim.mage_knight.scenarios.kernel.heroes import are_rivals, take_wounds
from sim.mage_knight.scenarios.kernel.state import Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_SKILLS, NONE, Cause


@compiled
def stand(table: Table, game: Game, seat: int, index: int, colour: int) -> None:
    """Put a step in force. Alone, a hero passes a follow-up on to its own next turn."""
    effects, op = game.heroes[seat].effects, table.deeds.steps[index].op
    if effects.n_standing < MAX_STANDING:
        standing = effects.standing[effects.n_standing]
        effects.n_standing += 1
        standing.step, standing.colour, standing.turns_left = index, colour, 1
        if op == Op.HOLD_DIE or op == Op.CURSE:
            standing.turns_left = NONE
        elif game.n_seats == 1 and (op == Op.PASS_ON or op == Op.OVERLOAD):
            standing.turns_left = 2


@compiled
def lift(hero: Hero, place: int) -> None:
    effects = hero.effects
    effects.n_standing -= 1
    for later in range(place, effects.n_standing):
        copy_record(effects.standing[later], effects.standing[later + 1])


@compiled
def age_standing(table: Table, game: Game, seat: int) -> None:
    """MK-G23: the seat's place in the order has come round, or its extra turn is due."""
    hero = game.heroes[seat]
    for place in range(hero.effects.n_standing - 1, -1, -1):
        standing = hero.effects.standing[place]
        standing.turns_left -= standing.turns_left > 0
        if not standing.turns_left:
            if table.deeds.steps[standing.step].op == Op.FREEZE:
                push(game, Job.FREEZE_ENDS, seat, 0, 0)
            lift(hero, place)


@compiled
def serves(game: Game, standing: Standing, owner: int, seat: int) -> bool:
    """Whether a follow-up is open to a seat."""
    return standing.turns_left == 1 and (owner != seat or game.n_seats == 1)


@compiled
def feel_standing(table: Table, game: Game, seat: int) -> None:
    """As a turn starts."""
    hero, turn = game.heroes[seat], game.heroes[seat].turn
    for owner in range(game.n_seats):
        effects = game.heroes[owner].effects
        for place in range(effects.n_standing):
            standing = effects.standing[place]
            step, loan = table.deeds.steps[standing.step], _loan_of(table, standing)
            if loan != NONE and serves(game, standing, owner, seat) and hero.n_skills < MAX_SKILLS:
                hero.skills[hero.n_skills] = loan
                hero.n_skills += 1
            elif step.op == Op.HOLD_DIE and owner == seat:
                gain_tokens(table, game, seat, standing.colour, step.amount)
            elif step.op == Op.FREEZE and are_rivals(table, seat, owner):
                turn.mana.die_uses = 0
            elif step.op == Op.HINDER and are_rivals(table, seat, owner):
                for terrain in range(table.atlas.n_terrains):
                    cost = turn.costs[terrain]
                    turn.costs[terrain] = max(cost, min(step.detail, cost + step.amount))


@compiled
def punish_mana(table: Table, game: Game, seat: int, colour: int) -> None:
    own = game.heroes[seat].turn.effects
    for owner in range(game.n_seats):
        effects = game.heroes[owner].effects
        for place in range(effects.n_standing if are_rivals(table, seat, owner) else 0):
            standing = effects.standing[place]
            op = table.deeds.steps[standing.step].op
            if op == Op.CURSE and standing.colour == colour and not own.is_cursed:
                own.is_cursed = 1
                take_wounds(table, game, seat, 1, 0, Cause.RIVAL)
            elif (
                op == Op.EXPLOIT and not (own.colours_punished | 1 << standing.colour) >> colour & 1
            ):
                own.colours_punished |= 1 << colour
                take_wounds(table, game, seat, 1, 0, Cause.RIVAL)


@compiled
def take_overload(table: Table, game: Game, seat: int) -> int:
    """The points that the powered card now being played gains, which uses them up."""
    colours = game.heroes[seat].turn.effects.powered_with
    for owner in range(game.n_seats if colours else 0):
        effects = game.heroes[owner].effects
        for place in range(effects.n_standing):
            standing = effects.standing[place]
            step = table.deeds.steps[standing.step]
            fits = step.op == Op.OVERLOAD and colours >> standing.colour & 1
            if fits and serves(game, standing, owner, seat):
                take_up(table, game, owner, place)
                return step.amount
    return 0


@compiled
def _loan_of(table: Table, standing: Standing) -> int:
    """The skill by which a fight can use it, or NONE."""
    step = table.deeds.steps[standing.step]
    if step.op == Op.OVERLOAD and standing.colour < N_BASICS:
        return step.mask + standing.colour
    return step.mask if step.op == Op.PASS_ON else NONE


@compiled
def take_up(table: Table, game: Game, owner: int, place: int) -> None:
    """A follow-up is used, and so is its loan, which several may hold in a joint assault."""
    loan = _loan_of(table, game.heroes[owner].effects.standing[place])
    for seat in range(game.n_seats):
        hero = game.heroes[seat]
        for held in range(hero.n_skills):
            hero.used_skills |= (hero.skills[held] == loan) << held
    lift(game.heroes[owner], place)


@compiled
def settle_loan(table: Table, game: Game, seat: int, loan: int) -> None:
    """A fight has used it."""
    for owner in range(game.n_seats):
        effects = game.heroes[owner].effects
        for place in range(effects.n_standing):
            standing = effects.standing[place]
            if _loan_of(table, standing) == loan and serves(game, standing, owner, seat):
                take_up(table, game, owner, place)
                return


@compiled
def return_loans(table: Table, hero: Hero) -> None:
    while hero.n_skills and hero.skills[hero.n_skills - 1] >= table.deeds.first_loan:
        hero.n_skills -= 1
        hero.used_skills &= ~(1 << hero.n_skills)
