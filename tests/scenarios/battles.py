"""A combat `Situation` laid out in a whole game, so that both packers can be given the same one."""

import random

import numpy as np

from sim.core.records import zeros
from sim.mage_knight.combat.kernel.records import Fight
from sim.mage_knight.combat.kernel.terms import Measure, Rule
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.combat.packing import counts
from sim.mage_knight.combat.situation import Opponent, Situation, Troop
from sim.mage_knight.combat.solving import solve_batch
from sim.mage_knight.content import BASIC_COLOURS, FACES, WOUND
from sim.mage_knight.scenarios.kernel.entries import Verb
from sim.mage_knight.scenarios.kernel.terms import Cause, Task
from tests.scenarios.position import Hero, count_into
from tests.scenarios.table import Table

PRICES = {
    "win": 6,
    "enemy_fame": 1,
    "wounds": 1.7,
    "units_destroyed": 4.1,
    "units_wounded": 1.3,
    "cards_trashed": 2.3,
    "crystals_spent": 0.59,
    "units_spent": 0.43,
    "cards_played": 0.31,
    "card_fame": 1,
}
SITES = (None, None, "keep", "dungeon", "monastery", "red-city", "blue-city", "white-city")


def random_situation(content, seed, most_cards=5, most_enemies=2):
    luck = random.Random(seed)
    cards, units = sorted(content.cards), sorted(content.units)

    def some(ids, most):
        return tuple(sorted(luck.sample(ids, luck.randint(0, most))))

    def of_type(type_):
        return [id_ for id_ in cards if content.cards[id_].type == type_]

    hand = (*some(cards, most_cards - 2), *luck.sample(content.starting_deck(None), 2))
    offer = (*some(of_type("spell"), 3), *some(of_type("advanced-action"), 3), *some(units, 2))
    banners = [id_ for id_ in cards if id_.startswith("banner") and id_ not in hand]
    troops = [
        Troop(id_, luck.random() < 0.2, luck.random() < 0.2, False, luck.choice([banner, "", ""]))
        for id_, banner in zip(
            some(units, 2), luck.sample(banners * 2 or [""] * 2, 2), strict=False
        )
    ]
    enemies = luck.sample(sorted(content.enemies), luck.randint(1, most_enemies))
    return Situation(
        content,
        tuple(sorted(Opponent(luck.random() < 0.2, id_) for id_ in enemies)),
        hand=tuple(sorted(hand + (WOUND,) * luck.choice([0, 0, 1]))),
        deck=some([*content.starting_deck(None), WOUND], 3),
        source=tuple(sorted(luck.choices(FACES, k=3))),
        die_used=luck.random() < 0.2,
        crystals=tuple(sorted(luck.choices(BASIC_COLOURS, k=luck.randint(0, 3)))),
        mana=some(FACES, 1),
        units=tuple(troops),
        skills=some([id_ for id_ in sorted(content.skills) if "loyalty" not in id_], 2),
        level_id=luck.choice("35"),
        night=luck.random() < 0.5,
        site_id=luck.choice(SITES),
        terrain=luck.choice(["plains", "forest", "desert"]),
        offer=tuple(sorted(id_ for id_ in offer if id_ not in hand)),
        prices=PRICES,
    )


def solved_by_python(situation, budget):
    packed, fights = PackedSituation(situation, budget), zeros(Fight)
    fight, cards = fights[0], [id_ for id_ in situation.hand if id_ != WOUND]
    fight["hand"] = packed.mask_of({id_: cards.count(id_) for id_ in cards})
    deck = packed.inventory.deck
    fight["draw_pile"] = packed.mask_of({id_: deck.count(id_) for id_ in deck}, int(fight["hand"]))
    fight["hand_wounds"], fight["dice"] = situation.hand.count(WOUND), counts(situation.source)
    fight["n_enemies"] = len(situation.enemies)
    fight["enemies"][: len(situation.enemies)] = [
        packed.tokens.numbers[opponent] for opponent in situation.enemies
    ]
    packed.array["clean_aim"]["n_ranked"] = 0
    return solve_batch(packed, fights)[0], packed


class Battlefield(Table):
    """One table serves many situations, since packing it takes longer than a fight."""

    def __init__(self, **settings):
        super().__init__(Hero(), **settings)
        self._blank = self.room.games.view(np.uint8).copy()

    def lay_out(self, situation, budget=200_000, takes_chances=True, luck=0):
        """The fight is due. Its tokens come out of nowhere, so the piles are whole."""
        self.room.games.view(np.uint8)[:] = self._blank
        game, numbering, (player,) = self.game, self.numbering, self.players
        content, mana = self.content, player.turn.mana
        game.luck, game.night, self.packed.n_logged = luck, situation.night, 0
        units = [str(troop) for troop in situation.units]
        player.equip(
            Hero(
                situation.hand,
                deck=situation.deck,
                units=units,
                skills=situation.skills,
                crystals=situation.crystals,
                fame=situation.level.fame,
            )
        )
        count_into(game.source, situation.source)
        count_into(mana.tokens, situation.mana)
        mana.die_uses, mana.rules = not situation.die_used, Rule.DIE_USED * situation.die_used
        types = {id_: getattr(content.cards.get(id_), "type", "unit") for id_ in situation.offer}
        offers = {"spell_offer": "spell", "action_offer": "advanced-action", "unit_offer": "unit"}
        for name, type_ in offers.items():
            self._offer(name, [id_ for id_ in situation.offer if types[id_] == type_])
        for hex_ in game.hexes[: game.n_hexes]:
            hex_.hidden = 0
        brown = [id_ for id_, n in situation.face_down("brown").items() for _ in range(n)]
        random.Random(luck).shuffle(brown)
        self.write(game.tokens[numbering.piles["brown"]].pile, brown, "enemies")

        battle = game.battle
        battle.site, battle.cause = numbering.sites[situation.site_id or ""], Cause.ADVENTURE
        battle.terrain = numbering.terrains[situation.terrain or "plains"]
        battle.n_enemies, battle.defenders = len(situation.enemies), 0
        for place, opponent in enumerate(situation.enemies):
            battle.enemies[place] = numbering.enemies[opponent.id]
            battle.defenders |= (not opponent.rampaging) << place
        # A second fight waits below, which stops the game once the first is over.
        for frame in game.frames[game.n_frames : game.n_frames + 2]:
            frame.task, frame.seat, frame.step = Task.FIGHT, 0, 0
        game.n_frames += 2
        game.is_asking = game.decision.n_options = 0
        self.command(Verb.ADVANCE)
        orders = self.desk.orders
        orders.budget, orders.takes_chances = budget, takes_chances
        for name, price in PRICES.items():
            orders.prices[Measure[name.upper()]] = price
        return player

    def weigh(self):
        self.command(Verb.WEIGH, 0)
        return self.desk.outlook

    def play_fight(self):
        """Take the first option of all that the fight leaves to decide."""
        self.choose(0)
        while self.asking != "fight":
            self.choose(0)
