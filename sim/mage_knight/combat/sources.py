"""Which Sources are alike to a hand: those that differ only in dice that it could not spend."""

from collections import Counter, defaultdict

import numpy as np

from sim.core.streams import Indices
from sim.mage_knight.combat.kernel.terms import N_BASICS, N_FACES, Face
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.way import Item, Way, remembered
from sim.mage_knight.content import FACES

_PLENTY = 99
_DIE_USES, _WILD_DICE, _PICKY = range(N_FACES, N_FACES + 3)
"""An appetite is a row: the most dice of each face that could be spent, and then these."""


def appetites(packed: PackedSituation, items: Indices) -> Indices:
    """A row for each mask of items."""
    wants_by_item: dict[Item, set[tuple[tuple[Item, ...], tuple[int, ...]]]] = defaultdict(set)
    for way in packed.ways:
        if any(wants := _wants(way)):
            wants_by_item[way.items[0]].add((way.items, wants))
    total = np.zeros((len(items), _PICKY + 1), np.int64)
    for first, entries in wants_by_item.items():
        most = np.zeros_like(total)
        for needs, wants in entries:
            held = np.all([items & packed.masks[item] != 0 for item in needs], axis=0)
            most = np.maximum(most, np.outer(held, wants))
        total += most * np.bitwise_count(items & packed.masks[first])[:, None]
    total[:, _DIE_USES] += not packed.situation.die_used
    return _with_stand_ins(packed, total)


@remembered
def _wants(way: Way) -> tuple[int, ...]:
    due = Counter(way.costs + way.takes)
    picky = bool(way.rerolls or {*way.takes} - {"any"})
    wild = way.wild_dice + _PLENTY * ("special-dice-are-wild" in way.rules)
    return *(due[face] for face in FACES), way.extra_dice + way.wild_dice, wild, picky


def _with_stand_ins(packed: PackedSituation, total: Indices) -> Indices:
    """Add the faces that pay in another's place, and cap each by the dice that may be used."""
    faces, picky = total[:, :N_FACES], total[:, _PICKY] > 0
    basic = faces[:, :N_BASICS].sum(axis=1)
    faces[:, Face.GOLD] += basic
    faces[:, Face.BLACK] += np.minimum(basic, total[:, _WILD_DICE])
    if packed.repertoire.polarizers:
        faces[:] = _PLENTY
        picky[:] = True
    faces *= packed.array[0]["useful_faces"] >> np.arange(N_FACES) & 1
    capped = np.minimum(faces, total[:, [_DIE_USES]])
    total[:, :N_FACES] = np.where(picky[:, None], _PLENTY * (faces > 0), capped)
    total[:, _WILD_DICE] = 0
    total[:, _PICKY] = picky
    return total


def plainest(packed: PackedSituation, showing: Indices, wants: Indices) -> Indices:
    """For each appetite and then each Source, the dice that could not be spent turn to one face."""
    appetite = wants.repeat(len(showing), axis=0)
    showing = np.tile(showing, (len(wants), 1))
    caps = appetite[:, :N_FACES]
    if not packed.situation.night_rules:
        after_gold = np.maximum(0, appetite[:, [_DIE_USES]] - showing[:, [Face.GOLD]])
        most = np.where(appetite[:, [_PICKY]], _PLENTY, after_gold)
        caps[:, :N_BASICS] = np.minimum(caps[:, :N_BASICS], most)
    kept: Indices = np.minimum(showing, caps)
    last_full = N_FACES - 1 - np.argmax((kept == caps)[:, ::-1], axis=1)
    kept[np.arange(len(kept)), last_full] += (showing - kept).sum(axis=1)
    return kept
