"""Quick questions. The random bot's games do not move when the other bots are refitted."""

import shlex

import sim
from tests.commands import FIXTURES

FEEBLE = {"nemesis.rageborne.life": 9, "nemesis.crooked-mask.life": 6}
"""Lives at which the random bot wins some games and loses others."""
FEEBLE_FLAGS = "--bot random " + " ".join(f"--set {path}={life}" for path, life in FEEBLE.items())
KNOWN = FIXTURES / "known-nemeses.toml"
NO_BASICS = {"rules.standard.basics": [[0, 0, 0]] * 4}


def feeble(names="rageborne,crooked-mask", changes=None, **arguments):
    return sim.nemesis(names, bot="random", changes=FEEBLE | (changes or {}), **arguments)


def known(names, content=KNOWN, **arguments):
    """The mages are two that cannot touch the nemesis deck."""
    arguments |= {"mages": "kadir,jian", "content": content, "changes": NO_BASICS}
    return sim.nemesis(names, bot="random", **arguments)


def quote(path):
    return shlex.quote(str(path))
