"""Enemies: their armor and abilities, and what effects do to them."""

from itertools import combinations

from tests.oracle.state import changed, remembered, without
from tests.oracle.tokens import TOKENS
from tests.oracle.verbs import SCOPES_AFTER_POINTS

UNANSWERED = ("open", "hindered")


def has(enemy, ability):
    return ability in TOKENS[enemy.id].abilities


def attack_has(fight, enemy, attack, ability):
    """MK-C60."""
    city = {"brutal": "red-city", "poison": "green-city"}[ability]
    granted = fight.site == city and enemy.defender and attack.element == "physical"
    return granted or has(enemy, ability)


def resists(resistances, element):
    if element == "coldfire":
        return "fire" in resistances and "ice" in resistances
    return element in resistances


def fortification(enemy):
    return enemy.fortified + enemy.behind_walls


def armor(enemy, phase):
    """MK-C41, MK-C68."""
    token = TOKENS[enemy.id]
    pinned = phase == "attack" and all(attack.status == "blocked" for attack in enemy.attacks)
    return max(1, (token.armor if pinned else token.elusive_armor) + enemy.armor_change)


def icons(enemy):
    """What Cold Toughness counts."""
    token = TOKENS[enemy.id]
    if "arcane" in token.abilities:
        return 0
    colours = {"physical": 0, "fire": 1, "ice": 1, "coldfire": 2}
    elements = sum(colours[element] for element in {element for _, element in token.attacks})
    return len(token.abilities) + len(token.resistances) + elements


@remembered
def within_reach(enemies):
    return [i for i, enemy in enumerate(enemies) if not enemy.defeated and not enemy.replaced]


@remembered
def unanswered_attacks(enemies, statuses=UNANSWERED):
    return [
        (index, number)
        for index in within_reach(enemies)
        for number, attack in enumerate(enemies[index].attacks)
        if attack.status in statuses
    ]


@remembered
def with_attack(enemies, index, number, **changes):
    return changed(enemies, index, attacks=changed(enemies[index].attacks, number, **changes))


def ignores(enemy, colour):
    """MK-C40, MK-C71."""
    element = {"red": "fire", "blue": "ice"}.get(colour)
    return has(enemy, "arcane") or element in enemy.resistances


def suffer(enemy, change):
    match change.split("-"):
        case ["destroy"]:
            return enemy._replace(defeated=True)
        case ["stop"]:
            attacks = tuple(
                attack._replace(status="cancelled") if attack.status in UNANSWERED else attack
                for attack in enemy.attacks
            )
            return enemy._replace(attacks=attacks, summons=0)
        case ["lose", "fortification"]:
            return enemy._replace(fortified=False, behind_walls=False)
        case ["lose", "resistances"]:
            return enemy._replace(resistances=())
        case ["lose", element]:
            return enemy._replace(resistances=without(enemy.resistances, element))
        case ["armor", amount]:
            loss = int(amount)
        case ["quake", amount]:
            loss = int(amount) * (2 if fortification(enemy) else 1)
        case ["break"]:
            loss = len(TOKENS[enemy.id].resistances)
    return enemy._replace(armor_change=enemy.armor_change - loss)


def afflict(enemies, targets, effect):
    enemies = list(enemies)
    for index in targets:
        if not ignores(enemies[index], effect.colour):
            for change in effect.changes:
                enemies[index] = suffer(enemies[index], change)
    return tuple(enemies)


def groups(indices, largest):
    return [group for size in range(1, largest + 1) for group in combinations(indices, size)]


def target_choices(enemies, scope, move):
    reachable = within_reach(enemies)
    if scope == "one":
        return groups(reachable, 1)
    if scope == "one-unfortified":
        return [(index,) for index in reachable if not fortification(enemies[index])]
    if scope == "up-to-three":
        return groups(reachable, 3)
    paid_for = groups(reachable, len(reachable))
    return [group for group in paid_for if sum(range(len(group))) <= move]


def apply_effect(enemies, effect, move, last_picked):
    """Each result of an effect: the enemies afterwards, and what was picked."""
    if effect.scope in SCOPES_AFTER_POINTS:
        yield enemies, ()
    elif effect.scope == "site":
        yield tuple(enemy._replace(behind_walls=False) for enemy in enemies), ()
    elif effect.scope in ("all", "others"):
        spared = last_picked if effect.scope == "others" else ()
        yield afflict(enemies, set(within_reach(enemies)) - set(spared), effect), ()
    elif effect.scope == "one-attack":
        for index, number in unanswered_attacks(enemies):
            if not ignores(enemies[index], effect.colour):
                yield with_attack(enemies, index, number, status="cancelled"), (index,)
    else:
        for targets in target_choices(enemies, effect.scope, move):
            yield afflict(enemies, targets, effect), targets


@remembered
def apply_effects(enemies, effects, move=0):
    """Each result of the effects in order, with the picks of each. `move` buys extra targets."""
    results = [(enemies, ())]
    for effect in effects:
        results = [
            (after, (*picks, picked))
            for before, picks in results
            for after, picked in apply_effect(before, effect, move, picks[-1] if picks else ())
        ]
    return results
