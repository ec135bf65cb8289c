"""How many fights of a set-up make a batch. The factors are roughly fitted to timings."""

from functools import cache

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.amounts import effect_lists
from sim.mage_knight.content import load_content
from sim.mage_knight.fights.setups import Setup

_PLAINEST_BATCH = 25_000
_PLAIN_HAND = 5
_FOR_AN_ENEMY = 1.9
_FOR_AN_ITEM = 1.15
_FOR_AN_ITEM_AMONG_ENEMIES = 1.9
_FOR_A_RESERVE = 250
_FOR_CHANCES: dict[type, int] = {fx.Draw: 150, fx.RerollSource: 50, fx.RollCrystals: 25}


def batch_size(setup: Setup) -> int:
    """It knows only the shipped content, and takes a home-made entry for a plain one."""
    level = load_content().levels.get(setup.level_id)
    limit = level.hand_limit if level else _PLAIN_HAND
    n_cards = limit if setup.hand is None else len(setup.hand)
    sure = [*setup.holding, *filter(None, setup.swapped_in), *setup.skills]
    n_items = max(0, n_cards - _PLAIN_HAND) + len(setup.units) + len(sure)
    n_others = len(setup.enemies) - 1
    cost = _FOR_AN_ENEMY**n_others
    cost *= (_FOR_AN_ITEM_AMONG_ENEMIES if n_others else _FOR_AN_ITEM) ** n_items
    share_dealt = min(1, n_cards / max(1, len(setup.shuffled)))
    for ids, share in ((sure, 1.0), (setup.shuffled, share_dealt)):
        for id_ in {*ids}:
            cost *= 1 + share * (_branching(id_) - 1)
    return max(1, round(_PLAINEST_BATCH / cost / (_FOR_A_RESERVE if setup.reserve else 1)))


@cache
def _branching(id_: str) -> int:
    """How many times longer a fight takes for the draws and rolls of a card or skill."""
    content = load_content()
    entry = content.cards.get(id_) or content.skills.get(id_)
    in_fights = tuple(
        effect
        for effects in (effect_lists(entry).values() if entry else ())
        for effect in effects
        if not (isinstance(effect, fx.When) and effect.condition == "outside-combat")
    )
    return max((_FOR_CHANCES.get(type(effect), 1) for effect in fx.walk(in_fights)), default=1)
