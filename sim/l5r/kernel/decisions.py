"""Posing a decision, and reading its options."""

from sim.core.compiling import compiled
from sim.core.references import lowest_bit
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import MAX_OPTIONS, NONE, Act

PASS = 0
"""The option that declines. Where it is offered, it is the first."""


@compiled
def option(act: int, card: int, number: int) -> int:
    return act | card + 1 << 4 | number << 13


@compiled
def act_of(option: int) -> int:
    return option & 15


@compiled
def card_of(option: int) -> int:
    return (option >> 4 & 511) - 1


@compiled
def number_of(option: int) -> int:
    return option >> 13


@compiled
def ability_of(option: int) -> int:
    return option >> 13 & 1023


@compiled
def happening_of(option: int) -> int:
    """What a reaction or an interrupt answers, or NONE for an action."""
    return (option >> 23) - 1


@compiled
def use_option(card: int, ability: int, happening: int) -> int:
    return option(Act.USE, card, ability | happening + 1 << 10)


@compiled
def begin(game: Game, may_pass: bool) -> None:
    game.decision.options[0] = PASS
    game.decision.n_options = may_pass


@compiled
def offer(game: Game, option: int) -> None:
    decision = game.decision
    if decision.n_options < MAX_OPTIONS:
        decision.options[decision.n_options] = option
        decision.n_options += 1


@compiled
def offer_card(game: Game, card: int) -> None:
    offer(game, option(Act.CARD, card, 0))


@compiled
def offer_number(game: Game, number: int) -> None:
    offer(game, option(Act.NUMBER, NONE, number))


@compiled
def offer_numbers(game: Game, numbers: int) -> None:
    while numbers:
        offer_number(game, lowest_bit(numbers))
        numbers &= numbers - 1


@compiled
def offer_pieces(game: Game, slots: int) -> None:
    while slots:
        offer_card(game, game.pieces[lowest_bit(slots)].card)
        slots &= slots - 1


@compiled
def ask(game: Game, kind: int, seat: int) -> None:
    """The top frame's next step finds the answer in `game.answer`. With no option, that is PASS."""
    game.resuming = True
    game.answer = game.decision.options[0]
    if game.decision.n_options > 1:
        game.decision.kind = kind
        game.decision.seat = seat


@compiled
def ask_piece(game: Game, kind: int, seat: int, slots: int, may_pass: bool) -> None:
    begin(game, may_pass)
    offer_pieces(game, slots)
    ask(game, kind, seat)


@compiled
def ask_number(game: Game, kind: int, seat: int, numbers: int, may_pass: bool) -> None:
    begin(game, may_pass)
    offer_numbers(game, numbers)
    ask(game, kind, seat)


@compiled
def answered_slot(game: Game) -> int:
    return game.place[card_of(game.answer)]
