"""The vocabulary that cards, units and skills are written in.

An effect is a TOML table whose `do` key names it. A list of effects does them all.
The docstrings here are the text of docs/mage-knight-vocabulary.md.
"""

# ruff: noqa: F403
from sim.mage_knight.effects.base import *
from sim.mage_knight.effects.basics import *
from sim.mage_knight.effects.structure import *
from sim.mage_knight.effects.world import *
