"""Picking tactics, and what they do."""

from sim.core.compiling import compiled
from sim.core.luck import mix
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.terms import N_BASICS, N_FACES, Face, Rule
from sim.mage_knight.scenarios.kernel.clock import is_ending
from sim.mage_knight.scenarios.kernel.decisions import (
    ask,
    first_of,
    offer_each,
    offer_pass,
    offer_pick,
    pop,
    push,
    take_answer,
)
from sim.mage_knight.scenarios.kernel.heroes import (
    discard,
    draw,
    hand_size,
    put_in_discard,
    shuffle_deck,
    take_from_hand,
)
from sim.mage_knight.scenarios.kernel.log import note
from sim.mage_knight.scenarios.kernel.piles import (
    Stream,
    deal,
    luck_of,
    put,
    shuffle,
    take,
    take_top,
)
from sim.mage_knight.scenarios.kernel.source import note_source, roll_into_source
from sim.mage_knight.scenarios.kernel.state import Frame, Game, Hero
from sim.mage_knight.scenarios.kernel.table import Table
from sim.mage_knight.scenarios.kernel.terms import (
    DUMMY,
    MAX_PILE,
    NONE,
    WOUND,
    Act,
    Ask,
    Event,
    Knack,
    Stage,
    Task,
)

_LAST_NUMBER = 127
"""The place in the order of a player for whom no tactic was left."""


@compiled
def knack_of(table: Table, hero: Hero) -> int:
    """What the hero's tactic can still do this round."""
    if hero.tactic == NONE or hero.tactic_is_spent:
        return 0
    return table.atlas.tactics[hero.tactic].knack


@compiled
def lay_out_tactics(table: Table, game: Game) -> None:
    """MK-G12. In a long home-made game, those that have left come back when too few remain."""
    game.free_tactics = 0
    for tactic in range(table.atlas.n_tactics):
        game.free_tactics |= (table.atlas.tactics[tactic].night == game.night) << tactic
    if count_bits(game.free_tactics & ~game.retired_tactics) < game.n_order:
        game.retired_tactics &= ~game.free_tactics
    game.free_tactics &= ~game.retired_tactics


@compiled
def next_to_pick(game: Game, picked: int) -> int:
    """MK-G16: of the seats that are not among the bits of `picked`."""
    picker = NONE
    for place in range(game.n_order):
        seat = game.order[place]
        if seat == DUMMY or picked >> seat & 1:
            continue
        if picker == NONE or game.heroes[seat].fame <= game.heroes[picker].fame:
            picker = seat
    return picker


@compiled
def offer_tactics(game: Game, tactics: int) -> None:
    while tactics:
        offer_pick(game, lowest_bit(tactics))
        tactics &= tactics - 1


@compiled
def run_pick(table: Table, game: Game, frame: Frame) -> None:
    seat, hero, answer = frame.seat, game.heroes[frame.seat], take_answer(game)
    if answer == NONE:
        forced, tactics = table.atlas.scenario.forced_tactic, game.free_tactics
        is_due = forced != NONE and seat == game.focus and not game.tactic_was_forced
        if is_due and tactics >> forced & 1:
            game.tactic_was_forced = 1
            tactics = 1 << forced
        offer_tactics(game, tactics)
        ask(game, Ask.TACTIC, seat)
        return
    pop(game)
    if answer == Act.PASS:
        return
    hero.tactic = hero.tactic_by_round[game.round - 1] = first_of(answer)
    game.free_tactics ^= 1 << hero.tactic
    note(table, game, Event.TACTIC, seat, hero.tactic, 0)
    knack = knack_of(table, hero)
    if knack == Knack.DRAW:
        draw(table, game, seat, table.atlas.tactics[hero.tactic].amount)
    elif knack == Knack.RETHINK or knack == Knack.RESERVE_DIE or knack == Knack.SEARCH_DECK:
        push(game, Task.USE_TACTIC, seat, knack, 0)


@compiled
def deal_dummy_tactic(table: Table, game: Game) -> None:
    """MK-G84: the free tactic of the least hash, so that the player's pick shifts little."""
    luck, dummy = luck_of(game, Stream.DUMMY, -game.round), game.dummy
    dummy.tactic = NONE
    for tactic in range(table.atlas.n_tactics):
        if game.free_tactics >> tactic & 1 and (
            dummy.tactic == NONE or mix(luck, tactic) < mix(luck, dummy.tactic)
        ):
            dummy.tactic = tactic
    if dummy.tactic != NONE:
        game.free_tactics ^= 1 << dummy.tactic
        note(table, game, Event.TACTIC, DUMMY, dummy.tactic, 0)


@compiled
def _number_of(table: Table, game: Game, seat: int) -> int:
    tactic = game.dummy.tactic if seat == DUMMY else game.heroes[seat].tactic
    return _LAST_NUMBER if tactic == NONE else table.atlas.tactics[tactic].number


@compiled
def sort_order(table: Table, game: Game) -> None:
    """MK-G17."""
    for place in range(game.n_order):
        seat, gap = game.order[place], place
        while gap and _number_of(table, game, game.order[gap - 1]) > _number_of(table, game, seat):
            game.order[gap] = game.order[gap - 1]
            gap -= 1
        game.order[gap] = seat


@compiled
def may_recycle(table: Table, hero: Hero) -> bool:
    has_discards = hero.discard.n + hero.discard_wounds > 0
    return knack_of(table, hero) == Knack.RECYCLE and not hero.deck.n and has_discards


@compiled
def may_use_tactic(table: Table, game: Game, seat: int) -> bool:
    hero = game.heroes[seat]
    knack, turn = knack_of(table, hero), hero.turn
    if knack == Knack.SWAP_CARDS:
        return turn.stage == Stage.WAITING and hand_size(hero) > 0
    if knack == Knack.EXTRA_TURN:
        return turn.stage != Stage.WAITING and seat == game.active and not is_ending(game)
    if knack == Knack.REROLL_DICE:
        is_late = turn.tactic_is_used or turn.mana.rules & Rule.DIE_USED
        return turn.stage != Stage.WAITING and not is_late
    return may_recycle(table, hero)


@compiled
def use_tactic(table: Table, game: Game, seat: int) -> None:
    hero = game.heroes[seat]
    knack = knack_of(table, hero)
    note(table, game, Event.USES_TACTIC, seat, hero.tactic, 0)
    hero.turn.tactic_is_used = knack == Knack.REROLL_DICE
    hero.tactic_is_spent = knack != Knack.REROLL_DICE
    if knack == Knack.EXTRA_TURN:
        hero.turn.goes_again += 1
    elif knack == Knack.RECYCLE:
        shuffle_in_discards(table, game, seat)
        while hero.deck.n > table.atlas.tactics[hero.tactic].amount:
            put_in_discard(hero, take_top(hero.deck))
    else:
        push(game, Task.USE_TACTIC, seat, knack, 0)


@compiled
def shuffle_in_discards(table: Table, game: Game, seat: int) -> None:
    hero = game.heroes[seat]
    deal(hero.discard, hero.deck, MAX_PILE)
    for _ in range(min(hero.discard_wounds, MAX_PILE - hero.deck.n)):
        put(hero.deck, WOUND)
        hero.discard_wounds -= 1
    shuffle_deck(table, game, seat)


@compiled
def run_tactic(table: Table, game: Game, frame: Frame) -> None:
    """`first` is the knack, and `second` counts the cards or dice picked."""
    knack, answer = frame.first, take_answer(game)
    if knack == Knack.RETHINK or knack == Knack.SWAP_CARDS:
        _swap_cards(table, game, frame, answer)
    elif knack == Knack.REROLL_DICE:
        _reroll_dice(table, game, frame, answer)
    elif knack == Knack.RESERVE_DIE:
        _reserve_die(table, game, frame.seat, answer)
    elif knack == Knack.SEARCH_DECK:
        _search_deck(table, game, frame.seat, answer)
    else:
        _bank_cards(table, game, frame.seat, answer)
    if not game.is_asking:
        pop(game)


@compiled
def _swap_cards(table: Table, game: Game, frame: Frame, answer: int) -> None:
    seat, hero, rethinks = frame.seat, game.heroes[frame.seat], frame.first == Knack.RETHINK
    if answer > Act.PASS:
        frame.second += 1
        if rethinks:
            discard(table, game, seat, first_of(answer))
        else:
            take_from_hand(hero, first_of(answer))
            put(hero.deck, first_of(answer))
    if answer != Act.PASS and frame.second < table.atlas.tactics[hero.tactic].amount:
        offer_pass(game)
        offer_each(game, hero.hand)
        if hero.hand_wounds:
            offer_pick(game, WOUND)
        ask(game, Ask.SWAP_CARD, seat)
    elif rethinks:
        draw(table, game, seat, frame.second)
        shuffle_in_discards(table, game, seat)
    else:
        shuffle_deck(table, game, seat)
        draw(table, game, seat, frame.second)


@compiled
def _reroll_dice(table: Table, game: Game, frame: Frame, answer: int) -> None:
    if answer > Act.PASS:
        frame.second += 1
        game.source[first_of(answer)] -= 1
    if (
        answer == Act.PASS
        or frame.second == table.atlas.tactics[game.heroes[frame.seat].tactic].amount
    ):
        roll_into_source(game, frame.second)
        note_source(table, game)
        return
    offer_pass(game)
    for face in range(N_FACES):
        if game.source[face] and (face == Face.GOLD or not game.source[Face.GOLD]):
            offer_pick(game, face)
    ask(game, Ask.REROLL_DIE, frame.seat)


@compiled
def _reserve_die(table: Table, game: Game, seat: int, answer: int) -> None:
    if answer == NONE:
        for face in range(N_BASICS):
            if game.source[face]:
                offer_pick(game, face)
        ask(game, Ask.RESERVE_DIE, seat)
    elif answer != Act.PASS:
        game.heroes[seat].reserved_die = first_of(answer)
        note(table, game, Event.RESERVES, seat, first_of(answer), 0)
        game.source[first_of(answer)] -= 1


@compiled
def _search_deck(table: Table, game: Game, seat: int, answer: int) -> None:
    hero = game.heroes[seat]
    if answer == NONE:
        # Shuffled first, so that the order of the options gives nothing away.
        shuffle(game, hero.deck, table.atlas.card_hashes, 0)
        offer_each(game, hero.deck)
        ask(game, Ask.SEARCH_DECK, seat)
    elif answer != Act.PASS:
        take(hero.deck, first_of(answer))
        put(hero.deck, first_of(answer))
        draw(table, game, seat, 1)
        shuffle_deck(table, game, seat)


@compiled
def _bank_cards(table: Table, game: Game, seat: int, answer: int) -> None:
    hero = game.heroes[seat]
    if answer == NONE:
        if hero.deck.n:
            offer_pass(game)
        offer_pick(game, 0)
        ask(game, Ask.BANK, seat)
    elif answer == Act.PASS:
        deal(hero.deck, hero.banked, 1)
    else:
        note(table, game, Event.USES_TACTIC, seat, hero.tactic, 0)
        hero.tactic_is_spent, count = 1, hero.banked.n
        deal(hero.banked, hero.deck, count)
        draw(table, game, seat, count)
