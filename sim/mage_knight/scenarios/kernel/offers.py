"""The offers of advanced actions, spells and units."""

from sim.core.compiling import compiled
from sim.mage_knight.scenarios.kernel.piles import (
    Stream,
    deal,
    luck_of,
    put_under,
    shuffle,
    take,
    take_at,
    take_top,
)
from sim.mage_knight.scenarios.kernel.state import Game
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import MAX_PILE, OFFER_SIZE, Role

_REDEALS = 64


@compiled
def deal_actions(game: Game) -> None:
    """Unless they are dealt already (MK-G112)."""
    if not game.actions_are_dealt:
        game.actions_are_dealt = 1
        deal(game.actions, game.action_offer, OFFER_SIZE)


@compiled
def deal_spells(game: Game) -> None:
    if not game.spells_are_dealt:
        game.spells_are_dealt = 1
        deal(game.spells, game.spell_offer, OFFER_SIZE)


@compiled
def take_action(game: Game, card: int) -> None:
    """MK-G54: the card leaves the offer, which refills. The caller says where the card goes."""
    take(game.action_offer, card)
    deal(game.actions, game.action_offer, 1)


@compiled
def take_spell(game: Game, card: int) -> None:
    take(game.spell_offer, card)
    deal(game.spells, game.spell_offer, 1)


@compiled
def deal_first_units(table: Table, game: Game) -> None:
    """MK-G4, MK-G110."""
    atlas = table.atlas
    for attempt in range(_REDEALS):
        deal(game.unit_offer, game.regulars, MAX_PILE)
        shuffle(game, game.regulars, atlas.unit_hashes, luck_of(game, Stream.DECKS, attempt))
        deal(game.regulars, game.unit_offer, atlas.scenario.units_on_offer)
        icons = 0
        for place in range(game.unit_offer.n):
            icons |= atlas.units[game.unit_offer.kinds[place]].icons
        if icons & atlas.village_icon or not atlas.scenario.is_first_lesson:
            return


@compiled
def renew_units(table: Table, game: Game) -> None:
    """MK-G10."""
    while game.unit_offer.n:
        unit = take_top(game.unit_offer)
        put_under(game.elites if table.atlas.units[unit].is_elite else game.regulars, unit)
    while game.lessons.n:
        put_under(game.actions, take_top(game.lessons))
    for place in range(table.atlas.scenario.units_on_offer):
        is_elite = table.atlas.scenario.has_elites and game.core_is_out and place % 2 == 0
        deal(game.elites if is_elite else game.regulars, game.unit_offer, 1)
    for number in range(game.n_hexes):
        if game.hexes[number].role == Role.MONASTERY:
            deal(game.actions, game.lessons, 1)


@compiled
def renew_cards(table: Table, game: Game) -> None:
    """MK-G11, MK-G86."""
    has_dummy = table.atlas.scenario.has_dummy
    if game.action_offer.n:
        put_under(game.dummy.deck if has_dummy else game.actions, take_at(game.action_offer, 0))
        deal(game.actions, game.action_offer, 1)
    if game.spell_offer.n:
        spell = take_at(game.spell_offer, 0)
        game.dummy.crystals[table.atlas.cards[spell].colour] += has_dummy
        put_under(game.spells, spell)
        deal(game.spells, game.spell_offer, 1)
