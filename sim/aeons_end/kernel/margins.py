"""How near a game is to each of its ends."""

from sim.aeons_end.kernel.kit import Kit
from sim.aeons_end.kernel.opcodes import Rule
from sim.aeons_end.kernel.passives import distance_to, has_rule, total_rule
from sim.aeons_end.kernel.state import Game
from sim.aeons_end.kernel.terms import FACE, NONE, Ending
from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit

_SMALLEST = 0.001


@compiled
def job_left(kit: Kit, game: Game) -> int:
    """The damage still to be dealt to win."""
    if not has_rule(kit.nemesis.rules, Rule.FALLS_WITH_SIDE_DECK):
        return game.nemesis_life
    life, slots = 0, game.side_minions
    while slots:
        life += game.slots[lowest_bit(slots)].life
        slots &= slots - 1
    for place in range(game.side_deck.n):
        life += kit.threats[game.side_deck.cards[place] & FACE].life
    return life + game.side_deck.n * total_rule(kit, game, Rule.SIDE_LIFE)


@compiled
def note_starting_point(kit: Kit, game: Game) -> None:
    game.full_job = job_left(kit, game)
    for index in range(kit.nemesis.n_goals):
        game.goal_starts[index] = distance_to(kit, game, kit.nemesis.goals[index])


@compiled
def goal_share_left(kit: Kit, game: Game) -> float:
    """The share left of the way to the nearest of the nemesis's own goals."""
    share = 1.0
    for index in range(kit.nemesis.n_goals):
        distance = distance_to(kit, game, kit.nemesis.goals[index])
        share = min(share, distance / max(game.goal_starts[index], 1))
    return max(share, 0.0)


@compiled
def team_life(kit: Kit, game: Game) -> int:
    life = 0
    for seat in range(kit.n_players):
        life += game.players[seat].life
    return life


@compiled
def is_won(game: Game) -> bool:
    return game.ending == Ending.NEMESIS_SLAIN or game.ending == Ending.OUTLASTED


@compiled
def margin(kit: Kit, game: Game) -> float:
    """Won: the share left of what was nearest to losing. Else minus the share of the job left."""
    if is_won(game):
        share = min(game.gravehold_life / kit.gravehold_life, goal_share_left(kit, game))
        if kit.n_players > 1:
            share = min(share, team_life(kit, game) / (kit.n_players * kit.player_life))
        return max(share, _SMALLEST)
    share = min(job_left(kit, game) / max(game.full_job, 1), 1.0)
    if kit.nemesis.can_be_outlasted:
        threats = game.deck.n + count_bits(game.minions | game.powers) + (game.drawn != NONE)
        share = min(share, threats / (kit.tiers[0].size + kit.tiers[1].size + kit.tiers[2].size))
    return -max(share, _SMALLEST)
