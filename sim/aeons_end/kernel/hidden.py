"""Guessing what the players cannot see (AE-42)."""

from sim.aeons_end.kernel.dealing import deal_unseen_threats
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.luck import next_stream, shuffle
from sim.aeons_end.kernel.rows import put_on_top, take_top
from sim.aeons_end.kernel.state import Game, Player, Row
from sim.aeons_end.kernel.terms import N_STREAMS, UNPLACED, UNSEEN, Stream
from sim.aeons_end.kernel.zones import ring_place, shuffle_unplaced
from sim.core.compiling import compiled


@compiled
def resample_hidden(kit: Kit, game: Game, spare: Row, luck: int) -> None:
    """Deal every hidden card afresh and renew all luck to come; `spare` is room to work in.

    The result depends only on `luck` and on what the players know.
    """
    game.luck = luck
    for stream in range(N_STREAMS):
        game.shuffles[stream] = 0
    deal_unseen_threats(kit, game)
    _reshuffle_unseen(game.turn_deck, spare, next_stream(game, Stream.TURN_ORDER))
    _reshuffle_unseen(game.side_deck, spare, next_stream(game, Stream.SIDE_DECK))
    if game.cursed:
        _reshuffle_curses(kit, game, spare)
    for seat in range(kit.n_players):
        if _has_unplaced(game.players[seat]):
            shuffle_unplaced(game.players[seat], next_stream(game, Stream.PLAYER_DECK + seat))


@compiled
def _has_unplaced(player: Player) -> bool:
    for depth in range(player.n_deck):
        if player.ring[ring_place(player, depth)] & UNPLACED:
            return True
    return False


@compiled
def _gather(row: Row, spare: Row) -> None:
    spare.n = 0
    for place in range(row.n):
        if row.cards[place] & UNSEEN:
            put_on_top(spare, row.cards[place])


@compiled
def _scatter(row: Row, spare: Row) -> None:
    for place in range(row.n):
        if row.cards[place] & UNSEEN:
            row.cards[place] = take_top(spare) | UNSEEN


@compiled
def _reshuffle_unseen(row: Row, spare: Row, stream: int) -> None:
    _gather(row, spare)
    shuffle(spare, stream)
    _scatter(row, spare)


@compiled
def _reshuffle_curses(kit: Kit, game: Game, spare: Row) -> None:
    """A curse that went unseen into a player's deck could be any that is still unseen."""
    _gather(game.curses, spare)
    for seat in range(kit.n_players):
        player = game.players[seat]
        for depth in range(player.n_deck):
            card = player.ring[ring_place(player, depth)]
            if card & UNSEEN:
                put_on_top(spare, card & ~UNPLACED)
    shuffle(spare, next_stream(game, Stream.CURSES))
    _scatter(game.curses, spare)
    for seat in range(kit.n_players):
        player = game.players[seat]
        # The placed ones first: where the others lie among them is itself hidden.
        for unplaced in (0, UNPLACED):
            for depth in range(player.n_deck):
                place = ring_place(player, depth)
                if player.ring[place] & (UNSEEN | UNPLACED) == UNSEEN | unplaced:
                    player.ring[place] = take_top(spare) | UNSEEN | unplaced
