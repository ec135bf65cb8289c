"""Any effects are refused for scenarios with a reason, or else played without a leak."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from msgspec import ValidationError, convert, structs

from sim.core.errors import InputError
from sim.mage_knight import effects as fx
from sim.mage_knight.combat.checking import faults_of
from sim.mage_knight.content import Content
from sim.mage_knight.scenarios.deeds.listing import Listing
from sim.mage_knight.scenarios.deeds.packing import pack_deeds
from sim.mage_knight.scenarios.kernel.terms import NONE
from sim.mage_knight.scenarios.numbering import Numbering
from tests.core.random_effects import random_effects
from tests.scenarios.position import content_with
from tests.scenarios.table import Hero, Table

CARD, UNIT, SKILL = "card.march.basic", "unit.peasants.abilities", "skill.flight.effects"
OTHER_CARD = "card.rage.basic"


def do(word, **fields):
    return {"do": word, **fields}


def content_where(lists, alone=False):
    """The shipped content with lists of effects replaced, unless fights would refuse it.

    With `alone`, it has no other cards, units or skills.
    """
    library = content_with().library
    entries = {**library.entries, **{kind: {} for kind in ("card", "unit", "skill") if alone}}
    for path, effects in lists.items():
        kind, id_, field = path.split(".")
        try:
            changed = {field: convert(effects, fx.Effects)}
        except ValidationError:
            return None
        entry = structs.replace(library.entries[kind][id_], **changed)
        if any(faults_of(kind, entry)):
            return None
        entries[kind] = {**entries[kind], id_: entry}
    return Content(replace(library, entries=entries))


@pytest.mark.parametrize(
    ("path", "effects", "reason"),
    [
        (CARD, [do("move", amount=2), do("needs", what="map")], "`needs` leaves a part out"),
        (UNIT, [do("extra-turn")], "only a card can have"),
        (CARD, [do("lend-die")], "belongs in `pass-on`"),
        (CARD, [do("curse")], "needs one `take-die`"),
        (CARD, [do("give-wound")], "must come after a `heal`"),
        (CARD, [do("leap", hexes=1), do("leap", hexes=2)], "must be the last effect"),
        (CARD, [do("move", amount=1), do("out-of-turn")], "`out-of-turn` goes only with"),
        (CARD, [do("terrain-cost", to=1, lower=1)], "`to` cannot stand beside"),
        (CARD, [do("token", colour="red", at_once=True)], "must be a skill's"),
        (SKILL, [do("pass-on", effects=[do("attack", amount=1)])], "can never be used in"),
    ],
)
def test_what_loads_for_fights_may_be_refused_for_scenarios(path, effects, reason):
    content = content_where({path: effects}, alone=True)
    with pytest.raises(InputError, match=f"{path.split('.')[1]}.*cannot play this.*{reason}"):
        Listing(content, Numbering(content))


def cards_in(table):
    game, piles = table.game, []
    for hero in game.heroes[: game.n_seats]:
        piles += [hero.hand, hero.deck, hero.discard, hero.played, hero.aside, hero.banked]
    piles += [game.actions, game.spells, game.artifacts, game.action_offer, game.spell_offer]
    piles += [game.lessons, game.trashed]
    cards = Counter(kind for pile in piles for kind in pile.kinds[: pile.n])
    cards.update(troop.banner for hero in game.heroes for troop in hero.units[: hero.n_units])
    del cards[0], cards[NONE]
    return cards


def play_at_random(table, luck, n_plays):
    """Whenever a turn is asked, no bill is left open, nothing is below 0, and no card is lost."""
    cards, round_ = cards_in(table), table.game.round
    for _ in range(n_plays):
        decision = table.game.decision
        if table.asking == "turn":
            hero = table.decider.hero
            counts = [*hero.crystals, *hero.turn.mana.tokens, *table.game.source, hero.hand_wounds]
            assert hero.turn.effects.owed == 0 and min(*counts, hero.turn.move) >= 0
            assert cards_in(table) == cards
        if table.ending or table.game.round != round_:
            return
        if table.asking == "fight":
            table.fight(())
        else:
            last = decision.n_options - 1
            table.choose(max(luck.randint(0, last), luck.randint(0, last)))


class Playground(Table):
    """Two rich heroes, dealt anew for each trial."""

    def __init__(self):
        super().__init__(Hero(), Hero(), source="red,green,gold,black", round=2)
        self._blank = self.room.games.view(np.uint8).copy()

    def furnish(self, luck, cards=(), units=(), skills=()):
        self.room.games.view(np.uint8)[:] = self._blank
        self.game.night, content = luck.randint(0, 1), self.content
        for player in self.players:
            hero = Hero(
                [*cards, *luck.sample(sorted(content.cards), 9), "wound"],
                discard="rage,wound",
                units=[*units, f"{luck.choice(sorted(content.units))}:spent", "herbalists:wounded"],
                skills=[*dict.fromkeys([*skills, *luck.sample(sorted(content.skills), 4)])],
                crystals="red*2,blue*2,green*2,white*2",
                fame=48,
            )
            player.equip(hero)
        self.ask_again()


def test_the_shipped_entries_play_together_without_a_leak():
    table, luck = Playground(), random.Random(0)
    for _ in range(25):
        table.furnish(luck)
        play_at_random(table, luck, 60)


def playable_effects(luck, path):
    """Random ones, drawn until a list is not refused. Any error but a refusal fails the test."""
    while True:
        effects = random_effects(luck)
        if content := content_where({path: effects}, alone=True):
            with suppress(InputError):
                Listing(content, Numbering(content))
                return effects


def test_random_effects_are_refused_or_played_without_a_leak():
    table, luck = Playground(), random.Random(1)
    for _ in range(10):
        lists = {path: playable_effects(luck, path) for path in (CARD, OTHER_CARD, UNIT, SKILL)}
        table.tables["deeds"] = np.zeros(1, table.tables["deeds"].dtype)
        pack_deeds(table.tables[0]["deeds"], content_where(lists), table.numbering)
        for _ in range(3):
            table.furnish(luck, ["march", "rage"] * 2, ["peasants"], ["flight"])
            play_at_random(table, luck, 50)
