"""Playing cards, casting spells and using abilities (AE-23, AE-26, AE-28, AE-31)."""

from sim.aeons_end.kernel.breaches import breach_bonus, breaches_of, unprep
from sim.aeons_end.kernel.damage import hit
from sim.aeons_end.kernel.kit import Kit, Mage
from sim.aeons_end.kernel.log import log, log_card
from sim.aeons_end.kernel.stack import push, push_card
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.supply import add_aether
from sim.aeons_end.kernel.terms import NEMESIS, Event, Purse, Zone
from sim.aeons_end.kernel.threats import n_token_minions
from sim.aeons_end.kernel.zones import add_to, card_of, discard, take_from
from sim.core.compiling import compiled

_MOST_USES = 99


@compiled
def _count_use(game: Game, card: int) -> int:
    earlier = game.turn.uses[card]
    game.turn.uses[card] = min(earlier + 1, _MOST_USES)
    return earlier


@compiled
def resolve_played(kit: Kit, game: Game, card: int) -> None:
    """Resolve a card that lies in the play area."""
    entry, earlier = card_of(kit, game, card), _count_use(game, card)
    log_card(kit, game, Event.PLAY, game.active, card, 1)
    if entry.aether:
        add_aether(kit, game, entry.aether, Purse.ANYTHING)
    else:
        push_card(kit, game, entry.effect, game.active, card, Zone.PLAYED).earlier = earlier


@compiled
def to_play_area(game: Game, card: int) -> None:
    take_from(game.players[game.active].hand, card)
    add_to(game.turn.played, card)


@compiled
def describe_cast(game: Game, frame: Frame, spot: int) -> None:
    """Make a blank frame that of the spell prepped at a spot, as it would be cast now."""
    frame.card = game.spells[spot]
    frame.owner = spot >> 3
    frame.spot = spot
    frame.reach = breaches_of(game, spot)
    frame.bonus = breach_bonus(game, spot)
    frame.earlier = game.turn.uses[frame.card]


@compiled
def cast(kit: Kit, game: Game, seat: int, spot: int, extra: int, kept: bool) -> None:
    card = game.spells[spot]
    spell, reach = card_of(kit, game, card), breaches_of(game, spot)
    log_card(kit, game, Event.CAST, seat, card, spot)
    simple = spell.damage > 0 and not game.minions and not n_token_minions(kit, game)
    damage = spell.damage + breach_bonus(game, spot) + extra
    if not simple:
        frame = push(kit, game, spell.effect, seat)
        describe_cast(game, frame, spot)
        frame.bonus += extra
        frame.home = Zone.PREPPED if kept else Zone.DISCARD
    _count_use(game, card)
    if not kept:
        discard(game.players[spot >> 3], unprep(game, spot))
    if simple:
        hit(kit, game, seat, NEMESIS, damage, reach)


@compiled
def mage_of(kit: Kit, game: Game, seat: int) -> Mage:
    return kit.mages[game.players[seat].mage]


@compiled
def is_charged(game: Game, seat: int) -> bool:
    return game.players[seat].charges == game.players[seat].capacity


@compiled
def use_ability(kit: Kit, game: Game, seat: int) -> None:
    game.players[seat].charges = 0
    log(kit, game, Event.ABILITY, seat, game.players[seat].mage, 0, 0)
    push(kit, game, mage_of(kit, game, seat).ability, seat)
