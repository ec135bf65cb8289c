"""The machine code plays the games that its source does as plain Python."""

import pytest

from sim.games import GAMES
from tests.commands import run_python


def told(game):
    """Rivals that shuffle alike, say, would pass every test of the rules."""
    content = GAMES[game].load_content((), ())
    if game == "aeons-end":
        from sim.aeons_end import playing, setups

        setup = setups.read_setup(content, "rageborne", players=3)
    elif game == "l5r":
        from sim.l5r import playing, setups

        setup = setups.Setup(content.decks["crab"], content.decks["crane"], "steady", "random")
    else:
        from sim.mage_knight.scenarios import playing, setups

        setup = setups.read_setup(content, "first-reconnaissance", players=2, bot="random")
    return ascii(playing.Match(content, setup).tell(3, 0))


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_the_same_compiled_and_not(game):
    code = f"from tests.test_uncompiled import told; print(told({game!r}))"
    plain = run_python("-c", code, NUMBA_DISABLE_JIT="1")
    assert plain.stdout.strip() == told(game), plain.stderr
