"""Paying for move, influence and mana in thought, and what is then left for a fight."""

from enum import IntEnum
from typing import Annotated

from sim.core.compiling import compiled
from sim.core.records import Int8, Mask
from sim.core.references import clear_record, copy_record, lowest_bit
from sim.mage_knight.combat.kernel.terms import N_BASICS, N_FACES, Face, Origin
from sim.mage_knight.scenarios.kernel.bots.brain import Brain, Might
from sim.mage_knight.scenarios.kernel.bots.means import CARDS, FIRST_SKILL, Means
from sim.mage_knight.scenarios.kernel.bots.view import View, add_might
from sim.mage_knight.scenarios.kernel.bots.worths import crystal_worth
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_CRYSTALS, NONE

MOST_POINTS = 20
MAX_PLAYS = 14
MAX_PAYMENTS = 12
MOVE, INFLUENCE = 0, 1
NEVER = 1e9
"""The price of what cannot be paid."""
SIDEWAYS = -1
"""In place of a way."""


class Style(IntEnum):
    """What a payment tries to spare."""

    THRIFT = 0
    FIGHT = 1
    TALK = 2


N_STYLES = len(Style)


class Planned:
    way: Int8
    card: Int8
    """The place of the card that goes sideways or is discarded, or else the mana wanted."""


class Outlay:
    """Some plays, and what they leave."""

    left: Mask
    price: float
    bias: float
    """What the style adds to the price."""
    dice: Annotated[list[Int8], N_FACES]
    tokens: Annotated[list[Int8], N_FACES]
    crystals: Annotated[list[Int8], N_BASICS]
    die_uses: Int8
    unlimited: Int8
    n_plays: Int8
    n_payments: Int8
    plays: Annotated[list[Planned], MAX_PLAYS]
    payments: Annotated[list[Int8], MAX_PAYMENTS]
    """Each is an `Origin` times `N_FACES`, plus a face."""


class Tariff:
    """The best outlay for each number of points, or more."""

    most: int
    outlays: Annotated[list[Outlay], MOST_POINTS + 1]


class Till:
    """What a payment reads, and room to try one."""

    style: int
    wanted: Mask
    """The colours that would strengthen a fight."""
    means: Means
    trial: Outlay
    attempt: Outlay
    cheapest: Outlay


@compiled
def open_till(game: Game, view: View, till: Till, outlay: Outlay) -> None:
    """Start an outlay of nothing."""
    hero, means = game.heroes[view.seat], till.means
    clear_record(outlay)
    outlay.left = means.held
    outlay.die_uses = hero.turn.mana.die_uses + hero.turn.mana.wild_die_uses
    outlay.unlimited = hero.turn.mana.unlimited
    for face in range(N_FACES):
        outlay.dice[face], outlay.tokens[face] = game.source[face], hero.turn.mana.tokens[face]
    for colour in range(N_BASICS):
        outlay.crystals[colour] = hero.crystals[colour]
    till.style, till.wanted = Style.THRIFT, 0
    for rank in range(means.n_ranked):
        till.wanted |= 1 << means.items[means.ranked[rank]].profile.colour


@compiled
def pay_directly(brain: Brain, view: View, till: Till, outlay: Outlay, colour: int) -> bool:
    has_gold = colour < N_BASICS and till.means.faces >> Face.GOLD & 1
    if not till.means.faces >> colour & 1 or outlay.n_payments >= MAX_PAYMENTS:
        return False
    face, origin = colour, Origin.TOKEN.value
    sparing = brain.fight.sparing_mana * (till.style == Style.FIGHT)
    if outlay.unlimited >> colour & 1:
        origin = Origin.UNLIMITED.value
    elif outlay.tokens[colour] or (has_gold and outlay.tokens[Face.GOLD]):
        face = colour if outlay.tokens[colour] else Face.GOLD.value
        outlay.tokens[face] -= 1
        outlay.price += brain.price.die / 2
    else:
        face = colour if outlay.dice[colour] or not has_gold else Face.GOLD.value
        die = crystal = NEVER
        die_bias = crystal_bias = 0.0
        if outlay.die_uses and outlay.dice[face]:
            die = brain.price.die
            for other in range(N_BASICS):
                if till.wanted >> other & 1 and (
                    outlay.dice[other] or has_gold * outlay.dice[Face.GOLD]
                ):
                    die_bias = max(die_bias, sparing * (1 if outlay.crystals[other] else 2))
        if colour < N_BASICS and outlay.crystals[colour]:
            crystal = crystal_worth(brain, view, outlay.crystals[colour] - 1)
            crystal_bias = sparing * (till.wanted >> colour & 1)
        if min(die, crystal) >= NEVER:
            return False
        if die + die_bias <= crystal + crystal_bias:
            origin = Origin.DIE.value
            outlay.dice[face] -= 1
            outlay.die_uses -= 1
            outlay.price += die
            outlay.bias += die_bias
        else:
            face, origin = colour, Origin.CRYSTAL.value
            outlay.crystals[colour] -= 1
            outlay.price += crystal
            outlay.bias += crystal_bias
    outlay.payments[outlay.n_payments] = origin * N_FACES + face
    outlay.n_payments += 1
    return True


@compiled
def _style_bias(brain: Brain, till: Till, item: int) -> float:
    profile = till.means.items[item].profile
    if till.style == Style.FIGHT:
        return brain.fight.sparing * (profile.plain.total + profile.powered.total) / 2
    if till.style == Style.TALK:
        return brain.fight.sparing_talk * (profile.plain.influence + profile.powered.influence) / 2
    return 0.0


@compiled
def _use_up(brain: Brain, till: Till, outlay: Outlay, items: Mask) -> None:
    outlay.left &= ~items
    while items:
        item = lowest_bit(items)
        items &= items - 1
        outlay.price += till.means.items[item].price
        outlay.bias += _style_bias(brain, till, item)


@compiled
def _note_play(outlay: Outlay, way: int, card: int) -> None:
    outlay.plays[outlay.n_plays].way, outlay.plays[outlay.n_plays].card = way, card
    outlay.n_plays += 1


@compiled
def _cheapest_card(brain: Brain, till: Till, cards: Mask) -> int:
    best, least = NONE, NEVER
    while cards:
        item = lowest_bit(cards)
        cards &= cards - 1
        price = till.means.items[item].price + _style_bias(brain, till, item)
        if price < least:
            best, least = item, price
    return best


@compiled
def _make_mana(
    table: Table, brain: Brain, view: View, till: Till, outlay: Outlay, index: int, colour: int
) -> bool:
    way = till.means.ways[index]
    use = table.deeds.uses[way.use]
    for face in range(N_FACES):
        for _ in range(way.mana[face]):
            if not pay_directly(brain, view, till, outlay, face):
                return False
    for _ in range(use.takes_dice):
        face = N_FACES - 1
        while face >= 0 and not outlay.dice[face]:
            face -= 1
        if face < 0:
            return False
        outlay.dice[face] -= 1
    for face in range(N_FACES):
        outlay.tokens[face] += use.tokens[face]
    outlay.tokens[colour] += use.free_tokens
    for face in range(N_BASICS):
        gained = use.crystals[face] + use.free_crystals * (face == colour)
        outlay.tokens[face] += max(0, outlay.crystals[face] + gained - MAX_CRYSTALS)
        outlay.crystals[face] = min(MAX_CRYSTALS, outlay.crystals[face] + gained)
    outlay.die_uses += use.extra_dice + use.wild_dice
    outlay.unlimited |= use.unlimited
    outlay.price += way.price
    _use_up(brain, till, outlay, way.items)
    _note_play(outlay, index, colour)
    return pay_directly(brain, view, till, outlay, colour)


@compiled
def pay(table: Table, brain: Brain, view: View, till: Till, outlay: Outlay, colour: int) -> bool:
    """One mana, from an item that makes it if there is no other."""
    if pay_directly(brain, view, till, outlay, colour):
        return True
    means, best, attempt = till.means, till.cheapest, till.attempt
    best.price, best.bias = NEVER, 0.0
    for maker in range(means.n_makers if outlay.n_plays < MAX_PLAYS - 1 else 0):
        way = means.ways[means.makers[maker]]
        if way.helps >> colour & 1 and not way.items & ~outlay.left:
            copy_record(attempt, outlay)
            is_paid = _make_mana(table, brain, view, till, attempt, means.makers[maker], colour)
            if is_paid and attempt.price + attempt.bias < best.price + best.bias:
                copy_record(best, attempt)
    if best.price >= NEVER:
        return False
    copy_record(outlay, best)
    return True


@compiled
def play(table: Table, brain: Brain, view: View, till: Till, outlay: Outlay, index: int) -> bool:
    """Add a way to an outlay, which is spoilt if the way cannot be paid."""
    way = till.means.ways[index]
    if way.items & ~outlay.left or way.discards > 1:
        return False
    _use_up(brain, till, outlay, way.items)
    outlay.price += way.price
    for face in range(N_FACES):
        for _ in range(way.mana[face]):
            if not pay(table, brain, view, till, outlay, face):
                return False
    card = NONE
    if way.discards:
        card = _cheapest_card(brain, till, outlay.left & CARDS)
        if card == NONE:
            return False
        _use_up(brain, till, outlay, 1 << card)
    if outlay.n_plays >= MAX_PLAYS:
        return False
    _note_play(outlay, index, card)
    return True


@compiled
def _offer(tariff: Tariff, points: int, outlay: Outlay) -> None:
    points = min(points, MOST_POINTS)
    best = tariff.outlays[points]
    if outlay.price + outlay.bias < best.price + best.bias:
        copy_record(best, outlay)
        tariff.most = max(tariff.most, points)


@compiled
def fill_tariff(
    table: Table,
    brain: Brain,
    view: View,
    till: Till,
    start: Outlay,
    kind: int,
    points: int,
    tariff: Tariff,
) -> None:
    """A knapsack over the items, from an outlay that has some `points` of this `kind` already."""
    means, trial = till.means, till.trial
    for amount in range(MOST_POINTS + 1):
        tariff.outlays[amount].price, tariff.outlays[amount].bias = NEVER, 0.0
    tariff.most = 0
    _offer(tariff, points, start)
    first = 0
    while first < means.n_ways:
        stop = first + 1
        while stop < means.n_ways and means.ways[stop].item == means.ways[first].item:
            stop += 1
        for amount in range(min(tariff.most, MOST_POINTS - 1), points - 1, -1):
            base = tariff.outlays[amount]
            for index in range(first, stop if base.price < NEVER else first):
                way = means.ways[index]
                if way.points[kind] and not way.items & ~base.left:
                    copy_record(trial, base)
                    if play(table, brain, view, till, trial, index):
                        _offer(tariff, amount + way.points[kind], trial)
        first = stop
    for amount in range(points, MOST_POINTS):
        base = tariff.outlays[amount]
        if base.price < NEVER and base.left & CARDS and base.n_plays < MAX_PLAYS:
            card = _cheapest_card(brain, till, base.left & CARDS)
            copy_record(trial, base)
            _use_up(brain, till, trial, 1 << card)
            _note_play(trial, SIDEWAYS, card)
            _offer(tariff, amount + 1, trial)
    for amount in range(tariff.most, 0, -1):
        _offer(tariff, amount - 1, tariff.outlays[amount])


@compiled
def muster(
    table: Table, brain: Brain, view: View, till: Till, outlay: Outlay, items: Mask, might: Might
) -> float:
    """Sum the might of some items that an outlay leaves, and return the price of using it all."""
    means, trial = till.means, till.trial
    clear_record(might)
    copy_record(trial, outlay)
    trial.price, trial.n_plays, trial.n_payments = 0.0, 0, 0
    trial.left &= items
    for rank in range(means.n_ranked):
        item = means.ranked[rank]
        profile = means.items[item].profile
        if trial.left >> item & 1:
            trial.left &= ~(1 << item)
            is_powered = pay(table, brain, view, till, trial, profile.colour)
            add_might(might, profile.powered if is_powered else profile.plain, 1.0)
            trial.price += means.items[item].price
    rest = trial.left
    while rest:
        item = lowest_bit(rest)
        rest &= rest - 1
        plain = means.items[item].profile.plain
        add_might(might, plain, 1.0)
        trial.price += means.items[item].price * (plain.total > 0)
    return trial.price


@compiled
def without_units(items: Mask) -> Mask:
    return items & (CARDS | -1 << FIRST_SKILL)
