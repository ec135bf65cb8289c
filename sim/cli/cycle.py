"""`sim cycle`, with one subcommand for each game."""

from pathlib import Path
from typing import Annotated, Any

import sim
from sim.cli import options
from sim.cli.commands import App, Group
from sim.cli.options import RUN, Names, changes_like, flag, option
from sim.cli.output import deliver
from sim.games import find_game

_DECK, _MANA, _POLICY = "The deck", "Mana", "The policy"


class _Games(Group):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        return super().resolve_command(ctx, [find_game(args[0]), *args[1:]])


cycle = App(_Games)


@cycle.callback()
def _games() -> None:
    """What a deck draws and can do, turn by turn.

    Try: sim cycle mage-knight --hero tovak
    Try: sim cycle l5r --help
    """


# fmt: off
_Count = Annotated[int | None, option(RUN, "N", "Sample this many games.")]
_Jobs = Annotated[int | None, option(RUN, "N", "Accepted, but only a --cluster spreads this work.")]


@cycle.command("mage-knight")
def mage_knight(
    hero: Annotated[str | None, option(_DECK, "HERO", "Whose starting deck. Default: the common cards.")] = None,
    add: Annotated[Names, option(_DECK, "CARDS", "Cards that the deck has gained.")] = None,
    deck: Annotated[Names, option(_DECK, "CARDS", "The whole deck, in place of a starting deck.")] = None,
    wounds: Annotated[int | None, option(_DECK, "N", "Wounds shuffled into the deck.")] = None,
    level: Annotated[int | None, option(_DECK, "N", "Sets the hand limit. Default: 1.")] = None,
    hand_limit: Annotated[int | None, option(_DECK, "N", "In place of the level's, as near a keep.")] = None,
    crystals: Annotated[Names, option(_MANA, "COLOURS", "Such as red*2,blue.")] = None,
    source: Annotated[Names, option(_MANA, "COLOURS", "The dice as the round starts, or none. Default: a fresh roll.")] = None,
    players: Annotated[int | None, option(_MANA, "N", "Sets the size of the Source. Default: 1.")] = None,
    night: Annotated[bool, flag(_MANA, "--night", "The round is a night.")] = False,
    need: Annotated[Names, option(_POLICY, "POINTS", "To reach from one hand: move=5, or move=3,attack=4.")] = None,
    spend: Annotated[str | None, option(_POLICY, "POLICY", "all (the default) uses up the hand each turn; need pays the need and keeps the rest.")] = None,
    rest_at: Annotated[int | None, option(_POLICY, "N", "Rest with this many wounds in hand. Default: over half the hand limit.")] = None,
    content: options.Content = None,
    changes: Annotated[Names, changes_like("card.march.basic.0.amount=3")] = None,
    games: _Count = None,
    precision: Annotated[float | None, option(RUN, "X", "If sampling, the half-width of a chance, such as 0.01.")] = None,
    seed: options.Seed = None,
    jobs: _Jobs = None,
    cluster: options.Cluster = None,
    out: options.Out = None,
    full: options.Full = False,
    as_json: options.Json = False,
) -> None:
    # fmt: on
    """The move, attack, block and influence in reach on each turn of a round.

    Try: sim cycle mage-knight --hero tovak --need move=5
    """
    _run("mage-knight", **locals())


# fmt: off
@cycle.command("aeons-end")
def aeons_end(
    mage: Annotated[str | None, option(_DECK, "MAGE", "Whose deck is played.")] = None,
    buy: Annotated[Names, option(_DECK, "STEPS", "The plan, in order: supply cards, focus, open, open-iii, charge.")] = None,
    plans: Annotated[Names, option(_DECK, "STEPS", "A plan to compare. Repeat the flag for each.", "--plan")] = None,
    turns: Annotated[int | None, option(_DECK, "N", "How many of the mage's turns. Default: 12.")] = None,
    ally: Annotated[str | None, option(_DECK, "MAGE", "The other player, who only passes.")] = None,
    solo: Annotated[bool, flag(_DECK, "--solo", "The mage plays alone, as their own ally.")] = False,
    spare: Annotated[str | None, option(_POLICY, "USE", "Spare aether goes to breaches (the default) for a spell stuck in hand, or to none.")] = None,
    discard: Annotated[str | None, option(_POLICY, "ORDER", "best-first (the default) or best-last.")] = None,
    content: options.Content = None,
    changes: Annotated[Names, changes_like("card.jade.cost=3")] = None,
    games: _Count = None,
    precision: Annotated[float | None, option(RUN, "X", "If sampling, the share of itself to know total damage to, such as 0.01.")] = None,
    seed: options.Seed = None,
    jobs: _Jobs = None,
    cluster: options.Cluster = None,
    out: options.Out = None,
    full: options.Full = False,
    as_json: options.Json = False,
) -> None:
    # fmt: on
    """A mage's hand, aether and damage on each turn, and when each purchase arrives.

    Try: sim cycle aeons-end --mage kadir --buy jade,ignite
    """
    _run("aeons-end", **locals())


# fmt: off
@cycle.command("l5r")
def l5r(
    deck: Annotated[str | None, option(_DECK, "CLAN_OR_FILE", "A clan, or your deck list. Default: two decks of 40, with 3 copies of a named card.")] = None,
    card: Annotated[Names, option(_DECK, "CARDS", "The cards to look for; a/b is either. Default: one of each number of copies.")] = None,
    together: Annotated[bool, flag(_DECK, "--together", "Also the chance of seeing them all.")] = False,
    allow_illegal: Annotated[bool, flag(_DECK, "--allow-illegal", "Take a deck that breaks the deck-building rules.")] = False,
    rounds: Annotated[int | None, option(_DECK, "N", "How many rounds. Default: 5.", "--rounds", "--turns")] = None,
    mulligan: Annotated[int | None, option(_POLICY, "N", "The most cards set aside in search of a card. Default: all.")] = None,
    bid: Annotated[str | None, option(_POLICY, "N,N...", "The bid of each round; the last repeats. Default: 3.")] = None,
    refill: Annotated[str | None, option(_POLICY, "N,N...", "The provinces refilled in each round. Default: 4.")] = None,
    content: options.Content = None,
    changes: Annotated[Names, changes_like("deck.crab.conflict.banzai=2")] = None,
    games: Annotated[int | None, option(RUN, "N", "Dealt games to save as examples. Default: 200.")] = None,
    precision: Annotated[float | None, option(RUN, "X", "Accepted, but the odds are exact.")] = None,
    seed: options.Seed = None,
    jobs: _Jobs = None,
    cluster: options.Cluster = None,
    out: options.Out = None,
    full: options.Full = False,
    as_json: options.Json = False,
) -> None:
    # fmt: on
    """The odds of seeing a card by each round, with mulligans and bids.

    Try: sim cycle l5r --deck crab --card fine-katana --bid 5
    """
    _run("l5r", **locals())


def _run(game: str, out: Path | None, full: bool, as_json: bool, **given: Any) -> None:
    deliver(lambda: sim.cycle(game, **given), as_json, full, out)
