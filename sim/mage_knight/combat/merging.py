"""Turning deals into the kernel's fights, with equivalent hands and Sources merged."""

from collections import Counter

import numpy as np

from sim.core.records import Records, zeros
from sim.core.streams import Indices
from sim.mage_knight.combat.kernel.records import Fight
from sim.mage_knight.combat.kernel.terms import MAX_ENEMIES
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.packing import counts
from sim.mage_knight.combat.situation import Lineup
from sim.mage_knight.combat.sources import appetites, plainest
from sim.mage_knight.combat.unknowns import Bag, Deals
from sim.mage_knight.content import WOUND

_Holding = tuple[int, int, int]
"""The masks of a hand and its draw pile, and the wounds in that hand."""


def exact_fight(packed: PackedSituation, lineup: Lineup, hand: Bag, source: Bag) -> Records:
    """One fight, with nothing merged."""
    holdings = np.array([_holding(packed, hand)])
    return _fights(holdings, _enemy_rows(packed, [lineup]), np.array([counts(source)]))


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
    blanks = _blank_cards(packed)
    held = np.array([_holding(packed, _with_first_blanks(hand, blanks)) for hand in deals.hands])
    holdings, holding_of = np.unique(held, axis=0, return_inverse=True)
    start = packed.array[0]["start"]
    items = holdings[:, 0] | holdings[:, 1] | start["ready"] | start["offer"]
    distinct_appetites, appetite_of = np.unique(
        appetites(packed, items), axis=0, return_inverse=True
    )
    showing = np.array([counts(source) for source in deals.sources])
    alike = np.concatenate([plainest(packed, showing, each) for each in distinct_appetites])
    dice, dice_of = np.unique(alike, axis=0, return_inverse=True)

    holding = holding_of.ravel()[deals.hand]
    source = dice_of.ravel()[appetite_of.ravel()[holding] * len(showing) + deals.source]
    sizes = (len(deals.lineups), len(holdings), len(dice))
    keys = np.ravel_multi_index((deals.lineup, holding, source), sizes)
    distinct, fight_of = np.unique(keys, return_inverse=True)
    lineup, holding, source = np.unravel_index(distinct, sizes)
    enemies = _enemy_rows(packed, deals.lineups)
    return _fights(holdings[holding], enemies[lineup], dice[source]), fight_of


def _fights(holdings: Indices, enemies: Indices, dice: Indices) -> Records:
    fights = zeros(Fight, len(holdings))
    fights["hand"], fights["draw_pile"], fights["hand_wounds"] = holdings.T
    fights["n_enemies"] = (enemies >= 0).sum(axis=1)
    fights["enemies"] = enemies
    fights["dice"] = dice
    return fights


def _enemy_rows(packed: PackedSituation, lineups: list[Lineup]) -> Indices:
    rows = np.full((len(lineups), MAX_ENEMIES), -1)
    for row, lineup in zip(rows, lineups, strict=True):
        packed.tokens.check_summons(lineup)
        row[: len(lineup)] = [packed.tokens.numbers[opponent] for opponent in lineup]
    return rows


def _holding(packed: PackedSituation, hand: Bag) -> _Holding:
    cards = Counter(hand)
    pile = Counter(packed.inventory.deck if packed.can_draw else ())
    if packed.situation.hand is None:
        pile -= cards
    wounds = cards.pop(WOUND, 0)
    in_hand = packed.mask_of(cards)
    return in_hand, packed.mask_of(pile, taken=in_hand), wounds


def _blank_cards(packed: PackedSituation) -> list[str]:
    used = {item.id for way in packed.ways for item in way.items if item.kind == "card"}
    dealt = packed.situation.deck if packed.situation.hand is None else ()
    return [id_ for id_ in dealt if id_ not in used and id_ != WOUND]


def _with_first_blanks(hand: Bag, blanks: list[str]) -> Bag:
    others = [id_ for id_ in hand if id_ not in blanks]
    return (*others, *blanks[: len(hand) - len(others)])
