"""A bot's working room, and the plan of a turn."""

from typing import Annotated

from sim.core.records import Int8
from sim.mage_knight.scenarios.kernel.bots.bearings import Bearings
from sim.mage_knight.scenarios.kernel.bots.brain import Might
from sim.mage_knight.scenarios.kernel.bots.fighting import Scales
from sim.mage_knight.scenarios.kernel.bots.outlays import (
    MAX_PAYMENTS,
    N_STYLES,
    Outlay,
    Tariff,
    Till,
)
from sim.mage_knight.scenarios.kernel.bots.routes import Routes
from sim.mage_knight.scenarios.kernel.bots.shopping import Basket
from sim.mage_knight.scenarios.kernel.bots.threats import Outcome, Threat
from sim.mage_knight.scenarios.kernel.bots.view import View

MAX_LEGS = 14
MAX_SHORTLIST = 16
MAX_FINALISTS = 16
MAX_LINES = 64


class Leg:
    option: int
    """A STEP, an EXPLORE, or the answer to a LEAP."""
    cost: int


class Plan:
    worth: float
    apart: float
    """The worth apart from the fight."""
    pull: float
    """What the site of the fight adds to the place, for as long as it stands."""
    aim: int
    """The same for plans that end alike."""
    end: int
    site: int
    """The hex whose defenders are fought, or NONE."""
    sides: int
    """Those whose rampagers are fought."""
    action: int
    """The option that follows the last leg. PASS where the leg itself starts the fight."""
    has_opener: int
    """So many plays come first, of which the last changes where move can take the hero."""
    outlay: Outlay
    """For the move."""
    basket: Basket
    """Its outlay is for the move and the action together."""
    n_legs: int
    legs: Annotated[list[Leg], MAX_LEGS]
    """From the last to the first."""


class Line:
    """An option to take, and the answers to what it will ask."""

    option: int
    partner: int
    lent_use: int
    leap: int
    detail: int
    """The card to discard, or the colour of the mana to make."""


class Script:
    news: int
    """What was in sight when it was written."""
    next_line: int
    n_lines: int
    lines: Annotated[list[Line], MAX_LINES]
    n_payments: int
    payments: Annotated[list[Int8], MAX_PAYMENTS]
    """NONE once made."""


class Notes:
    script: Script
    is_scripted: int
    """The last option taken in a turn came from the script."""
    own_view: View
    till: Till
    start: Outlay
    tariffs: Annotated[list[Tariff], N_STYLES]
    routes: Routes
    might: Might
    rival_might: Might
    threat: Threat
    outcome: Outcome
    scales: Scales
    draft: Plan
    best: Plan
    n_listed: int
    shortlist: Annotated[list[Plan], MAX_SHORTLIST]
    """The fights that look best, for the solver to weigh."""
    n_finalists: int
    finalists: Annotated[list[Plan], MAX_FINALISTS]
    """The best plans with different aims, for a bot that plays them on."""
    bearings: Bearings
