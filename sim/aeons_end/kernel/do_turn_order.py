"""Instructions about the turn-order deck."""

from sim.aeons_end.kernel.kit import Instruction, Kit
from sim.aeons_end.kernel.log import log
from sim.aeons_end.kernel.opcodes import Flag, Op
from sim.aeons_end.kernel.rows import put_at_bottom, take_top
from sim.aeons_end.kernel.stack import ask
from sim.aeons_end.kernel.state import Frame, Game
from sim.aeons_end.kernel.terms import (
    FACE,
    FIRST_PAIR,
    N_TURN_CARDS,
    NONE,
    PASS,
    WAIT,
    WILD_TURN,
    Ask,
    Event,
)
from sim.aeons_end.kernel.turn_order import (
    PLAYER_TURNS,
    is_pair,
    return_spent,
    reveal_turn_card,
    shuffle_turn_deck,
    spend_turn_card,
    spent_cards,
)
from sim.core.compiling import compiled
from sim.core.records import Mask


@compiled
def _log_turn_card(kit: Kit, game: Game, event: int, card: int) -> None:
    log(kit, game, event, NONE, card, 0, 0)


@compiled
def do_top_turn_card(kit: Kit, game: Game, op: int) -> None:
    card = reveal_turn_card(game)
    if op == Op.PEEK:
        _log_turn_card(kit, game, Event.PEEK, card)
    elif op == Op.BURY_TURN_CARD:
        put_at_bottom(game.turn_deck, take_top(game.turn_deck))
        _log_turn_card(kit, game, Event.BURY_TURN_CARD, card)
    else:
        _log_turn_card(kit, game, Event.SKIP_TURN_CARD, spend_turn_card(game))


@compiled
def do_return_turn_card(kit: Kit, game: Game, frame: Frame, instruction: Instruction) -> bool:
    """AE-12. The card's owner becomes "that" player."""
    cards = spent_cards(game) & instruction.extra
    frame.results.seat = NONE
    if instruction.flags & Flag.ALL:
        _return_all(kit, game, cards)
        return True
    card = ask(game, Ask.TURN_CARD, frame.seat, cards, 1)
    if card == WAIT or card == PASS:
        return card == PASS
    if card < WILD_TURN:
        frame.results.seat = card
    elif is_pair(card):
        # The one who took it last gets it back.
        frame.results.seat = game.last_of_pair[card - FIRST_PAIR]
        game.last_of_pair[card - FIRST_PAIR] ^= 1
    return_spent(game, card, 1)
    shuffle_turn_deck(game)
    _log_turn_card(kit, game, Event.RETURN_TURN_CARD, card)
    return True


@compiled
def _return_all(kit: Kit, game: Game, cards: Mask) -> None:
    if not cards:
        return
    for card in range(N_TURN_CARDS):
        for _ in range(game.spent[card] if cards >> card & 1 else 0):
            return_spent(game, card, 1)
            _log_turn_card(kit, game, Event.RETURN_TURN_CARD, card)
    shuffle_turn_deck(game)


@compiled
def do_reset_turn_order(kit: Kit, game: Game, frame: Frame) -> bool:
    """All discarded cards go back, but for one player's."""
    kept = ask(game, Ask.TURN_CARD, frame.seat, spent_cards(game) & PLAYER_TURNS, 1)
    if kept == WAIT:
        return False
    if kept != PASS:
        game.spent[kept] -= 1
    _return_all(kit, game, spent_cards(game))
    if kept != PASS:
        game.spent[kept] += 1
    return True


@compiled
def do_order_turn_deck(kit: Kit, game: Game, frame: Frame) -> bool:
    """The cards are picked from the top down; the lowest `left` are still to be ordered."""
    deck = game.turn_deck
    if not frame.step:
        reveal_turn_card(game)
        frame.step = 1
        frame.left = deck.n
    cards = 0
    for place in range(frame.left):
        deck.cards[place] &= FACE
        cards |= 1 << deck.cards[place]
    card = ask(game, Ask.TURN_CARD, frame.seat, cards, frame.left)
    if card == WAIT:
        return False
    frame.left -= 1
    for place in range(frame.left):
        if deck.cards[place] == card:
            deck.cards[place], deck.cards[frame.left] = deck.cards[frame.left], card
            break
    _log_turn_card(kit, game, Event.ORDER_TURN_CARD, card)
    return frame.left == 0
