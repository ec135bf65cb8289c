"""The steps of a fight: moving, attacking, blocking, taking damage, chance and the result.

The deeds of a step have already been played. Its function takes the state with the hero as they
left them and the enemies as their effects left them, then the step's points and effects.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

from tests.oracle import foes, mana
from tests.oracle.deeds import glory, may_take_part
from tests.oracle.notation import BASIC_COLOURS, FACES
from tests.oracle.state import PHASES, State, changed, minus, plus, remembered, without
from tests.oracle.tokens import CITIES, HERO_ARMOR, TOKENS
from tests.oracle.troops import UNITS

EFFICIENT_BLOCKS = {
    "physical": ("physical", "fire", "ice", "coldfire"),
    "fire": ("ice", "coldfire"),
    "ice": ("fire", "coldfire"),
    "coldfire": ("coldfire",),
}


def total(points, kind):
    return sum(p.amount + p.bonus for p in points if p.kind == kind)


def counted(points, enemies, blocked=None):
    """The amount of the points, with what they count among the enemies."""
    if points.trait == "+icons":
        return points.amount + foes.icons(enemies[blocked])
    if points.trait == "+enemies-twice":
        return points.amount + 2 * sum(not e.defeated and not e.summoned for e in enemies)
    return points.amount


def ambush_choices(points, lasting, kind):
    """The points with Ambush's bonus on each card that could take it."""
    bonus = lasting.count("ambush") * (1 if kind == "attack" else 2)
    cards = [i for i, p in enumerate(points) if p.on_card and p.kind == kind] if bonus else []
    return [changed(points, i, bonus=points[i].bonus + bonus) for i in cards] or [points]


def after_ambush(hero, points):
    if "ambush" in hero.lasting and any(
        p.on_card and p.kind in ("attack", "block") for p in points
    ):
        return hero._replace(lasting=without(hero.lasting, "ambush"))
    return hero


def effective(efficient_and_amount):
    """MK-C35, MK-C43."""
    sums = [0, 0]
    for efficient, amount in efficient_and_amount:
        sums[efficient] += amount
    return sums[True] + sums[False] // 2


def pay_reserve(fight, state, points):
    if "reserve-paid" not in state.hero.lasting and total(points, "move") >= fight.reserve:
        return state._replace(hero=state.hero.gaining("reserve-paid"))
    return None


def attack_parts(phase, lasting, enemies, points):
    """Triples of element, reach and amount, or None if some points cannot attack."""
    parts = [
        (p.element, p.reach, counted(p, enemies) + p.bonus) for p in points if p.kind == "attack"
    ]
    if len(parts) < len(points):
        if "agility" not in lasting or any(p.kind not in ("attack", "move") for p in points):
            return None
        move = total(points, "move")
        if phase != "attack" and "ranged-agility" in lasting and "all-siege" not in lasting:
            parts.append(("physical", "ranged", move // 2))
        else:
            parts.append(("physical", "melee", move))
    if "all-siege" in lasting:
        parts = [(element, "siege", amount) for element, _, amount in parts]
    if "all-coldfire" in lasting:
        parts = [("coldfire", reach, amount) for _, reach, amount in parts]
    if "sword" in lasting and phase == "attack":
        parts = [(e, reach, 2 * n if e == "physical" else n) for e, reach, n in parts]
    return parts


@cache
def defence(group, phase):
    """The armor of a group, the elements that it resists and the reaches that may attack it."""
    resisted = {e for e in EFFICIENT_BLOCKS for foe in group if foes.resists(foe.resistances, e)}
    level = max(foes.fortification(enemy) for enemy in group)
    reaches = ("melee", "ranged", "siege")[0 if phase == "attack" else 1 + level :]
    return sum(foes.armor(enemy, phase) for enemy in group), resisted, reaches


def beaten_groups(state, points):
    """The groups that the points defeat (MK-C32 to MK-C39)."""
    return _beaten_groups(state.phase, state.hero.lasting, state.enemies, points)


@remembered
def _beaten_groups(phase, lasting, enemies, points):
    choices = ambush_choices(points, lasting, "attack")
    attacks = [attack_parts(phase, lasting, enemies, choice) for choice in choices]
    if attacks[0] is None:
        return []
    reachable, beaten = foes.within_reach(enemies), []
    for group in foes.groups(reachable, len(reachable)):
        armor, resisted, reaches = defence(tuple([enemies[i] for i in group]), phase)
        for parts in attacks:
            strength = effective([(element not in resisted, n) for element, _, n in parts])
            if strength >= armor and all(reach in reaches for _, reach, _ in parts):
                beaten.append(group)
                break
    return beaten


def defeat(fight, state, points, effects, group):
    enemies = tuple(
        enemy._replace(defeated=True) if index in group else enemy
        for index, enemy in enumerate(state.enemies)
    )
    hero = after_ambush(state.hero, points)
    later = [effect.changes for effect in effects if effect.scope == "later"]
    if ("wound",) in later:
        hero = fight.wounded(hero, later.count(("wound",)), state.phase)
    dice = sum(changes[1] for changes in later if changes[0] == "roll")
    phase = "ranged" if state.phase == "opening" else state.phase
    return ended_if_won(State(phase, hero, enemies, (("wounds", dice),) if dice else ()))


def ended_if_won(state):
    if all(enemy.defeated or enemy.summoned for enemy in state.enemies):
        return state._replace(phase="after")
    return state


@remembered
def block_strength(lasting, enemies, points, index, attack):
    """The effective block, or None if some points cannot block."""
    swift = foes.has(enemies[index], "swift")
    efficient = EFFICIENT_BLOCKS[attack.element]
    converted = []
    if any(p.kind == "influence" for p in points):
        elements = [e for e in EFFICIENT_BLOCKS if f"{e}-diplomacy" in lasting]
        if not elements:
            return None
        converted = [(any(e in efficient for e in elements), total(points, "influence"))]

    def worth(p):
        doubling = 2 if swift and p.trait == "antiswift" else 1
        return p.element in efficient, (counted(p, enemies, index) + p.bonus) * doubling

    return max(
        effective([worth(p) for p in choice if p.kind == "block"] + converted)
        for choice in ambush_choices(points, lasting, "block")
    )


def block(state, points, effects, index, number):
    """`block` or `hinder` and the state afterwards, or None (MK-C42 to MK-C46, MK-C69)."""
    enemy = state.enemies[index]
    attack = enemy.attacks[number]
    kinds = {p.kind for p in points}
    strength = block_strength(state.hero.lasting, state.enemies, points, index, attack)
    if attack.status != "open" or strength is None or "attack" in kinds:
        return None
    if "move" in kinds and not foes.has(enemy, "cumbersome"):
        return None
    value = max(0, attack.value - total(points, "move") - total(points, "weaken"))
    success = strength >= value * (2 if foes.has(enemy, "swift") else 1)
    if not success and value == attack.value and all(e.scope != "blocked" for e in effects):
        return None
    outcome = {"status": "blocked"} if success else {"status": "hindered", "value": value}
    enemies = foes.with_attack(state.enemies, index, number, **outcome)
    hero = after_ambush(state.hero, points)
    for effect in effects:
        if effect.scope == "blocked" or (success and effect.scope == "fully-blocked"):
            enemies = foes.afflict(enemies, [index], effect)
        elif success and effect.scope == "later":
            hero = hero.gaining(*effect.changes)
    return "block" if success else "hinder", ended_if_won(State("block", hero, enemies))


def absorb(hero, index, damage, element, poison, paralyze):
    """The hero and the damage left once a unit has taken its share (MK-C52 to MK-C57)."""
    unit = hero.units[index]
    protected = unit.banner == "banner-of-protection"
    armor = UNITS[unit.id].armor + glory(hero, unit) + protected
    resistances = UNITS[unit.id].resistances + (("fire", "ice") if protected else ())
    if "units-resist" in hero.lasting or foes.resists(resistances, element):
        damage -= armor
        if damage <= 0:
            return hero.with_unit(index, damaged=True), 0
    harm = {"destroyed": True} if paralyze else {"wounds": 2 if poison else 1}
    return hero.with_unit(index, **harm), max(0, damage - armor)


def damage_assignments(fight, state, index, number):
    """Each order of units that could take an attack, and the state afterwards (MK-C49, MK-C50)."""
    enemy = state.enemies[index]
    attack = enemy.attacks[number]
    poison = foes.attack_has(fight, enemy, attack, "poison")
    paralyze = foes.has(enemy, "paralyze")
    units_shielded = foes.has(enemy, "assassination") or "heat" in state.hero.lasting
    enemies = foes.with_attack(state.enemies, index, number, status="dealt")

    def assign(hero, damage, order):
        wounds = -(-damage // HERO_ARMOR[fight.level])
        hurt = fight.wounded(hero, wounds, "damage")
        if poison:
            hurt = hurt._replace(wounds=hurt.wounds + wounds)
        if paralyze and wounds:
            hurt = hurt.with_only_wounds()
        yield order, State("damage", hurt, enemies)
        for i, unit in enumerate(hero.units if damage and not units_shielded else ()):
            if may_take_part(fight, "damage", unit) and not unit.damaged:
                after, left = absorb(hero, i, damage, attack.element, poison, paralyze)
                yield from assign(after, left, (*order, i))

    brutal = foes.attack_has(fight, enemy, attack, "brutal")
    return assign(state.hero, attack.value * (2 if brutal else 1), ())


def begin_summons(fight, state):
    """MK-C47. Where a city strengthens only some tokens, the defenders draw first."""
    enemies, left, draws = state.enemies, len(fight.brown_pile), Counter()
    in_city = fight.site in CITIES
    for index in sorted(foes.within_reach(enemies), key=lambda i: not enemies[i].defender):
        drawn = min(enemies[index].summons, left)
        if drawn:
            left -= drawn
            draws["summon" if enemies[index].defender or not in_city else "summon-plain"] += drawn
            enemies = changed(enemies, index, replaced=True)
    return State("block", state.hero, enemies, tuple(draws.items()))


def next_phase(fight, state):
    """The state once the player has passed, or None if something is left to do."""
    if state.pending or mana.owes_mana(state.hero):
        return None
    if state.phase == "move" and "reserve-paid" not in state.hero.lasting:
        return None
    if state.phase in ("opening", "ranged"):
        return begin_summons(fight, state)
    if state.phase != "damage":
        return state._replace(phase=PHASES[PHASES.index(state.phase) + 1])
    if foes.unanswered_attacks(state.enemies):
        return None
    enemies = tuple(e._replace(replaced=False) for e in state.enemies if not e.summoned)
    return State("attack", state.hero, enemies)


def odds(equally_likely):
    counts = Counter(tuple(sorted(result)) for result in equally_likely)
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


@cache
def rolls(dice):
    return odds(product(FACES, repeat=dice))


def chance_results(fight, state):
    """The probability of each multiset that the pending chance can give."""
    name, count = state.pending[0]
    if name == "draw":
        return odds(combinations(state.hero.draw_pile, count))
    if name in ("source", "crystals"):
        return rolls(count)
    if name == "wounds":
        return odds(product(("wound", "safe", "safe"), repeat=count))
    pile = fight.brown_pile
    for enemy in state.enemies:
        if enemy.summoned:
            pile = minus(pile, enemy.id)
    return odds(combinations(pile, count))


def after_chance(fight, state, drawn):
    (name, _), pending = state.pending[0], state.pending[1:]
    hero, enemies = state.hero, state.enemies
    if name == "draw":
        for card in drawn:
            hero = hero._replace(hand=plus(hero.hand, card), draw_pile=minus(hero.draw_pile, card))
    elif name == "source":
        hero = hero._replace(source=plus(hero.source, *drawn))
    elif name == "crystals":
        hero = mana.with_crystals(hero, *(face for face in drawn if face in BASIC_COLOURS))
        hero = hero._replace(card_fame=hero.card_fame + drawn.count("black"))
        if "gold" in drawn:
            pending = (("choose-crystals", drawn.count("gold")), *pending)
    elif name == "wounds":
        hero = fight.wounded(hero, drawn.count("wound"), state.phase)
    else:
        enemies += tuple(fight.enemy(token, name == "summon", summoned=True) for token in drawn)
    return State(state.phase, hero, enemies, pending)


def crystal_choices(state):
    """Each choice of crystals for the gold dice just rolled, and the state afterwards."""
    _, count = state.pending[0]
    for choice in odds(product(BASIC_COLOURS, repeat=count)):
        hero = mana.with_crystals(state.hero, *choice)
        yield choice, state._replace(hero=hero, pending=state.pending[1:])


def outcome(fight, state):
    """The ten measures, in the order of `MEASURES`."""
    hero, lasting = state.hero, state.hero.lasting
    at_start = fight.start.hero.units
    foes_faced = [enemy for enemy in state.enemies if not enemy.summoned]
    defeated = [enemy for enemy in foes_faced if enemy.defeated]
    ring_fame = sum(lasting.count(f"{c}-ring") * lasting.count(f"{c}-spell") for c in BASIC_COLOURS)
    return (
        int(len(defeated) == len(foes_faced)),
        sum(TOKENS[enemy.id].fame for enemy in defeated),
        0 if "wounds-vanish" in lasting else hero.wounds,
        sum(unit.destroyed for unit in hero.units),
        sum(unit.wounds > 0 for unit in hero.units) - sum(unit.wounds > 0 for unit in at_start),
        hero.cards_trashed,
        0 if "crystals-return" in lasting else hero.crystals_spent,
        sum(unit.spent for unit in hero.units) - sum(unit.spent for unit in at_start),
        hero.cards_played,
        hero.card_fame + ring_fame + lasting.count("fame-per-enemy") * len(defeated),
    )
