"""Turning deals into the kernel's fights, with equivalent hands and Sources merged."""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from sim.core.records import Records, zeros
from sim.core.streams import Indices
from sim.mage_knight.combat.kernel.records import Fight
from sim.mage_knight.combat.kernel.terms import MAX_ENEMIES
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.packing import counts
from sim.mage_knight.combat.situation import Lineup
from sim.mage_knight.combat.sources import appetites, plainest
from sim.mage_knight.combat.unknowns import Bag, Deals, numbered
from sim.mage_knight.content import WOUND

_MOST_KEYS_A_DEAL = 8


class Picks(NamedTuple):
    """Some rows, and the place among them of each deal's."""

    rows: Indices
    places: Indices


def exact_fight(packed: PackedSituation, lineup: Lineup, hand: Bag, source: Bag) -> Records:
    """One fight, with nothing merged."""
    holdings = _holdings(packed, [hand])
    return fights_of(holdings, _enemy_rows(packed, [lineup]), np.array([counts(source)]))


def merged_fights(packed: PackedSituation, deals: Deals) -> tuple[Records, Indices]:
    """The distinct fights among the deals, and the place of each deal's fight.

    Cards that can only go sideways are alike, and so are dice that nothing in a hand can use.
    """
    if len(deals.weight) == 1:
        only = (
            deals.lineups[deals.lineup[0]],
            deals.hands[deals.hand[0]],
            deals.sources[deals.source[0]],
        )
        return exact_fight(packed, *only), np.zeros(1, np.int64)
    blanks = blank_cards(packed)
    hands, hand_of = numbered([_with_first_blanks(hand, blanks) for hand in deals.hands])
    return distinct_fights(
        packed,
        Picks(_enemy_rows(packed, deals.lineups), deals.lineup),
        Picks(_holdings(packed, hands), hand_of[deals.hand]),
        Picks(np.array([counts(source) for source in deals.sources]), deals.source),
    )


def distinct_fights(
    packed: PackedSituation, lineups: Picks, held: Picks, showing: Picks
) -> tuple[Records, Indices]:
    """The same for deals in numbers: rows of tokens, holdings, and dice counted by face."""
    holdings, holding_of = distinct_rows(held.rows)
    start = packed.array[0]["start"]
    items = holdings[:, 0] | holdings[:, 1] | start["ready"] | start["offer"]
    distinct_appetites, appetite_of = distinct_rows(appetites(packed, items))
    dice, dice_of = distinct_rows(plainest(packed, showing.rows, distinct_appetites))

    holding = holding_of[held.places]
    source = dice_of[appetite_of[holding] * len(showing.rows) + showing.places]
    sizes = (len(lineups.rows), len(holdings), len(dice))
    keys = np.ravel_multi_index((lineups.places, holding, source), sizes)
    distinct, fight_of = _distinct_keys(keys, prod(sizes))
    lineup, holding, source = np.unravel_index(distinct, sizes)
    return fights_of(holdings[holding], lineups.rows[lineup], dice[source]), fight_of


def _distinct_keys(keys: Indices, n_possible: int) -> tuple[Indices, Indices]:
    """What `np.unique` gives, without sorting where most keys occur."""
    if n_possible > _MOST_KEYS_A_DEAL * len(keys):
        return np.unique(keys, return_inverse=True)
    occurs = np.zeros(n_possible, np.bool_)
    occurs[keys] = True
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[keys]


def distinct_rows(rows: Indices) -> Picks:
    """What `np.unique` gives along the first axis, many times faster."""
    order = np.lexsort(rows.T[::-1])
    ordered = rows[order]
    is_new = np.ones(len(rows), np.bool_)
    is_new[1:] = (ordered[1:] != ordered[:-1]).any(axis=1)
    places = np.empty(len(rows), np.int64)
    places[order] = np.cumsum(is_new) - 1
    return Picks(ordered[is_new], places)


def fights_of(holdings: Indices, enemies: Indices, dice: Indices) -> Records:
    fights = zeros(Fight, len(holdings))
    fights["hand"], fights["draw_pile"], fights["hand_wounds"] = holdings.T
    fights["n_enemies"] = (enemies >= 0).sum(axis=1)
    fights["enemies"][:, : enemies.shape[1]] = enemies
    fights["dice"] = dice
    return fights


def _enemy_rows(packed: PackedSituation, lineups: list[Lineup]) -> Indices:
    rows = np.full((len(lineups), MAX_ENEMIES), -1)
    for row, lineup in zip(rows, lineups, strict=True):
        packed.tokens.check_summons(lineup)
        row[: len(lineup)] = [packed.tokens.numbers[opponent] for opponent in lineup]
    return rows


def _holdings(packed: PackedSituation, hands: Sequence[Bag]) -> Indices:
    """For each hand, its mask, that of its draw pile, and the wounds in it."""
    deck = Counter(packed.inventory.deck if packed.can_draw else ())
    wounds_in_deck = deck.pop(WOUND, 0)
    is_dealt, whole_deck = packed.situation.hand is None, packed.mask_of(deck)
    copies = {item.id: mask for item, mask in packed.masks.items() if item.kind == "card"}
    rows = []
    for hand in hands:
        held, wounds = 0, hand.count(WOUND)
        for id_ in hand:
            free = copies.get(id_, 0) & ~held
            held |= free & -free
        pile = whole_deck & ~held if is_dealt else packed.mask_of(deck, taken=held)
        if wounds_in_deck:
            pile |= packed.mask_of({WOUND: wounds_in_deck - wounds * is_dealt})
        rows.append((held, pile, wounds))
    return np.array(rows)


def blank_cards(packed: PackedSituation) -> list[str]:
    """The cards of a dealt deck that can only go sideways."""
    used = {item.id for way in packed.ways for item in way.items if item.kind == "card"}
    dealt = packed.situation.deck if packed.situation.hand is None else ()
    return [id_ for id_ in dealt if id_ not in used and id_ != WOUND]


def _with_first_blanks(hand: Bag, blanks: list[str]) -> Bag:
    others = [id_ for id_ in hand if id_ not in blanks]
    return (*others, *blanks[: len(hand) - len(others)])
