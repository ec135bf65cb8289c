"""Packing all that one set-up needs into a kit."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from sim.aeons_end import packing, pools
from sim.aeons_end.bots import WEIGHTS, teach
from sim.aeons_end.content import Content
from sim.aeons_end.effects import Recycle
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.terms import (
    FIRST_PAIR,
    MAX_CARDS,
    MAX_CODE,
    MAX_MAGES,
    MAX_OWNED,
    MAX_THREATS,
    MAX_TIER,
    N_PILES,
    NEMESIS_TURN,
    SECOND_PAIR,
    WILD_TURN,
    Bot,
)
from sim.aeons_end.models import NemesisCard
from sim.aeons_end.pieces import Joiner, Piece, card_piece, mage_piece, threat_piece
from sim.aeons_end.profiles import read_nemesis
from sim.aeons_end.scopes import Mechanics
from sim.aeons_end.setups import Setup, piles_of, seats_of
from sim.core.assembling import member
from sim.core.errors import InputError
from sim.core.names import slug
from sim.core.outcomes import private_copy
from sim.core.packing import fill, key_of
from sim.core.records import Records, zeros
from sim.core.weights import Weights

_KITS_KEPT = 200
"""Enough for a tuning: a dozen values against every nemesis."""
_TURN_CARDS = {1: [0, 0, 0], 2: [0, 0, 1, 1], 3: [0, 1, 2, WILD_TURN], 4: [0, 1, 2, 3]}  # AE-5
_VARIANT_TURN_CARDS = {"extra-turn": [0] * 4, "paired-turns": [FIRST_PAIR, SECOND_PAIR] * 2}


class PackedKit:
    """A kit, and the ids of its cards, mages and threats by their numbers.

    `spare_cards` and `spare_threats` are packed too, though no game deals them.
    """

    def __init__(
        self,
        content: Content,
        setup: Setup,
        spare_cards: Iterable[str] = (),
        spare_threats: Iterable[str] = (),
    ) -> None:
        self.content, self.setup = content, setup
        self._level = content.levels[setup.level]
        self.nemesis = packing.with_variant(content.nemeses[setup.nemesis], self._level.variant)
        seats, piles = seats_of(content, setup), piles_of(content, setup)
        tiers = self._tier_pools()
        self.mages = _each_once(*seats, setup.replaced_of("mage"))
        starters = (content.mages[id_].hand + content.mages[id_].deck for id_ in self.mages)
        unseen = (*spare_cards, *setup.replaced_of("card"))
        self.cards = _each_once(*piles, *starters, self.nemesis.curses, unseen)
        dealt = (certain + others for certain, others, _ in tiers)
        self.threats = _each_once(*dealt, self.nemesis.side_deck, spare_threats)
        _check_count("mages", len(self.mages), MAX_MAGES - 1)
        _check_count("player cards", len(self.cards), MAX_CARDS)
        _check_count("nemesis cards", len(self.threats), MAX_THREATS)

        entries = (tuple(self.mages), tuple(self.cards), tuple(self.threats))
        blanks = tuple(setup.replaced_of("nemesis_card"))
        self._packed = _packed(
            content, setup.nemesis, self._level.variant, setup.bot, *entries, blanks
        )
        self.records, self.routines = private_copy(self._packed.records), self._packed.routines
        kit = self.records[0]
        self._pack_rules(kit)
        self._pack_nemesis_deck(kit, tiers)
        late_seats = _places(setup, "mage", pools.named_in(setup.mages, content.mages))
        order = sorted(range(len(seats)), key=late_seats.__contains__)
        _pack_draws(kit["seat_draws"], seats, self.mages, order)
        late_piles = _places(setup, "card", pools.named_in(setup.market, content.supply))
        order = sorted(range(N_PILES), key=lambda pile: (pile in late_piles, len(piles[pile])))
        _pack_draws(kit["pile_draws"], piles, self.cards, order)
        self._check_card_count(kit, seats, piles)

    def teach(self, weights: Weights) -> None:
        """Give its bot these weights."""
        teach(self.records[0], self._packed.cards, self._packed.mages, weights)

    def _tier_pools(self) -> list[tuple[list[str], list[str], int]]:
        """For each tier, its certain cards, its other cards, and its size."""
        content, setup = self.content, self.setup
        basics = pools.tier_pools(content, setup.basics, setup.players, setup.left_out)
        tiers = []
        for tier, (named, others) in enumerate(basics, 1):
            own = [id_ for id_ in map(slug, self.nemesis.cards) if self._tier_of(id_) == tier]
            size = len(own) + content.rules.basics[setup.players - 1][tier - 1]
            tiers.append((own + named, others, size))
        return tiers

    def _tier_of(self, threat: str) -> int | None:
        return self.content.nemesis_cards[threat].tier

    def _pack_rules(self, kit: Any) -> None:
        setup, rules, level = self.setup, self.content.rules, self._level
        turn_cards = _TURN_CARDS[setup.players]
        for variant in setup.variants:
            turn_cards = _VARIANT_TURN_CARDS[variant]
        fill(
            kit,
            n_players=setup.players,
            bot=member(Bot, setup.bot),
            player_life=level.player_life,
            gravehold_life=level.gravehold_life,
            hand_size=rules.hand_size,
            charge_cost=rules.charge_cost,
            breaches=[(breach.focus, breach.open, breach.extra) for breach in rules.breaches],
            turn_cards=[*map(turn_cards.count, range(NEMESIS_TURN)), 2],
        )
        nemesis = self.content.nemeses[setup.nemesis]
        extra = getattr(nemesis, level.variant).extra_life if level.variant else 0
        kit["nemesis"]["life"] = max(nemesis.life + level.extra_nemesis_life + extra, 1)

    def _pack_nemesis_deck(
        self, kit: Any, tiers: Sequence[tuple[list[str], list[str], int]]
    ) -> None:
        numbers = _numbered(self.threats)
        if not any(size for _, _, size in tiers):
            raise InputError("The nemesis deck is empty. Give the nemesis `cards`, or deal basics.")
        for tier, (certain, others, size) in enumerate(tiers):
            listed = certain + others
            spare = [id_ for id_ in numbers if self._tier_of(id_) == tier + 1 and id_ not in listed]
            _check_count(f"nemesis cards of tier {tier + 1}", len(listed + spare), MAX_TIER)
            for rank, id_ in enumerate(listed + spare):
                kit["threats"][numbers[id_]]["rank"] = rank
            fill(
                kit["tiers"][tier],
                size=size,
                n_certain=len(certain),
                n_threats=len(listed),
                threats=[numbers[id_] for id_ in listed],
            )
        side = [numbers[slug(name)] for name in self.nemesis.side_deck]
        fill(kit["nemesis"], n_side=len(side), side=side)

    def _check_card_count(self, kit: Any, seats: list[list[str]], piles: list[list[str]]) -> None:
        """One player could come to own every card."""
        copies = dict(zip(self.cards, kit["cards"]["copies"].tolist(), strict=False))
        starters = dict(zip(self.mages, kit["mages"]["n_starters"].tolist(), strict=False))
        total = len(self.nemesis.curses) + sum(max(map(copies.__getitem__, pool)) for pool in piles)
        total += sum(max(map(starters.__getitem__, pool)) for pool in seats)
        if total >= MAX_OWNED:
            raise InputError(
                f"This game could hold {total} player cards, and the limit is {MAX_OWNED - 1}. "
                "Use smaller piles, or fewer starters or curses."
            )


class _Packed(NamedTuple):
    records: Records
    routines: dict[str, int]
    cards: list[Piece]
    mages: list[Piece]


@lru_cache(_KITS_KEPT)
def _packed(
    content: Content,
    nemesis_id: str,
    variant: Literal["easy", "hard"] | None,
    bot: str,
    mages: tuple[str, ...],
    cards: tuple[str, ...],
    threats: tuple[str, ...],
    blanks: tuple[str, ...],
) -> _Packed:
    """The entries and what the bot reads in them, which most of a study's set-ups share."""
    records = zeros(Kit)
    kit, nemesis = records[0], packing.with_variant(content.nemeses[nemesis_id], variant)
    joiner = Joiner(kit, nemesis, _numbered(cards))

    def add(row: str, ids: Sequence[str], pieces: list[Piece]) -> list[Piece]:
        size = sum(piece.size for piece in pieces)
        _check_count("effects", joiner.n_instructions + size, MAX_CODE)
        joiner.add(row, pieces)
        kit[row]["key"][: len(ids)] = list(map(key_of, ids))
        return pieces

    own_cards = add(
        "cards", cards, [card_piece(content.cards[id_], content.rules) for id_ in cards]
    )
    own_mages = add("mages", mages, [mage_piece(content.mages[id_]) for id_ in mages])
    dealt, mechanics = [_threat(content, id_, blanks) for id_ in threats], Mechanics.of(nemesis)
    add("threats", threats, [threat_piece(t, None if t.basic else mechanics) for t in dealt])
    recycles = any(card.type == "attack" and Recycle() in card.effect for card in dealt)
    watches_deck = any(slug(goal.count) == "nemesis-deck" for goal in nemesis.goals)
    kit["nemesis"]["can_be_outlasted"] = not (recycles or watches_deck)
    read_nemesis(kit)
    teach(kit, own_cards, own_mages, WEIGHTS.of(bot))
    routines = dict(zip(map(slug, nemesis.routines), joiner.routines, strict=True))
    return _Packed(records, routines, own_cards, own_mages)


def _threat(content: Content, id_: str, blanks: Sequence[str]) -> NemesisCard:
    card = content.nemesis_cards[id_]
    if id_ in blanks:
        return NemesisCard(name=card.name, basic=True, tier=card.tier, type="attack")
    return card


def _places(setup: Setup, kind: str, named: Sequence[str]) -> list[int]:
    """The seats or piles of replaced entries, which are drawn after all the others."""
    return [named.index(id_) for id_ in setup.replaced_of(kind)]


def _each_once(*lists: Iterable[str]) -> list[str]:
    return sorted(set(map(slug, {name for names in lists for name in names})))


def _numbered(ids: Sequence[str]) -> dict[str, int]:
    return {id_: number for number, id_ in enumerate(ids)}


def _check_count(things: str, count: int, limit: int) -> None:
    if count > limit:
        raise InputError(f"This set-up draws on over {limit} {things}. Name fewer sets.")


def _pack_draws(
    draws: Any, choices: Sequence[Sequence[str]], ids: Sequence[str], order: Iterable[int]
) -> None:
    numbers, spares = _numbered(ids), pools.distinct_picks(choices)
    assert spares is not None
    for draw, place in zip(draws, order, strict=False):
        entries = [numbers[id_] for id_ in choices[place]]
        fill(
            draw, place=place, spare=numbers[spares[place]], n_entries=len(entries), entries=entries
        )
