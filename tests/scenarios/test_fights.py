"""Fights in a whole game: the kernel's own packing, and what a fight leaves behind."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from sim.mage_knight import effects as fx
from sim.mage_knight.combat.kernel.terms import Measure, Rule
from sim.mage_knight.combat.situation import Opponent, Situation, Troop
from sim.mage_knight.content import FACES, WOUND
from sim.mage_knight.scenarios.fight_wording import tell_fight
from sim.mage_knight.scenarios.kernel.fights.terms import Report
from sim.mage_knight.scenarios.kernel.terms import Cause
from sim.mage_knight.scenarios.logs import Note
from tests.scenarios.battles import Battlefield, random_situation, solved_by_python

BUDGET = 30_000


@cache
def field():
    return Battlefield()


def situation(enemies, hand="", units=(), **others):
    lineup = tuple(Opponent(False, id_) for id_ in enemies.split())
    troops = tuple(Troop(*unit) if isinstance(unit, tuple) else Troop(unit) for unit in units)
    others = {"source": (), "level_id": "3", **others}
    return Situation(field().content, lineup, tuple(hand.split()), units=troops, **others)


def fought(*args, luck=0, **others):
    player = field().lay_out(situation(*args, **others), luck=luck)
    field().play_fight()
    return player


def has_two_boosts(given):
    cards = [given.content.cards.get(id_) for id_ in (*given.hand, *given.deck)]
    boosts = [e for card in cards if card for e in fx.walk(card.powered) if isinstance(e, fx.Boost)]
    return len(boosts) > 1


def test_the_kernels_kit_is_worth_as_much_as_pythons_and_is_searched_as_fast():
    nodes, compared = Counter(), 0
    for seed in range(250):
        given = random_situation(field().content, seed)
        verdict, _ = solved_by_python(given, BUDGET)
        field().lay_out(given, BUDGET)
        outlook = field().weigh()
        if verdict["exact"] and outlook.is_exact and not has_two_boosts(given):
            assert outlook.worth == pytest.approx(verdict["value"]["parts"][Measure.WORTH]), seed
            nodes.update(python=int(verdict["nodes"]), kernel=outlook.nodes)
            compared += 1
    assert compared > 220
    assert nodes["kernel"] < 1.1 * nodes["python"]


def belongings(table):
    """Every card but wounds, every unit, every brown token, and the number of dice."""
    game, (player,) = table.game, table.players
    hero, troops = player.hero, player.hero.units[: player.hero.n_units]
    cards = [hero.hand, hero.deck, hero.discard, hero.played, game.trashed]
    cards += [game.actions, game.spells, game.action_offer, game.spell_offer]
    brown = game.tokens[table.numbering.piles["brown"]]
    found = Counter(id_ for pile in cards for id_ in table.read(pile) if id_ != WOUND)
    found.update(table.id_of("cards", troop.banner) for troop in troops if troop.banner >= 0)
    found.update(table.id_of("units", troop.unit) for troop in troops)
    found.update(table.read(game.unit_offer, "units") + table.read(game.disbanded, "units"))
    found.update(table.read(brown.pile, "enemies") + table.read(brown.discard, "enemies"))
    found["dice"] = sum(game.source) + player.turn.dice_out + sum(player.turn.dice_turned)
    return found


def wounds_held(player):
    return (player.hand + player.deck + player.discard).count(WOUND)


@pytest.mark.parametrize(("budget", "first_seed"), [(0, 0), (60, 200), (3_000, 400)])
def test_a_fight_conserves_everything_and_does_what_the_solver_counted(budget, first_seed):
    table = field()
    for seed in range(first_seed, first_seed + 200):
        given = random_situation(table.content, seed, most_cards=7, most_enemies=3)
        player = table.lay_out(given, budget, luck=seed)
        before, wounds, fame = belongings(table), wounds_held(player), player.fame
        table.play_fight()
        state = table.desk.line.state
        tally, battle = state.tally, table.game.battle
        assert belongings(table) == before, seed
        taken = sum(player.hero.wounds_by_cause)
        assert wounds_held(player) == wounds + taken, seed
        assert taken == tally[Measure.WOUNDS] or state.rules & Rule.WOUNDS_ARE_TRASHED, seed
        fallen = [o.id for place, o in enumerate(given.enemies) if battle.defeated >> place & 1]
        assert sum(table.content.enemies[id_].fame for id_ in fallen) == tally[Measure.ENEMY_FAME]
        assert player.fame - fame == tally[Measure.CARD_FAME], seed
        assert table.game.trashed.n == tally[Measure.CARDS_TRASHED], seed
        assert table.game.disbanded.n == tally[Measure.UNITS_DESTROYED], seed
        assert player.hero.hand.n == (state.ready & table.desk.kit.cards).bit_count() - state.owed


def test_the_order_of_the_deck_and_of_the_tokens_shows_in_no_weighing():
    deck = ("rage", "march", "wound", "determination", "swiftness")
    given = situation("orc-summoners", "march", skills=("tovak-motivation",), deck=deck)
    outlooks = set()
    for luck in range(5):
        field().lay_out(replace(given, deck=deck[luck:] + deck[:luck]), budget=150, luck=luck)
        outlooks.add(bytes(field().weigh()))
    assert len(outlooks) == 1


def test_a_summoner_draws_the_top_token_which_is_then_discarded():
    table = field()
    for luck in range(4):
        player = table.lay_out(situation("orc-summoners"), luck=luck)
        brown = table.game.tokens[table.numbering.piles["brown"]]
        top = table.read(brown.pile, "enemies")[0]
        table.play_fight()
        damage = {"minotaur": 10, "gargoyle": 5, "medusa": 6, "crypt-worm": 6, "werewolf": 7}
        assert player.hand == [WOUND] * -(-damage[top] // 3)
        assert table.read(brown.discard, "enemies") == [top]


def test_an_empty_pile_is_made_anew_for_a_summoner():
    table = field()
    player = table.lay_out(situation("orc-summoners orc-summoners"))
    brown = table.game.tokens[table.numbering.piles["brown"]]
    table.write(brown.pile, "gargoyle", "enemies")
    table.write(brown.discard, "werewolf", "enemies")
    table.play_fight()
    assert player.hand == [WOUND] * (2 + 3)


def test_a_draw_comes_from_the_top_of_the_deck():
    deck = ("rage", "rage", "march", "march")
    player = fought("prowlers", skills=("tovak-motivation",), deck=deck)
    assert (player.deck, player.played) == (["march"] * 2, ["rage"] * 2)
    assert player.hero.used_skills == 1


def test_the_player_picks_the_cards_that_go_sideways():
    table = field()
    player = table.lay_out(situation("diggers", "rage march promise"))
    table.desk.orders.prices[Measure.WOUNDS] = 0
    table.choose(0)
    assert (table.asking, len(table.options)) == ("discard", 2)
    table.answer("promise")
    assert (player.played, player.hand) == (["promise", "rage"], ["march", WOUND])


def test_poison_wounds_the_discard_pile_and_a_unit_twice():
    player = fought("cursed-hags")
    assert (player.hand, player.discard) == ([WOUND], [WOUND])
    assert player.hero.wounds_by_cause[Cause.ADVENTURE] == 2
    player = fought("cursed-hags", units=[("peasants", True)])
    assert (player.hand, player.units) == ([], ["peasants:spent:wounded:wounded"])


def test_paralyze_costs_the_hand_or_a_unit_with_its_banner():
    player = fought("medusa", "march")
    assert (player.hand, player.discard) == ([WOUND] * 2, ["march"])
    field().lay_out(
        situation("medusa", units=[("catapults", True, False, False, "banner-of-fear")])
    )
    field().desk.orders.prices[Measure.WOUNDS] = 9
    field().play_fight()
    assert (player.units, player.discard) == ([], ["banner-of-fear"])


def test_an_own_cards_wound_and_reputation_are_applied():
    player = fought("ice-golems", "blood-rage intimidate", level_id="9", units=["utem-guardsmen"])
    assert field().game.battle.defeated == 1
    assert (player.hero.wounds_by_cause[Cause.OWN_CARD], player.reputation) == (1, -1)


def test_mana_is_taken_from_where_it_lay():
    player = fought(
        "wolf-riders", "swiftness fire-bolt", source=("white", "blue"), crystals=("red", "red")
    )
    assert (field().source, player.turn.dice_out, player.turn.mana.die_uses) == (["blue"], 1, 0)
    assert (player.crystals, player.turn.crystals_spent[:]) == (["red"], [1, 0, 0, 0])


def test_an_effect_from_earlier_in_the_turn_counts_and_is_used_up():
    table = field()
    player = table.lay_out(situation("prowlers", "march"))
    assert table.weigh().win == 0
    player.turn.mana.rules |= Rule.MOVE_AS_ATTACK
    player.turn.mana.tokens[2] = 1
    assert table.weigh().win == 1
    player = table.lay_out(situation("prowlers", "rage"))
    player.turn.mana.attack_bonus = 1
    table.play_fight()
    assert (table.game.battle.defeated, player.turn.mana.attack_bonus) == (1, 0)


@pytest.mark.parametrize("takes_chances", [True, False])
def test_orders_can_forbid_chances(takes_chances):
    given = situation("prowlers", skills=("tovak-motivation",), deck=("rage", "rage"))
    field().lay_out(given, takes_chances=takes_chances)
    assert field().weigh().win == takes_chances


def test_more_than_the_solver_holds_still_ends_in_a_play():
    table = field()
    hand = " ".join(sorted(table.content.cards)[:90])
    units = sorted(table.content.units)[:8]
    given = situation("dragon-summoner " * 6 + "hydra " * 6, hand, units, level_id="9")
    table.lay_out(replace(given, source=("gold", "red")), budget=300)
    before = belongings(table)
    table.play_fight()
    assert belongings(table) == before


def told():
    table = field()
    entries = table.packed.log[: table.packed.n_logged]
    notes = [Note(e.event, e.seat, e.first, e.second, e.third, 1, 1) for e in entries]
    return tell_fight(table, [note for note in notes if note.event in [*Report]])


def test_each_attack_and_block_is_told_with_its_sum():
    fought("prowlers prowlers", "rage rage determination", source=("red",), mana=("blue",))
    assert told() == [
        "in defence plays Determination powered; pays a blue token; "
        "blocks Prowlers with 5 of 4 needed",
        "is hit by Prowlers for 4",
        "in attack plays Rage powered + Rage; pays a red die; fells 2x Prowlers with 6 of 6 needed",
    ]


def test_damage_is_told_with_the_units_that_take_it():
    """Ironclads attack with 4, and are brutal."""
    fought("ironclads", units=[("utem-guardsmen", True)])
    assert told() == ["in defence is hit by Ironclads for 8; has Utem Guardsmen wounded"]


def test_an_enemy_that_an_effect_destroys_has_no_sum():
    fought("prowlers", "whirlwind", mana=("white", "black"), night=True)
    assert told()[-1].endswith("pays a white token and a black token; destroys Prowlers")


def test_a_crystal_that_is_gained_and_spent_in_a_fight_is_told():
    player = fought("prowlers", "swift-bolt swiftness")
    assert field().game.battle.defeated and not player.crystals
    assert field().logged("crystal") == [(0, FACES.index("white"), 0)]
