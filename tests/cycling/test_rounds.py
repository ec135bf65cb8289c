"""A Mage Knight deck through a round: the draws, the policy and the two methods."""

from collections import Counter, defaultdict
from itertools import combinations, permutations, product
from math import comb

import polars as pl
import pytest
from pytest import approx

import sim
from tests.cycling import brute_force
from tests.cycling.brute_force import BASIC, SIX


def answer(**options):
    return sim.cycle("mage-knight", **options).to_dict()


def column(name, **options):
    return [row[name] for row in answer(**options)["rows"]]


def test_sixteen_cards_go_in_hands_of_five_five_five_and_one():
    found = answer(hero="tovak")
    assert [(row["cards"], row["deck"]) for row in found["rows"]] == [
        approx(pair) for pair in ((5, 11), (5, 6), (5, 1), (1, 0))
    ]
    assert (found["deck_lasts"], found["mean_turns"], found["exact"]) == (
        approx(3),
        approx(4),
        True,
    )


@pytest.mark.parametrize(("options", "cards"), [({"level": 5}, 6), ({"hand_limit": 8}, 8)])
def test_the_hand_limit(options, cards):
    assert column("cards", deck="march*9", source="none", **options)[0] == approx(cards)


def test_the_first_hand_is_hypergeometric():
    row = answer(deck="march*4,rage*6", wounds=2, source="none")["rows"][0]
    expected = Counter()
    for marches, wounds in product(range(5), range(3)):
        if (rages := 5 - marches - wounds) >= 0:
            ways = comb(4, marches) * comb(2, wounds) * comb(6, rages)
            expected[2 * marches + rages] += ways / comb(12, 5)
    assert row["distribution"]["move"] == approx([expected[points] for points in range(10)])
    assert row["wounds"] == approx(5 * 2 / 12)


def test_the_first_hand_of_a_starting_deck_agrees_with_brute_force():
    deck = "rage,rage,threaten,improvisation,determination,stamina,stamina,crystallize,march,march"
    deck = f"{deck},tranquility,concentration,swiftness,swiftness,promise,mana-draw".split(",")
    source = ("green", "white", "black")
    hands = Counter(tuple(sorted(hand)) for hand in combinations(deck, 3))
    met = sum(n for h, n in hands.items() if brute_force.most(h, source, (), False, "move") >= 6)
    found = column("p_need", source=source, hand_limit=3, need="move=6")[0]
    assert found == approx(met / comb(16, 3))


def test_a_fresh_source_shows_a_colour_as_often_as_rerolling_gives():
    rolls = dict.fromkeys(product(SIX, repeat=3), 1 / 216)
    for _ in range(40):
        rerolled = defaultdict(float)
        for roll, chance in rolls.items():
            settled = sum(face in BASIC for face in roll) >= 2
            after = list(product(*([f] if settled or f in BASIC else SIX for f in roll)))
            for new in after:
                rerolled[new] += chance / len(after)
        rolls = rerolled
    for night, good in ((False, {"green", "gold"}), (True, {"green"})):
        expected = sum(chance for roll, chance in rolls.items() if good & set(roll))
        assert column("p_need", deck="march", need="move=4", night=night) == [approx(expected)]


def test_a_used_die_is_rerolled_and_a_depleted_one_stays():
    options = {"deck": "march*3", "hand_limit": 1, "need": "move=4"}
    assert column("p_need", source="green", **options) == approx([1, 2 / 6, 5 / 6 * 2 / 6])
    assert column("p_need", source="green", players=2, **options)[1] == approx(5 / 6 * 2 / 6)
    assert column("p_need", source="black", **options) == [0, 0, 0]
    assert column("p_need", source="gold", night=True, **options) == [0, 0, 0]


def turns_of(order, limit, rest_at):
    deck, wounds = list(order), 0
    while deck:
        hand, deck = ["wound"] * wounds + deck[: limit - wounds], deck[limit - wounds :]
        wounds = hand.count("wound")
        if wounds == len(hand) and not deck:
            return
        yield hand
        if wounds == len(hand):
            wounds -= 1
        elif wounds >= rest_at:
            wounds = 0
        elif "tranquility" in hand:
            wounds = max(0, wounds - 1)


@pytest.mark.parametrize("rest_at", [1, 2, 3])
def test_every_turn_agrees_with_every_shuffle(rest_at):
    deck = ["march"] * 2 + ["rage"] * 2 + ["tranquility"] + ["wound"] * 4
    rounds = [list(turns_of(order, 3, rest_at)) for order in set(permutations(deck))]
    found = answer(deck=deck, source="none", hand_limit=3, rest_at=rest_at, need="move=3")
    assert len(found["rows"]) == max(map(len, rounds))
    assert found["mean_turns"] == approx(sum(map(len, rounds)) / len(rounds))
    for turn, row in enumerate(found["rows"]):
        hands = [turns[turn] for turns in rounds if len(turns) > turn]
        moves = [len(hand) - hand.count("wound") + hand.count("march") for hand in hands]
        assert row["p_reached"] == approx(len(hands) / len(rounds))
        assert row["wounds"] == approx(sum(hand.count("wound") for hand in hands) / len(hands))
        assert row["p_need"] == approx(sum(move >= 3 for move in moves) / len(hands))


def test_a_sample_agrees_with_the_exact_count():
    deck = "march*3,rage*3,stamina*2,swiftness*2,promise*2,rejuvenate,mana-draw,concentration"
    options = {"deck": deck, "wounds": 3, "need": "move=3,attack=3", "players": 2}
    exact, sampled = answer(**options), answer(**options, games=3000)
    assert (sampled["exact"], sampled["games"]) == (False, 3000)
    pairs = [(exact, sampled), *zip(exact["rows"][:5], sampled["rows"], strict=False)]
    for truth, estimate in pairs:
        assert estimate["intervals"]
        for name, (low, high) in estimate["intervals"].items():
            assert abs(truth[name] - estimate[name]) <= high - low, name


def test_paying_a_need_keeps_the_other_cards_and_spends_crystals_last():
    options = {"source": "none", "spend": "need", "games": 20}
    assert column("deck", deck="march*9", need="move=4", **options) == [4, 2, 0, 0, 0]
    moves = column("move", deck="march*3", need="move=4", crystals="green", **options)
    assert moves == [8, 4]
    met = column(
        "p_need", deck="march*3", hand_limit=1, need="move=4", crystals="green*2", **options
    )
    assert met == [1, 1, 0]


def test_a_short_sample_is_the_start_of_a_long_one():
    def games(n, seed=3, jobs=1):
        options = {"need": "move=4", "spend": "need", "deck": "march*3,rage*4,mana-draw,wound"}
        return sim.cycle("mage-knight", games=n, seed=seed, jobs=jobs, **options).games

    assert games(30).equals(games(250, jobs=2).filter(pl.col("game") < 30))
    assert not games(30).equals(games(30, seed=4))


def test_precision_sets_the_size_of_the_sample():
    found = answer(need="move=6", spend="need", precision=0.03)
    widths = [r["intervals"]["p_need"] for r in found["rows"] if r["p_reached"] >= 0.5]
    assert 0.02 < max(high - low for low, high in widths) / 2 <= 0.03


def test_what_is_left_out_is_named():
    omitted = " ".join(answer(deck="mana-storm,tranquility,path-finding,march")["omitted_effects"])
    assert all(name in omitted for name in ("Mana Storm", "Tranquility", "Path Finding"))
    assert "March" not in omitted
