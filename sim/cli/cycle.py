"""`sim cycle`, with one subcommand for each game."""

from pathlib import Path
from typing import Annotated, Any

from typer import Context

import sim
from sim.cli.commands import App, Group
from sim.cli.options import ClusterAddress, Names, option
from sim.cli.output import check_folder, deliver
from sim.core.names import quoted
from sim.games import find_game

_DECK, _MANA, _POLICY, _RUN = "The deck", "Mana", "The policy", "The run"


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
_Content = Annotated[Names, option(_RUN, "FILE", "A TOML file that adds or replaces entries.")]
_Changes = Annotated[Names, option(_RUN, "PATH=VALUE", "Change one field; sim list shows the paths.", "--set")]
_Count = Annotated[int | None, option(_RUN, "N", "Sample this many games.")]
_Seed = Annotated[int | None, option(_RUN, "N", "Fixes the sample. Default: 0.")]
_Jobs = Annotated[int | None, option(_RUN, "N", "Accepted, but on this machine the work runs on one core.")]
_Out = Annotated[Path | None, option(_RUN, "DIR", "Save the run and its HTML report, with plots.")]
_Json = Annotated[bool, option(_RUN, " ", "Print one JSON object.", "--json")]
_Full = Annotated[bool, option(_RUN, " ", "Print every table of the report.", "--full")]


@cycle.command("mage-knight", context_settings={"allow_extra_args": True})
def mage_knight(
    context: Context,
    hero: Annotated[str | None, option(_DECK, "HERO", "Whose starting deck. Default: the common cards.")] = None,
    add: Annotated[Names, option(_DECK, "CARDS", "Cards that the deck has gained.")] = None,
    deck: Annotated[Names, option(_DECK, "CARDS", "The whole deck, in place of a starting deck.")] = None,
    wounds: Annotated[int | None, option(_DECK, "N", "Wounds shuffled into the deck.")] = None,
    level: Annotated[int | None, option(_DECK, "N", "Sets the hand limit. Default: 1.")] = None,
    hand_limit: Annotated[int | None, option(_DECK, "N", "In place of the level's, as near a keep.")] = None,
    crystals: Annotated[Names, option(_MANA, "COLOURS", "Such as red*2,blue.")] = None,
    source: Annotated[Names, option(_MANA, "COLOURS", "The dice as the round starts, or none. Default: a fresh roll.")] = None,
    players: Annotated[int | None, option(_MANA, "N", "Sets the size of the Source. Default: 1.")] = None,
    night: Annotated[bool, option(_MANA, " ", "The round is a night.", "--night")] = False,
    need: Annotated[Names, option(_POLICY, "POINTS", "To reach from one hand: move=5, or move=3,attack=4.")] = None,
    spend: Annotated[str | None, option(_POLICY, "POLICY", "all (the default) uses up the hand each turn; need pays the need and keeps the rest.")] = None,
    rest_at: Annotated[int | None, option(_POLICY, "N", "Rest with this many wounds in hand. Default: over half the hand limit.")] = None,
    content: _Content = None,
    changes: _Changes = None,
    games: _Count = None,
    precision: Annotated[float | None, option(_RUN, "X", "If sampling, the half-width of a chance, such as 0.01.")] = None,
    seed: _Seed = None,
    jobs: _Jobs = None,
    cluster: ClusterAddress = None,
    out: _Out = None,
    full: _Full = False,
    as_json: _Json = False,
) -> None:
    # fmt: on
    """The move, attack, block and influence in reach on each turn of a round.

    Try: sim cycle mage-knight --hero tovak --need move=5
    """
    _run("mage-knight", **locals())


# fmt: off
@cycle.command("aeons-end", context_settings={"allow_extra_args": True})
def aeons_end(
    context: Context,
    mage: Annotated[str | None, option(_DECK, "MAGE", "Whose deck is played.")] = None,
    buy: Annotated[Names, option(_DECK, "STEPS", "The plan, in order: supply cards, focus, open, open-iii, charge.")] = None,
    plans: Annotated[Names, option(_DECK, "STEPS", "A plan to compare. Repeat the flag for each.", "--plan")] = None,
    turns: Annotated[int | None, option(_DECK, "N", "How many of the mage's turns. Default: 12.")] = None,
    ally: Annotated[str | None, option(_DECK, "MAGE", "The other player, who only passes.")] = None,
    solo: Annotated[bool, option(_DECK, " ", "The mage plays alone, as their own ally.", "--solo")] = False,
    spare: Annotated[str | None, option(_POLICY, "USE", "Spare aether goes to breaches (the default) for a spell stuck in hand, or to none.")] = None,
    discard: Annotated[str | None, option(_POLICY, "ORDER", "best-first (the default) or best-last.")] = None,
    content: _Content = None,
    changes: _Changes = None,
    games: _Count = None,
    precision: Annotated[float | None, option(_RUN, "X", "If sampling, the share of itself to know total damage to, such as 0.01.")] = None,
    seed: _Seed = None,
    jobs: _Jobs = None,
    cluster: ClusterAddress = None,
    out: _Out = None,
    full: _Full = False,
    as_json: _Json = False,
) -> None:
    # fmt: on
    """A mage's hand, aether and damage on each turn, and when each purchase arrives.

    Try: sim cycle aeons-end --mage kadir --buy jade,ignite
    """
    _run("aeons-end", **locals())


# fmt: off
@cycle.command("l5r", context_settings={"allow_extra_args": True})
def l5r(
    context: Context,
    deck: Annotated[str | None, option(_DECK, "CLAN_OR_FILE", "Default: two decks of 40, with 3 copies of a named card.")] = None,
    card: Annotated[Names, option(_DECK, "CARDS", "The cards to look for; a/b is either. Default: one of each number of copies.")] = None,
    together: Annotated[bool, option(_DECK, " ", "Also the chance of seeing them all.", "--together")] = False,
    allow_illegal: Annotated[bool, option(_DECK, " ", "Take a deck that breaks the deck-building rules.", "--allow-illegal")] = False,
    rounds: Annotated[int | None, option(_DECK, "N", "Default: 5.")] = None,
    mulligan: Annotated[int | None, option(_POLICY, "N", "The most cards set aside in search of a card. Default: all.")] = None,
    bid: Annotated[str | None, option(_POLICY, "N,N...", "The bid of each round; the last repeats. Default: 3.")] = None,
    refill: Annotated[str | None, option(_POLICY, "N,N...", "The provinces refilled in each round. Default: 4.")] = None,
    content: _Content = None,
    changes: _Changes = None,
    games: Annotated[int | None, option(_RUN, "N", "Dealt games to save as examples. Default: 200.")] = None,
    precision: Annotated[float | None, option(_RUN, "X", "Accepted, but the odds are exact.")] = None,
    seed: _Seed = None,
    jobs: _Jobs = None,
    cluster: ClusterAddress = None,
    out: _Out = None,
    full: _Full = False,
    as_json: _Json = False,
) -> None:
    # fmt: on
    """The odds of seeing a card by each round, with mulligans and bids.

    Try: sim cycle l5r --deck crab --card fine-katana --bid 5
    """
    _run("l5r", **locals())


def _run(
    game: str, context: Context, out: Path | None, full: bool, as_json: bool, **given: Any
) -> None:
    if context.args:
        raise sim.InputError(
            f"{quoted(context.args[0])} belongs to no flag. Separate names with commas, and quote "
            "a list that has spaces."
        )
    check_folder(out)
    deliver(sim.cycle(game, **given), as_json, full, out)
