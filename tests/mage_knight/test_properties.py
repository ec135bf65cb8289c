"""What must hold between the answers to related fights."""

from collections import Counter
from dataclasses import asdict, astuple
from fractions import Fraction
from itertools import combinations, product
from random import Random

import polars as pl
import pytest

import sim
from sim.mage_knight.combat.unknowns import fresh_sources
from sim.mage_knight.content import BASIC_COLOURS, FACES, load_content
from tests.commands import untimed

CONTENT = load_content()
FIGURES = ("p_win", "p_clean", "expected_wounds", "expected_fame")
GAINS = ("win", "enemy_fame")
HARMS = ("wounds", "units_destroyed", "units_wounded")
COSTS = ("cards_trashed", "crystals_spent", "units_spent", "cards_played")
ORDERS = {"win": (*GAINS, *HARMS, *COSTS), "safe": (*HARMS, *GAINS, *COSTS)}
COMMON = CONTENT.starting_deck(None)
THIN_DECKS = {
    f"card.{id_}.starting_copies": 0
    for id_ in ("crystallize", "improvisation", "promise", "threaten", "concentration")
}
SMALL_ENEMIES = [id_ for id_, enemy in CONTENT.enemies.items() if enemy.fame <= 5]


def solve(**setup):
    return sim.combat(**{"advice": False, "jobs": 1} | setup)


def rank(outcome, goal):
    """Higher is better."""
    return [round(getattr(outcome, n), 9) * (1 if n in GAINS else -1) for n in ORDERS[goal]]


def figures(result):
    return [getattr(result, name) for name in FIGURES]


def random_fight(seed):
    rng = Random(seed)
    return {
        "enemy": rng.sample(SMALL_ENEMIES, rng.choice([1, 1, 2])),
        "hand": rng.sample(COMMON, 2) + rng.sample(sorted(CONTENT.cards), 2),
        "source": rng.choices(FACES, k=2),
        "crystals": rng.choices(BASIC_COLOURS, k=rng.randrange(3)),
        "units": rng.sample(sorted(CONTENT.units), rng.randrange(3)),
        "skills": rng.sample(sorted(CONTENT.skills), rng.randrange(2)),
        "night": rng.random() < 0.4,
        "level": rng.choice([1, 3, 7]),
    }


@pytest.mark.parametrize("goal", ORDERS)
@pytest.mark.parametrize(
    ("field", "choices"), [("hand", sorted(CONTENT.cards)), ("crystals", BASIC_COLOURS)]
)
def test_one_more_card_or_crystal_never_hurts(goal, field, choices):
    helped = 0
    for seed in range(40):
        setup = random_fight(seed) | {"goal": goal}
        richer = setup | {field: [*setup[field], Random(-seed).choice(choices)]}
        before, after = solve(**setup), solve(**richer)
        assert rank(after.expected, goal) >= rank(before.expected, goal), richer
        assert after.p_clean >= before.p_clean - 1e-9, richer
        helped += rank(after.expected, goal) > rank(before.expected, goal)
    assert helped


@pytest.mark.parametrize("seed", range(8))
def test_the_order_of_the_input_does_not_matter(seed):
    setup = random_fight(seed)
    backwards = {name: v[::-1] if isinstance(v, list) else v for name, v in setup.items()}
    assert untimed(solve(**setup).to_dict()) == untimed(solve(**backwards).to_dict())


@pytest.mark.parametrize(
    "call",
    [
        lambda jobs: sim.combat("orc-summoners", hero="tovak", source="red,blue", jobs=jobs),
        lambda jobs: sim.combat("orc,orc", games=60, seed=5, advice=False, jobs=jobs),
        lambda jobs: sim.combat_table("orc", "krang", games=20, jobs=jobs),
    ],
    ids=["exact", "sampled", "table"],
)
def test_the_number_of_workers_does_not_matter(call, monkeypatch):
    alone = call(1)
    # Small work would otherwise never reach the pool, or reach it as one batch.
    monkeypatch.setattr("sim.core.batches._SECONDS_ALONE", -1)
    monkeypatch.setattr("sim.mage_knight.combat.solving._POSITIONS_PER_BATCH", 2000)
    together = call(3)
    assert untimed(alone.to_dict()) == untimed(together.to_dict())
    assert alone.games.equals(together.games)


def test_a_short_sample_is_the_start_of_a_long_one():
    short, long = (solve(enemy="orc", games=n, seed=7).games.drop("weight") for n in (20, 70))
    assert short.equals(long.head(20))
    assert not short.equals(long.tail(20))


@pytest.mark.parametrize(
    "setup",
    [
        {"enemy": "orc", "hero": "arythea", "changes": THIN_DECKS},
        {"enemy": "wolf-riders", "hero": "goldyx", "night": True, "crystals": "red"},
        {"enemy": "orc-stonethrowers", "hero": "wolfhawk", "changes": THIN_DECKS},
        {"enemy": "diggers", "hero": "krang", "units": "northern-monks", "die_used": True},
        {
            "enemy": "prowlers",
            "deck": "tranquility,march,rage,swiftness,promise,wound,wound",
            "reserve": 2,
        },
        {"enemy": "golems", "deck": "fireball,rage,march,wound,mana-draw,chill", "night": True},
        {"enemy": "ironclads", "hand": "rage,determination,march", "skills": "polarization"},
    ],
    ids=lambda setup: setup["enemy"],
)
def test_a_merged_deal_has_the_result_of_that_deal_alone(setup):
    result = solve(**setup)
    assert result.exact
    shared = {name: value for name, value in setup.items() if name != "deck"}
    starting = load_content((), setup.get("changes", ())).starting_deck(setup.get("hero"))
    deck = Counter(setup["deck"].split(",") if "deck" in setup else starting)
    for deal in result.games.sample(30, seed=1).iter_rows(named=True):
        known = {"enemy": deal["enemies"], "hand": deal["hand"], "source": deal["source"]}
        known["draw_pile"] = (deck - Counter(deal["hand"])).elements()
        alone = solve(**shared | known)
        expected = asdict(alone.expected) | {"p_win": alone.p_win, "p_clean": alone.p_clean}
        del expected["win"]
        assert {name: deal[name] for name in expected} == pytest.approx(expected), known


def test_dealt_hands_are_weighted_as_a_count_of_all_hands_weighs_them():
    deck = ["march", "march", "promise", "rage", "rage", "swiftness", "wound"]
    hands = Counter(combinations(deck, 5))
    each = {hand: figures(solve(enemy="wolf-riders", hand=hand, source="red")) for hand in hands}
    means = [sum(each[hand][i] * n for hand, n in hands.items()) / 21 for i in range(4)]
    assert figures(solve(enemy="wolf-riders", deck=deck, source="red")) == pytest.approx(means)


@pytest.mark.parametrize("dice", [3, 4])
def test_fresh_sources_match_rerolling_until_half_the_dice_are_basic(dice):
    settled, rolling = Counter(), {(): 1.0}
    for _ in range(60):
        again = Counter()
        for kept, chance in rolling.items():
            for roll in product(FACES, repeat=dice - len(kept)):
                source = tuple(sorted(kept + roll, key=FACES.index))
                basics = tuple(face for face in source if face in BASIC_COLOURS)
                tally, key = (settled, source) if 2 * len(basics) >= dice else (again, basics)
                tally[key] += chance / 6 ** len(roll)
        rolling = {kept: chance for kept, chance in again.items() if chance > 1e-13}
    assert fresh_sources(dice) == pytest.approx(dict(settled))


def test_a_table_cell_is_the_answer_to_that_one_fight():
    table = sim.combat_table("ironclads,orc-stonethrowers", "arythea", changes=THIN_DECKS, jobs=1)
    assert table.exact
    assert table.summary.height == 4
    for cell in table.summary.iter_rows(named=True):
        alone = solve(
            enemy=cell["enemy"], hero="arythea", night=cell["time"] == "night", changes=THIN_DECKS
        )
        assert [cell[name] for name in FIGURES] == pytest.approx(figures(alone))


def test_about_95_in_100_intervals_cover_the_exact_figure():
    exact = solve(enemy="ironclads")
    samples = [solve(enemy="ironclads", games=60, seed=seed) for seed in range(40)]
    for name in FIGURES:
        intervals = [sample.intervals[name] for sample in samples]
        assert sum(low <= getattr(exact, name) <= high for low, high in intervals) >= 35
        mean = sum(getattr(sample, name) for sample in samples) / 40
        assert mean == pytest.approx(getattr(exact, name), rel=0.08)
    assert all(high - low < 0.26 for low, high in (s.intervals["p_clean"] for s in samples))


def test_face_down_tokens_are_drawn_without_replacement():
    """The orc pile is two each of six tokens, and one Prowlers token is face up."""
    result = solve(enemy="prowlers,orc,orc", hand=[], source=[])
    chances = {row.enemies: Fraction(row.probability).limit_denominator(99) for row in result.rows}
    assert chances["diggers", "diggers", "prowlers"] == Fraction(1, 55)
    assert chances["diggers", "prowlers", "prowlers"] == Fraction(2, 55)
    assert chances["diggers", "ironclads", "prowlers"] == Fraction(4, 55)
    assert ("prowlers",) * 3 not in chances
    assert sum(chances.values()) == 1


def test_a_sample_never_draws_a_token_twice():
    games = solve(enemy="orc*4", hand=[], source=[], games=60).games
    assert max(max(Counter(lineup).values()) for lineup in games["enemies"]) == 2


def holds(condition, source):
    """Whether a Source meets a condition, read as a player reads it."""
    if condition in ("", "Otherwise"):
        return True
    words = condition.replace(",", "").removesuffix(" or gold").split(" gold standing in")[0]
    named = Counter(word for word in words.split() if word in FACES)
    if "exactly" in condition:
        return named == Counter(source)
    missing = named - Counter(source)
    if condition.endswith(" or gold"):
        return not missing or "gold" in source
    spare_gold = source.count("gold") - named["gold"] if "standing in" in condition else 0
    return not missing or (missing.keys() <= {*BASIC_COLOURS} and missing.total() <= spare_gold)


@pytest.mark.parametrize(
    "setup",
    [
        {"enemy": "orc", "hand": "rage,determination,swiftness,march,stamina"},
        {"enemy": "orc", "hand": "rage,determination,mana-draw,march", "night": True},
        {"enemy": "ironclads", "hand": "rage,determination,mana-draw,march", "goal": "safe"},
        {"enemy": "guardsmen", "hand": "fireball,rage,march", "crystals": "red", "night": True},
        {"enemy": "prowlers", "hand": "swiftness,mana-storm"},
        {"enemy": "wolf-riders", "hand": "rage,determination,march", "skills": "polarization"},
        {"enemy": "golems", "hand": "rage,concentration,mana-pull,swiftness", "players": 2},
    ],
    ids=lambda setup: setup["enemy"],
)
def test_the_first_play_whose_condition_holds_is_the_best_for_that_source(setup):
    result, goal = solve(**setup), setup.get("goal", "win")
    for row in result.rows:
        shares = Counter()
        deals = result.games.filter(pl.col("enemies").list.first() == row.enemies[0])
        for deal in deals.iter_rows(named=True):
            place = next(n for n, p in enumerate(row.plays) if holds(p.condition, deal["source"]))
            best = type(row.expected)(deal["p_win"], *(deal[n] for n in [*vars(row.expected)][1:]))
            assert rank(row.plays[place].play.outcome, goal) == rank(best, goal), deal["source"]
            shares[place] += deal["weight"] / row.probability
        stated = [entry.probability for entry in row.plays]
        assert [shares[place] for place in range(len(stated))] == pytest.approx(stated)


@pytest.mark.parametrize(("price_of_a_win", "wins"), [(5.9, 0), (6.1, 1)])
def test_a_win_is_bought_once_it_is_worth_its_wounds(price_of_a_win, wins):
    """Two Rages block Prowlers, or defeat them at the cost of 2 wounds."""
    prices = {"win": price_of_a_win, "wounds": 3}
    result = solve(enemy="prowlers", hand="rage*2", source=[], prices=prices)
    assert (result.p_win, result.expected_wounds) == (wins, 2 * wins)


@pytest.mark.parametrize("seed", range(15))
def test_no_goal_is_worth_more_at_some_prices_than_playing_for_them(seed):
    setup, rng = random_fight(seed), Random(seed)
    prices = {name: rng.choice([0, 0.5, 1, 4]) for name in ORDERS["win"]}

    def worth(**aim):
        counts = rank(solve(**setup, **aim).expected, "win")
        return sum(price * count for price, count in zip(prices.values(), counts, strict=True))

    assert worth(prices=prices) >= max(worth(goal="win"), worth(goal="safe")) - 1e-4


@pytest.mark.parametrize("dealt", [{"hand": "rage,determination,swiftness"}, {"games": 40}])
def test_advice_and_the_other_goal_equal_direct_calls(dealt):
    setup = {"enemy": "orc", **dealt}
    result = solve(**setup, advice=True)
    crystals = {each.change.split()[2]: each for each in result.advice if "crystal" in each.change}
    assert crystals
    for colour, advised in crystals.items():
        assert figures(advised) == pytest.approx(figures(solve(**setup, crystals=colour)))
    safe = solve(**setup, goal="safe")
    assert astuple(result.other_goal.expected) == pytest.approx(astuple(safe.expected))
