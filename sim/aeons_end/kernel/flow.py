"""The course of a game: `advance` runs the rules to the next decision, and `apply` answers it."""

from sim.aeons_end.kernel.breaches import fire_hook, spots_in, spots_of
from sim.aeons_end.kernel.casting import (
    cast,
    is_charged,
    mage_of,
    resolve_played,
    to_play_area,
    use_ability,
)
from sim.aeons_end.kernel.interpreter import run_instruction
from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.log import end_game, log_card, log_threat, log_turn_end, log_turn_start
from sim.aeons_end.kernel.margins import note_starting_point
from sim.aeons_end.kernel.moves import is_legal_move, make_move
from sim.aeons_end.kernel.opcodes import Rule
from sim.aeons_end.kernel.passives import check_goals, has_rule, threat_in
from sim.aeons_end.kernel.stack import ask, push_card, push_slot, push_times
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import (
    FIRST_PAIR,
    MAX_STEPS,
    MAX_TURNS,
    NONE,
    PASS,
    WAIT,
    YES,
    Ask,
    CardType,
    Ending,
    Event,
    Hook,
    Phase,
    ThreatType,
    Timing,
    Zone,
)
from sim.aeons_end.kernel.threats import (
    discard_threat,
    enter_play,
    leave_play,
    n_token_minions,
    oldest,
    take_top_threat,
)
from sim.aeons_end.kernel.turn_order import is_pair, spend_turn_card, takers_of
from sim.aeons_end.kernel.zones import card_of, discard, draw, take_from
from sim.core.compiling import compiled
from sim.core.references import clear_record, lowest_bit

_BETWEEN_TURNS = sum(
    1 << phase
    for phase in (
        *(Phase.LATE_CORRUPTIONS, Phase.DRAW, Phase.TURN_ENDS, Phase.NEXT_TURN),
        *(Phase.WHOSE_TURN, Phase.TURN_BEGINS, Phase.CORRUPTIONS),
    )
)


@compiled
def advance(kit: Kit, game: Game) -> None:
    """Run until `game.decision` waits for an answer, or `game.ending` is set."""
    # An answer only restarts the rule that asked, so it brings no goal nearer.
    while not (game.decision.kind or game.ending):
        if kit.nemesis.n_goals and game.answer == NONE:
            check_goals(kit, game)
        game.n_steps += 1
        if game.n_steps > MAX_STEPS:
            end_game(kit, game, Ending.UNFINISHED)
        if game.ending:
            return
        if game.depth:
            run_instruction(kit, game)
        elif not game.deck.n and _is_outlasted(kit, game):
            end_game(kit, game, Ending.OUTLASTED)
        elif game.phase == Phase.MAIN:
            game.decision.kind = Ask.MOVE
            game.decision.seat = game.active
            game.decision.options = game.decision.amount = game.decision.pc = 0
        else:
            _run_phase(kit, game)


@compiled
def apply(kit: Kit, game: Game, choice: int) -> None:
    """Answer the decision with a legal choice. `advance` then carries on."""
    kind = game.decision.kind
    game.decision.kind = Ask.NOTHING
    if kind == Ask.MOVE:
        make_move(kit, game, choice)
    elif kind == Ask.PAUSE:
        game.pause_at = NONE
    else:
        game.answer = choice


@compiled
def is_legal(kit: Kit, game: Game, choice: int) -> bool:
    if game.decision.kind == Ask.MOVE:
        return is_legal_move(kit, game, choice)
    return 0 <= choice <= PASS and game.decision.options >> choice & 1 != 0


@compiled
def _is_outlasted(kit: Kit, game: Game) -> bool:
    """AE-58, with the deck empty and no effect running."""
    return not (game.minions or game.powers or n_token_minions(kit, game)) and game.drawn == NONE


@compiled
def _run_phase(kit: Kit, game: Game) -> None:
    phase = game.phase
    if phase == Phase.CASTING:
        _cast_next(kit, game)
    elif _BETWEEN_TURNS >> phase & 1:
        _pass_the_turn(kit, game)
    elif phase == Phase.NEMESIS_MAIN:
        _nemesis_main_phase(kit, game)
    elif phase == Phase.POWER_RESOLVED:
        if game.powers >> game.turn.acting & 1:
            leave_play(kit, game, game.turn.acting, game.turn.recycled != 0)
        game.phase = Phase.NEMESIS_MAIN
    elif phase == Phase.NEMESIS_DRAW:
        _nemesis_draw_phase(kit, game)
    elif phase == Phase.CARD_SHOWN:
        _resolve_drawn(kit, game)
    elif phase == Phase.ATTACK_RESOLVED:
        discard_threat(kit, game, game.drawn, game.turn.recycled != 0)
        game.drawn = NONE
        game.phase = Phase.NEMESIS_DRAW
    elif phase == Phase.SET_UP:  # AE-7
        push_times(kit, game, kit.nemesis.setup, NONE, 1)
        game.phase = Phase.READY
    else:
        note_starting_point(kit, game)
        game.phase = Phase.NEXT_TURN


@compiled
def _pass_the_turn(kit: Kit, game: Game) -> None:
    """From one main phase to the next casting phase, as far as nothing needs resolving."""
    if game.phase == Phase.LATE_CORRUPTIONS:
        _resolve_corruption(kit, game)
    if game.phase == Phase.DRAW:
        _draw_phase(kit, game)
    if game.phase == Phase.TURN_ENDS:
        _end_turn(kit, game)
    if game.phase == Phase.NEXT_TURN and not game.ending:
        _draw_turn_card(kit, game)
    if game.phase == Phase.WHOSE_TURN:
        _assign_turn(kit, game)
    if game.phase == Phase.TURN_BEGINS:
        _begin_turn(kit, game)
    if game.phase == Phase.CORRUPTIONS:
        _resolve_corruption(kit, game)


@compiled
def _draw_turn_card(kit: Kit, game: Game) -> None:
    if game.n_turns == game.pause_at:
        game.decision.kind = Ask.PAUSE
        game.decision.options = 1 << YES
        return
    if game.n_turns == MAX_TURNS:
        end_game(kit, game, Ending.UNFINISHED)
        return
    clear_record(game.turn)
    game.blame = NONE
    game.turn.card = spend_turn_card(game)  # AE-9
    game.phase = Phase.WHOSE_TURN


@compiled
def _assign_turn(kit: Kit, game: Game) -> None:
    card = game.turn.card
    seats = takers_of(kit, game, card)
    seat = ask(game, Ask.WHOSE_TURN, lowest_bit(seats), seats, 0)
    if seat == WAIT:
        return
    game.active = NONE if seat == PASS else seat
    if is_pair(card):
        game.last_of_pair[card - FIRST_PAIR] = seat
    game.n_turns += 1
    game.n_player_turns += seat != PASS
    game.phase = Phase.TURN_BEGINS
    if game.logging:
        log_turn_start(kit, game)


@compiled
def _offer_abilities(kit: Kit, game: Game, timing: int) -> bool:
    """Offer each ability of a timing once. Returns whether all offers are over."""
    for seat in range(kit.n_players):
        waiting = is_charged(game, seat) and not game.turn.offered >> seat & 1
        if waiting and mage_of(kit, game, seat).timing == timing:
            answer = ask(game, Ask.ABILITY, seat, 1 << YES | 1 << PASS, 0)
            if answer != WAIT:
                game.turn.offered |= 1 << seat
            if answer == YES:
                use_ability(kit, game, seat)
            return False
    game.turn.offered = 0
    return True


@compiled
def _begin_turn(kit: Kit, game: Game) -> None:
    if not _offer_abilities(kit, game, Timing.TURN_START):
        return
    if game.active != NONE:
        game.phase = Phase.CORRUPTIONS
        return
    game.turn.to_act = game.minions | game.powers  # AE-45
    game.turn.draws += 1
    game.phase = Phase.NEMESIS_MAIN
    push_times(kit, game, kit.nemesis.start_of_turn, NONE, 1)


@compiled
def _resolve_corruption(kit: Kit, game: Game) -> None:
    seat = game.active
    corruptions = game.players[seat].hand.kinds & game.of_type[CardType.CORRUPTION]
    card = ask(game, Ask.CORRUPTION, seat, corruptions, 0)
    if card == PASS and game.phase == Phase.LATE_CORRUPTIONS:
        game.phase = Phase.DRAW
    elif card == PASS:
        game.phase = Phase.CASTING
        fire_hook(kit, game, seat, Hook.ON_CASTING_START)
    elif card != WAIT:
        to_play_area(game, card)
        push_card(kit, game, kit.routines.destroy_this, seat, card, Zone.PLAYED)
        resolve_played(kit, game, card)


@compiled
def _cast_next(kit: Kit, game: Game) -> None:
    """AE-22."""
    seat = game.active
    spots = game.prepped & spots_of(seat)
    if not spots_in(game, seat, game.players[seat].closed):
        spots |= 1 << PASS
    spot = ask(game, Ask.CAST, seat, spots, 0)
    if spot == PASS:
        game.phase = Phase.MAIN
        fire_hook(kit, game, seat, Hook.ON_CASTING_END)
    elif spot != WAIT:
        game.blame = NONE
        cast(kit, game, seat, spot, 0, False)


@compiled
def _draw_phase(kit: Kit, game: Game) -> None:
    """AE-36."""
    seat, played = game.active, game.turn.played
    player = game.players[seat]
    while played.kinds:
        card = ask(game, Ask.DISCARD_ORDER, seat, played.kinds, played.total)
        if card == WAIT:
            return
        # The last kind of card leaves nothing more to ask.
        for _ in range(played.total if played.kinds == 1 << card else 1):
            take_from(played, card)
            discard(player, card)
            log_card(kit, game, Event.DISCARD, seat, card, 1)
    owed = max(kit.hand_size - player.hand.total, 0)
    spots = game.watchful & spots_of(seat)
    while spots:
        owed += card_of(kit, game, game.spells[lowest_bit(spots)]).extra_draw
        spots &= spots - 1
    draw(kit, game, seat, owed)
    game.phase = Phase.TURN_ENDS


@compiled
def _nemesis_main_phase(kit: Kit, game: Game) -> None:
    """AE-43, for the oldest card that has not acted."""
    turn = game.turn
    if not turn.to_act:
        game.phase = Phase.NEMESIS_DRAW
        return
    slot = oldest(game, turn.to_act)
    actor, card = game.slots[slot], threat_in(kit, game, slot)
    turn.to_act &= ~(1 << slot)
    turn.newcomers = turn.recycled = 0
    game.blame = actor.threat
    effect = card.persistent
    if card.type == ThreatType.POWER:
        actor.life -= 1
        log_threat(kit, game, Event.COUNTDOWN, actor.threat, actor.life)
        if not actor.life:
            effect = card.effect
            turn.acting = slot
            game.phase = Phase.POWER_RESOLVED
    if effect:
        log_threat(kit, game, Event.RESOLVE, actor.threat, 0)
        push_slot(kit, game, effect, NONE, slot)


@compiled
def _nemesis_draw_phase(kit: Kit, game: Game) -> None:
    """AE-44, AE-46 and AE-47."""
    turn = game.turn
    game.blame = NONE
    if not turn.draws:
        game.phase = Phase.TURN_ENDS
        push_times(kit, game, kit.nemesis.end_of_turn, NONE, 1)
        return
    turn.draws -= 1
    if not game.deck.n:
        push_times(kit, game, kit.routines.empty_deck, NONE, 1)
        return
    turn.newcomers = turn.recycled = turn.cancelled = 0
    game.drawn = game.blame = take_top_threat(kit, game)
    log_threat(kit, game, Event.NEMESIS_DRAW, game.drawn, 0)
    game.phase = Phase.CARD_SHOWN


@compiled
def _resolve_drawn(kit: Kit, game: Game) -> None:
    threat = game.drawn
    card = kit.threats[threat]
    answerable = card.type != ThreatType.MINION and not game.turn.cancelled
    if answerable and not _offer_abilities(kit, game, Timing.NEMESIS_DRAW):
        return
    game.turn.offered = 0
    if game.turn.cancelled:
        game.phase = Phase.ATTACK_RESOLVED
    elif card.type == ThreatType.ATTACK:
        game.phase = Phase.ATTACK_RESOLVED
        push_times(kit, game, card.effect, NONE, 1)
    else:
        game.phase = Phase.NEMESIS_DRAW
        game.drawn = NONE
        enter_play(kit, game, threat)


@compiled
def _end_turn(kit: Kit, game: Game) -> None:
    if has_rule(game.rules, Rule.FALLS_WITH_SIDE_DECK) and not game.side_minions:
        game.nemesis_life = 0
        end_game(kit, game, Ending.NEMESIS_SLAIN)
    if game.logging:
        log_turn_end(kit, game)
    game.phase = Phase.NEXT_TURN
